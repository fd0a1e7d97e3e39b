//! Finds the bugs in an output, and enforces the rule `drawing`.
//!
//! It reads on after a fault, by taking each bug to be where it fits best, so that the other
//! rules can be reported too.

use std::iter::Peekable;

use memchr::memmem;

use super::bug::{self, Bug, Cell, Grid, HEIGHT, Place, WIDTH};
use super::collector::{FaultCollector, FaultDraft};
use crate::puzzle::fault::describe_character;
use crate::text;

/// After so many faults, reading on would tell nothing new.
pub const MOST_DRAWING_FAULTS: usize = 1000;
/// With more wrong cells than this, it is no longer a bug with a blemish.
const MOST_BLEMISHES: usize = 6;
/// The only row that reaches both edges of a bug.
const WIDEST_ROW: usize = 3;

pub struct Drawing {
    pub bugs: Vec<Bug>,
    /// Whether every bug and every spot could be made out.
    pub legible: bool,
}

struct Reader<'a, 'b> {
    drawing: Drawing,
    collector: &'a mut FaultCollector<'b>,
}

struct Band<'a> {
    first_line: usize,
    rows: Vec<&'a [u8]>,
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
        reader.illegible(|| FaultDraft::anywhere("the output has no ladybug"));
    }
    reader.drawing
}

/// Numbered lines, less what is ignored: CR before LF, trailing spaces, and one final newline.
fn lines(output: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let count = text::lines(output).count();
    text::lines(output)
        .zip(1..)
        .filter_map(move |(line, number)| {
            let line = line
                .strip_suffix(b"\r")
                .filter(|_| number < count)
                .unwrap_or(line);
            let line = &line[..line
                .iter()
                .rposition(|&byte| byte != b' ')
                .map_or(0, |last| last + 1)];
            (number < count || !line.is_empty()).then_some((number, line))
        })
}

fn has_head(line: &[u8]) -> bool {
    memmem::find(line, b"_V_").is_some()
}

impl Reader<'_, '_> {
    fn read_lines<'t>(&mut self, mut lines: Peekable<impl Iterator<Item = (usize, &'t [u8])>>) {
        while let Some((number, line)) = lines.next().filter(|_| !self.has_too_many_faults()) {
            if line.is_empty() {
                let mut blanks = 1;
                while lines.next_if(|(_, line)| line.is_empty()).is_some() {
                    blanks += 1;
                }
                self.judge_blanks(number, blanks, lines.peek().is_none());
            } else if has_head(line)
                || lines
                    .peek()
                    .is_some_and(|(_, next)| memmem::find(next, b"(@I@)").is_some())
            {
                let mut band = Band {
                    first_line: number,
                    rows: vec![line],
                };
                while let Some((_, row)) =
                    lines.next_if(|(_, row)| band.rows.len() < HEIGHT && !has_head(row))
                {
                    band.rows.push(row);
                }
                self.read_band(&band);
            } else {
                let width = line.len().min(40);
                self.illegible(|| {
                    FaultDraft::in_lines(
                        format!("line {number} is no part of a ladybug"),
                        number,
                        1,
                    )
                    .mark((number, 1), width, "a band starts with `    _V_`")
                });
            }
        }
        self.drawing.legible &= !self.has_too_many_faults();
    }

    fn judge_blanks(&mut self, first: usize, count: usize, at_end: bool) {
        let (line, message) = match count {
            _ if first == 1 => (first, "the output starts with a blank line"),
            _ if at_end => (
                first,
                "the output ends with a blank line; one final newline is allowed",
            ),
            1 => return,
            _ => (
                first + 1,
                "two bands have more than one blank line between them",
            ),
        };
        let top = line.saturating_sub(2).max(1);
        self.collector.add("drawing", || {
            FaultDraft::in_lines(message, top, line - top + 1).mark(
                (line, 1),
                1,
                "remove this line",
            )
        });
    }

    fn read_band(&mut self, band: &Band) {
        let (first, height) = (band.first_line, band.rows.len());
        if height < HEIGHT {
            let message = format!(
                "a band has {}, and a bug needs 6",
                text::count(height, "line")
            );
            return self.illegible(|| {
                FaultDraft::in_lines(message, first, height).mark(
                    (first + height - 1, 1),
                    1,
                    "it ends here",
                )
            });
        }
        let width = band.rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let mut free = 0;
        while free < width && !self.has_too_many_faults() {
            let left = band.next_bug(free);
            let grid = band.grid(left);
            let bug = Bug::new(self.drawing.bugs.len() + 1, (first, left + 1), &grid);
            let misfits: Vec<Place> = bug::misfits(&grid).collect();
            if misfits.len() > MOST_BLEMISHES {
                return self.illegible(|| band.wreck(&bug, free, misfits[0]));
            }
            self.judge_gap(band, &bug, free);
            if let Some(&place) = misfits.first() {
                self.collector.add("drawing", || band.blemish(&bug, place));
            }
            let is_unclear = |&(row, column): &Place| {
                !matches!(Cell::at((row, column)), Cell::Fixed(_))
                    && !b" |oO".contains(&grid[row][column])
            };
            self.drawing.legible &= !misfits.iter().any(is_unclear);
            self.drawing.bugs.push(bug);
            free = left + WIDTH;
        }
    }

    /// Judges the columns from `free` up to the bug.
    fn judge_gap(&mut self, band: &Band, bug: &Bug, free: usize) {
        let gap = bug.column - 1 - free;
        let (message, label) = match gap {
            1.. if free == 0 => (
                format!("the band is indented by {}", text::count(gap, "column")),
                "a band starts in column 1",
            ),
            2.. => (
                format!(
                    "bugs {} and {} are {gap} columns apart",
                    bug.number - 1,
                    bug.number
                ),
                "at most one space is allowed",
            ),
            _ => {
                let stray = (0..HEIGHT).find(|&row| gap == 1 && band.byte(free, (row, 0)) != b' ');
                let Some(row) = stray else { return };
                let found = describe_character(&band.rows[row][free..]);
                return self.collector.add("drawing", || {
                    FaultDraft::in_bug(format!("there is {found} before bug {}", bug.number), bug)
                        .mark(
                            (bug.line + row, free + 1),
                            1,
                            "only a space may stand between bugs",
                        )
                });
            }
        };
        self.collector.add("drawing", || {
            FaultDraft::in_bug(message, bug).mark(
                (bug.line + WIDEST_ROW, free + 1),
                gap.min(40),
                label,
            )
        });
    }

    fn illegible(&mut self, draft: impl FnOnce() -> FaultDraft) {
        self.drawing.legible = false;
        self.collector.add("drawing", draft);
    }

    fn has_too_many_faults(&self) -> bool {
        self.collector.count("drawing") >= MOST_DRAWING_FAULTS
    }
}

