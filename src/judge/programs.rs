//! Runs a full program: one process for each case.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Instant;

use anyhow::Result;

use super::Judging;
use super::scheduler::CaseResults;
use super::seeds::{RESEEDING_TIME, SEEDS};
use crate::process::{Cancelled, Execution, Sandbox, ShouldStop};
use crate::program::{Invocation, WarmStart};

/// With fewer cases, a server for each seed costs more than it saves.
const FEWEST_FOR_WARM: usize = 4 * SEEDS;

struct Worker {
    sandbox: Sandbox,
    warm: Option<WarmStart>,
}

impl Judging<'_> {
    /// `None` where a warm start and a plain one disagreed, so that no warm result can be trusted.
    pub(super) fn run_program(self, warm: bool) -> Result<Option<CaseResults>> {
        let warm = warm && self.program.can_start_warm && self.cases.len() >= FEWEST_FOR_WARM;
        let worker = || {
            Ok(Worker {
                sandbox: self.program.sandbox()?,
                warm: warm.then(WarmStart::default),
            })
        };
        let disagreed = AtomicBool::new(false);
        let tasks: Vec<_> = (0..self.cases.len())
            .map(|index| index..index + 1)
            .collect();
        self.scheduler.work(&tasks, worker, |worker, task, stop| {
            let stop = || stop() || disagreed.load(SeqCst);
            if !self.run_case(worker, task.start, &stop)? {
                disagreed.store(true, SeqCst);
                return Err(Cancelled.into());
            }
            Ok(())
        })?;
        if disagreed.into_inner() {
            Ok(None)
        } else {
            self.scheduler.results().map(Some)
        }
    }

    /// Returns whether warm and plain starts agree, as far as this case shows.
    fn run_case(&self, worker: &mut Worker, index: usize, stop: ShouldStop) -> Result<bool> {
        let case = &self.cases[index];
        let input = case.input.read()?;
        let values = self
            .grader
            .puzzle
            .arguments
            .words_if(self.program.takes_values(), &input);
        let (seeds, started) = (self.seeds(index), Instant::now());
        for seed in seeds.clone() {
            let start = Invocation {
                values: &values,
                seed,
                ..Invocation::new(&input, &self.grader.limits)
            };
            let mut warm_passed = None;
            if let Some(warm) = &mut worker.warm
                && let Some(run) = self
                    .scheduler
                    .shared(|| warm.run(self.program, start, stop))?
            {
                warm_passed = Some(self.grader.program(case, &run)?.is_none());
                // The first case is always held against a plain start, and so is every failure.
                if warm_passed == Some(true) && index > 0 {
                    self.scheduler.record(index, case, &run.stdout, None);
                    continue;
                }
            }
            let run = self.start_plainly(&worker.sandbox, index, start, stop)?;
            let mut failure = self.grader.program(case, &run)?;
            if warm_passed.is_some_and(|passed| passed != failure.is_none()) {
                return Ok(false);
            }
            let failed = failure.is_some();
            if let Some(failure) = failure.as_mut().filter(|_| seed > *seeds.start()) {
                let cause = format!("it passes with hash seed {}, but not with {seed}", seed - 1);
                failure.message = Some(
                    failure
                        .message
                        .take()
                        .map_or(cause.clone(), |it| format!("{it}; {cause}")),
                );
            }
            self.scheduler.record(index, case, &run.stdout, failure);
            if failed || started.elapsed() > RESEEDING_TIME {
                break;
            }
        }
        self.scheduler.case_done();
        Ok(true)
    }

    fn start_plainly(
        &self,
        sandbox: &Sandbox,
        index: usize,
        start: Invocation,
        stop: ShouldStop,
    ) -> Result<Execution> {
        let start = || self.program.run(sandbox, start, stop);
        let run = self.scheduler.shared(start)?;
        if self
            .scheduler
            .is_borderline(index, &run, &self.grader.limits)
        {
            return self.scheduler.alone(index, start, |run| run);
        }
        Ok(run)
    }
}
