//! Writes a value in a language's own syntax, or says that the language cannot hold it.

use std::fmt;

use num_traits::Float;
use serde::Deserialize;

use super::fill;
use crate::value::{Bytes, Shape, Value};

/// Lists may nest this deep. Parsers have limits too, and R's is 50.
const DEEPEST_NESTING: usize = 20;
/// A float holds every integer of this many bits.
const FLOAT_BITS: u32 = f64::MANTISSA_DIGITS;

/// A caller's `literals` table. A kind of value that has no template is refused.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Literals {
    null: Option<String>,
    /// False and then true.
    booleans: Option<[String; 2]>,
    /// The most bits that an integer may have, apart from its sign.
    integer_bits: Option<u32>,
    float: String,
    text: String,
    /// For one `{byte}` or one character's `{code}`, in hexadecimal.
    escape: String,
    /// The characters to escape, beside the double quote, the backslash and those that do not print.
    special: String,
    /// The characters that no text can hold.
    impossible: String,
    list: String,
    empty_list: Option<String>,
    /// For a list that holds lists or maps.
    nested_list: Option<String>,
    /// For a list whose items have no one type.
    mixed_list: Option<String>,
    separator: String,
    map: Option<String>,
    entry: String,
}

/// A value that would not reach a function whole.
#[derive(Debug)]
pub struct Unwritable {
    /// The value, quoted and shortened.
    value: String,
    reason: String,
}

impl Unwritable {
    fn new(value: &Value, reason: impl Into<String>) -> Unwritable {
        Unwritable {
            value: value.quoted(),
            reason: reason.into(),
        }
    }
}

impl fmt::Display for Unwritable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Unwritable { value, reason } = self;
        write!(
            formatter,
            "the value {value} cannot be written, as {reason}"
        )
    }
}

impl std::error::Error for Unwritable {}

impl Default for Literals {
    fn default() -> Literals {
        Literals {
            null: None,
            booleans: Some(["false", "true"].map(String::from)),
            integer_bits: None,
            float: "{decimal}".into(),
            text: "\"{characters}\"".into(),
            escape: "\\x{byte}".into(),
            special: String::new(),
            impossible: String::new(),
            list: "[{items}]".into(),
            empty_list: None,
            nested_list: None,
            mixed_list: None,
            separator: ", ".into(),
            map: None,
            entry: "{key}: {value}".into(),
        }
    }
}

impl Literals {
    pub fn write(&self, value: &Value) -> Result<String, Unwritable> {
        self.write_nested(value, 0)
    }

    fn write_nested(&self, value: &Value, depth: usize) -> Result<String, Unwritable> {
        if depth > DEEPEST_NESTING {
            let reason = format!("it lies within more than {DEEPEST_NESTING} lists");
            return Err(Unwritable::new(value, reason));
        }
        let lacks = |kind| Unwritable::new(value, format!("the language has no {kind}"));
        match value {
            Value::Null => self.null.clone().ok_or_else(|| lacks("null")),
            Value::Boolean(boolean) => match &self.booleans {
                Some(words) => Ok(words[usize::from(boolean.value)].clone()),
                None => Err(lacks("booleans")),
            },
            Value::Integer(integer) => match self.integer_bits {
                Some(bits) if !fits(integer.digits(), bits) => {
                    Err(lacks(&format!("integers of over {bits} bits")))
                }
                _ => Ok(integer.digits().to_owned()),
            },
            Value::Float(float) if float.value.is_finite() => Ok(self.write_float(float.value)),
            Value::Float(_) => Err(Unwritable::new(value, "it is not finite")),
            Value::Fraction(_) => Err(Unwritable::new(value, "it is a fraction")),
            Value::Text(bytes) => self.write_text(bytes),
            Value::List(items) => self.write_list(items, depth),
            Value::Map(entries) => match &self.map {
                Some(template) => {
                    let entries = self.write_entries(entries, depth)?;
                    Ok(fill(template, &[("entries", &entries)]))
                }
                None => Err(lacks("maps")),
            },
        }
    }

    /// The mantissa and the exponent are for a language that rounds decimals badly.
    fn write_float(&self, float: f64) -> String {
        let (mut mantissa, mut exponent, sign) = float.integer_decode();
        if mantissa == 0 {
            exponent = 0;
        } else {
            exponent += mantissa.trailing_zeros() as i16;
            mantissa >>= mantissa.trailing_zeros();
        }
        let sign = if sign < 0 { "-" } else { "" };
        fill(
            &self.float,
            &[
                ("decimal", &format!("{float:?}")),
                ("mantissa", &format!("{sign}{mantissa}")),
                ("exponent", &exponent.to_string()),
            ],
        )
    }

