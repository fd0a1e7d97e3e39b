//! Reads a puzzle folder: the user's on disk, or one of `cases/` that is built into the binary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;

use super::builtin::Native;
use super::manifest::{self, Manifest};
use super::{Case, Data, Puzzle, Tools, kattis};
use crate::settings_file::SettingsFile;
use crate::{build, text};

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// A folder's files, by their paths within it.
pub struct PuzzleFiles {
    pub path: PathBuf,
    pub files: BTreeMap<PathBuf, Data>,
}

pub fn built_in_aliases(native: &Native) -> Vec<String> {
    let file = CASES.get_file(Path::new(native.name).join(manifest::FILE_NAME));
    file.map(|file| manifest::aliases(file.contents()))
        .unwrap_or_default()
}

impl Puzzle {
    /// A built-in puzzle, with the cases of the user's folder of the same name added.
    pub(super) fn built_in(
        native: &'static Native,
        more: Option<&Path>,
        tools: &Tools,
    ) -> Result<Puzzle> {
        let mut puzzle = Puzzle {
            native: Some(native),
            ..Puzzle::blank(native.name)
        };
        PuzzleFiles::built_in(native.name).describe(&mut puzzle, tools)?;
        if let Some(path) = more {
            let before = puzzle.judging();
            let (aliases, statement) = (puzzle.aliases.clone(), puzzle.statement.clone());
            PuzzleFiles::on_disk(path)?.describe(&mut puzzle, tools)?;
            ensure!(
                puzzle.judging() == before,
                "{} has the name of a built-in puzzle, so it can add cases but not change how \
                 they are judged; rename it to make a puzzle of your own",
                path.display()
            );
            (puzzle.aliases, puzzle.statement, puzzle.folder) =
                (aliases, statement, Some(path.into()));
        }
        Ok(puzzle)
    }

    pub(super) fn from_folder(name: &str, path: &Path, tools: &Tools) -> Result<Puzzle> {
        let mut puzzle = Puzzle {
            folder: Some(path.into()),
            ..Puzzle::blank(name)
        };
        let mut folder = PuzzleFiles::on_disk(path)?;
        kattis::adopt(&mut folder, &mut puzzle, tools)?;
        folder.describe(&mut puzzle, tools)?;
        puzzle.ensure_complete()?;
        Ok(puzzle)
    }

    /// All that decides a verdict, apart from the cases.
    fn judging(&self) -> impl PartialEq + use<> {
        let helpers =
            self.checker.is_some() || self.reference.is_some() || self.generator.is_some();
        let limits = (self.time_limit, self.memory_limit);
        (
            self.rules,
            limits,
            self.compare,
            self.arguments,
            self.range.clone(),
            helpers,
        )
    }
}

impl PuzzleFiles {
    fn built_in(name: &str) -> PuzzleFiles {
        let mut files = BTreeMap::new();
        let mut entries: Vec<&DirEntry> = CASES.get_entry(name).into_iter().collect();
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            if let (Some(file), Ok(path)) = (entry.as_file(), entry.path().strip_prefix(name)) {
                files.insert(
                    path.to_owned(),
                    Data::of(text::clean(file.contents().to_vec())),
                );
            }
        }
        PuzzleFiles {
            path: Path::new("cases").join(name),
            files,
        }
    }

    fn on_disk(path: &Path) -> Result<PuzzleFiles> {
        let mut files = BTreeMap::new();
        let walk = WalkDir::new(path)
            .follow_links(true)
            .into_iter()
            .filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            });
        for entry in walk {
            let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
            if entry.file_type().is_file() {
                files.insert(
                    entry.path().strip_prefix(path)?.into(),
                    Data::File(entry.path().into()),
                );
            }
        }
        Ok(PuzzleFiles {
            path: path.to_owned(),
            files,
        })
    }

    /// A file at the top of the folder, in any letter case.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let file = self
            .files
            .iter()
            .find(|(path, _)| path.as_os_str().eq_ignore_ascii_case(name));
        file.map(|(_, data)| Ok(data.read()?.into_owned()))
            .transpose()
    }

    fn describe(&self, puzzle: &mut Puzzle, tools: &Tools) -> Result<()> {
        puzzle.statement = self.read("README.md")?.map(|bytes| text::lossy(&bytes));
        if let Some(bytes) = self.read(manifest::FILE_NAME)? {
            let file = SettingsFile::new(self.path.join(manifest::FILE_NAME).display(), bytes);
            let manifest: Manifest = file.parse()?;
            manifest.configure(puzzle, &file, &self.path, tools)?;
            manifest.add_cases(puzzle, &file)?;
        }
        self.cases()
            .into_iter()
            .try_for_each(|case| puzzle.store(case))
    }

    /// `X.in` with `X.ans` or `X.out`, in natural order. Either may be missing.
    fn cases(&self) -> Vec<Case> {
        let mut parts: BTreeMap<PathBuf, [Option<&Data>; 3]> = BTreeMap::new();
        for (path, data) in self
            .files
            .iter()
            .filter(|(path, data)| !is_compiled(path, data))
        {
            let extension = path.extension().unwrap_or_default();
            if let Some(slot) = ["in", "ans", "out"]
                .iter()
                .position(|it| extension.eq_ignore_ascii_case(it))
            {
                parts.entry(path.with_extension("")).or_default()[slot] = Some(data);
            }
        }
        let mut cases: Vec<Case> = (parts.into_iter())
            .map(|(stem, [input, ans, out])| Case {
                name: stem.to_string_lossy().into_owned(),
                input: input.cloned().unwrap_or(Data::of("")),
                expected: ans.or(out).cloned(),
            })
            .collect();
        cases.sort_by_cached_key(|case| natural_order(&case.name));
        cases
    }
}

/// A compiler's `a.out` is no expected output.
fn is_compiled(path: &Path, data: &Data) -> bool {
    matches!(data, Data::File(file) if path.ends_with("a.out") && build::starts_like_a_program(file))
}

/// Sorts 2 before 10, by padding each number.
fn natural_order(name: &str) -> String {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    (runs.map(text::lossy))
        .map(|run| {
            if run.starts_with(|c: char| c.is_ascii_digit()) {
                format!("{run:0>24}")
            } else {
                run
            }
        })
        .collect()
}
