//! How large an input is: to tell how much work it may take, and which of two is simpler.

use crate::text;
use crate::value::Value;

/// A digit after the point makes a number as hard to read as this much more in its value.
const WEIGHT_OF_A_DECIMAL: f64 = 1000.0;

/// For each argument, how many parts it has, and the largest number in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Size(Vec<(usize, f64)>);

impl Size {
    pub fn of(arguments: &[Value]) -> Size {
        let measure = |argument| (parts(argument), largest_number(argument));
        Size(arguments.iter().map(measure).collect())
    }

    /// Whether this is no larger than `other` in any respect.
    pub fn fits_in(&self, other: &Size) -> bool {
        let mut pairs = self.0.iter().zip(&other.0);
        pairs.all(|(own, other)| own.0 <= other.0 && own.1 <= other.1)
    }

    /// The magnitude of an input that is one number.
    pub fn sole_number(&self) -> Option<f64> {
        match self.0[..] {
            [(1, number)] => Some(number),
            _ => None,
        }
    }

    pub fn largest_number(&self) -> f64 {
        self.0.iter().map(|size| size.1).fold(0.0, f64::max)
    }
}

/// Orders inputs from the simplest: by their parts, and then by what those are.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Weight(usize, f64);

impl Weight {
    pub fn of(arguments: &[Value]) -> Weight {
        Weight(
            arguments.iter().map(parts).sum(),
            arguments.iter().map(heaviness).sum(),
        )
    }
}

/// Counts each list, number and byte of text.
pub fn parts(value: &Value) -> usize {
    match value {
        Value::List(items) => 1 + items.iter().map(parts).sum::<usize>(),
        Value::Text(bytes) => 1 + bytes.len(),
        _ => 1,
    }
}

/// The largest magnitude of the numbers in a value, or 0 if it has none.
pub fn largest_number(value: &Value) -> f64 {
    match value {
        Value::List(items) => items.iter().map(largest_number).fold(0.0, f64::max),
        _ => as_float(value).map_or(0.0, f64::abs),
    }
}

pub fn as_float(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(integer) => integer.digits().parse().ok(),
        Value::Float(float) => Some(float.value),
        _ => None,
    }
}

/// How many digits a number is written with after its point, apart from zeros at the end.
pub fn decimals(value: &Value) -> usize {
    let written = as_float(value).unwrap_or_default().to_string();
    written
        .split_once('.')
        .map_or(0, |(_, digits)| digits.len())
}

fn heaviness(value: &Value) -> f64 {
    match value {
        Value::List(items) => items.iter().map(heaviness).sum(),
        Value::Text(bytes) => text::lossy(bytes).chars().map(rank).map(f64::from).sum(),
        Value::Boolean(boolean) => f64::from(u8::from(boolean.value)),
        _ => {
            let number = as_float(value).unwrap_or_default();
            let sign = if number < 0.0 { 0.5 } else { 0.0 };
            number.abs() + sign + WEIGHT_OF_A_DECIMAL * decimals(value) as f64
        }
    }
}

/// Small letters are the simplest characters, then capitals, then digits.
fn rank(character: char) -> u32 {
    let code = u32::from(character);
    match character {
        'a'..='z' => code - u32::from('a'),
        'A'..='Z' => code,
        '0'..='9' => code + 64,
        _ => code + 128,
    }
}

pub fn sort_by_weight<T>(items: &mut Vec<T>, weight: impl Fn(&T) -> Weight) {
    let mut weighed: Vec<(Weight, T)> = items.drain(..).map(|item| (weight(&item), item)).collect();
    weighed.sort_by(|(left, _), (right, _)| left.0.cmp(&right.0).then(left.1.total_cmp(&right.1)));
    items.extend(weighed.into_iter().map(|(_, item)| item));
}
