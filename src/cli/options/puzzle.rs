//! Settings that override a puzzle's own.

use anyhow::{Result, ensure};
use clap::Args;

use super::typed_option;
use crate::puzzle::{JudgingKeys, Rules};

/// The options that replace keys of `puzzle.toml`.
#[derive(Args)]
#[command(next_help_heading = "How it is judged")]
pub struct PuzzleArgs {
    /// Whose rules to judge by, in place of the puzzle's
    #[arg(long, ignore_case = true)]
    rules: Option<Rules>,
    /// Compare numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
}

impl PuzzleArgs {
    pub fn overrides(&self) -> JudgingKeys {
        JudgingKeys::from_options(self.rules, self.tolerance)
    }

    /// These options as they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(rules) = self.rules {
            words.push(typed_option(
                "--rules",
                &format!("{rules:?}").to_lowercase(),
            ));
        }
        if let Some(tolerance) = self.tolerance {
            words.push(typed_option("--tolerance", &format!("{tolerance:e}")));
        }
        words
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
