//! What an argument looks like across all cases, for a language that needs its type before a call.

use super::{Integer, Value};

/// The narrowest description that covers some values.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// No value was seen, as in an empty list.
    Unknown,
    Boolean,
    Integer(IntegerRange),
    Float,
    Text,
    /// Text that is not always UTF-8.
    Bytes,
    List(Box<Shape>),
    /// Values of different kinds, or of a kind with no plain type.
    Mixed,
}

/// How large some integers are.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct IntegerRange {
    pub has_negative: bool,
    /// The bits that they need, apart from a sign. Any number over 128 counts as `u32::MAX`.
    pub bits: u32,
}

impl IntegerRange {
    fn of(integer: &Integer) -> IntegerRange {
        let digits = integer.digits();
        let has_negative = digits.starts_with('-');
        let mut magnitude = digits.trim_start_matches('-').parse::<u128>();
        if has_negative {
            // Two's complement reaches one further below zero than above it.
            magnitude = magnitude.map(|magnitude| magnitude - 1);
        }
        let bits = magnitude.map_or(u32::MAX, |magnitude| u128::BITS - magnitude.leading_zeros());
        IntegerRange { has_negative, bits }
    }
}

impl Shape {
    pub fn of(value: &Value) -> Shape {
        match value {
            Value::Boolean(_) => Shape::Boolean,
            Value::Integer(integer) => Shape::Integer(IntegerRange::of(integer)),
            Value::Float(_) => Shape::Float,
            Value::Text(bytes) if str::from_utf8(bytes).is_ok() => Shape::Text,
            Value::Text(_) => Shape::Bytes,
            Value::List(items) => {
                let item = items
                    .iter()
                    .map(Shape::of)
                    .fold(Shape::Unknown, Shape::union);
                Shape::List(Box::new(item))
            }
            Value::Null | Value::Fraction(_) | Value::Map(_) => Shape::Mixed,
        }
    }

    /// The shape of each place in some rows of values. Rows of different lengths are `Mixed`.
    pub fn of_columns<E>(
        rows: impl Iterator<Item = Result<Vec<Value>, E>>,
    ) -> Result<Vec<Shape>, E> {
        let mut shapes: Option<Vec<Shape>> = None;
        for row in rows {
            let row = row?;
            let seen = row.iter().map(Shape::of);
            shapes = Some(match shapes {
                None => seen.collect(),
                Some(known) if known.len() != row.len() => return Ok(vec![Shape::Mixed]),
                Some(known) => known
                    .into_iter()
                    .zip(seen)
                    .map(|(known, seen)| known.union(seen))
                    .collect(),
            });
        }
        Ok(shapes.unwrap_or_default())
    }

    /// The shape that covers both.
    pub fn union(self, other: Shape) -> Shape {
        match (self, other) {
            (Shape::Unknown, known) | (known, Shape::Unknown) => known,
            (Shape::List(left), Shape::List(right)) => Shape::List(Box::new(left.union(*right))),
            (Shape::Integer(left), Shape::Integer(right)) => Shape::Integer(IntegerRange {
                has_negative: left.has_negative || right.has_negative,
                bits: left.bits.max(right.bits),
            }),
            (Shape::Integer(_), Shape::Float) | (Shape::Float, Shape::Integer(_)) => Shape::Float,
            (Shape::Text, Shape::Bytes) | (Shape::Bytes, Shape::Text) => Shape::Bytes,
            (left, right) if left == right => left,
            _ => Shape::Mixed,
        }
    }
}
