//! What a child does between its creation and `exec`.
//!
//! It must not allocate there, so the parent prepares everything beforehand.

use std::ffi::{CString, OsStr};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, IntoRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rustix::process::{Resource, Rlimit};

use super::inherited::{ENOUGH_OPEN_FILES, InheritedLimits, hard};
use super::system::Confinement;
use super::{CommandLine, Limits};

/// Standard input, output and error, and a server's two channels.
const MOST_FILES: usize = 5;
/// Keeps the kernel's CPU limit, which is in whole seconds, clear of the monitor's.
const SPARE_CPU_SECONDS: u64 = 2;

/// Whether a process runs one case or serves many.
#[derive(Clone, Copy)]
pub enum Role {
    OneRun,
    /// The kernel allows a server the CPU time of `runs` cases. That limit matters only if
    /// golfcheck itself is killed.
    Server {
        runs: u64,
    },
}

/// The open files that a child gets, which become its descriptors from 0 up.
#[derive(Clone, Copy)]
pub struct ChildFiles<'a> {
    pub standard: [BorrowedFd<'a>; 3],
    /// A server's control socket and value file.
    pub channels: Option<[BorrowedFd<'a>; 2]>,
}

/// A request to start a process.
pub struct Job<'a> {
    pub command: &'a CommandLine,
    pub files: ChildFiles<'a>,
    pub limits: &'a Limits,
    pub role: Role,
}

/// A [`Job`] and its sandbox, in the form that system calls take.
pub struct Plan<'a> {
    /// Never empty.
    pub argv: Vec<CString>,
    pub env: Vec<CString>,
    pub confinement: Option<&'a Confinement>,
    pub role: Role,
    pub setup: Setup,
}

/// The steps before `exec` that are the same on every system.
#[derive(Clone)]
pub struct Setup {
    workdir: CString,
    files: Vec<RawFd>,
    limits: Vec<KernelLimit>,
}

/// A limit that the kernel enforces, as `setrlimit` takes it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct KernelLimit {
    pub resource: Resource,
    pub value: Rlimit,
}

/// A step before `exec` that failed. Making one does not allocate.
#[derive(Debug)]
pub struct StepError {
    /// Completes "the sandbox failed while".
    pub step: &'static str,
    pub cause: io::Error,
}

impl<'a> Plan<'a> {
    pub fn new(
        job: &Job<'a>,
        scratch: &Path,
        workdir: &Path,
        confinement: Option<&'a Confinement>,
    ) -> Result<Plan<'a>> {
        ensure!(
            !job.command.argv.is_empty(),
            "the command is empty once its placeholders are filled in"
        );
        let argv = job.command.argv.iter().map(|word| c_string(word));
        let channels = job.files.channels.iter().flatten();
        let files = job.files.standard.iter().chain(channels);
        Ok(Plan {
            argv: argv.collect::<Result<_>>()?,
            env: environment(job.command, scratch)?,
            confinement,
            role: job.role,
            setup: Setup {
                workdir: c_string(workdir.as_os_str())?,
                files: files.map(AsRawFd::as_raw_fd).collect(),
                limits: kernel_limits(job.limits, job.role, InheritedLimits::of_this_process()),
            },
        })
    }
}

fn c_string(text: &OsStr) -> Result<CString> {
    CString::new(text.as_bytes()).context("a command's argument cannot hold a NUL byte")
}

/// The command's variables as `NAME=value`. `HOME` and `TMPDIR` default to the scratch folder.
fn environment(command: &CommandLine, scratch: &Path) -> Result<Vec<CString>> {
    let assignment =
        |name: &str, value: &OsStr| c_string(&[name.as_ref(), value].join(OsStr::new("=")));
    let mut assignments = Vec::new();
    for (name, value) in &command.env {
        assignments.push(assignment(name, value)?);
    }
    for name in ["HOME", "TMPDIR"] {
        let is_given = command.env.iter().any(|(given, _)| given == name);
        if !is_given {
            assignments.push(assignment(name, scratch.as_os_str())?);
        }
    }
    Ok(assignments)
}

fn kernel_limits(limits: &Limits, role: Role, inherited: &InheritedLimits) -> Vec<KernelLimit> {
    let runs = match role {
        Role::OneRun => 1,
        Role::Server { runs } => runs,
    };
    let cpu_seconds = (limits.kill_after().as_secs() + SPARE_CPU_SECONDS) * runs;
    // One byte more, so that reaching the limit differs from exceeding it.
    let file_size = limits.output + 1;
    let stack = limits.stack_under(inherited);
    if stack < limits.wanted_stack() {
        tracing::debug!("fallback: a stack of {stack} bytes, to fit the inherited limits");
    }
    let mut kernel_limits = vec![
        KernelLimit::fixed(Resource::Cpu, cpu_seconds.min(hard(inherited.cpu_seconds))),
        KernelLimit::fixed(Resource::Fsize, file_size.min(hard(inherited.file_size))),
        KernelLimit::fixed(Resource::Stack, stack),
        KernelLimit::fixed(Resource::Core, 0),
    ];
    kernel_limits.extend(KernelLimit::raised(Resource::As, inherited.address_space));
    kernel_limits.extend(KernelLimit::raised(Resource::Data, inherited.data));
    // No higher than is needed: some programs close every possible descriptor when they start.
    let enough = ENOUGH_OPEN_FILES.min(hard(inherited.open_files));
    if inherited
        .open_files
        .current
        .is_some_and(|soft| soft < enough)
    {
        kernel_limits.push(KernelLimit::fixed(Resource::Nofile, enough));
    }
    kernel_limits
}

