//! The keys of a puzzle that can also be options: on the command line, and in a file of pasted cases.

use anyhow::{Result, ensure};
use clap::Args;

use super::source_rules::{check_entry, check_pattern};
use super::{JudgingKeys, Rules};

/// The options that bear on an output.
#[derive(Args, Default)]
#[command(next_help_heading = "How it is judged")]
pub struct OutputOptions {
    /// Whose rules to judge by, in place of the puzzle's
    #[arg(long, ignore_case = true)]
    pub rules: Option<Rules>,
    /// Compare numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    pub tolerance: Option<f64>,
    /// The items of the result may come in any order
    #[arg(long)]
    pub unordered: bool,
}

/// The options that bear on an answer.
#[derive(Args, Default)]
#[command(next_help_heading = "How it is judged")]
pub struct PuzzleOptions {
    #[command(flatten)]
    pub output: OutputOptions,
    /// The answer must be a function with this name
    #[arg(long, value_name = "NAME", value_parser = check_entry)]
    pub entry: Option<String>,
    /// Reject a source that matches this regular expression
    #[arg(long, value_name = "REGEX", value_parser = check_pattern, allow_hyphen_values = true)]
    pub forbid: Vec<String>,
    /// The output must be the source
    #[arg(long)]
    pub quine: bool,
}

impl OutputOptions {
    pub fn keys(&self) -> JudgingKeys {
        JudgingKeys {
            rules: self.rules,
            tolerance: self.tolerance,
            unordered: self.unordered.then_some(true),
            ..JudgingKeys::default()
        }
    }
}

impl PuzzleOptions {
    pub fn keys(&self) -> JudgingKeys {
        JudgingKeys {
            entry: self.entry.clone(),
            forbid: self.forbid.clone(),
            quine: self.quine.then_some(true),
            ..self.output.keys()
        }
    }
}

fn parse_tolerance(typed: &str) -> Result<f64> {
    let bound = typed.parse().unwrap_or(f64::NAN);
    ensure!(
        bound.is_finite() && bound >= 0.0,
        "write a number that is 0 or more, such as 1e-6"
    );
    Ok(bound)
}
