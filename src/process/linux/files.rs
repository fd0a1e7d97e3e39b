//! The Landlock ruleset: which files a child may touch, and that it signals only its own.

use std::ffi::CStr;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::path::{Path, PathBuf};
use std::ptr;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};

use rustix::fs::{Mode, OFlags};
use rustix::process::Pid;

use super::usage;
use crate::process::plan::{StepError, check, failed};

/// Only the [`SYSTEM_FOLDERS`] in these can be read: containers keep users' projects in `/usr/src`.
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_FOLDERS: [&str; 8] = [
    "bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share",
];
const SYSTEM_FILES: [&str; 7] = [
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

/// Among the paths to read, this one stands for the child's [`OWN_PROC_FILES`].
const PROC_SELF: &str = "/proc/self";
const OWN_PROC_FILES: [&CStr; 7] = [
    c"stat", c"statm", c"status", c"maps", c"environ", c"cmdline", c"auxv",
];

/// The Landlock rules of one sandbox.
pub enum FileRules {
    /// The kernel has no Landlock.
    Unenforced,
    /// One ruleset serves every start.
    Shared(OwnedFd),
    /// Each child adds its own files in `/proc`. A rule cannot be taken back, so each start needs
    /// a new ruleset.
    PerStart {
        reads: Vec<PathBuf>,
        writes: Vec<PathBuf>,
    },
}

/// The ruleset for one start.
pub enum StartRuleset<'a> {
    Complete(BorrowedFd<'a>),
    LacksOwnProcFiles(OwnedFd),
}

/// `struct landlock_path_beneath_attr` from `linux/landlock.h`.
#[repr(C, packed)]
struct PathRule {
    allowed_access: u64,
    file: RawFd,
}

impl FileRules {
    pub fn new(reads: &[PathBuf], writes: &[&Path]) -> Result<FileRules> {
        // Opened here, `/proc/self` would be golfcheck's own folder.
        let is_proc_self = |path: &PathBuf| path == Path::new(PROC_SELF);
        let reads_own_proc_files = reads.iter().any(is_proc_self);
        let mut reads = reads.to_vec();
        reads.retain(|path| !is_proc_self(path));
        let writes: Vec<PathBuf> = writes.iter().map(PathBuf::from).collect();
        Ok(match ruleset(&reads, &writes)? {
            None => {
                tracing::debug!("fallback: running without Landlock, which this kernel lacks");
                FileRules::Unenforced
            }
            Some(_) if reads_own_proc_files => FileRules::PerStart { reads, writes },
            Some(ruleset) => FileRules::Shared(ruleset),
        })
    }

    pub fn for_start(&self) -> Result<Option<StartRuleset<'_>>> {
        Ok(match self {
            FileRules::Unenforced => None,
            FileRules::Shared(ruleset) => Some(StartRuleset::Complete(ruleset.as_fd())),
            FileRules::PerStart { reads, writes } => {
                let ruleset = ruleset(reads, writes)?.context("Landlock is no longer available")?;
                Some(StartRuleset::LacksOwnProcFiles(ruleset))
            }
        })
    }
}

impl StartRuleset<'_> {
    /// Restricts the calling process, for good. It does not allocate.
    pub fn enforce(&self) -> Result<(), StepError> {
        match self {
            StartRuleset::Complete(ruleset) => enforce(*ruleset),
            StartRuleset::LacksOwnProcFiles(ruleset) => {
                allow_own_proc_files(ruleset.as_fd())?;
                enforce(ruleset.as_fd())
            }
        }
    }

    /// Opens the files that `child` has allowed itself, to be held while it runs. A rule names an
    /// inode, and when memory is short `/proc` gives a new inode to a file that nobody holds.
    pub fn pin_proc_files(&self, child: Pid) -> Vec<OwnedFd> {
        if let StartRuleset::LacksOwnProcFiles(_) = self
            && let Ok(folder) = open_path(rustix::fs::CWD, usage::folder_of(child))
        {
            let open = |name: &&CStr| open_path(folder.as_fd(), *name).ok();
            return OWN_PROC_FILES.iter().filter_map(open).collect();
        }
        Vec::new()
    }
}

fn allow_own_proc_files(ruleset: BorrowedFd) -> Result<(), StepError> {
    const STEP: &str = "opening /proc/self";
    const RULE_PATH_BENEATH: u32 = 1;
    let folder = open_path(rustix::fs::CWD, c"/proc/self").map_err(failed(STEP))?;
    for name in OWN_PROC_FILES {
        let file = open_path(folder.as_fd(), name).map_err(failed(STEP))?;
        let rule = PathRule {
            allowed_access: AccessFs::ReadFile as u64,
            file: file.as_raw_fd(),
        };
        // SAFETY: `rule` has the layout that the kernel expects, and is only read.
        let result = unsafe {
            libc::syscall(
                libc::SYS_landlock_add_rule,
                ruleset.as_raw_fd(),
                RULE_PATH_BENEATH,
                &raw const rule,
                0,
            )
        };
        check(STEP, result)?;
    }
    Ok(())
}

/// A handle that names a file, and cannot read it.
fn open_path(folder: BorrowedFd, path: impl rustix::path::Arg) -> rustix::io::Result<OwnedFd> {
    rustix::fs::openat(folder, path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
}

/// The kernel's Landlock version, or less than 1 where it has none.
pub fn landlock_version() -> i64 {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the kernel reads no memory.
    unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            ptr::null::<u8>(),
            0,
            ASK_VERSION,
        )
    }
}

/// `None` on a kernel without Landlock. Paths that do not exist are left out.
fn ruleset(reads: &[PathBuf], writes: &[PathBuf]) -> Result<Option<OwnedFd>> {
    let abi = ABI::V6;
    let system = PREFIXES
        .iter()
        .flat_map(|prefix| SYSTEM_FOLDERS.map(|folder| Path::new(prefix).join(folder)))
        .chain(SYSTEM_FILES.map(PathBuf::from));
    // No links, so that golfcheck is never led out of a folder that it reads or cleans.
    let writing =
        AccessFs::from_all(abi) & !(AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock);
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .scope(Scope::from_all(abi))?
        .create()?
        .add_rules(path_beneath_rules(system, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(reads, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(abi)))?
        .add_rules(path_beneath_rules(writes, writing))?;
    Ok(ruleset.into())
}

fn enforce(ruleset: BorrowedFd) -> Result<(), StepError> {
    // SAFETY: the call takes no pointers.
    let result = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    check("loading Landlock", result)
}
