//! Starts a child that confines itself between `clone` and `exec`.
//!
//! The child shares golfcheck's memory until `exec`, as with `posix_spawn`. A `fork` would
//! double the cost of a start, and limits set from outside would come too late.

use std::convert::Infallible;
use std::ffi::{CString, c_char, c_int, c_uint, c_void};
use std::mem::{self, MaybeUninit};
use std::os::fd::RawFd;
use std::sync::OnceLock;
use std::{fs, io, ptr};

use anyhow::{Result, bail};
use rustix::process::{Pid, Signal, WaitOptions};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::files::StartRuleset;
use super::{Confinement, syscalls};
use crate::process::child::Spawned;
use crate::process::interrupt;
use crate::process::plan::{Plan, Role, StepError, check, failed};

/// The name of the last step, whose failure is the program's and not the sandbox's.
const EXEC: &str = "exec";
/// The exit status of a child that could not reach `exec`, as in a shell.
const CANNOT_START: c_int = 127;
const CHILD_STACK_BYTES: usize = 64 * 1024;

/// The stack that a child runs on until `exec`.
#[repr(align(16))]
struct ChildStack {
    _bytes: [u8; CHILD_STACK_BYTES],
}

/// The memory that the parent and the child share until `exec`.
struct Launch<'a> {
    plan: &'a Plan<'a>,
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    ruleset: Option<&'a StartRuleset<'a>>,
    filter_key: u64,
    inherits_filter: bool,
    closing: &'static Closing,
    /// Written by the child.
    failure: Option<StepError>,
}

/// How a child closes the files that golfcheck's own caller left open.
enum Closing {
    /// With one call of `close_range`, which Linux has had since 5.9.
    Range,
    /// One by one. The list holds every descriptor that golfcheck had at its first start.
    Each(Vec<RawFd>),
}

impl Closing {
    fn for_this_kernel() -> &'static Closing {
        static CLOSING: OnceLock<Closing> = OnceLock::new();
        CLOSING.get_or_init(|| {
            // SAFETY: no file can have so high a number, so nothing is closed.
            if unsafe { Closing::Range.close_from(RawFd::MAX) }.is_ok() {
                return Closing::Range;
            }
            tracing::debug!("fallback: closing inherited files one by one, without close_range");
            let entries = fs::read_dir("/proc/self/fd")
                .into_iter()
                .flatten()
                .flatten();
            let open = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
            Closing::Each(open.collect())
        })
    }

    /// # Safety
    ///
    /// Nothing may use a descriptor from `first` up afterwards.
    unsafe fn close_from(&self, first: RawFd) -> Result<(), StepError> {
        match self {
            Closing::Range => {
                // SAFETY: the caller gives these descriptors up.
                let result = unsafe { libc::syscall(libc::SYS_close_range, first, c_uint::MAX, 0) };
                check("closing inherited files", result)
            }
            Closing::Each(files) => {
                for &file in files.iter().filter(|&&file| file >= first) {
                    // SAFETY: as above. The call fails only for a file that is closed already.
                    unsafe { libc::close(file) };
                }
                Ok(())
            }
        }
    }
}

pub fn spawn(plan: &Plan) -> Result<Spawned> {
    let ruleset = match plan.confinement {
        Some(confinement) => confinement.files.for_start()?,
        None => None,
    };
    let mut launch = Launch {
        plan,
        argv: null_terminated(&plan.argv),
        env: null_terminated(&plan.env),
        ruleset: ruleset.as_ref(),
        filter_key: syscalls::key(),
        inherits_filter: syscalls::is_loaded(),
        closing: Closing::for_this_kernel(),
        failure: None,
    };
    let program = plan.argv[0].to_string_lossy();
    let pid = match launch.start_child() {
        Ok(pid) => pid,
        Err(cause) => bail!("cannot start {program}: {cause}"),
    };
    let Some(StepError { step, cause }) = launch.failure else {
        let pinned_files = ruleset.map(|ruleset| ruleset.pin_proc_files(pid));
        return Ok(Spawned {
            pid,
            pinned_files: pinned_files.unwrap_or_default(),
        });
    };
    // The child has exited, and its status adds nothing to the failure.
    let _ = rustix::process::waitpid(Some(pid), WaitOptions::empty());
    if step == EXEC {
        bail!("cannot start {program}: {cause}");
    }
    bail!("the sandbox failed while {step}: {cause}; --no-sandbox runs without it")
}

