//! Which cases are meant.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::puzzle::{Case, Puzzle};

/// Any number of cases to run in place of the whole corpus.
#[derive(Args)]
#[command(next_help_heading = "Which cases")]
pub struct CaseArgs {
    /// Run only this input, and show the output and standard error
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Vec<String>,
    /// Run only the input in this file
    #[arg(long, value_name = "FILE")]
    input_file: Vec<PathBuf>,
    /// Run only this case of the puzzle
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Vec<String>,
}

/// One input, given in any of three ways.
#[derive(Args)]
#[group(multiple = false)]
pub struct InputArgs {
    /// The input that the output is for
    #[arg(value_name = "INPUT", allow_negative_numbers = true)]
    words: Vec<String>,
    /// Take the input from this file
    #[arg(long, value_name = "FILE")]
    input_file: Option<PathBuf>,
    /// Take the input of this case
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Option<String>,
}

impl CaseArgs {
    pub fn has_input(&self) -> bool {
        !self.input.is_empty() || !self.input_file.is_empty()
    }

    /// Empty where the whole corpus is wanted.
    pub fn cases(&self, puzzle: &Puzzle) -> Result<Vec<Case>> {
        let typed = self
            .input
            .iter()
            .map(|input| puzzle.case_for_typed(input.as_bytes()));
        let saved = self.input_file.iter().map(|path| puzzle.case_in_file(path));
        let named = self.case.iter().map(|name| puzzle.case_named(name));
        typed.chain(saved).chain(named).collect()
    }
}

impl InputArgs {
    pub fn is_given(&self) -> bool {
        !self.words.is_empty() || self.input_file.is_some() || self.case.is_some()
    }

    pub fn case(&self, puzzle: &Puzzle) -> Result<Case> {
        if let Some(path) = &self.input_file {
            return puzzle.case_in_file(path);
        }
        match &self.case {
            Some(name) => puzzle.case_named(name),
            None => puzzle.case_for_words(&self.words),
        }
    }
}
