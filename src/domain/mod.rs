//! The inputs that a puzzle allows, beyond its stored cases. Nothing here runs an answer.
//!
//! | Module | Job |
//! | --- | --- |
//! | `guess` | the domain that pasted cases suggest |
//! | `kind` | the values of one argument |
//! | `relation` | what holds between two arguments |
//! | `inputs` | the order in which new inputs come |
//! | `size` | how large an input is |

mod guess;
mod inputs;
mod kind;
mod relation;
mod size;
#[cfg(test)]
mod tests;

use std::iter;

use anyhow::{Result, bail};

use crate::puzzle::{Case, CaseValues, Puzzle, Sampling, Term};
use crate::value::Value;
use guess::Guess;
pub use size::{Size, largest_number};

/// A generator is asked for this many inputs, in the search for a shorter one.
const GENERATED_FOR_SHORTER: u64 = 60;
/// A sequence is followed this many times as far as its stored terms go.
const SEQUENCE_FACTOR: usize = 3;

/// Cases with no expected output, each made when it is asked for.
pub type Inputs<'a> = Box<dyn Iterator<Item = Result<Case>> + Send + 'a>;

/// All the inputs of one puzzle.
pub struct Domain<'a> {
    puzzle: &'a Puzzle,
    source: Source,
}

/// What says which inputs there are.
enum Source {
    /// The puzzle's `range`, its `generator`, or both.
    Puzzle,
    Guess(Guess),
    /// The terms of a sequence, up to this many.
    Terms(usize),
}

impl<'a> Domain<'a> {
    /// Fails for a puzzle of text that has no `range` and no `generator`.
    pub fn of(puzzle: &'a Puzzle) -> Result<Domain<'a>> {
        let source = match &puzzle.pasted {
            _ if puzzle.range().is_some() || puzzle.can_generate() => Source::Puzzle,
            Some(file) if file.contents.is_sequence => {
                Source::Terms(file.contents.cases.len() * SEQUENCE_FACTOR)
            }
            Some(file) => {
                let cases = file.contents.cases.iter();
                Source::Guess(Guess::of(
                    cases.map(|case| case.arguments.clone()).collect(),
                ))
            }
            None => bail!(
                "the cases of {} are text, so there is no telling which other inputs it allows; \
                 give it a `range` or a `generator` in puzzle.toml, or write its cases in a .tests file",
                puzzle.name
            ),
        };
        Ok(Domain { puzzle, source })
    }

    /// Whether an input may lie outside the challenge.
    pub fn is_guessed(&self) -> bool {
        !matches!(self.source, Source::Puzzle)
    }

    /// Whether [`Domain::inputs`] ends only once it has given every input there is.
    pub fn is_small(&self) -> bool {
        match &self.source {
            Source::Puzzle => !self.puzzle.can_generate(),
            Source::Guess(guess) => guess.listing().is_some(),
            Source::Terms(_) => true,
        }
    }

    /// The domain in one line.
    pub fn describe(&self) -> String {
        match (&self.source, self.puzzle.range()) {
            (Source::Guess(guess), _) => guess.describe(),
            (Source::Terms(count), _) => format!("the first {count} terms of the sequence"),
            (Source::Puzzle, None) => "what the puzzle's generator makes".to_owned(),
            (Source::Puzzle, Some(range)) => {
                let mut words = format!("the puzzle's range, {} to {}", range.start(), range.end());
                if self.puzzle.can_generate() {
                    words += ", and what its generator makes";
                }
                words
            }
        }
    }

    /// Inputs that are not among the stored cases. The same seed gives the same ones.
    pub fn inputs(&self, seed: u64) -> Inputs<'_> {
        match &self.source {
            Source::Guess(guess) => {
                Box::new(inputs::Guessed::new(guess, seed).map(case_of).map(Ok))
            }
            Source::Terms(count) => {
                let stored = self.puzzle.listed_cases().len();
                Box::new((stored..*count).map(term).map(Ok))
            }
            Source::Puzzle => {
                let in_range = self.puzzle.cases_of_range().cloned().map(Ok);
                Box::new(in_range.chain(inputs::generated(self.puzzle, seed)))
            }
        }
    }

    /// Inputs of the domain that are smaller than `case`, with the boldest steps first.
    pub fn smaller(&self, case: &Case) -> Inputs<'_> {
        let arguments = case.values.as_ref().map(|values| &values.arguments[..]);
        match (&self.source, arguments) {
            (Source::Guess(guess), Some(arguments)) => {
                Box::new(guess.smaller(arguments).into_iter().map(case_of).map(Ok))
            }
            (Source::Puzzle, _) if self.puzzle.can_generate() => {
                match self.puzzle.smaller_built_in_cases(case) {
                    Some(cases) => Box::new(cases.into_iter().map(Ok)),
                    None => self.shorter_generated(case),
                }
            }
            // A range and a sequence are gone through from their start.
            _ => Box::new(iter::empty()),
        }
    }

    /// Only the generator knows what is allowed, so its inputs are never edited.
    fn shorter_generated(&self, case: &Case) -> Inputs<'_> {
        let length = |case: &Case| case.input.read().map_or(usize::MAX, |input| input.len());
        let limit = length(case);
        let batches = (0..GENERATED_FOR_SHORTER).map(move |offset| {
            let seed = limit as u64 * GENERATED_FOR_SHORTER + offset;
            self.puzzle.generate(Sampling { seed, count: 1 })
        });
        Box::new(batches.filter_map(move |batch| match batch {
            Ok(mut cases) => cases.pop().filter(|case| length(case) < limit).map(Ok),
            Err(error) => Some(Err(error)),
        }))
    }
}

fn case_of(arguments: Vec<Value>) -> Case {
    Case::of_values(CaseValues::of_input(arguments))
}

/// The terms before it are not known, so its sequence is empty.
fn term(index: usize) -> Case {
    Case::of_values(CaseValues {
        term: Some(Term {
            sequence: [].into(),
            index,
        }),
        ..CaseValues::of_input(vec![Value::integer(index as i64)])
    })
}
