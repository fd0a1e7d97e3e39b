//! Which puzzles there are, as seen from a folder: the built-in ones, and each `cases/NAME` upward.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::builtin::{self, Native};
use super::{JudgingKeys, Puzzle, Tools, read};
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
}

/// What tells one loaded puzzle from another.
#[derive(PartialEq, Eq, Hash)]
struct PuzzleKey {
    name: String,
    folder: Option<PathBuf>,
}

/// Finds puzzles by name, and reads each of them once.
pub struct Catalog {
    pub tools: Tools,
    /// What the command line says of every puzzle.
    pub overrides: JudgingKeys,
    here: PathBuf,
    built_in: Vec<Entry>,
    /// By the `cases` folders that are in sight.
    listings: RefCell<HashMap<Vec<PathBuf>, Arc<[Entry]>>>,
    loaded: RefCell<HashMap<PuzzleKey, Arc<Puzzle>>>,
}

impl Entry {
    pub fn new(name: &str, aliases: &[String]) -> Entry {
        let mut entry = Entry {
            name: name.to_owned(),
            names: vec![name.to_lowercase()],
            native: None,
            folder: None,
        };
        entry.add_names(aliases);
        entry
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
            loaded: RefCell::default(),
        })
    }

    /// The puzzles seen from `near` upward and then from the current folder. The nearest wins a name.
    pub fn entries(&self, near: Option<&Path>) -> Arc<[Entry]> {
        let ancestors = near
            .into_iter()
            .chain([&*self.here])
            .flat_map(Path::ancestors);
        let folders = ancestors
            .map(|ancestor| ancestor.join("cases"))
            .filter(|folder| folder.is_dir())
            .collect();
        let mut listings = self.listings.borrow_mut();
        listings
            .entry(folders)
            .or_insert_with_key(|folders| self.list(folders))
            .clone()
    }

    /// By one of its names, or as the path of a folder.
    pub fn find(&self, typed: &str, near: Option<&Path>) -> Result<Entry> {
        let entries = self.entries(near);
        if let Some(entry) = entries.iter().find(|entry| entry.is_called(typed)) {
            return Ok(entry.clone());
        }
        match Path::new(typed).canonicalize() {
            Ok(path) if path.is_dir() => Ok(self.entry_for(path)),
            Ok(_) => bail!("{typed} is a file; a puzzle is a name or a folder"),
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
            folder: entry.folder.clone(),
        };
        if let Some(puzzle) = self.loaded.borrow().get(&key) {
            return Ok(puzzle.clone());
        }
        let folder = entry.folder.as_deref().map(|folder| self.as_typed(folder));
        let mut description = read::describe(entry.native, folder, &self.tools)?;
        description.judging = self.overrides.clone().or(description.judging);
        let puzzle =
            description.into_puzzle(&entry.name, folder.map(Path::to_owned), &self.tools)?;
        let puzzle = Arc::new(puzzle);
        self.loaded.borrow_mut().insert(key, puzzle.clone());
        Ok(puzzle)
    }

    pub fn open(&self, typed: &str) -> Result<Arc<Puzzle>> {
        self.load(&self.find(typed, None)?)
    }

    /// Makes the next look read the disk again.
    pub fn forget(&self) {
        self.listings.take();
        self.loaded.take();
    }

    /// A path as the user would type it, for messages.
    fn as_typed<'a>(&self, path: &'a Path) -> &'a Path {
        match path.strip_prefix(&self.here) {
            Ok(within) if !within.as_os_str().is_empty() => within,
            _ => path,
        }
    }

    fn list(&self, folders: &[PathBuf]) -> Arc<[Entry]> {
        let mut entries = self.built_in.clone();
        let mut index_by_name: HashMap<String, usize> = entries
            .iter()
            .map(|entry| entry.names[0].clone())
            .zip(0..)
            .collect();
        for path in folders.iter().flat_map(|folder| subfolders(folder)) {
            let found = self.entry_for(path);
            let index = *index_by_name
                .entry(found.names[0].clone())
                .or_insert(entries.len());
            match entries.get_mut(index) {
                Some(known) if known.folder.is_none() => *known = found,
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

fn subfolders(folder: &Path) -> BTreeSet<PathBuf> {
    let children = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = children.filter(|child| !text::is_hidden(&child.file_name()));
    visible
        .map(|child| child.path())
        .filter(|path| path.is_dir())
        .collect()
}
