//! One language: how its sources are recognised, built and run.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::flags::FlagRule;
use super::posted::Posted;
use super::tokens::Syntax;
use super::warm::Warm;
use super::{Adapter, Caller, Idiom, MissingToolchain, Pattern, Template, Toolchain, readable};
use crate::process::MB;
use crate::score::Page;
use crate::text;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/templates");

/// One row of the table. `docs/rows.md` explains each key.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    /// A row whose keys this one starts from.
    pub extends: Option<String>,
    pub title: String,
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    /// Extensions that mean this language only with `--lang` or a `#!` line.
    pub borrows: Vec<String>,
    /// How the program's name in a `#!` line starts.
    pub shebangs: Vec<String>,
    pub code_page: Option<Page>,
    pub allowance: Allowance,

    pub build: Option<Template>,
    #[serde(rename = "static")]
    pub static_flags: Option<Template>,
    pub retry: Option<Template>,
    pub run: Option<Template>,
    /// Takes the place of `run` for a source in the language's own encoding.
    pub run_encoded: Option<Template>,
    pub check: Option<Template>,
    pub golf: GolfKeys,
    pub posted: Posted,
    pub when_flag: Vec<FlagRule>,
    pub env: BTreeMap<String, String>,
    pub reads: Vec<String>,
    /// The names and contents of files to put beside the source.
    pub files: BTreeMap<String, String>,
    pub adapter: Option<Adapter>,
    pub function: Option<String>,
    caller: Option<Caller>,
    pub warm: Option<Warm>,

    /// A line of a checker's standard error that means an uncaught error.
    pub crash: Option<Pattern>,
    /// Flags for a checker, a reference or a generator.
    pub helper_flags: Vec<String>,
    /// Lines of standard error that a report leaves out.
    pub noise: Option<Pattern>,
    /// The line of standard error from which a report quotes.
    pub error_line: Option<Pattern>,
    /// A source that is probably a function and not a full program.
    pub looks_like_function: Option<Pattern>,
    /// Notes for a rejection, by the words in standard error that call for them.
    pub hints: BTreeMap<String, String>,

    pub also_called: Vec<String>,
    pub needs: Vec<String>,
    pub locate: Option<Template>,
    pub version: Option<Template>,
    pub install: Option<String>,

    /// A row whose `syntax` and idioms this one shares.
    pub like: Option<String>,
    pub syntax: Option<Syntax>,
    /// The user's own idioms. Ours are in `shrink/rules`.
    pub idioms: Vec<Idiom>,

    /// What the user set. Built-in rows have nothing here.
    #[serde(skip)]
    pub(super) customized: Option<Customization>,
    #[serde(skip)]
    toolchain: OnceLock<Result<Arc<Toolchain>, MissingToolchain>>,
}

/// What is known of a row that comes from `golfcheck.toml` or `--command`.
#[derive(Debug, Clone, Default)]
pub(super) struct Customization {
    /// The folder that the user's relative paths start from.
    pub folder: PathBuf,
    /// The user's own entries of `reads`.
    pub reads: Vec<String>,
    /// A mistake that only matters once the row is used.
    pub mistake: Option<String>,
}

/// What Baekjoon grants a slower language.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Allowance {
    /// In seconds.
    pub time: Increase,
    /// In megabytes.
    pub memory: Increase,
}

/// A limit is multiplied by `factor`, and then `extra` is added. A row writes it as a pair.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Increase {
    pub factor: u16,
    pub extra: u16,
}

impl Default for Increase {
    fn default() -> Increase {
        Increase {
            factor: 1,
            extra: 0,
        }
    }
}

/// What changes under golf rules, so that an answer behaves as it does where golfers run it.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GolfKeys {
    pub build: Option<Template>,
    /// Flags to try, one at a time, on an answer that is rejected without them.
    pub also_try: Vec<String>,
    /// Whether standard input is a pipe and not a file.
    pub piped_stdin: bool,
}

impl Language {
    /// A language that is in no row, and only known by `--command`.
    pub fn unlisted(extension: &str) -> Language {
        let title = if extension.is_empty() {
            "custom"
        } else {
            extension
        };
        Language {
            name: "custom".into(),
            title: title.into(),
            ..Language::default()
        }
    }

    /// The installed programs behind this row, looked up once.
    pub fn toolchain(&self) -> Result<Arc<Toolchain>, MissingToolchain> {
        self.toolchain
            .get_or_init(|| Toolchain::recall(self).map(Arc::new))
            .clone()
    }

