//! Builds an answer, runs its cases in parallel, and comes to a verdict.
//!
//! A bad answer is a value, `Ok(judgement)`. `Err` means that golfcheck itself could not go on.
//!
//! | Module | Job |
//! | --- | --- |
//! | `search` | finding the answer's convention |
//! | `attempt` | judging an answer under one convention |
//! | `plan` | which cases run in which process, and under which seed |
//! | `scheduler` | running that plan in parallel |
//! | `runner` | running one task, and confirming its failures |
//! | `grade` | the verdict on one response |

mod attempt;
mod contestant;
mod excerpt;
mod grade;
mod notes;
mod plan;
mod quick_check;
mod runner;
mod scheduler;
mod search;
mod verdict;

use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::answer::Answer;
use crate::convention::Convention;
use crate::executor::Forking;
use crate::process::ShouldStop;
use crate::program;
use crate::puzzle::{Case, Sampling};
use attempt::Attempt;
pub use contestant::Contestant;
pub use quick_check::{Probe, QuickCheck, QuickResult};
pub use verdict::{CaseOutput, Failure, Judgement, Verdict};

/// How answers are judged, apart from what their puzzle says.
#[derive(Debug, Clone)]
pub struct Settings {
    pub jobs: usize,
    /// Go on after a failing case.
    pub all: bool,
    /// Replaces the puzzle's limit and any allowance.
    pub time_limit: Option<Duration>,
    /// Replaces the puzzle's limit and any allowance.
    pub memory_limit: Option<u64>,
    pub confined: bool,
    pub may_fork: bool,
    pub sampling: Sampling,
    /// The hash seeds of a judging count up from here.
    pub first_seed: u32,
    /// The only convention to try. Without one, the judge looks for the answer's own.
    pub convention: Option<Convention>,
    /// Whether an output that makes the checker crash is wrong, and not an error. A checker need
    /// not cope with the output of a mangled source.
    pub checker_failure_rejects: bool,
}

impl Settings {
    /// For runs that give no verdict by themselves, so that a fork may go right up to a limit.
    fn forking(&self) -> Forking {
        if self.may_fork {
            Forking::UpToLimits
        } else {
            Forking::Never
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            jobs: thread::available_parallelism().map_or(1, NonZero::get),
            all: false,
            time_limit: None,
            memory_limit: None,
            confined: true,
            may_fork: true,
            sampling: Sampling::default(),
            first_seed: 1,
            convention: None,
            checker_failure_rejects: false,
        }
    }
}

/// A step of the judge's work, for a progress bar.
pub enum JudgeEvent {
    Building,
    /// So many runs are about to start.
    Running(usize),
    RunDone,
}

/// What judging needs besides the answer: settings, and whom to tell and ask along the way.
#[derive(Clone, Copy)]
pub struct JudgeContext<'a> {
    pub settings: &'a Settings,
    pub observer: &'a (dyn Fn(JudgeEvent) + Sync),
    pub stop: ShouldStop<'a>,
}

/// Why some cases are run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Verdict,
    /// The user chose them, and wants to see their outputs.
    ShowOutputs,
}

impl JudgeContext<'_> {
    /// Judges an answer on its puzzle's whole corpus.
    pub fn whole(&self, answer: &Answer) -> Result<Judgement> {
        self.on(answer, &answer.puzzle.corpus(self.settings.sampling)?)
    }

    pub fn on(&self, answer: &Answer, cases: &[Case]) -> Result<Judgement> {
        self.judge(answer, cases, Purpose::Verdict)
    }

    /// Runs cases that the user chose, and keeps what the answer printed for them.
    pub fn chosen(&self, answer: &Answer, cases: &[Case]) -> Result<Judgement> {
        self.judge(answer, cases, Purpose::ShowOutputs)
    }

    fn judge(&self, answer: &Answer, cases: &[Case], purpose: Purpose) -> Result<Judgement> {
        let started = Instant::now();
        (self.observer)(JudgeEvent::Building);
        answer.puzzle.prepare()?;
        let attempt = Attempt {
            context: *self,
            answer,
            cases,
            purpose,
        };
        let forbidden = answer
            .puzzle
            .source_rules
            .find_forbidden(&answer.source.bytes);
        let mut judgement = match (forbidden, &self.settings.convention) {
            (Some(fault), _) => attempt.reject_source(fault),
            (None, Some(convention)) => attempt.judge(convention)?,
            (None, None) => search::judge(&attempt)?,
        };
        self.ensure_answer_is_to_blame(answer, &judgement)?;
        let notes = notes::for_judgement(answer, &judgement, self.settings);
        judgement.notes.extend(notes);
        judgement.complete = purpose == Purpose::Verdict;
        judgement.elapsed = started.elapsed();
        Ok(judgement)
    }

    /// Fails where the machine or the sandbox may be what caused a rejection.
    fn ensure_answer_is_to_blame(&self, answer: &Answer, judgement: &Judgement) -> Result<()> {
        if let Some(failure) = judgement.failures.first()
            && let Some(cause) = &failure.interference
        {
            bail!("{cause}\n{}", failure.stderr.trim_end());
        }
        let never_ran = matches!(
            judgement.verdict,
            Verdict::CompileError | Verdict::RuntimeError
        ) && judgement.passed == 0;
        if never_ran && self.settings.confined {
            program::ensure_runs_confined(&answer.language, self.stop)?;
        }
        Ok(())
    }
}
