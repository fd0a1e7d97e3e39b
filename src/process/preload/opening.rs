//! Stands in for the C library's functions that open a file. An interpreter has done most of its
//! start-up when it opens the source, and has not yet seen any of the answer.

use core::ffi::{CStr, c_char, c_int, c_uint, c_void};
use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use core::{mem, ptr};

use crate::{kernel, serve};

/// Asks `dlsym` for the definition that this library hides.
const RTLD_NEXT: isize = -1;

#[link(name = "dl")]
unsafe extern "C" {
    fn dlsym(handle: isize, name: *const c_char) -> *const c_void;
}

/// The path of the source. It is null once that has been opened.
static SOURCE: AtomicPtr<c_char> = AtomicPtr::new(ptr::null_mut());

pub fn wait_for(source: *const c_char) {
    SOURCE.store(source.cast_mut(), Relaxed);
}

/// # Safety
///
/// `path` must be null or a C string.
unsafe fn serve_if_source(path: *const c_char) {
    let source = SOURCE.load(Relaxed);
    if source.is_null() || path.is_null() {
        return;
    }
    // SAFETY: both are C strings. Clearing `SOURCE` makes this the only time that it serves.
    unsafe {
        if CStr::from_ptr(path) == CStr::from_ptr(source) {
            SOURCE.store(ptr::null_mut(), Relaxed);
            serve::on_private_stack();
        }
    }
}

/// Defines a function that takes a path first, and that goes on to the C library's own.
macro_rules! stand_in {
    ($name:ident($($argument:ident: $kind:ty),*) -> $result:ty) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(path: *const c_char, $($argument: $kind),*) -> $result {
            type Real = unsafe extern "C" fn(*const c_char, $($kind),*) -> $result;
            let name = concat!(stringify!($name), "\0");
            // SAFETY: the caller meant these arguments for the function that is looked up.
            unsafe {
                serve_if_source(path);
                let address = dlsym(RTLD_NEXT, name.as_ptr().cast());
                match mem::transmute::<*const c_void, Option<Real>>(address) {
                    Some(real) => real(path, $($argument),*),
                    None => kernel::exit(),
                }
            }
        }
    };
}

// On x86-64 the optional `mode` is passed as a fixed argument would be.
stand_in!(open(flags: c_int, mode: c_uint) -> c_int);
stand_in!(open64(flags: c_int, mode: c_uint) -> c_int);
stand_in!(__open_2(flags: c_int) -> c_int);
stand_in!(__open64_2(flags: c_int) -> c_int);
stand_in!(fopen(mode: *const c_char) -> *mut c_void);
stand_in!(fopen64(mode: *const c_char) -> *mut c_void);