impl Band<'_> {
    /// A byte of the bug whose left edge is at `left`. Lines go on in spaces.
    fn byte(&self, left: usize, (row, column): Place) -> u8 {
        self.rows[row].get(left + column).copied().unwrap_or(b' ')
    }

    fn grid(&self, left: usize) -> Grid {
        let mut grid = [[b' '; WIDTH]; HEIGHT];
        for (cells, row) in grid.iter_mut().zip(&self.rows) {
            let present = &row[left.min(row.len())..row.len().min(left + WIDTH)];
            cells[..present.len()].copy_from_slice(present);
        }
        grid
    }

    /// The left edge at which a bug fits best, from column `free` on.
    fn next_bug(&self, free: usize) -> usize {
        let blank = self.rows[WIDEST_ROW]
            .iter()
            .skip(free)
            .position(|&byte| byte != b' ');
        let likely = free + blank.unwrap_or(0);
        let misfits = |left: &usize| bug::misfits(&self.grid(*left)).count();
        if misfits(&likely) == 0 {
            return likely;
        }
        [free, free + 1, likely]
            .into_iter()
            .min_by_key(misfits)
            .unwrap_or(free)
    }

    fn blemish(&self, bug: &Bug, place: Place) -> FaultDraft {
        let (line, column) = bug.position(place);
        let rest = self.rows[place.0].get(column - 1..).unwrap_or_default();
        let found = describe_character(if rest.is_empty() { b" " } else { rest });
        let (what, label) = match (Cell::at(place), self.byte(bug.column - 1, place)) {
            (Cell::Wing, _) => (
                format!("{found} on a wing"),
                "a wing has `o` or a space".into(),
            ),
            (Cell::Centre, _) => (
                format!("{found} in its centre"),
                "the centre has `O` or `|`".into(),
            ),
            (Cell::Fixed(wanted), byte) => {
                let label = format!("expected {}", describe_character(&[wanted]));
                let misplaced = matches!(byte, b'o' | b'O');
                (
                    if misplaced {
                        "a spot where none can be".into()
                    } else {
                        format!("{found} out of place")
                    },
                    label,
                )
            }
        };
        FaultDraft::in_bug(format!("bug {} has {what}", bug.number), bug).mark(
            (line, column),
            1,
            &label,
        )
    }

    /// What stands from column `free` on is no bug.
    fn wreck(&self, bug: &Bug, free: usize, place: Place) -> FaultDraft {
        let filled: Vec<usize> = (0..HEIGHT)
            .filter(|&row| self.rows[row].len() > free)
            .collect();
        if let (1.., &[row] | &[row, _]) = (free, &filled[..]) {
            let skipped = self.rows[row][free..]
                .iter()
                .take_while(|&&byte| byte == b' ')
                .count();
            let found = describe_character(&self.rows[row][free + skipped..]);
            let bug = Bug::new(bug.number, (bug.line, free + skipped + 1), &self.grid(free));
            return FaultDraft::in_bug(
                format!("there is {found} after bug {}", bug.number - 1),
                &bug,
            )
            .mark(bug.position((row, 0)), 1, "this is no part of a ladybug");
        }
        self.blemish(bug, place).reworded(format!(
            "bug {} is not a whole ladybug, or its lines are out of step",
            bug.number
        ))
    }
}
