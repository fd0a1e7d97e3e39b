//! A band is six lines of the output, in which bugs stand side by side.
//!
//! An `offset` is a byte's place in a line, counted from 0.

use super::bug::{self, Bug, Cell, Grid, HEIGHT, Place, WIDTH};
use super::draft::FaultDraft;
use crate::puzzle::fault::describe_character;
use crate::text::Position;

/// The only row that reaches both edges of a bug.
pub const WIDEST_ROW: usize = 3;
/// Text after the last bug that fills at most this many rows is not taken for a broken bug.
const MOST_STRAY_ROWS: usize = 2;

/// The lines of one band, without their trailing spaces.
pub struct Band<'a> {
    pub first_line: usize,
    pub rows: Vec<&'a [u8]>,
}

impl Band<'_> {
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.len()).max().unwrap_or(0)
    }

    pub fn position(&self, row: usize, offset: usize) -> Position {
        Position {
            line: self.first_line + row,
            column: offset + 1,
        }
    }

    /// A row from `offset` on. Past its end, a row is taken to go on in spaces.
    pub fn text_at(&self, row: usize, offset: usize) -> &[u8] {
        if offset < self.rows[row].len() {
            &self.rows[row][offset..]
        } else {
            b" "
        }
    }

    /// The bytes of a bug whose left edge is at the offset `left`.
    pub fn grid(&self, left: usize) -> Grid {
        let mut grid = [[b' '; WIDTH]; HEIGHT];
        for (cells, row) in grid.iter_mut().zip(&self.rows) {
            let present = &row[left.min(row.len())..row.len().min(left + WIDTH)];
            cells[..present.len()].copy_from_slice(present);
        }
        grid
    }

    /// The offset, from `start` on, of the left edge at which the next bug fits best.
    pub fn next_left_edge(&self, start: usize) -> usize {
        let likely = start + self.spaces_at(WIDEST_ROW, start);
        let wrong_count = |left: usize| bug::wrong_places(&self.grid(left)).count();
        if wrong_count(likely) == 0 {
            return likely;
        }
        let edges = [start, start + 1, likely].into_iter();
        edges.min_by_key(|&left| wrong_count(left)).unwrap_or(start)
    }

    /// How many spaces stand between `offset` and the next other byte of a row. 0 if none follows.
    fn spaces_at(&self, row: usize, offset: usize) -> usize {
        let mut bytes = self.rows[row].iter().skip(offset);
        bytes.position(|&byte| byte != b' ').unwrap_or(0)
    }

    /// The fault of a bug that has a wrong byte at `place`.
    pub fn wrong_byte_fault(&self, bug: &Bug, place: Place) -> FaultDraft {
        let position = bug.position(place);
        let text = self.text_at(place.row, position.column - 1);
        let found = describe_character(text);
        let problem = match place.cell() {
            Cell::Wing => format!("{found} on a wing"),
            Cell::Centre => format!("{found} in its centre"),
            Cell::Fixed(_) if matches!(text[0], b'o' | b'O') => "a spot where none can be".into(),
            Cell::Fixed(_) => format!("{found} out of place"),
        };
        let label = match place.cell() {
            Cell::Wing => "a wing has `o` or a space".into(),
            Cell::Centre => "the centre has `O` or `|`".into(),
            Cell::Fixed(wanted) => format!("expected {}", describe_character(&[wanted])),
        };
        let message = format!("bug {} has {problem}", bug.number);
        FaultDraft::in_bug(message, bug).mark(position, 1, &label)
    }

    /// The fault where the text from the offset `start` on is too far from a bug to be read as one.
    pub fn not_a_bug_fault(&self, bug: &Bug, start: usize, first_wrong: Place) -> FaultDraft {
        let filled_rows: Vec<usize> = (0..HEIGHT)
            .filter(|&row| self.rows[row].len() > start)
            .collect();
        let follows_bug = start > 0;
        if follows_bug
            && filled_rows.len() <= MOST_STRAY_ROWS
            && let Some(&row) = filled_rows.first()
        {
            let offset = start + self.spaces_at(row, start);
            let found = describe_character(self.text_at(row, offset));
            let message = format!("there is {found} after bug {}", bug.number - 1);
            let draft = FaultDraft::in_band(message, self.position(0, offset));
            return draft.mark(
                self.position(row, offset),
                1,
                "this is no part of a ladybug",
            );
        }
        self.wrong_byte_fault(bug, first_wrong).reworded(format!(
            "bug {} is not a whole ladybug, or its lines are out of step",
            bug.number
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bug_that_lacks_its_left_edge_is_still_found() {
        let mut grid = bug::picture(4);
        grid[WIDEST_ROW][0] = b' ';
        let rows = grid.map(|row| [b" ", row.as_slice()].concat());
        let band = Band {
            first_line: 1,
            rows: rows.iter().map(Vec::as_slice).collect(),
        };
        assert_eq!(band.next_left_edge(0), 1);
    }
}
