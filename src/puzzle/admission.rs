//! Which answers a puzzle cannot judge as its package asks. They are refused, and get no verdict.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::WalkDir;

use crate::language::Language;
use crate::text;

/// What a Kattis package says of its submissions. Other puzzles admit every answer.
#[derive(Debug, Clone, Default)]
pub struct Admission {
    /// The only languages that are allowed, by the package's names for them.
    pub languages: Option<Vec<String>>,
    /// The folders under `include`: `default`, or a language's name.
    pub included: Vec<String>,
    /// Names that would be replaced where a source has them in double braces.
    pub constants: Vec<String>,
    /// The package's `submissions` folder, with no links in its path.
    pub submissions: Option<PathBuf>,
}

impl Admission {
    pub fn admit(&self, path: &Path, language: &Language, source: &[u8]) -> Result<()> {
        let shown = path.display();
        if let Some(allowed) = &self.languages
            && !allowed.iter().any(|name| is_name_of(name, language))
        {
            bail!(
                "{shown}: `languages` in problem.yaml allows only {}",
                text::listing(allowed)
            );
        }
        if let Some(folder) = self
            .included
            .iter()
            .find(|name| *name == "default" || is_name_of(name, language))
        {
            bail!(
                "{shown}: the package adds include/{folder} to each submission, and golfcheck judges \
                 single files; put that code into the answer, and move the folder away"
            );
        }
        if let Some(constant) = self.constant_in(source) {
            bail!(
                "{shown} uses `{constant}` from the package's `constants`; write its value in its place"
            );
        }
        if let Some(folder) = self.folder_with_several_files(path) {
            bail!(
                "{} is a submission of several files, and golfcheck judges single files",
                folder.display()
            );
        }
        Ok(())
    }

    pub fn constant_in(&self, source: &[u8]) -> Option<&String> {
        let source = text::lossy(source);
        self.constants.iter().find(|name| {
            source.contains(&format!("{{{{{name}}}}}")) || source.contains(&format!("{{{{{name}."))
        })
    }

    /// A submission that is a folder lies at `submissions/VERDICT/NAME`.
    fn folder_with_several_files(&self, path: &Path) -> Option<PathBuf> {
        let submissions = self.submissions.as_ref()?;
        let parent = path
            .parent()
            .filter(|parent| *parent != "")
            .unwrap_or(Path::new("."));
        let parent = parent.canonicalize().ok()?;
        let mut names = parent.strip_prefix(submissions).ok()?.iter();
        let folder = submissions.join(names.next()?).join(names.next()?);
        let entries = WalkDir::new(&folder)
            .follow_links(true)
            .into_iter()
            .flatten();
        let files = entries
            .filter(|entry| entry.file_type().is_file() && !text::is_hidden(entry.file_name()));
        (files.count() > 1).then_some(folder)
    }
}

/// PyPy, which extends the row `python`, counts as the package's `python3`.
fn is_name_of(name: &str, language: &Language) -> bool {
    let own_names = [&language.name]
        .into_iter()
        .chain(&language.aliases)
        .chain(&language.extends);
    let unversioned = name.strip_suffix('3').unwrap_or(name);
    own_names
        .into_iter()
        .any(|own| own == name || own == unversioned)
}
