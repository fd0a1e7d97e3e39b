//! One running fork server, and what it says.
//!
//! It is a [`Server`] whose first line is `ready`. For each case it forks, waits for the child, and
//! replies with one of these lines:
//!
//! | Reply | Meaning |
//! | --- | --- |
//! | A number | The child's wait status |
//! | Three numbers | That status, the child's CPU time in microseconds, and its peak in kilobytes |
//! | `strays` | The child left a process behind |
//! | `signalled` | The child sent the server a signal |
//!
//! A server that always gives the three numbers starts with `ready with usage`. The server of a
//! Python script finds each case's arguments in the value file.

use std::time::Duration;

use anyhow::Result;

use crate::process::{
    CommandLine, End, Execution, KB, Limit, Limits, Reply, Server, ShouldStop, Usage,
};
use crate::program::{Invocation, Program};

/// The server's own work is small, so it gets the CPU time of this many cases.
const SERVER_CPU_IN_CASES: u64 = 2;
/// The system rounds a running process's CPU time down to this.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Forks share their parent's hash seed, random state and addresses. So each seed takes a server
/// of its own, even in a language that is not told the seed.
pub struct ForkServer {
    server: Server,
    pub seed: u32,
    pub command: CommandLine,
    /// What it used before its first fork, which a plain start would use for each case.
    pub startup: Usage,
    pub reports_usage: bool,
}

/// What came of a request to fork.
pub enum Fork {
    /// The child ended by itself. Its peak is 0 where the server does not report that.
    Ended { execution: Execution, peak: u64 },
    /// The server is gone, or was stopped at a limit.
    Stopped(Execution),
    /// The child did this, after which the server cannot be trusted.
    Disturbed(&'static str),
}

/// What came of starting a server.
pub enum Start {
    Ready(Box<ForkServer>),
    /// With the reason, for the log.
    Useless(String),
}

impl ForkServer {
    pub fn start(
        program: &Program,
        command: CommandLine,
        seed: u32,
        limits: &Limits,
        stop: ShouldStop,
    ) -> Result<Start> {
        if command.would_ignore_library() {
            let reason = "the program is not linked dynamically with the GNU C library";
            return Ok(Start::Useless(reason.into()));
        }
        let (server, Reply { line, run, .. }) =
            Server::start(&program.access, &command, limits, SERVER_CPU_IN_CASES, stop)?;
        let Some(greeting) = line else {
            return Ok(Start::Useless(format!(
                "the server {} {}",
                run.end,
                run.stderr.trim()
            )));
        };
        if !run.stdout.is_empty() {
            return Ok(Start::Useless("the server printed before it forked".into()));
        }
        let Some(mut startup) = server.usage() else {
            return Ok(Start::Useless("the server cannot be measured".into()));
        };
        startup.cpu += CLOCK_TICK;
        tracing::debug!("a fork server is ready for seed {seed}");
        Ok(Start::Ready(Box::new(ForkServer {
            server,
            seed,
            command,
            startup,
            reports_usage: greeting == "ready with usage",
        })))
    }

    pub fn fork(
        &mut self,
        invocation: &Invocation,
        arguments: &[u8],
        limits: &Limits,
        stop: ShouldStop,
    ) -> Result<Fork> {
        let reply = self
            .server
            .ask_to_fork(&invocation.stdin, arguments, limits, stop)?;
        let Some(line) = reply.line else {
            return Ok(Fork::Stopped(reply.run));
        };
        let mut fork = read_reply(&line, reply.run);
        if let Fork::Ended { execution, .. } = &mut fork
            && self.server.sweep()? > limits.output
        {
            execution.end = End::LimitExceeded(Limit::Output);
        }
        Ok(fork)
    }
}

fn read_reply(line: &str, mut execution: Execution) -> Fork {
    match line {
        "strays" => return Fork::Disturbed("left a process behind"),
        "signalled" => return Fork::Disturbed("signalled the server"),
        _ => {}
    }
    let numbers: Result<Vec<u32>, _> = line.split(' ').map(str::parse).collect();
    let mut peak = 0;
    let status = match numbers.unwrap_or_default()[..] {
        [status] => status,
        [status, microseconds, kilobytes] => {
            execution.cpu = Duration::from_micros(microseconds.into());
            peak = u64::from(kilobytes) * KB;
            status
        }
        _ => return Fork::Disturbed("got a reply that cannot be read"),
    };
    execution.end = End::from_wait(status as i32);
    Fork::Ended { execution, peak }
}
