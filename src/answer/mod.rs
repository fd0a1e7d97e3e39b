//! From a path to an answer: its puzzle, language, form and source.

mod frame;
mod linked;
mod name;
mod search;
mod source;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use globset::GlobSet;

use crate::language::{Language, Template, extension_of};
use crate::link::Site;
use crate::program::Form;
use crate::puzzle::{Catalog, Entry, Puzzle};
use crate::score::{self, Score};
use frame::Stated;
use linked::Origin;
pub use search::FoundAnswer;
pub use source::Source;
use source::read_file;

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// A source, and all that is needed to judge it.
#[derive(Debug, Clone)]
pub struct Answer {
    pub path: PathBuf,
    pub puzzle: Arc<Puzzle>,
    pub language: Arc<Language>,
    /// What its name or its options say. Under a convention, a program may turn out a function.
    pub form: Form,
    pub flags: Vec<String>,
    pub source: Source,
    origin: Option<Origin>,
}

/// What a file or a link holds, before there is a puzzle to judge it by.
pub struct Submission {
    /// For a link, only its start.
    pub path: PathBuf,
    /// Counting bytes needs none.
    pub language: Result<Arc<Language>>,
    pub source: Source,
    flags: Vec<String>,
    is_function: bool,
    origin: Option<Origin>,
}

impl Answer {
    pub fn score(&self) -> Score {
        score::on_page(&self.source.bytes, self.language.code_page.as_ref())
    }

    /// The same answer, with other code between its header and footer.
    pub fn with_code(&self, code: &[u8]) -> Answer {
        let mut changed = self.clone();
        changed.source.bytes = code.to_vec();
        changed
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
            flags: Vec::new(),
            source: Source::whole(Vec::new()),
            origin: None,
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
    pub flags: Vec<String>,
    pub raw: bool,
    /// Whether an answer can be run without a puzzle, since its input is given.
    pub has_input: bool,
    pub exclude: GlobSet,
}

/// Finds answers, and opens them.
pub struct Finder {
    pub catalog: Catalog,
    pub overrides: Overrides,
}

impl Finder {
    pub fn open(&self, typed: &Path) -> Result<Answer> {
        let Submission {
            path,
            language,
            source,
            mut flags,
            is_function,
            origin,
        } = self.read(typed)?;
        let puzzle = self.puzzle_for(typed)?;
        ensure!(
            !puzzle.is_helper(&path),
            "{} is part of the puzzle {}; to judge it as an answer, copy it",
            path.display(),
            puzzle.name
        );
        let language = language?;
        puzzle.admission.admit(&path, &language, &source.bytes)?;
        flags.extend(self.overrides.flags.clone());
        let must_be_function =
            is_function || self.overrides.function || puzzle.source_rules.entry.is_some();
        let form = if must_be_function {
            Form::Function
        } else {
            Form::Program
        };
        Ok(Answer {
            path,
            puzzle,
            language,
            form,
            flags,
            source,
            origin,
        })
    }

    pub fn read(&self, path: &Path) -> Result<Submission> {
        if let Some(site) = Site::of(path) {
            return self.read_link(site, &path.to_string_lossy());
        }
        ensure!(
            path.exists() || !path.to_string_lossy().contains("://"),
            "golfcheck reads the links of {} and {} only; save the code of any other in a file",
            Site::TryItOnline,
            Site::AttemptThisOnline
        );
        let file = read_file(path)?;
        let in_file = || path.display().to_string();
        let stated = Stated::read(&file).with_context(in_file)?;
        let languages = &self.catalog.tools.languages;
        let language = match (&self.overrides.language, &stated.lang) {
            (Some(language), _) => Ok(language.clone()),
            (None, Some(name)) => Ok(languages.named(name).with_context(in_file)?),
            (None, None) => languages.for_file(path, &file),
        };
        let language = self.with_command(language, path);
        Ok(Submission {
            path: path.to_owned(),
            source: self.source_of(file, language.as_deref().ok()),
            language,
            flags: stated.flags().with_context(in_file)?,
            is_function: stated.function || Form::of_path(path) == Form::Function,
            origin: None,
        })
    }

    fn puzzle_for(&self, path: &Path) -> Result<Arc<Puzzle>> {
        match self.puzzle_of(path)? {
            Some(entry) => self.catalog.load(&entry),
            None if self.overrides.has_input || self.catalog.overrides.is_quine() => {
                self.catalog.no_puzzle()
            }
            None if Site::of(path).is_some() => bail!(
                "a link does not name its puzzle; pass --puzzle NAME, or --puzzle FILE for pasted cases"
            ),
            None => bail!(
                "{}: cannot tell the puzzle from the name; save its test cases beside it as {}.tests, \
                 pass --puzzle NAME, or put the name in the file's, as in ladybug.py",
                path.display(),
                name::first_part(path)
            ),
        }
    }

    pub fn source_of(&self, file: Vec<u8>, language: Option<&Language>) -> Source {
        if self.overrides.raw || language.is_some_and(|language| language.is_encoded(&file)) {
            Source::whole(file).without_frame()
        } else {
            Source::without_editors_additions(file).without_frame()
        }
    }

    /// The contents of a file from which this answer is read with `code` as its code.
    pub fn file_for(&self, answer: &Answer, code: &[u8]) -> Vec<u8> {
        let mut file = answer.source.frame.file(code);
        // Reading a source drops one final newline, so a source that needs one gets two.
        if file.ends_with(b"\n")
            && self.source_of(file.clone(), Some(&answer.language)).bytes != code
        {
            file.push(b'\n');
        }
        file
    }

    pub fn puzzle_of(&self, path: &Path) -> Result<Option<Entry>> {
        let folder = if !is_file(path) {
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

    /// The language as `--command` runs it. With a command, any language will do.
    fn with_command(&self, language: Result<Arc<Language>>, path: &Path) -> Result<Arc<Language>> {
        let Some(command) = &self.overrides.command else {
            return language;
        };
        let language =
            language.unwrap_or_else(|_| Arc::new(Language::unlisted(&extension_of(path))));
        Ok(Arc::new(language.with_command(command.clone())?))
    }
}

/// Whether a typed path is neither standard input nor a link.
pub fn is_file(path: &Path) -> bool {
    path != STDIN && Site::of(path).is_none()
}

/// Only the folder is resolved, so that a symbolic link goes by its own name.
fn real_folder_of(file: &Path) -> Result<PathBuf> {
    let folder = file
        .parent()
        .filter(|folder| *folder != "")
        .unwrap_or(Path::new("."));
    folder
        .canonicalize()
        .with_context(|| format!("cannot read {}", file.display()))
}
