//! The cases beyond the corpus.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use crate::process::{Cancelled, ShouldStop};
use crate::puzzle::{Case, Puzzle, Sampling};
use crate::stress::Solver;

/// After this many known inputs in a row, a generator is taken to have no others.
const MOST_REPEATS: usize = 40;

/// How many inputs of a guessed domain the original solves for each use, and the share of the
/// budget that it has for that.
const FOR_CORPUS: Allotment = Allotment {
    count: 300,
    share: 1.0 / 60.0,
};
const FOR_EVERY_VERIFICATION: Allotment = Allotment {
    count: 8000,
    share: 1.0 / 24.0,
};
const FOR_ONE_VERIFICATION: Allotment = Allotment {
    count: 1000,
    share: 1.0 / 120.0,
};
/// A domain that can be listed has no more inputs than this.
const WHOLE_DOMAIN: Allotment = Allotment {
    count: 20_000,
    share: 1.0 / 12.0,
};

#[derive(Clone, Copy)]
struct Allotment {
    count: usize,
    share: f64,
}

/// Where the cases beyond the corpus come from.
pub enum FreshCases<'a> {
    None,
    /// From the puzzle's generator, this many for each verification.
    Generated(usize),
    Solved(Box<Solved<'a>>),
}

/// The cases of a guessed domain, with the original's results.
pub struct Solved<'a> {
    pub solver: Solver<'a>,
    budget: Duration,
    /// Those that every verification has.
    pub kept: Vec<Case>,
}

impl<'a> Solved<'a> {
    /// The first cases are added to `corpus`.
    pub fn new(
        solver: Solver<'a>,
        corpus: &mut Vec<Case>,
        budget: Duration,
        stop: ShouldStop,
    ) -> Result<Solved<'a>> {
        let mut solved = Solved {
            solver,
            budget,
            kept: Vec::new(),
        };
        corpus.extend(solved.solve(FOR_CORPUS, stop)?);
        let allotment = if solved.solver.has_small_domain() {
            WHOLE_DOMAIN
        } else {
            FOR_EVERY_VERIFICATION
        };
        solved.kept = solved.solve(allotment, stop)?;
        Ok(solved)
    }

    fn solve(&mut self, allotment: Allotment, stop: ShouldStop) -> Result<Vec<Case>> {
        let time = self.budget.mul_f64(allotment.share);
        self.solver.solve(allotment.count, time, stop)
    }
}

impl FreshCases<'_> {
    /// The cases for one verification. No candidate has been fitted to the new ones among them.
    pub fn next(
        &mut self,
        puzzle: &Puzzle,
        corpus: &[Case],
        stop: ShouldStop,
    ) -> Result<Vec<Case>> {
        match self {
            FreshCases::None => Ok(Vec::new()),
            FreshCases::Generated(count) => generated(puzzle, corpus, *count, stop),
            FreshCases::Solved(solved) => {
                let new = solved.solve(FOR_ONE_VERIFICATION, stop)?;
                let cases = [&solved.kept[..], &new].concat();
                // The inputs of a small domain come only once, and the end of it may yet be reached.
                if solved.solver.has_small_domain() {
                    solved.kept.extend(new);
                }
                Ok(cases)
            }
        }
    }
}

/// Up to `count` generated cases whose inputs differ from each other and from the `known` ones.
pub fn generated(
    puzzle: &Puzzle,
    known: &[Case],
    count: usize,
    stop: ShouldStop,
) -> Result<Vec<Case>> {
    let mut seen = HashSet::new();
    for case in known {
        seen.insert(case.input.read()?.into_owned());
    }
    let mut cases = Vec::new();
    let mut repeats = 0;
    while cases.len() < count {
        Cancelled::check(stop)?;
        if repeats == MOST_REPEATS {
            let found = cases.len();
            tracing::debug!("fallback: {found} fresh cases, not {count}: the generator repeats");
            break;
        }
        let sampling = Sampling {
            seed: fastrand::u64(..),
            count: 1,
        };
        if let Some(case) = puzzle.generate(sampling)?.pop()
            && seen.insert(case.input.read()?.into_owned())
        {
            cases.push(case);
            repeats = 0;
        } else {
            repeats += 1;
        }
    }
    Ok(cases)
}
