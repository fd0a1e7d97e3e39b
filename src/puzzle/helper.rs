//! A puzzle's own program: its checker, reference or generator. It is built once, and confined
//! like an answer. Its failure is an error, never a verdict.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::build::cache::Key;
use crate::build::outputs::KeptOutputs;
use crate::build::{Build, SourceFile};
use crate::executor::{self, Forking, Response};
use crate::file_stamp::FileStamp;
use crate::language::{Language, Languages, extension_of};
use crate::process::{Execution, Limits, MB, NEVER};
use crate::program::{Form, Invocation, Program, Recipe, SOURCE_LIMIT};
use crate::text;
use crate::value::Shape;

pub const MEMORY_LIMIT: u64 = 2048 * MB;
const HEADER_EXTENSIONS: [&str; 3] = ["h", "hh", "hpp"];
const QUOTED_COMPILER_CHARACTERS: usize = 1500;
const QUOTED_LINES: usize = 12;
const QUOTED_COLUMNS: usize = 200;
/// Outputs are kept for a day at most, which covers changes that no key sees, as to a library.
const OUTPUT_LIFETIME_SECONDS: u64 = 24 * 3600;

/// What it takes to run a puzzle's programs.
#[derive(Debug, Clone)]
pub struct Tools {
    pub languages: Arc<Languages>,
    pub confined: bool,
}

/// A source file in a puzzle's folder, which is built when it is first needed.
#[derive(Debug)]
pub struct Helper {
    /// Its job in the puzzle, for messages.
    role: &'static str,
    pub path: PathBuf,
    pub language: Arc<Language>,
    pub form: Form,
    /// What a function's arguments look like, where its language needs that.
    pub shapes: Vec<Shape>,
    pub limits: Limits,
    confined: bool,
    /// They are read once, so that kept outputs are filed under the very sources that gave them.
    sources: OnceLock<Sources>,
    program: OnceLock<Arc<Program>>,
    kept_outputs: OnceLock<Option<KeptOutputs>>,
}

/// A helper's source, and the files beside it that it may use.
#[derive(Debug)]
struct Sources {
    own: Vec<u8>,
    companions: Vec<SourceFile>,
}

impl Tools {
    pub fn language_of_helper(&self, path: &Path) -> Result<Arc<Language>> {
        path.metadata()
            .with_context(|| format!("cannot find {}", path.display()))?;
        self.languages
            .for_file(path, &text::read_file(path, SOURCE_LIMIT)?)
    }
}

impl Helper {
    pub fn new(
        role: &'static str,
        path: &Path,
        time_limit: Duration,
        tools: &Tools,
    ) -> Result<Helper> {
        let mut limits = Limits::new(time_limit, MEMORY_LIMIT);
        limits.wall = limits.kill_after();
        Ok(Helper {
            role,
            language: tools.language_of_helper(path)?,
            form: Form::of_path(path),
            path: path.canonicalize()?,
            shapes: Vec::new(),
            limits,
            confined: tools.confined,
            sources: OnceLock::new(),
            program: OnceLock::new(),
            kept_outputs: OnceLock::new(),
        })
    }

    pub fn program(&self) -> Result<&Arc<Program>> {
        if let Some(program) = self.program.get() {
            return Ok(program);
        }
        let program = self
            .build()
            .with_context(|| format!("cannot build {}", self.describe()))?;
        Ok(self.program.get_or_init(|| Arc::new(program)))
    }

    /// Runs or calls the helper in a new process.
    pub fn execute(&self, invocation: &Invocation) -> Result<Response> {
        executor::for_program(self.program()?, Forking::Never, self.limits)?
            .execute(invocation, NEVER)
    }

    /// What it printed in earlier runs. `None` where that cannot be kept.
    pub fn kept_outputs(&self) -> Option<&KeptOutputs> {
        let open = || {
            self.behaviour_key()
                .and_then(|key| KeptOutputs::open(&key))
                .inspect_err(|error| tracing::debug!("fallback: no output is kept: {error}"))
                .ok()
        };
        self.kept_outputs.get_or_init(open).as_ref()
    }

