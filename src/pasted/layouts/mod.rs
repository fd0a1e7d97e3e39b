//! The layouts, and the order in which they are tried.

mod arrows;
mod calls;
mod columns;
mod labels;
mod pairs;
mod pictures;
mod sections;
mod sequence;

use std::fmt;

use super::line::{Kind, Line};
use super::table::Table;
use super::{Pasted, Refusal};

/// How the cases of a file are set out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Labels,
    Sections,
    Calls,
    /// Holds the first arrow of the file, in its shortest spelling.
    Arrows(&'static str),
    Bars,
    Colons,
    Columns,
    Pairs,
    Pictures,
    Sequence,
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Layout::Labels => "labels (Input, Output)",
            Layout::Sections => "sections (Truthy, Falsy)",
            Layout::Calls => "calls",
            Layout::Arrows(arrow) => return write!(formatter, "arrows ({arrow})"),
            Layout::Bars => "bars (|)",
            Layout::Colons => "colons (:)",
            Layout::Columns => "columns",
            Layout::Pairs => "pairs of lines",
            Layout::Pictures => "pictures",
            Layout::Sequence => "a sequence",
        })
    }
}

/// What one layout makes of a file.
enum Fit<'text> {
    /// The file shows no sign of the layout.
    Absent,
    /// Some lines are in the layout, and `refusal` is about the first that is not.
    Partial {
        refusal: Refusal,
        fitting: usize,
        unfitting: usize,
    },
    Whole(Layout, Table<'text>),
}

/// One layout's way to read a file. An error means that the file is in this layout, with a fault.
type Reader = for<'text> fn(&[Line<'text>]) -> Result<Fit<'text>, Refusal>;

/// A layout's place in the order.
struct Step {
    read: Reader,
    /// Whether to try it even when half of the lines fit an earlier layout. Otherwise a slip in a
    /// file of arrows could turn it into columns or pairs. A picture may hold anything.
    follows_near_fit: bool,
}

const ORDER: &[Step] = &[
    Step {
        read: labels::read,
        follows_near_fit: false,
    },
    Step {
        read: sections::read,
        follows_near_fit: false,
    },
    Step {
        read: calls::read,
        follows_near_fit: false,
    },
    Step {
        read: arrows::read,
        follows_near_fit: false,
    },
    Step {
        read: columns::read_bars,
        follows_near_fit: false,
    },
    Step {
        read: columns::read_colons,
        follows_near_fit: false,
    },
    Step {
        read: columns::read_spaced,
        follows_near_fit: false,
    },
    Step {
        read: pairs::read,
        follows_near_fit: false,
    },
    Step {
        read: pictures::read,
        follows_near_fit: true,
    },
    Step {
        read: sequence::read,
        follows_near_fit: false,
    },
];

pub fn read(lines: &[Line]) -> Result<Pasted, Refusal> {
    let mut closest = None;
    let mut most_fitting = 0;
    let mut has_near_fit = false;
    for step in ORDER {
        if has_near_fit && !step.follows_near_fit {
            continue;
        }
        match (step.read)(lines)? {
            Fit::Absent => {}
            Fit::Whole(layout, table) => return table.into_pasted(layout),
            Fit::Partial {
                refusal,
                fitting,
                unfitting,
            } => {
                has_near_fit = fitting >= unfitting;
                if has_near_fit || fitting > most_fitting {
                    most_fitting = fitting;
                    closest = Some(refusal);
                }
            }
        }
    }
    Err(closest.unwrap_or_else(|| no_layout(lines)))
}

fn no_layout(lines: &[Line]) -> Refusal {
    match lines.iter().find(|line| line.kind == Kind::Content) {
        None => Refusal::no_cases(),
        Some(line) => Refusal::new(
            line.number,
            "it is not clear where an input ends and its output begins",
            "write each case on one line with an arrow, such as `5, 2 -> 25`",
        ),
    }
}

/// The lines that a layout could not read.
#[derive(Default)]
struct Misfits {
    first: Option<Refusal>,
    count: usize,
}

impl Misfits {
    fn add(&mut self, line: usize, problem: &str, fix: &str) {
        self.count += 1;
        if self.first.as_ref().is_none_or(|first| line < first.line) {
            self.first = Some(Refusal::new(line, problem, fix));
        }
    }

    /// `fitting` counts the lines that the layout could read.
    fn into_fit(self, fitting: usize, layout: Layout, table: Table<'_>) -> Fit<'_> {
        match self.first {
            _ if fitting == 0 => Fit::Absent,
            None => Fit::Whole(layout, table),
            Some(refusal) => Fit::Partial {
                refusal,
                fitting,
                unfitting: self.count,
            },
        }
    }
}

/// Lists the lines that a layout passed over. This waits until the layout is known to fit, since
/// a heading that is refused here could be part of a picture.
fn skip_all<'text>(
    mut fit: Fit<'text>,
    decoration: &[&Line],
    names: &[&Line],
) -> Result<Fit<'text>, Refusal> {
    if let Fit::Whole(_, table) = &mut fit {
        for line in names {
            table.skip_column_names(line)?;
        }
        for line in decoration {
            table.skip(line)?;
        }
    }
    Ok(fit)
}
