//! The seccomp filter: it denies the system calls that Landlock does not govern.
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

use crate::process::plan::{StepError, check, failed};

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

/// Calls that fail with `EPERM` unless they carry the key.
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

/// Older forms of the denied calls, which only some processors have.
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

/// The bits of a socket's type that are not flags.
const SOCKET_TYPE_MASK: u32 = 0xF;

// Offsets in `struct seccomp_data`, the filter's input. The filter loads 32 bits at a time.
const NUMBER: u32 = 0;
const ARCHITECTURE: u32 = 4;
const ARGUMENTS: u32 = 16;
/// The index of the argument that carries the key. No denied call that golfcheck makes uses it.
const KEY_ARGUMENT: u32 = 5;

const fn low_half(argument: u32) -> u32 {
    ARGUMENTS + argument * size_of::<u64>() as u32
}

const fn high_half(argument: u32) -> u32 {
    low_half(argument) + size_of::<u32>() as u32
}

/// A seccomp program, and the key that lets a denied call through it.
pub struct Filter {
    key: u64,
    program: Vec<sock_filter>,
}

thread_local! {
    /// Whether this thread has loaded the filter, so that its children inherit it.
    static LOADED: Cell<bool> = const { Cell::new(false) };
}

/// The one filter of this process. `None` where the kernel or the processor is not supported.
pub fn filter() -> Option<&'static Filter> {
    static FILTER: OnceLock<Option<Filter>> = OnceLock::new();
    FILTER.get_or_init(Filter::new).as_ref()
}

/// Loads the filter into the calling thread for good, which speeds up every start from it.
pub fn confine_worker() {
    let Some(filter) = filter() else { return };
    let loaded = forbid_new_privileges().and_then(|()| filter.load());
    if let Err(StepError { step, cause }) = &loaded {
        tracing::debug!("fallback: each child loads the seccomp filter, as {step} failed: {cause}");
    }
    LOADED.set(loaded.is_ok());
}

pub fn is_loaded() -> bool {
    LOADED.get()
}

/// The sixth argument that lets a denied call through.
pub fn key() -> u64 {
    filter().map_or(0, |filter| filter.key)
}

/// `chmod`, which also works on a confined worker.
pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `path` is a C string, and the kernel ignores the spare arguments.
    match unsafe { syscall(SYS_fchmodat, AT_FDCWD, path.as_ptr(), mode, 0, 0, key()) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// `setpgid(0, 0)`, which also works in the child of a confined worker.
pub fn lead_process_group(key: u64) -> Result<(), StepError> {
    // SAFETY: the call takes no pointers, and the kernel ignores the spare arguments.
    let result = unsafe { syscall(SYS_setpgid, 0, 0, 0, 0, 0, key) };
    check("making a process group", result)
}

/// Keeps `exec` from granting privileges. Landlock and seccomp both require that.
pub fn forbid_new_privileges() -> Result<(), StepError> {
    rustix::thread::set_no_new_privs(true).map_err(failed("giving up privileges"))
}

impl Filter {
    fn new() -> Option<Filter> {
        let action = SECCOMP_RET_ERRNO;
        // SAFETY: the kernel only reads `action`.
        let is_supported =
            unsafe { syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) } == 0;
        if !is_supported {
            tracing::debug!("fallback: running without seccomp, which this kernel lacks");
            return None;
        }
        // The standard library seeds this hasher from the system's random source.
        let key = RandomState::new().hash_one(0);
        Some(Filter {
            key,
            program: program(ARCH?, key),
        })
    }

    /// Filters the calling thread, after [`forbid_new_privileges`]. It does not allocate.
    pub fn load(&self) -> Result<(), StepError> {
        let program = sock_fprog {
            len: self.program.len() as u16,
            filter: self.program.as_ptr().cast_mut(),
        };
        // SAFETY: the kernel only reads `program`.
        let result = unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) };
        check("loading seccomp", result)
    }
}

/// A run of BPF instructions.
type Code = Vec<sock_filter>;

fn program(arch: u32, key: u64) -> Code {
    [
        load(ARCHITECTURE),
        unless_equal(arch, fail(ENOSYS)),
        load(NUMBER),
        when(BPF_JGE, FIRST_UNKNOWN, fail(ENOSYS)),
        // A filter cannot read clone3's flags. The C library falls back to clone.
        on_call(SYS_clone3, fail(ENOSYS)),
        // It could reserve disk space past the limit on a file's size.
        on_call(SYS_fallocate, fail(EOPNOTSUPP)),
        on_call(SYS_clone, clone_rule()),
        on_call(SYS_prlimit64, prlimit_rule()),
        on_call(SYS_socketpair, socketpair_rule()),
        on_call(SYS_ioctl, ioctl_rule()),
        allow_all_but(&[DENIED, DENIED_HERE].concat()),
        key_rule(key),
    ]
    .concat()
}

