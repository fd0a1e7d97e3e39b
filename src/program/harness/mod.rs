//! A harness puts a source into files that its language's tools can build or run.
//!
//! Most languages need only what their row describes. A language whose source must be read first
//! has a harness of its own, and its row names that as its `adapter`. A row's `caller` lays out its
//! functions.

mod adapters;
mod caller;

use std::fmt;

use anyhow::{Context, Result};

use super::{Form, Recipe};
use crate::build::{Build, SourceFile};
use crate::language::{Language, Placeholders};
pub use caller::NAMED_STEM;

/// The files to build or run.
#[derive(Default)]
pub struct Layout {
    /// Of two files with one name, the later counts.
    pub files: Vec<SourceFile>,
    /// The name of the file that the command is given.
    pub entry: String,
    /// Placeholders that depend on the source.
    pub placeholders: Placeholders,
}

/// The error of a harness whose language has no type for some arguments, with the reason.
#[derive(Debug)]
pub struct Untypable(pub &'static str);

impl fmt::Display for Untypable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl std::error::Error for Untypable {}

/// Whether a harness must know what the arguments look like.
pub fn needs_shapes(language: &Language, form: Form) -> bool {
    match (form, language.caller()) {
        (Form::Program, _) => false,
        (Form::Function, Some(caller)) => caller.needs_sample(),
        (Form::Function, None) => language.adapter.is_some(),
    }
}

/// The harness's files, after the row's own and the recipe's companions.
pub fn lay_out(recipe: &Recipe) -> Result<Build<Layout>> {
    let laid_out = match (recipe.caller(), recipe.language.adapter) {
        (Some(caller), _) => caller::lay_out(caller, recipe)?,
        (None, Some(adapter)) => adapters::lay_out(adapter, recipe)?,
        (None, None) => Build::Ready(Layout::plain(recipe)?),
    };
    let Build::Ready(mut layout) = laid_out else {
        return Ok(laid_out);
    };
    let rows_files = recipe.language.files.iter();
    let mut files: Vec<SourceFile> = rows_files
        .map(|(name, text)| SourceFile::new(name, text.as_str()))
        .collect();
    files.extend_from_slice(recipe.companions);
    files.append(&mut layout.files);
    layout.files = files;
    Ok(Build::Ready(layout))
}

impl Layout {
    /// Saves the source as `answer.EXT`, and the row's wrapper beside it if it is a function.
    fn plain(recipe: &Recipe) -> Result<Layout> {
        let answer = SourceFile::new(file_name("answer", recipe), recipe.source);
        Layout::around(answer, recipe)
    }

    /// The entry is the answer itself for a program, and the row's wrapper for a function.
    fn around(answer: SourceFile, recipe: &Recipe) -> Result<Layout> {
        let mut entry = answer.name.clone();
        let mut files = vec![answer];
        if recipe.form == Form::Function {
            entry = file_name("wrapper", recipe);
            files.push(SourceFile::new(&entry, wrapper(recipe.language)?));
        }
        Ok(Layout {
            files,
            entry,
            ..Layout::default()
        })
    }
}

/// The message for a source in which no function is found.
fn no_function(recipe: &Recipe) -> String {
    match recipe.function_name {
        Some(name) => format!("the source defines no function named {name}"),
        None => "the source defines no function".into(),
    }
}

fn file_name(stem: &str, recipe: &Recipe) -> String {
    format!("{stem}.{}", recipe.extension())
}

fn wrapper(language: &Language) -> Result<Vec<u8>> {
    let name = language.function.as_ref().with_context(|| {
        format!(
            "{} answers must be full programs; `golfcheck languages` shows which take functions",
            language.title
        )
    })?;
    language.template(name)
}
