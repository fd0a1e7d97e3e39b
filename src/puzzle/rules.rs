//! Whose rules a puzzle is judged by, and how much an answer may use.

use std::time::Duration;

use clap::ValueEnum;
use serde::Deserialize;

/// A site's customs, which say what is forgiven and how an answer is built.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// An answer may crash once its output is right
    Golf,
    /// An answer must exit with 0, and slower languages get more time and memory
    Baekjoon,
    /// An answer must exit with 0, and the limits are the same for all languages
    Kattis,
}

impl Rules {
    pub fn is_golf(self) -> bool {
        self == Rules::Golf
    }

    pub fn has_allowances(self) -> bool {
        self == Rules::Baekjoon
    }
}

/// A puzzle's limits, before any allowance for a language. Sizes are in bytes.
#[derive(Debug, Clone, Copy)]
pub struct PuzzleLimits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
    pub source: Option<u64>,
}

/// How much of its format an answer may choose for itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Freedom {
    /// The puzzle is made of text.
    None,
    /// The input is values, and a checker judges the output.
    Input,
    InputAndResult,
}
