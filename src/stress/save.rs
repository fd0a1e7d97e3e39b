//! Adds the case of a disagreement to the puzzle's file of tests.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::pasted::{self, Addition};
use crate::staging::stage;
use crate::text;
use crate::value::Value;

/// A file of tests, as it is on the disk now.
pub struct TestsFile {
    /// Its text, with its own line ends and any byte-order mark.
    text: String,
    encoding: &'static Encoding,
}

impl TestsFile {
    pub fn read(path: &Path) -> Result<TestsFile> {
        TestsFile::decode(&text::read_file(path, pasted::SIZE_LIMIT)?)
    }

    fn decode(bytes: &[u8]) -> Result<TestsFile> {
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        Ok(TestsFile {
            text: text.context("it is not Unicode text")?.into_owned(),
            encoding,
        })
    }

    /// The lines that give the file this case, and leave all its other cases as they are.
    pub fn addition(&self, arguments: &[Value], expected: &Value) -> Result<Addition> {
        let cleaned = text::clean(self.text.clone().into_bytes());
        pasted::addition(&pasted::without_directives(&cleaned)?, arguments, expected)
    }

    fn with(&self, addition: &Addition) -> Vec<u8> {
        let text = addition.apply(&self.text);
        match self.encoding {
            encoding if encoding == UTF_8 => text.into_bytes(),
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            _ => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Replaces the file in one step. A link to it stays a link.
pub fn add_case(path: &Path, arguments: &[Value], expected: &Value) -> Result<()> {
    let target = path.canonicalize()?;
    let metadata = fs::metadata(&target)?;
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    let file = TestsFile::read(&target)?;
    let contents = file.with(&file.addition(arguments, expected)?);
    stage(&target, &contents, &metadata)?.persist(&target)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_case(bytes: &[u8]) -> Vec<u8> {
        let file = TestsFile::decode(bytes).unwrap();
        file.with(
            &file
                .addition(&[Value::integer(3)], &Value::integer(9))
                .unwrap(),
        )
    }

    #[test]
    fn a_file_keeps_its_mark_its_line_ends_and_its_options() {
        let before = "\u{feff}golfcheck: --unordered\r\n1 => 1\r\n2 => 4";
        let after = format!("{before}\r\n3 => 9");
        assert_eq!(text::lossy(&with_case(before.as_bytes())), after);
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let encode = |text: &str| text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>();
            assert_eq!(with_case(&encode(before)), encode(&after));
        }
    }
}
