//! Turns a source into something that can be started. Answers, checkers, generators and references
//! are all programs.

mod compile;
mod harness;
mod recipe;
mod warm;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::build::{self, SourceFile, cache::BuildFolder};
use crate::language::{FlagEffects, Language, Placeholders, Template, Toolchain};
use crate::process::{Access, CommandLine, End, Limits, MB, Sandbox, ShouldStop};
use crate::text;
use crate::value::Value;
pub use harness::{Untypable, needs_shapes};
pub use recipe::Recipe;

pub const SOURCE_LIMIT: u64 = MB;

/// A runtime must notice a stack overflow before the system does, so it is told of less stack.
const STACK_SHARE_FOR_RUNTIME: f64 = 15.0 / 16.0;
/// Resident size is what is judged, so a runtime's heap must not give out first.
const HEAP_PER_MEMORY_LIMIT: u64 = 2;
const SPARE_HEAP: u64 = 256 * MB;

/// Whether a source is a full program or a function.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Program,
    Function,
}

impl Form {
    /// A function has `.fn.` in its file's name.
    pub fn of_path(path: &Path) -> Form {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.to_lowercase().contains(".fn.") {
            Form::Function
        } else {
            Form::Program
        }
    }
}

/// All that one run of a program, or one call of a function, is given.
#[derive(Debug, Clone)]
pub struct Invocation {
    pub stdin: Vec<u8>,
    /// The input as separate words, for `{args}`.
    pub words: Vec<OsString>,
    /// Further arguments, after the language's own command.
    pub arguments: Vec<OsString>,
    /// A function's arguments. Each group goes to what the call before it returned.
    pub groups: Vec<Vec<Value>>,
    /// The index of the argument in which a function leaves its result, if it does not return it.
    pub result_argument: Option<usize>,
    pub seed: u32,
    pub limits: Limits,
    /// A function on trial may end its call after this much CPU time, which spares its process.
    pub give_up_after: Option<Duration>,
}

impl Invocation {
    pub fn without_input(limits: Limits) -> Invocation {
        Invocation {
            stdin: Vec::new(),
            words: Vec::new(),
            arguments: Vec::new(),
            groups: Vec::new(),
            result_argument: None,
            seed: 1,
            limits,
            give_up_after: None,
        }
    }
}

/// A source that is built or laid out in a folder, and the commands that start it.
#[derive(Debug)]
pub struct Program {
    pub language: Arc<Language>,
    pub form: Form,
    pub access: Access,
    toolchain: Arc<Toolchain>,
    folder: BuildFolder,
    /// The name of the file that the command is given.
    entry: String,
    run: Template,
    /// The command of a server that forks this program, where it may have one.
    server: Option<warm::ServerCommand>,
    placeholders: Placeholders,
    flag_effects: FlagEffects,
    /// The variables that the recipe adds to the row's.
    env: BTreeMap<String, String>,
    piped_stdin: bool,
}

impl Program {
    pub fn can_fork(&self) -> bool {
        self.server.is_some()
    }

    pub fn sandbox(&self) -> Result<Sandbox> {
        Ok(Sandbox::new(&self.access)?.with_piped_stdin(self.piped_stdin))
    }

    pub fn command(&self, invocation: &Invocation) -> CommandLine {
        self.fill_in(&self.run, invocation)
    }

    /// Swaps the source of a program that can fork. Its servers run the new one from then on.
    pub fn replace_source(&self, source: &[u8]) -> Result<()> {
        build::write(self.folder.path(), &[SourceFile::new(&self.entry, source)])
    }

    /// What an interpreter says of a source that it cannot parse.
    pub fn syntax_error(&self, stop: ShouldStop) -> Result<Option<String>> {
        let Some(check) = &self.language.check else {
            return Ok(None);
        };
        // The check reads a file, and here the source is an argument.
        if self.flag_effects.passes_code {
            return Ok(None);
        }
        let limits = build::limits();
        let command = self.fill_in(check, &Invocation::without_input(limits));
        let execution = self.sandbox()?.run(&command, b"", &limits, stop)?;
        let has_failed = matches!(execution.end, End::Exit(1..));
        Ok(has_failed.then(|| self.hide_folder(execution.stderr)))
    }

    /// Takes the name of the program's temporary folder out of a message. A caller's copy of the
    /// source goes by the name of the original.
    pub fn hide_folder(&self, message: String) -> String {
        if message.is_empty() {
            return message;
        }
        let folder = format!("{}/", self.folder.path().display());
        let named = format!("{folder}{}.", harness::NAMED_STEM);
        message.replace(&named, "answer.").replace(&folder, "")
    }

    fn fill_in(&self, template: &Template, invocation: &Invocation) -> CommandLine {
        let limits = &invocation.limits;
        let stack = limits.stack() as f64 * STACK_SHARE_FOR_RUNTIME;
        let heap = limits.memory * HEAP_PER_MEMORY_LIMIT + SPARE_HEAP;
        let mut placeholders = self.placeholders.clone();
        placeholders.set_all("args", &invocation.words);
        placeholders.set("seed", invocation.seed.to_string());
        placeholders.set("stack_kb", (stack as u64 / 1024).to_string());
        placeholders.set("heap_mb", (heap / MB).to_string());
        if template.mentions("input") {
            let input = text::without_final_newline(&invocation.stdin);
            placeholders.set("input", OsString::from_vec(input.to_vec()));
        }
        let mut env = self.env.clone();
        if limits.enough_numbers.is_some() {
            env.extend(self.language.posted.unbuffered_env.clone());
        }
        let mut command = self
            .toolchain
            .command(&self.language, template, placeholders.clone());
        // Otherwise an interpreter that was given the code would take `-1` for its own flag.
        if self.flag_effects.ends_flags && !invocation.arguments.is_empty() {
            command.argv.push("--".into());
        }
        command.argv.extend_from_slice(&invocation.arguments);
        for (name, value) in env {
            command.env.retain(|(known, _)| *known != name);
            command.env.push((name, placeholders.fill(&value)));
        }
        command
    }
}

/// Fails if the sandbox breaks a language's toolchain, which must not be blamed on an answer.
pub fn ensure_runs_confined(language: &Language, stop: ShouldStop) -> Result<()> {
    const QUOTED_LENGTH: usize = 500;
    let toolchain = language.toolchain()?;
    let Some(question) = language.version_command() else {
        return Ok(());
    };
    let mut placeholders = Placeholders::default();
    placeholders.set("seed", "1");
    let command = toolchain.command(language, &question, placeholders);
    let access = Access {
        confined: true,
        reads: toolchain.reads.clone(),
        workdir: None,
    };
    let execution = Sandbox::new(&access)?.run(&command, b"", &build::limits(), stop)?;
    ensure!(
        execution.end == End::SUCCESS,
        "{} cannot start in the sandbox; add the paths that it needs to `reads` in golfcheck.toml, \
         or pass --no-sandbox\n{}",
        language.title,
        text::shorten(execution.stderr.trim(), QUOTED_LENGTH)
    );
    Ok(())
}
