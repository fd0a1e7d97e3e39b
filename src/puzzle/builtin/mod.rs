//! The part of each built-in puzzle that is code. The rest is a puzzle folder in `cases/`.

mod ladybug;
mod snail;
mod vortex;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;

use super::{Case, CaseValues, Fault, Freedom};
use crate::text;
use crate::value::Value;

const QUOTED_LENGTH: usize = 30;

pub const ALL: [&Native; 3] = [&ladybug::LADYBUG, &vortex::VORTEX, &snail::SNAIL];

/// From the integers of an input and an output to its faults.
pub type Check = fn(&[i64], &[u8]) -> Vec<Fault>;

/// A puzzle whose input is a few integers. All functions but `bounds` get valid ones.
#[derive(Debug)]
pub struct Native {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub freedom: Freedom,
    /// What stands between the integers in a program's input.
    separator: &'static str,
    bounds: fn(&[i64]) -> Result<()>,
    pub solve: fn(&[i64]) -> Vec<u8>,
    /// For a puzzle with many right outputs.
    pub check: Option<Check>,
    pub random: Option<fn(&mut Rng) -> Vec<i64>>,
    /// Orders the cases, so that the first failure is one that a person can read.
    pub size: fn(&[i64]) -> i64,
}

impl Native {
    /// The integers of an input, however they are spaced.
    pub fn parse(&self, input: &[u8]) -> Result<Vec<i64>> {
        let input = text::lossy(input);
        let words: Vec<&str> = input.split_whitespace().collect();
        ensure!(
            words.len() == self.parameters.len(),
            "{} takes {} ({}), but got {}",
            self.name,
            text::count(self.parameters.len(), "integer"),
            self.parameters.join(" "),
            words.len()
        );
        let mut values = Vec::new();
        for (word, name) in words.iter().zip(self.parameters) {
            let Ok(value) = word.parse() else {
                let word = text::shorten(word, QUOTED_LENGTH);
                bail!("{name} must be an integer within the puzzle's range, but is `{word}`");
            };
            values.push(value);
        }
        (self.bounds)(&values)?;
        Ok(values)
    }

    /// The case for valid integers, laid out as a program reads them.
    pub fn case(&self, values: &[i64]) -> Case {
        let words: Vec<String> = values.iter().map(i64::to_string).collect();
        let mut case = Case::of(words.join(self.separator) + "\n");
        case.typed_input = Some(words.join(" "));
        let arguments = values.iter().copied().map(Value::integer).collect();
        case.values = Some(Arc::new(CaseValues::of_input(arguments)));
        case
    }

    /// Valid inputs that are nearer to 0. Any set of the integers moves by one distance, so that
    /// a window can keep its size.
    pub fn smaller(&self, values: &[i64]) -> Vec<Vec<i64>> {
        let total = |values: &[i64]| values.iter().map(|value| value.abs()).sum::<i64>();
        let mut candidates = Vec::new();
        for bit in (0..=total(values).max(1).ilog2()).rev() {
            for places in (1..1 << values.len()).rev() {
                let mut moved = values.to_vec();
                for (place, value) in moved.iter_mut().enumerate() {
                    if places >> place & 1 == 1 {
                        *value -= value.signum() << bit;
                    }
                }
                if total(&moved) < total(values) && (self.bounds)(&moved).is_ok() {
                    candidates.push(moved);
                }
            }
        }
        candidates
    }
}

pub fn within(name: &str, value: i64, least: i64, most: i64) -> Result<()> {
    ensure!(
        (least..=most).contains(&value),
        "{name} must be from {least} to {most}, but is {value}"
    );
    Ok(())
}

/// The number at a place in a spiral that starts with 1, goes right, and then turns up.
/// Ring `k` ends with `(2k+1)²` at row `k`, column `k`.
fn spiral(row: i64, column: i64) -> i64 {
    let ring = row.abs().max(column.abs());
    let steps_back = if row == ring {
        ring - column
    } else if column == -ring {
        3 * ring - row
    } else if row == -ring {
        5 * ring + column
    } else {
        7 * ring + row
    };
    (2 * ring + 1).pow(2) - steps_back
}