    /// All that its output depends on, but for the input.
    fn behaviour_key(&self) -> Result<Key> {
        ensure!(self.confined, "an unconfined program may read any file");
        let mut key = Key::default();
        let now = SystemTime::UNIX_EPOCH.elapsed()?;
        key.add((now.as_secs() / OUTPUT_LIFETIME_SECONDS).to_le_bytes());
        // This stands for the built-in rows and wrappers.
        let golfcheck = FileStamp::of(&env::current_exe()?).context("golfcheck's file is gone")?;
        key.add(format!("{golfcheck:?} {:?}", self.limits));

        let sources = self.sources()?;
        key.add(format!("{:?} {:?}", self.path, self.shapes));
        key.add(&sources.own);
        for file in &sources.companions {
            key.add(&file.name).add(&file.bytes);
        }

        let language = &self.language;
        key.add(format!("{:?}", language.toolchain()?));
        key.add(format!("{:?} {:?}", language.run, language.run_encoded));
        key.add(format!("{:?} {:?}", language.build, language.adapter));
        key.add(format!("{:?} {:?}", language.static_flags, language.retry));
        key.add(format!("{:?} {:?}", language.env, language.files));
        key.add(format!(
            "{:?}",
            language.flag_effects(&language.helper_flags)
        ));
        if let (Form::Function, Some(wrapper)) = (self.form, &language.function) {
            key.add(language.template(wrapper)?);
        }
        if let (Form::Function, Some(caller)) = (self.form, language.caller()) {
            key.add(format!("{caller:?}"));
            for name in caller.script.iter().chain(&caller.library) {
                key.add(language.template(name)?);
            }
        }
        key.with_files_under(&language.users_paths())
            .context("it may read too many files")
    }

    fn sources(&self) -> Result<&Sources> {
        if let Some(sources) = self.sources.get() {
            return Ok(sources);
        }
        let sources = Sources {
            own: self.source()?,
            companions: self.companions()?,
        };
        Ok(self.sources.get_or_init(|| sources))
    }

    pub fn source(&self) -> Result<Vec<u8>> {
        read_source(&self.path)
    }

    pub fn may_be_unmarked_function(&self) -> Result<bool> {
        Ok(self.form == Form::Program && self.language.is_probably_function(&self.source()?))
    }

    /// A message that says `what` the helper did, and ends with its standard error and `more`.
    pub fn explain_failure(&self, what: &str, execution: &Execution, more: &str) -> String {
        let printed = format!("{}\n{more}", execution.stderr.trim());
        let lines: Vec<&str> = printed.trim().lines().collect();
        let mut message = format!("{} {what}", self.describe());
        for line in &lines[lines.len().saturating_sub(QUOTED_LINES)..] {
            message += &format!("\n  {}", text::shorten(line, QUOTED_COLUMNS));
        }
        message
    }

    fn describe(&self) -> String {
        format!("the {} {}", self.role, self.path.display())
    }

    fn build(&self) -> Result<Program> {
        let language = &self.language;
        let takes_flags = language
            .run
            .as_ref()
            .is_some_and(|run| run.mentions("flags"));
        let sources = self.sources()?;
        let recipe = Recipe {
            language,
            source: &sources.own,
            path: &self.path,
            form: self.form,
            shapes: &self.shapes,
            companions: &sources.companions,
            flags: if takes_flags {
                language.helper_flags.clone()
            } else {
                Vec::new()
            },
            golf_rules: false,
            is_posted: false,
            function_name: None,
            confined: self.confined,
            cached: true,
        };
        let message = match recipe.prepare(NEVER)? {
            Build::Failed(message) => message,
            Build::Ready(program) => match program.syntax_error(NEVER)? {
                Some(message) => message,
                None => return Ok(program),
            },
        };
        bail!(
            "it does not compile:\n{}",
            text::shorten(message.trim(), QUOTED_COMPILER_CHARACTERS)
        )
    }

    /// The files beside the helper that it may use.
    fn companions(&self) -> Result<Vec<SourceFile>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path.parent().unwrap_or(&self.path))? {
            let entry = entry?;
            let path = entry.path();
            if self.may_use(&path) && path != self.path && path.is_file() {
                files.push(SourceFile::new(
                    entry.file_name().to_string_lossy(),
                    read_source(&path)?,
                ));
            }
        }
        files.sort();
        Ok(files)
    }

    /// A compiled program may use headers, such as `testlib.h`, and a script its own kind of
    /// modules. A Kattis `run` script may use anything in its folder.
    fn may_use(&self, path: &Path) -> bool {
        let extension = extension_of(path);
        if self.path.ends_with("run") {
            true
        } else if self.language.build.is_some() {
            HEADER_EXTENSIONS.contains(&extension.as_str())
        } else {
            self.language.reads_extension(&extension)
        }
    }
}

fn read_source(path: &Path) -> Result<Vec<u8>> {
    text::read_file(path, SOURCE_LIMIT).map(text::clean)
}
