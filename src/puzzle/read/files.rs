//! The files of a puzzle folder: the user's on disk, or one of `cases/` that is built in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;

use crate::language::extension_of;
use crate::puzzle::{Case, Data};
use crate::{build, text};

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// Numbers in names sort by value up to this many digits.
const SORTED_DIGITS: usize = 24;

/// A folder's files. None has been read yet, so a broken link only matters if it is needed.
pub struct PuzzleFiles {
    pub folder: PathBuf,
    /// By their paths within the folder.
    pub files: BTreeMap<PathBuf, Data>,
}

/// The files that share a name, and so make up a case.
#[derive(Default)]
struct CaseFiles {
    input: Option<Data>,
    answer: Option<Data>,
    output: Option<Data>,
}

pub fn built_in_file(path: &Path) -> Option<&'static [u8]> {
    Some(CASES.get_file(path)?.contents())
}

impl PuzzleFiles {
    pub fn built_in(name: &str) -> PuzzleFiles {
        let mut files = BTreeMap::new();
        let mut entries: Vec<&DirEntry> = CASES.get_entry(name).into_iter().collect();
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            if let Some(file) = entry.as_file()
                && let Ok(path) = entry.path().strip_prefix(name)
            {
                files.insert(
                    path.to_owned(),
                    Data::of(text::clean(file.contents().to_vec())),
                );
            }
        }
        PuzzleFiles {
            folder: Path::new("cases").join(name),
            files,
        }
    }

    pub fn on_disk(folder: &Path) -> Result<PuzzleFiles> {
        let mut files = BTreeMap::new();
        let walk = WalkDir::new(folder).follow_links(true).into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !text::is_hidden(entry.file_name()))
        {
            let path = match entry {
                Ok(entry) if entry.file_type().is_file() => entry.into_path(),
                Ok(_) => continue,
                Err(error) => match error.path() {
                    // A link with no extension may stand for a folder of cases.
                    Some(link) if link.is_symlink() && link.extension().is_some() => {
                        link.to_owned()
                    }
                    _ => bail!("cannot read {}: {error}", folder.display()),
                },
            };
            files.insert(path.strip_prefix(folder)?.to_owned(), Data::File(path));
        }
        Ok(PuzzleFiles {
            folder: folder.to_owned(),
            files,
        })
    }

    /// A file by its path within the folder, in any letter case.
    pub fn read(&self, name: impl AsRef<Path>) -> Result<Option<Vec<u8>>> {
        let name = name.as_ref();
        let is_named = |path: &&PathBuf| path.as_os_str().eq_ignore_ascii_case(name);
        let other_case = || self.files.get(self.files.keys().find(is_named)?);
        match self.files.get(name).or_else(other_case) {
            Some(data) => Ok(Some(data.read()?.into_owned())),
            None => Ok(None),
        }
    }

    /// The paths of the files at any depth in a subfolder.
    pub fn within<'a>(&'a self, subfolder: &'a str) -> impl Iterator<Item = &'a Path> {
        self.files
            .keys()
            .map(PathBuf::as_path)
            .filter(move |path| path.starts_with(subfolder))
    }

    /// `X.in` with `X.ans` or `X.out`, in natural order. Either may be missing.
    pub fn cases(&self) -> Result<Vec<Case>> {
        self.cases_among(self.files.keys().map(PathBuf::as_path))
    }

    pub fn cases_among<'a>(&self, paths: impl Iterator<Item = &'a Path>) -> Result<Vec<Case>> {
        let mut by_stem: BTreeMap<PathBuf, CaseFiles> = BTreeMap::new();
        for path in paths {
            let extension = extension_of(path);
            if !["in", "ans", "out"].contains(&extension.as_str()) || self.is_compiled(path) {
                continue;
            }
            let files = by_stem.entry(path.with_extension("")).or_default();
            let slot = match extension.as_str() {
                "in" => &mut files.input,
                "ans" => &mut files.answer,
                _ => &mut files.output,
            };
            if slot.replace(self.files[path].clone()).is_some() {
                bail!(
                    "{} has a twin in another letter case; remove one of them",
                    self.folder.join(path).display()
                );
            }
        }
        let mut cases = Vec::new();
        for (stem, files) in by_stem {
            let name = stem.to_string_lossy().into_owned();
            let input = files.input.unwrap_or(Data::of(""));
            cases.push(Case::new(name, input, files.answer.or(files.output)));
        }
        cases.sort_by_cached_key(|case| natural_order(&case.name));
        Ok(cases)
    }

    /// A compiler's `a.out` is no expected output.
    fn is_compiled(&self, path: &Path) -> bool {
        path.ends_with("a.out") && build::starts_like_a_program(&self.folder.join(path))
    }
}

/// A key that sorts 2 before 10, by padding each number.
fn natural_order(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name
        .as_bytes()
        .chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit())
    {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + SORTED_DIGITS.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}
