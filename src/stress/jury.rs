//! What the answers' responses to one input come to.

use std::fmt;

use anyhow::{Context, Error, Result};

use super::results::ResultType;
use super::vote::{self, Vote};
use super::witness::Witness;
use super::{AnswerResult, Basis, Disagreement, Entrant};
use crate::domain::{Domain, Size, largest_number};
use crate::executor::Response;
use crate::process::End;
use crate::puzzle::{Case, CaseValues, CheckerFailed, Freedom, Puzzle};
use crate::value::Value;

/// Where common types of integers end. Floats hold every integer up to the second.
const TYPE_LIMITS: [f64; 3] = [
    (1_u64 << 31) as f64,
    (1_u64 << 53) as f64,
    (1_u64 << 63) as f64,
];

/// Every language can recurse this deep, so numbers up to it are no reason to run out of stack.
const SMALL_NUMBER: f64 = 200.0;

/// Knows the stored cases, and so what may fairly be asked of an answer.
pub struct Jury<'a> {
    pub entrants: &'a [Entrant<'a>],
    pub is_guessed: bool,
    puzzle: &'a Puzzle,
    result_type: ResultType,
    stored_sizes: Vec<Size>,
    /// The first limit of a type that no stored case goes past. An answer need not go past it either.
    number_limit: f64,
}

/// One answer's part in an examination.
pub struct Testimony {
    /// `None` if it was not run, or the input is too hard for it.
    pub response: Option<Response>,
    pub is_active: bool,
}

/// What one input shows.
pub enum Ruling {
    Agreed,
    PassedOver(Reason),
    Disagreed(Box<Disagreement>),
}

/// Why an input shows less than it might.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    TooLarge,
    TooHard,
    NoResult,
}

/// Marks the error of a reference that was given a new input.
#[derive(Debug)]
struct Unsolved;

impl fmt::Display for Unsolved {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the reference fails on a new input")
    }
}

