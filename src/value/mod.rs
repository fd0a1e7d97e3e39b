//! The values that go into a function and come out of it, in no particular language.

mod difference;
mod json;
mod lenient;
mod number;
mod printed;
mod shape;
pub mod wire;

use num_rational::BigRational;
use smallvec::SmallVec;

pub use difference::first_difference;
pub use lenient::{Leniency, characters, split_numbers};
pub use number::{Integer, Tolerance};
pub use shape::{IntegerRange, Shape};

/// Lists and maps may nest this deep. The limit keeps the recursion over a value within the stack.
const DEEPEST_NESTING: usize = 256;

/// Short contents take no allocation, since a picture may be a list of millions of characters.
pub type Bytes = SmallVec<[u8; 16]>;

/// An argument, a returned value, or an expected one.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Boolean(Spelled<bool>),
    Integer(Integer),
    Float(Spelled<f64>),
    /// A fraction in lowest terms that is not a whole number.
    Fraction(Box<BigRational>),
    /// Usually UTF-8, but any bytes are kept as they are.
    Text(Bytes),
    List(Vec<Value>),
    /// Keys and their values, in the order that they were given.
    Map(Vec<(Bytes, Value)>),
}

/// A value together with how its language wrote it, such as `True` or `2.0`.
///
/// The spelling matters where a returned value stands for a printed output.
#[derive(Debug, Clone, PartialEq)]
pub struct Spelled<T> {
    pub value: T,
    pub spelling: Box<str>,
}

impl Value {
    pub fn text(bytes: impl AsRef<[u8]>) -> Value {
        Value::Text(Bytes::from_slice(bytes.as_ref()))
    }

    pub fn integer(integer: i64) -> Value {
        Value::Integer(Integer::from(integer))
    }

    pub fn boolean(value: bool) -> Value {
        Value::Boolean(Spelled {
            value,
            spelling: value.to_string().into(),
        })
    }

    /// Reads `true` or `false`, in any letter case.
    pub fn parse_boolean(spelling: &str) -> Option<Value> {
        let value = spelling.to_ascii_lowercase().parse().ok()?;
        let spelling = spelling.into();
        Some(Value::Boolean(Spelled { value, spelling }))
    }

    /// Reads an integer of any size, or else a float.
    pub fn parse_number(spelling: &str) -> Option<Value> {
        match Integer::parse(spelling) {
            Some(integer) => Some(Value::Integer(integer)),
            None => Value::parse_float(spelling),
        }
    }

    fn parse_float(spelling: &str) -> Option<Value> {
        let value = spelling.parse().ok()?;
        let spelling = spelling.into();
        Some(Value::Float(Spelled { value, spelling }))
    }

    /// What printing the value gives. `None` for null, lists and maps, which each language prints
    /// in its own way.
    pub fn printed(&self) -> Option<Bytes> {
        Some(match self {
            Value::Text(bytes) => bytes.clone(),
            Value::Boolean(boolean) => boolean.spelling.as_bytes().into(),
            Value::Integer(integer) => integer.digits().as_bytes().into(),
            Value::Float(float) => float.spelling.as_bytes().into(),
            Value::Fraction(fraction) => fraction.to_string().as_bytes().into(),
            Value::Null | Value::List(_) | Value::Map(_) => return None,
        })
    }
}
