//! Values as JSON, with numbers of any size.

use std::fmt;

use num_traits::ToPrimitive;
use serde::de::{Deserializer, Error as _, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Error, Result};

use super::{DEEPEST_NESTING, Value};
use crate::text;

impl Value {
    /// How many characters of a value a message quotes.
    pub const QUOTED_LENGTH: usize = 60;

    pub fn from_json(json: &[u8]) -> Result<Value> {
        parse(serde_json::from_slice(json)?, 0)
    }

    /// Bytes that are not UTF-8 stay as they are, and so do floats that JSON lacks, such as `NaN`.
    pub fn to_json(&self) -> Vec<u8> {
        let mut json = Vec::new();
        write(self, &mut json);
        json
    }

    /// The start of the value's JSON, for a message.
    pub fn quoted(&self) -> String {
        text::shorten(&text::lossy(&self.to_json()), Value::QUOTED_LENGTH)
    }
}

/// Each part stays text until it is reached, so that no number passes through a float.
fn parse(raw: &RawValue, depth: usize) -> Result<Value> {
    if depth > DEEPEST_NESTING {
        return Err(Error::custom(format!(
            "it nests over {DEEPEST_NESTING} deep"
        )));
    }
    let json = raw.get();
    match json.as_bytes()[0] {
        b'n' => Ok(Value::Null),
        b'"' => serde_json::from_str::<String>(json).map(Value::text),
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(json)?;
            let values = items.into_iter().map(|item| parse(item, depth + 1));
            values.collect::<Result<_>>().map(Value::List)
        }
        b'{' => {
            let mut entries = Vec::new();
            for (key, item) in raw.deserialize_map(EntriesInOrder)? {
                entries.push((key.as_bytes().into(), parse(item, depth + 1)?));
            }
            Ok(Value::Map(entries))
        }
        _ => Value::parse_number(json)
            .or_else(|| Value::parse_boolean(json))
            .ok_or_else(|| Error::custom("expected a value")),
    }
}

/// Reads an object as a list of its entries, which keeps their order.
struct EntriesInOrder;

impl<'json> Visitor<'json> for EntriesInOrder {
    type Value = Vec<(String, &'json RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'json>>(
        self,
        mut map: M,
    ) -> std::result::Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

fn write(value: &Value, json: &mut Vec<u8>) {
    match value {
        Value::Null => json.extend(b"null"),
        Value::Boolean(boolean) => json.extend(boolean.value.to_string().bytes()),
        Value::Integer(integer) => json.extend(integer.digits().bytes()),
        Value::Float(float) => json.extend(float.spelling.bytes()),
        Value::Fraction(fraction) => {
            let nearest = fraction.to_f64().unwrap_or(f64::NAN);
            json.extend(format!("{nearest:?}").bytes());
        }
        Value::Text(bytes) => write_text(bytes, json),
        Value::List(items) => {
            json.push(b'[');
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    json.push(b',');
                }
                write(item, json);
            }
            json.push(b']');
        }
        Value::Map(entries) => {
            json.push(b'{');
            for (index, (key, item)) in entries.iter().enumerate() {
                if index > 0 {
                    json.push(b',');
                }
                write_text(key, json);
                json.push(b':');
                write(item, json);
            }
            json.push(b'}');
        }
    }
}

fn write_text(bytes: &[u8], json: &mut Vec<u8>) {
    json.push(b'"');
    for chunk in bytes.utf8_chunks() {
        let in_quotes = serde_json::Value::from(chunk.valid()).to_string();
        json.extend(in_quotes[1..in_quotes.len() - 1].bytes());
        json.extend(chunk.invalid());
    }
    json.push(b'"');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_comes_back_whole() {
        let json =
            r#"["a\"b\u001b",123456789012345678901234567890,-1.50e3,{"z":null,"a":[true]},[]]"#;
        let value = Value::from_json(format!(" {json}\n").as_bytes()).unwrap();
        assert_eq!(text::lossy(&value.to_json()), json);
    }

    #[test]
    fn what_is_not_json_is_refused() {
        let too_deep = "[".repeat(5000) + &"]".repeat(5000);
        for json in ["", "NaN", "[1,", "1 2", "01", "True", &too_deep] {
            assert!(Value::from_json(json.as_bytes()).is_err(), "{json}");
        }
    }
}
