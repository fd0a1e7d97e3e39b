//! An executor for tests, which starts no process.

use std::time::Duration;

use anyhow::Result;

use super::{Executor, Origin, Response, Returned};
use crate::process::{End, Execution, ShouldStop};
use crate::program::Invocation;

/// Answers each invocation by a Rust function.
pub struct FakeExecutor<F> {
    respond: F,
    /// The kind of process that it pretends to use for its next invocation.
    origin: Origin,
}

impl<F: Fn(&Invocation, Origin) -> Result<Execution> + Send> FakeExecutor<F> {
    /// `Origin::AfterCalls(0)` pretends to call a function, and counts the calls.
    pub fn new(origin: Origin, respond: F) -> FakeExecutor<F> {
        FakeExecutor { respond, origin }
    }

    fn respond(&self, invocation: &Invocation, origin: Origin) -> Result<Response> {
        let execution = (self.respond)(invocation, origin)?;
        Ok(Response {
            execution,
            returned: Returned::Nothing,
            origin,
        })
    }
}

impl<F: Fn(&Invocation, Origin) -> Result<Execution> + Send> Executor for FakeExecutor<F> {
    fn execute(&mut self, invocation: &Invocation, _stop: ShouldStop) -> Result<Response> {
        let origin = self.origin;
        if let Origin::AfterCalls(calls) = &mut self.origin {
            *calls += 1;
        }
        match origin {
            Origin::AfterCalls(0) => self.respond(invocation, Origin::NewProcess),
            origin => self.respond(invocation, origin),
        }
    }

    fn execute_in_new_process(
        &mut self,
        invocation: &Invocation,
        _stop: ShouldStop,
    ) -> Result<Response> {
        self.respond(invocation, Origin::NewProcess)
    }

    fn forget_earlier_calls(&mut self) {
        if let Origin::AfterCalls(calls) = &mut self.origin {
            *calls = 0;
        }
    }
}

/// An execution that prints `stdout` and ends well.
pub fn printing(stdout: &[u8]) -> Execution {
    Execution {
        end: End::SUCCESS,
        stdout: stdout.to_vec(),
        stderr: String::new(),
        cpu: Duration::ZERO,
    }
}