    /// This language as `--command` runs it. It is built only if the command asks for `{exe}`.
    pub fn with_command(&self, command: Template) -> Result<Language> {
        let mut changed = self.clone();
        if !command.mentions("exe") {
            changed.build = None;
            changed.golf.build = None;
            changed.golf.also_try.clear();
        }
        changed.run = Some(command);
        changed.run_encoded = None;
        changed.warm = None;
        changed.check = None;
        changed.toolchain = OnceLock::new();
        changed.customized.get_or_insert_default().folder = std::env::current_dir()?;
        if changed.main_program() != self.main_program() {
            changed.locate = None;
            changed.version = None;
            changed.install = None;
            changed.also_called.clear();
            changed.needs.clear();
        }
        Ok(changed)
    }

    /// The compiler, or else the interpreter. `locate` and `version` are asked of it.
    pub(super) fn main_program(&self) -> Option<&str> {
        self.build.as_ref().or(self.run.as_ref())?.program()
    }

    /// The commands that run once the source is built.
    pub(super) fn run_commands(&self) -> impl Iterator<Item = &Template> {
        let warm = self.warm.as_ref().and_then(Warm::own_command);
        self.run
            .iter()
            .chain(&self.run_encoded)
            .chain(&self.check)
            .chain(warm)
    }

    pub(super) fn build_commands(&self) -> impl Iterator<Item = &Template> {
        self.build.iter().chain(&self.golf.build)
    }

    pub fn version_command(&self) -> Option<Template> {
        Some(self.version.as_ref()?.after(self.main_program()?))
    }

    /// A wrapper or a server: one of ours by name, else a file of the user's.
    pub fn template(&self, name: &str) -> Result<Vec<u8>> {
        if let Some(built_in) = TEMPLATES.get_file(name) {
            return Ok(built_in.contents().to_vec());
        }
        let folder = self
            .folder()
            .with_context(|| format!("there is no template {name}"))?;
        text::read_file(&folder.join(name), MB).map(text::clean)
    }

    pub fn has_functions(&self) -> bool {
        self.function.is_some() || self.caller.is_some()
    }

    /// The data by which functions are called, unless a `function` wrapper does that.
    pub fn caller(&self) -> Option<&Caller> {
        match self.function {
            Some(_) => None,
            None => self.caller.as_ref(),
        }
    }

    /// Whether functions are called by a wrapper of the user's, which need know only the first protocol.
    pub fn has_users_wrapper(&self) -> bool {
        self.function
            .as_ref()
            .is_some_and(|name| TEMPLATES.get_file(name).is_none())
    }

    /// The folder that the user's relative paths start from.
    pub(super) fn folder(&self) -> Option<&PathBuf> {
        Some(&self.customized.as_ref()?.folder)
    }

    /// The files and folders that the user added to `reads`, which a build may depend on.
    pub fn users_paths(&self) -> Vec<PathBuf> {
        match &self.customized {
            Some(customized) => readable::of_row(&customized.reads, self.folder()),
            None => Vec::new(),
        }
    }

    /// Whether golfcheck chooses the hash seed of each run.
    pub fn takes_seed(&self) -> bool {
        self.env.values().any(|value| value.contains("{seed}"))
            || self.run_commands().any(|command| command.mentions("seed"))
    }

    /// Whether a command takes the input as separate words.
    pub fn takes_words(&self) -> bool {
        self.run_commands().any(|command| command.mentions("args"))
    }

    pub fn reads_extension(&self, extension: &str) -> bool {
        self.extensions
            .iter()
            .chain(&self.borrows)
            .any(|own| own == extension)
    }

    /// Whether `source` is in the language's own encoding, where every byte is code.
    pub fn is_encoded(&self, source: &[u8]) -> bool {
        self.run_encoded.is_some() && !text::is_unicode(source)
    }

    /// What a tool printed, less the lines that a report leaves out.
    pub fn without_noise(&self, printed: &str) -> String {
        let Some(noise) = &self.noise else {
            return printed.to_owned();
        };
        let lines = printed.split_inclusive('\n');
        lines.filter(|line| !noise.matches_start(line)).collect()
    }

    pub fn is_probably_function(&self, source: &[u8]) -> bool {
        let pattern = self.looks_like_function.as_ref();
        pattern.is_some_and(|pattern| pattern.matches_start(&text::lossy(source)))
    }
}
