//! A source is its file, less what editors add. The source that is scored is the one that runs.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};

use super::STDIN;
use crate::program::SOURCE_LIMIT;
use crate::text;

#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    pub bytes: Vec<u8>,
    pub file_size: usize,
    /// What was left out of the file, in words.
    pub dropped: Vec<String>,
}

impl Source {
    pub fn read(path: &Path, raw: bool) -> Result<Source> {
        let file = if path == STDIN {
            text::read_limited(io::stdin(), SOURCE_LIMIT).context("cannot read standard input")?
        } else {
            text::read_file(path, SOURCE_LIMIT)?
        };
        Ok(Source::of(file, raw))
    }

    pub fn of(file: Vec<u8>, raw: bool) -> Source {
        let (file_size, mut dropped) = (file.len(), Vec::new());
        if raw {
            return Source {
                bytes: file,
                file_size,
                dropped,
            };
        }
        dropped.extend(Encoding::for_bom(&file).map(|(encoding, _)| {
            if encoding == UTF_8 {
                "a byte-order mark"
            } else {
                "its UTF-16 encoding"
            }
            .to_owned()
        }));
        let unmarked = text::without_bom(file);
        let with_returns = unmarked.len();
        let mut bytes = text::without_crlf(unmarked);
        if bytes.len() < with_returns {
            dropped.push(format!(
                "the CR of {}",
                text::count(with_returns - bytes.len(), "CRLF")
            ));
        }
        if bytes.pop_if(|last| *last == b'\n').is_some() {
            dropped.push("the final newline".to_owned());
        }
        Source {
            bytes,
            file_size,
            dropped,
        }
    }
}
