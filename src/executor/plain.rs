//! A plain start: a new process for each case.

use std::sync::Arc;

use anyhow::Result;

use super::{Executor, Origin, Response, Returned};
use crate::process::{Sandbox, ShouldStop};
use crate::program::{Invocation, Program};

/// Starts the program's command in one sandbox, which is emptied after each case.
pub struct PlainExecutor {
    program: Arc<Program>,
    sandbox: Sandbox,
}

impl PlainExecutor {
    pub fn new(program: Arc<Program>) -> Result<PlainExecutor> {
        let sandbox = program.sandbox()?;
        Ok(PlainExecutor { program, sandbox })
    }
}

impl Executor for PlainExecutor {
    fn execute(&mut self, invocation: &Invocation, stop: ShouldStop) -> Result<Response> {
        let command = self.program.command(invocation);
        let execution = self
            .sandbox
            .run(&command, &invocation.stdin, &invocation.limits, stop)?;
        Ok(Response::new(
            &self.program,
            execution,
            Returned::Nothing,
            Origin::NewProcess,
        ))
    }

    fn execute_in_new_process(
        &mut self,
        invocation: &Invocation,
        stop: ShouldStop,
    ) -> Result<Response> {
        self.execute(invocation, stop)
    }
}
