//! Systems other than Linux: limits, but no confinement.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::{ffi::OsStrExt, fs::PermissionsExt, process::CommandExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::child::{Plan, Usage};

/// The unit of `ru_maxrss`.
pub const RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub struct Confinement;

impl Confinement {
    pub fn new(_reads: &[PathBuf], _writes: [&Path; 2]) -> Result<Confinement> {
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

pub fn spawn(plan: &Plan) -> Result<libc::pid_t> {
    let mut argv = plan
        .argv
        .iter()
        .map(|word| OsStr::from_bytes(word.as_bytes()));
    let program = argv.next().context("the command is empty")?;
    let mut command = std::process::Command::new(program);
    command.args(argv).env_clear().process_group(0);
    command.envs(
        plan.env
            .iter()
            .filter_map(|pair| pair.to_str().ok()?.split_once('=')),
    );
    let setup = plan.setup.clone();
    // SAFETY: `enter` makes only async-signal-safe calls.
    unsafe { command.pre_exec(move || setup.enter().map_err(|_| io::Error::last_os_error())) };
    let child = command
        .spawn()
        .with_context(|| format!("cannot start {}", program.display()))?;
    Ok(child.id() as libc::pid_t)
}

pub fn exit_notice(_pid: libc::pid_t) -> Option<OwnedFd> {
    None
}

pub fn usage(_pid: libc::pid_t, _whole_group: bool) -> Option<Usage> {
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
