//! Finds the bugs in an output, and enforces the rule `drawing`.
//!
//! It reads on after a fault, by taking each bug to be where it fits best, so that the other
//! rules can be reported too.

use std::iter::Peekable;

use memchr::memmem;

use super::band::{Band, WIDEST_ROW};
use super::bug::{self, Bug, Cell, Grid, HEIGHT, Place, WIDTH};
use super::collector::{FaultCollector, Rule};
use super::draft::FaultDraft;
use crate::puzzle::fault::describe_character;
use crate::text::{self, Position};

/// A grid with more wrong bytes than this is not read as a bug at all.
const MOST_WRONG_BYTES: usize = 6;
/// The most columns that one mark underlines.
const WIDEST_MARK: usize = 40;
/// How many lines are quoted above a blank line that should not be there.
const LINES_ABOVE_BLANK: usize = 2;

/// What could be read from an output.
pub struct Drawing {
    pub bugs: Vec<Bug>,
    /// Whether every bug and every spot could be made out.
    pub legible: bool,
}

/// A line of the output, without trailing spaces or the CR of a CRLF.
struct Line<'a> {
    number: usize,
    text: &'a [u8],
}

/// Builds a [`Drawing`] line by line, and reports the faults that it meets.
struct Reader<'a, 'b> {
    drawing: Drawing,
    collector: &'a mut FaultCollector<'b>,
}

pub fn drawing(output: &[u8], collector: &mut FaultCollector) -> Drawing {
    let mut reader = Reader {
        drawing: Drawing {
            bugs: Vec::new(),
            legible: true,
        },
        collector,
    };
    reader.read_lines(lines(output).peekable());
    if reader.drawing.bugs.is_empty() && reader.drawing.legible {
        reader.report_illegible(|| FaultDraft::anywhere("the output has no ladybug"));
    }
    reader.drawing
}

/// The lines of an output. One final newline does not start another.
fn lines(output: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let last_number = text::lines(output).count();
    text::lines(output)
        .zip(1..)
        .filter_map(move |(mut text, number)| {
            let ends_in_newline = number < last_number;
            if ends_in_newline {
                text = text.strip_suffix(b"\r").unwrap_or(text);
            }
            while let [rest @ .., b' '] = text {
                text = rest;
            }
            (ends_in_newline || !text.is_empty()).then_some(Line { number, text })
        })
}

impl Line<'_> {
    /// Whether it has the first row of a bug.
    fn has_antennae(&self) -> bool {
        memmem::find(self.text, b"_V_").is_some()
    }

    /// Whether it has the second row of a bug.
    fn has_eyes(&self) -> bool {
        memmem::find(self.text, b"(@I@)").is_some()
    }

    fn stray_fault(&self) -> FaultDraft {
        let number = self.number;
        let message = format!("line {number} is no part of a ladybug");
        let width = self.text.len().min(WIDEST_MARK);
        let draft = FaultDraft::in_lines(message, number..number + 1);
        draft.mark(start_of(number), width, "a band starts with `    _V_`")
    }
}

fn start_of(line: usize) -> Position {
    Position { line, column: 1 }
}

/// Whether a place that may have a spot has a byte that says neither yes nor no.
fn is_unclear(grid: &Grid, place: Place) -> bool {
    let may_have_spot = matches!(place.cell(), Cell::Wing | Cell::Centre);
    may_have_spot && !b" |oO".contains(&grid[place.row][place.column])
}

