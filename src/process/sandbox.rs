//! A scratch folder and the confinement around it, used for one run after another.

use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::child::{Child, CpuBudget, Plan};
use super::monitor::Monitor;
use super::scratch::{self, Scratch};
use super::streams::Streams;
use super::system::Confinement;
use super::{Access, Cancelled, CommandLine, Execution, Limits, ShouldStop};

/// Baekjoon runs answers in `/`, so `dev/stdin` works there without its slash.
const DEV_LINK: &str = "dev";

pub struct Sandbox {
    scratch: Scratch,
    workdir: PathBuf,
    confinement: Option<Confinement>,
}

impl Sandbox {
    pub fn new(access: &Access) -> Result<Sandbox> {
        let scratch = Scratch::new()?;
        let workdir = access
            .workdir
            .clone()
            .unwrap_or_else(|| scratch.path().to_owned());
        let confinement = (access.confined)
            .then(|| Confinement::new(&access.reads, [scratch.path(), &workdir]))
            .transpose()
            .context("cannot set up the sandbox; --no-sandbox runs without it")?;
        let sandbox = Sandbox {
            scratch,
            workdir,
            confinement,
        };
        sandbox.sweep()?;
        Ok(sandbox)
    }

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
        Ok(self.run_then(command, input, limits, stop, || ())?.0)
    }

    /// Like [`Sandbox::run`], with a look at the scratch folder before it is emptied.
    pub fn run_then<T>(
        &self,
        command: &CommandLine,
        input: &[u8],
        limits: &Limits,
        stop: ShouldStop,
        look: impl FnOnce() -> T,
    ) -> Result<(Execution, T)> {
        Cancelled::check(stop)?;
        let streams = Streams::new(input)?;
        let mut child = self.spawn(command, &streams, &[], (limits, CpuBudget::OneRun))?;
        let mut monitor = Monitor::from_start(limits, &streams);
        let waited = monitor.wait(&child, None, stop);
        let end = monitor.finish(&mut child);
        let seen = look();
        let (end, cpu) = monitor.settle(end, self.sweep()?)?;
        waited?;
        Ok((streams.collect(end, cpu)?, seen))
    }

    pub(super) fn spawn(
        &self,
        command: &CommandLine,
        streams: &Streams,
        channels: &[RawFd],
        budget: (&Limits, CpuBudget),
    ) -> Result<Child> {
        let standard = [&streams.stdin, &streams.stdout, &streams.stderr].map(AsRawFd::as_raw_fd);
        let files = [&standard, channels].concat();
        let folders = (self.path(), self.workdir.as_path());
        Child::spawn(&Plan::new(
            command,
            folders,
            files,
            budget,
            self.confinement.as_ref(),
        )?)
    }

    /// Empties the folder, which costs far less than a fresh one. Returns the largest file's size.
    pub(super) fn sweep(&self) -> Result<u64> {
        let sweep = || -> io::Result<u64> {
            let (mut largest, mut linked) = (0, false);
            for entry in fs::read_dir(self.path())? {
                let entry = entry?;
                if entry.file_name() == DEV_LINK && entry.file_type()?.is_symlink() {
                    linked = true;
                } else {
                    largest = largest.max(scratch::remove(&entry.path())?);
                }
            }
            if !linked {
                symlink("/dev", self.path().join(DEV_LINK))?;
            }
            Ok(largest)
        };
        // A process that was killed a moment ago may still complete one last write.
        sweep()
            .or_else(|_| sweep())
            .context("cannot empty the scratch folder")
    }
}
