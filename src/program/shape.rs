//! What an argument looks like, for a language that needs its type before a call.

use anyhow::{Result, bail};
use serde_json::Value;

/// What one argument looks like across all cases.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// No value was seen, as in an empty list.
    Unknown,
    Bool,
    Integer,
    /// An integer that `i32` cannot hold.
    Wide,
    Float,
    Text,
    List(Box<Shape>),
    /// No one Rust type would do.
    Mixed,
}

impl Shape {
    pub fn of(value: &Value) -> Shape {
        match value {
            Value::Bool(_) => Shape::Bool,
            Value::Number(number) if number.is_f64() => Shape::Float,
            Value::Number(number) => match number.as_i64().map(i32::try_from) {
                Some(Ok(_)) => Shape::Integer,
                _ => Shape::Wide,
            },
            Value::String(_) => Shape::Text,
            Value::Array(items) => Shape::List(Box::new(
                items.iter().map(Shape::of).fold(Shape::Unknown, Shape::or),
            )),
            Value::Null | Value::Object(_) => Shape::Mixed,
        }
    }

    /// The shape that covers both.
    pub fn or(self, other: Shape) -> Shape {
        use Shape::*;
        match (self, other) {
            (Unknown, known) | (known, Unknown) => known,
            (List(a), List(b)) => List(Box::new(a.or(*b))),
            (Integer, Wide) | (Wide, Integer) => Wide,
            (Integer | Wide, Float) | (Float, Integer | Wide) => Float,
            (a, b) => {
                if a == b {
                    a
                } else {
                    Mixed
                }
            }
        }
    }

    pub(super) fn rust_type(&self, integer: &str, text: &str) -> Result<String> {
        Ok(match self {
            Shape::Bool => "bool".into(),
            Shape::Wide if integer == "i32" => "i64".into(),
            Shape::Unknown | Shape::Integer | Shape::Wide => integer.into(),
            Shape::Float => "f64".into(),
            Shape::Text => text.into(),
            Shape::List(item) => format!("Vec<{}>", item.rust_type(integer, text)?),
            Shape::Mixed => bail!(
                "a Rust function needs the same number and kinds of arguments in every case \
                 (numbers, strings, booleans or lists); write a full program for this puzzle"
            ),
        })
    }
}
