//! Makes random cases that no candidate has been fitted to.

use std::collections::HashSet;

use anyhow::Result;

use crate::process::{Cancelled, ShouldStop};
use crate::puzzle::{Case, Puzzle, Sampling};

/// After this many known inputs in a row, a generator is taken to have no others.
const MOST_REPEATS: usize = 40;

/// Up to `count` generated cases whose inputs differ from each other and from the `known` ones.
pub fn fresh_cases(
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
