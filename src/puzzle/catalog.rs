//! Which puzzles there are, as seen from a folder: the built-in ones, and each `cases/NAME` upward.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::builtin::{self, Native};
use super::{Puzzle, Tools, folder, manifest};
use crate::language::Languages;
use crate::process::MB;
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

/// A name, and the user's folder for it.
type PuzzleKey = (String, Option<PathBuf>);

pub struct Catalog {
    pub tools: Tools,
    here: PathBuf,
    built_in: Vec<Entry>,
    /// By the `cases` folders that are in sight.
    listings: RefCell<HashMap<Vec<PathBuf>, Arc<[Entry]>>>,
    loaded: RefCell<HashMap<PuzzleKey, Arc<Puzzle>>>,
}

impl Entry {
    fn new(name: &str, aliases: Vec<String>) -> Entry {
        let names = [name].into_iter().chain(aliases.iter().map(String::as_str));
        let names = names
            .map(str::to_lowercase)
            .filter(|name| !name.is_empty())
            .collect();
        Entry {
            name: name.to_owned(),
            names,
            native: None,
            folder: None,
        }
    }
}

impl Catalog {
    /// The puzzles and languages that the current folder sees.
    pub fn here(confined: bool) -> Result<Catalog> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        let tools = Tools {
            languages: Arc::new(Languages::for_folder(&here)?),
            confined,
        };
        let entry = |native: &'static Native| Entry {
            native: Some(native),
            ..Entry::new(native.name, folder::built_in_aliases(native))
        };
        let built_in = builtin::ALL.map(entry).into();
        Ok(Catalog {
            tools,
            here,
            built_in,
            listings: RefCell::default(),
            loaded: RefCell::default(),
        })
    }

    /// The puzzles seen from `near` upward and then from the current folder. The nearest wins a name.
    pub fn entries(&self, near: Option<&Path>) -> Arc<[Entry]> {
        let folders = near
            .into_iter()
            .chain([&*self.here])
            .flat_map(Path::ancestors);
        let folders: Vec<PathBuf> = folders
            .map(|it| it.join("cases"))
            .filter(|it| it.is_dir())
            .collect();
        self.listings
            .borrow_mut()
            .entry(folders)
            .or_insert_with_key(|folders| self.list(folders))
            .clone()
    }

    /// By one of its names, or as the path of a folder.
    pub fn find(&self, typed: &str, near: Option<&Path>) -> Result<Entry> {
        let entries = self.entries(near);
        if let Some(entry) = entries
            .iter()
            .find(|entry| entry.names.contains(&typed.to_lowercase()))
        {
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
        let key = (entry.name.clone(), entry.folder.clone());
        if let Some(puzzle) = self.loaded.borrow().get(&key) {
            return Ok(puzzle.clone());
        }
        // Messages name a path as the user would type it.
        let folder = entry
            .folder
            .as_deref()
            .map(|path| match path.strip_prefix(&self.here) {
                Ok(within) if !within.as_os_str().is_empty() => within,
                _ => path,
            });
        let puzzle = Arc::new(match entry.native {
            Some(native) => Puzzle::built_in(native, folder, &self.tools)?,
            None => Puzzle::from_folder(&entry.name, folder.unwrap_or(&self.here), &self.tools)?,
        });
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

    fn list(&self, folders: &[PathBuf]) -> Arc<[Entry]> {
        let mut entries = self.built_in.clone();
        let mut places: HashMap<String, usize> = entries
            .iter()
            .map(|it| it.names[0].clone())
            .zip(0..)
            .collect();
        for folder in folders {
            let children = fs::read_dir(folder).into_iter().flatten().flatten();
            let visible =
                children.filter(|child| !child.file_name().as_encoded_bytes().starts_with(b"."));
            let paths: BTreeSet<PathBuf> = visible
                .map(|child| child.path())
                .filter(|it| it.is_dir())
                .collect();
            for found in paths.into_iter().map(|path| self.entry_for(path)) {
                let place = *places
                    .entry(found.names[0].clone())
                    .or_insert(entries.len());
                match entries.get_mut(place) {
                    Some(known) => known.folder = known.folder.take().or(found.folder),
                    None => entries.push(found),
                }
            }
        }
        entries.into()
    }

    fn entry_for(&self, path: PathBuf) -> Entry {
        let name = path
            .file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy();
        let built_in = self
            .built_in
            .iter()
            .find(|entry| entry.names.contains(&name.to_lowercase()));
        let entry = built_in.cloned().unwrap_or_else(|| {
            let manifest = text::read_file(&path.join(manifest::FILE_NAME), 64 * MB);
            Entry::new(&name, manifest::aliases(&manifest.unwrap_or_default()))
        });
        Entry {
            folder: Some(path),
            ..entry
        }
    }
}
