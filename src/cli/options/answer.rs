//! What an answer is, where its path does not tell.

use anyhow::Result;
use clap::Args;

use super::typed_option;
use crate::answer::{Finder, Overrides};
use crate::puzzle::Catalog;

/// The options that say what an answer is.
#[derive(Args, Clone)]
#[command(next_help_heading = "What the answer is")]
pub struct AnswerArgs {
    /// The puzzle, its folder or its file of test cases, where the path does not name it
    #[arg(long, value_name = "NAME|PATH")]
    puzzle: Option<String>,
    /// The language, where the extension does not tell it
    #[arg(long, value_name = "NAME")]
    lang: Option<String>,
    /// The answer is a function, as if its name had `.fn.` in it
    #[arg(long)]
    function: bool,
    /// Keep a byte-order mark, CRs and the final newline
    #[arg(long)]
    raw: bool,
}

impl AnswerArgs {
    pub fn finder(&self, catalog: Catalog) -> Result<Finder> {
        let mut overrides = Overrides {
            puzzle: self.puzzle.clone(),
            function: self.function,
            raw: self.raw,
            ..Overrides::default()
        };
        if let Some(name) = &self.lang {
            overrides.language = Some(catalog.tools.languages.named(name)?);
        }
        Ok(Finder { catalog, overrides })
    }

    /// These options as they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(puzzle) = &self.puzzle {
            words.push(typed_option("--puzzle", puzzle));
        }
        if let Some(language) = &self.lang {
            words.push(typed_option("--lang", language));
        }
        if self.function {
            words.push("--function".into());
        }
        if self.raw {
            words.push("--raw".into());
        }
        words
    }
}
