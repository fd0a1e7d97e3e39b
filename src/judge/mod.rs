//! Builds an answer once, runs its cases in parallel, and comes to a verdict.
//!
//! A bad answer is a value, `Ok(judgement)`. `Err` means that golfcheck itself could not go on.

mod functions;
mod grade;
mod hints;
mod programs;
mod quick_check;
mod returned;
mod scheduler;
mod seeds;
mod verdict;

use std::num::NonZero;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::answer::Answer;
use crate::build::CompileError;
use crate::process::ShouldStop;
use crate::program::{self, Program, Recipe, Shape};
use crate::puzzle::{Case, Sampling};
use grade::Grader;
pub use quick_check::{Probe, QuickCheck, QuickResult};
use scheduler::{CaseResults, Scheduler};
pub use verdict::{Failure, Judgement, Printed, Verdict};

#[derive(Debug, Clone)]
pub struct Settings {
    pub jobs: usize,
    /// Go on after a failing case.
    pub all: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub flags: Vec<String>,
    pub confined: bool,
    pub warm: bool,
    pub sampling: Sampling,
    /// The hash seeds of a judging count up from here.
    pub first_seed: u32,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            jobs: thread::available_parallelism().map_or(1, NonZero::get),
            all: false,
            time_limit: None,
            memory_limit: None,
            flags: Vec::new(),
            confined: true,
            warm: true,
            sampling: Sampling::default(),
            first_seed: 1,
        }
    }
}

pub enum JudgeEvent {
    Building,
    /// So many cases are about to run, perhaps for the second time.
    Running(usize),
    CaseDone,
}

pub type Observer<'a> = &'a (dyn Fn(JudgeEvent) + Sync);

#[derive(Clone, Copy)]
pub struct JudgeContext<'a> {
    pub settings: &'a Settings,
    pub observer: Observer<'a>,
    pub stop: ShouldStop<'a>,
}

/// What the workers share while one answer runs.
struct Judging<'a> {
    program: &'a Program,
    cases: &'a [Case],
    settings: &'a Settings,
    grader: Grader<'a>,
    scheduler: Scheduler<'a>,
}

impl JudgeContext<'_> {
    pub fn whole(&self, answer: &Answer) -> Result<Judgement> {
        self.judge(
            answer,
            &answer.puzzle.corpus(self.settings.sampling)?,
            false,
        )
    }

    /// Runs only `cases`, and keeps what the answer printed.
    pub fn chosen(&self, answer: &Answer, cases: &[Case]) -> Result<Judgement> {
        Ok(Judgement {
            complete: false,
            ..self.judge(answer, cases, true)?
        })
    }

    pub fn on(&self, answer: &Answer, cases: &[Case]) -> Result<Judgement> {
        self.judge(answer, cases, false)
    }

    fn judge(&self, answer: &Answer, cases: &[Case], keeps_output: bool) -> Result<Judgement> {
        let started = Instant::now();
        (self.observer)(JudgeEvent::Building);
        answer.puzzle.prepare()?;
        let mut judgement = Judgement::without_cases(Verdict::Accepted, answer.score().bytes, None);
        let parameters = parameters(answer, cases)?;
        let results = match recipe(answer, &parameters, self.settings).prepare(self.stop)? {
            Ok(program) => {
                judgement
                    .notes
                    .extend(hints::exposed_cases(answer, program.access()));
                self.run(answer, &program, cases, keeps_output)?
            }
            Err(error) => Err(error),
        };
        match results {
            Ok(CaseResults { failures, printed }) => {
                judgement.passed = match failures.first() {
                    Some((first, _)) if !self.settings.all => *first,
                    _ => cases.len() - failures.len(),
                };
                judgement.failures = failures.into_iter().map(|(_, failure)| failure).collect();
                judgement.verdict = judgement
                    .failures
                    .first()
                    .map_or(Verdict::Accepted, |it| it.verdict);
                judgement.printed = printed;
            }
            Err(CompileError(said)) => {
                (judgement.verdict, judgement.message) = (Verdict::CompileError, Some(said));
            }
        }
        if judgement.passed == 0
            && matches!(
                judgement.verdict,
                Verdict::CompileError | Verdict::RuntimeError
            )
            && self.settings.confined
        {
            program::ensure_runs_confined(&answer.language, self.stop)?;
        }
        judgement
            .notes
            .extend(hints::for_rejection(answer, &judgement, self.settings));
        Ok(Judgement {
            cases: cases.len(),
            elapsed: started.elapsed(),
            ..judgement
        })
    }

    fn run(
        &self,
        answer: &Answer,
        program: &Program,
        cases: &[Case],
        keeps_output: bool,
    ) -> Result<Result<CaseResults, CompileError>> {
        let judging = || Judging {
            program,
            cases,
            settings: self.settings,
            grader: Grader::new(answer, self.settings),
            scheduler: Scheduler::new(self, cases.len(), keeps_output),
        };
        if answer.function {
            return judging().call_function();
        }
        let results = match judging().run_program(self.settings.warm)? {
            Some(results) => results,
            None => judging()
                .run_program(false)?
                .context("plain starts cannot disagree")?,
        };
        // An interpreter reports a syntax error as it does a crash.
        if let [
            (
                0,
                Failure {
                    verdict: Verdict::RuntimeError,
                    printed_nothing: true,
                    ..
                },
            ),
            ..,
        ] = results.failures[..]
            && let Some(error) = program.syntax_error(self.stop)?
        {
            return Ok(Err(error));
        }
        Ok(Ok(results))
    }
}

fn recipe<'a>(answer: &'a Answer, parameters: &'a [Shape], settings: &'a Settings) -> Recipe<'a> {
    Recipe {
        language: &answer.language,
        source: &answer.source.bytes,
        path: &answer.path,
        parameters: answer.function.then_some(parameters),
        companions: &[],
        flags: &settings.flags,
        confined: settings.confined,
        cached: true,
    }
}

/// What the arguments of a compiled function look like. The stored cases count too, so that the
/// types do not depend on which cases are run.
fn parameters(answer: &Answer, cases: &[Case]) -> Result<Vec<Shape>> {
    if !answer.function || answer.language.build.is_none() {
        return Ok(Vec::new());
    }
    let mut shapes: Option<Vec<Shape>> = None;
    for case in answer.puzzle.listed()?.iter().chain(cases) {
        let values = answer.puzzle.arguments.json(&case.input.read()?)?;
        let seen: Vec<Shape> = (values.iter())
            .map(|value| Ok(Shape::of(&serde_json::from_str(value)?)))
            .collect::<Result<_>>()?;
        shapes = Some(match shapes {
            None => seen,
            Some(known) if known.len() != seen.len() => vec![Shape::Mixed],
            Some(known) => known.into_iter().zip(seen).map(|(a, b)| a.or(b)).collect(),
        });
    }
    Ok(shapes.unwrap_or_default())
}
