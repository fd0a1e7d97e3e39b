//! A generated source that knows where each of its lines came from.

use std::ops::Range;

use crate::program::harness::adapters::definition::line_and_indent;

/// A source with many copies of an answer in it, one for each signature.
pub struct Listing<'a> {
    answer: &'a str,
    pub text: String,
    origins: Vec<Origin>,
    /// Of the line that was added last.
    last: Origin,
}

/// What a line belongs to.
#[derive(Clone, Copy)]
pub struct Origin {
    /// The number of a signature, or `None` for what they all share.
    pub signature: Option<usize>,
    /// The answer's line that it quotes, or else the one that was quoted last.
    pub line: usize,
    pub is_quoted: bool,
}

impl<'a> Listing<'a> {
    pub fn new(answer: &'a str) -> Listing<'a> {
        Listing {
            answer,
            text: String::new(),
            origins: Vec::new(),
            last: Origin {
                signature: None,
                line: 1,
                is_quoted: false,
            },
        }
    }

    /// The lines from here on belong to this signature.
    pub fn start(&mut self, signature: Option<usize>) {
        self.last.signature = signature;
    }

    /// Adds lines of our own.
    pub fn add(&mut self, code: &str) {
        self.last.is_quoted = false;
        for line in code.lines() {
            self.add_line(line);
        }
    }

    /// Adds parts of the answer, each in its own column.
    pub fn quote(&mut self, parts: &[Range<usize>]) {
        self.last.is_quoted = true;
        for part in parts {
            let (first_line, indent) = line_and_indent(self.answer, part.start);
            let code = indent + &self.answer[part.clone()];
            for (index, line) in code.lines().enumerate() {
                self.last.line = first_line + index;
                self.add_line(line);
            }
        }
    }

    /// Lines are counted from 1. One past the end belongs to the last.
    pub fn origin(&self, line: usize) -> Origin {
        let origin = self.origins.get(line.saturating_sub(1));
        origin.copied().unwrap_or(self.last)
    }

    fn add_line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
        self.origins.push(self.last);
    }
}
