//! Goes through the inputs in parallel, until one of them is in doubt.
//!
//! Inputs are numbered as they are drawn. Each worker finishes the one that it has, and the doubt
//! with the lowest number comes first, so the number of workers does not change what is found.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::jury::{Jury, Reason, Ruling};
use super::panel::{Care, Panel};
use super::{Ending, PassedOver, Stress};
use crate::domain::Inputs;
use crate::process::{Cancelled, NEVER};
use crate::puzzle::Case;

/// Each worker keeps a process for each answer. More workers are not started past this many.
const MOST_PROCESSES: usize = 32;
const INPUTS_BETWEEN_REPORTS: usize = 16;

/// The inputs of one search, and what has come of them.
pub struct Hunt<'a> {
    stress: &'a Stress<'a>,
    jury: &'a Jury<'a>,
    started: Instant,
    state: Mutex<State<'a>>,
}

/// What the workers share.
struct State<'a> {
    inputs: Inputs<'a>,
    drawn: usize,
    finished: usize,
    has_no_more_inputs: bool,
    has_failed: bool,
    doubts: BTreeMap<usize, Case>,
    passed_over: Vec<(usize, Reason)>,
}

impl<'a> Hunt<'a> {
    pub fn new(stress: &'a Stress<'a>, jury: &'a Jury<'a>, started: Instant) -> Hunt<'a> {
        let state = State {
            inputs: stress.domain.inputs(stress.settings.sampling.seed),
            drawn: 0,
            finished: 0,
            has_no_more_inputs: false,
            has_failed: false,
            doubts: BTreeMap::new(),
            passed_over: Vec::new(),
        };
        Hunt {
            stress,
            jury,
            started,
            state: Mutex::new(state),
        }
    }

    /// The next input on which the `active` answers disagree, with its number. `None` at the end.
    pub fn next_doubt(&self, panel: &mut Panel, active: &[bool]) -> Result<Option<(usize, Case)>> {
        // A doubt that is left from before may have been about an answer that has dropped out.
        while let Some((number, case)) = self.take_doubt() {
            if let Ruling::Disagreed(_) = panel.examine(&case, active, Care::Quick)? {
                return Ok(Some((number, case)));
            }
        }
        let workers = (MOST_PROCESSES / active.len()).clamp(1, self.stress.settings.jobs);
        thread::scope(|scope| {
            let worker = || self.work(&mut Panel::new(self.jury)?, active);
            let others: Vec<_> = (1..workers).map(|_| scope.spawn(worker)).collect();
            let mut result = self.work(panel, active);
            for other in others {
                result = result.and(other.join().expect("a worker does not panic"));
            }
            result
        })?;
        Ok(self.take_doubt())
    }

    fn work(&self, panel: &mut Panel, active: &[bool]) -> Result<()> {
        let result = self.examine_inputs(panel, active);
        self.state().has_failed |= result.is_err();
        result
    }

    fn examine_inputs(&self, panel: &mut Panel, active: &[bool]) -> Result<()> {
        while let Some((number, case)) = self.draw()? {
            let ruling = panel.examine(&case, active, Care::Quick)?;
            let mut state = self.state();
            state.finished += 1;
            match ruling {
                Ruling::Agreed => {}
                Ruling::PassedOver(reason) => state.passed_over.push((number, reason)),
                Ruling::Disagreed(_) => drop(state.doubts.insert(number, case)),
            }
            if state.finished.is_multiple_of(INPUTS_BETWEEN_REPORTS) {
                (self.stress.observer)(state.finished);
            }
        }
        Ok(())
    }

    fn draw(&self) -> Result<Option<(usize, Case)>> {
        Cancelled::check(NEVER)?;
        let mut state = self.state();
        let is_over = state.has_failed || state.has_no_more_inputs || self.time_left().is_zero();
        if is_over || !state.doubts.is_empty() {
            return Ok(None);
        }
        let Some(case) = state.inputs.next().transpose()? else {
            state.has_no_more_inputs = true;
            return Ok(None);
        };
        state.drawn += 1;
        Ok(Some((state.drawn - 1, case)))
    }

    fn take_doubt(&self) -> Option<(usize, Case)> {
        self.state().doubts.pop_first()
    }

    pub fn time_left(&self) -> Duration {
        self.stress.budget.saturating_sub(self.started.elapsed())
    }

    pub fn tried(&self) -> usize {
        self.state().finished
    }

    pub fn ending(&self) -> Ending {
        if self.state().has_no_more_inputs {
            Ending::OutOfInputs
        } else {
            Ending::OutOfTime
        }
    }

    /// Counts among the first `tried` inputs.
    pub fn passed_over(&self, tried: usize) -> PassedOver {
        let state = self.state();
        let count = |wanted: Reason| {
            let entries = state.passed_over.iter();
            entries
                .filter(|(number, reason)| *number < tried && *reason == wanted)
                .count()
        };
        PassedOver {
            too_large: count(Reason::TooLarge),
            too_hard: count(Reason::TooHard),
            without_result: count(Reason::NoResult),
            unconfirmed: 0,
        }
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().expect("no holder panics")
    }
}
