//! Linux: a fast start, Landlock, seccomp, and usage read from `/proc`.

mod files;
mod spawn;
mod syscalls;
mod usage;

use std::fs::File;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::path::{Path, PathBuf};

use anyhow::Result;

pub use spawn::spawn;
pub use syscalls::{confine_worker, set_mode};
pub use usage::{own_peak, usage};

/// The unit of `ru_maxrss`.
pub const RSS_UNIT: u64 = 1024;

/// How many more processes and threads the user may have while answers run.
const SPARE_TASKS: u64 = 512;

/// What a child applies to itself before `exec`.
pub struct Confinement {
    ruleset: Option<OwnedFd>,
    filter: Option<&'static syscalls::Filter>,
    most_tasks: Option<u64>,
}

impl Confinement {
    pub fn new(reads: &[PathBuf], writes: [&Path; 2]) -> Result<Confinement> {
        Ok(Confinement {
            ruleset: files::ruleset(reads, writes)?,
            filter: syscalls::filter(),
            // The limit counts all of the user's tasks, so it must lie above those there are.
            most_tasks: usage::task_count().map(|tasks| tasks + SPARE_TASKS),
        })
    }
}

/// What this kernel cannot restrict.
pub fn unenforced() -> Vec<&'static str> {
    let abi = files::landlock_abi();
    [
        (abi < 1, "access to files (needs Landlock, Linux 5.13)"),
        (
            (1..3).contains(&abi),
            "emptying of readable files (needs Linux 6.2)",
        ),
        (
            abi < 6,
            "signals to other processes (needs Landlock, Linux 6.12)",
        ),
        (
            syscalls::filter().is_none(),
            "the network and leaving the process group (needs seccomp)",
        ),
    ]
    .into_iter()
    .filter_map(|(missing, what)| missing.then_some(what))
    .collect()
}

pub fn exit_notice(pid: libc::pid_t) -> Option<OwnedFd> {
    // SAFETY: a descriptor that the kernel has just returned belongs to nobody else.
    unsafe {
        let fd = libc::syscall(libc::SYS_pidfd_open, pid, 0);
        (fd >= 0).then(|| OwnedFd::from_raw_fd(fd as RawFd))
    }
}

/// A file in memory. `/dev/stdin` can reopen it with no Landlock rule for `/dev` or `/proc`.
pub fn anonymous_file() -> io::Result<File> {
    // SAFETY: the name is a C string, and the new descriptor belongs to nobody else.
    unsafe {
        match libc::memfd_create(c"golfcheck".as_ptr(), libc::MFD_CLOEXEC) {
            -1 => Err(io::Error::last_os_error()),
            fd => Ok(File::from_raw_fd(fd)),
        }
    }
}
