//! Numbers with a few digits after the point, between the least and the largest example.

use super::integers::Integers;
use super::{Dice, Kind, as_integer, integer};
use crate::domain::size::{as_float, decimals};
use crate::value::Value;

const MOST_DECIMALS: usize = 6;
/// Past this many units of the last digit, a float no longer holds each of them.
const MOST_UNITS: f64 = 1e15;

/// Each number is a whole count of the unit of its last digit.
pub struct Floats {
    units: Integers,
    decimals: usize,
    /// Whether a whole number is written without a point, as one of the examples is.
    has_integers: bool,
}

impl Floats {
    /// `None` where an example is too large to count out.
    pub fn of(examples: &[Value]) -> Option<Floats> {
        let decimals = examples.iter().map(decimals).max()?.clamp(1, MOST_DECIMALS);
        let scale = 10_f64.powi(decimals as i32);
        let mut units = Vec::new();
        for number in examples.iter().filter_map(as_float) {
            if (number * scale).abs() > MOST_UNITS {
                return None;
            }
            // Rounding away from 0 keeps a tiny example from letting 0 in.
            let count = (number * scale).round() as i128;
            let sign = i128::from(number > 0.0) - i128::from(number < 0.0);
            units.push(if count == 0 { sign } else { count });
        }
        Some(Floats {
            units: Integers::spanning(&units),
            decimals,
            has_integers: examples.iter().any(|example| as_integer(example).is_some()),
        })
    }

    fn scale(&self) -> i128 {
        10_i128.pow(self.decimals as u32)
    }

    fn units_of(&self, value: &Value) -> Option<i128> {
        Some((as_float(value)? * self.scale() as f64).round() as i128)
    }

    fn value(&self, units: i128) -> Value {
        let number = units as f64 / self.scale() as f64;
        let written = match units % self.scale() {
            0 if self.has_integers => return integer(units / self.scale()),
            0 => format!("{number:.1}"),
            _ => number.to_string(),
        };
        Value::parse_number(&written).unwrap_or(Value::Null)
    }
}

impl Kind for Floats {
    fn contains(&self, value: &Value) -> bool {
        self.units_of(value)
            .is_some_and(|units| self.units.has(units))
    }

    fn random(&self, dice: &mut Dice) -> Value {
        let units = self.units.pick(dice.rng);
        let grain = match dice.rng.u8(..4) {
            0 => self.scale(),
            1 => self.scale() / 2,
            _ => 1,
        };
        self.value(self.units.nearest(units - units % grain))
    }

    fn changed(&self, value: &Value, dice: &mut Dice) -> Value {
        let units = integer(self.units_of(value).unwrap_or_default());
        let changed = self.units.changed(&units, dice);
        self.value(as_integer(&changed).unwrap_or_default())
    }

    fn smaller(&self, value: &Value) -> Vec<Value> {
        let units = self.units_of(value).unwrap_or_default();
        let mut candidates = vec![units - units % self.scale(), units % self.scale()];
        candidates.extend(self.units.below(units));
        candidates
            .into_iter()
            .map(|units| self.value(units))
            .collect()
    }

    fn all(&self, most: usize) -> Option<Vec<Value>> {
        let is_few = self.units.most - self.units.least < most as i128;
        is_few.then(|| {
            self.units
                .numbers()
                .map(|units| self.value(units))
                .collect()
        })
    }

    fn describe(&self) -> String {
        format!(
            "numbers from {} to {} in steps of {}",
            self.value(self.units.least).quoted(),
            self.value(self.units.most).quoted(),
            self.value(1).quoted()
        )
    }
}
