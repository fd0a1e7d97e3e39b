//! The server's loop. Its protocol is in `src/executor/fork/server.rs`.

use core::arch::asm;
use core::fmt::{self, Write};

use crate::kernel::{self, Signals};

const CONTROL: usize = 3;
const VALUE: usize = 4;
const LONGEST_LINE: usize = 64;
const STACK_BYTES: usize = 64 * 1024;

unsafe extern "C" {
    /// The C library must know of a fork. No answer uses this name for anything else.
    #[link_name = "__fork"]
    fn fork() -> i32;
}

/// The stack that the server runs on.
#[repr(align(16))]
struct Stack {
    _bytes: [u8; STACK_BYTES],
}

static mut STACK: Stack = Stack {
    _bytes: [0; STACK_BYTES],
};

/// A reply, which must be sent in one piece.
struct Line {
    bytes: [u8; LONGEST_LINE],
    length: usize,
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        let room = self.bytes.get_mut(self.length..end).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }
}

/// Serves cases, and returns only in a child. On the program's own stack, the server would leave
/// values where an answer's uninitialised variables will be.
///
/// # Safety
///
/// It may be called only once, in a process with one thread.
pub unsafe fn on_private_stack() {
    // SAFETY: nothing else uses `STACK`, and a C function keeps `r12` as it was.
    unsafe {
        let top = (&raw mut STACK).add(1);
        asm!(
            "mov r12, rsp",
            "mov rsp, {top}",
            "call {serve}",
            "mov rsp, r12",
            top = in(reg) top,
            serve = sym serve,
            out("r12") _,
            clobber_abi("C"),
        );
    }
}

extern "C" fn serve() {
    kernel::close(VALUE);
    // A signal that is sent to the server stays pending, where it can be noticed.
    let usual_signals = kernel::block(Signals::MAX);
    send(format_args!("ready with usage"));
    while kernel::read_byte(CONTROL) {
        // SAFETY: the process has one thread.
        match unsafe { fork() } {
            0 => {
                kernel::close(CONTROL);
                kernel::block(usual_signals);
                return;
            }
            child @ 1.. => report(child),
            _ => break,
        }
    }
    kernel::exit()
}

fn report(child: i32) {
    let Some(ended) = kernel::wait_for(child) else {
        kernel::exit()
    };
    if kernel::has_children() {
        send(format_args!("strays"));
    } else if kernel::pending_signals() & !kernel::SIGCHLD != 0 {
        send(format_args!("signalled"));
    } else {
        let cpu = ended.usage.cpu_microseconds();
        let peak = ended.usage.peak_kilobytes;
        send(format_args!("{} {cpu} {peak}", ended.status));
    }
}

fn send(words: fmt::Arguments) {
    let mut line = Line {
        bytes: [0; LONGEST_LINE],
        length: 0,
    };
    if writeln!(line, "{words}").is_err() || !kernel::write(CONTROL, &line.bytes[..line.length]) {
        kernel::exit()
    }
}
