//! The threads that run quick checks.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use crossbeam_channel::{Receiver, Sender, unbounded};

use super::conventions::{self, Family};
use super::probes::{ProbeOrder, Probes};
use super::{Candidate, Check, CheckQueue, CheckResult, Reply, or_stopped};
use crate::answer::Answer;
use crate::convention::{Convention, Reading};
use crate::judge::{Probe, QuickCheck, QuickResult};
use crate::process::{Cancelled, ShouldStop};
use crate::program::Form;
use crate::puzzle::CaseValues;

/// A check that is not thorough runs this many probes.
const FEW_PROBES: usize = 24;
/// Writing to standard error takes time, so a probe gets this much on top.
const TIME_FOR_WRITING: Duration = Duration::from_millis(40);
/// Standard error is collected from this many probes.
const PROBES_FOR_WRITING: usize = 100;
/// Each worker has a further check waiting, so that it need not wait for the search.
const CHECKS_PER_WORKER: usize = 2;

/// All that runs quick checks. It keeps their processes from one search to the next.
pub struct Crew<'a> {
    pub original: &'a Answer,
    /// The readings that a candidate may take. `None` if it must keep the original's convention.
    pub readings: Option<Vec<Reading>>,
    pub probes: Probes,
    /// One for each thread.
    pub workers: Vec<QuickCheck<'a>>,
    /// For the caller's own thread.
    pub own: QuickCheck<'a>,
}

/// A candidate on its way to a worker.
struct Job {
    id: usize,
    check: Check,
    /// The candidate's convention, and then those that read the same runs in another way.
    family: Family,
    order: Arc<ProbeOrder>,
}

/// A job on its way back.
struct FinishedJob {
    job: Job,
    result: Result<QuickResult>,
}

/// The caller's end of the channels. The workers end when it is dropped.
struct Queue<'q, 'a> {
    original: &'a Answer,
    capacity: usize,
    /// `None` if the convention must stay.
    readings: Option<&'q [Reading]>,
    probes: &'q mut Probes,
    own: &'q mut QuickCheck<'a>,
    jobs: Sender<Job>,
    finished: Receiver<FinishedJob>,
    stop: ShouldStop<'q>,
}

impl Crew<'_> {
    /// Runs one thread for each worker, for as long as `work` lasts.
    pub fn with_queue<T>(
        &mut self,
        stop: ShouldStop,
        work: impl FnOnce(&mut dyn CheckQueue) -> Result<T>,
    ) -> Result<T> {
        let original = self.original;
        let readings = self.readings.as_deref();
        // A check that waits may be out of date when it runs, which wastes a whole build.
        let checks_per_worker = match original.language.build {
            Some(_) => 1,
            None => CHECKS_PER_WORKER,
        };
        thread::scope(|scope| {
            let (job_sender, job_receiver) = unbounded();
            let (finished_sender, finished_receiver) = unbounded();
            let mut queue = Queue {
                capacity: self.workers.len() * checks_per_worker,
                original,
                readings,
                probes: &mut self.probes,
                own: &mut self.own,
                jobs: job_sender,
                finished: finished_receiver,
                stop,
            };
            for quick_check in &mut self.workers {
                let jobs: Receiver<Job> = job_receiver.clone();
                let finished = finished_sender.clone();
                scope.spawn(move || {
                    for job in jobs {
                        let result = run_job(original, readings, quick_check, &job, stop);
                        if finished.send(FinishedJob { job, result }).is_err() {
                            break;
                        }
                    }
                });
            }
            // With only the workers' ends left, waiting for a reply fails once they are all gone.
            drop(finished_sender);
            work(&mut queue)
        })
    }
}

/// The result under the candidate's own convention, unless another one passes.
fn run_job(
    original: &Answer,
    readings: Option<&[Reading]>,
    quick_check: &mut QuickCheck,
    job: &Job,
    stop: ShouldStop,
) -> Result<QuickResult> {
    Cancelled::check(stop)?;
    let Job { check, order, .. } = job;
    let Candidate { source, convention } = &check.candidate;
    let mut probes = order.probes.as_slice();
    if !check.is_thorough {
        probes = &probes[..probes.len().min(FEW_PROBES)];
    }
    let own_result = quick_check.run(source, &job.family, probes, stop)?;
    let Some(readings) = readings else {
        return Ok(own_result);
    };
    if !check.tries_conventions || matches!(own_result, QuickResult::Passed { .. }) {
        return Ok(own_result);
    }
    for family in conventions::alternatives(original, &check.candidate, readings, quick_check)? {
        let is_same_form = family[0].form == convention.form;
        if is_same_form && !matches!(own_result, QuickResult::FailedAt(_)) {
            break;
        }
        match quick_check.run(source, &family, probes, stop)? {
            passed @ QuickResult::Passed { .. } => return Ok(passed),
            QuickResult::FailedAt(_) => {}
            QuickResult::ExceededAt(_) | QuickResult::Unbuilt => break,
        }
    }
    Ok(own_result)
}

impl CheckQueue for Queue<'_, '_> {
    fn capacity(&self) -> usize {
        self.capacity
    }

    fn is_quick(&self, convention: &Convention) -> bool {
        convention.form == Form::Function && self.original.language.build.is_none()
    }

    fn submit(&mut self, id: usize, check: Check) -> Result<()> {
        let own = &check.candidate.convention;
        let job = Job {
            id,
            family: conventions::with_other_readings(own, self.readings.unwrap_or_default()),
            order: self.probes.order(),
            check,
        };
        let sent = self.jobs.send(job);
        sent.map_err(|_| anyhow!("the workers have stopped"))
    }

    fn next_reply(&mut self) -> Result<Reply> {
        let FinishedJob { job, result } =
            self.finished.recv().context("the workers have stopped")?;
        let mut reply = Reply {
            id: job.id,
            result: CheckResult::Failed,
            convention: job.check.candidate.convention,
        };
        match result {
            Ok(QuickResult::Passed { convention, .. }) => {
                reply.result = CheckResult::Passed;
                reply.convention = convention;
            }
            Ok(QuickResult::Unbuilt) => {}
            Ok(QuickResult::FailedAt(position) | QuickResult::ExceededAt(position)) => {
                self.probes.count_rejection(&job.order, position);
            }
            Err(error) if error.is::<Cancelled>() => reply.result = CheckResult::Stopped,
            Err(error) => return Err(error),
        }
        Ok(reply)
    }

    fn standard_errors(&mut self, candidate: &Candidate) -> Result<Vec<String>> {
        let with_more_time = |probe: &Arc<Probe>| {
            Arc::new(Probe {
                case: probe.case.clone(),
                time_limit: probe.time_limit.map(|time| time + TIME_FOR_WRITING),
            })
        };
        let order = self.probes.order();
        let probes = order.probes.iter().take(PROBES_FOR_WRITING);
        let probes: Vec<Arc<Probe>> = probes.map(with_more_time).collect();
        let Candidate { source, convention } = candidate;
        let errors = self
            .own
            .standard_errors(source, convention, &probes, self.stop);
        or_stopped(errors, Vec::new())
    }

    fn probe_values(&self) -> Vec<Arc<CaseValues>> {
        let cases = self.probes.cases();
        cases.filter_map(|case| case.values.clone()).collect()
    }
}
