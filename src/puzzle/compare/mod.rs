//! Holds an output against the one that is expected.

mod json;
mod lines;
mod tokens;

use super::Fault;
pub use tokens::{Tokens, Tolerance};

const RULE: &str = "output";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Compare {
    /// Ignores whitespace at the ends of lines, and blank lines at the end.
    Lines,
    Exact,
    Tokens(Tokens),
    Json,
}

impl Compare {
    pub fn check(self, expected: &[u8], actual: &[u8]) -> anyhow::Result<Option<Fault>> {
        let fault = match self {
            Compare::Json => json::compare(expected, actual)?,
            _ if expected == actual => None,
            Compare::Lines => lines::compare(expected, actual, false),
            Compare::Exact => lines::compare(expected, actual, true),
            Compare::Tokens(tokens) => tokens.compare(expected, actual),
        };
        // A diff of binary data helps nobody, unless binary data is what the puzzle wants.
        let wants_text = || Fault::not_text(RULE, expected).is_none();
        Ok(fault.map(|fault| {
            Fault::not_text(RULE, actual)
                .filter(|_| wants_text())
                .unwrap_or(fault)
        }))
    }
}
