//! Finds the answers in a folder, by their names alone.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::Finder;
use crate::language::Languages;

const BUILD_OUTPUT: [&str; 10] = [
    "target",
    "build",
    "out",
    "bin",
    "obj",
    "dist",
    "node_modules",
    "__pycache__",
    "site-packages",
    "CMakeFiles",
];

#[derive(Debug, Clone, PartialEq)]
pub struct FoundAnswer {
    pub path: PathBuf,
    /// A file that the user named must be judged. One that was found may be skipped.
    pub named: bool,
}

impl Finder {
    /// Each file as it is, and the answers in each folder. An error stands in its file's place.
    pub fn search(&self, paths: &[PathBuf]) -> Vec<Result<FoundAnswer>> {
        let mut found = Vec::new();
        for path in paths {
            if path.is_dir() {
                let walk = WalkDir::new(path).sort_by(|a, b| a.file_name().cmp(b.file_name()));
                let entries = walk
                    .into_iter()
                    .filter_entry(|entry| self.enters(path, entry));
                found.extend(entries.filter_map(|entry| match entry {
                    Ok(entry) => self.consider(entry.path()).transpose(),
                    Err(error) => Some(
                        Err(error).with_context(|| format!("cannot search {}", path.display())),
                    ),
                }));
            } else {
                found.push(Ok(FoundAnswer {
                    path: path.clone(),
                    named: true,
                }));
            }
        }
        found
    }

    fn enters(&self, root: &Path, entry: &DirEntry) -> bool {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        // A Kattis package keeps programs in `input_validators` and the like.
        let is_output = entry.file_type().is_dir()
            && (BUILD_OUTPUT.contains(&&*name)
                || name.starts_with("cmake-build-")
                || name.ends_with("_validators"));
        let spellings = [
            path,
            path.strip_prefix(root).unwrap_or(path),
            Path::new(&*name),
        ];
        let excluded = spellings
            .iter()
            .any(|spelling| self.overrides.exclude.is_match(spelling));
        entry.depth() == 0 || !(name.starts_with('.') || is_output || excluded)
    }

    fn consider(&self, path: &Path) -> Result<Option<FoundAnswer>> {
        let extension = Languages::extension(path);
        let is_source = match &self.overrides.language {
            Some(language) => language.reads_extension(&extension),
            None => self
                .catalog
                .tools
                .languages
                .for_extension(&extension)
                .is_some(),
        };
        if !is_source || !path.is_file() {
            return Ok(None);
        }
        let Some(entry) = self.puzzle_of(path)? else {
            return Ok(None);
        };
        // A puzzle that cannot be read is reported when the answer is opened.
        let is_helper = self
            .catalog
            .load(&entry)
            .is_ok_and(|puzzle| puzzle.is_helper(path));
        Ok((!is_helper).then(|| FoundAnswer {
            path: path.to_owned(),
            named: false,
        }))
    }
}
