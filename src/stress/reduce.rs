//! Makes a disagreement small, and makes sure of it in new processes.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Disagreement;
use super::jury::Ruling;
use super::panel::{Care, Panel};
use crate::domain::Domain;
use crate::puzzle::Case;

/// Reducing gets this much time even where the budget has less left.
const LEAST_TIME: Duration = Duration::from_secs(2);
/// Each step of reducing a hang costs a time limit, so it gets no more than this.
const TIME_FOR_A_HANG: Duration = Duration::from_secs(1);

/// Adds to `found` the smallest form of the disagreement on `case`, if new processes show it too.
///
/// What is sure is added at once, so that it is there to show if Ctrl-C comes.
pub fn investigate(
    domain: &Domain,
    panel: &mut Panel,
    active: &[bool],
    case: Case,
    time_left: Duration,
    found: &mut Vec<Disagreement>,
) -> Result<()> {
    panel.forget_earlier_calls();
    let Some(first) = disagreement(panel, &case, active, Care::Quick)? else {
        return Ok(());
    };
    let is_hang = first.results.iter().any(|result| result.ran_out_of_time);
    let count = found.len();
    // Making sure of a hang takes long, so it is done only once.
    if !is_hang {
        let Some(confirmed) = disagreement(panel, &case, active, Care::Confirming)? else {
            return Ok(());
        };
        found.push(confirmed);
    }
    let time = if is_hang {
        TIME_FOR_A_HANG
    } else {
        time_left.max(LEAST_TIME)
    };
    let smallest = reduce(domain, panel, active, &first, time)?;
    let to_confirm = smallest.iter().chain(is_hang.then_some(&case));
    for case in to_confirm {
        if let Some(confirmed) = disagreement(panel, case, active, Care::Confirming)? {
            found.truncate(count);
            found.push(confirmed);
            break;
        }
    }
    Ok(())
}

/// Takes each step that keeps the disagreement, until none does. `None` if there was no such step.
fn reduce(
    domain: &Domain,
    panel: &mut Panel,
    active: &[bool],
    first: &Disagreement,
    time: Duration,
) -> Result<Option<Case>> {
    let started = Instant::now();
    let mut tried = HashSet::new();
    let mut smallest: Option<Case> = None;
    'steps: loop {
        for candidate in domain.smaller(smallest.as_ref().unwrap_or(&first.case)) {
            let candidate = candidate?;
            if started.elapsed() > time {
                break;
            }
            if !tried.insert(candidate.input.read()?.into_owned()) {
                continue;
            }
            let smaller = disagreement(panel, &candidate, active, Care::Quick)?;
            if smaller.is_some_and(|smaller| is_as_clear(&smaller, first)) {
                smallest = Some(candidate);
                continue 'steps;
            }
        }
        return Ok(smallest);
    }
}

/// A smaller input must still show one of the suspects, if there were any.
fn is_as_clear(smaller: &Disagreement, first: &Disagreement) -> bool {
    let is_still_suspect = |index: usize| smaller.results[index].is_suspect;
    first.suspects().next().is_none() || first.suspects().any(is_still_suspect)
}

fn disagreement(
    panel: &mut Panel,
    case: &Case,
    active: &[bool],
    care: Care,
) -> Result<Option<Disagreement>> {
    Ok(match panel.examine(case, active, care)? {
        Ruling::Disagreed(disagreement) => Some(*disagreement),
        Ruling::Agreed | Ruling::PassedOver(_) => None,
    })
}
