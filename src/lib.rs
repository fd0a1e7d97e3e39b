//! A code-golf judge: is an answer right, why not, and how many bytes is it?
//!
//! [`validate`] judges one output, [`Judge`] builds and runs an answer, and [`score()`] counts
//! bytes. Puzzles and `golfcheck.toml` are found from the current folder, as by the command.
//!
//! ```
//! let faults = golfcheck::validate("snail", "3 4", b"9 2 3\n8 1 4\n7 6 5\n3 2\n")?;
//! assert_eq!((faults[0].rule, faults[0].line), ("output", Some(4)));
//! # Ok::<(), golfcheck::Error>(())
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

#[cfg(not(unix))]
compile_error!("golfcheck needs Linux or macOS. On Windows, use it in WSL.");

// From the top layer down. A module uses only those that stand below it.
mod api;
mod cli;

mod report;

mod demonstration;
mod shrink;
mod watch;

mod formula;
mod oracle;

mod stress;

mod judge;

mod convention;
mod domain;

mod answer;
mod puzzle;

mod executor;
mod link;

mod editing;
mod program;

mod language;

mod build;
mod pasted;
mod score;

mod process;

mod directive;
mod file_stamp;
mod settings_file;
mod staging;
mod text;
mod value;

pub use api::{Error, Judge, validate};
#[doc(hidden)]
pub use cli::main;
pub use judge::{Failure, Judgement, Verdict};
pub use puzzle::Fault;
pub use score::{CodePage, OffPage, Score, score};
