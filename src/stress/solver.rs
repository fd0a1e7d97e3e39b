//! Lets one answer stand as the reference, on the new inputs of a guessed domain.

use std::slice;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Entrant;
use super::jury::Jury;
use super::panel::Panel;
use crate::domain::{Domain, Inputs};
use crate::process::{Cancelled, ShouldStop};
use crate::puzzle::{Case, CaseValues, Term};
use crate::value::Value;

/// Goes through a domain's inputs, and makes a case of each that the answer has a result for.
pub struct Solver<'a> {
    pub entrant: Entrant<'a>,
    domain: &'a Domain<'a>,
    inputs: Inputs<'a>,
    /// The terms so far, if the puzzle is a sequence.
    terms: Vec<Value>,
    /// How many inputs gave no result, or took too much.
    pub passed_over: usize,
    has_ended: bool,
}

impl<'a> Solver<'a> {
    pub fn new(entrant: Entrant<'a>, domain: &'a Domain<'a>, seed: u64) -> Solver<'a> {
        let stored = entrant.contestant.answer.puzzle.first_values();
        let first_term = stored.and_then(|values| values.term.as_ref());
        Solver {
            terms: first_term.map_or(Vec::new(), |term| term.sequence.to_vec()),
            entrant,
            domain,
            inputs: domain.inputs(seed),
            passed_over: 0,
            has_ended: false,
        }
    }

    pub fn has_small_domain(&self) -> bool {
        self.domain.is_small()
    }

    /// Whether every input of the domain has come up.
    pub fn has_seen_all(&self) -> bool {
        self.has_ended && self.domain.is_small()
    }

    /// Up to `count` further cases, or as many as are solved in `time`.
    pub fn solve(&mut self, count: usize, time: Duration, stop: ShouldStop) -> Result<Vec<Case>> {
        let started = Instant::now();
        let jury = Jury::new(self.domain, slice::from_ref(&self.entrant));
        let mut panel = Panel::new(&jury)?;
        let mut cases = Vec::new();
        while cases.len() < count && started.elapsed() < time && !self.has_ended {
            Cancelled::check(stop)?;
            let Some(input) = self.inputs.next() else {
                self.has_ended = true;
                break;
            };
            let solved = panel.solve(&input?)?;
            match solved.and_then(|case| with_earlier_terms(case, &mut self.terms)) {
                Some(case) => cases.push(case),
                None => self.passed_over += 1,
            }
        }
        Ok(cases)
    }
}

/// A term of a sequence needs all those before it. Any other case stays as it is.
fn with_earlier_terms(case: Case, terms: &mut Vec<Value>) -> Option<Case> {
    let values = case.values.as_deref()?;
    let (Some(term), Some(expected)) = (&values.term, &values.expected) else {
        return Some(case);
    };
    if term.index != terms.len() {
        return None;
    }
    terms.push(expected.clone());
    let term = Term {
        sequence: Arc::from(&terms[..]),
        index: term.index,
    };
    Some(Case::of_values(CaseValues {
        term: Some(term),
        ..values.clone()
    }))
}
