//! Texts that are numbers between fixed marks, such as `12:05` or `2024-02-29`.

use std::sync::LazyLock;

use regex::Regex;

use super::integers::Integers;
use super::record::Record;
use super::{Dice, Kind, as_integer, boxed, integer};
use crate::value::Value;

const FEWEST_EXAMPLES: usize = 3;

/// A longer run of digits is cut in two, and so matches no pattern.
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("[0-9]{1,18}").expect("the pattern is valid"));

/// Each number stays between the least and the largest that were seen in its place.
pub struct Pattern {
    /// What stands before each number, and after the last.
    marks: Vec<String>,
    /// The width to which each number is filled with zeros.
    widths: Vec<usize>,
    numbers: Record,
    description: String,
}

impl Pattern {
    /// `None` unless all the examples have the same marks, and there are some.
    pub fn of(examples: &[Value]) -> Option<Pattern> {
        let texts: Vec<&str> = examples.iter().map(as_str).collect::<Option<_>>()?;
        let marks: Vec<String> = NUMBER.split(texts.first()?).map(str::to_owned).collect();
        let is_pattern = texts.len() >= FEWEST_EXAMPLES
            && marks.len() > 1
            && marks.iter().any(|mark| !mark.is_empty())
            && texts.iter().all(|text| NUMBER.split(text).eq(&marks));
        if !is_pattern {
            return None;
        }
        let mut widths = Vec::new();
        let mut fields = Vec::new();
        let mut description = format!("texts like {}", marks[0]);
        for (index, mark) in marks[1..].iter().enumerate() {
            let found = texts
                .iter()
                .filter_map(|text| NUMBER.find_iter(text).nth(index));
            let written: Vec<&str> = found.map(|digits| digits.as_str()).collect();
            let numbers: Vec<i128> = written.iter().flat_map(|digits| digits.parse()).collect();
            let range = Integers::spanning(&numbers);
            description += &format!("({}){mark}", range.describe_ends());
            widths.push(written.iter().map(|digits| digits.len()).min()?);
            fields.push(boxed(range));
        }
        Some(Pattern {
            marks,
            widths,
            numbers: Record::with_fields(fields),
            description,
        })
    }

    fn read(&self, value: &Value) -> Value {
        match as_str(value) {
            Some(text) if NUMBER.split(text).eq(&self.marks) => {
                let numbers = NUMBER
                    .find_iter(text)
                    .flat_map(|digits| digits.as_str().parse());
                Value::List(numbers.map(integer).collect())
            }
            _ => Value::Null,
        }
    }

    fn write(&self, numbers: Value) -> Value {
        let Value::List(numbers) = numbers else {
            return Value::Null;
        };
        let mut text = self.marks[0].clone();
        for ((number, width), mark) in numbers.iter().zip(&self.widths).zip(&self.marks[1..]) {
            let number = as_integer(number).unwrap_or_default();
            text += &format!("{number:0width$}{mark}");
        }
        Value::text(text)
    }

    fn write_all(&self, values: Vec<Value>) -> Vec<Value> {
        values
            .into_iter()
            .map(|numbers| self.write(numbers))
            .collect()
    }
}

fn as_str(value: &Value) -> Option<&str> {
    match value {
        Value::Text(bytes) => str::from_utf8(bytes).ok(),
        _ => None,
    }
}

impl Kind for Pattern {
    fn contains(&self, value: &Value) -> bool {
        self.numbers.contains(&self.read(value))
    }

    fn random(&self, dice: &mut Dice) -> Value {
        self.write(self.numbers.random(dice))
    }

    fn changed(&self, value: &Value, dice: &mut Dice) -> Value {
        self.write(self.numbers.changed(&self.read(value), dice))
    }

    fn smaller(&self, value: &Value) -> Vec<Value> {
        self.write_all(self.numbers.smaller(&self.read(value)))
    }

    fn all(&self, most: usize) -> Option<Vec<Value>> {
        Some(self.write_all(self.numbers.all(most)?))
    }

    fn describe(&self) -> String {
        self.description.clone()
    }
}
