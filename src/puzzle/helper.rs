//! A puzzle's own program: its checker, reference or generator. It is built once, and confined
//! like an answer. Its failure is an error, never a verdict.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail};

use crate::build::{CompileError, SourceFile};
use crate::language::{Language, Languages};
use crate::process::{End, Execution, Limits, MB, NEVER};
use crate::program::{Invocation, Program, Recipe, SOURCE_LIMIT};
use crate::text;

const HEADERS: [&str; 3] = ["h", "hh", "hpp"];

/// What it takes to run a puzzle's programs.
#[derive(Debug, Clone)]
pub struct Tools {
    pub languages: Arc<Languages>,
    pub confined: bool,
}

#[derive(Debug)]
pub struct Helper {
    role: &'static str,
    pub path: PathBuf,
    language: Arc<Language>,
    confined: bool,
    pub limits: Limits,
    program: OnceLock<Program>,
}

impl Helper {
    pub fn new(role: &'static str, path: &Path, time: Duration, tools: &Tools) -> Result<Helper> {
        let language = tools.languages.for_path(path)?;
        let path = path
            .canonicalize()
            .with_context(|| format!("cannot find {}", path.display()))?;
        let time = (time * 2).max(Duration::from_secs(10));
        let limits = Limits {
            wall: time * 3 / 2,
            ..Limits::new(time, 2048 * MB)
        };
        Ok(Helper {
            role,
            path,
            language,
            confined: tools.confined,
            limits,
            program: OnceLock::new(),
        })
    }

    pub fn program(&self) -> Result<&Program> {
        if let Some(program) = self.program.get() {
            return Ok(program);
        }
        let (role, path) = (self.role, self.path.display());
        let program = self
            .build()
            .with_context(|| format!("cannot build the {role} {path}"))?;
        Ok(self.program.get_or_init(|| program))
    }

    fn build(&self) -> Result<Program> {
        let recipe = Recipe {
            language: &self.language,
            source: &text::clean(text::read_file(&self.path, SOURCE_LIMIT)?),
            path: &self.path,
            parameters: None,
            companions: &self.companions()?,
            flags: &[],
            confined: self.confined,
            cached: true,
        };
        let error = match recipe.prepare(NEVER)? {
            Ok(program) => match program.syntax_error(NEVER)? {
                None => return Ok(program),
                Some(error) => error,
            },
            Err(error) => error,
        };
        let CompileError(said) = error;
        bail!("it does not compile:\n{}", text::shorten(said.trim(), 1500))
    }

    /// The headers beside a compiled program, such as `testlib.h`, or the modules beside a script.
    fn companions(&self) -> Result<Vec<SourceFile>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path.parent().unwrap_or(&self.path))? {
            let entry = entry?;
            let (path, extension) = (entry.path(), Languages::extension(&entry.path()));
            let wanted = match self.language.build {
                Some(_) => HEADERS.contains(&extension.as_str()),
                None => self.language.reads_extension(&extension),
            };
            if wanted && path != self.path && path.is_file() {
                let name = entry.file_name().to_string_lossy().into_owned();
                files.push((name, text::clean(text::read_file(&path, SOURCE_LIMIT)?)));
            }
        }
        files.sort();
        Ok(files)
    }

    /// What the program prints, where it ends well.
    pub fn output(
        &self,
        input: &[u8],
        values: &[String],
        arguments: &[OsString],
    ) -> Result<Vec<u8>> {
        let program = self.program()?;
        let start = Invocation {
            values,
            arguments,
            ..Invocation::new(input, &self.limits)
        };
        let run = program.run(&program.sandbox()?, start, NEVER)?;
        if run.end == End::SUCCESS {
            Ok(run.stdout)
        } else {
            Err(self.failure(&run, ""))
        }
    }

    pub fn failure(&self, run: &Execution, more: &str) -> Error {
        let said = format!("{}\n{more}", run.stderr.trim());
        let lines: Vec<_> = said
            .trim()
            .lines()
            .map(|line| text::shorten(line, 200))
            .collect();
        let last: String = lines[lines.len().saturating_sub(12)..]
            .iter()
            .flat_map(|l| ["\n  ", l])
            .collect();
        anyhow!(
            "the {} {} {}{last}",
            self.role,
            self.path.display(),
            run.end
        )
    }
}
