//! Reads what an answer printed or returned as a value, of the types that the stored results have.

use num_traits::ToPrimitive;

use crate::puzzle::Output;
use crate::text;
use crate::value::{self, Value};

/// The types that were seen in one place of the stored results.
#[derive(Default)]
pub struct ResultType {
    has_integers: bool,
    has_floats: bool,
    has_booleans: bool,
    has_texts: bool,
    /// The type of the items, if there were lists.
    items: Option<Box<ResultType>>,
}

impl ResultType {
    pub fn of<'a>(examples: impl IntoIterator<Item = &'a Value>) -> ResultType {
        let mut result_type = ResultType::default();
        for example in examples {
            result_type.add(example);
        }
        result_type
    }

    fn add(&mut self, example: &Value) {
        match example {
            Value::Integer(_) => self.has_integers = true,
            Value::Boolean(_) => self.has_booleans = true,
            Value::Text(_) => self.has_texts = true,
            Value::List(items) => {
                let item_type = self.items.get_or_insert_default();
                items.iter().for_each(|item| item_type.add(item));
            }
            _ => self.has_floats = true,
        }
    }

    /// The values that an output could stand for, with the likeliest first.
    pub fn readings(&self, output: Output) -> Vec<Value> {
        if self.has_booleans && self.type_count() == 1 {
            return vec![Value::boolean(true), Value::boolean(false)];
        }
        let found = match output {
            Output::Printed(printed) => self.splits(printed),
            Output::Returned(Value::Text(printed)) if self.items.is_some() => self.splits(printed),
            Output::Returned(Value::List(items)) if self.items.is_none() && items.len() == 1 => {
                vec![items[0].clone()]
            }
            Output::Returned(value) => vec![value.clone()],
        };
        found
            .iter()
            .filter_map(|value| self.conform(value))
            .collect()
    }

    fn type_count(&self) -> usize {
        let has_numbers = self.has_integers || self.has_floats;
        let types = [
            has_numbers,
            self.has_booleans,
            self.has_texts,
            self.items.is_some(),
        ];
        types.into_iter().filter(|is_seen| *is_seen).count()
    }

    /// The ways in which printed text can be a value.
    fn splits(&self, printed: &[u8]) -> Vec<Value> {
        let printed = text::lossy(text::without_final_newline(printed));
        let parsed = Value::parse_printed(&printed);
        let mut found = Vec::new();
        if self.has_texts {
            let is_spelled = matches!(parsed, Some(Value::Text(_) | Value::List(_)));
            if is_spelled || self.type_count() > 1 {
                found.extend(parsed.clone());
            }
            found.push(Value::text(&printed));
        } else if let (None, Some(Value::List(items))) = (&self.items, &parsed) {
            found.extend(items.first().cloned());
        } else {
            found.extend(parsed);
        }
        if let Some(item_type) = &self.items {
            let words = printed
                .split([' ', '\n', ','])
                .filter(|word| !word.is_empty());
            let row = |line: &str| {
                item_type
                    .readings(Output::Printed(line.as_bytes()))
                    .into_iter()
                    .next()
            };
            if !item_type.has_texts {
                found.extend(value::split_numbers(&printed).map(Value::List));
            }
            if item_type.has_texts && !printed.contains('\n') {
                found.push(Value::List(words.clone().map(Value::text).collect()));
            }
            if !item_type.has_booleans {
                found.extend(
                    printed
                        .lines()
                        .map(row)
                        .collect::<Option<_>>()
                        .map(Value::List),
                );
            }
            found.push(Value::List(words.map(Value::text).collect()));
        }
        found
    }

    /// The value as a file of tests would hold it. `None` if it is of no such type.
    fn conform(&self, found: &Value) -> Option<Value> {
        let has_numbers = self.has_integers || self.has_floats;
        match (found, &self.items) {
            (Value::Null | Value::Map(_), _) => None,
            (Value::Float(float), _) if !float.value.is_finite() => None,
            (Value::Fraction(fraction), _) => {
                self.conform(&Value::parse_number(&format!("{:?}", fraction.to_f64()?))?)
            }
            // Where the examples are of several types or of none, there is nothing to conform to.
            (Value::List(items), _) if self.type_count() != 1 => {
                let items = items.iter().map(|item| ResultType::default().conform(item));
                items.collect::<Option<_>>().map(Value::List)
            }
            _ if self.type_count() != 1 => Some(found.clone()),
            (Value::List(items), Some(item_type)) => {
                let items = items.iter().map(|item| item_type.conform(item));
                items.collect::<Option<_>>().map(Value::List)
            }
            (_, Some(_)) => None,
            (Value::List(items), None) if self.has_texts => joined(items),
            (Value::List(_), None) => None,
            _ if self.has_texts => found.printed().map(Value::Text),
            (Value::Text(bytes), _) => match Value::parse_printed(&text::lossy(bytes))? {
                Value::Text(_) => None,
                spelled => self.conform(&spelled),
            },
            (Value::Boolean(boolean), _) if has_numbers => {
                Some(Value::integer(boolean.value.into()))
            }
            (Value::Boolean(boolean), _) => Some(Value::boolean(boolean.value)),
            _ if self.has_booleans => Some(Value::boolean(!found.is_spelled_by("0"))),
            (Value::Float(float), _) if !self.has_floats && float.value.fract() == 0.0 => {
                Value::parse_number(&format!("{:.0}", float.value + 0.0))
            }
            _ => Some(found.clone()),
        }
    }
}

