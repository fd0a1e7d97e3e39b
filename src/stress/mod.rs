//! Runs the answers to one puzzle on new inputs, and finds the smallest on which they disagree.
//!
//! | Module | Job |
//! | --- | --- |
//! | `entrant` | which answers take part, and how much time each gets |
//! | `hunt` | going through the inputs in parallel |
//! | `panel` | running all the answers on one input |
//! | `jury` | what their responses come to |
//! | `witness` | one response, under its own convention |
//! | `results` | reading an output as a value |
//! | `vote` | finding the value that most answers give |
//! | `reduce` | making a disagreement small, and making sure of it |
//! | `solver` | one answer as the reference, for `shrink` |
//! | `save` | adding it to the puzzle's file |

mod entrant;
mod hunt;
mod jury;
mod panel;
mod reduce;
mod results;
pub mod save;
mod solver;
mod vote;
mod witness;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::domain::Domain;
use crate::judge::Settings;
use crate::process::{Cancelled, interrupt};
use crate::puzzle::{Case, Fault};
use crate::value::Value;
pub use entrant::{Admission, Entrant, with_widest_reading};
use hunt::Hunt;
use jury::Jury;
use panel::Panel;
pub use solver::Solver;

/// It takes this many answers for some of them to outvote another.
const FEWEST_FOR_A_MAJORITY: usize = 3;

/// One search for disagreements. All the entrants answer the domain's puzzle, and there is one at least.
pub struct Stress<'a> {
    pub domain: &'a Domain<'a>,
    pub entrants: &'a [Entrant<'a>],
    pub settings: &'a Settings,
    pub budget: Duration,
    /// Is told now and then how many inputs have been tried.
    pub observer: &'a (dyn Fn(usize) + Sync),
}

/// What a search came to.
#[derive(Default)]
pub struct Findings {
    pub tried: usize,
    pub disagreements: Vec<Disagreement>,
    pub passed_over: PassedOver,
    pub ending: Ending,
    pub elapsed: Duration,
}

/// Why a search ended.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Ending {
    #[default]
    OutOfTime,
    /// The domain has no more inputs.
    OutOfInputs,
    /// After a disagreement, too few answers were left to go on with.
    Found,
    Interrupted,
}

/// How many of the inputs that were tried proved less than the others, and why.
#[derive(Debug, Clone, Copy, Default)]
pub struct PassedOver {
    /// The results differ, but are far larger than any that is stored.
    pub too_large: usize,
    /// An answer ran out of time, memory or stack on a large input, or was spared it.
    pub too_hard: usize,
    /// No answer gave a result, or the reference gave none.
    pub without_result: usize,
    /// The disagreement did not show again in new processes.
    pub unconfirmed: usize,
}

/// An input on which not all the answers are right, or not all agree.
pub struct Disagreement {
    pub case: Case,
    pub basis: Basis,
    /// The right result, where the reference or a majority gives it as a value.
    pub expected: Option<Value>,
    /// One for each entrant, in their order.
    pub results: Vec<AnswerResult>,
}

/// What decides who is suspected.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Basis {
    /// The puzzle's checker or reference.
    Puzzle,
    Majority,
    /// The only answer gives no result.
    Alone,
    /// Nothing does, so none is.
    NoMajority,
}

/// What one answer did on the input of a disagreement.
pub struct AnswerResult {
    pub path: PathBuf,
    /// Its value as in a file of tests, or else its output, or what happened in place of one.
    pub shown: String,
    pub is_suspect: bool,
    /// What the puzzle's checker or reference holds against it.
    pub faults: Vec<Fault>,
    pub ran_out_of_time: bool,
}

impl Disagreement {
    fn suspects(&self) -> impl Iterator<Item = usize> {
        (0..self.results.len()).filter(|&index| self.results[index].is_suspect)
    }
}

impl Stress<'_> {
    /// Ctrl-C ends the search, and is no error.
    pub fn run(&self) -> Result<Findings> {
        let _deferral = interrupt::Deferral::start();
        let started = Instant::now();
        let jury = Jury::new(self.domain, self.entrants);
        let hunt = Hunt::new(self, &jury, started);
        let mut findings = Findings::default();
        match self.search(&jury, &hunt, &mut findings) {
            Err(error) if error.is::<Cancelled>() || interrupt::requested() => {
                interrupt::dismiss();
                findings.ending = Ending::Interrupted;
            }
            searched => findings.ending = searched?,
        }
        if findings.ending != Ending::Found {
            findings.tried = hunt.tried();
        }
        findings.passed_over = PassedOver {
            unconfirmed: findings.passed_over.unconfirmed,
            ..hunt.passed_over(findings.tried)
        };
        findings.elapsed = started.elapsed();
        Ok(findings)
    }

    /// A suspect drops out, so that the search goes on to the mistakes of the other answers.
    fn search(&self, jury: &Jury, hunt: &Hunt, findings: &mut Findings) -> Result<Ending> {
        let mut panel = Panel::new(jury)?;
        let mut active = vec![true; self.entrants.len()];
        while let Some((number, case)) = hunt.next_doubt(&mut panel, &active)? {
            let time_left = hunt.time_left();
            let found = &mut findings.disagreements;
            let count = found.len();
            reduce::investigate(self.domain, &mut panel, &active, case, time_left, found)?;
            let Some(disagreement) = found.get(count) else {
                findings.passed_over.unconfirmed += 1;
                continue;
            };
            tracing::debug!("found a disagreement on `{}`", disagreement.case.name);
            for index in disagreement.suspects() {
                active[index] = false;
            }
            let needed = match disagreement.basis {
                Basis::Puzzle => 1,
                Basis::Majority => FEWEST_FOR_A_MAJORITY,
                Basis::Alone | Basis::NoMajority => usize::MAX,
            };
            if active.iter().filter(|is_active| **is_active).count() < needed {
                // Other workers may have gone further, by an amount that depends on the clock.
                findings.tried = number + 1;
                return Ok(Ending::Found);
            }
        }
        Ok(hunt.ending())
    }
}
