//! Every short expression that behaves differently on the sample, by length.
//!
//! Each shelf is sorted by its values on the first row, then the second, and so on. So the search
//! can try a value once for all the expressions that have it.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use super::expression::Expression;
use super::grammar::{ATOM, BOOLEAN, Grammar, Precedence, Side};
use super::operation::Binary;
use super::table::{SAMPLE_SIZE, Table};
use crate::process::{Cancelled, ShouldStop};

const LARGEST_LITERAL: i32 = 40;
/// An expression takes up to about 200 bytes while its shelf is sorted, so this keeps them all under 1 GB.
const MOST_EXPRESSIONS: usize = 4_000_000;

/// An expression's values on the rows of the sample, and then zeros.
pub type Values = [i32; SAMPLE_SIZE];

/// The expressions up to some length.
pub struct Library<'a> {
    pub grammar: &'a Grammar,
    pub table: &'a Table,
    names: &'a [String],
    /// By length. The first is empty.
    pub shelves: Vec<Shelf>,
    /// The tightest precedence that is known for some values, by their hash.
    known: HashMap<u64, Precedence, BuildHasherDefault<AsItIs>>,
    is_full: bool,
}

/// The expressions of one length.
#[derive(Default)]
pub struct Shelf {
    pub entries: Vec<Entry>,
    /// The same values again, row by row, for searching.
    pub columns: Vec<Vec<i32>>,
}

/// One expression.
#[derive(Clone, Copy)]
pub struct Entry {
    pub values: Values,
    pub precedence: Precedence,
    is_constant: bool,
    node: Node,
}

/// Where an expression is in the library.
#[derive(Clone, Copy)]
pub struct Place {
    pub length: u8,
    pub index: u32,
}

/// The top of an expression. Operators go by their index in the grammar.
#[derive(Clone, Copy)]
enum Node {
    Variable(u8),
    Literal(i32),
    Parenthesized(Place),
    Unary(u8, Place),
    Binary(u8, Place, Place),
}

/// For keys that are hashes already.
#[derive(Default)]
struct AsItIs(u64);

/// A shelf that is being filled.
struct Filling<'a, 'b> {
    known: &'b mut HashMap<u64, Precedence, BuildHasherDefault<AsItIs>>,
    shelves: &'b [Shelf],
    grammar: &'a Grammar,
    rows: usize,
    entries: Vec<Entry>,
}

impl<'a> Library<'a> {
    pub fn new(grammar: &'a Grammar, table: &'a Table, names: &'a [String]) -> Library<'a> {
        Library {
            grammar,
            table,
            names,
            shelves: vec![Shelf::default()],
            known: HashMap::default(),
            is_full: false,
        }
    }

    pub fn longest(&self) -> usize {
        self.shelves.len() - 1
    }

    pub fn size(&self) -> usize {
        size_of_all(&self.shelves)
    }

    /// Adds the next shelf. Returns false if it does not fit the memory.
    pub fn grow(&mut self, stop: ShouldStop) -> Result<bool, Cancelled> {
        if self.is_full {
            return Ok(false);
        }
        let sample = self.table.sample();
        let length = self.shelves.len();
        let mut filling = Filling {
            known: &mut self.known,
            shelves: &self.shelves,
            grammar: self.grammar,
            rows: sample.len(),
            entries: Vec::new(),
        };
        for (index, _) in self
            .names
            .iter()
            .enumerate()
            .filter(|(_, name)| name.len() == length)
        {
            filling.add(Node::Variable(index as u8), ATOM, false, |row| {
                Some(sample[row].inputs[index])
            });
        }
        for literal in (0..=LARGEST_LITERAL).filter(|literal| literal.to_string().len() == length) {
            filling.add(Node::Literal(literal), ATOM, true, |_| Some(literal));
        }
        filling.add_wrapped();
        self.is_full = !filling.add_pairs(stop)?;
        let entries = filling.entries;
        if self.is_full {
            self.known = HashMap::default();
            return Ok(false);
        }
        self.shelves.push(Shelf::sorted(entries, sample.len()));
        Ok(true)
    }

    pub fn expression(&self, place: Place) -> Expression<'a> {
        let inner = |place| Box::new(self.expression(place));
        match self.shelves[usize::from(place.length)].entries[place.index as usize].node {
            Node::Variable(index) => Expression::Variable {
                index: index.into(),
                name: &self.names[usize::from(index)],
            },
            Node::Literal(value) => Expression::Literal(value),
            Node::Parenthesized(place) => Expression::Parenthesized(inner(place)),
            Node::Unary(operator, place) => {
                Expression::Unary(&self.grammar.unary[usize::from(operator)], inner(place))
            }
            Node::Binary(operator, left, right) => Expression::Binary(
                &self.grammar.binary[usize::from(operator)],
                Box::new([left, right].map(|place| self.expression(place))),
            ),
        }
    }
}

