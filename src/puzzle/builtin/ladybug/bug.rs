//! The shape of one bug.

pub const HEIGHT: usize = 6;
pub const WIDTH: usize = 11;
pub const MOST_SPOTS: usize = 23;

/// The bytes where a bug stands, or should.
pub type Grid = [[u8; WIDTH]; HEIGHT];

/// Each cell of a right bug is as in one of these two.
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
pub type Place = (usize, usize);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell {
    Fixed(u8),
    Wing,
    Centre,
}

impl Cell {
    pub fn at((row, column): Place) -> Cell {
        match FULL[row][column] {
            b'o' => Cell::Wing,
            b'O' => Cell::Centre,
            other => Cell::Fixed(other),
        }
    }
}

pub fn misfits(grid: &Grid) -> impl Iterator<Item = Place> {
    let allowed = EMPTY.as_flattened().iter().zip(FULL.as_flattened());
    (grid.as_flattened().iter().zip(allowed).enumerate())
        .filter(|(_, (byte, (empty, full)))| byte != empty && byte != full)
        .map(|(index, _)| (index / WIDTH, index % WIDTH))
}

fn places() -> impl Iterator<Item = Place> {
    (0..HEIGHT).flat_map(|row| (0..WIDTH).map(move |column| (row, column)))
}

pub fn mirror((row, column): Place) -> Place {
    (row, WIDTH - 1 - column)
}

/// A bug that was found in an output.
#[derive(Debug, Clone, Copy)]
pub struct Bug {
    /// Its rank in reading order, and the line and column of its corner, all counted from 1.
    pub number: usize,
    pub line: usize,
    pub column: usize,
    /// For each row, one bit for each column that carries a spot.
    spots: [u16; HEIGHT],
}

impl Bug {
    pub fn new(number: usize, (line, column): (usize, usize), grid: &Grid) -> Bug {
        let spots = std::array::from_fn(|row| {
            // A spot in the wrong letter case is a fault of the drawing, but still a spot.
            let is_spot =
                |at: usize| EMPTY[row][at] != FULL[row][at] && matches!(grid[row][at], b'o' | b'O');
            (0..WIDTH).map(|at| u16::from(is_spot(at)) << at).sum()
        });
        Bug {
            number,
            line,
            column,
            spots,
        }
    }

    pub fn spots(&self) -> usize {
        self.spots.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The spots that have no mirror image.
    pub fn lone_spots(&self) -> impl Iterator<Item = Place> {
        let lone = self
            .spots
            .map(|row| row & !(row.reverse_bits() >> (u16::BITS as usize - WIDTH)));
        let suspects = (lone != [0; HEIGHT]).then(places).into_iter().flatten();
        suspects.filter(move |&(row, column)| lone[row] >> column & 1 == 1)
    }

    /// The line and column of a place in the output.
    pub fn position(&self, (row, column): Place) -> (usize, usize) {
        (self.line + row, self.column + column)
    }

    /// The rows of a symmetric bug with so many spots.
    pub fn picture(spots: usize) -> Grid {
        let mut pairs = (spots / 2).min(10);
        let mut centres = spots - 2 * pairs;
        let mut rows = FULL;
        for (row, column) in places() {
            let (left, blank) = match Cell::at((row, column)) {
                Cell::Wing if column < WIDTH / 2 => (&mut pairs, b' '),
                Cell::Centre => (&mut centres, b'|'),
                _ => continue,
            };
            match left.checked_sub(1) {
                Some(fewer) => *left = fewer,
                None => (rows[row][column], rows[row][WIDTH - 1 - column]) = (blank, blank),
            }
        }
        rows
    }
}