impl<'a> Jury<'a> {
    pub fn new(domain: &Domain, entrants: &'a [Entrant<'a>]) -> Jury<'a> {
        let puzzle = &*entrants[0].contestant.answer.puzzle;
        let stored = puzzle
            .stored_cases()
            .filter_map(|case| case.values.as_deref());
        let stored: Vec<&CaseValues> = stored.collect();
        let results = stored.iter().filter_map(|case| case.expected.as_ref());
        let arguments = stored.iter().flat_map(|case| &case.arguments);
        let largest = results
            .clone()
            .chain(arguments)
            .map(largest_number)
            .fold(0.0, f64::max);
        let number_limit = TYPE_LIMITS.into_iter().find(|limit| largest < *limit);
        Jury {
            entrants,
            is_guessed: domain.is_guessed(),
            puzzle,
            result_type: ResultType::of(results),
            stored_sizes: stored
                .iter()
                .map(|case| Size::of(&case.arguments))
                .collect(),
            number_limit: number_limit.unwrap_or(f64::INFINITY),
        }
    }

    /// Whether the answer ran out of something, on an input that may well be too large for it.
    pub fn excuses(&self, entrant: &Entrant, size: &Size, response: &Response) -> bool {
        let has_small_numbers = size.largest_number() <= SMALL_NUMBER;
        let is_within_reach = self.is_no_larger_than_stored(size)
            || (has_small_numbers && entrant.has_managed_more_than(size));
        match response.execution.end {
            End::LimitExceeded(_) => !is_within_reach,
            _ => entrant.is_exhausted(response) && !(is_within_reach && has_small_numbers),
        }
    }

    fn is_no_larger_than_stored(&self, size: &Size) -> bool {
        self.stored_sizes.iter().any(|stored| size.fits_in(stored))
    }

    pub fn with_expected(&self, case: &Case) -> Result<Case> {
        self.puzzle.with_expected(case.clone()).context(Unsolved)
    }

    pub fn may_blame_input(&self, error: &Error) -> bool {
        self.is_guessed && (error.is::<Unsolved>() || error.is::<CheckerFailed>())
    }

    /// `case` has its expected output, if there is a reference.
    pub fn rule(&self, case: Case, size: &Size, testimonies: &[Testimony]) -> Result<Ruling> {
        let mut witnesses = Vec::new();
        let mut voters = Vec::new();
        let mut is_anyone_spared = false;
        for (index, (entrant, testimony)) in self.entrants.iter().zip(testimonies).enumerate() {
            let response = testimony.response.as_ref();
            witnesses.push(Witness::new(entrant, &case, response, &self.result_type));
            match (testimony.is_active, response) {
                (true, Some(_)) => voters.push(index),
                (true, None) => is_anyone_spared = true,
                (false, _) => {}
            }
        }
        let agreed = if is_anyone_spared {
            Ruling::PassedOver(Reason::TooHard)
        } else {
            Ruling::Agreed
        };
        let (basis, expected) = if self.puzzle.judges_any_input() {
            let expected = self.solution(&case)?;
            if self.are_all_right(&voters, &witnesses, expected.as_ref())? {
                return Ok(agreed);
            }
            (Basis::Puzzle, expected)
        } else {
            let proposal = |voter: usize| witnesses[voter].proposal();
            let supports = |voter: usize, value: &Value| witnesses[voter].supports(value);
            match vote::count(&voters, proposal, supports)? {
                Vote::Unanimous => return Ok(agreed),
                Vote::Majority(value) => (Basis::Majority, Some(value)),
                Vote::Split => (Basis::NoMajority, None),
                Vote::NoProposal if is_anyone_spared => return Ok(agreed),
                Vote::NoProposal if self.entrants.len() == 1 => (Basis::Alone, None),
                Vote::NoProposal => return Ok(Ruling::PassedOver(Reason::NoResult)),
            }
        };
        if self.is_overflow(size, expected.as_ref(), &witnesses) {
            return Ok(Ruling::PassedOver(Reason::TooLarge));
        }
        if self.is_deep_count(expected.as_ref(), &voters, &witnesses) {
            return Ok(Ruling::PassedOver(Reason::TooHard));
        }
        let results = witnesses
            .iter()
            .map(|witness| self.result(witness, basis, expected.as_ref()));
        let results = results.collect::<Result<_>>()?;
        Ok(Ruling::Disagreed(Box::new(Disagreement {
            results,
            case,
            basis,
            expected,
        })))
    }

    /// The case that the first answer's response passes, if there is one.
    pub fn take_first_answers_word(&self, case: Case, response: &Response) -> Result<Option<Case>> {
        let witness = Witness::new(&self.entrants[0], &case, Some(response), &self.result_type);
        if self.puzzle.judges_any_input() {
            return Ok(witness.failure()?.is_none().then_some(case));
        }
        let (Some(expected), Some(values)) = (witness.proposal(), &case.values) else {
            return Ok(None);
        };
        Ok(Some(Case::of_values(CaseValues {
            expected: Some(expected),
            ..CaseValues::clone(values)
        })))
    }

    /// The reference's result, where the puzzle's results are values.
    fn solution(&self, case: &Case) -> Result<Option<Value>> {
        match (&self.puzzle.pasted, &case.expected) {
            (Some(_), Some(output)) => Ok(Some(self.puzzle.read_result(&output.read()?))),
            _ => Ok(None),
        }
    }

    fn are_all_right(
        &self,
        voters: &[usize],
        witnesses: &[Witness],
        expected: Option<&Value>,
    ) -> Result<bool> {
        for &voter in voters {
            if !self.is_right(&witnesses[voter], expected)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A checker has the last word, whatever value is expected.
    fn is_right(&self, witness: &Witness, expected: Option<&Value>) -> Result<bool> {
        match expected {
            Some(value) if self.puzzle.freedom == Freedom::InputAndResult => {
                witness.supports(value)
            }
            _ => Ok(witness.failure()?.is_none()),
        }
    }

    /// Answers that overflow alike can outvote one that does not. So any large result is an excuse,
    /// unless the input is small and the expected result is too.
    fn is_overflow(&self, size: &Size, expected: Option<&Value>, witnesses: &[Witness]) -> bool {
        let is_large = |value: &Value| largest_number(value) >= self.number_limit;
        match expected {
            _ if !self.is_guessed => false,
            Some(value) if is_large(value) => true,
            Some(_) if self.puzzle.judges_any_input() => false,
            Some(_) if self.is_no_larger_than_stored(size) => false,
            _ => witnesses
                .iter()
                .filter_map(Witness::proposal)
                .any(|value| is_large(&value)),
        }
    }

    /// An answer that counts up to its result by recursion runs out of stack if that result is large.
    fn is_deep_count(
        &self,
        expected: Option<&Value>,
        voters: &[usize],
        witnesses: &[Witness],
    ) -> bool {
        let mut proposals = witnesses
            .iter()
            .filter_map(Witness::proposal)
            .chain(expected.cloned());
        self.is_guessed
            && voters.iter().any(|&voter| witnesses[voter].is_exhausted())
            && proposals.any(|value| largest_number(&value) > SMALL_NUMBER)
    }

    fn result(
        &self,
        witness: &Witness,
        basis: Basis,
        expected: Option<&Value>,
    ) -> Result<AnswerResult> {
        let is_suspect = match basis {
            _ if !witness.was_heard() => false,
            Basis::Puzzle | Basis::Majority => !self.is_right(witness, expected)?,
            Basis::Alone => true,
            Basis::NoMajority => false,
        };
        let mut faults = Vec::new();
        if is_suspect && self.puzzle.freedom != Freedom::InputAndResult {
            faults = witness
                .failure()?
                .map(|failure| failure.faults)
                .unwrap_or_default();
        }
        Ok(AnswerResult {
            path: witness.path().to_owned(),
            shown: witness.shown(),
            is_suspect,
            faults,
            ran_out_of_time: witness.ran_out_of_time(),
        })
    }
}
