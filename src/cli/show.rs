//! `golfcheck show`

use anyhow::Result;
use clap::Args;

use super::Status;
use super::options::SandboxArgs;
use super::validate::InputArgs;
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
            let entries = catalog.entries(None);
            let loaded = entries.iter().map(|entry| catalog.load(entry));
            let (puzzles, broken): (Vec<_>, Vec<_>) = loaded.partition(Result::is_ok);
            report::print(&listing::puzzles(
                puzzles.iter().flatten().map(AsRef::as_ref),
            ))?;
            broken
                .iter()
                .filter_map(|it| it.as_ref().err())
                .for_each(report::error);
            return Ok(if broken.is_empty() {
                Status::Accepted
            } else {
                Status::Trouble
            });
        };
        let puzzle = catalog.open(name)?;
        if self.input.is_given() {
            let case = self.input.case(&puzzle)?;
            report::print_data(
                &puzzle
                    .expected(&case)?
                    .ok_or_else(|| puzzle.no_expected_output(&case))?,
            )?;
        } else {
            report::print(&listing::rules(&puzzle))?;
        }
        Ok(Status::Accepted)
    }
}
