//! A scratch folder and the confinement around it, used for one run after another.

use std::os::fd::AsFd;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::child::Child;
use super::monitor::Monitor;
use super::pipe::InputPipe;
use super::plan::{ChildFiles, Job, Plan, Role};
use super::scratch::{self, Scratch};
use super::streams::{Input, Outputs, Stream};
use super::system::Confinement;
use super::{Access, Cancelled, CommandLine, Execution, Limits, ShouldStop};

/// A link to `/dev` in the scratch folder.
/// Baekjoon runs answers in `/`, so `dev/stdin` works there without its slash.
const DEV_LINK: &str = "dev";

/// A place to run commands. It owns a [`Scratch`], so it defers Ctrl-C while it lives.
pub struct Sandbox {
    scratch: Scratch,
    workdir: PathBuf,
    confinement: Option<Confinement>,
    piped_stdin: bool,
}

impl Sandbox {
    pub fn new(access: &Access) -> Result<Sandbox> {
        let scratch = Scratch::new()?;
        let workdir = access
            .workdir
            .clone()
            .unwrap_or_else(|| scratch.path().to_owned());
        let confinement = if access.confined {
            let confinement = Confinement::new(&access.reads, &[scratch.path(), &workdir]);
            Some(confinement.context("cannot set up the sandbox; --no-sandbox runs without it")?)
        } else {
            None
        };
        let sandbox = Sandbox {
            scratch,
            workdir,
            confinement,
            piped_stdin: false,
        };
        sandbox.sweep()?;
        Ok(sandbox)
    }

    /// Chooses whether runs get their standard input as a pipe, in place of a file.
    pub fn with_piped_stdin(self, piped: bool) -> Sandbox {
        Sandbox {
            piped_stdin: piped,
            ..self
        }
    }

    /// The scratch folder.
    pub fn path(&self) -> &Path {
        self.scratch.path()
    }

    /// Runs a command to its end, and leaves the scratch folder empty.
    pub fn run(
        &self,
        command: &CommandLine,
        input: &[u8],
        limits: &Limits,
        stop: ShouldStop,
    ) -> Result<Execution> {
        let (execution, ()) = self.run_then(command, input, limits, stop, || ())?;
        Ok(execution)
    }

    /// Like [`Sandbox::run`], but calls `inspect` before the scratch folder is emptied.
    pub fn run_then<T>(
        &self,
        command: &CommandLine,
        input: &[u8],
        limits: &Limits,
        stop: ShouldStop,
        inspect: impl FnOnce() -> T,
    ) -> Result<(Execution, T)> {
        Cancelled::check(stop)?;
        let stdin = if self.piped_stdin {
            Input::Pipe(InputPipe::holding(input)?)
        } else {
            Input::File(Stream::holding(input)?)
        };
        let outputs = Outputs::new()?;
        let child = self.spawn(&Job {
            command,
            files: ChildFiles {
                standard: [
                    stdin.as_fd(),
                    outputs.stdout.as_fd(),
                    outputs.stderr.as_fd(),
                ],
                channels: None,
            },
            limits,
            role: Role::OneRun,
        })?;
        let mut monitor = Monitor::for_run(limits, &outputs);
        let waited = monitor.wait(&child, None, stop);
        let end = monitor.finish(child);
        let inspection = inspect();
        // The folder is emptied even after a cancelled run, since the sandbox may be used again.
        let largest_file = self.sweep()?;
        waited?;
        stdin.close().context("cannot write to standard input")?;
        let sizes = outputs.sizes()?;
        let end = monitor
            .account
            .settle(end, sizes.largest().max(largest_file));
        let execution = outputs.collect(sizes, end, monitor.account.cpu())?;
        Ok((execution, inspection))
    }

    pub(super) fn spawn(&self, job: &Job) -> Result<Child> {
        tracing::debug!("start {}", job.command);
        let plan = Plan::new(job, self.path(), &self.workdir, self.confinement.as_ref())?;
        Child::spawn(&plan)
    }

    /// Empties the scratch folder, which costs far less than making a new one. Returns the size of
    /// the largest file that was in it.
    pub(super) fn sweep(&self) -> Result<u64> {
        // A process that was killed a moment ago may still complete one last write.
        self.try_sweep()
            .or_else(|error| {
                tracing::debug!("fallback: emptying the scratch folder again: {error}");
                self.try_sweep()
            })
            .context("cannot empty the scratch folder")
    }

    fn try_sweep(&self) -> io::Result<u64> {
        let mut largest = 0;
        let mut has_dev_link = false;
        for entry in fs::read_dir(self.path())? {
            let entry = entry?;
            if entry.file_name() == DEV_LINK && entry.file_type()?.is_symlink() {
                has_dev_link = true;
            } else {
                largest = largest.max(scratch::remove(&entry.path())?);
            }
        }
        if !has_dev_link {
            symlink("/dev", self.path().join(DEV_LINK))?;
        }
        Ok(largest)
    }
}
