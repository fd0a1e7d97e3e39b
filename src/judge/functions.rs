//! Calls a function in batches, one process for each: it is fast, and a function must be reusable.

use std::ops::Range;
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::{Context, Result};

use super::grade::GradedCall;
use super::scheduler::CaseResults;
use super::seeds::RESEEDING_TIME;
use super::{Judging, Verdict};
use crate::build::CompileError;
use crate::process::{Cancelled, ShouldStop};
use crate::program::{Caller, Invocation, Returned, Unloaded};

/// Batches depend on the number of cases alone, so that `--jobs` cannot change a verdict.
const BATCH_SIZES: (usize, usize) = (16, 512);

/// One process, and how many calls it has served.
#[derive(Default)]
struct Session<'a> {
    caller: Option<Caller<'a>>,
    calls: usize,
}

struct Batch<'t, 'a> {
    judging: &'t Judging<'a>,
    seed: u32,
    invalid: &'t OnceLock<CompileError>,
    stop: ShouldStop<'t>,
}

impl<'a> Judging<'a> {
    pub(super) fn call_function(self) -> Result<Result<CaseResults, CompileError>> {
        let count = self.cases.len();
        let size = count.div_ceil(2).clamp(BATCH_SIZES.0, BATCH_SIZES.1);
        let batches: Vec<_> = (0..count)
            .step_by(size)
            .map(|at| at..count.min(at + size))
            .collect();
        let invalid = OnceLock::new();
        self.scheduler.work(
            &batches,
            || Ok(()),
            |(), cases, stop| {
                // A lone batch can afford a second seed.
                let (seeds, started) = (self.seeds(cases.start), Instant::now());
                let lone = batches.len() == 1 && self.program.language().is_seeded();
                for seed in if lone {
                    *seeds.start()..=(*seeds.end()).max(seeds.start() + 1)
                } else {
                    seeds
                } {
                    let batch = Batch {
                        judging: &self,
                        seed,
                        invalid: &invalid,
                        stop,
                    };
                    if !batch.run(cases.clone())? || started.elapsed() > RESEEDING_TIME {
                        break;
                    }
                }
                Ok(())
            },
        )?;
        match invalid.into_inner() {
            Some(error) => Ok(Err(error)),
            None => self.scheduler.results().map(Ok),
        }
    }
}

impl<'a> Batch<'_, 'a> {
    /// Calls each case and then the first again. Returns whether all of them passed.
    fn run(&self, cases: Range<usize>) -> Result<bool> {
        let Judging {
            scheduler,
            settings,
            ..
        } = self.judging;
        let mut session = Session::default();
        let (mut first_passed, mut all_passed) = (true, true);
        for (index, is_repeat) in cases
            .clone()
            .map(|it| (it, false))
            .chain([(cases.start, true)])
        {
            if is_repeat && !first_passed {
                break;
            }
            let earlier_calls = session.calls;
            let mut outcome = scheduler.shared(|| self.call(&mut session, index))?;
            if let Some(failure) = &outcome.failure {
                // One wrong output tells enough about the others, and a new process is slow.
                let is_news = all_passed || is_repeat || failure.verdict != Verdict::WrongAnswer;
                if (earlier_calls > 0 && is_news)
                    || scheduler.is_borderline(index, &outcome.run, &self.judging.grader.limits)
                {
                    outcome = self.second_opinion(index, outcome, earlier_calls)?;
                }
            }
            let failed = outcome.failure.is_some();
            if failed || !is_repeat {
                scheduler.record(
                    index,
                    &self.judging.cases[index],
                    &outcome.output,
                    outcome.failure,
                );
            }
            if !is_repeat {
                scheduler.case_done();
            }
            all_passed &= !failed;
            first_passed &= !(failed && index == cases.start);
            if failed && !settings.all {
                break;
            }
        }
        Ok(all_passed)
    }

    /// Makes a failed call again, as the first call of a new process.
    fn second_opinion(
        &self,
        index: usize,
        first: GradedCall,
        earlier_calls: usize,
    ) -> Result<GradedCall> {
        let (scheduler, limits) = (&self.judging.scheduler, &self.judging.grader.limits);
        let call = || self.call(&mut Session::default(), index);
        let borderline = scheduler.is_borderline(index, &first.run, limits);
        let fresh = if borderline {
            scheduler.alone(index, call, |it| &it.run)?
        } else {
            scheduler.shared(call)?
        };
        let Some(mut failure) = first.failure.filter(|_| fresh.failure.is_none()) else {
            return Ok(fresh);
        };
        // Garbage from earlier calls, or a busy machine, is not the function's fault.
        let was_busy = failure.verdict == Verdict::TimeLimit && fresh.run.cpu > limits.time / 2;
        if earlier_calls == 0 || was_busy || failure.verdict == Verdict::MemoryLimit {
            return Ok(fresh);
        }
        let then = failure
            .message
            .map_or(String::new(), |how| format!(" ({how})"));
        failure.message = Some(format!(
            "the function is not reusable: this input passes as a first call, but fails after {}{then}",
            crate::text::count(earlier_calls, "earlier call")
        ));
        (failure.verdict, failure.needs_earlier_calls) = (Verdict::WrongAnswer, true);
        Ok(GradedCall {
            failure: Some(failure),
            ..first
        })
    }

    fn call(&self, session: &mut Session<'a>, index: usize) -> Result<GradedCall> {
        let (
            Judging {
                program, grader, ..
            },
            case,
        ) = (self.judging, &self.judging.cases[index]);
        let arguments = (grader.puzzle.arguments.json(&case.input.read()?))
            .with_context(|| format!("cannot call a function on case `{}`", case.name))?;
        let mut caller = match session.caller.take() {
            Some(caller) => caller,
            None => {
                let start = Invocation {
                    seed: self.seed,
                    ..Invocation::new(b"", &grader.limits)
                };
                match Caller::start(program, start, self.stop)? {
                    Ok(caller) => caller,
                    Err(Unloaded::Died(run)) => {
                        return grader.death(case, run, "before the function was called");
                    }
                    Err(Unloaded::Invalid(error)) => {
                        let _ = self.invalid.set(error);
                        return Err(Cancelled.into());
                    }
                }
            }
        };
        let call = caller.call(&arguments, &grader.limits, self.stop)?;
        *session = match call.returned {
            Returned::Died => Session::default(),
            _ => Session {
                caller: Some(caller),
                calls: session.calls + 1,
            },
        };
        grader.call(case, call)
    }
}
