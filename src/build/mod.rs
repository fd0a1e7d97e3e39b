//! Runs a compiler, confined like an answer, and caches what it makes.

pub mod cache;

use std::fs;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::process::{self, Access, CommandLine, End, Limits, MB, Sandbox, ShouldStop};
use cache::BuildFolder;

/// The name of the executable that a build leaves in its folder.
pub const EXECUTABLE: &str = "answer.exe";

/// A file's name and contents.
pub type SourceFile = (String, Vec<u8>);

/// What the compiler said.
#[derive(Debug)]
pub struct CompileError(pub String);

pub fn limits() -> Limits {
    Limits {
        output: 256 * MB,
        ..Limits::new(Duration::from_secs(60), 2048 * MB)
    }
}

pub fn write(folder: &Path, files: &[SourceFile]) -> Result<()> {
    files.iter().try_for_each(|(name, bytes)| {
        fs::write(folder.join(name), bytes)
            .with_context(|| format!("cannot write {name} to {}", folder.display()))
    })
}

/// Runs `command` in a new folder that holds `files`.
pub fn compile(
    files: &[SourceFile],
    command: &CommandLine,
    access: &Access,
    stop: ShouldStop,
) -> Result<Result<BuildFolder, CompileError>> {
    let folder = BuildFolder::staged()?;
    write(folder.path(), files)?;
    let access = Access {
        workdir: Some(folder.path().to_owned()),
        ..access.clone()
    };
    let run = Sandbox::new(&access)?.run(command, b"", &limits(), stop)?;
    if run.end != End::SUCCESS {
        let said = format!("{}{}", run.stderr, String::from_utf8_lossy(&run.stdout));
        let silent = said.trim().is_empty() || matches!(run.end, End::LimitExceeded(_));
        let ending = if silent {
            format!("the compiler {}\n", run.end)
        } else {
            String::new()
        };
        return Ok(Err(CompileError(ending + &said)));
    }
    // The sandbox denies chmod, so a linker cannot do this itself.
    let executable = folder.path().join(EXECUTABLE);
    if executable.exists() {
        process::set_mode(&executable, 0o700)?;
    }
    Ok(Ok(folder))
}

/// By the marks of ELF, Mach-O and a script.
pub fn starts_like_a_program(file: &Path) -> bool {
    let mut magic = [0; 4];
    let _ = fs::File::open(file).and_then(|mut file| file.read_exact(&mut magic));
    matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | [b'#', b'!', ..])
}
