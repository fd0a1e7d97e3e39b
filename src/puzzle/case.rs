//! One input, and perhaps the output that it expects.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::process::OUTPUT_LIMIT;
use crate::text;

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    pub input: Data,
    pub expected: Option<Data>,
}

/// Files are read each time that they are needed, so that many cases take little memory.
#[derive(Debug, Clone)]
pub enum Data {
    Bytes(Arc<[u8]>),
    File(PathBuf),
}

impl Data {
    pub fn of(bytes: impl AsRef<[u8]>) -> Data {
        Data::Bytes(bytes.as_ref().into())
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Data::Bytes(bytes) => Cow::Borrowed(bytes),
            Data::File(path) => Cow::Owned(text::clean(text::read_file(path, OUTPUT_LIMIT)?)),
        })
    }
}

impl Case {
    /// A case that goes by its input.
    pub fn of(input: impl AsRef<[u8]>) -> Case {
        let input = input.as_ref();
        let start = text::lossy(&input[..input.len().min(200)]);
        let name = text::shorten(&start.split_whitespace().collect::<Vec<_>>().join(" "), 40);
        Case {
            name,
            input: Data::of(input),
            expected: None,
        }
    }
}

/// An input less its final newline, which makes no difference to which case it is.
pub fn without_final_newline(input: &[u8]) -> &[u8] {
    input.strip_suffix(b"\n").unwrap_or(input)
}
