//! What is wrong with an output, as data. Only `report` draws it.

use serde::Serialize;

use crate::text::{self, Position};

/// One way in which an output is wrong.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The rule that it breaks, such as `symmetry` or `output`.
    pub rule: &'static str,
    /// What is wrong, in a sentence.
    pub message: String,
    /// The line of the output, counted from 1, where the fault has a place.
    pub line: Option<usize>,
    /// The column in characters, counted from 1, where the fault has a place.
    pub column: Option<usize>,
    #[serde(skip)]
    pub(crate) picture: Option<Box<Picture>>,
}

/// The part of an output that shows a fault.
#[derive(Debug, Clone)]
pub enum Picture {
    /// Some lines of the output, from `first_line` and `first_column` on.
    Excerpt {
        first_line: usize,
        first_column: usize,
        lines: Vec<String>,
        marks: Vec<Mark>,
    },
    Diff(Vec<DiffRow>),
}

/// A label under some columns of a line. The first mark of an excerpt is the fault itself.
#[derive(Debug, Clone)]
pub struct Mark {
    pub line: usize,
    pub column: usize,
    pub width: usize,
    pub label: String,
}

/// One line of a diff between the expected output and the one that was found.
#[derive(Debug, Clone)]
pub struct DiffRow {
    pub side: Side,
    pub line: usize,
    pub text: String,
    /// The index of the character in `text` where the output first goes wrong.
    pub caret: Option<usize>,
}

/// Which of the two outputs has a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Both,
    Expected,
    Actual,
}

impl Fault {
    pub(crate) fn new(rule: &'static str, message: impl Into<String>) -> Fault {
        Fault {
            rule,
            message: message.into(),
            line: None,
            column: None,
            picture: None,
        }
    }

    pub(crate) fn at(self, Position { line, column }: Position) -> Fault {
        Fault {
            line: Some(line),
            column: Some(column),
            ..self
        }
    }

    pub(crate) fn showing(self, picture: Picture) -> Fault {
        Fault {
            picture: Some(Box::new(picture)),
            ..self
        }
    }

    /// The fault of an output that is empty or binary, where the puzzle wants text.
    pub(crate) fn not_text(rule: &'static str, output: &[u8]) -> Option<Fault> {
        if output.is_empty() {
            return Some(Fault::new(rule, "the output is empty"));
        }
        let invalid = str::from_utf8(output)
            .err()
            .map(|error| error.valid_up_to());
        let offset = memchr::memchr(0, output).into_iter().chain(invalid).min()?;
        let message = format!(
            "the output is binary data or not UTF-8: it has the byte 0x{:02X}",
            output[offset]
        );
        Some(Fault::new(rule, message).at(text::position(output, offset)))
    }
}

/// The character that starts `bytes`, in words.
pub fn describe_character(bytes: &[u8]) -> String {
    let Some(chunk) = bytes[..bytes.len().min(4)].utf8_chunks().next() else {
        return "the end of the line".into();
    };
    match chunk.valid().chars().next() {
        None => format!("the byte 0x{:02X}", bytes[0]),
        Some(' ') => "a space".into(),
        Some('\t') => "a tab".into(),
        Some('\r') => "a carriage return".into(),
        Some(sign) if sign.is_ascii_graphic() => format!("`{sign}`"),
        Some(letter) if letter.is_alphanumeric() => format!("`{letter}` (U+{:04X})", letter as u32),
        Some(other) => format!("U+{:04X}", other as u32),
    }
}
