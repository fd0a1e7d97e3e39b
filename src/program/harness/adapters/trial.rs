//! Builds a wrapper as if it were a program, to learn whether a function fits in it.
//!
//! A search for a convention lays the same function out many times. A build that works is in the
//! cache for all of them, and so is the message of one that fails.

use std::fs;

use anyhow::Result;

use super::harness_of;
use crate::build::cache::{BuildFolder, Key};
use crate::build::{Build, SourceFile};
use crate::process::NEVER;
use crate::program::harness::Layout;
use crate::program::{Form, Recipe};

const MESSAGE_FILE: &str = "errors.txt";
/// How the message starts when a compiler was stopped, which may not happen again.
const STOPPED: &str = "the compiler ";

/// A source with a function in it, and the files that it refers to.
pub struct Trial {
    pub source: String,
    pub companions: Vec<SourceFile>,
}

impl Trial {
    /// The layout if it builds, and else what the compiler said.
    pub fn build(self, recipe: &Recipe) -> Result<Build<Layout>> {
        let companions = [recipe.companions, &self.companions].concat();
        let program = Recipe {
            companions: &companions,
            ..self.as_program(recipe)
        };
        match errors(&program)? {
            Some(message) => Ok(Build::Failed(message)),
            None => self.lay_out(recipe).map(Build::Ready),
        }
    }

    /// The layout, whether or not it builds.
    pub fn lay_out(self, recipe: &Recipe) -> Result<Layout> {
        let adapter = recipe.language.adapter.expect("the row names its harness");
        let mut layout = harness_of(adapter).lay_out_unchanged(&self.as_program(recipe))?;
        layout.files.splice(..0, self.companions);
        Ok(layout)
    }

    fn as_program<'a>(&'a self, recipe: &Recipe<'a>) -> Recipe<'a> {
        Recipe {
            source: self.source.as_bytes(),
            form: Form::Program,
            ..recipe.clone()
        }
    }
}

fn errors(program: &Recipe) -> Result<Option<String>> {
    let key = failure_key(program)?;
    if let Some(folder) = key.as_ref().and_then(BuildFolder::find) {
        return Ok(Some(fs::read_to_string(folder.path().join(MESSAGE_FILE))?));
    }
    let Build::Failed(message) = program.prepare(NEVER)? else {
        return Ok(None);
    };
    if let Some(key) = key
        && !message.starts_with(STOPPED)
    {
        let folder = BuildFolder::staged()?;
        fs::write(folder.path().join(MESSAGE_FILE), &message)?;
        folder.keep(&key);
    }
    Ok(Some(message))
}

/// `None` where the build may read files that the key knows nothing of.
fn failure_key(program: &Recipe) -> Result<Option<Key>> {
    let language = program.language;
    if !program.cached || !program.confined || !language.users_paths().is_empty() {
        return Ok(None);
    }
    let mut key = Key::default();
    key.add(MESSAGE_FILE).add(program.source);
    key.add(format!("{:?}", language.toolchain()?));
    key.add(format!("{:?} {:?}", language.build, language.golf.build));
    key.add(format!("{:?} {:?}", language.retry, language.env));
    key.add(format!("{:?} {}", program.flags, program.golf_rules));
    key.add(format!("{:?}", language.files));
    for file in program.companions {
        key.add(&file.name).add(&file.bytes);
    }
    Ok(Some(key))
}
