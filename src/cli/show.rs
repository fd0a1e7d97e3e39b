//! `golfcheck show`

use anyhow::Result;
use clap::Args;

use super::Status;
use super::options::{InputArgs, SandboxArgs};
use crate::puzzle::Catalog;
use crate::report::{self, listing};

/// List the puzzles, print one's rules, or print a right output for an input
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck show
  golfcheck show vortex
  golfcheck show vortex -3 -3 2 0")]
pub struct ShowCommand {
    /// A puzzle's name or folder
    puzzle: Option<String>,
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
