//! An answer that is built once, and then run on any case under its convention.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::attempt::{recipe, shapes};
use super::grade::{self, Grader};
use super::{Failure, Settings};
use crate::answer::Answer;
use crate::build::Build;
use crate::convention::Convention;
use crate::executor::{self, Executor, Response};
use crate::process::ShouldStop;
use crate::program::{Invocation, Program};
use crate::puzzle::Case;

/// Several threads may share one. Each runs it through an executor of its own.
pub struct Contestant<'a> {
    pub answer: &'a Answer,
    pub convention: Convention,
    settings: &'a Settings,
    program: Arc<Program>,
}

impl<'a> Contestant<'a> {
    /// The answer is known to build. A compiled function's types are made to fit `cases`.
    pub fn build(
        answer: &'a Answer,
        settings: &'a Settings,
        convention: Convention,
        cases: &[Case],
        stop: ShouldStop,
    ) -> Result<Contestant<'a>> {
        let shapes = shapes(answer, &convention, cases)?;
        let source = answer.source.program();
        let program = match recipe(answer, &source, &shapes, settings, &convention).prepare(stop)? {
            Build::Ready(program) => Arc::new(program),
            Build::Failed(message) => bail!("cannot build {}: {message}", answer.path.display()),
        };
        Ok(Contestant {
            answer,
            convention,
            settings,
            program,
        })
    }

    pub fn executor(&self) -> Result<Box<dyn Executor>> {
        let limits = grade::limits(self.answer, self.settings);
        executor::for_program(&self.program, self.settings.forking(), limits)
    }

    /// `time` may shorten the answer's time limit.
    pub fn invocation(&self, case: &Case, time: Option<Duration>) -> Result<Invocation> {
        let mut invocation = self.grader().invocation(case, self.settings.first_seed)?;
        if let Some(time) = time {
            invocation.limits = invocation.limits.with_time_at_most(time);
        }
        Ok(invocation)
    }

    /// `None` if the response passes the case, as it would in a judging.
    pub fn find_failure(&self, case: &Case, response: &Response) -> Result<Option<Failure>> {
        self.grader().find_failure(case, response)
    }

    fn grader(&self) -> Grader<'_> {
        Grader::new(self.answer, self.settings, &self.convention)
    }
}
