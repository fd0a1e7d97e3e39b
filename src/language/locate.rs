//! Finds the real program behind a name. A version manager's shim cannot run confined, so it is
//! asked, unconfined, what it would start.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail};
use regex::Regex;

use super::{Language, Template};
use crate::text;

/// How much of a script is read to find its `#!` line.
const LONGEST_SHEBANG: u64 = 512;

/// A program as it can be started with no version manager.
pub struct LocatedProgram {
    /// The program, after its interpreter if it is a script.
    pub argv: Vec<PathBuf>,
    /// Further installations that it stands on, such as the Python under a virtual environment.
    pub prefixes: Vec<PathBuf>,
}

/// What a program printed when it was asked something.
struct Reply {
    stdout: String,
    stderr: String,
}

pub fn on_path(language: &Language, name: &str) -> Option<PathBuf> {
    let folder = language
        .folder()
        .cloned()
        .or_else(|| env::current_dir().ok())?;
    let found = which::which_in(name, env::var_os("PATH"), folder).ok()?;
    std::path::absolute(found).ok()
}

/// The row's main program may go by other names, and may be able to say where it really is.
pub fn program(language: &Language, name: &str) -> Result<LocatedProgram> {
    let mut names = vec![name];
    let mut question = None;
    if language.main_program() == Some(name) {
        names.extend(language.also_called.iter().map(String::as_str));
        question = language.locate.as_ref();
    }
    let mut first_error = None;
    for found in names.into_iter().filter_map(|name| on_path(language, name)) {
        let located = match question {
            Some(question) => ask_where(&found, question),
            None => behind_shim(found).map(LocatedProgram::at),
        };
        match located {
            Ok(mut located) => {
                if let Some(interpreter) = interpreter(language, &located.argv[0])? {
                    located.argv.insert(0, interpreter);
                }
                return Ok(located);
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(|| anyhow!("`{name}` is not installed, or not on PATH")))
}

pub fn version(program: &LocatedProgram, question: &Template) -> Result<Option<String>> {
    let reply = ask(&program.argv, question.words())?;
    let printed = reply.stdout + &reply.stderr;
    let number = Regex::new(r"[0-9]+(\.[0-9]+)+")?;
    Ok(number.find(&printed).map(|found| found.as_str().to_owned()))
}

impl LocatedProgram {
    fn at(path: PathBuf) -> LocatedProgram {
        LocatedProgram {
            argv: vec![path],
            prefixes: Vec::new(),
        }
    }
}

/// The first line of the reply is the program or its prefix, and any others are prefixes.
fn ask_where(found: &Path, question: &Template) -> Result<LocatedProgram> {
    let reply = ask(&[found.to_owned()], question.words())?;
    let mut paths = reply.stdout.lines().map(PathBuf::from);
    let mut real = paths.next().unwrap_or_default();
    if real.is_dir() {
        real = real.join("bin").join(found.file_name().unwrap_or_default());
    }
    if !real.is_file() {
        real = found.to_owned();
    }
    Ok(LocatedProgram {
        argv: vec![real],
        prefixes: paths.collect(),
    })
}

fn behind_shim(found: PathBuf) -> Result<PathBuf> {
    let Some(manager) = manager_of(&found) else {
        return Ok(found);
    };
    let name = found.file_name().unwrap_or_default().to_string_lossy();
    let reply = ask(&[manager], &["which".to_owned(), name.into_owned()])?;
    Ok(reply.stdout.trim().into())
}

/// pyenv, rbenv, nodenv, asdf and mise keep shims in `MANAGER/shims`, and all answer `which`.
fn manager_of(shim: &Path) -> Option<PathBuf> {
    let root = shim
        .parent()
        .filter(|folder| folder.ends_with("shims"))?
        .parent()?;
    let name = root.file_name()?.to_string_lossy().replace('.', "");
    which::which(root.join("bin").join(&name))
        .or(which::which(name))
        .ok()
}

/// The interpreter in a script's `#!` line, unless that line also gives it options.
fn interpreter(language: &Language, script: &Path) -> Result<Option<PathBuf>> {
    let mut start = Vec::new();
    // A program that can be started but not read is no script.
    let _ = File::open(script).and_then(|file| file.take(LONGEST_SHEBANG).read_to_end(&mut start));
    let start = text::lossy(&start);
    let line = start
        .strip_prefix("#!")
        .and_then(|rest| rest.lines().next());
    let words: Vec<&str> = line.unwrap_or_default().split_whitespace().collect();
    let (["/usr/bin/env", name] | [name]) = words[..] else {
        return Ok(None);
    };
    let found = on_path(language, name)
        .with_context(|| format!("{} needs `{name}`, which is missing", script.display()))?;
    behind_shim(found).map(Some)
}

/// Runs a command that must succeed.
fn ask(argv: &[PathBuf], words: &[String]) -> Result<Reply> {
    let program = argv[0].display();
    let mut command = Command::new(&argv[0]);
    command.args(&argv[1..]).args(words).stdin(Stdio::null());
    tracing::debug!("start {command:?}");
    let output = command
        .output()
        .map_err(|error| anyhow!("{program} is there but cannot run ({error})"))?;
    let reply = Reply {
        stdout: text::lossy(&output.stdout),
        stderr: text::lossy(&output.stderr),
    };
    if !output.status.success() {
        let status = output.status.to_string();
        let reason = reply.stderr.lines().next().unwrap_or(&status);
        bail!("{program} is there but cannot run ({reason})");
    }
    Ok(reply)
}
