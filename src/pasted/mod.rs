//! Reads test cases as they are pasted from a challenge.
//!
//! A layout cuts the file into cells, and then each column of cells is given a type. A misread is
//! worse than a refusal, so both steps refuse what would be a guess.

mod append;
mod column;
mod directives;
mod header;
mod input;
mod layouts;
mod line;
mod literal;
mod mask;
mod picture;
#[cfg(test)]
mod round_trip;
mod spelling;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;

use crate::text;
use crate::value::Value;

pub use append::{Addition, addition};
pub use directives::{is_blank, without_directives};
pub use input::{read_input, write_input, write_value};
pub use layouts::Layout;

/// The largest file, in bytes, that the caller should pass to [`read`].
pub const SIZE_LIMIT: u64 = 16 << 20;

/// How many characters of its line a refusal quotes.
const QUOTED_LENGTH: usize = 100;

/// A file of test cases, and how it was read.
#[derive(Debug, Clone, PartialEq)]
pub struct Pasted {
    pub layout: Layout,
    /// There is at least one case, and all have the same number of arguments.
    pub cases: Vec<PastedCase>,
    /// The lines that hold no case, in order. Blank lines are not listed.
    pub skipped: Vec<SkippedLine>,
    /// Whether the cases are the terms of a sequence, each with its index from 0 as the argument.
    pub is_sequence: bool,
}

/// One test case, and the line on which it starts.
#[derive(Debug, Clone, PartialEq)]
pub struct PastedCase {
    pub line: usize,
    pub arguments: Vec<Value>,
    pub expected: Value,
}

/// A line that holds no case.
#[derive(Debug, Clone, PartialEq)]
pub struct SkippedLine {
    pub line: usize,
    pub text: String,
    /// What the line is, such as "a heading".
    pub reason: &'static str,
}

/// Why a file cannot be read, and the edit that would settle it.
#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub line: usize,
    pub text: String,
    pub problem: String,
    pub fix: String,
}

impl Refusal {
    /// The text is left empty, since [`read`] fills it in from the file.
    fn new(line: usize, problem: impl Into<String>, fix: impl Into<String>) -> Refusal {
        Refusal {
            line,
            text: String::new(),
            problem: problem.into(),
            fix: fix.into(),
        }
    }

    fn no_output(line: usize) -> Refusal {
        Refusal::new(
            line,
            "this input has no output",
            "add its output (`\"\"` for the empty text, `[]` for the empty list), or delete the case",
        )
    }

    fn no_cases() -> Refusal {
        Refusal::new(
            1,
            "there are no test cases",
            "write one on each line, such as `5 -> 25`",
        )
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "line {}: {}", self.line, self.problem)?;
        let quoted = text::shorten(self.text.trim(), QUOTED_LENGTH);
        if !quoted.is_empty() {
            writeln!(formatter, "    {}", quoted.replace(char::is_control, " "))?;
        }
        write!(formatter, "To settle it, {}.", self.fix)
    }
}

impl std::error::Error for Refusal {}

/// Reads a file that has LF line ends and no byte-order mark.
pub fn read(text: &str) -> Result<Pasted, Refusal> {
    let lines = line::split(text);
    layouts::read(&lines).map_err(|mut refusal| {
        if let Some(line) = lines.iter().find(|line| line.number == refusal.line) {
            refusal.text = line.raw.to_owned();
        }
        refusal
    })
}
