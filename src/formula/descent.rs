//! Searches one length from the top of the expression down.
//!
//! Each step picks an operator and its shorter operand from the library, and works out the bounds
//! of the other. Most steps end there, since no value could do. Once the other operand is short
//! enough to be in the library too, it is looked up by those bounds.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::bounds::Bounds;
use super::expression::Expression;
use super::grammar::{ATOM, BOOLEAN, BinaryOperator, LOOSEST, Precedence, Side, UnaryOperator};
use super::library::{self, Library, Place, Shelf, Values};
use super::table::SAMPLE_SIZE;
use crate::process::{Cancelled, ShouldStop};

/// A worker asks whether to stop after this many steps.
const STEPS_PER_CHECK: u32 = 1 << 12;
/// A worker keeps this many expressions at most.
const MOST_FOUND: usize = 1000;
/// The shortest expression that parentheses could change is `a+b`.
const SHORTEST_PARENTHESIZED: usize = 5;

/// The operand that is still to be found.
#[derive(Clone)]
struct Hole {
    length: usize,
    precedences: Range<Precedence>,
    bounds: [Bounds; SAMPLE_SIZE],
}

/// What stands directly around a hole.
#[derive(Clone, Copy)]
enum Step<'a> {
    Parentheses,
    Unary(&'a UnaryOperator),
    /// The hole is on `side`.
    Binary {
        operator: &'a BinaryOperator,
        side: Side,
        other: Place,
        values: &'a Values,
    },
}

/// One worker's search.
struct Descent<'a> {
    library: &'a Library<'a>,
    rows: usize,
    /// From the top of the expression down to the hole.
    steps: Vec<Step<'a>>,
    found: Vec<String>,
    /// The workers all walk the steps at the top, and each follows those whose number it has drawn.
    tickets: &'a AtomicUsize,
    ticket: usize,
    top_steps: usize,
    steps_taken: u32,
    stop: ShouldStop<'a>,
}

/// The expressions of one length that fit the table. If it is stopped, `found` has those so far.
pub fn search(
    library: &Library,
    length: usize,
    jobs: usize,
    stop: ShouldStop,
    found: &mut Vec<String>,
) -> Result<(), Cancelled> {
    let table = library.table;
    let wants_boolean = table.by_truthiness && library.grammar.has_booleans();
    let precedences = if wants_boolean {
        BOOLEAN..LOOSEST
    } else {
        LOOSEST..ATOM + 1
    };
    let mut whole = Hole {
        length,
        precedences,
        bounds: [Bounds::ANY; SAMPLE_SIZE],
    };
    for (bounds, row) in whole.bounds.iter_mut().zip(table.sample()) {
        if !table.by_truthiness || wants_boolean || row.result == 0 {
            *bounds = Bounds::exactly(row.result);
        }
    }
    let tickets = AtomicUsize::new(0);
    let found = Mutex::new(found);
    let work = || {
        let ticket = tickets.fetch_add(1, Relaxed);
        let mut descent = Descent {
            library,
            rows: table.sample().len(),
            steps: Vec::new(),
            found: Vec::new(),
            tickets: &tickets,
            ticket,
            top_steps: 0,
            steps_taken: 0,
            stop,
        };
        let outcome = descent.fill(&whole);
        found
            .lock()
            .expect("no worker has panicked")
            .append(&mut descent.found);
        outcome
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (1..jobs).map(|_| scope.spawn(work)).collect();
        let own = work();
        workers.into_iter().fold(own, |outcome, worker| {
            worker.join().expect("no worker has panicked").and(outcome)
        })
    })
}

impl<'a> Descent<'a> {
    fn fill(&mut self, hole: &Hole) -> Result<(), Cancelled> {
        let library = self.library;
        if let Some(shelf) = library.shelves.get(hole.length) {
            if !self.steps.is_empty() || self.ticket == 0 {
                self.look_up(hole, shelf, 0, shelf.all());
            }
            return Ok(());
        }
        let mut inner = hole.clone();
        if hole.length >= SHORTEST_PARENTHESIZED && hole.precedences.start > LOOSEST {
            inner.length = hole.length - 2;
            inner.precedences = LOOSEST..hole.precedences.start;
            self.follow(Step::Parentheses, hole, &mut inner)?;
        }
        for operator in library
            .grammar
            .unary
            .iter()
            .filter(|operator| hole.precedences.contains(&operator.precedence))
        {
            inner.length = hole.length - operator.sign.len();
            inner.precedences = operator.precedence..ATOM + 1;
            self.follow(Step::Unary(operator), hole, &mut inner)?;
        }
        for other_length in 1..=library.longest() {
            for operator in library
                .grammar
                .binary
                .iter()
                .filter(|operator| hole.precedences.contains(&operator.precedence))
            {
                inner.length = hole
                    .length
                    .saturating_sub(operator.sign.len() + other_length);
                if inner.length >= other_length {
                    self.follow_each_operand(operator, other_length, hole, &mut inner)?;
                }
            }
        }
        Ok(())
    }

