//! `golfcheck validate`

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::Status;
use super::options::{InputArgs, SandboxArgs};
use crate::answer::STDIN;
use crate::process::OUTPUT_LIMIT;
use crate::puzzle::{Output, OutputOptions};
use crate::report::{self, json};
use crate::text;

/// Judge one output, read from standard input
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo 50 | python3 ladybug.py | golfcheck validate ladybug 50
  golfcheck validate vortex -3 -3 2 0 --output out.txt")]
pub struct ValidateCommand {
    /// A puzzle's name, folder or file of test cases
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
    #[command(flatten)]
    overrides: OutputOptions,
}

impl ValidateCommand {
    pub fn execute(&self) -> Result<Status> {
        let mut catalog = super::catalog(self.sandbox.is_on())?;
        catalog.overrides = self.overrides.keys();
        let case = self.input.case(&*catalog.open(&self.puzzle)?)?;
        // A generator's folder would put off Ctrl-C while we wait for the output.
        catalog.forget();
        let output = text::clean(self.read_output()?);
        let puzzle = catalog.open(&self.puzzle)?;
        puzzle.prepare()?;
        let faults = puzzle.check(&case, Output::Printed(&output))?;
        if self.json {
            report::print(&json::validation(&puzzle, &faults))?;
        } else {
            report::print(&report::validation(&puzzle, &case, &faults))?;
        }
        report::notices(&puzzle.notes);
        Ok(if faults.is_empty() {
            Status::Accepted
        } else {
            Status::Rejected
        })
    }

    fn read_output(&self) -> Result<Vec<u8>> {
        if let Some(path) = self.output.as_ref().filter(|path| *path != STDIN) {
            return text::read_file(path, OUTPUT_LIMIT);
        }
        report::announce_waiting_for("the output to judge");
        text::read_limited(io::stdin(), OUTPUT_LIMIT).context("cannot read the output")
    }
}
