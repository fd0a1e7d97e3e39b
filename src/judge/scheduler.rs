//! Hands tasks to workers, so that the result is that of running them in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::thread;

use anyhow::{Context, Result};

use super::{Failure, JudgeContext, JudgeEvent, Printed};
use crate::process::{self, Cancelled, End, Execution, Limit, Limits, ShouldStop};
use crate::puzzle::Case;

/// How much of an output is kept to be shown.
const KEPT_OUTPUT: usize = 256 << 10;

pub struct CaseResults {
    /// With the index of each case, in order.
    pub failures: Vec<(usize, Failure)>,
    pub printed: Vec<Printed>,
}

pub struct Scheduler<'a> {
    judge: JudgeContext<'a>,
    cases: usize,
    /// Tasks that start after this case are no longer wanted.
    cutoff: AtomicUsize,
    failures: Mutex<BTreeMap<usize, Result<Failure>>>,
    printed: Option<Mutex<BTreeMap<usize, Printed>>>,
    /// Shared by ordinary runs, and held alone by a run that must have the machine to itself.
    machine: RwLock<()>,
    /// The first case that was too slow even then.
    too_slow: AtomicUsize,
}

impl<'a> Scheduler<'a> {
    pub fn new(judge: &JudgeContext<'a>, cases: usize, keeps_output: bool) -> Scheduler<'a> {
        Scheduler {
            judge: *judge,
            cases,
            cutoff: AtomicUsize::new(usize::MAX),
            failures: Mutex::default(),
            printed: keeps_output.then(Mutex::default),
            machine: RwLock::new(()),
            too_slow: AtomicUsize::new(usize::MAX),
        }
    }

    /// Runs each task, a range of cases. Every worker keeps a state of its own between tasks.
    pub fn work<State>(
        &self,
        tasks: &[Range<usize>],
        state: impl Fn() -> Result<State> + Sync,
        perform: impl Fn(&mut State, Range<usize>, ShouldStop) -> Result<()> + Sync,
    ) -> Result<()> {
        (self.judge.observer)(JudgeEvent::Running(self.cases));
        let (next, called_off) = (AtomicUsize::new(0), AtomicBool::new(false));
        // Once cases have been dropped there is no verdict, even if `stop` changes its mind.
        let stop = || {
            if (self.judge.stop)() {
                called_off.store(true, SeqCst);
            }
            called_off.load(SeqCst)
        };
        let worker = || {
            if self.judge.settings.confined {
                process::confine_worker();
            }
            let mut state = match state() {
                Ok(state) => state,
                Err(error) => return self.fail(0, Err(error)),
            };
            while let Some(task) = tasks.get(next.fetch_add(1, SeqCst)) {
                let unwanted = || task.start > self.cutoff.load(SeqCst) || stop();
                match perform(&mut state, task.clone(), &unwanted) {
                    Ok(()) => {}
                    Err(error) if error.is::<Cancelled>() => return,
                    // Charged to the task's last case, so that a failure before it still counts.
                    Err(error) => return self.fail(task.end - 1, Err(error)),
                }
            }
        };
        thread::scope(|scope| {
            (0..self.judge.settings.jobs.min(tasks.len()))
                .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, worker).map(drop))
                .context("cannot start a worker; try fewer --jobs")
        })?;
        Ok(Cancelled::check(&stop)?)
    }

    pub fn record(&self, index: usize, case: &Case, output: &[u8], failure: Option<Failure>) {
        if let Some(printed) = &self.printed {
            let output = output[..output.len().min(KEPT_OUTPUT)].to_vec();
            lock(printed).insert(
                index,
                Printed {
                    case: case.clone(),
                    output,
                    passed: failure.is_none(),
                },
            );
        }
        if let Some(failure) = failure {
            self.fail(index, Ok(failure));
        }
    }

    pub fn case_done(&self) {
        (self.judge.observer)(JudgeEvent::CaseDone);
    }

    fn fail(&self, index: usize, failure: Result<Failure>) {
        if failure.is_err() || !self.judge.settings.all {
            self.cutoff.fetch_min(index, SeqCst);
        }
        lock(&self.failures).insert(index, failure);
    }

    /// Runs beside the other workers.
    pub fn shared<T>(&self, run: impl FnOnce() -> T) -> T {
        let _shared = self.machine.read();
        run()
    }

    /// Whether running in parallel could be what made this case too slow.
    pub fn is_borderline(&self, index: usize, run: &Execution, limits: &Limits) -> bool {
        run.end == End::LimitExceeded(Limit::Time)
            && run.cpu < limits.kill_after()
            && index < self.too_slow.load(SeqCst)
    }

    /// Runs while no other case does. `ran` finds the run in the result.
    pub fn alone<T>(
        &self,
        index: usize,
        run: impl FnOnce() -> Result<T>,
        ran: fn(&T) -> &Execution,
    ) -> Result<T> {
        let _alone = self.machine.write();
        let result = run()?;
        if ran(&result).end == End::LimitExceeded(Limit::Time) {
            self.too_slow.fetch_min(index, SeqCst);
        }
        Ok(result)
    }

    pub fn results(self) -> Result<CaseResults> {
        let cutoff = self.cutoff.into_inner();
        let failures = std::mem::take(&mut *lock(&self.failures));
        let printed = self
            .printed
            .map(|printed| std::mem::take(&mut *lock(&printed)));
        Ok(CaseResults {
            failures: (failures
                .into_iter()
                .take_while(|(index, _)| *index <= cutoff))
            .map(|(index, failure)| Ok((index, failure?)))
            .collect::<Result<_>>()?,
            printed: (printed
                .into_iter()
                .flatten()
                .take_while(|(index, _)| *index <= cutoff))
            .map(|(_, printed)| printed)
            .collect(),
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
