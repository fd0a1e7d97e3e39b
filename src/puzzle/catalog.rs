//! Which puzzles there are, as seen from a folder: the built-in ones, each `cases/NAME` upward,
//! and each `NAME.tests` in such a folder or close at hand.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::builtin::{self, Native};
use super::description::Description;
use super::{Arguments, JudgingKeys, PastedFile, Puzzle, Tools, read};
use crate::language::Languages;
use crate::text;

/// A puzzle that is known by name, and not read yet.
#[derive(Debug, Clone)]
pub struct Entry {
    pub name: String,
    /// The name and the other names, in lower case.
    pub names: Vec<String>,
    native: Option<&'static Native>,
    folder: Option<PathBuf>,
    /// The file of pasted cases, for a puzzle that is only that.
    tests: Option<PathBuf>,
}

/// What tells one loaded puzzle from another.
#[derive(PartialEq, Eq, Hash)]
struct PuzzleKey {
    name: String,
    /// Its folder or its file.
    path: Option<PathBuf>,
}

/// The places that puzzles are taken from, the nearest first.
#[derive(PartialEq, Eq, Hash)]
struct InSight {
    /// The files of pasted cases beside an answer, and in the current folder.
    tests: Vec<PathBuf>,
    cases_folders: Vec<PathBuf>,
}

/// Finds puzzles by name, and reads each of them once.
pub struct Catalog {
    pub tools: Tools,
    /// What the command line says of every puzzle.
    pub overrides: JudgingKeys,
    here: PathBuf,
    built_in: Vec<Entry>,
    listings: RefCell<HashMap<InSight, Arc<[Entry]>>>,
    /// The files of pasted cases in each folder that has been looked at.
    tests_in: RefCell<HashMap<PathBuf, Vec<PathBuf>>>,
    loaded: RefCell<HashMap<PuzzleKey, Arc<Puzzle>>>,
}

impl Entry {
    pub fn new(name: &str, aliases: &[String]) -> Entry {
        let mut entry = Entry {
            name: name.to_owned(),
            names: vec![name.to_lowercase()],
            native: None,
            folder: None,
            tests: None,
        };
        entry.add_names(aliases);
        entry
    }

    fn of_tests(path: PathBuf) -> Entry {
        let stem = path
            .file_stem()
            .unwrap_or(path.as_os_str())
            .to_string_lossy();
        let mut entry = Entry::new(PastedFile::puzzle_name(&path).unwrap_or(&stem), &[]);
        entry.tests = Some(path);
        entry
    }

    fn path(&self) -> Option<&PathBuf> {
        self.folder.as_ref().or(self.tests.as_ref())
    }

