//! A started process, which leads a process group that dies with it.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;
use std::{io, mem};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};

use super::End;
use super::plan::Plan;
use super::system;

/// How often to ask whether a process has ended, on a system that does not announce it.
const POLLING_INTERVAL: Duration = Duration::from_millis(1);

/// What a process or a process group has used.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Usage {
    pub cpu: Duration,
    /// The peak resident bytes of the largest process.
    pub memory: u64,
}

/// Whether a process group has work for a core.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Activity {
    /// Some thread is running, or waiting for a core.
    Runnable,
    Asleep,
}

/// A process group at one moment.
pub struct GroupSample {
    pub usage: Usage,
    pub activity: Activity,
}

/// Why a wait came to an end.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WaitResult {
    Ended,
    Readable,
    Timeout,
}

/// How a process ended, and what it used in all.
pub struct Finished {
    pub end: End,
    pub usage: Usage,
}

/// A process as the system's `spawn` hands it over.
pub struct Spawned {
    pub pid: Pid,
    /// Files that must stay open for as long as it runs.
    pub pinned_files: Vec<OwnedFd>,
}

/// A process that has not been reaped, so its number cannot belong to another.
/// Dropping it kills its process group.
pub struct Child {
    group: ProcessGroup,
    /// Readable once the process has ended, where the system has such a thing.
    exit_notice: Option<OwnedFd>,
    _pinned_files: Vec<OwnedFd>,
}

/// The process group of an unreaped leader. It is killed exactly once: by `kill`, or when dropped.
struct ProcessGroup {
    leader: Pid,
}

impl Child {
    pub fn spawn(plan: &Plan) -> Result<Child> {
        let spawned = system::spawn(plan)?;
        let leader = spawned.pid;
        Ok(Child {
            group: ProcessGroup { leader },
            exit_notice: system::exit_notice(leader),
            _pinned_files: spawned.pinned_files,
        })
    }

    pub fn pid(&self) -> Pid {
        self.group.leader
    }

    /// Waits until the process ends, `channel` can be read, or about `timeout` has passed.
    pub fn wait(&self, channel: Option<BorrowedFd>, timeout: Duration) -> WaitResult {
        let Some(exit_notice) = &self.exit_notice else {
            return self.wait_by_polling(channel, timeout);
        };
        let exit_notice = PollFd::from_borrowed_fd(exit_notice.as_fd(), PollFlags::IN);
        let Some(channel) = channel else {
            let has_ended = wait_for_any(&mut [exit_notice], timeout);
            return if has_ended {
                WaitResult::Ended
            } else {
                WaitResult::Timeout
            };
        };
        let mut files = [PollFd::new(&channel, PollFlags::IN), exit_notice];
        if !wait_for_any(&mut files, timeout) {
            return WaitResult::Timeout;
        }
        let [channel, _] = files;
        if channel.revents().is_empty() {
            WaitResult::Ended
        } else {
            WaitResult::Readable
        }
    }

    fn wait_by_polling(&self, channel: Option<BorrowedFd>, timeout: Duration) -> WaitResult {
        let mut channel = channel.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
        for _ in 0..timeout.as_micros() / POLLING_INTERVAL.as_micros() {
            if wait_for_any(channel.as_mut_slice(), POLLING_INTERVAL) {
                return WaitResult::Readable;
            }
            if self.has_ended() {
                return WaitResult::Ended;
            }
        }
        WaitResult::Timeout
    }

    fn has_ended(&self) -> bool {
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = rustix::process::waitid(WaitId::Pid(self.pid()), without_reaping);
        matches!(status, Ok(Some(_)))
    }

    /// Kills what is left of the group, and reaps its leader.
    pub fn finish(self) -> Finished {
        self.group.kill()
    }
}

/// Whether any of `files` became ready in time. A wait that a signal cuts short finds none.
fn wait_for_any(files: &mut [PollFd], timeout: Duration) -> bool {
    let timeout = Timespec {
        tv_sec: timeout.as_secs() as _,
        tv_nsec: timeout.subsec_nanos().into(),
    };
    poll(files, Some(&timeout)).is_ok_and(|ready| ready > 0)
}

impl ProcessGroup {
    fn kill(self) -> Finished {
        let leader = self.leader;
        mem::forget(self);
        kill_and_reap(leader)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        kill_and_reap(self.leader);
    }
}

fn kill_and_reap(leader: Pid) -> Finished {
    // These fail only where nothing is left to kill. An unconfined leader may have left its group.
    let _ = rustix::process::kill_process_group(leader, Signal::KILL);
    let _ = rustix::process::kill_process(leader, Signal::KILL);
    let mut status = 0;
    // SAFETY: `used` is plain data, and `wait4` writes only to it and to `status`.
    let used = unsafe {
        let mut used: libc::rusage = mem::zeroed();
        while libc::wait4(leader.as_raw_pid(), &mut status, 0, &mut used) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        used
    };
    Finished {
        end: End::from_wait(status),
        usage: Usage {
            cpu: duration(used.ru_utime) + duration(used.ru_stime),
            memory: used.ru_maxrss as u64 * system::RSS_UNIT,
        },
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

impl End {
    /// Decodes a status as `waitpid` gives it.
    pub fn from_wait(status: i32) -> End {
        if libc::WIFSIGNALED(status) {
            End::Signal(libc::WTERMSIG(status))
        } else {
            End::Exit(libc::WEXITSTATUS(status))
        }
    }
}
