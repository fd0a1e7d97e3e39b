//! Starts a child that confines itself between `clone` and `exec`.
//!
//! The child shares golfcheck's memory until `exec`, as with `posix_spawn`. A `fork` would
//! double the cost of a start, and limits set from outside would come too late.

use std::convert::Infallible;
use std::ffi::CString;
use std::mem::{self, MaybeUninit};
use std::os::fd::AsRawFd;
use std::{io, ptr};

use anyhow::{Result, bail};
use libc::*;

use super::{Confinement, syscalls};
use crate::process::child::{Plan, lower_limit, step};
use crate::process::interrupt;

const EXEC: &str = "exec";

struct Launch<'a> {
    plan: &'a Plan<'a>,
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    key: u64,
    inherits_filter: bool,
    failure: Option<(&'static str, io::Error)>,
}

pub fn spawn(plan: &Plan) -> Result<pid_t> {
    let pointers = |words: &[CString]| {
        words
            .iter()
            .map(|word| word.as_ptr())
            .chain([ptr::null()])
            .collect()
    };
    let mut launch = Launch {
        plan,
        argv: pointers(&plan.argv),
        env: pointers(&plan.env),
        key: syscalls::key(),
        inherits_filter: syscalls::is_loaded(),
        failure: None,
    };
    let mut stack = MaybeUninit::<[u128; 4096]>::uninit();
    // SAFETY: CLONE_VFORK suspends this thread until the child has left `launch` and `stack`.
    // Signals are blocked so that no handler runs in the child on shared memory.
    let (pid, error) = unsafe {
        let (mut all, mut before): (sigset_t, sigset_t) = (mem::zeroed(), mem::zeroed());
        sigfillset(&mut all);
        pthread_sigmask(SIG_SETMASK, &all, &mut before);
        let (top, flags) = (
            stack.as_mut_ptr().add(1).cast(),
            CLONE_VM | CLONE_VFORK | SIGCHLD,
        );
        let pid = clone(child_main, top, flags, (&raw mut launch).cast());
        let error = io::Error::last_os_error();
        pthread_sigmask(SIG_SETMASK, &before, ptr::null_mut());
        (pid, error)
    };
    let program = plan.argv[0].to_string_lossy();
    if pid < 0 {
        bail!("cannot start {program}: {error}");
    }
    let Some((step, error)) = launch.failure else {
        return Ok(pid);
    };
    // SAFETY: the child has exited, and nobody else reaps it.
    unsafe { waitpid(pid, ptr::null_mut(), 0) };
    if step == EXEC {
        bail!("cannot start {program}: {error}");
    }
    bail!("the sandbox failed while {step}: {error}; --no-sandbox runs without it")
}

extern "C" fn child_main(launch: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Launch`, and sleeps until this process execs or exits.
    let launch = unsafe { &mut *launch.cast::<Launch>() };
    let Err(step) = launch.exec();
    launch.failure = Some((step, io::Error::last_os_error()));
    127
}

impl Launch<'_> {
    /// Runs in the child, so it must not allocate, lock or panic.
    fn exec(&self) -> Result<Infallible, &'static str> {
        // SAFETY: plain system calls on memory that outlives them.
        unsafe {
            for handled in interrupt::SIGNALS.into_iter().chain([SIGPIPE, SIGXFSZ]) {
                signal(handled, SIG_DFL);
            }
            step(
                "making a process group",
                syscall(SYS_setpgid, 0, 0, 0, 0, 0, self.key),
            )?;
            if let Some(confinement) = self.plan.confinement {
                confine(confinement, self.inherits_filter)?;
            }
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            if self.plan.adopts {
                prctl(PR_SET_CHILD_SUBREAPER, 1);
            }
            self.plan.setup.enter()?;
            // Files that golfcheck's own caller left open.
            syscall(
                SYS_close_range,
                self.plan.setup.file_count(),
                c_uint::MAX,
                0,
            );
            let none: sigset_t = mem::zeroed();
            sigprocmask(SIG_SETMASK, &none, ptr::null_mut());
            execve(self.argv[0], self.argv.as_ptr(), self.env.as_ptr());
        }
        Err(EXEC)
    }
}

fn confine(confinement: &Confinement, inherits_filter: bool) -> Result<(), &'static str> {
    if let Some(tasks) = confinement.most_tasks {
        lower_limit(RLIMIT_NPROC as _, tasks)?;
    }
    // SAFETY: plain system calls on memory that outlives them.
    unsafe {
        step(
            "giving up privileges",
            prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
        )?;
        drop_capabilities()?;
        if let Some(ruleset) = &confinement.ruleset {
            step(
                "loading Landlock",
                syscall(SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0),
            )?;
        }
    }
    confinement
        .filter
        .filter(|_| !inherits_filter)
        .map_or(Ok(()), syscalls::Filter::load)
}

/// Root keeps only the right to pass file modes, for a toolchain in another user's home.
/// With no new privileges, `exec` does not give the rest back.
fn drop_capabilities() -> Result<(), &'static str> {
    const VERSION_3: u32 = 0x2008_0522;
    const DAC_OVERRIDE: u32 = 1 << 1;
    let mut header = [VERSION_3, 0];
    // Effective, permitted and inheritable, for the low and then the high 32 capabilities.
    let mut sets = [0u32; 6];
    // SAFETY: both arrays have the layout of the kernel's structures.
    unsafe {
        step(
            "reading capabilities",
            syscall(SYS_capget, header.as_mut_ptr(), sets.as_mut_ptr()),
        )?;
        if sets == [0; 6] {
            return Ok(());
        }
        let kept = [sets[0] & DAC_OVERRIDE, sets[1] & DAC_OVERRIDE, 0, 0, 0, 0];
        step(
            "dropping capabilities",
            syscall(SYS_capset, header.as_mut_ptr(), kept.as_ptr()),
        )
    }
}