    fn add_names(&mut self, aliases: &[String]) {
        for alias in aliases.iter().map(|alias| alias.to_lowercase()) {
            if !alias.is_empty() && !self.names.contains(&alias) {
                self.names.push(alias);
            }
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names.contains(&name.to_lowercase())
    }
}

impl Catalog {
    /// The puzzles and languages that the current folder sees.
    pub fn here(confined: bool) -> Result<Catalog> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        let languages = Arc::new(Languages::for_folder(&here)?);
        let built_in_entry = |native: &'static Native| Entry {
            native: Some(native),
            ..Entry::new(native.name, &read::built_in_aliases(native))
        };
        Ok(Catalog {
            tools: Tools {
                languages,
                confined,
            },
            overrides: JudgingKeys::default(),
            here,
            built_in: builtin::ALL.map(built_in_entry).into(),
            listings: RefCell::default(),
            tests_in: RefCell::default(),
            loaded: RefCell::default(),
        })
    }

    /// The puzzles seen from `near` upward and then from the current folder. The nearest wins a name.
    pub fn entries(&self, near: Option<&Path>) -> Arc<[Entry]> {
        let starts = || near.into_iter().chain([&*self.here]);
        let cases_folders = starts()
            .flat_map(Path::ancestors)
            .map(|ancestor| ancestor.join("cases"));
        let in_sight = InSight {
            tests: starts().flat_map(|folder| self.tests_in(folder)).collect(),
            cases_folders: cases_folders.filter(|folder| folder.is_dir()).collect(),
        };
        let mut listings = self.listings.borrow_mut();
        listings
            .entry(in_sight)
            .or_insert_with_key(|in_sight| self.list(in_sight))
            .clone()
    }

    fn tests_in(&self, folder: &Path) -> Vec<PathBuf> {
        let is_tests = |path: &PathBuf| PastedFile::puzzle_name(path).is_some() && path.is_file();
        let list = || children(folder).into_iter().filter(is_tests).collect();
        self.tests_in
            .borrow_mut()
            .entry(folder.to_owned())
            .or_insert_with(list)
            .clone()
    }

    /// By one of its names, or as the path of a folder or a file of test cases.
    pub fn find(&self, typed: &str, near: Option<&Path>) -> Result<Entry> {
        let entries = self.entries(near);
        if let Some(entry) = entries.iter().find(|entry| entry.is_called(typed)) {
            return Ok(entry.clone());
        }
        match Path::new(typed).canonicalize() {
            Ok(path) if path.is_dir() => Ok(self.entry_for(path)),
            Ok(path) if path.ends_with(read::MANIFEST) => {
                bail!("{typed} is a file; name the puzzle's folder")
            }
            Ok(_) => Ok(Entry::of_tests(self.here.join(typed))),
            Err(_) if PastedFile::puzzle_name(typed.as_ref()).is_some() => {
                bail!("there is no file {typed}")
            }
            Err(_) if typed.contains('/') => bail!("there is no puzzle folder {typed}"),
            Err(_) => {
                let names = entries
                    .iter()
                    .flat_map(|entry| &entry.names)
                    .map(String::as_str);
                let hint = text::suggestion(typed, names);
                bail!("unknown puzzle `{typed}`{hint}\n`golfcheck show` lists the puzzles")
            }
        }
    }

    pub fn load(&self, entry: &Entry) -> Result<Arc<Puzzle>> {
        let key = PuzzleKey {
            name: entry.name.clone(),
            path: entry.path().cloned(),
        };
        if let Some(puzzle) = self.loaded.borrow().get(&key) {
            return Ok(puzzle.clone());
        }
        let folder = entry.folder.as_deref().map(|folder| self.as_typed(folder));
        let description = match &entry.tests {
            Some(file) => read::describe_pasted(self.as_typed(file))?,
            None => read::describe(entry.native, folder, &self.tools)?,
        };
        let puzzle = self.assemble(description, &entry.name, folder)?;
        self.loaded.borrow_mut().insert(key, puzzle.clone());
        Ok(puzzle)
    }

    /// What stands in for the puzzle of an answer that has none.
    pub fn no_puzzle(&self) -> Result<Arc<Puzzle>> {
        let mut description = Description::default();
        description.judging.arguments = Some(Arguments::Lines);
        self.assemble(description, "", None)
    }

    fn assemble(
        &self,
        mut description: Description,
        name: &str,
        folder: Option<&Path>,
    ) -> Result<Arc<Puzzle>> {
        description.judging = self.overrides.clone().or(description.judging);
        description
            .into_puzzle(name, folder.map(Path::to_owned), &self.tools)
            .map(Arc::new)
    }

    pub fn open(&self, typed: &str) -> Result<Arc<Puzzle>> {
        self.load(&self.find(typed, None)?)
    }

    /// Makes the next look read the disk again.
    pub fn forget(&self) {
        self.listings.take();
        self.tests_in.take();
        self.loaded.take();
    }

    /// A path as the user would type it, for messages.
    fn as_typed<'a>(&self, path: &'a Path) -> &'a Path {
        match path.strip_prefix(&self.here) {
            Ok(within) if !within.as_os_str().is_empty() => within,
            _ => path,
        }
    }

    fn list(&self, in_sight: &InSight) -> Arc<[Entry]> {
        let mut entries = self.built_in.clone();
        let mut index_by_name: HashMap<String, usize> = entries
            .iter()
            .map(|entry| entry.names[0].clone())
            .zip(0..)
            .collect();
        let mut all_found: Vec<Entry> = in_sight
            .tests
            .iter()
            .cloned()
            .map(Entry::of_tests)
            .collect();
        for folder in &in_sight.cases_folders {
            let subfolders = children(folder).into_iter().filter(|path| path.is_dir());
            all_found.extend(subfolders.map(|path| self.entry_for(path)));
            all_found.extend(self.tests_in(folder).into_iter().map(Entry::of_tests));
        }
        for found in all_found {
            let index = *index_by_name
                .entry(found.names[0].clone())
                .or_insert(entries.len());
            match entries.get_mut(index) {
                Some(known) if known.path().is_none() => *known = found,
                Some(_) => {}
                None => entries.push(found),
            }
        }
        entries.into()
    }

    /// A folder with a built-in puzzle's name belongs to that puzzle.
    fn entry_for(&self, path: PathBuf) -> Entry {
        let name = path
            .file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy();
        let built_in = self.built_in.iter().find(|entry| entry.is_called(&name));
        let mut entry = built_in.cloned().unwrap_or_else(|| Entry::new(&name, &[]));
        entry.add_names(&read::aliases_in_folder(&path));
        entry.folder = Some(path);
        entry
    }
}

fn children(folder: &Path) -> BTreeSet<PathBuf> {
    let children = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = children.filter(|child| !text::is_hidden(&child.file_name()));
    visible.map(|child| child.path()).collect()
}
