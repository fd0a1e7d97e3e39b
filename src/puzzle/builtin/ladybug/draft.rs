//! A fault's message and marks, before the lines that show them are quoted from the output.

use std::ops::Range;

use super::bug::{Bug, HEIGHT};
use crate::puzzle::{Fault, Mark, Picture};
use crate::text::{self, Position};

/// How many characters of a line an excerpt shows.
const EXCERPT_WIDTH: usize = 60;
/// Enough bytes of UTF-8 for those characters and one more, which shows that the line goes on.
const EXCERPT_BYTES: usize = 4 * (EXCERPT_WIDTH + 1);
/// How many columns an excerpt shows before a bug that is far to the right.
const EXCERPT_MARGIN: usize = 12;

/// A message, and the part of the output that shows it.
pub struct FaultDraft {
    message: String,
    /// The numbers of the lines to quote.
    lines: Range<usize>,
    first_column: usize,
    marks: Vec<Mark>,
}

impl FaultDraft {
    /// A fault of the drawing as a whole.
    pub fn anywhere(message: impl Into<String>) -> FaultDraft {
        FaultDraft::in_lines(message, 0..0)
    }

    pub fn in_lines(message: impl Into<String>, lines: Range<usize>) -> FaultDraft {
        FaultDraft {
            message: message.into(),
            lines,
            first_column: 1,
            marks: Vec::new(),
        }
    }

    pub fn in_bug(message: impl Into<String>, bug: &Bug) -> FaultDraft {
        FaultDraft::in_band(message, bug.corner)
    }

    /// Quotes the band whose first line has `corner`, so that the column of `corner` is in view.
    pub fn in_band(message: impl Into<String>, corner: Position) -> FaultDraft {
        let mut draft = FaultDraft::in_lines(message, corner.line..corner.line + HEIGHT);
        if corner.column >= EXCERPT_WIDTH - EXCERPT_MARGIN {
            draft.first_column = corner.column - EXCERPT_MARGIN;
        }
        draft
    }

    pub fn reworded(self, message: String) -> FaultDraft {
        FaultDraft { message, ..self }
    }

    /// Puts a label under `width` columns. The first mark gives the fault its position.
    pub fn mark(mut self, position: Position, width: usize, label: &str) -> FaultDraft {
        self.marks.push(Mark {
            line: position.line,
            column: position.column,
            width,
            label: label.to_owned(),
        });
        self
    }

    pub fn into_fault(self, rule: &'static str, output: &[u8]) -> Fault {
        let fault = Fault::new(rule, self.message);
        let Some(first_mark) = self.marks.first() else {
            return fault;
        };
        let fault = fault.at(Position {
            line: first_mark.line,
            column: first_mark.column,
        });
        let lines = text::lines(output)
            .skip(self.lines.start - 1)
            .take(self.lines.len())
            .map(|line| quote(line, self.first_column))
            .collect();
        fault.showing(Picture::Excerpt {
            first_line: self.lines.start,
            first_column: self.first_column,
            lines,
            marks: self.marks,
        })
    }
}

fn quote(line: &[u8], first_column: usize) -> String {
    let rest = line.get(first_column - 1..).unwrap_or_default();
    let visible = text::lossy(&rest[..rest.len().min(EXCERPT_BYTES)]);
    text::shorten(visible.trim_end_matches([' ', '\r']), EXCERPT_WIDTH)
}