fn null_terminated(words: &[CString]) -> Vec<*const c_char> {
    let pointers = words.iter().map(|word| word.as_ptr());
    pointers.chain([ptr::null()]).collect()
}

extern "C" fn child_main(launch: *mut c_void) -> c_int {
    // SAFETY: `start_child` passes its `Launch`, and sleeps until this process execs or exits.
    let launch = unsafe { &mut *launch.cast::<Launch>() };
    // SAFETY: this is the new child, and it exits on return.
    let Err(failure) = unsafe { launch.exec() };
    launch.failure = Some(failure);
    CANNOT_START
}

impl Launch<'_> {
    /// Returns once the child has called `exec` or exited.
    fn start_child(&mut self) -> io::Result<Pid> {
        let mut stack = MaybeUninit::<ChildStack>::uninit();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: CLONE_VFORK suspends this thread until the child is done with `self` and `stack`.
        // Signals are blocked so that no handler runs in the child on shared memory.
        unsafe {
            let mut all_signals: libc::sigset_t = mem::zeroed();
            let mut usual_mask: libc::sigset_t = mem::zeroed();
            libc::sigfillset(&mut all_signals);
            libc::pthread_sigmask(libc::SIG_SETMASK, &all_signals, &mut usual_mask);
            let stack_top = stack.as_mut_ptr().add(1).cast();
            let pid = libc::clone(child_main, stack_top, flags, ptr::from_mut(self).cast());
            let error = io::Error::last_os_error();
            libc::pthread_sigmask(libc::SIG_SETMASK, &usual_mask, ptr::null_mut());
            Pid::from_raw(pid.max(0)).ok_or(error)
        }
    }

    /// Carries out the plan. It shares the parent's memory, so it must not allocate, lock or panic.
    ///
    /// # Safety
    ///
    /// The caller must be a new child that exits if this returns.
    unsafe fn exec(&self) -> Result<Infallible, StepError> {
        for signal in interrupt::SIGNALS.into_iter().chain([libc::SIGPIPE]) {
            // SAFETY: the default action runs none of our code.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        syscalls::lead_process_group(self.filter_key)?;
        if let Some(confinement) = self.plan.confinement {
            self.confine(confinement)?;
        }
        // Neither of these is a promise, so a kernel that refuses them is no reason to stop.
        let _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
        if let Role::Server { .. } = self.plan.role {
            // A server adopts the orphans below it, so that it can notice them.
            let _ = rustix::process::set_child_subreaper(Some(Pid::INIT));
        }
        // SAFETY: this is a new child, and the plan borrows the job's files. `argv` and `env` are
        // null-terminated lists of the plan's strings.
        unsafe {
            self.plan.setup.enter()?;
            let first_unused = self.plan.setup.first_unused_descriptor();
            self.closing.close_from(first_unused)?;
            let no_signals: libc::sigset_t = mem::zeroed();
            libc::sigprocmask(libc::SIG_SETMASK, &no_signals, ptr::null_mut());
            libc::execve(self.argv[0], self.argv.as_ptr(), self.env.as_ptr());
        }
        Err(StepError {
            step: EXEC,
            cause: io::Error::last_os_error(),
        })
    }

    fn confine(&self, confinement: &Confinement) -> Result<(), StepError> {
        if let Some(task_limit) = &confinement.task_limit {
            task_limit.apply()?;
        }
        syscalls::forbid_new_privileges()?;
        drop_capabilities()?;
        if let Some(ruleset) = self.ruleset {
            ruleset.enforce()?;
        }
        if let Some(filter) = confinement.filter
            && !self.inherits_filter
        {
            filter.load()?;
        }
        Ok(())
    }
}

/// Root keeps only `CAP_DAC_OVERRIDE`, which it needs for a toolchain in another user's home.
/// With new privileges forbidden, `exec` does not give the rest back.
fn drop_capabilities() -> Result<(), StepError> {
    let held = rustix::thread::capabilities(None).map_err(failed("reading capabilities"))?;
    if (held.effective | held.permitted | held.inheritable).is_empty() {
        return Ok(());
    }
    let kept = CapabilitySets {
        effective: held.effective & CapabilitySet::DAC_OVERRIDE,
        permitted: held.permitted & CapabilitySet::DAC_OVERRIDE,
        inheritable: CapabilitySet::empty(),
    };
    rustix::thread::set_capabilities(None, kept).map_err(failed("dropping capabilities"))
}
