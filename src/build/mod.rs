//! Runs a compiler, confined like an answer, and caches what it makes.

pub mod cache;
pub mod go_cache;
mod manifest;
pub mod outputs;

use std::fs;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::process::{self, Access, CommandLine, End, Limits, MB, Sandbox, ShouldStop};
use crate::text;
use cache::BuildFolder;
use go_cache::GoCache;

/// The name of the executable that a build leaves in its folder.
pub const EXECUTABLE: &str = "answer.exe";
pub const TIME_LIMIT: Duration = Duration::from_secs(60);
pub const MEMORY_LIMIT: u64 = 2048 * MB;
const LARGEST_FILE: u64 = 256 * MB;

/// How much of the compiler's message an error of the machine quotes.
const QUOTED_LENGTH: usize = 600;

/// A file to put in the folder of a build.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> SourceFile {
        SourceFile {
            name: name.into(),
            bytes: bytes.into(),
        }
    }
}

/// What came of building a source. A source that does not compile is no error of golfcheck's.
#[derive(Debug)]
pub enum Build<T> {
    Ready(T),
    /// With what the compiler said.
    Failed(String),
}

pub fn limits() -> Limits {
    Limits {
        output: LARGEST_FILE,
        ..Limits::new(TIME_LIMIT, MEMORY_LIMIT)
    }
}

/// A script is made executable, so that a checker's `run` can start the scripts beside it.
pub fn write(folder: &Path, files: &[SourceFile]) -> Result<()> {
    for SourceFile { name, bytes } in files {
        let path = folder.join(name);
        fs::write(&path, bytes)
            .with_context(|| format!("cannot write {name} to {}", folder.display()))?;
        // A shell script may start itself again as `$0`, with or without a `#!` line.
        if bytes.starts_with(b"#!") || name.ends_with("sh") {
            process::set_mode(&path, 0o700)?;
        }
    }
    Ok(())
}

/// Runs `command` in a new folder that holds `files`.
pub fn compile(
    files: &[SourceFile],
    command: &CommandLine,
    access: &Access,
    go_cache: Option<&GoCache>,
    stop: ShouldStop,
) -> Result<Build<BuildFolder>> {
    let folder = BuildFolder::staged()?;
    write(folder.path(), files)?;
    let access = Access {
        workdir: Some(folder.path().to_owned()),
        ..access.clone()
    };
    let sandbox = Sandbox::new(&access)?;
    let command = match go_cache {
        Some(go_cache) => go_cache.install(&sandbox, command),
        None => command.clone(),
    };
    let execution = sandbox.run(&command, b"", &limits(), stop)?;
    if execution.end != End::SUCCESS {
        let mut message = execution.stderr.clone() + &text::lossy(&execution.stdout);
        if let Some(cause) = process::interference(&limits(), &execution) {
            bail!("{cause}\n{}", text::shorten(message.trim(), QUOTED_LENGTH));
        }
        if message.trim().is_empty() || matches!(execution.end, End::LimitExceeded(_)) {
            message.insert_str(0, &format!("the compiler {}\n", execution.end));
        }
        return Ok(Build::Failed(message));
    }
    // The sandbox denies chmod, so a linker cannot do this itself.
    let executable = folder.path().join(EXECUTABLE);
    if executable.exists() {
        process::set_mode(&executable, 0o700)?;
    }
    Ok(Build::Ready(folder))
}

/// By the first bytes of an ELF file, a Mach-O file or a script.
pub fn starts_like_a_program(file: &Path) -> bool {
    let mut magic = [0; 4];
    let read = fs::File::open(file).and_then(|mut file| file.read_exact(&mut magic));
    read.is_ok() && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | [b'#', b'!', ..])
}
