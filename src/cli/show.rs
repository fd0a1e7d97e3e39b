//! `golfcheck show`

use anyhow::{Context, Result};
use clap::Args;

use super::Status;
use super::options::{InputArgs, SandboxArgs};
use crate::puzzle::Catalog;
use crate::report::{self, json, listing};

/// List the puzzles, print one's rules or pasted cases, or print a right output for an input
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck show
  golfcheck show median.tests
  golfcheck show vortex
  golfcheck show vortex -3 -3 2 0")]
pub struct ShowCommand {
    /// A puzzle's name, folder or file of test cases
    puzzle: Option<String>,
    /// Print pasted cases as one JSON document
    #[arg(long, requires = "puzzle", conflicts_with = "InputArgs")]
    json: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    sandbox: SandboxArgs,
}

impl ShowCommand {
    pub fn execute(&self) -> Result<Status> {
        let catalog = super::catalog(self.sandbox.is_on())?;
        let Some(name) = &self.puzzle else {
            return list(&catalog);
        };
        let puzzle = catalog.open(name)?;
        if self.input.is_given() {
            let case = self.input.case(&puzzle)?;
            puzzle.prepare()?;
            let output = puzzle
                .expected(&case)?
                .ok_or_else(|| puzzle.no_expected_output(&case))?;
            report::print_data(&output)?;
        } else if self.json {
            let file = puzzle
                .pasted
                .as_ref()
                .with_context(|| format!("--json shows pasted cases, and {name} has none"))?;
            report::print(&json::pasted_cases(file))?;
        } else if let Some(file) = &puzzle.pasted {
            if puzzle.statement.is_some() {
                report::print(&(listing::rules(&puzzle) + "\n"))?;
            }
            report::print(&listing::pasted_cases(file))?;
        } else {
            report::print(&listing::rules(&puzzle))?;
            report::notices(&puzzle.notes);
        }
        Ok(Status::Accepted)
    }
}

fn list(catalog: &Catalog) -> Result<Status> {
    let mut puzzles = Vec::new();
    let mut errors = Vec::new();
    for entry in catalog.entries(None).iter() {
        match catalog.load(entry) {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(error) => errors.push(error),
        }
    }
    report::print(&listing::puzzles(&puzzles))?;
    errors.iter().for_each(report::error);
    Ok(if errors.is_empty() {
        Status::Accepted
    } else {
        Status::Trouble
    })
}
