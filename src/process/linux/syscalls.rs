//! The seccomp filter: system calls that reach past Landlock.
//!
//! Loading a filter costs much of a process's start, so a worker thread loads it once and its
//! children inherit it. The worker, and a child before `exec`, still need a few of the denied
//! calls. They pass a random key as a sixth argument, which no program knows after `exec`.

use std::cell::Cell;
use std::ffi::CString;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::OnceLock;

use libc::*;

use crate::process::child::step;

/// `AUDIT_ARCH_*` from `linux/audit.h`.
const ARCH: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(target_arch = "aarch64") {
    Some(0xC000_00B7)
} else {
    None
};

/// Calls from `fchmodat2` (Linux 6.6) on, and the x32 ones, look as if the kernel lacked them.
const FIRST_UNKNOWN: u32 = 452;

#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // The network, and io_uring, whose operations no filter sees.
    SYS_socket, SYS_connect, SYS_bind, SYS_io_uring_setup,
    // Leaving the process group that is killed at the end.
    SYS_setsid, SYS_setpgid,
    // Changes to files that Landlock does not govern, or not on every kernel.
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_truncate,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr,
    SYS_fremovexattr, SYS_inotify_add_watch, SYS_fanotify_init,
    // Other processes.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_setpriority,
    SYS_ioprio_set, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam,
    SYS_sched_setattr, SYS_perf_event_open,
    // Objects that are shared with the user's programs, or outlive a process.
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl,
    SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink, SYS_add_key,
    SYS_request_key, SYS_keyctl,
    // The kernel itself.
    SYS_unshare, SYS_setns, SYS_bpf, SYS_userfaultfd, SYS_syslog,
];

#[cfg(target_arch = "x86_64")]
const DENIED_HERE: &[c_long] = &[
    SYS_chmod,
    SYS_chown,
    SYS_lchown,
    SYS_utime,
    SYS_utimes,
    SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const DENIED_HERE: &[c_long] = &[];

/// `FS_IOC_FSSETXATTR` from `linux/fs.h`.
const SET_FILE_ATTRIBUTES: u32 = 0x401C_5820;

// Offsets in `struct seccomp_data`.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const fn argument(index: u32) -> u32 {
    16 + 8 * index
}

pub struct Filter {
    key: u64,
    program: Vec<sock_filter>,
}

thread_local! {
    static LOADED: Cell<bool> = const { Cell::new(false) };
}

/// `None` where the kernel or the processor is not supported.
pub fn filter() -> Option<&'static Filter> {
    static FILTER: OnceLock<Option<Filter>> = OnceLock::new();
    let build = || {
        let action = SECCOMP_RET_ERRNO;
        // SAFETY: the kernel only reads `action`.
        let asked = unsafe { syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) };
        let key = RandomState::new().hash_one(0);
        Some(Filter {
            key,
            program: program(ARCH.filter(|_| asked == 0)?, key),
        })
    };
    FILTER.get_or_init(build).as_ref()
}

/// Loads the filter into the calling thread for good, which speeds up every start from it.
pub fn confine_worker() {
    LOADED.set(filter().is_some_and(|filter| filter.load().is_ok()));
}

pub fn is_loaded() -> bool {
    LOADED.get()
}

/// The sixth argument that lets a denied call through.
pub fn key() -> u64 {
    filter().map_or(0, |filter| filter.key)
}

/// `chmod`, also on a confined worker.
pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `path` is a C string, and the kernel ignores the spare arguments.
    match unsafe { syscall(SYS_fchmodat, AT_FDCWD, path.as_ptr(), mode, 0, 0, key()) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

impl Filter {
    /// Does not allocate.
    pub fn load(&self) -> Result<(), &'static str> {
        let program = sock_fprog {
            len: self.program.len() as u16,
            filter: self.program.as_ptr().cast_mut(),
        };
        // SAFETY: the kernel only reads `program`.
        unsafe {
            step(
                "giving up privileges",
                prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
            )?;
            step(
                "loading seccomp",
                syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program),
            )
        }
    }
}

fn program(arch: u32, key: u64) -> Vec<sock_filter> {
    let op = |code: u32, k: u32, jt: u8, jf: u8| sock_filter {
        code: code as u16,
        jt,
        jf,
        k,
    };
    let load = |offset| op(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    let test = |how, value, yes, no| op(BPF_JMP | how | BPF_K, value, yes, no);
    let fail = |errno: c_int| op(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | errno as u32, 0, 0);
    let (allow, deny) = (op(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0), fail(EPERM));
    let on = |call: c_long, body: &[sock_filter]| {
        [&[test(BPF_JEQ, call as u32, 0, body.len() as u8)], body].concat()
    };

    let mut program = vec![load(ARCHITECTURE), test(BPF_JEQ, arch, 1, 0), fail(ENOSYS)];
    program.extend([
        load(NUMBER),
        test(BPF_JGE, FIRST_UNKNOWN, 0, 1),
        fail(ENOSYS),
    ]);
    // A filter cannot read clone3's flags. The C library falls back to clone.
    program.extend(on(SYS_clone3, &[fail(ENOSYS)]));
    // It could reserve disk space past the limit on a file's size.
    program.extend(on(SYS_fallocate, &[fail(EOPNOTSUPP)]));
    let escapes = (CLONE_NEWUSER | CLONE_PARENT) as u32;
    program.extend(on(
        SYS_clone,
        &[
            load(argument(0)),
            test(BPF_JSET, escapes, 0, 1),
            deny,
            allow,
        ],
    ));
    program.extend(on(
        SYS_prlimit64,
        &[load(argument(0)), test(BPF_JEQ, 0, 1, 0), deny, allow],
    ));
    // A datagram pair could send to any named socket.
    let kind = op(BPF_ALU | BPF_AND | BPF_K, 0xF, 0, 0);
    let stream = test(BPF_JEQ, SOCK_STREAM as u32, 2, 0);
    let packets = test(BPF_JEQ, SOCK_SEQPACKET as u32, 1, 0);
    let pair = [load(argument(1)), kind, stream, packets, deny, allow];
    program.extend(on(SYS_socketpair, &pair));
    let set_flags = test(BPF_JEQ, FS_IOC_SETFLAGS as u32, 1, 0);
    let set_attributes = test(BPF_JEQ, SET_FILE_ATTRIBUTES, 0, 1);
    program.extend(on(
        SYS_ioctl,
        &[load(argument(1)), set_flags, set_attributes, deny, allow],
    ));

    let denied = [DENIED, DENIED_HERE].concat();
    for (index, &call) in denied.iter().enumerate() {
        program.push(test(BPF_JEQ, call as u32, (denied.len() - index) as u8, 0));
    }
    program.push(allow);
    program.extend([load(argument(5)), test(BPF_JEQ, key as u32, 0, 3)]);
    program.extend([
        load(argument(5) + 4),
        test(BPF_JEQ, (key >> 32) as u32, 0, 1),
        allow,
        deny,
    ]);
    program
}
