//! `golfcheck validate`

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::Status;
use super::options::SandboxArgs;
use crate::answer::STDIN;
use crate::process::OUTPUT_LIMIT;
use crate::puzzle::{Case, Puzzle};
use crate::report::{self, json};
use crate::text;

/// Judge one output, read from standard input
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo 50 | python3 ladybug.py | golfcheck validate ladybug 50
  golfcheck validate vortex -3 -3 2 0 --output out.txt")]
pub struct ValidateCommand {
    /// A puzzle's name or folder
    puzzle: String,
    #[command(flatten)]
    input: InputArgs,
    /// Read the output from this file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sandbox: SandboxArgs,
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

impl InputArgs {
    pub fn is_given(&self) -> bool {
        !self.words.is_empty() || self.input_file.is_some() || self.case.is_some()
    }

    pub fn case(&self, puzzle: &Puzzle) -> Result<Case> {
        match (&self.input_file, &self.case) {
            (Some(path), _) => puzzle.case_in_file(path),
            (_, Some(name)) => puzzle.case_named(name),
            _ => puzzle.case_for_words(&self.words),
        }
    }
}

impl ValidateCommand {
    pub fn execute(&self) -> Result<Status> {
        let catalog = super::catalog(self.sandbox.is_on())?;
        let case = self.input.case(&*catalog.open(&self.puzzle)?)?;
        // A generator's folder would put off Ctrl-C while we wait for the output.
        catalog.forget();
        let output = match self.output.as_ref().filter(|path| *path != STDIN) {
            Some(path) => text::read_file(path, OUTPUT_LIMIT)?,
            None => {
                super::announce_waiting_for("the output to judge");
                text::read_limited(io::stdin(), OUTPUT_LIMIT).context("cannot read the output")?
            }
        };
        let puzzle = catalog.open(&self.puzzle)?;
        let faults = puzzle.check(&case, &text::clean(output))?;
        let report = if self.json {
            json::validation(&puzzle, &faults)
        } else {
            report::validation(&puzzle, &case, &faults)
        };
        report::print(&report)?;
        Ok(if faults.is_empty() {
            Status::Accepted
        } else {
            Status::Rejected
        })
    }
}
