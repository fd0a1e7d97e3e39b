//! A library that turns an ordinary program into a fork server, when it is named in `LD_PRELOAD`.
//!
//! It is a crate of its own, which `build.rs` builds twice for x86-64 with the GNU C library. With
//! `--cfg at_source` it forks when the program opens the file in `GOLFCHECK_FORK_AT`. Without that,
//! it forks as soon as it is loaded. Each child then goes on as the program would have.

#![no_std]

mod kernel;
#[cfg(at_source)]
mod opening;
mod serve;

use core::ffi::{CStr, c_char, c_int};
use core::ptr;

/// A list of strings that ends with a null pointer, as `argv` does.
type Strings = *mut *const c_char;

#[link(name = "c")]
unsafe extern "C" {}

/// The dynamic loader calls this before any code of the program's own.
#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: unsafe extern "C" fn(c_int, Strings, Strings) = start;

unsafe extern "C" fn start(_argc: c_int, _argv: Strings, environment: Strings) {
    // SAFETY: the loader passes the environment, and the process has only this thread.
    unsafe {
        take_variable(environment, b"LD_PRELOAD=");
        #[cfg(at_source)]
        opening::wait_for(take_variable(environment, b"GOLFCHECK_FORK_AT="));
        #[cfg(not(at_source))]
        serve::on_private_stack();
    }
}

/// Removes the variable that starts with `prefix`, which a plain start would not have. Returns its
/// value, or null.
///
/// # Safety
///
/// Nothing else may be using `environment`.
unsafe fn take_variable(environment: Strings, prefix: &[u8]) -> *const c_char {
    let mut value = ptr::null();
    let mut next = environment;
    let mut kept = environment;
    // SAFETY: neither pointer passes the null at the list's end.
    unsafe {
        while !(*next).is_null() {
            if CStr::from_ptr(*next).to_bytes().starts_with(prefix) {
                value = (*next).add(prefix.len());
            } else {
                *kept = *next;
                kept = kept.add(1);
            }
            next = next.add(1);
        }
        *kept = ptr::null();
    }
    value
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    kernel::exit()
}
