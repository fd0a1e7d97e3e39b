//! A started process, which leads a process group that dies with it.

use std::ffi::{CString, OsStr};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;
use std::{io, mem, thread};

use anyhow::{Context, Result, ensure};

use super::system::{self, Confinement};
use super::{CommandLine, End, Limits};

/// Standard input, output and error, and a server's two channels.
const MAX_FILES: usize = 5;

#[derive(Clone, Copy)]
pub enum CpuBudget {
    OneRun,
    /// A server, which may use up the time limit so many times over. That only bounds it should
    /// golfcheck itself be killed.
    Serving(u64),
}

/// All that a child needs before `exec`, made beforehand because it must not allocate.
pub struct Plan<'a> {
    pub argv: Vec<CString>,
    pub env: Vec<CString>,
    pub confinement: Option<&'a Confinement>,
    /// Whether orphans below the child become its children, so that it can notice them.
    pub adopts: bool,
    pub setup: Setup,
}

/// The steps before `exec` that are the same on every system.
#[derive(Clone)]
pub struct Setup {
    workdir: CString,
    files: Vec<RawFd>,
    cpu_seconds: u64,
    limits: Limits,
}

impl<'a> Plan<'a> {
    pub fn new(
        command: &CommandLine,
        (scratch, workdir): (&Path, &Path),
        files: Vec<RawFd>,
        (limits, life): (&Limits, CpuBudget),
        confinement: Option<&'a Confinement>,
    ) -> Result<Plan<'a>> {
        ensure!(
            !command.argv.is_empty(),
            "the command is empty once its placeholders are filled in"
        );
        let (runs, adopts) = match life {
            CpuBudget::OneRun => (1, false),
            CpuBudget::Serving(runs) => (runs, true),
        };
        let text = |text: &OsStr| {
            CString::new(text.as_bytes()).context("a command's argument cannot hold a NUL byte")
        };
        let own = [
            ("HOME", scratch.as_os_str()),
            ("TMPDIR", scratch.as_os_str()),
        ];
        let env = (command
            .env
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_os_str())))
        .chain(own)
        .map(|(name, value)| text(&[name.as_ref(), value].join(OsStr::new("="))));
        Ok(Plan {
            argv: command
                .argv
                .iter()
                .map(|word| text(word))
                .collect::<Result<_>>()?,
            env: env.collect::<Result<_>>()?,
            confinement,
            adopts,
            setup: Setup {
                workdir: text(workdir.as_os_str())?,
                files,
                cpu_seconds: (limits.kill_after().as_secs() + 2) * runs,
                limits: *limits,
            },
        })
    }
}

impl Setup {
    /// Runs in the child. Returns the step that failed, with `errno` set.
    pub fn enter(&self) -> Result<(), &'static str> {
        // SAFETY: plain system calls on memory that outlives them; none allocates.
        unsafe {
            step(
                "entering the scratch folder",
                libc::chdir(self.workdir.as_ptr()),
            )?;
            for (resource, wanted) in [
                (libc::RLIMIT_CPU, self.cpu_seconds),
                // One byte more, so that reaching the limit differs from passing it.
                (libc::RLIMIT_FSIZE, self.limits.output + 1),
                (libc::RLIMIT_STACK, self.limits.stack()),
                (libc::RLIMIT_CORE, 0),
            ] {
                lower_limit(resource as _, wanted)?;
            }
            // A file's present number may be another's target, so move them clear first.
            let mut moved = [0; MAX_FILES];
            for (moved, &file) in moved.iter_mut().zip(&self.files) {
                *moved = libc::fcntl(file, libc::F_DUPFD_CLOEXEC, MAX_FILES as libc::c_int);
            }
            for (target, &file) in moved.iter().enumerate().take(self.files.len()) {
                step("passing the streams", libc::dup2(file, target as RawFd))?;
            }
        }
        Ok(())
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }
}

/// Sets both the soft and the hard limit to `wanted`, or as near as the hard limit allows.
pub fn lower_limit(resource: libc::c_int, wanted: u64) -> Result<(), &'static str> {
    // SAFETY: `limit` is plain data, valid for both calls.
    unsafe {
        let mut limit: libc::rlimit = mem::zeroed();
        libc::getrlimit(resource as _, &mut limit);
        limit.rlim_max = limit.rlim_max.min(wanted as libc::rlim_t);
        limit.rlim_cur = limit.rlim_max;
        step("setting a limit", libc::setrlimit(resource as _, &limit))
    }
}

pub fn step(name: &'static str, result: impl Into<i64>) -> Result<(), &'static str> {
    if result.into() < 0 { Err(name) } else { Ok(()) }
}

/// CPU time, and the peak resident bytes of the largest process.
#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

#[derive(PartialEq)]
pub enum WaitResult {
    Ended,
    Readable,
    Timeout,
}

pub struct Child {
    pub pid: libc::pid_t,
    /// Readable once the process has ended, where the system has such a thing.
    exit: Option<OwnedFd>,
    reaped: bool,
}

impl Child {
    pub fn spawn(plan: &Plan) -> Result<Child> {
        let pid = system::spawn(plan)?;
        Ok(Child {
            pid,
            exit: system::exit_notice(pid),
            reaped: false,
        })
    }

    /// Waits until the process ends, `channel` can be read, or about `timeout` has passed.
    pub fn wait(&self, channel: Option<RawFd>, timeout: Duration) -> WaitResult {
        let watch = |fd: Option<RawFd>| libc::pollfd {
            fd: fd.unwrap_or(-1),
            events: libc::POLLIN,
            revents: 0,
        };
        let mut files = [
            watch(channel),
            watch(self.exit.as_ref().map(AsRawFd::as_raw_fd)),
        ];
        let millis = timeout.as_millis() as libc::c_int;
        let (rounds, each) = if self.exit.is_some() {
            (1, millis)
        } else {
            (millis, 1)
        };
        for _ in 0..rounds {
            // SAFETY: `files` is valid for its whole length.
            unsafe { libc::poll(files.as_mut_ptr(), 2, each) };
            if files[0].revents != 0 {
                return WaitResult::Readable;
            }
            if files[1].revents != 0 || (self.exit.is_none() && self.has_ended()) {
                return WaitResult::Ended;
            }
        }
        WaitResult::Timeout
    }

    fn has_ended(&self) -> bool {
        // SAFETY: `info` is plain data that the call fills in.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            libc::waitid(libc::P_PID, self.pid as libc::id_t, &mut info, flags);
            info.si_signo != 0
        }
    }

    /// Kills what is left of the group, and tells how its leader ended.
    pub fn finish(&mut self) -> (End, Usage) {
        let mut status = 0;
        // SAFETY: the leader is not reaped yet, so its number still names our group.
        let used = unsafe {
            let mut used: libc::rusage = mem::zeroed();
            libc::kill(-self.pid, libc::SIGKILL);
            libc::kill(self.pid, libc::SIGKILL);
            while libc::wait4(self.pid, &mut status, 0, &mut used) < 0
                && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
            {
                thread::yield_now();
            }
            used
        };
        self.reaped = true;
        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let cpu = time(used.ru_utime) + time(used.ru_stime);
        (
            End::from_wait(status),
            Usage {
                cpu,
                memory: used.ru_maxrss as u64 * system::RSS_UNIT,
            },
        )
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.reaped {
            self.finish();
        }
    }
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
