//! Forks each case from an interpreter that has already started.
//!
//! This only ever speeds up ordinary, quick cases. Whatever is slow, large or odd is handed back,
//! for a plain start to measure.

use std::time::Duration;

use anyhow::Result;

use super::{Invocation, Program};
use crate::process::{End, Execution, Limits, MB, Server, ShouldStop};

/// Past this, starting the interpreter is a small part of a case.
const FORK_TIME_LIMIT: Duration = Duration::from_millis(150);
/// After so many cases in a row were handed back, the rest are likely to be as well.
const MOST_MISSES: u32 = 3;
/// A fork's memory is only sampled. It gets a third of the limit, and the rest must be more than
/// it can touch between two samples.
const LEAST_MEMORY: u64 = 128 * MB;

#[derive(Default)]
pub struct WarmStart {
    /// Forks share their parent's hash seed, so a new seed takes a new server.
    server: Option<(u32, Server)>,
    misses: u32,
}

impl WarmStart {
    /// `None` where the case needs a plain start.
    pub fn run(
        &mut self,
        program: &Program,
        start: Invocation,
        stop: ShouldStop,
    ) -> Result<Option<Execution>> {
        if self.misses >= MOST_MISSES || start.limits.memory < LEAST_MEMORY {
            return Ok(None);
        }
        let time = FORK_TIME_LIMIT.min(start.limits.time / 2);
        let limits = Limits {
            time,
            wall: time,
            memory: start.limits.memory / 3,
            ..*start.limits
        };
        let run = self.fork(program, start, &limits, stop)?;
        self.misses = if run.is_none() { self.misses + 1 } else { 0 };
        Ok(run)
    }

    /// `None` where the fork passed `limits`, died of a signal, or left a process behind.
    pub fn fork(
        &mut self,
        program: &Program,
        start: Invocation,
        limits: &Limits,
        stop: ShouldStop,
    ) -> Result<Option<Execution>> {
        let mut server = match self.server.take() {
            Some((seed, server)) if seed == start.seed => server,
            _ => {
                let Some(warm) = &program.language.warm else {
                    return Ok(None);
                };
                let command = program.expand(&warm.run, start);
                match Server::start(&program.access, &command, start.limits, 2, stop)? {
                    (server, reply) if reply.line.is_some() => server,
                    _ => return Ok(None),
                }
            }
        };
        let mut reply = server.ask(start.input, limits, stop)?;
        let Some(Ok(status)) = reply.line.map(|line| line.parse()) else {
            return Ok(None);
        };
        reply.run.end = End::from_wait(status);
        let ordinary = server.sweep()? <= limits.output && matches!(reply.run.end, End::Exit(_));
        self.server = Some((start.seed, server));
        Ok(ordinary.then_some(reply.run))
    }
}