impl KernelLimit {
    /// A soft and a hard limit of `wanted`, or of golfcheck's own hard limit if that is lower.
    pub fn at_most(resource: Resource, wanted: u64) -> KernelLimit {
        let allowed = hard(rustix::process::getrlimit(resource));
        KernelLimit::fixed(resource, wanted.min(allowed))
    }

    fn fixed(resource: Resource, value: u64) -> KernelLimit {
        let value = Rlimit {
            current: Some(value),
            maximum: Some(value),
        };
        KernelLimit { resource, value }
    }

    /// The soft limit raised to the hard one. `None` where it is there already.
    fn raised(resource: Resource, inherited: Rlimit) -> Option<KernelLimit> {
        let value = Rlimit {
            current: inherited.maximum,
            ..inherited
        };
        (value != inherited).then_some(KernelLimit { resource, value })
    }

    /// Applies the limit to the calling process.
    pub fn apply(&self) -> Result<(), StepError> {
        rustix::process::setrlimit(self.resource, self.value).map_err(failed("setting a limit"))
    }
}

impl Setup {
    /// Moves the calling process into its folder, limits it and gives it its files.
    ///
    /// # Safety
    ///
    /// The caller must be a new child that goes on to `exec` or exit, because its lowest
    /// descriptors are replaced whoever owns them. The job's files must still be open.
    pub unsafe fn enter(&self) -> Result<(), StepError> {
        const PASSING: &str = "passing the streams";
        rustix::process::chdir(self.workdir.as_c_str())
            .map_err(failed("entering the scratch folder"))?;
        // golfcheck ignores this signal, and a child would inherit that.
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_DFL) };
        for limit in &self.limits {
            limit.apply()?;
        }
        // One file's number may be another's target, so first copy them all above the targets.
        let mut copies = [const { None }; MOST_FILES];
        for (copy, &file) in copies.iter_mut().zip(&self.files) {
            // SAFETY: the caller promises that the file is open.
            let file = unsafe { BorrowedFd::borrow_raw(file) };
            let above = rustix::io::fcntl_dupfd_cloexec(file, MOST_FILES as RawFd);
            // `exec` closes the copy.
            *copy = Some(above.map_err(failed(PASSING))?.into_raw_fd());
        }
        for (target, copy) in (0..).zip(copies.into_iter().flatten()) {
            // SAFETY: the caller promises that nothing uses the descriptor that is replaced.
            check(PASSING, unsafe { libc::dup2(copy, target) })?;
        }
        Ok(())
    }

    /// The lowest descriptor that is not one of the child's files.
    pub fn first_unused_descriptor(&self) -> RawFd {
        self.files.len() as RawFd
    }
}

/// Names the step in which a `rustix` call failed.
pub fn failed(step: &'static str) -> impl Fn(rustix::io::Errno) -> StepError {
    move |errno| StepError {
        step,
        cause: errno.into(),
    }
}

/// Checks the result of a `libc` call, which is negative on failure.
pub fn check(step: &'static str, result: impl Into<i64>) -> Result<(), StepError> {
    if result.into() < 0 {
        let cause = io::Error::last_os_error();
        return Err(StepError { step, cause });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::process::MB;

    fn planned(resource: Resource, inherited: &InheritedLimits) -> Option<Rlimit> {
        let limits = Limits::new(Duration::from_secs(2), 64 * MB);
        let planned = kernel_limits(&limits, Role::OneRun, inherited);
        let limit = planned.iter().find(|limit| limit.resource == resource)?;
        Some(limit.value)
    }

    #[test]
    fn soft_limits_are_raised_and_hard_ones_respected() {
        let mut inherited = InheritedLimits::NONE;
        assert_eq!(planned(Resource::As, &inherited), None);
        assert_eq!(
            planned(Resource::Cpu, &inherited),
            Some(InheritedLimits::fixed(5))
        );
        inherited.address_space.current = Some(MB);
        inherited.open_files.current = Some(16);
        inherited.cpu_seconds = InheritedLimits::fixed(1);
        assert_eq!(
            planned(Resource::As, &inherited),
            Some(InheritedLimits::NONE.address_space)
        );
        assert_eq!(
            planned(Resource::Nofile, &inherited),
            Some(InheritedLimits::fixed(ENOUGH_OPEN_FILES))
        );
        assert_eq!(
            planned(Resource::Cpu, &inherited),
            Some(inherited.cpu_seconds)
        );
    }

    #[test]
    fn a_command_s_own_home_replaces_ours() {
        let command = CommandLine {
            argv: Vec::new(),
            env: vec![("HOME".into(), "/theirs".into())],
        };
        let environment = environment(&command, Path::new("/scratch")).unwrap();
        assert_eq!(
            environment,
            [c"HOME=/theirs", c"TMPDIR=/scratch"].map(CString::from)
        );
    }
}
