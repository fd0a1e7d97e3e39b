//! System calls, made directly. The C library's would change `errno`, and a golfed C answer may
//! have a variable of its own named `read` or `write`.

use core::arch::asm;

const READ: usize = 0;
const WRITE: usize = 1;
const CLOSE: usize = 3;
const SIGPROCMASK: usize = 14;
const WAIT4: usize = 61;
const SIGPENDING: usize = 127;
const EXIT_GROUP: usize = 231;

const SIG_SETMASK: usize = 2;
const WNOHANG: usize = 1;
/// `__WALL`: also children that were made by `clone`.
const ALL_KINDS: usize = 0x4000_0000;
const ANY_CHILD: isize = -1;
const NO_CHILD: isize = -10;

/// A set of signals, with bit `n - 1` for signal `n`.
pub type Signals = u64;
pub const SIGCHLD: Signals = 1 << 16;

/// `struct timeval`.
#[repr(C)]
#[derive(Default)]
struct Time {
    seconds: u64,
    microseconds: u64,
}

/// `struct rusage`.
#[repr(C)]
#[derive(Default)]
pub struct Usage {
    user: Time,
    system: Time,
    pub peak_kilobytes: u64,
    _counters: [u64; 13],
}

/// How a child ended, and what it used.
#[derive(Default)]
pub struct Ended {
    pub status: i32,
    pub usage: Usage,
}

impl Usage {
    pub fn cpu_microseconds(&self) -> u64 {
        let seconds = self.user.seconds + self.system.seconds;
        seconds * 1_000_000 + self.user.microseconds + self.system.microseconds
    }
}

/// Returns a negated error number on failure.
///
/// # Safety
///
/// The arguments must suit the call.
unsafe fn call(number: usize, arguments: [usize; 4]) -> isize {
    let result;
    // SAFETY: the instruction changes only the registers that are named.
    unsafe {
        asm!(
            "syscall",
            inlateout("rax") number => result,
            in("rdi") arguments[0],
            in("rsi") arguments[1],
            in("rdx") arguments[2],
            in("r10") arguments[3],
            lateout("rcx") _,
            lateout("r11") _,
            options(nostack),
        );
    }
    result
}

/// Whether a byte came.
pub fn read_byte(file: usize) -> bool {
    let mut byte = 0u8;
    // SAFETY: the kernel writes one byte.
    unsafe { call(READ, [file, &raw mut byte as usize, 1, 0]) == 1 }
}

/// Whether all was written.
pub fn write(file: usize, bytes: &[u8]) -> bool {
    // SAFETY: the kernel only reads `bytes`.
    let written = unsafe { call(WRITE, [file, bytes.as_ptr() as usize, bytes.len(), 0]) };
    written == bytes.len() as isize
}

pub fn close(file: usize) {
    // SAFETY: the call takes no pointers.
    unsafe { call(CLOSE, [file, 0, 0, 0]) };
}

/// Blocks exactly `signals`, and returns those that were blocked before.
pub fn block(signals: Signals) -> Signals {
    let mut before: Signals = 0;
    let new = &raw const signals as usize;
    let old = &raw mut before as usize;
    // SAFETY: both sets have the size that is passed.
    unsafe { call(SIGPROCMASK, [SIG_SETMASK, new, old, size_of::<Signals>()]) };
    before
}

pub fn pending_signals() -> Signals {
    let mut pending: Signals = 0;
    let set = &raw mut pending as usize;
    // SAFETY: the set has the size that is passed.
    unsafe { call(SIGPENDING, [set, size_of::<Signals>(), 0, 0]) };
    pending
}

pub fn wait_for(child: i32) -> Option<Ended> {
    let mut ended = Ended::default();
    let status = &raw mut ended.status as usize;
    let usage = &raw mut ended.usage as usize;
    // SAFETY: both have the layout that the kernel writes.
    let waited = unsafe { call(WAIT4, [child as usize, status, 0, usage]) };
    (waited == child as isize).then_some(ended)
}

pub fn has_children() -> bool {
    // SAFETY: null pointers ask for nothing.
    unsafe { call(WAIT4, [ANY_CHILD as usize, 0, WNOHANG | ALL_KINDS, 0]) != NO_CHILD }
}

pub fn exit() -> ! {
    loop {
        // SAFETY: the call takes no pointers.
        unsafe { call(EXIT_GROUP, [0; 4]) };
    }
}
