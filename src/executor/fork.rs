//! Forks each case from an interpreter that has already started.
//!
//! The interpreter runs a [`Server`], which replies to each case with the child's wait status, or
//! with `strays` if the child left a process behind. Forking only speeds up quick, ordinary cases.
//! Any other case is run again by a plain start, which can measure it exactly.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::plain::PlainExecutor;
use super::{Executor, Forking, Origin, Response, Returned};
use crate::process::{End, Execution, Limit, Limits, MB, Server, ShouldStop};
use crate::program::{Invocation, Program};

/// Past this, starting the interpreter is a small part of a case.
const FORK_TIME_LIMIT: Duration = Duration::from_millis(150);
/// A fork may use this fraction of the time limit, since the interpreter's start is not counted.
const TIME_DIVISOR: u32 = 2;
/// A fork's memory is only sampled, so it may use only this fraction of the limit.
const MEMORY_DIVISOR: u64 = 3;
/// Under a smaller limit, a fork could use up the rest between two samples.
const LEAST_MEMORY_LIMIT: u64 = 128 * MB;
/// After so many cases in a row needed a plain start, the rest are likely to as well.
const MOST_MISSES: u32 = 3;
/// The server's own work is small, so it gets the CPU time of this many cases.
const SERVER_CPU_IN_CASES: u64 = 2;

/// Forks where it can, and else starts plainly.
pub struct ForkExecutor {
    program: Arc<Program>,
    forking: Forking,
    startup: Limits,
    plain: PlainExecutor,
    server: Option<SeededServer>,
    misses_in_a_row: u32,
}

/// Forks share their parent's hash seed, so each seed takes a server of its own.
struct SeededServer {
    seed: u32,
    server: Server,
}

/// What came of trying to fork a case.
enum Fork {
    Finished(Execution),
    /// With the reason, for the log.
    NeedsPlainStart(String),
}

impl ForkExecutor {
    pub fn new(program: Arc<Program>, forking: Forking, startup: Limits) -> Result<ForkExecutor> {
        let plain = PlainExecutor::new(program.clone())?;
        Ok(ForkExecutor {
            program,
            forking,
            startup,
            plain,
            server: None,
            misses_in_a_row: 0,
        })
    }

    fn fork(&mut self, invocation: &Invocation, stop: ShouldStop) -> Result<Fork> {
        let needs_plain_start = |reason: &str| Ok(Fork::NeedsPlainStart(reason.to_owned()));
        if self.forking == Forking::WellWithinLimits
            && invocation.limits.memory < LEAST_MEMORY_LIMIT
        {
            return needs_plain_start("the memory limit is too small to measure in a fork");
        }
        if !invocation.arguments.is_empty() {
            return needs_plain_start("the case has arguments");
        }
        let mut server = match self.server.take() {
            Some(SeededServer { seed, server }) if seed == invocation.seed => server,
            _ => {
                let command = self
                    .program
                    .server_command(invocation)
                    .context("the language has no server")?;
                let (server, greeting) = Server::start(
                    &self.program.access,
                    &command,
                    &self.startup,
                    SERVER_CPU_IN_CASES,
                    stop,
                )?;
                if greeting.line.is_none() {
                    let Execution { end, stderr, .. } = greeting.run;
                    return needs_plain_start(format!("the server {end} {stderr}").trim());
                }
                server
            }
        };
        let limits = self.fork_limits(&invocation.limits);
        let reply = server.ask(&invocation.stdin, &limits, stop)?;
        let mut execution = reply.run;
        let Some(line) = reply.line else {
            if self.forking == Forking::UpToLimits && matches!(execution.end, End::LimitExceeded(_))
            {
                return Ok(Fork::Finished(execution));
            }
            return needs_plain_start(&format!("the fork {}", execution.end));
        };
        let Ok(status) = line.parse() else {
            return needs_plain_start("the fork left a process behind");
        };
        execution.end = End::from_wait(status);
        if server.sweep()? > limits.output {
            execution.end = End::LimitExceeded(Limit::Output);
        }
        self.server = Some(SeededServer {
            seed: invocation.seed,
            server,
        });
        match execution.end {
            End::Exit(_) => Ok(Fork::Finished(execution)),
            end => needs_plain_start(&format!("the fork {end}")),
        }
    }

    fn fork_limits(&self, limits: &Limits) -> Limits {
        if self.forking == Forking::UpToLimits {
            return *limits;
        }
        let time = FORK_TIME_LIMIT.min(limits.time / TIME_DIVISOR);
        Limits {
            time,
            wall: time,
            memory: limits.memory / MEMORY_DIVISOR,
            ..*limits
        }
    }
}

impl Executor for ForkExecutor {
    fn execute(&mut self, invocation: &Invocation, stop: ShouldStop) -> Result<Response> {
        if self.misses_in_a_row >= MOST_MISSES {
            return self.plain.execute(invocation, stop);
        }
        match self.fork(invocation, stop)? {
            Fork::Finished(execution) => {
                self.misses_in_a_row = 0;
                Ok(Response::new(
                    &self.program,
                    execution,
                    Returned::Nothing,
                    Origin::Fork,
                ))
            }
            Fork::NeedsPlainStart(reason) => {
                tracing::debug!("fallback: a plain start, since {reason}");
                // A quick check runs another source each time, so one miss says nothing of the next.
                if self.forking == Forking::WellWithinLimits {
                    self.misses_in_a_row += 1;
                }
                if self.misses_in_a_row == MOST_MISSES {
                    tracing::debug!("fallback: plain starts from here on");
                }
                self.plain.execute(invocation, stop)
            }
        }
    }

    fn execute_in_new_process(
        &mut self,
        invocation: &Invocation,
        stop: ShouldStop,
    ) -> Result<Response> {
        self.plain.execute(invocation, stop)
    }
}
