//! Collects a drawing's faults: the first few of each rule in full, and the rest as a count.

use super::bug::{Bug, HEIGHT};
use crate::puzzle::{Fault, Mark, Picture};
use crate::text;

const RULES: [&str; 5] = ["drawing", "symmetry", "total", "count", "split"];
const SHOWN_PER_RULE: usize = 2;
const EXCERPT_WIDTH: usize = 60;

pub struct FaultCollector<'a> {
    output: &'a [u8],
    shown: Vec<Fault>,
    counts: [usize; RULES.len()],
}

/// A message, and the place that shows it.
pub struct FaultDraft {
    message: String,
    /// The first line to quote, and how many.
    quoted: (usize, usize),
    first_column: usize,
    marks: Vec<Mark>,
}

impl FaultDraft {
    pub fn anywhere(message: impl Into<String>) -> FaultDraft {
        FaultDraft::in_lines(message, 0, 0)
    }

    pub fn in_lines(message: impl Into<String>, first: usize, count: usize) -> FaultDraft {
        FaultDraft {
            message: message.into(),
            quoted: (first, count),
            first_column: 1,
            marks: vec![],
        }
    }

    pub fn in_bug(message: impl Into<String>, bug: &Bug) -> FaultDraft {
        let first_column = if bug.column < EXCERPT_WIDTH - 12 {
            1
        } else {
            bug.column - 12
        };
        FaultDraft {
            first_column,
            ..FaultDraft::in_lines(message, bug.line, HEIGHT)
        }
    }

    pub fn reworded(self, message: String) -> FaultDraft {
        FaultDraft { message, ..self }
    }

    pub fn mark(mut self, (line, column): (usize, usize), width: usize, label: &str) -> FaultDraft {
        self.marks.push(Mark {
            line,
            column,
            width,
            label: label.to_owned(),
        });
        self
    }
}

impl<'a> FaultCollector<'a> {
    pub fn new(output: &'a [u8]) -> FaultCollector<'a> {
        FaultCollector {
            output,
            shown: Vec::new(),
            counts: [0; RULES.len()],
        }
    }

    /// `draft` is only called if the fault will be shown.
    pub fn add(&mut self, rule: &'static str, draft: impl FnOnce() -> FaultDraft) {
        self.counts[rank(rule)] += 1;
        if self.count(rule) > SHOWN_PER_RULE {
            return;
        }
        let FaultDraft {
            message,
            quoted: (first_line, count),
            first_column,
            marks,
        } = draft();
        let mut fault = Fault::new(rule, message);
        if let Some(first) = marks.first() {
            let quote = |line: &[u8]| {
                let visible = line.get(first_column - 1..).unwrap_or_default();
                let visible = text::lossy(&visible[..visible.len().min(4 * EXCERPT_WIDTH + 4)]);
                text::shorten(visible.trim_end_matches([' ', '\r']), EXCERPT_WIDTH)
            };
            let lines = text::lines(self.output)
                .skip(first_line - 1)
                .take(count)
                .map(quote);
            fault = fault.at((first.line, first.column));
            let lines = lines.collect();
            fault = fault.showing(Picture::Excerpt {
                first_line,
                first_column,
                lines,
                marks,
            });
        }
        self.shown.push(fault);
    }

    pub fn count(&self, rule: &str) -> usize {
        self.counts[rank(rule)]
    }

    pub fn into_faults(mut self) -> Vec<Fault> {
        for (rule, count) in RULES.into_iter().zip(self.counts) {
            if count > SHOWN_PER_RULE {
                let more = text::count(count - SHOWN_PER_RULE, "more fault");
                let least = if rule == "drawing" && count >= super::read::MOST_DRAWING_FAULTS {
                    "at least "
                } else {
                    ""
                };
                self.shown
                    .push(Fault::new(rule, format!("and {least}{more} of this kind")));
            }
        }
        self.shown.sort_by_key(|fault| rank(fault.rule));
        self.shown
    }
}

fn rank(rule: &str) -> usize {
    RULES
        .iter()
        .position(|known| *known == rule)
        .expect("the rule is one of the five")
}