    fn write_text(&self, bytes: &[u8]) -> Result<String, Unwritable> {
        let refusal = |reason: String| Unwritable::new(&Value::text(bytes), reason);
        let mut characters = String::new();
        for chunk in bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                if self.impossible.contains(character) {
                    return Err(refusal(format!("the language's text has no {character:?}")));
                }
                if self.is_plain(character) {
                    characters.push(character);
                } else {
                    characters += &self.escape_character(character);
                }
            }
            if self.escapes_codes() && !chunk.invalid().is_empty() {
                return Err(refusal("it is not UTF-8".into()));
            }
            characters += &self.escape_bytes(chunk.invalid());
        }
        Ok(fill(&self.text, &[("characters", &characters)]))
    }

    fn is_plain(&self, character: char) -> bool {
        let prints = matches!(character, ' '..='~') || character.is_alphabetic();
        prints && !matches!(character, '"' | '\\') && !self.special.contains(character)
    }

    fn escapes_codes(&self) -> bool {
        self.escape.contains("{code}")
    }

    fn escape_character(&self, character: char) -> String {
        if self.escapes_codes() {
            let code = format!("{:x}", u32::from(character));
            return self.escape.replace("{code}", &code);
        }
        self.escape_bytes(character.to_string().as_bytes())
    }

    fn escape_bytes(&self, bytes: &[u8]) -> String {
        let escape = |byte| self.escape.replace("{byte}", &format!("{byte:02x}"));
        bytes.iter().map(escape).collect()
    }

    fn write_list(&self, items: &[Value], depth: usize) -> Result<String, Unwritable> {
        let is_nested = |item: &Value| matches!(item, Value::List(_) | Value::Map(_));
        let mut template = &self.list;
        if let Some(empty) = &self.empty_list
            && items.is_empty()
        {
            template = empty;
        } else if let Some(nested) = &self.nested_list
            && items.iter().any(is_nested)
        {
            template = nested;
        } else if let Some(mixed) = &self.mixed_list
            && !have_one_type(items)
        {
            template = mixed;
        }
        let mut written = Vec::new();
        for item in items {
            written.push(self.write_nested(item, depth + 1)?);
        }
        Ok(fill(template, &[("items", &written.join(&self.separator))]))
    }

    fn write_entries(
        &self,
        entries: &[(Bytes, Value)],
        depth: usize,
    ) -> Result<String, Unwritable> {
        let mut written = Vec::new();
        for (key, value) in entries {
            let key = self.write_text(key)?;
            let value = self.write_nested(value, depth + 1)?;
            written.push(fill(&self.entry, &[("key", &key), ("value", &value)]));
        }
        Ok(written.join(&self.separator))
    }
}

/// The sign is left out, since most languages read `-5` as the negation of `5`.
fn fits(digits: &str, bits: u32) -> bool {
    let magnitude = digits.trim_start_matches('-').parse::<u128>();
    magnitude.is_ok_and(|magnitude| u128::BITS - magnitude.leading_zeros() <= bits)
}

/// Integers may share a type with floats only where that does not round them.
fn have_one_type(items: &[Value]) -> bool {
    let mut shape = items
        .iter()
        .map(Shape::of)
        .fold(Shape::Unknown, Shape::union);
    while let Shape::List(item) = shape {
        shape = *item;
    }
    match shape {
        Shape::Mixed => false,
        Shape::Float => items.iter().all(is_exact_as_floats),
        _ => true,
    }
}

fn is_exact_as_floats(value: &Value) -> bool {
    match value {
        Value::Integer(integer) => fits(integer.digits(), FLOAT_BITS),
        Value::List(items) => items.iter().all(is_exact_as_floats),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;
    use crate::value::Value;

    #[test]
    fn each_language_writes_a_value_in_its_own_way_or_refuses_it() {
        let languages = Languages::built_in();
        for (language, json, expected) in [
            ("perl", r#"[null,"$é\n"]"#, r#"[undef, "\x24é\x0a"]"#),
            ("haskell", r#"["\"1",""]"#, r#"["\x22\&1", ""]"#),
            (
                "r",
                "[[1,-2.5],[],[true,1]]",
                "list(c(1, -5*2^-1), numeric(), list(TRUE, 1))",
            ),
            ("julia", "[[1],[2.5]]", "[[1], [2.5]]"),
            (
                "julia",
                "[9007199254740993,2.5]",
                "Any[9007199254740993, 2.5]",
            ),
            ("lua", r#"{"a":[1]}"#, r#"{["a"] = {1}}"#),
            (
                "lua",
                "[null]",
                "the value null cannot be written, as the language has no null",
            ),
            ("r", "9007199254740992", "has no integers of over 53 bits"),
            (
                "php",
                "-9223372036854775808",
                "has no integers of over 63 bits",
            ),
            ("r", r#""\u0000""#, r"the language's text has no '\0'"),
        ] {
            let row = languages.named(language).unwrap();
            let value = Value::from_json(json.as_bytes()).unwrap();
            match row.caller().unwrap().literal(&value) {
                Ok(literal) => assert_eq!(literal, expected),
                Err(refusal) => assert!(refusal.to_string().ends_with(expected), "{refusal}"),
            }
        }
    }
}
