//! The shape of one bug.

use crate::text::Position;

pub const HEIGHT: usize = 6;
pub const WIDTH: usize = 11;
pub const MOST_SPOTS: usize = 23;
/// How many spots fit on one wing.
const WING_SPOTS: usize = 10;

/// The bytes where a bug stands, or should.
pub type Grid = [[u8; WIDTH]; HEIGHT];

/// A bug with no spots, and one with all. In a right bug, each cell is as in one of the two.
const EMPTY: Grid = [
    *b"    _V_    ",
    *b"  /(@I@)\\  ",
    *b" /   |   \\ ",
    *b"|    |    |",
    *b" \\   |   / ",
    *b"  ''-!-''  ",
];
const FULL: Grid = [
    *b"    _V_    ",
    *b"  /(@I@)\\  ",
    *b" /oooOooo\\ ",
    *b"|ooooOoooo|",
    *b" \\oooOooo/ ",
    *b"  ''-!-''  ",
];

/// A row and a column within a bug, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

/// What may stand at one place of a bug.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell {
    /// Always this byte.
    Fixed(u8),
    /// The spot `o`, or a space.
    Wing,
    /// The spot `O`, or `|`.
    Centre,
}

impl Place {
    /// Every place, in reading order.
    fn all() -> impl Iterator<Item = Place> {
        (0..HEIGHT * WIDTH).map(Place::from_index)
    }

    fn from_index(index: usize) -> Place {
        Place {
            row: index / WIDTH,
            column: index % WIDTH,
        }
    }

    pub fn mirrored(self) -> Place {
        Place {
            row: self.row,
            column: WIDTH - 1 - self.column,
        }
    }

    pub fn cell(self) -> Cell {
        match FULL[self.row][self.column] {
            b'o' => Cell::Wing,
            b'O' => Cell::Centre,
            other => Cell::Fixed(other),
        }
    }
}

/// The places where a grid has a byte that no right bug has there.
pub fn wrong_places(grid: &Grid) -> impl Iterator<Item = Place> {
    let bytes = grid.as_flattened();
    let empty = EMPTY.as_flattened();
    let full = FULL.as_flattened();
    (0..HEIGHT * WIDTH)
        .filter(move |&index| bytes[index] != empty[index] && bytes[index] != full[index])
        .map(Place::from_index)
}

/// A symmetric bug with this many spots.
pub fn picture(spots: usize) -> Grid {
    let mut pairs_left = (spots / 2).min(WING_SPOTS);
    let mut centres_left = spots - 2 * pairs_left;
    let mut grid = EMPTY;
    for place in Place::all() {
        match place.cell() {
            Cell::Wing if place.column < WIDTH / 2 && pairs_left > 0 => {
                grid[place.row][place.column] = b'o';
                grid[place.row][place.mirrored().column] = b'o';
                pairs_left -= 1;
            }
            Cell::Centre if centres_left > 0 => {
                grid[place.row][place.column] = b'O';
                centres_left -= 1;
            }
            _ => {}
        }
    }
    grid
}

/// A bug that was found in an output.
#[derive(Debug, Clone, Copy)]
pub struct Bug {
    /// Its rank in reading order, counted from 1.
    pub number: usize,
    /// Its top left corner.
    pub corner: Position,
    /// For each row, one bit for each column that has a spot.
    spot_bits: [u16; HEIGHT],
}

impl Bug {
    pub fn new(number: usize, corner: Position, grid: &Grid) -> Bug {
        let mut spot_bits = [0; HEIGHT];
        for row in 0..HEIGHT {
            for column in 0..WIDTH {
                let can_have_spot = EMPTY[row][column] != FULL[row][column];
                // A spot in the wrong letter case is a fault of the drawing, but still a spot.
                let has_spot = can_have_spot && matches!(grid[row][column], b'o' | b'O');
                spot_bits[row] |= u16::from(has_spot) << column;
            }
        }
        Bug {
            number,
            corner,
            spot_bits,
        }
    }

    pub fn spots(&self) -> usize {
        self.spot_bits
            .iter()
            .map(|bits| bits.count_ones() as usize)
            .sum()
    }

    /// The spots that have no mirror image, in reading order.
    pub fn lone_spots(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for (row, bits) in self.spot_bits.into_iter().enumerate() {
            let mirrored_bits = bits.reverse_bits() >> (u16::BITS as usize - WIDTH);
            let lone_bits = bits & !mirrored_bits;
            if lone_bits != 0 {
                let columns = (0..WIDTH).filter(|column| (lone_bits >> column) & 1 == 1);
                places.extend(columns.map(|column| Place { row, column }));
            }
        }
        places
    }

    /// Where one of its places is in the output.
    pub fn position(&self, place: Place) -> Position {
        Position {
            line: self.corner.line + place.row,
            column: self.corner.column + place.column,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORNER: Position = Position { line: 1, column: 1 };

    #[test]
    fn every_picture_is_a_symmetric_bug_with_its_spots() {
        for spots in 0..=MOST_SPOTS {
            let grid = picture(spots);
            let bug = Bug::new(1, CORNER, &grid);
            assert_eq!(wrong_places(&grid).count(), 0);
            assert_eq!(bug.spots(), spots);
            assert_eq!(bug.lone_spots(), []);
        }
    }

    #[test]
    fn a_spot_in_the_wrong_case_is_wrong_but_counts() {
        let place = Place { row: 3, column: 8 };
        let mut grid = EMPTY;
        grid[place.row][place.column] = b'O';
        assert_eq!(wrong_places(&grid).collect::<Vec<_>>(), [place]);
        assert_eq!(Bug::new(1, CORNER, &grid).lone_spots(), [place]);
    }
}
