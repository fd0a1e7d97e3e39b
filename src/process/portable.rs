//! Systems other than Linux: limits, but no confinement.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::{ffi::OsStrExt, fs::PermissionsExt, process::CommandExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustix::process::Pid;

use super::child::{GroupSample, Spawned, Usage};
use super::plan::Plan;

/// The unit of `ru_maxrss`.
pub const RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// These systems confine nothing, so there is nothing to prepare.
pub struct Confinement;

impl Confinement {
    pub fn new(_reads: &[PathBuf], _writes: &[&Path]) -> Result<Confinement> {
        Ok(Confinement)
    }
}

pub fn unenforced() -> Vec<&'static str> {
    vec![
        "access to files",
        "the network",
        "signals",
        "memory until a process has ended",
    ]
}

pub fn confine_worker() {}

pub fn spawn(plan: &Plan) -> Result<Spawned> {
    let mut argv = plan
        .argv
        .iter()
        .map(|word| OsStr::from_bytes(word.as_bytes()));
    let program = argv.next().context("the command is empty")?;
    let mut command = std::process::Command::new(program);
    command.args(argv).env_clear().process_group(0);
    for assignment in &plan.env {
        let mut parts = assignment.as_bytes().splitn(2, |&byte| byte == b'=');
        if let Some(name) = parts.next()
            && let Some(value) = parts.next()
        {
            command.env(OsStr::from_bytes(name), OsStr::from_bytes(value));
        }
    }
    let setup = plan.setup.clone();
    // SAFETY: the closure runs in the new child, while the plan borrows the job's files, and
    // `enter` makes only async-signal-safe calls.
    unsafe { command.pre_exec(move || setup.enter().map_err(|failure| failure.cause)) };
    let child = command
        .spawn()
        .with_context(|| format!("cannot start {}", program.display()))?;
    Ok(Spawned {
        pid: Pid::from_child(&child),
        pinned_files: Vec::new(),
    })
}

pub fn exit_notice(_pid: Pid) -> Option<OwnedFd> {
    None
}

pub fn process_usage(_pid: Pid) -> Option<Usage> {
    None
}

pub fn sample_group(_leader: Pid) -> Option<GroupSample> {
    None
}

pub fn own_peak() -> u64 {
    // SAFETY: `used` is plain data that the call fills in.
    unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut used);
        used.ru_maxrss as u64 * RSS_UNIT
    }
}

pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(mode))
}
