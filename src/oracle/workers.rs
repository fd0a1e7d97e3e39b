//! The threads that run quick checks.

use std::thread;

use anyhow::{Context, Result, anyhow};
use crossbeam_channel::{Receiver, Sender, unbounded};

use super::probes::{ProbeOrder, Probes};
use super::{CheckQueue, CheckResult, Reply};
use crate::judge::{QuickCheck, QuickResult};
use crate::process::{Cancelled, ShouldStop};

/// A candidate on its way to a worker.
struct Job {
    id: usize,
    source: Vec<u8>,
    order: ProbeOrder,
}

/// A job on its way back.
struct FinishedJob {
    job: Job,
    result: Result<QuickResult>,
}

/// The caller's end of the channels. The workers end when it is dropped.
struct Workers<'a> {
    count: usize,
    probes: &'a mut Probes,
    jobs: Sender<Job>,
    finished: Receiver<FinishedJob>,
}

/// Runs one thread for each of `quick_checks`, for as long as `work` lasts.
pub fn with_workers<T>(
    quick_checks: Vec<QuickCheck>,
    probes: &mut Probes,
    stop: ShouldStop,
    work: impl FnOnce(&mut dyn CheckQueue) -> Result<T>,
) -> Result<T> {
    thread::scope(|scope| {
        let (job_sender, job_receiver) = unbounded();
        let (finished_sender, finished_receiver) = unbounded();
        let mut workers = Workers {
            count: quick_checks.len(),
            probes,
            jobs: job_sender,
            finished: finished_receiver,
        };
        for quick_check in quick_checks {
            let jobs = job_receiver.clone();
            let finished = finished_sender.clone();
            scope.spawn(move || run_jobs(quick_check, jobs, finished, stop));
        }
        // With only the workers' ends left, waiting for a reply fails once they are all gone.
        drop(finished_sender);
        work(&mut workers)
    })
}

fn run_jobs(
    mut quick_check: QuickCheck,
    jobs: Receiver<Job>,
    finished: Sender<FinishedJob>,
    stop: ShouldStop,
) {
    for job in jobs {
        let result = quick_check.run(&job.source, &job.order.probes, stop);
        if finished.send(FinishedJob { job, result }).is_err() {
            break;
        }
    }
}

impl CheckQueue for Workers<'_> {
    fn capacity(&self) -> usize {
        self.count
    }

    fn submit(&mut self, id: usize, source: Vec<u8>) -> Result<()> {
        let order = self.probes.order();
        let sent = self.jobs.send(Job { id, source, order });
        sent.map_err(|_| anyhow!("the workers have stopped"))
    }

    fn next_reply(&mut self) -> Result<Reply> {
        let FinishedJob { job, result } =
            self.finished.recv().context("the workers have stopped")?;
        let result = match result {
            Ok(QuickResult::Passed(_)) => CheckResult::Passed,
            Ok(QuickResult::Unbuilt) => CheckResult::Failed,
            Ok(QuickResult::FailedAt(position)) => {
                self.probes.count_rejection(&job.order, position);
                CheckResult::Failed
            }
            Err(error) if error.is::<Cancelled>() => CheckResult::Stopped,
            Err(error) => return Err(error),
        };
        Ok(Reply { id: job.id, result })
    }
}