/// The text that a list stands for: its characters in a row, or else its lines.
fn joined(items: &[Value]) -> Option<Value> {
    let mut parts = Vec::new();
    for item in items {
        parts.push(match item {
            Value::List(cells) => text::lossy(&joined(cells)?.printed()?),
            _ => text::lossy(&item.printed()?),
        });
    }
    let are_characters = parts.iter().all(|part| part.chars().count() <= 1);
    Some(Value::text(parts.join(if are_characters {
        ""
    } else {
        "\n"
    })))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(text: &str) -> Value {
        Value::from_json(text.as_bytes()).unwrap()
    }

    fn first_reading(example: &str, output: Output) -> Option<Value> {
        ResultType::of([&json(example)])
            .readings(output)
            .into_iter()
            .next()
    }

    #[test]
    fn printed_text_is_read_as_the_type_of_the_stored_results() {
        for (example, printed, value) in [
            ("1", "12.0\n", "12"),
            ("1", "True", "1"),
            ("1", "[7]", "7"),
            ("0.5", "1/4", "0.25"),
            (r#""a""#, "012\n", r#""012""#),
            (r#""a""#, "['x', 'y']", r#""xy""#),
            ("[1]", "9 10\n", "[9,10]"),
            ("[1]", "9", "[9]"),
            ("[1]", "", "[]"),
            ("[[1]]", "1 2\n3\n", "[[1,2],[3]]"),
            (r#"["a"]"#, "b c\nd\n", r#"["b c","d"]"#),
            ("[1,[2]]", "[[[3]], 4]", "[[[3]],4]"),
        ] {
            let output = Output::Printed(printed.as_bytes());
            assert_eq!(
                first_reading(example, output),
                Some(json(value)),
                "{printed}"
            );
        }
        for printed in ["", "NaN", "Infinity", "None", "1 2"] {
            assert_eq!(
                first_reading("1", Output::Printed(printed.as_bytes())),
                None
            );
        }
    }

    #[test]
    fn a_returned_value_is_given_the_type_of_the_stored_results() {
        for (example, returned, value) in [
            ("1", r#""12""#, "12"),
            ("1", "-0.0", "0"),
            ("1", "2.5", "2.5"),
            (r#""a""#, "12", r#""12""#),
            (r#""a\nb""#, r#"[["a","b"],["c"]]"#, r#""ab\nc""#),
            ("[1]", r#""1,2""#, "[1,2]"),
            ("[true]", "[1,0]", "[true,false]"),
        ] {
            let returned = json(returned);
            assert_eq!(
                first_reading(example, Output::Returned(&returned)),
                Some(json(value))
            );
        }
    }
}
