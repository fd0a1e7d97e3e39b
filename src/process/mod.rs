//! Runs one command under limits and confinement. The only `unsafe` code is here.

#![allow(unsafe_code)]
// Parts of a plan are only carried out on Linux.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod account;
mod child;
mod disk;
mod inherited;
mod interference;
pub mod interrupt;
mod limits;
mod monitor;
mod pipe;
mod plan;
mod preloading;
mod sandbox;
mod scratch;
mod server;
mod streams;
#[cfg(test)]
mod tests;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

pub use child::Usage;
pub use disk::is_nearly_full;
pub use interference::interference;
pub use limits::{KB, Limit, Limits, MB, OUTPUT_LIMIT};
pub use preloading::ForkPoint;
pub use sandbox::Sandbox;
pub use scratch::Scratch;
pub use server::{Reply, Server};
pub use system::{confine_worker, set_mode, unenforced};

/// A program's full path, its arguments, and all of its environment.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CommandLine {
    pub argv: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
}

impl fmt::Display for CommandLine {
    /// The words on one line, quoted as for a shell.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = self.argv.iter().map(|word| quote(word)).collect();
        f.write_str(&words.join(" "))
    }
}

fn quote(word: &OsStr) -> String {
    if let Some(text) = word.to_str()
        && !text.contains(char::is_control)
        && let Ok(quoted) = shlex::try_quote(text)
    {
        return quoted.into_owned();
    }
    format!("$'{}'", word.as_encoded_bytes().escape_ascii())
}

/// What a command may touch, besides the system's folders and its own scratch folder.
#[derive(Debug, Clone, Default)]
pub struct Access {
    /// Whether access is restricted at all. Limits hold either way.
    pub confined: bool,
    /// Files and folders that may be read. The exact path `/proc/self` stands for a few files
    /// that describe the started process itself.
    pub reads: Vec<PathBuf>,
    /// A writable folder to start in, in place of the scratch folder.
    pub workdir: Option<PathBuf>,
}

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exit(i32),
    Signal(i32),
    LimitExceeded(Limit),
}

impl End {
    pub const SUCCESS: End = End::Exit(0);
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            End::Exit(status) => write!(f, "ended with exit status {status}"),
            End::Signal(libc::SIGSEGV) => f.write_str("died of a segmentation fault (SIGSEGV)"),
            End::Signal(libc::SIGABRT) => f.write_str("aborted (SIGABRT)"),
            End::Signal(libc::SIGFPE) => f.write_str("died of an arithmetic error (SIGFPE)"),
            End::Signal(signal) => write!(f, "was killed by signal {signal}"),
            End::LimitExceeded(Limit::Time) => f.write_str("ran out of time"),
            End::LimitExceeded(Limit::Memory) => f.write_str("ran out of memory"),
            End::LimitExceeded(Limit::Output) => f.write_str("wrote too much"),
        }
    }
}

/// What came of one run, or of one request to a [`Server`].
#[derive(Debug)]
pub struct Execution {
    pub end: End,
    pub stdout: Vec<u8>,
    /// The start and the end of standard error.
    pub stderr: String,
    pub cpu: Duration,
}

/// Called every few milliseconds. It returns true once the result is no longer wanted.
pub type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);

/// For work that is always wanted.
pub const NEVER: ShouldStop<'static> = &|| false;

/// The error of work that was called off, by its [`ShouldStop`] or by Ctrl-C.
#[derive(Debug)]
pub struct Cancelled;

impl Cancelled {
    pub fn check(stop: ShouldStop) -> Result<(), Cancelled> {
        if interrupt::requested() || stop() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Cancelled {}
