//! A quick look at many versions of one answer. It can reject a version, but only a full judging
//! accepts one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::attempt::{recipe, shapes};
use super::grade::{self, Grader};
use super::{Settings, Verdict};
use crate::answer::Answer;
use crate::build::Build;
use crate::convention::Convention;
use crate::executor::{self, Executor, Forking};
use crate::process::ShouldStop;
use crate::program::{Program, Recipe};
use crate::puzzle::Case;
use crate::value::Shape;

/// A case, and how much CPU time a version may take over it.
#[derive(Debug, Clone)]
pub struct Probe {
    pub case: Case,
    pub time_limit: Option<Duration>,
}

/// How a version did on some probes.
pub enum QuickResult {
    /// With the time that each probe took.
    Passed(Vec<Duration>),
    /// With the index of the probe.
    FailedAt(usize),
    /// It does not compile, holds no function, or is forbidden.
    Unbuilt,
}

/// Runs versions of an answer on probes, all under one convention.
pub struct QuickCheck<'a> {
    answer: &'a Answer,
    settings: Settings,
    convention: Convention,
    shapes: Vec<Shape>,
    /// A program that forks serves every version, so it is kept from one to the next.
    kept: Option<Loaded>,
}

/// A version that is ready to run.
struct Loaded {
    executor: Box<dyn Executor>,
    program: Arc<Program>,
}

impl<'a> QuickCheck<'a> {
    pub fn new(
        answer: &'a Answer,
        settings: &Settings,
        convention: Convention,
        cases: &[Case],
    ) -> Result<QuickCheck<'a>> {
        Ok(QuickCheck {
            answer,
            settings: Settings {
                checker_failure_rejects: true,
                ..settings.clone()
            },
            shapes: shapes(answer, &convention, cases)?,
            convention,
            kept: None,
        })
    }

    /// Runs `probes` in order, up to the first that fails.
    pub fn run(
        &mut self,
        source: &[u8],
        probes: &[Probe],
        stop: ShouldStop,
    ) -> Result<QuickResult> {
        if self
            .answer
            .puzzle
            .source_rules
            .find_forbidden(source)
            .is_some()
        {
            return Ok(QuickResult::Unbuilt);
        }
        let version = self.answer.with_code(source);
        let Build::Ready(mut loaded) = self.load(&version.source.program(), stop)? else {
            return Ok(QuickResult::Unbuilt);
        };
        let result = self.run_probes(&version, &mut *loaded.executor, probes, stop)?;
        if loaded.program.can_fork() {
            self.kept = Some(loaded);
        }
        Ok(result)
    }

    fn load(&mut self, source: &[u8], stop: ShouldStop) -> Result<Build<Loaded>> {
        if let Some(kept) = self.kept.take() {
            kept.program.replace_source(source)?;
            return Ok(Build::Ready(kept));
        }
        let original = recipe(
            self.answer,
            source,
            &self.shapes,
            &self.settings,
            &self.convention,
        );
        let version = Recipe {
            cached: false,
            ..original
        };
        let program = match version.prepare(stop)? {
            Build::Ready(program) => Arc::new(program),
            Build::Failed(message) => return Ok(Build::Failed(message)),
        };
        let forking = if self.settings.may_fork {
            Forking::UpToLimits
        } else {
            Forking::Never
        };
        let limits = grade::limits(self.answer, &self.settings);
        let executor = executor::for_program(&program, forking, limits)?;
        Ok(Build::Ready(Loaded { executor, program }))
    }

    fn run_probes(
        &self,
        version: &Answer,
        executor: &mut dyn Executor,
        probes: &[Probe],
        stop: ShouldStop,
    ) -> Result<QuickResult> {
        let grader = Grader::new(version, &self.settings, &self.convention);
        let mut times = Vec::new();
        for (index, probe) in probes.iter().enumerate() {
            let mut invocation = grader.invocation(&probe.case, self.settings.first_seed)?;
            if let Some(time) = probe.time_limit {
                invocation.limits = invocation.limits.with_time_at_most(time);
            }
            let started = Instant::now();
            let response = executor.execute(&invocation, stop)?;
            match grader.grade(&probe.case, response)?.verdict() {
                Verdict::Accepted => times.push(started.elapsed()),
                Verdict::CompileError => return Ok(QuickResult::Unbuilt),
                _ => return Ok(QuickResult::FailedAt(index)),
            }
        }
        Ok(QuickResult::Passed(times))
    }
}
