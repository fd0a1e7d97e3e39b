//! Ctrl-C. While there is something to clean up it only raises a flag, and the work unwinds.

use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::SeqCst};

/// The signals that ask golfcheck to end.
pub(super) const SIGNALS: [libc::c_int; 4] =
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];

const NO_SIGNAL: libc::c_int = 0;

/// The last signal that has not been dealt with.
static RECEIVED: AtomicI32 = AtomicI32::new(NO_SIGNAL);
/// How many values of [`Deferral`] are alive.
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);

/// While one of these lives, a signal does not end the process.
#[derive(Debug)]
pub struct Deferral(());

impl Deferral {
    pub fn start() -> Deferral {
        DEFERRALS.fetch_add(1, SeqCst);
        Deferral(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        DEFERRALS.fetch_sub(1, SeqCst);
    }
}

/// A value that must be dropped before a signal may end the process. Whoever owns one has to check
/// [`requested`] often, or Ctrl-C does nothing.
#[derive(Debug)]
pub struct DefersInterrupt<T> {
    // Fields are dropped in order, so the deferral outlasts the value.
    value: T,
    _deferral: Deferral,
}

impl<T> DefersInterrupt<T> {
    /// Defers signals from before the value is made.
    pub fn make<E>(make: impl FnOnce() -> Result<T, E>) -> Result<DefersInterrupt<T>, E> {
        let deferral = Deferral::start();
        Ok(DefersInterrupt {
            value: make()?,
            _deferral: deferral,
        })
    }

    pub fn get(&self) -> &T {
        &self.value
    }
}

/// Installs the signal handlers.
pub fn install() {
    // SAFETY: the handler only touches atomics and makes async-signal-safe calls.
    unsafe {
        for signal in SIGNALS {
            let handler = on_signal as *const () as libc::sighandler_t;
            let previous = libc::signal(signal, handler);
            // `nohup` ignores SIGHUP, and it must stay ignored.
            if signal == libc::SIGHUP && previous == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
        // An inherited SIG_IGN would reap children before their status is read.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        // Under `ulimit -f`, a write of our own must fail with an error and not kill us.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Whether a deferred signal is waiting.
pub fn requested() -> bool {
    RECEIVED.load(SeqCst) != NO_SIGNAL
}

/// Treats the signal as dealt with.
pub fn dismiss() {
    RECEIVED.store(NO_SIGNAL, SeqCst);
}

/// Dies of the signal that was put off, if any, so that a calling shell stops too.
pub fn resume() {
    let signal = RECEIVED.load(SeqCst);
    if signal != NO_SIGNAL {
        // SAFETY: both calls are async-signal-safe and take no pointers.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}

extern "C" fn on_signal(signal: libc::c_int) {
    RECEIVED.store(signal, SeqCst);
    if DEFERRALS.load(SeqCst) == 0 {
        resume();
    }
}
