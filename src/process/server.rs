//! A process that stays alive and serves many cases, each under its own limits.
//!
//! For each case golfcheck refills standard input, empties the other files and sends one byte
//! on descriptor 3, a socket. The server answers there with one line, as it does once when it
//! has started. It may leave a value in descriptor 4, a file.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;

use anyhow::Result;

use super::child::{Child, CpuBudget, WaitResult};
use super::monitor::Monitor;
use super::streams::{self, Streams};
use super::{Access, Cancelled, CommandLine, End, Execution, Limits, Sandbox, ShouldStop, system};

pub struct Server {
    // Dropped first, so that nothing writes to the cell while it is removed.
    child: Child,
    sandbox: Sandbox,
    streams: Streams,
    control: UnixStream,
    value: File,
}

pub struct Reply {
    /// The server's line. `None` means that it is dead, and `run.end` tells why.
    pub line: Option<String>,
    pub value: Vec<u8>,
    pub run: Execution,
}

impl Server {
    /// Starts a server, and waits for its first line. One process may need the time of `runs` cases.
    pub fn start(
        access: &Access,
        command: &CommandLine,
        limits: &Limits,
        runs: u64,
        stop: ShouldStop,
    ) -> Result<(Server, Reply)> {
        let (sandbox, streams) = (Sandbox::new(access)?, Streams::new(b"")?);
        let (control, theirs) = UnixStream::pair()?;
        let value = system::anonymous_file()?;
        let channels = [theirs.as_raw_fd(), value.as_raw_fd()];
        let child = sandbox.spawn(
            command,
            &streams,
            &channels,
            (limits, CpuBudget::Serving(runs)),
        )?;
        drop(theirs);
        control.set_nonblocking(true)?;
        let mut server = Server {
            child,
            sandbox,
            streams,
            control,
            value,
        };
        let reply = server.reply(limits, stop)?;
        Ok((server, reply))
    }

    /// Serves one case. After an error or a reply with no line, the server must be dropped.
    pub fn ask(&mut self, input: &[u8], limits: &Limits, stop: ShouldStop) -> Result<Reply> {
        Cancelled::check(stop)?;
        self.streams.reset(input)?;
        streams::clear(&self.value)?;
        // A dead server shows in the reply.
        let _ = self.control.write(b"\n");
        self.reply(limits, stop)
    }

    /// Empties the scratch folder, and returns the size of the largest file that was in it.
    pub fn sweep(&self) -> Result<u64> {
        self.sandbox.sweep()
    }

    fn reply(&mut self, limits: &Limits, stop: ShouldStop) -> Result<Reply> {
        let mut monitor = Monitor::from_now(limits, &self.streams);
        let mut line = None;
        if monitor.wait(&self.child, Some(self.control.as_raw_fd()), stop)? == WaitResult::Readable
        {
            let mut buffer = [0; 64];
            match self.control.read(&mut buffer) {
                Ok(length @ 1..) => line = Some(buffer[..length].trim_ascii().to_vec()),
                // It has closed the socket, and is probably on its way out.
                _ => _ = monitor.wait(&self.child, None, stop)?,
            }
        }
        let mut largest = streams::size(&self.value)?;
        let mut end = End::SUCCESS;
        if line.is_none() {
            end = monitor.finish(&mut self.child);
            largest = largest.max(self.sandbox.sweep()?);
        }
        let (end, cpu) = monitor.settle(end, largest)?;
        let line = line.filter(|_| end == End::SUCCESS);
        Ok(Reply {
            value: if line.is_some() {
                streams::contents(&self.value)?
            } else {
                Vec::new()
            },
            line: line.map(|line| String::from_utf8_lossy(&line).into_owned()),
            run: self.streams.collect(end, cpu)?,
        })
    }
}
