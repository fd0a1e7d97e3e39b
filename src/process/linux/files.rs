//! The Landlock ruleset: which files a child may touch, and that it signals only its own.

use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::ptr;

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};

use crate::process::plan::{StepError, check};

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
pub fn ruleset(reads: &[PathBuf], writes: &[&Path]) -> Result<Option<OwnedFd>> {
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

/// Restricts the calling process to `ruleset`, for good. It does not allocate.
pub fn enforce(ruleset: BorrowedFd) -> Result<(), StepError> {
    // SAFETY: the call takes no pointers.
    let result = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    check("loading Landlock", result)
}
