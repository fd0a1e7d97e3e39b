//! Linux: a fast start, Landlock, seccomp, and usage read from `/proc`.

mod files;
mod spawn;
mod syscalls;
mod usage;

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustix::fs::MemfdFlags;
use rustix::process::{Pid, PidfdFlags, Resource};

use super::plan::KernelLimit;

pub use spawn::spawn;
pub use syscalls::{confine_worker, set_mode};
pub use usage::{own_peak, process_usage, sample_group};

/// The unit of `ru_maxrss`.
pub const RSS_UNIT: u64 = super::KB;

/// How many more processes and threads the user may have while answers run.
const SPARE_TASKS: u64 = 512;

/// What a child applies to itself before `exec`.
pub struct Confinement {
    files: files::FileRules,
    filter: Option<&'static syscalls::Filter>,
    task_limit: Option<KernelLimit>,
}

impl Confinement {
    pub fn new(reads: &[PathBuf], writes: &[&Path]) -> Result<Confinement> {
        // The limit counts all of the user's tasks, so it must lie above those that exist.
        let limit_above = |tasks| KernelLimit::at_most(Resource::Nproc, tasks + SPARE_TASKS);
        Ok(Confinement {
            files: files::FileRules::new(reads, writes)?,
            filter: syscalls::filter(),
            task_limit: usage::task_count().map(limit_above),
        })
    }
}

/// What this kernel cannot restrict.
pub fn unenforced() -> Vec<&'static str> {
    // The versions of Landlock that brought each guard.
    const GUARDS_FILES: i64 = 1;
    const GUARDS_TRUNCATION: i64 = 3;
    const GUARDS_SIGNALS: i64 = 6;

    let version = files::landlock_version();
    let mut missing = Vec::new();
    if version < GUARDS_FILES {
        missing.push("access to files (needs Landlock, Linux 5.13)");
    } else if version < GUARDS_TRUNCATION {
        missing.push("emptying of readable files (needs Linux 6.2)");
    }
    if version < GUARDS_SIGNALS {
        missing.push("signals to other processes (needs Landlock, Linux 6.12)");
    }
    if syscalls::filter().is_none() {
        missing.push("the network and leaving the process group (needs seccomp)");
    }
    missing
}

/// A file that becomes readable when the process ends.
pub fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    rustix::process::pidfd_open(pid, PidfdFlags::empty())
        .inspect_err(|error| tracing::debug!("fallback: polling for the end of a process: {error}"))
        .ok()
}

/// A file in memory. `/dev/stdin` can reopen it with no Landlock rule for `/dev` or `/proc`.
pub fn anonymous_file() -> io::Result<File> {
    let file = rustix::fs::memfd_create(c"golfcheck", MemfdFlags::CLOEXEC)?;
    Ok(File::from(file))
}
