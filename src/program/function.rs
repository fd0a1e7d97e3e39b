//! Calls a function answer many times in one process, through its language's wrapper.
//!
//! A wrapper is a [`Server`]. It first says `ready`, or `invalid` if the source holds no function.
//! Each case's standard input is then a JSON list of the arguments. The wrapper calls the function
//! and says `text` or `json` for the kind of value that it left, or `threw`.

use anyhow::Result;

use super::{Invocation, Program};
use crate::build::CompileError;
use crate::process::{End, Execution, Limit, Limits, Server, ShouldStop};

const MOST_CALLS: u64 = 1024;

pub struct Caller<'a> {
    program: &'a Program,
    server: Server,
}

#[derive(Debug)]
pub enum Returned {
    Text(Vec<u8>),
    /// Empty where the function returned nothing.
    Json(Vec<u8>),
    Threw,
    /// The process is gone, and the [`Caller`] with it.
    Died,
}

pub struct Call {
    pub run: Execution,
    pub returned: Returned,
}

/// Why there is no function to call.
pub enum Unloaded {
    Invalid(CompileError),
    Died(Execution),
}

impl<'a> Caller<'a> {
    pub fn start(
        program: &'a Program,
        start: Invocation,
        stop: ShouldStop,
    ) -> Result<Result<Caller<'a>, Unloaded>> {
        let (server, reply) = Server::start(
            &program.access,
            &program.command(start),
            start.limits,
            MOST_CALLS,
            stop,
        )?;
        let run = program.tidy(reply.run);
        Ok(match reply.line.as_deref() {
            Some("ready") => Ok(Caller { program, server }),
            Some(_) => Err(Unloaded::Invalid(CompileError(run.stderr))),
            None => Err(Unloaded::Died(run)),
        })
    }

    /// `arguments` are JSON texts.
    pub fn call(
        &mut self,
        arguments: &[String],
        limits: &Limits,
        stop: ShouldStop,
    ) -> Result<Call> {
        let request = format!("[{}]", arguments.join(","));
        let reply = self.server.ask(request.as_bytes(), limits, stop)?;
        let mut run = self.program.tidy(reply.run);
        let mut returned = match reply.line.as_deref() {
            Some("text") => Returned::Text(reply.value),
            Some("json") => Returned::Json(reply.value),
            Some(_) => Returned::Threw,
            None => Returned::Died,
        };
        // Writing a file past the limit shows as an exception.
        if matches!(returned, Returned::Threw) && self.server.sweep()? > limits.output {
            (run.end, returned) = (End::LimitExceeded(Limit::Output), Returned::Died);
        }
        Ok(Call { run, returned })
    }
}
