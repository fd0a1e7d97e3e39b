//! Finds where a value differs from the expected one.

use std::collections::BTreeMap;

use super::number::{are_same_number, is_close};
use super::{Bytes, Tolerance, Value};

/// The first part of a value that is not as expected.
struct Difference<'a> {
    /// The indexes and keys that lead to the part, such as `[2]["name"]`.
    path: String,
    expected: &'a Value,
    found: &'a Value,
}

/// Describes the first difference, if there is one. Numbers compare by value, and the order of a
/// map's keys does not count.
pub fn first_difference(
    expected: &Value,
    found: &Value,
    tolerance: Option<Tolerance>,
) -> Option<String> {
    let Difference {
        path,
        expected,
        found,
    } = find(expected, found, tolerance)?;
    let mismatch = format!("expected {}, found {}", expected.quoted(), found.quoted());
    if path.is_empty() {
        Some(mismatch)
    } else {
        Some(format!("at {path}: {mismatch}"))
    }
}

fn find<'a>(
    expected: &'a Value,
    found: &'a Value,
    tolerance: Option<Tolerance>,
) -> Option<Difference<'a>> {
    let is_same = match (expected, found) {
        (Value::List(expected), Value::List(found)) if expected.len() == found.len() => {
            return (0..expected.len()).find_map(|index| {
                let difference = find(&expected[index], &found[index], tolerance)?;
                Some(difference.within(&index.to_string()))
            });
        }
        (Value::Map(expected), Value::Map(found)) => {
            let expected = by_key(expected);
            let found = by_key(found);
            if expected.keys().eq(found.keys()) {
                return expected.iter().find_map(|(key, item)| {
                    let difference = find(item, found[key], tolerance)?;
                    Some(difference.within(&Value::text(key).quoted()))
                });
            }
            false
        }
        (Value::Null, Value::Null) => true,
        (Value::Boolean(expected), Value::Boolean(found)) => expected.value == found.value,
        (Value::Text(expected), Value::Text(found)) => expected == found,
        _ => are_same_number(expected, found) || is_close(expected, found, tolerance),
    };
    if is_same {
        return None;
    }
    let path = String::new();
    Some(Difference {
        path,
        expected,
        found,
    })
}

impl Difference<'_> {
    fn within(mut self, index: &str) -> Self {
        self.path.insert_str(0, &format!("[{index}]"));
        self
    }
}

fn by_key(entries: &[(Bytes, Value)]) -> BTreeMap<&Bytes, &Value> {
    entries.iter().map(|(key, item)| (key, item)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(expected: &str, found: &str, bound: Option<f64>) -> Option<String> {
        let parse = |json: &str| Value::from_json(json.as_bytes()).unwrap();
        let tolerance = bound.map(Tolerance::absolute_or_relative);
        first_difference(&parse(expected), &parse(found), tolerance)
    }

    #[test]
    fn spelling_and_the_order_of_keys_do_not_count() {
        assert_eq!(
            difference(
                r#"{"a":[1,"é"],"b":null}"#,
                r#"{"b":null,"a":[1.0,"\u00e9"]}"#,
                None
            ),
            None
        );
    }

    #[test]
    fn the_path_leads_to_the_difference() {
        let message = difference(r#"[0,{"a":[1,2]}]"#, r#"[0,{"a":[1,"2"]}]"#, None);
        assert_eq!(message.unwrap(), r#"at [1]["a"][1]: expected 2, found "2""#);
        assert_eq!(
            difference("[1]", "[1,1]", None).unwrap(),
            "expected [1], found [1,1]"
        );
        assert!(difference("1", "true", None).is_some());
    }

    #[test]
    fn a_tolerance_reaches_into_lists_but_not_into_text() {
        assert_eq!(difference("[[1.0]]", "[[1.001]]", Some(0.01)), None);
        assert!(difference("[1.0]", "[1.1]", Some(0.01)).is_some());
        assert!(difference(r#""1.0""#, r#""1.001""#, Some(0.01)).is_some());
    }
}
