//! Finds the answers in a folder, by their names alone.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::Finder;
use crate::language::extension_of;
use crate::text;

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

/// The path of a file to judge.
#[derive(Debug, Clone, PartialEq)]
pub struct FoundAnswer {
    pub path: PathBuf,
    /// A file that the user named must be judged. One that was found in a folder may be skipped.
    pub is_named: bool,
}

impl Finder {
    /// Each file as it is, and the answers in each folder. An error stands in its file's place.
    pub fn search(&self, paths: &[PathBuf]) -> Vec<Result<FoundAnswer>> {
        let mut found = Vec::new();
        for path in paths {
            if !path.is_dir() {
                found.push(Ok(FoundAnswer {
                    path: path.clone(),
                    is_named: true,
                }));
                continue;
            }
            let walk =
                WalkDir::new(path).sort_by(|left, right| left.file_name().cmp(right.file_name()));
            for entry in walk
                .into_iter()
                .filter_entry(|entry| self.enters(path, entry))
            {
                let entry = entry.with_context(|| format!("cannot search {}", path.display()));
                found.extend(
                    entry
                        .and_then(|entry| self.consider(entry.path()))
                        .transpose(),
                );
            }
        }
        found
    }

    fn enters(&self, root: &Path, entry: &DirEntry) -> bool {
        if entry.depth() == 0 {
            return true;
        }
        let path = entry.path();
        let spellings = [
            path,
            path.strip_prefix(root).unwrap_or(path),
            Path::new(entry.file_name()),
        ];
        let is_excluded = spellings
            .iter()
            .any(|spelling| self.overrides.exclude.is_match(spelling));
        !is_excluded && !text::is_hidden(entry.file_name()) && !is_folder_of_other_code(entry)
    }

    /// The answer at `path`, if the file is one.
    fn consider(&self, path: &Path) -> Result<Option<FoundAnswer>> {
        let extension = extension_of(path);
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
        if self
            .catalog
            .load(&entry)
            .is_ok_and(|puzzle| puzzle.is_helper(path))
        {
            return Ok(None);
        }
        Ok(Some(FoundAnswer {
            path: path.to_owned(),
            is_named: false,
        }))
    }
}

/// Build output, or a folder of a Kattis package such as `input_validators`.
fn is_folder_of_other_code(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.file_type().is_dir()
        && (BUILD_OUTPUT.contains(&&*name)
            || name.starts_with("cmake-build-")
            || name.ends_with("_validators")
            || name.ends_with("_validator"))
}