/// A new process gets no user namespace, and cannot be made a child of golfcheck.
fn clone_rule() -> Code {
    const FLAGS: u32 = 0;
    let escapes = (CLONE_NEWUSER | CLONE_PARENT) as u32;
    [
        load(low_half(FLAGS)),
        when(BPF_JSET, escapes, deny()),
        allow(),
    ]
    .concat()
}

/// A process can reach only its own limits.
fn prlimit_rule() -> Code {
    const PID: u32 = 0;
    const ITSELF: u32 = 0;
    [load(low_half(PID)), unless_equal(ITSELF, deny()), allow()].concat()
}

/// Only connected pairs are allowed: a datagram pair could send to any named socket.
fn socketpair_rule() -> Code {
    const TYPE: u32 = 1;
    [
        load(low_half(TYPE)),
        statement(BPF_ALU | BPF_AND | BPF_K, SOCKET_TYPE_MASK),
        when(BPF_JEQ, SOCK_STREAM as u32, allow()),
        when(BPF_JEQ, SOCK_SEQPACKET as u32, allow()),
        deny(),
    ]
    .concat()
}

/// A file's flags and attributes cannot be set.
fn ioctl_rule() -> Code {
    const REQUEST: u32 = 1;
    [
        load(low_half(REQUEST)),
        when(BPF_JEQ, FS_IOC_SETFLAGS as u32, deny()),
        when(BPF_JEQ, SET_FILE_ATTRIBUTES, deny()),
        allow(),
    ]
    .concat()
}

/// Allows every call but `calls`, which go on to the code that follows.
fn allow_all_but(calls: &[c_long]) -> Code {
    let mut code = Code::new();
    for (index, &call) in calls.iter().enumerate() {
        let past_allow = calls.len() - index;
        code.push(jump(BPF_JEQ, call as u32, past_allow, 0));
    }
    code.extend(allow());
    code
}

/// Allows a call only if it carries the key.
fn key_rule(key: u64) -> Code {
    [
        load(low_half(KEY_ARGUMENT)),
        unless_equal(key as u32, deny()),
        load(high_half(KEY_ARGUMENT)),
        unless_equal((key >> u32::BITS) as u32, deny()),
        allow(),
    ]
    .concat()
}

fn on_call(call: c_long, body: Code) -> Code {
    when(BPF_JEQ, call as u32, body)
}

/// Runs `body` if `comparison` holds between the loaded word and `value`.
fn when(comparison: u32, value: u32, body: Code) -> Code {
    [vec![jump(comparison, value, 0, body.len())], body].concat()
}

/// Runs `body` if the loaded word is not `value`.
fn unless_equal(value: u32, body: Code) -> Code {
    [vec![jump(BPF_JEQ, value, body.len(), 0)], body].concat()
}