fn size_of_all(shelves: &[Shelf]) -> usize {
    shelves.iter().map(|shelf| shelf.entries.len()).sum()
}

/// The expressions of one length, each with its place.
pub fn placed(shelves: &[Shelf], length: usize) -> impl Iterator<Item = (Place, &Entry)> {
    let entries = shelves[length].entries.iter().zip(0..);
    entries.map(move |(entry, index)| {
        (
            Place {
                length: length as u8,
                index,
            },
            entry,
        )
    })
}

impl Filling<'_, '_> {
    /// Leaves out an expression that fails on some row, or that a known one can stand for.
    #[inline]
    fn add(
        &mut self,
        node: Node,
        precedence: Precedence,
        is_constant: bool,
        value_on: impl Fn(usize) -> Option<i32>,
    ) {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut values = Values::default();
        let mut hash = u64::from(precedence == BOOLEAN);
        for (row, value) in values[..self.rows].iter_mut().enumerate() {
            let Some(computed) = value_on(row) else {
                return;
            };
            *value = computed;
            hash = (hash.rotate_left(29) ^ (u64::from(computed as u32) << 1 | 1 << 40))
                .wrapping_mul(MIXER);
        }
        let hash = hash ^ hash >> 32;
        if self
            .known
            .get(&hash)
            .is_none_or(|known| *known < precedence)
        {
            self.known.insert(hash, precedence);
            self.entries.push(Entry {
                values,
                precedence,
                is_constant,
                node,
            });
        }
    }

    /// Shorter expressions in parentheses, or after a unary operator.
    fn add_wrapped(&mut self) {
        let length = self.shelves.len();
        for (place, entry) in placed(self.shelves, length.saturating_sub(2)) {
            if entry.precedence != BOOLEAN {
                self.add(Node::Parenthesized(place), ATOM, entry.is_constant, |row| {
                    Some(entry.values[row])
                });
            }
        }
        for (operator, index) in self.grammar.unary.iter().zip(0..) {
            for (place, entry) in placed(self.shelves, length.saturating_sub(operator.sign.len())) {
                if entry.precedence >= operator.precedence {
                    self.add(
                        Node::Unary(index, place),
                        operator.precedence,
                        entry.is_constant,
                        |row| operator.does.apply(entry.values[row]),
                    );
                }
            }
        }
    }

    /// The tightest operators come first, so that they stand for the others. Returns false if there are too many.
    fn add_pairs(&mut self, stop: ShouldStop) -> Result<bool, Cancelled> {
        let room = MOST_EXPRESSIONS - size_of_all(self.shelves);
        let mut operators: Vec<_> = self.grammar.binary.iter().zip(0..).collect();
        operators.sort_by_key(|(operator, _)| ATOM - operator.precedence);
        for (operator, index) in operators {
            let both_lengths = self.shelves.len().saturating_sub(operator.sign.len());
            for left_length in 1..both_lengths {
                Cancelled::check(stop)?;
                let fits = |side| {
                    move |(_, entry): &(Place, &Entry)| {
                        entry.precedence >= operator.least_precedence(side)
                    }
                };
                let rights: Vec<_> = placed(self.shelves, both_lengths - left_length)
                    .filter(fits(Side::Right))
                    .collect();
                for (left_place, left) in placed(self.shelves, left_length).filter(fits(Side::Left))
                {
                    for &(right_place, right) in &rights {
                        let is_constant = left.is_constant && right.is_constant;
                        // Of two constants, only a power gives much that is shorter than its literal.
                        if !is_constant || operator.does == Binary::Power {
                            let value_on = |row: usize| {
                                operator.does.apply(left.values[row], right.values[row])
                            };
                            self.add(
                                Node::Binary(index, left_place, right_place),
                                operator.precedence,
                                is_constant,
                                value_on,
                            );
                        }
                        if self.entries.len() > room {
                            return Ok(false);
                        }
                    }
                }
            }
        }
        Ok(true)
    }
}

impl Shelf {
    fn sorted(mut entries: Vec<Entry>, rows: usize) -> Shelf {
        entries.shrink_to_fit();
        entries.sort_unstable_by_key(|entry| entry.values);
        let column = |row: usize| entries.iter().map(|entry| entry.values[row]).collect();
        Shelf {
            columns: (0..rows).map(column).collect(),
            entries,
        }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.entries.len()
    }
}

impl Hasher for AsItIs {
    fn write(&mut self, _bytes: &[u8]) {
        unreachable!("the keys are of type u64")
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
