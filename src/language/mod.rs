//! Languages are data: the rows of `languages.toml`, and those of the user's `golfcheck.toml`.

mod command;
mod idiom;
mod locate;
mod pattern;
mod readable;
mod table;
pub mod tokens;
mod toolchain;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::process::MB;
use crate::score::CodePage;
use crate::text;
pub use command::{Placeholders, Template};
pub use idiom::{Hole, Idiom, Piece, pieces};
pub use pattern::Pattern;
pub use table::Languages;
pub use toolchain::{Missing, Toolchain};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/templates");

/// One row of the table. `docs/languages.md` explains each key.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    /// Extensions that mean this language only with `--lang`.
    pub borrows: Vec<String>,
    pub code_page: Option<CodePage>,
    pub allowance: Allowance,

    pub build: Option<Template>,
    #[serde(rename = "static")]
    pub static_flags: Option<Template>,
    pub retry: Option<Template>,
    pub run: Option<Template>,
    pub check: Option<Template>,
    pub crash: Option<Pattern>,
    pub env: BTreeMap<String, String>,
    pub reads: Vec<String>,
    pub adapter: Option<Adapter>,
    pub function: Option<String>,
    pub warm: Option<Warm>,

    pub also_called: Vec<String>,
    pub needs: Vec<String>,
    pub locate: Option<Template>,
    pub version: Option<Template>,
    pub install: Option<String>,

    /// A row whose `syntax` and idioms this one shares.
    pub like: Option<String>,
    pub syntax: Option<tokens::Syntax>,
    /// The user's own. Ours are in `shrink/idioms.toml`.
    pub idioms: Vec<Idiom>,

    /// The folder that the user's relative paths start from. Built-in rows have none.
    #[serde(skip)]
    base: Option<PathBuf>,
    #[serde(skip)]
    toolchain: OnceLock<Result<Arc<Toolchain>, Missing>>,
}

/// What Baekjoon grants a slower language: a factor, then seconds or megabytes on top.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Allowance {
    pub time: (u16, u16),
    pub memory: (u16, u16),
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance {
            time: (1, 0),
            memory: (1, 0),
        }
    }
}

/// For the languages whose source must be read before it can be built.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Adapter {
    Java,
    Rust,
}

/// How to start an interpreter that forks once for each case.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warm {
    pub run: Template,
    pub server: String,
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
    pub fn toolchain(&self) -> Result<Arc<Toolchain>, Missing> {
        self.toolchain
            .get_or_init(|| Toolchain::recall(self).map(Arc::new))
            .clone()
    }

    /// This language as `--command` runs it: built only if the command asks for `{exe}`.
    pub fn with_command(&self, run: Template) -> Result<Language> {
        let build = self.build.clone().filter(|_| run.mentions("exe"));
        let mut changed = Language {
            build,
            run: Some(run),
            ..self.clone()
        };
        changed.base = Some(std::env::current_dir()?);
        changed.toolchain = OnceLock::new();
        (changed.warm, changed.check) = (None, None);
        if changed.main_program() != self.main_program() {
            changed.forget_toolchain();
        }
        Ok(changed)
    }

    /// Drops what only holds for the row's original compiler or interpreter.
    fn forget_toolchain(&mut self) {
        (self.locate, self.version, self.install) = (None, None, None);
        (self.also_called, self.needs) = (Vec::new(), Vec::new());
    }

    /// The program that `locate` and `version` are asked of.
    fn main_program(&self) -> Option<&str> {
        self.build.as_ref().or(self.run.as_ref())?.program()
    }

    pub fn version_command(&self) -> Option<Template> {
        Some(self.version.as_ref()?.after(self.main_program()?))
    }

    /// A wrapper or a server: one of ours by name, else a file of the user's.
    pub fn template(&self, name: &str) -> Result<Vec<u8>> {
        if let Some(built_in) = TEMPLATES.get_file(name) {
            return Ok(built_in.contents().to_vec());
        }
        let base = self
            .base
            .as_ref()
            .with_context(|| format!("there is no template {name}"))?;
        text::read_file(&base.join(name), MB).map(text::clean)
    }

    /// Whether runs differ by a hash seed, which the row then takes in its environment.
    pub fn is_seeded(&self) -> bool {
        self.env.values().any(|value| value.contains("{seed}"))
    }

    pub fn reads_extension(&self, extension: &str) -> bool {
        self.extensions
            .iter()
            .chain(&self.borrows)
            .any(|own| own == extension)
    }
}
