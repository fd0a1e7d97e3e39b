//! Forks each case from a program that has already started, which is its [`server`].
//!
//! Forking only speeds up quick, ordinary cases. Any other case is run again by a plain start,
//! which can measure it exactly. `docs/forking.md` lists the guards.

mod allowance;
mod server;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::plain::PlainExecutor;
use super::{Executor, Forking, Origin, Response, Returned};
use crate::process::{End, Execution, Limits, ShouldStop};
use crate::program::{Invocation, Program};
use allowance::StartCost;
use server::{Fork, ForkServer, Start};

/// After so many cases in a row needed a plain start, the rest are likely to as well.
const MOST_MISSES: u32 = 3;

/// Forks where it can, and else starts plainly.
pub struct ForkExecutor {
    program: Arc<Program>,
    forking: Forking,
    startup: Limits,
    plain: PlainExecutor,
    server: Option<ForkServer>,
    misses_in_a_row: u32,
    /// The CPU time of this executor's first plain start.
    first_plain_start: Option<Duration>,
}

/// What came of trying to fork a case. The reasons are for the log.
enum Outcome {
    Finished(Execution),
    NeedsPlainStart(String),
    /// Another try would cost as much as this one, and fail again.
    ServerFailed(String),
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
            first_plain_start: None,
        })
    }

    fn fork(&mut self, invocation: &Invocation, stop: ShouldStop) -> Result<Outcome> {
        let needs_plain_start = |reason: &str| Ok(Outcome::NeedsPlainStart(reason.to_owned()));
        if invocation.limits.enough_numbers.is_some() {
            return needs_plain_start("the answer prints for ever");
        }
        let command = match self.program.server_command(invocation) {
            Ok(command) => command,
            Err(reason) => return needs_plain_start(reason),
        };
        let seed = invocation.seed;
        let mut server = match self.server.take().filter(|server| server.seed == seed) {
            Some(server) if server.command == command.server => server,
            Some(server) => {
                self.server = Some(server);
                return needs_plain_start("the case changes the server's command");
            }
            None => {
                match ForkServer::start(&self.program, command.server, seed, &self.startup, stop)? {
                    Start::Ready(server) => *server,
                    Start::Useless(reason) => return Ok(Outcome::ServerFailed(reason)),
                }
            }
        };
        let limits = match self.fork_limits(&server, &invocation.limits) {
            Ok(limits) => limits,
            Err(reason) => return Ok(Outcome::ServerFailed(reason.to_owned())),
        };
        match server.fork(invocation, &command.arguments, &limits, stop)? {
            Fork::Ended {
                mut execution,
                peak,
            } => {
                let is_near_a_limit = execution.cpu > limits.time || peak > limits.memory;
                execution.cpu += server.startup.cpu;
                self.server = Some(server);
                match execution.end {
                    _ if is_near_a_limit => needs_plain_start("the fork came near a limit"),
                    End::Exit(_) => Ok(Outcome::Finished(execution)),
                    end => needs_plain_start(&format!("the fork {end}")),
                }
            }
            Fork::Stopped(execution) => match execution.end {
                End::LimitExceeded(_) if self.forking == Forking::UpToLimits => {
                    Ok(Outcome::Finished(execution))
                }
                end => needs_plain_start(&format!("the fork {end}")),
            },
            Fork::Disturbed(deed) => needs_plain_start(&format!("the fork {deed}")),
        }
    }

    fn fork_limits(&self, server: &ForkServer, limits: &Limits) -> Result<Limits, &'static str> {
        if self.forking == Forking::UpToLimits {
            return Ok(*limits);
        }
        let cost = StartCost {
            server: server.startup,
            first_plain_start: self.first_plain_start.unwrap_or_default(),
            is_peak_exact: server.reports_usage,
        };
        cost.fork_limits(limits)
    }

    fn count_misses(&mut self, misses: u32, reason: &str) {
        tracing::debug!("fallback: a plain start, since {}", reason.trim());
        // A quick check runs another source each time, so one miss says nothing of the next.
        if self.forking == Forking::WellWithinLimits {
            self.misses_in_a_row += misses;
        }
        if self.misses_in_a_row >= MOST_MISSES {
            tracing::debug!("fallback: plain starts from here on");
            self.server = None;
        }
    }
}

impl Executor for ForkExecutor {
    fn execute(&mut self, invocation: &Invocation, stop: ShouldStop) -> Result<Response> {
        if self.misses_in_a_row < MOST_MISSES {
            match self.fork(invocation, stop)? {
                Outcome::Finished(execution) => {
                    self.misses_in_a_row = 0;
                    return Ok(Response::new(
                        &self.program,
                        execution,
                        Returned::Nothing,
                        Origin::Fork,
                    ));
                }
                Outcome::NeedsPlainStart(reason) => self.count_misses(1, &reason),
                Outcome::ServerFailed(reason) => self.count_misses(MOST_MISSES, &reason),
            }
        }
        self.execute_in_new_process(invocation, stop)
    }

    fn execute_in_new_process(
        &mut self,
        invocation: &Invocation,
        stop: ShouldStop,
    ) -> Result<Response> {
        let response = self.plain.execute(invocation, stop)?;
        self.first_plain_start.get_or_insert(response.execution.cpu);
        Ok(response)
    }

    fn replace_source(&mut self, source: &[u8]) -> Result<bool> {
        self.program.replace_source(source)?;
        Ok(true)
    }
}