fn load(offset: u32) -> Code {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn allow() -> Code {
    statement(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
}

fn deny() -> Code {
    fail(EPERM)
}

fn fail(errno: c_int) -> Code {
    statement(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | errno as u32)
}

fn statement(operation: u32, value: u32) -> Code {
    vec![sock_filter {
        code: operation as u16,
        jt: 0,
        jf: 0,
        k: value,
    }]
}

fn jump(comparison: u32, value: u32, skip_if_true: usize, skip_if_false: usize) -> sock_filter {
    let distance = |skip| u8::try_from(skip).expect("the filter's jumps are short");
    sock_filter {
        code: (BPF_JMP | comparison | BPF_K) as u16,
        jt: distance(skip_if_true),
        jf: distance(skip_if_false),
        k: value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEST_ARCH: u32 = 0xC000_1234;
    const KEY: u64 = 0x1111_2222_3333_4444;
    const ALLOWED: Result<(), c_int> = Ok(());
    const REFUSED: Result<(), c_int> = Err(EPERM);

    /// Interprets the filter as the kernel would. An error is the `errno` that the call gets.
    fn decide_on(arch: u32, call: c_long, arguments: &[u64]) -> Result<(), c_int> {
        const LOAD: u32 = BPF_LD | BPF_W | BPF_ABS;
        const AND: u32 = BPF_ALU | BPF_AND | BPF_K;
        const RETURN: u32 = BPF_RET | BPF_K;
        const INSTRUCTION_POINTER: u64 = 0;
        let mut data = [call as u32, arch].map(u32::to_le_bytes).concat();
        data.extend(INSTRUCTION_POINTER.to_le_bytes());
        data.extend(arguments.iter().flat_map(|argument| argument.to_le_bytes()));
        data.resize(size_of::<seccomp_data>(), 0);

        let program = program(TEST_ARCH, KEY);
        let mut word = 0;
        let mut next = 0;
        loop {
            let sock_filter { code, jt, jf, k } = program[next];
            next += 1;
            match u32::from(code) {
                LOAD => word = u32::from_le_bytes(*data[k as usize..].first_chunk().unwrap()),
                AND => word &= k,
                RETURN if k == SECCOMP_RET_ALLOW => return Ok(()),
                RETURN => return Err((k ^ SECCOMP_RET_ERRNO) as c_int),
                jump => {
                    let holds = match jump ^ BPF_JMP {
                        BPF_JEQ => word == k,
                        BPF_JGE => word >= k,
                        BPF_JSET => word & k != 0,
                        _ => panic!("unknown instruction {code:#x}"),
                    };
                    next += usize::from(if holds { jt } else { jf });
                }
            }
        }
    }

    fn decide(call: c_long, arguments: &[u64]) -> Result<(), c_int> {
        decide_on(TEST_ARCH, call, arguments)
    }

    fn with_key(key: u64) -> [u64; 6] {
        [0, 0, 0, 0, 0, key]
    }

    #[test]
    fn ordinary_calls_are_allowed() {
        for call in [
            SYS_read,
            SYS_write,
            SYS_openat,
            SYS_mmap,
            SYS_execve,
            SYS_exit_group,
        ] {
            assert_eq!(decide(call, &[]), ALLOWED, "call {call}");
        }
    }

    #[test]
    fn a_denied_call_needs_the_whole_key() {
        for call in [DENIED, DENIED_HERE].concat() {
            assert_eq!(decide(call, &with_key(KEY)), ALLOWED, "call {call}");
            for wrong in [0, KEY ^ 1, KEY ^ (1 << 63)] {
                assert_eq!(decide(call, &with_key(wrong)), REFUSED, "call {call}");
            }
        }
    }

    #[test]
    fn calls_that_cannot_be_judged_look_missing_even_with_the_key() {
        const X32_BIT: c_long = 1 << 30;
        assert_eq!(decide_on(TEST_ARCH + 1, SYS_read, &[]), Err(ENOSYS));
        for call in [SYS_clone3, FIRST_UNKNOWN.into(), X32_BIT | SYS_socket] {
            assert_eq!(decide(call, &with_key(KEY)), Err(ENOSYS), "call {call}");
        }
        assert_eq!(decide(SYS_fallocate, &[]), Err(EOPNOTSUPP));
    }

    #[test]
    fn clone_is_judged_by_its_flags() {
        let clone = |flags: c_int| decide(SYS_clone, &[flags as u64]);
        assert_eq!(clone(CLONE_VM | CLONE_THREAD | CLONE_SIGHAND), ALLOWED);
        assert_eq!(clone(CLONE_NEWUSER | SIGCHLD), REFUSED);
        assert_eq!(clone(CLONE_PARENT), REFUSED);
    }

    #[test]
    fn only_a_process_s_own_limits_are_in_reach() {
        assert_eq!(decide(SYS_prlimit64, &[0]), ALLOWED);
        assert_eq!(decide(SYS_prlimit64, &[4321]), REFUSED);
    }

    #[test]
    fn only_connected_socket_pairs_are_allowed() {
        let pair = |kind: c_int| decide(SYS_socketpair, &[AF_UNIX as u64, kind as u64]);
        assert_eq!(pair(SOCK_STREAM | SOCK_CLOEXEC), ALLOWED);
        assert_eq!(pair(SOCK_SEQPACKET), ALLOWED);
        assert_eq!(pair(SOCK_DGRAM | SOCK_CLOEXEC), REFUSED);
    }

    #[test]
    fn ioctl_cannot_set_a_file_s_attributes() {
        let ioctl = |request: u32| decide(SYS_ioctl, &[0, request.into()]);
        assert_eq!(ioctl(FIONREAD as u32), ALLOWED);
        assert_eq!(ioctl(FS_IOC_SETFLAGS as u32), REFUSED);
        assert_eq!(ioctl(SET_FILE_ATTRIBUTES), REFUSED);
    }
}
