//! Turns a source into something that runs inputs. Answers, checkers, generators and references
//! are all programs.

mod closure;
mod closure_types;
mod compile;
mod function;
mod java;
mod recipe;
mod shape;
mod warm;

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::build::{self, CompileError, cache::BuildFolder};
use crate::language::{Language, Placeholders, Template, Toolchain};
use crate::process::{Access, CommandLine, End, Execution, Limits, MB, Sandbox, ShouldStop};
use crate::text;
pub use function::{Call, Caller, Returned, Unloaded};
pub use recipe::Recipe;
pub use shape::Shape;
pub use warm::WarmStart;

pub const SOURCE_LIMIT: u64 = MB;

#[derive(Debug)]
pub struct Program {
    language: Arc<Language>,
    toolchain: Arc<Toolchain>,
    folder: BuildFolder,
    entry: String,
    run: Template,
    values: Placeholders,
    access: Access,
    /// Whether a warm interpreter was laid out beside the source.
    pub can_start_warm: bool,
}

/// What one start of a program is given.
#[derive(Debug, Clone, Copy)]
pub struct Invocation<'a> {
    pub input: &'a [u8],
    /// The input as separate values, for `{args}`.
    pub values: &'a [String],
    /// Further arguments, after the language's own command.
    pub arguments: &'a [OsString],
    pub seed: u32,
    pub limits: &'a Limits,
}

impl<'a> Invocation<'a> {
    pub fn new(input: &'a [u8], limits: &'a Limits) -> Invocation<'a> {
        Invocation {
            input,
            values: &[],
            arguments: &[],
            seed: 1,
            limits,
        }
    }
}

impl Program {
    pub fn language(&self) -> &Language {
        &self.language
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    pub fn takes_values(&self) -> bool {
        self.run.mentions("args")
    }

    pub fn sandbox(&self) -> Result<Sandbox> {
        Sandbox::new(&self.access)
    }

    /// Swaps the source of a program that can start warm. Its servers run the new one from then on.
    pub fn rewrite(&self, source: &[u8]) -> Result<()> {
        build::write(self.folder.path(), &[(self.entry.clone(), source.to_vec())])
    }

    /// A plain start: a new process for this input alone.
    pub fn run(&self, sandbox: &Sandbox, start: Invocation, stop: ShouldStop) -> Result<Execution> {
        Ok(self.run_then(sandbox, start, stop, || ())?.0)
    }

    /// A plain start, with a look at the scratch folder before it is emptied.
    pub fn run_then<T>(
        &self,
        sandbox: &Sandbox,
        start: Invocation,
        stop: ShouldStop,
        look: impl FnOnce() -> T,
    ) -> Result<(Execution, T)> {
        let (run, seen) =
            sandbox.run_then(&self.command(start), start.input, start.limits, stop, look)?;
        Ok((self.tidy(run), seen))
    }

    fn command(&self, start: Invocation) -> CommandLine {
        self.expand(&self.run, start)
    }

    /// For an interpreted language, whether the source fails to parse.
    pub fn syntax_error(&self, stop: ShouldStop) -> Result<Option<CompileError>> {
        let Some(check) = &self.language.check else {
            return Ok(None);
        };
        let limits = build::limits();
        let command = self.expand(check, Invocation::new(b"", &limits));
        let run = self.sandbox()?.run(&command, b"", &limits, stop)?;
        Ok(matches!(run.end, End::Exit(1..)).then(|| {
            let said = self.tidy(run).stderr;
            // Python's check shows its own frame first.
            let lines = said
                .lines()
                .filter(|l| !l.starts_with("Traceback") && !l.contains("<string>"));
            CompileError(lines.collect::<Vec<_>>().join("\n"))
        }))
    }

    fn expand(&self, template: &Template, start: Invocation) -> CommandLine {
        let mut values = (self.values.clone())
            .with_all("args", start.values)
            .with("seed", start.seed.to_string())
            // The runtime must notice an overflow a little before the system does.
            .with(
                "stack_kb",
                (start.limits.stack() / 1024 * 15 / 16).to_string(),
            )
            // The resident size is what is judged, so the heap must not give out first.
            .with("heap_mb", (start.limits.memory / MB * 2 + 256).to_string());
        if template.mentions("input") {
            let input = start.input.strip_suffix(b"\n").unwrap_or(start.input);
            values = values.with("input", OsString::from_vec(input.to_vec()));
        }
        let mut command = self.toolchain.command(&self.language, template, &values);
        command.argv.extend_from_slice(start.arguments);
        command
    }

    /// Takes the temporary folder's name out of error messages.
    fn tidy(&self, mut run: Execution) -> Execution {
        if !run.stderr.is_empty() {
            run.stderr = run
                .stderr
                .replace(&format!("{}/", self.folder.path().display()), "");
        }
        run
    }
}

/// Tells a toolchain that the sandbox breaks from an answer that is broken.
pub fn ensure_runs_confined(language: &Language, stop: ShouldStop) -> Result<()> {
    let toolchain = language.toolchain()?;
    let Some(question) = language.version_command() else {
        return Ok(());
    };
    let command = toolchain.command(
        language,
        &question,
        &Placeholders::default().with("seed", "1"),
    );
    let access = Access {
        confined: true,
        reads: toolchain.reads.clone(),
        workdir: None,
    };
    let run = Sandbox::new(&access)?.run(&command, b"", &build::limits(), stop)?;
    ensure!(
        run.end == End::SUCCESS,
        "{} cannot start in the sandbox; add the paths that it needs to `reads` in golfcheck.toml, \
         or pass --no-sandbox\n{}",
        language.title,
        text::shorten(run.stderr.trim(), 500)
    );
    Ok(())
}
