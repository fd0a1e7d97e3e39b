//! The library that makes a fork server of an ordinary program. Its source is in `preload/`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use super::{CommandLine, KB};

/// `build.rs` leaves these empty where it cannot build them.
const AT_START: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/at_start.so"));
const AT_SOURCE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/at_source.so"));

const PRELOAD: &str = "LD_PRELOAD";
/// A program that can take the library names this loader near the start of its file.
const LOADER: &[u8] = b"/ld-linux-x86-64.so.2\0";
const SEARCHED_FOR_LOADER: u64 = 4 * KB;

/// The moment at which the library stops a program, to fork it for each case.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ForkPoint {
    /// Once it is loaded, before any code of its own.
    Start,
    /// When it opens the answer's source.
    Source,
}

impl ForkPoint {
    /// The library's contents. They are empty where this build of golfcheck lacks it.
    pub fn library(self) -> &'static [u8] {
        match self {
            ForkPoint::Start => AT_START,
            ForkPoint::Source => AT_SOURCE,
        }
    }

    /// `command` with the library loaded from the file `library`, or the reason why it cannot be.
    pub fn preload(
        self,
        mut command: CommandLine,
        library: &Path,
        source: &Path,
    ) -> Result<CommandLine, &'static str> {
        if command.env.iter().any(|(name, _)| name == PRELOAD) {
            return Err("the row sets LD_PRELOAD");
        }
        if library.to_string_lossy().contains([' ', ':', '$']) {
            return Err("the library's path has a character that is special in LD_PRELOAD");
        }
        command.env.push((PRELOAD.into(), library.into()));
        if self == ForkPoint::Source {
            command
                .env
                .push(("GOLFCHECK_FORK_AT".into(), source.into()));
        }
        Ok(command)
    }
}

impl CommandLine {
    /// Whether the program would run in the usual way, because it cannot load the library that the
    /// command preloads. That is so for a static binary, and with another C library.
    pub fn would_ignore_library(&self) -> bool {
        let has_library = self.env.iter().any(|(name, _)| name == PRELOAD);
        has_library
            && !self
                .argv
                .first()
                .map(Path::new)
                .is_some_and(names_the_loader)
    }
}

fn names_the_loader(program: &Path) -> bool {
    let Ok(file) = File::open(program) else {
        return false;
    };
    let mut start = Vec::new();
    let read = file.take(SEARCHED_FOR_LOADER).read_to_end(&mut start);
    read.is_ok() && start.starts_with(b"\x7fELF") && memchr::memmem::find(&start, LOADER).is_some()
}
