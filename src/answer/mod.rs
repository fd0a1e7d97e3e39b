//! From a path to an answer: its puzzle, language, form and source.

mod name;
mod search;
mod source;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use globset::GlobSet;

use crate::language::{Language, Template, extension_of};
use crate::program::Form;
use crate::puzzle::{Catalog, Entry, Puzzle};
use crate::score::{self, Score};
pub use search::FoundAnswer;
pub use source::{Source, read_file};

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// A source, and all that is needed to judge it.
#[derive(Debug, Clone)]
pub struct Answer {
    pub path: PathBuf,
    pub puzzle: Arc<Puzzle>,
    pub language: Arc<Language>,
    pub form: Form,
    pub source: Source,
}

impl Answer {
    pub fn score(&self) -> Score {
        score::on_page(&self.source.bytes, self.language.code_page.as_ref())
    }

    /// An empty program in no real language.
    #[cfg(test)]
    pub fn for_tests(puzzle: Puzzle) -> Answer {
        let mut language = Language::unlisted("");
        language.env.insert("SEED".into(), "{seed}".into());
        Answer {
            path: PathBuf::new(),
            puzzle: Arc::new(puzzle),
            language: Arc::new(language),
            form: Form::Program,
            source: Source::whole(Vec::new()),
        }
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

/// Finds answers, and opens them.
pub struct Finder {
    pub catalog: Catalog,
    pub overrides: Overrides,
}

impl Finder {
    pub fn open(&self, path: &Path) -> Result<Answer> {
        let file = read_file(path)?;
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
        let language = self.language_of(path, &file)?;
        puzzle.admission.admit(path, &language, &file)?;
        let source = self.source_of(file, Some(&language));
        let form = if self.overrides.function {
            Form::Function
        } else {
            Form::of_path(path)
        };
        Ok(Answer {
            path: path.to_owned(),
            puzzle,
            language,
            form,
            source,
        })
    }

    pub fn source_of(&self, file: Vec<u8>, language: Option<&Language>) -> Source {
        if self.overrides.raw || language.is_some_and(|language| language.is_encoded(&file)) {
            Source::whole(file)
        } else {
            Source::without_editors_additions(file)
        }
    }

    pub fn puzzle_of(&self, path: &Path) -> Result<Option<Entry>> {
        let folder = if path == STDIN {
            None
        } else {
            Some(real_folder_of(path)?)
        };
        match (&self.overrides.puzzle, &folder) {
            (Some(name), _) => self.catalog.find(name, folder.as_deref()).map(Some),
            (None, Some(folder)) => name::puzzle(folder, path, &self.catalog.entries(Some(folder))),
            (None, None) => Ok(None),
        }
    }

    pub fn language_of(&self, path: &Path, file: &[u8]) -> Result<Arc<Language>> {
        let language = match &self.overrides.language {
            Some(language) => Ok(language.clone()),
            None => self.catalog.tools.languages.for_file(path, file),
        };
        let Some(command) = &self.overrides.command else {
            return language;
        };
        let language =
            language.unwrap_or_else(|_| Arc::new(Language::unlisted(&extension_of(path))));
        Ok(Arc::new(language.with_command(command.clone())?))
    }
}

/// Only the folder is resolved, so that a link goes by its own name.
fn real_folder_of(file: &Path) -> Result<PathBuf> {
    let folder = file
        .parent()
        .filter(|folder| *folder != "")
        .unwrap_or(Path::new("."));
    folder
        .canonicalize()
        .with_context(|| format!("cannot read {}", file.display()))
}
