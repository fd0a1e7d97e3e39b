//! A process that stays alive and serves many cases, each under its own limits.
//!
//! For each case golfcheck refills standard input, empties the other files and sends one byte
//! on descriptor 3, a socket. The server answers there with one line, as it does once when it
//! has started. Descriptor 4 is a file, in which it may leave a value or find a fork's arguments.

use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result};

use super::child::{Child, Usage, WaitResult};
use super::monitor::Monitor;
use super::plan::{ChildFiles, Job, Role};
use super::streams::{OutputSizes, Outputs, Stream};
use super::{Access, Cancelled, CommandLine, End, Execution, Limits, Sandbox, ShouldStop, system};

/// The most bytes in a server's line.
const LONGEST_LINE: usize = 64;

/// A running server, with its sandbox and the files that it shares with golfcheck.
pub struct Server {
    /// `None` once it has died. It is dropped before the sandbox, so that nothing writes to the
    /// scratch folder while that is removed.
    child: Option<Child>,
    sandbox: Sandbox,
    stdin: Stream,
    outputs: Outputs,
    control: UnixStream,
    value: Stream,
    /// How much the last reply left in `outputs` and `value`. An empty file is not emptied again.
    output_sizes: OutputSizes,
    value_size: u64,
}

/// Makes the watch over one request.
type NewMonitor = for<'a> fn(&'a Limits, &'a Outputs) -> Monitor<'a>;
const FOR_REQUEST: NewMonitor = |limits, outputs| Monitor::for_request(limits, outputs);
const FOR_FORK: NewMonitor = |limits, outputs| Monitor::for_fork(limits, outputs);

/// What came of starting a [`Server`], or of one request to it.
pub struct Reply {
    /// The server's line. `None` means that it can serve no more, and `run.end` tells why.
    pub line: Option<String>,
    /// What the server left in its value file.
    pub value: Vec<u8>,
    pub run: Execution,
}

impl Server {
    /// Starts a server, and waits for its first line. It may use the CPU time of `runs` cases.
    pub fn start(
        access: &Access,
        command: &CommandLine,
        limits: &Limits,
        runs: u64,
        stop: ShouldStop,
    ) -> Result<(Server, Reply)> {
        let sandbox = Sandbox::new(access)?;
        let stdin = Stream::empty()?;
        let outputs = Outputs::new()?;
        let value = Stream::empty()?;
        let (control, servers_end) = UnixStream::pair()?;
        let child = sandbox.spawn(&Job {
            command,
            files: ChildFiles {
                standard: [
                    stdin.as_fd(),
                    outputs.stdout.as_fd(),
                    outputs.stderr.as_fd(),
                ],
                channels: Some([servers_end.as_fd(), value.as_fd()]),
            },
            limits,
            role: Role::Server { runs },
        })?;
        drop(servers_end);
        control.set_nonblocking(true)?;
        let mut server = Server {
            child: Some(child),
            sandbox,
            stdin,
            outputs,
            control,
            value,
            output_sizes: OutputSizes::default(),
            value_size: 0,
        };
        let reply = server.await_reply(FOR_REQUEST, limits, stop)?;
        Ok((server, reply))
    }

    /// Serves one case. After an error or a reply with no line, the server must be dropped.
    pub fn ask(&mut self, input: &[u8], limits: &Limits, stop: ShouldStop) -> Result<Reply> {
        Cancelled::check(stop)?;
        self.send(input, b"")?;
        self.await_reply(FOR_REQUEST, limits, stop)
    }

    /// Like [`Server::ask`], for a server that runs the case in a child.
    pub fn ask_to_fork(
        &mut self,
        input: &[u8],
        arguments: &[u8],
        limits: &Limits,
        stop: ShouldStop,
    ) -> Result<Reply> {
        Cancelled::check(stop)?;
        self.send(input, arguments)?;
        self.await_reply(FOR_FORK, limits, stop)
    }

    /// What the server has used so far, where the system tells.
    pub fn usage(&self) -> Option<Usage> {
        system::process_usage(self.child.as_ref()?.pid())
    }

    fn send(&self, input: &[u8], value: &[u8]) -> Result<()> {
        self.stdin.refill(input)?;
        if self.output_sizes.stdout > 0 {
            self.outputs.stdout.clear()?;
        }
        if self.output_sizes.stderr > 0 {
            self.outputs.stderr.clear()?;
        }
        if self.value_size > 0 || !value.is_empty() {
            self.value.refill(value)?;
        }
        // If the server is dead, the reply shows it.
        let _ = (&self.control).write(b"\n");
        Ok(())
    }

    /// Empties the scratch folder, and returns the size of the largest file that was in it.
    pub fn sweep(&self) -> Result<u64> {
        self.sandbox.sweep()
    }

    fn await_reply(
        &mut self,
        new_monitor: NewMonitor,
        limits: &Limits,
        stop: ShouldStop,
    ) -> Result<Reply> {
        let child = self.child.take().context("the server has already ended")?;
        let mut monitor = new_monitor(limits, &self.outputs);
        let line = self.await_line(&child, &mut monitor, stop)?;
        let mut end = End::SUCCESS;
        let mut largest_file = 0;
        if line.is_some() {
            self.child = Some(child);
        } else {
            end = monitor.finish(child);
            largest_file = self.sandbox.sweep()?;
        }
        let sizes = self.outputs.sizes()?;
        let value_size = self.value.size()?;
        self.output_sizes = sizes;
        self.value_size = value_size;
        let largest_output = sizes.largest().max(value_size).max(largest_file);
        let end = monitor.account.settle(end, largest_output);
        let run = self.outputs.collect(sizes, end, monitor.account.cpu())?;
        if line.is_none() || end != End::SUCCESS {
            return Ok(Reply {
                line: None,
                value: Vec::new(),
                run,
            });
        }
        let value = self.value.read(0, value_size)?;
        Ok(Reply { line, value, run })
    }

    /// `None` where the server ended or exceeded a limit without a word.
    fn await_line(
        &self,
        child: &Child,
        monitor: &mut Monitor,
        stop: ShouldStop,
    ) -> Result<Option<String>> {
        if monitor.wait(child, Some(self.control.as_fd()), stop)? != WaitResult::Readable {
            return Ok(None);
        }
        let mut buffer = [0; LONGEST_LINE];
        if let Ok(length @ 1..) = (&self.control).read(&mut buffer) {
            let line = buffer[..length].trim_ascii();
            return Ok(Some(String::from_utf8_lossy(line).into_owned()));
        }
        // The server has closed the socket, so it is probably about to end.
        monitor.wait(child, None, stop)?;
        Ok(None)
    }
}
