//! Reads the sources of a puzzle into one description.

mod files;
mod kattis;
mod manifest;
mod pasted;

use std::path::Path;

use anyhow::{Result, ensure};

use super::builtin::Native;
use super::compare::Method;
use super::description::{DescribedCase, Description};
use super::{Arguments, Tools};
use crate::process::OUTPUT_LIMIT;
use crate::text;
use files::PuzzleFiles;
pub use manifest::FILE_NAME as MANIFEST;
pub use pasted::{PastedFile, describe as describe_pasted};

/// Describes a built-in puzzle, a user's folder, or a built-in puzzle with such a folder added.
pub fn describe(
    native: Option<&'static Native>,
    folder: Option<&Path>,
    tools: &Tools,
) -> Result<Description> {
    let mut description = Description::default();
    if let Some(native) = native {
        description = describe_files(&PuzzleFiles::built_in(native.name), tools)?;
        description.native = Some(native);
        description.judging.method = Some(Method::Lines);
        description.judging.arguments = Some(Arguments::Integers);
    }
    let Some(folder) = folder else {
        return Ok(description);
    };
    let built_in_keys = description.judging.clone();
    description.merge(describe_files(&PuzzleFiles::on_disk(folder)?, tools)?);
    ensure!(
        native.is_none() || (description.judging == built_in_keys && description.pasted.is_none()),
        "{} has the name of a built-in puzzle, so it can add cases but not change how they are \
         judged; rename it to make a puzzle of your own",
        folder.display()
    );
    Ok(description)
}

/// What `puzzle.toml` says wins over what a Kattis package says, and its cases come first.
fn describe_files(files: &PuzzleFiles, tools: &Tools) -> Result<Description> {
    let package = kattis::describe(files, tools)?;
    let is_package = package.is_some();
    let mut description = package.unwrap_or_default();
    let mut cases = std::mem::take(&mut description.cases);
    if !is_package {
        cases.extend(files.cases()?.into_iter().map(DescribedCase::from));
    }
    let mut manifest = manifest::describe(files, tools)?.unwrap_or_default();
    for described in &mut manifest.cases {
        described.case.validator_arguments = description.validator_arguments.clone();
    }
    description.merge(manifest);
    description.cases.extend(cases);
    description.statement = files.read("README.md")?.map(|bytes| text::lossy(&bytes));
    Ok(description)
}

pub fn built_in_aliases(native: &Native) -> Vec<String> {
    let file = files::built_in_file(&Path::new(native.name).join(manifest::FILE_NAME));
    manifest::aliases(file.unwrap_or_default().to_vec())
}

/// None if the folder's `puzzle.toml` is missing or broken: it may not be the puzzle that is wanted.
pub fn aliases_in_folder(folder: &Path) -> Vec<String> {
    let file = text::read_file(&folder.join(manifest::FILE_NAME), OUTPUT_LIMIT);
    file.map(manifest::aliases).unwrap_or_default()
}
