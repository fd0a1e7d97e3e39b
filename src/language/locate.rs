//! Finds the real program behind a name. A version manager's shim cannot run confined, so it
//! is asked, unconfined, what it would start.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use regex::Regex;

use super::{Language, Template};
use crate::text;

pub struct LocatedProgram {
    /// The program, after its interpreter if it is a script.
    pub argv: Vec<PathBuf>,
    /// Further installations that it stands on, such as the Python under a virtual environment.
    pub prefixes: Vec<PathBuf>,
}

pub fn on_path(language: &Language, name: &str) -> Option<PathBuf> {
    let base = language.base.clone().or_else(|| env::current_dir().ok())?;
    let found = which::which_in(name, env::var_os("PATH"), base).ok()?;
    std::path::absolute(found).ok()
}

/// The row's main program may go by other names, and may be able to say where it really is.
pub fn program(language: &Language, name: &str, is_main: bool) -> Result<LocatedProgram, String> {
    let others = language
        .also_called
        .iter()
        .map(String::as_str)
        .filter(|_| is_main);
    let mut failure = None;
    for found in [name]
        .into_iter()
        .chain(others)
        .filter_map(|name| on_path(language, name))
    {
        let real = match language.locate.as_ref().filter(|_| is_main) {
            Some(question) => ask_where(&found, question),
            None => behind_shim(found).map(|real| (real, Vec::new())),
        };
        match real {
            Ok((real, prefixes)) => {
                let argv = interpreter(language, &real)?
                    .into_iter()
                    .chain([real])
                    .collect();
                return Ok(LocatedProgram { argv, prefixes });
            }
            Err(reason) => failure = failure.or(Some(reason)),
        }
    }
    Err(failure.unwrap_or_else(|| format!("`{name}` is not installed, or not on PATH")))
}

pub fn version(found: &LocatedProgram, question: &Template) -> Result<Option<String>, String> {
    let said = ask(&found.argv, question.words())?;
    let number = Regex::new(r"[0-9]+(\.[0-9]+)+").expect("the pattern is valid");
    Ok(number
        .find(&(said.0 + &said.1))
        .map(|found| found.as_str().to_owned()))
}

/// The first line of the answer is the program or its prefix, and any others are prefixes.
fn ask_where(found: &Path, question: &Template) -> Result<(PathBuf, Vec<PathBuf>), String> {
    let (said, _) = ask(&[found.to_owned()], question.words())?;
    let mut paths = said.lines().map(PathBuf::from);
    let mut real = paths.next().unwrap_or_default();
    if real.is_dir() {
        real = real.join("bin").join(found.file_name().unwrap_or_default());
    }
    Ok((
        if real.is_file() {
            real
        } else {
            found.to_owned()
        },
        paths.collect(),
    ))
}

/// pyenv, rbenv, nodenv, asdf and mise keep shims in `MANAGER/shims`, and all answer `which`.
fn behind_shim(found: PathBuf) -> Result<PathBuf, String> {
    let root = found
        .parent()
        .filter(|folder| folder.ends_with("shims"))
        .and_then(Path::parent);
    let Some((root, name)) = root.zip(found.file_name()) else {
        return Ok(found);
    };
    let manager = root
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .replace('.', "");
    let Ok(manager) = which::which(root.join("bin").join(&manager)).or(which::which(manager))
    else {
        return Ok(found);
    };
    let (said, _) = ask(
        &[manager],
        &["which".to_owned(), name.to_string_lossy().into_owned()],
    )?;
    Ok(said.trim().into())
}

/// The interpreter in a script's `#!` line, unless that line also gives it options.
fn interpreter(language: &Language, script: &Path) -> Result<Option<PathBuf>, String> {
    let mut start = Vec::new();
    let _ = File::open(script).and_then(|file| file.take(512).read_to_end(&mut start));
    let start = text::lossy(&start);
    let line = start
        .strip_prefix("#!")
        .and_then(|rest| rest.lines().next())
        .unwrap_or_default();
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["/usr/bin/env", name] | [name] => {
            let found = on_path(language, name)
                .ok_or_else(|| format!("{} needs `{name}`, which is missing", script.display()))?;
            behind_shim(found).map(Some)
        }
        _ => Ok(None),
    }
}

/// Standard output and standard error of a command that must succeed.
fn ask(argv: &[PathBuf], words: &[String]) -> Result<(String, String), String> {
    let cannot = |why: &str| format!("{} is there but cannot run ({why})", argv[0].display());
    let output = (Command::new(&argv[0])
        .args(&argv[1..])
        .args(words)
        .stdin(Stdio::null()))
    .output()
    .map_err(|error| cannot(&error.to_string()))?;
    let (out, err) = (text::lossy(&output.stdout), text::lossy(&output.stderr));
    if output.status.success() {
        return Ok((out, err));
    }
    Err(cannot(
        err.lines().next().unwrap_or(&output.status.to_string()),
    ))
}