impl Reader<'_, '_> {
    fn read_lines<'t>(&mut self, mut lines: Peekable<impl Iterator<Item = Line<'t>>>) {
        while !self.collector.is_full()
            && let Some(line) = lines.next()
        {
            if line.text.is_empty() {
                let mut blank_count = 1;
                while lines.next_if(|next| next.text.is_empty()).is_some() {
                    blank_count += 1;
                }
                let ends_output = lines.peek().is_none();
                self.check_blank_lines(line.number, blank_count, ends_output);
            } else if line.has_antennae() || lines.peek().is_some_and(Line::has_eyes) {
                let mut band = Band {
                    first_line: line.number,
                    rows: vec![line.text],
                };
                while band.rows.len() < HEIGHT
                    && let Some(row) = lines.next_if(|next| !next.has_antennae())
                {
                    band.rows.push(row.text);
                }
                self.read_band(&band);
            } else {
                self.report_illegible(|| line.stray_fault());
            }
        }
        if self.collector.is_full() {
            self.drawing.legible = false;
        }
    }

    /// Checks `count` blank lines in a row. Only a single one between two bands is allowed.
    fn check_blank_lines(&mut self, first_line: usize, count: usize, ends_output: bool) {
        if first_line == 1 {
            self.report_blank_line(first_line, "the output starts with a blank line");
        } else if ends_output {
            let message = "the output ends with a blank line; one final newline is allowed";
            self.report_blank_line(first_line, message);
        } else if count > 1 {
            let message = "two bands have more than one blank line between them";
            self.report_blank_line(first_line + 1, message);
        }
    }

    fn report_blank_line(&mut self, line: usize, message: &str) {
        let top = line.saturating_sub(LINES_ABOVE_BLANK).max(1);
        self.collector.add(Rule::Drawing, || {
            FaultDraft::in_lines(message, top..line + 1).mark(start_of(line), 1, "remove this line")
        });
    }

    fn read_band(&mut self, band: &Band) {
        let height = band.rows.len();
        if height < HEIGHT {
            self.report_illegible(|| {
                let lines = text::count(height, "line");
                let message = format!("a band has {lines}, and a bug needs {HEIGHT}");
                let end = band.first_line + height;
                let draft = FaultDraft::in_lines(message, band.first_line..end);
                draft.mark(start_of(end - 1), 1, "it ends here")
            });
            return;
        }
        let width = band.width();
        // The offset just after the last bug that was read.
        let mut start = 0;
        while start < width && !self.collector.is_full() {
            let left = band.next_left_edge(start);
            let grid = band.grid(left);
            let bug = Bug::new(self.drawing.bugs.len() + 1, band.position(0, left), &grid);
            let wrong_places: Vec<Place> = bug::wrong_places(&grid).collect();
            if wrong_places.len() > MOST_WRONG_BYTES {
                self.report_illegible(|| band.not_a_bug_fault(&bug, start, wrong_places[0]));
                return;
            }
            self.check_gap(band, &bug, start);
            if let Some(&place) = wrong_places.first() {
                self.collector
                    .add(Rule::Drawing, || band.wrong_byte_fault(&bug, place));
            }
            if wrong_places.iter().any(|&place| is_unclear(&grid, place)) {
                self.drawing.legible = false;
            }
            self.drawing.bugs.push(bug);
            start = left + WIDTH;
        }
    }

    /// Checks the columns from the offset `start` up to the bug.
    fn check_gap(&mut self, band: &Band, bug: &Bug, start: usize) {
        let gap = bug.corner.column - 1 - start;
        if gap == 0 {
            return;
        }
        let number = bug.number;
        let mark_gap = |message: String, label: &str| {
            let position = band.position(WIDEST_ROW, start);
            FaultDraft::in_bug(message, bug).mark(position, gap.min(WIDEST_MARK), label)
        };
        if start == 0 {
            self.collector.add(Rule::Drawing, || {
                let message = format!("the band is indented by {}", text::count(gap, "column"));
                mark_gap(message, "a band starts in column 1")
            });
        } else if gap > 1 {
            self.collector.add(Rule::Drawing, || {
                let message = format!("bugs {} and {number} are {gap} columns apart", number - 1);
                mark_gap(message, "at most one space is allowed")
            });
        } else if let Some(row) = (0..HEIGHT).find(|&row| band.text_at(row, start)[0] != b' ') {
            self.collector.add(Rule::Drawing, || {
                let found = describe_character(band.text_at(row, start));
                let message = format!("there is {found} before bug {number}");
                let label = "only a space may stand between bugs";
                FaultDraft::in_bug(message, bug).mark(band.position(row, start), 1, label)
            });
        }
    }

    /// Reports a fault after which the spots cannot be counted.
    fn report_illegible(&mut self, draft: impl FnOnce() -> FaultDraft) {
        self.drawing.legible = false;
        self.collector.add(Rule::Drawing, draft);
    }
}
