//! The values that one argument, or one part of it, may have. A kind is inferred from examples.

mod choice;
mod floats;
mod integers;
mod mixed;
mod pattern;
mod record;
mod rule;
mod series;

use std::collections::HashSet;

use fastrand::Rng;

use crate::text;
use crate::value::{Integer, Value};
use choice::Choice;
use floats::Floats;
use integers::Integers;
use mixed::Mixed;
use pattern::Pattern;
use record::Record;
use series::Series;

/// A set of values. What `random`, `changed` and `smaller` give may lie outside it now and then.
pub trait Kind: Send + Sync {
    fn contains(&self, value: &Value) -> bool;

    /// A value, often one that golfed code gets wrong.
    fn random(&self, dice: &mut Dice) -> Value;

    /// Values that are worth trying one by one, with the likeliest to break an answer first.
    fn landmarks(&self) -> Vec<Value> {
        Vec::new()
    }

    /// A value that is close to `value`.
    fn changed(&self, value: &Value, dice: &mut Dice) -> Value;

    /// Simpler values, with the boldest steps first.
    fn smaller(&self, value: &Value) -> Vec<Value>;

    /// Every value, unless there are more than `most`.
    fn all(&self, most: usize) -> Option<Vec<Value>>;

    /// The set in words, as a plural.
    fn describe(&self) -> String;
}

/// The source of chance for one input.
pub struct Dice<'a> {
    pub rng: &'a mut Rng,
    /// How many more items the input may get. Without it, nested lists could grow beyond measure.
    pub room: usize,
}

impl Dice<'_> {
    pub fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }
}

/// The types whose values can share a kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Type {
    Number,
    Text,
    List,
    Other,
}

impl Type {
    fn of(value: &Value) -> Type {
        match value {
            Value::Integer(_) | Value::Float(_) => Type::Number,
            Value::Text(_) => Type::Text,
            Value::List(_) => Type::List,
            _ => Type::Other,
        }
    }
}

/// The kind that the examples suggest. It contains them all.
pub fn infer(examples: Vec<Value>) -> Box<dyn Kind> {
    let types: HashSet<Type> = examples.iter().map(Type::of).collect();
    if types.len() > 1 {
        return Box::new(Mixed::of(examples));
    }
    let kind = match types.into_iter().next() {
        Some(Type::Number) => infer_numbers(&examples),
        Some(Type::Text) => infer_texts(&examples),
        Some(Type::List) => Some(infer_lists(&examples)),
        Some(Type::Other) => Some(boxed(Choice::booleans())),
        None => None,
    };
    kind.unwrap_or_else(|| Box::new(Choice::of(examples)))
}

fn infer_numbers(examples: &[Value]) -> Option<Box<dyn Kind>> {
    if examples.iter().any(Value::has_float) {
        return Floats::of(examples).map(boxed);
    }
    let numbers: Vec<i128> = examples.iter().filter_map(as_integer).collect();
    (!numbers.is_empty()).then(|| boxed(Integers::of(&numbers)))
}

fn infer_texts(examples: &[Value]) -> Option<Box<dyn Kind>> {
    if Choice::is_shown_by(examples) {
        return None;
    }
    Some(Pattern::of(examples).map_or_else(|| boxed(Series::of_texts(examples)), boxed))
}

fn infer_lists(examples: &[Value]) -> Box<dyn Kind> {
    Record::of(examples).map_or_else(|| boxed(Series::of_lists(examples)), boxed)
}

fn boxed(kind: impl Kind + 'static) -> Box<dyn Kind> {
    Box::new(kind)
}

/// `None` for other values, and for integers so large that sums of them could overflow.
pub fn as_integer(value: &Value) -> Option<i128> {
    const MOST_DIGITS: usize = 36;
    match value {
        Value::Integer(integer) if integer.digits().len() <= MOST_DIGITS => {
            integer.digits().parse().ok()
        }
        _ => None,
    }
}

pub fn integer(number: i128) -> Value {
    Integer::parse(&number.to_string()).map_or(Value::Null, Value::Integer)
}

/// Each character as a text of its own.
pub fn characters(bytes: &[u8]) -> Vec<Value> {
    let as_text = |character: char| Value::text(character.encode_utf8(&mut [0; 4]));
    text::lossy(bytes).chars().map(as_text).collect()
}

/// The values without their repeats, in the order in which they first come.
fn distinct(values: &[Value]) -> Vec<Value> {
    let mut seen = HashSet::new();
    let firsts = values.iter().filter(|value| seen.insert(value.to_json()));
    firsts.cloned().collect()
}

/// Every way to take one value from each column, unless there are more than `most`.
pub fn product(columns: &[Vec<Value>], most: usize) -> Option<Vec<Vec<Value>>> {
    let mut sizes = columns.iter().map(Vec::len);
    if sizes.try_fold(1, usize::checked_mul)? > most {
        return None;
    }
    let mut rows = vec![Vec::new()];
    for column in columns {
        let mut longer = Vec::new();
        for row in &rows {
            for value in column {
                longer.push([row, std::slice::from_ref(value)].concat());
            }
        }
        rows = longer;
    }
    Some(rows)
}
