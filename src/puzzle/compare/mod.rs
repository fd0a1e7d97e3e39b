//! Holds an output against the one that is expected.

mod lines;
mod tokens;

use std::borrow::Cow;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Fault, Output, output};
use crate::text::Position;
use crate::value::{self, Tolerance, Value};
use lines::Whitespace;
pub use tokens::Tokens;

const RULE: &str = "output";

/// What counts as the same output.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Ignores whitespace at the ends of lines, and blank lines at the end.
    Lines,
    Exact,
    Tokens,
    Json,
    /// Tokens, as a case's arguments for Kattis's default validator say.
    #[serde(skip)]
    Kattis,
}

/// A method, and how far numbers may differ under it.
#[derive(Debug, Clone, Copy)]
pub struct Comparison {
    pub method: Method,
    pub tolerance: Option<Tolerance>,
}

impl Comparison {
    pub fn check(
        self,
        expected: &[u8],
        output: Output,
        validator_arguments: &[String],
    ) -> Result<Option<Fault>> {
        if let (Method::Json, Output::Returned(found)) = (self.method, output) {
            return Ok(self.compare_values(&expected_value(expected)?, found));
        }
        let found = match self.as_printed(output) {
            Ok(found) => found,
            Err(fault) => return Ok(Some(fault)),
        };
        let Some(fault) = self.compare_texts(expected, &found, validator_arguments)? else {
            return Ok(None);
        };
        // A diff of binary data helps nobody, unless binary data is what the puzzle wants.
        if Fault::not_text(RULE, expected).is_some() {
            return Ok(Some(fault));
        }
        Ok(Fault::not_text(RULE, &found).or(Some(fault)))
    }

    /// The text that an output stands for, or the fault of a returned value that stands for none.
    pub fn as_printed(self, output: Output<'_>) -> Result<Cow<'_, [u8]>, Fault> {
        match output {
            Output::Printed(bytes) => Ok(bytes.into()),
            Output::Returned(value) if self.method == Method::Json => Ok(value.to_json().into()),
            Output::Returned(value) => output::as_text(value),
        }
    }

    fn compare_texts(
        self,
        expected: &[u8],
        found: &[u8],
        validator_arguments: &[String],
    ) -> Result<Option<Fault>> {
        let mut tokens = Tokens::default();
        match self.method {
            Method::Json => return self.compare_json(expected, found),
            _ if expected == found => return Ok(None),
            Method::Lines => {
                return Ok(lines::compare(expected, found, Whitespace::TrailingIgnored));
            }
            Method::Exact => return Ok(lines::compare(expected, found, Whitespace::AllCounts)),
            Method::Tokens => {}
            Method::Kattis => tokens = Tokens::from_kattis_arguments(validator_arguments)?,
        }
        tokens.tolerance = self.tolerance.or(tokens.tolerance);
        Ok(tokens.compare(expected, found))
    }

    fn compare_json(self, expected: &[u8], found: &[u8]) -> Result<Option<Fault>> {
        let expected = expected_value(expected)?;
        Ok(match Value::from_json(found) {
            Ok(found) => self.compare_values(&expected, &found),
            Err(error) => {
                let fault = Fault::new(RULE, format!("the output is not JSON: {error}"));
                Some(fault.at(Position {
                    line: error.line().max(1),
                    column: error.column().max(1),
                }))
            }
        })
    }

    fn compare_values(self, expected: &Value, found: &Value) -> Option<Fault> {
        let difference = value::first_difference(expected, found, self.tolerance)?;
        Some(Fault::new(RULE, difference))
    }
}

fn expected_value(json: &[u8]) -> Result<Value> {
    Value::from_json(json).context("the expected output is not JSON, as compare = \"json\" needs")
}
