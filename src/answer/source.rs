//! A source is its file, less what editors add. The code that is scored is the code that runs.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};

use super::STDIN;
use super::frame::{Frame, Framed};
use crate::program::SOURCE_LIMIT;
use crate::text;

/// The code of an answer, and how it differs from the answer's file.
#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    pub bytes: Vec<u8>,
    pub file_size: usize,
    /// What was left out of the file, in words.
    pub dropped: Vec<String>,
    pub frame: Frame,
}

/// The bytes of an answer's file, or of standard input.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    if path == STDIN {
        return text::read_limited(io::stdin(), SOURCE_LIMIT).context("cannot read standard input");
    }
    text::read_file(path, SOURCE_LIMIT)
}

impl Source {
    pub fn whole(file: Vec<u8>) -> Source {
        Source {
            file_size: file.len(),
            bytes: file,
            dropped: Vec::new(),
            frame: Frame::default(),
        }
    }

    pub fn without_editors_additions(file: Vec<u8>) -> Source {
        let file_size = file.len();
        let mut dropped = Vec::new();
        match Encoding::for_bom(&file) {
            Some((encoding, _)) if encoding == UTF_8 => dropped.push("a byte-order mark".into()),
            Some(_) => dropped.push("its UTF-16 encoding".into()),
            None => {}
        }
        let unmarked = text::without_bom(file);
        let size_with_crlf = unmarked.len();
        let mut bytes = text::without_crlf(unmarked);
        if bytes.len() < size_with_crlf {
            dropped.push(format!(
                "the CR of {}",
                text::count(size_with_crlf - bytes.len(), "CRLF")
            ));
        }
        if bytes.pop_if(|last| *last == b'\n').is_some() {
            dropped.push("the final newline".to_owned());
        }
        Source {
            bytes,
            file_size,
            dropped,
            frame: Frame::default(),
        }
    }

    /// Takes the `golfcheck:` lines, the header and the footer out of the code.
    pub fn without_frame(mut self) -> Source {
        let Framed { code, frame } = Frame::split(&self.bytes);
        if !frame.is_empty() {
            self.dropped.push("its `golfcheck:` lines".to_owned());
        }
        if !frame.header.is_empty() {
            self.dropped.push("its header".to_owned());
        }
        if !frame.footer.is_empty() {
            self.dropped.push("its footer".to_owned());
        }
        Source {
            bytes: code,
            frame,
            ..self
        }
    }

    /// What is built and run.
    pub fn program(&self) -> Vec<u8> {
        self.frame.program(&self.bytes)
    }
}
