//! The command line: flags in, exit status out. One file for each command.

mod formula;
mod judging;
mod languages;
mod new;
mod options;
mod post;
mod run;
mod score;
mod show;
mod shrink;
mod stress;
mod validate;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::process::{Cancelled, interrupt};
use crate::puzzle::Catalog;
use crate::report;

/// A code-golf judge: is an answer right, why not, and how many bytes is it?
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  golfcheck run ladybug.py
  golfcheck show snail

Exit status: 0 if all is accepted, 1 if something is rejected, 2 if golfcheck could not judge."
)]
struct Golfcheck {
    #[command(subcommand)]
    command: Action,
    /// Log each command started and each fallback taken, on standard error
    #[arg(long, global = true, display_order = 900)]
    verbose: bool,
}

/// The subcommands.
#[derive(Subcommand)]
enum Action {
    Run(run::RunCommand),
    Validate(validate::ValidateCommand),
    Score(score::ScoreCommand),
    Show(show::ShowCommand),
    Languages(languages::LanguagesCommand),
    Post(post::PostCommand),
    Stress(stress::StressCommand),
    Shrink(shrink::ShrinkCommand),
    Formula(formula::FormulaCommand),
    New(new::NewCommand),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  golfcheck completions fish > ~/.config/fish/completions/golfcheck.fish"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Accepted = 0,
    Rejected = 1,
    Trouble = 2,
}

/// The whole command. It is public only for `main.rs`, and no part of the library's interface.
pub fn main() -> ExitCode {
    interrupt::install();
    let arguments = Golfcheck::parse();
    if arguments.verbose {
        report::log::turn_on();
    }
    let outcome = match arguments.command {
        Action::Run(run) => run.execute(),
        Action::Validate(validate) => validate.execute(),
        Action::Score(score) => score.execute(),
        Action::Show(show) => show.execute(),
        Action::Languages(languages) => languages.execute(),
        Action::Post(post) => post.execute(),
        Action::Stress(stress) => stress.execute(),
        Action::Shrink(shrink) => shrink.execute(),
        Action::Formula(formula) => formula.execute(),
        Action::New(new) => new.execute(),
        Action::Completions { shell } => completions(shell),
    };
    let status = outcome.unwrap_or_else(|error| {
        if !error.is::<Cancelled>() {
            report::error(&error);
        }
        Status::Trouble
    });
    interrupt::resume();
    ExitCode::from(status as u8)
}

fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Golfcheck::command(), "golfcheck", &mut script);
    report::print_data(&script)?;
    Ok(Status::Accepted)
}

/// Opens the catalog, and says which `golfcheck.toml` is trusted.
fn catalog(confined: bool) -> Result<Catalog> {
    let catalog = Catalog::here(confined)?;
    if let Some(config) = &catalog.tools.languages.config {
        report::notice(&format!("using {}", config.display()));
    }
    Ok(catalog)
}