    fn follow_each_operand(
        &mut self,
        operator: &'a BinaryOperator,
        other_length: usize,
        hole: &Hole,
        inner: &mut Hole,
    ) -> Result<(), Cancelled> {
        // With operands of one length, either side finds every pair.
        let sides = if inner.length == other_length {
            &[Side::Left][..]
        } else {
            &[Side::Left, Side::Right]
        };
        for &side in sides {
            inner.precedences = operator.least_precedence(side)..ATOM + 1;
            let mut others = operator.least_precedence(side.other())..ATOM + 1;
            if side == Side::Right && operator.does.is_commutative() {
                // An operand that may stand on the right has been tried there.
                others.end = operator.least_precedence(Side::Right);
            }
            for (other, entry) in library::placed(&self.library.shelves, other_length) {
                if others.contains(&entry.precedence) {
                    self.follow(
                        Step::Binary {
                            operator,
                            side,
                            other,
                            values: &entry.values,
                        },
                        hole,
                        inner,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Takes a step if any value of `inner` could do.
    #[inline]
    fn follow(&mut self, step: Step<'a>, hole: &Hole, inner: &mut Hole) -> Result<(), Cancelled> {
        for row in 0..self.rows {
            match step.bounds_inside(row, hole.bounds[row]) {
                Some(bounds) => inner.bounds[row] = bounds,
                None => return Ok(()),
            }
        }
        let is_at_top = self.steps.is_empty();
        if is_at_top {
            self.top_steps += 1;
            if self.top_steps <= self.ticket {
                return Ok(());
            }
        }
        self.steps_taken = self.steps_taken.wrapping_add(1);
        if self.steps_taken.is_multiple_of(STEPS_PER_CHECK) {
            Cancelled::check(self.stop)?;
        }
        self.steps.push(step);
        self.fill(inner)?;
        self.steps.pop();
        if is_at_top {
            self.ticket = self.tickets.fetch_add(1, Relaxed);
        }
        Ok(())
    }

    /// Looks through some of a shelf's expressions, which all fit the rows before `row`.
    fn look_up(&mut self, hole: &Hole, shelf: &Shelf, row: usize, mut range: Range<usize>) {
        if row == self.rows {
            for index in
                range.filter(|&index| hole.precedences.contains(&shelf.entries[index].precedence))
            {
                self.confirm(Place {
                    length: hole.length as u8,
                    index: index as u32,
                });
            }
            return;
        }
        let column = &shelf.columns[row];
        let bounds = hole.bounds[row];
        if bounds.least > i32::MIN {
            range.start += column[range.clone()].partition_point(|&value| value < bounds.least);
        }
        while !range.is_empty() && column[range.start] <= bounds.most {
            let value = column[range.start];
            let end = range.start + run_length(&column[range.clone()]);
            if bounds.contains(value) && self.fits(row, value) {
                self.look_up(hole, shelf, row + 1, range.start..end);
            }
            range.start = end;
        }
    }

    /// Whether the whole expression is right on a row, with this value in the hole.
    #[inline]
    fn fits(&self, row: usize, value: i32) -> bool {
        let table = self.library.table;
        let result = self
            .steps
            .iter()
            .rev()
            .try_fold(value, |value, step| step.apply(row, value));
        result.is_some_and(|result| table.accepts(&table.rows[row], result))
    }

    /// Holds the expression against the rows that are not in the sample.
    fn confirm(&mut self, place: Place) {
        if self.found.len() >= MOST_FOUND {
            return;
        }
        let library = self.library;
        let expression = self
            .steps
            .iter()
            .rev()
            .fold(library.expression(place), |inner, step| {
                step.around(inner, library)
            });
        let table = library.table;
        let mut others = table.rows[self.rows..].iter();
        if others.all(|row| {
            expression
                .evaluate(&row.inputs)
                .is_some_and(|value| table.accepts(row, value))
        }) {
            self.found.push(expression.to_string());
        }
    }
}

impl<'a> Step<'a> {
    #[inline]
    fn bounds_inside(self, row: usize, outside: Bounds) -> Option<Bounds> {
        match self {
            Step::Parentheses => Some(outside),
            Step::Unary(operator) => outside.before_unary(operator.does),
            Step::Binary {
                operator,
                side,
                values,
                ..
            } => outside.before_binary(operator.does, side, values[row]),
        }
    }

    #[inline]
    fn apply(self, row: usize, value: i32) -> Option<i32> {
        match self {
            Step::Parentheses => Some(value),
            Step::Unary(operator) => operator.does.apply(value),
            Step::Binary {
                operator,
                side: Side::Left,
                values,
                ..
            } => operator.does.apply(value, values[row]),
            Step::Binary {
                operator, values, ..
            } => operator.does.apply(values[row], value),
        }
    }

    fn around(self, inner: Expression<'a>, library: &Library<'a>) -> Expression<'a> {
        match self {
            Step::Parentheses => Expression::Parenthesized(Box::new(inner)),
            Step::Unary(operator) => Expression::Unary(operator, Box::new(inner)),
            Step::Binary {
                operator,
                side,
                other,
                ..
            } => {
                let mut operands = [inner, library.expression(other)];
                if side == Side::Right {
                    operands.reverse();
                }
                Expression::Binary(operator, Box::new(operands))
            }
        }
    }
}

/// How often a sorted list repeats its first value. It doubles its guess, since most runs are short.
#[inline]
fn run_length(sorted: &[i32]) -> usize {
    let first = sorted[0];
    let mut reach = 1;
    while sorted.get(reach) == Some(&first) {
        reach *= 2;
    }
    let known = reach / 2 + 1;
    known + sorted[known..reach.min(sorted.len())].partition_point(|&value| value == first)
}
