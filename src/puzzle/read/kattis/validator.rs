//! Finds a package's output validator.

use std::path::Path;

use anyhow::Result;

use crate::language::extension_of;
use crate::puzzle::checker::Protocol;
use crate::puzzle::description::CheckerSource;
use crate::puzzle::read::files::PuzzleFiles;
use crate::puzzle::{Admission, Tools};

/// `None` where the default validator judges. A legacy package's `output_validators` count only
/// with `validation: custom`.
pub fn find(
    files: &PuzzleFiles,
    is_custom: bool,
    admission: &Admission,
    tools: &Tools,
) -> Result<Option<CheckerSource>> {
    let mut paths: Vec<&Path> = files.within("output_validator").collect();
    if paths.is_empty() {
        if !is_custom {
            return Ok(None);
        }
        paths = files.within("output_validators").collect();
    }
    let unusable = |reason: String| {
        Ok(Some(CheckerSource::Unusable(format!(
            "{}: {reason}",
            files.folder.display()
        ))))
    };
    for path in &paths {
        if path.ends_with("build") {
            return unusable(format!(
                "golfcheck does not run the script {}",
                path.display()
            ));
        }
        if !admission.constants.is_empty()
            && let Some(constant) = admission.constant_in(&files.read(path)?.unwrap_or_default())
        {
            return unusable(format!(
                "{} uses `{constant}` from the package's `constants`",
                path.display()
            ));
        }
    }
    let Some(entry) = entry_point(&paths, tools) else {
        return unusable("there is no single output validator".into());
    };
    let path = files.folder.join(entry);
    if tools.language_of_helper(&path).is_err() {
        return unusable(format!(
            "{} is no script in a known language",
            entry.display()
        ));
    }
    Ok(Some(CheckerSource::Program {
        path,
        protocol: Protocol::Kattis,
    }))
}

/// The `run` script, the one source, or the main module among several. All must be in one folder.
fn entry_point<'a>(paths: &[&'a Path], tools: &Tools) -> Option<&'a Path> {
    let is_source = |path: &Path| tools.languages.for_extension(&extension_of(path)).is_some();
    let programs: Vec<&Path> = paths
        .iter()
        .copied()
        .filter(|path| is_source(path) || path.ends_with("run"))
        .collect();
    let folder = programs.first()?.parent();
    if programs.iter().any(|path| path.parent() != folder) {
        return None;
    }
    let named = |name: &&str| programs.iter().copied().find(|path| path.ends_with(name));
    match programs[..] {
        [only] => Some(only),
        _ => ["run", "__main__.py", "main.py"].iter().find_map(named),
    }
}
