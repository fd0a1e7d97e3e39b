//! From a path to an answer: its puzzle, language, form and source.

mod name;
mod search;
mod source;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use globset::GlobSet;

use crate::language::{Language, Languages, Template};
use crate::puzzle::{Catalog, Entry, Puzzle};
use crate::score::{self, Score};
pub use search::FoundAnswer;
pub use source::Source;

/// The path that stands for standard input.
pub const STDIN: &str = "-";

#[derive(Debug, Clone)]
pub struct Answer {
    pub path: PathBuf,
    pub puzzle: Arc<Puzzle>,
    pub language: Arc<Language>,
    pub function: bool,
    pub source: Source,
}

impl Answer {
    pub fn score(&self) -> Score {
        score::score(&self.source.bytes, self.language.code_page)
    }
}

/// What the user said of the answers, where their paths do not tell.
#[derive(Default)]
pub struct Overrides {
    pub puzzle: Option<String>,
    pub language: Option<Arc<Language>>,
    pub command: Option<Template>,
    pub function: bool,
    pub raw: bool,
    pub exclude: GlobSet,
}

pub struct Finder {
    pub catalog: Catalog,
    pub overrides: Overrides,
}

impl Finder {
    pub fn open(&self, path: &Path) -> Result<Answer> {
        let source = Source::read(path, self.overrides.raw)?;
        let entry = self.puzzle_of(path)?.with_context(|| {
            format!(
                "{}: cannot tell the puzzle from the name; pass --puzzle NAME, or put the name \
                 in the file's, as in ladybug.py",
                path.display()
            )
        })?;
        let puzzle = self.catalog.load(&entry)?;
        ensure!(
            !puzzle.is_helper(path),
            "{} is part of the puzzle {}; to judge it as an answer, copy it",
            path.display(),
            puzzle.name
        );
        let language = self.language_of(path)?;
        Ok(Answer {
            path: path.to_owned(),
            puzzle,
            language,
            function: self.is_function(path),
            source,
        })
    }

    pub fn puzzle_of(&self, path: &Path) -> Result<Option<Entry>> {
        if path == STDIN {
            return self
                .overrides
                .puzzle
                .as_ref()
                .map(|name| self.catalog.find(name, None))
                .transpose();
        }
        // Only the folder is resolved: a link goes by its own name.
        let folder = path
            .parent()
            .filter(|folder| *folder != "")
            .unwrap_or(Path::new("."));
        let folder = folder
            .canonicalize()
            .with_context(|| format!("cannot read {}", path.display()))?;
        self.puzzle_in(&folder, path)
    }

    fn puzzle_in(&self, folder: &Path, file: &Path) -> Result<Option<Entry>> {
        match &self.overrides.puzzle {
            Some(name) => self.catalog.find(name, Some(folder)).map(Some),
            None => name::puzzle(folder, file, &self.catalog.entries(Some(folder))),
        }
    }

    pub fn language_of(&self, path: &Path) -> Result<Arc<Language>> {
        let languages = &self.catalog.tools.languages;
        let language = self
            .overrides
            .language
            .clone()
            .map_or_else(|| languages.for_path(path), Ok);
        let Some(command) = &self.overrides.command else {
            return language;
        };
        let unknown = || Language::unlisted(&Languages::extension(path));
        let language = language.unwrap_or_else(|_| Arc::new(unknown()));
        Ok(Arc::new(language.with_command(command.clone())?))
    }

    pub fn is_function(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.overrides.function || name.to_lowercase().contains(".fn.")
    }
}
