//! Keeps each accepted best version of an answer, so that an experiment never loses a byte.
//!
//! The versions of `median.py` are in `.golfcheck/median.py/` beside it, each named by its score.

use std::collections::BTreeSet;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

const FOLDER: &str = ".golfcheck";

fn folder_of(answer: &Path) -> PathBuf {
    answer
        .with_file_name(FOLDER)
        .join(answer.file_name().unwrap_or_default())
}

/// The scores of the versions that have been kept.
pub fn scores(answer: &Path) -> BTreeSet<usize> {
    let copies = fs::read_dir(folder_of(answer))
        .into_iter()
        .flatten()
        .flatten();
    copies
        .filter_map(|copy| copy.file_name().to_str()?.parse().ok())
        .collect()
}

/// Returns the path of the copy. No earlier copy is replaced.
pub fn keep(answer: &Path, bytes: usize, contents: &[u8]) -> Result<PathBuf> {
    let folder = folder_of(answer);
    save(&folder, bytes, contents)
        .with_context(|| format!("cannot keep this version in {}", folder.display()))
}

fn save(folder: &Path, bytes: usize, contents: &[u8]) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut staged = NamedTempFile::new_in(folder)?;
    staged.write_all(contents)?;
    let mut path = folder.join(bytes.to_string());
    for number in 2.. {
        match staged.persist_noclobber(&path) {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
                return Err(failure.error.into());
            }
            Err(failure) if fs::read(&path)? != contents => staged = failure.file,
            _ => break,
        }
        path = folder.join(format!("{bytes}-{number}"));
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_version_with_the_same_score_gets_a_name_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let answer = folder.path().join("a.py");
        let names = [b"ab", b"ba", b"ab"].map(|contents| keep(&answer, 2, contents).unwrap());
        assert_eq!(names[0], names[2]);
        assert_eq!(fs::read(&names[0]).unwrap(), b"ab");
        assert_eq!(fs::read(&names[1]).unwrap(), b"ba");
    }
}
