//! Hands a plan's tasks to workers, so that the result is that of running them in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;

use anyhow::{Context, Result};

use super::plan::{Pass, Plan, Task};
use super::runner::{CaseResults, Runner};
use super::{JudgeContext, JudgeEvent, Purpose};
use crate::executor::Executor;
use crate::process::{self, Cancelled};

/// Runs tasks on several threads, each with an executor of its own.
pub struct Scheduler<'a> {
    pub context: JudgeContext<'a>,
    pub runner: &'a Runner<'a>,
    pub new_executor: &'a (dyn Fn() -> Result<Box<dyn Executor>> + Sync),
}

/// The tasks of one pass, and what the workers know of their progress.
struct Queue<'a> {
    tasks: &'a [Task],
    next: AtomicUsize,
    /// The earliest task that has settled the result. Later ones are no longer wanted.
    last_wanted: AtomicUsize,
    /// Stays set, since there is no verdict once a task has been dropped.
    is_called_off: AtomicBool,
}

/// What each finished task gave, by its place in the queue.
type TaskResults = BTreeMap<usize, Result<CaseResults>>;

impl Scheduler<'_> {
    pub fn run(&self, plan: &Plan) -> Result<CaseResults> {
        let mut results = self.run_tasks(&plan.tasks(Pass::First))?;
        // Chosen cases are repeated only so that a failure under some seed can be seen again.
        let wants_repeats = self.runner.purpose == Purpose::Verdict || plan.takes_seed;
        if wants_repeats && !self.is_settled(&results) {
            let mut tasks = plan.tasks(Pass::Second);
            for task in &mut tasks {
                task.cases.retain(|index| {
                    !results.failures.contains_key(index) && self.runner.can_judge(*index)
                });
            }
            tasks.retain(|task| !task.cases.is_empty());
            results.append(self.run_tasks(&tasks)?);
        }
        Ok(results)
    }

    /// Whether no further task could change the result.
    fn is_settled(&self, results: &CaseResults) -> bool {
        results.fork_disagreed || (!results.failures.is_empty() && !self.context.settings.all)
    }

    fn run_tasks(&self, tasks: &[Task]) -> Result<CaseResults> {
        let runs = tasks.iter().map(|task| task.cases.len()).sum();
        (self.context.observer)(JudgeEvent::Running(runs));
        let queue = Queue {
            tasks,
            next: AtomicUsize::new(0),
            last_wanted: AtomicUsize::new(usize::MAX),
            is_called_off: AtomicBool::new(false),
        };
        let finished = self.run_workers(&queue)?;
        Cancelled::check(&|| self.is_called_off(&queue))?;

        let mut results = CaseResults::default();
        let last_wanted = queue.last_wanted.into_inner();
        for (place, task_results) in finished {
            if place <= last_wanted {
                results.append(task_results?);
            }
        }
        Ok(results)
    }

    fn run_workers(&self, queue: &Queue) -> Result<TaskResults> {
        thread::scope(|scope| {
            let mut workers = Vec::new();
            for _ in 0..self.context.settings.jobs.min(queue.tasks.len()) {
                let worker = thread::Builder::new().spawn_scoped(scope, || self.work(queue));
                workers.push(worker.context("cannot start a worker; try fewer --jobs")?);
            }
            let mut finished = TaskResults::new();
            for worker in workers {
                let joined = worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                finished.append(&mut joined?);
            }
            Ok(finished)
        })
    }

    /// One worker: takes tasks in order until none is wanted.
    fn work(&self, queue: &Queue) -> Result<TaskResults> {
        if self.context.settings.confined {
            process::confine_worker();
        }
        let mut executor = (self.new_executor)()?;
        let mut finished = TaskResults::new();
        loop {
            let place = queue.next.fetch_add(1, SeqCst);
            let is_unwanted =
                || place > queue.last_wanted.load(SeqCst) || self.is_called_off(queue);
            if place >= queue.tasks.len() || is_unwanted() {
                return Ok(finished);
            }
            let results = self
                .runner
                .run_task(&mut *executor, &queue.tasks[place], &is_unwanted);
            match &results {
                Ok(results) if results.is_empty() => continue,
                Ok(results) if !self.is_settled(results) => {}
                _ => _ = queue.last_wanted.fetch_min(place, SeqCst),
            }
            finished.insert(place, results);
        }
    }

    fn is_called_off(&self, queue: &Queue) -> bool {
        if (self.context.stop)() {
            queue.is_called_off.store(true, SeqCst);
        }
        queue.is_called_off.load(SeqCst)
    }
}

#[cfg(test)]
mod tests;
