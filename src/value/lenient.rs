//! Whether a result stands for the expected value, however an answer chose to spell it.

use super::number::{are_same_number, is_close};
use super::{Tolerance, Value, first_difference};
use crate::text;

/// A suggested tolerance is half a unit of the last digit that was written.
const HALF_A_UNIT: f64 = 0.5;

/// The freedoms that a result has, beyond its spelling.
#[derive(Debug, Clone, Copy, Default)]
pub struct Leniency {
    /// It applies unless both numbers are integers.
    pub tolerance: Option<Tolerance>,
    /// The items of the outermost list may come in any order.
    pub unordered: bool,
    /// Text is a picture even where it has one line.
    pub pictures: bool,
    /// The language prints a list of one item as that item.
    pub unwraps_single_items: bool,
    /// A float may be off by what rounding to the expected digits hides.
    pub rounds: bool,
}

impl Leniency {
    pub fn accepts_returned(self, expected: &Value, found: &Value) -> bool {
        match (expected, found) {
            (Value::List(_), Value::Text(bytes)) => self.accepts_printed(expected, bytes),
            (Value::List(expected), Value::List(found)) if self.unordered => {
                self.accepts_in_any_order(expected, found)
            }
            _ if self.accepts(expected, found) => true,
            (Value::List(_), _) => false,
            (_, Value::List(items)) => matches!(&items[..], [item] if self.accepts(expected, item)),
            _ => false,
        }
    }

    pub fn accepts_printed(self, expected: &Value, printed: &[u8]) -> bool {
        if let Value::Text(wanted) = expected
            && (wanted[..] == *printed
                || self.is_same_text(wanted, text::without_final_newline(printed)))
        {
            return true;
        }
        let printed = text::lossy(printed);
        match (expected, Value::parse_printed(&printed)) {
            // A number that was printed has been compared as text already.
            (Value::Text(_), Some(found @ (Value::Text(_) | Value::List(_)))) => {
                self.accepts(expected, &found)
            }
            (Value::Text(_), _) => false,
            (Value::List(_), Some(found @ Value::List(_))) => {
                self.accepts_returned(expected, &found)
            }
            (Value::List(items), _) => {
                let mut splits = split_list(items, &printed).into_iter();
                splits.any(|found| self.accepts_returned(expected, &Value::List(found)))
            }
            (_, Some(found)) => self.accepts_returned(expected, &found),
            (_, None) => false,
        }
    }

    fn accepts(self, expected: &Value, found: &Value) -> bool {
        match (expected, found) {
            (Value::List(expected), Value::List(found)) => {
                expected.len() == found.len()
                    && expected
                        .iter()
                        .zip(found)
                        .all(|(expected, found)| self.accepts(expected, found))
            }
            (Value::List(items), _) => {
                self.unwraps_single_items
                    && matches!(&items[..], [item] if self.accepts(item, found))
            }
            (Value::Text(wanted), Value::List(items)) => {
                joined_text(wanted, items).is_some_and(|text| self.is_same_text(wanted, &text))
            }
            (Value::Text(wanted), _) => found
                .printed()
                .is_some_and(|text| self.is_same_text(wanted, &text)),
            (Value::Null, _) => *found == Value::Null,
            _ => match (expected.as_number(), found.as_number()) {
                (Some(expected), Some(found)) => self.accepts_number(&expected, &found),
                _ => false,
            },
        }
    }

    /// In a picture, such as text of several lines, spaces at the ends of lines do not count.
    fn is_same_text(self, wanted: &[u8], found: &[u8]) -> bool {
        fn trimmed_lines(picture: &[u8]) -> impl Iterator<Item = &[u8]> {
            text::lines(picture).map(|line| {
                &line[..line
                    .iter()
                    .rposition(|byte| *byte != b' ')
                    .map_or(0, |last| last + 1)]
            })
        }
        if !self.pictures && !wanted.contains(&b'\n') {
            return wanted == found;
        }
        [found, text::without_final_newline(found)]
            .into_iter()
            .any(|found| trimmed_lines(wanted).eq(trimmed_lines(found)))
    }

    fn accepts_number(self, expected: &Value, found: &Value) -> bool {
        if are_same_number(expected, found) {
            return true;
        }
        if matches!((expected, found), (Value::Integer(_), Value::Integer(_))) {
            return false;
        }
        let tolerance = if self.rounds {
            rounding_tolerance(expected)
        } else {
            self.tolerance
        };
        is_close(expected, found, tolerance)
    }

    fn accepts_in_any_order(self, expected: &[Value], found: &[Value]) -> bool {
        // In sorted lists, each item's match is usually the first that is looked at.
        let mut unmatched = sorted(found);
        for item in sorted(expected).into_iter().rev() {
            match unmatched
                .iter()
                .rposition(|found| self.accepts(item, found))
            {
                Some(index) => unmatched.remove(index),
                None => return false,
            };
        }
        unmatched.is_empty()
    }
}

impl Value {
    /// The number that this stands for: itself, the number that a text spells, or 1 or 0 for a
    /// truth value.
    fn as_number(&self) -> Option<Value> {
        match self {
            Value::Integer(_) | Value::Float(_) | Value::Fraction(_) => Some(self.clone()),
            Value::Boolean(boolean) => Some(Value::integer(boolean.value.into())),
            Value::Text(bytes) => match Value::parse_printed(str::from_utf8(bytes).ok()?)? {
                Value::Text(_) => None,
                spelled => spelled.as_number(),
            },
            Value::Null | Value::List(_) | Value::Map(_) => None,
        }
    }

    /// Whether this is the value that some JSON spells, or `NaN`. Numbers compare by value.
    pub fn is_spelled_by(&self, json: &str) -> bool {
        let spelled = Value::parse_number(json).or_else(|| Value::from_json(json.as_bytes()).ok());
        spelled.is_some_and(|spelled| first_difference(&spelled, self, None).is_none())
    }

    pub fn has_float(&self) -> bool {
        self.rounding_error().is_some()
    }

    /// The widest tolerance that rounding to the digits of this value's floats can hide.
    pub fn rounding_error(&self) -> Option<f64> {
        match self {
            Value::List(items) => items
                .iter()
                .filter_map(Value::rounding_error)
                .reduce(f64::max),
            _ => Some(rounding_tolerance(self)?.absolute),
        }
    }
}

fn sorted(items: &[Value]) -> Vec<&Value> {
    let mut sorted: Vec<&Value> = items.iter().collect();
    sorted.sort_by_cached_key(|item| {
        item.printed()
            .map_or_else(|| item.to_json(), |bytes| bytes.into_vec())
    });
    sorted
}

fn rounding_tolerance(number: &Value) -> Option<Tolerance> {
    let Value::Float(float) = number else {
        return None;
    };
    let (mantissa, exponent) = float
        .spelling
        .split_once(['e', 'E'])
        .unwrap_or((&float.spelling, "0"));
    let decimals = mantissa
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    let last_digit = exponent.parse::<i64>().ok()? - decimals as i64;
    let absolute = format!("{HALF_A_UNIT}e{last_digit}").parse().ok()?;
    Some(Tolerance {
        absolute,
        relative: 0.0,
    })
}

/// The text that a list stands for: its characters in a row, or else its lines.
fn joined_text(wanted: &[u8], items: &[Value]) -> Option<Vec<u8>> {
    if let Some(text) = characters(items)
        && text.contains(&b'\n') == wanted.contains(&b'\n')
    {
        return Some(text);
    }
    let line = |item: &Value| match item {
        Value::List(cells) => characters(cells),
        _ => Some(item.printed()?.into_vec()),
    };
    Some(
        items
            .iter()
            .map(line)
            .collect::<Option<Vec<_>>>()?
            .join(&b'\n'),
    )
}

/// The text that some items spell, if none of them prints as more than one character.
pub fn characters(items: &[Value]) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    for item in items {
        text.extend(
            item.printed()
                .filter(|bytes| String::from_utf8_lossy(bytes).chars().count() <= 1)?,
        );
    }
    Some(text)
}

/// The lists that a text with no brackets could be. Only the kind of the expected items is used,
/// and never their number.
fn split_list(expected: &[Value], printed: &str) -> Vec<Vec<Value>> {
    if printed.trim().is_empty() {
        return vec![Vec::new()];
    }
    let row = |line: &str| match Value::parse_printed(line) {
        Some(list @ Value::List(_)) => Some(list),
        _ => split_numbers(line).map(Value::List),
    };
    let words = printed
        .split([' ', '\n', ','])
        .filter(|word| !word.is_empty());
    match expected.first() {
        None => Vec::new(),
        Some(Value::List(_)) => printed
            .lines()
            .map(row)
            .collect::<Option<_>>()
            .into_iter()
            .collect(),
        Some(Value::Text(_) | Value::Boolean(_)) => vec![
            printed.lines().map(Value::text).collect(),
            words.map(Value::text).collect(),
        ],
        Some(_) => split_numbers(printed).into_iter().collect(),
    }
}

/// Numbers between separators that have no digit, `-` or `.`, and no bracket, which would be nesting.
pub fn split_numbers(printed: &str) -> Option<Vec<Value>> {
    if printed.contains(['[', ']', '⟨', '⟩']) {
        return None;
    }
    let whole_words: Option<Vec<Value>> = printed
        .split([' ', '\n', ','])
        .filter(|word| !word.is_empty())
        .map(Value::parse_number)
        .collect();
    whole_words.or_else(|| {
        let words = printed
            .split(|letter: char| !letter.is_ascii_digit() && letter != '-' && letter != '.');
        words
            .filter(|word| !word.is_empty())
            .map(Value::parse_number)
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(text: &str) -> Value {
        Value::from_json(text.as_bytes()).unwrap()
    }

    #[test]
    fn a_printed_value_may_have_any_spelling_but_no_other_meaning() {
        for (expected, right, wrong) in [
            (
                "2",
                &["2\n", " 2.0", "'2'", "4/2", "[2]", "2L", "(2/1)"][..],
                &["", "2 2", "22", "2x", "[[2]]", "-2"][..],
            ),
            ("1", &["True", "true"], &["yes"]),
            (
                "[9,10]",
                &[
                    "9 10",
                    "9\n10\n",
                    "(9, 10)",
                    "⟨ 9 | 10 ⟩",
                    "9x10",
                    "[ 9n, 10n ]",
                ],
                &["910", "9.10", "9-10", "[[9],[10]]", "10 9", "[9] 10"],
            ),
            ("[]", &["", "\n", "[]"], &["none", "0"]),
            ("[5]", &["5"], &["5 5"]),
            (
                "[[1],[2,3]]",
                &["[[1], [2, 3]]", "1\n2 3"],
                &["1 2 3", "[1, [2, 3]]"],
            ),
            (
                r#""021""#,
                &["021", "021\n", "\"021\"", "['0', '2', '1']"],
                &["21", "021\n\n", "021 "],
            ),
            (r#""a\n b""#, &["a  \n b \n"], &["a\nb", "\na\n b"]),
            (r#"["a b","c"]"#, &["a b\nc\n", "['a b', 'c']"], &["a b c"]),
        ] {
            let accepts = |printed: &&str| {
                Leniency::default().accepts_printed(&json(expected), printed.as_bytes())
            };
            assert_eq!(
                right.iter().find(|printed| !accepts(printed)),
                None,
                "{expected}"
            );
            assert_eq!(
                wrong.iter().find(|printed| accepts(printed)),
                None,
                "{expected}"
            );
        }
    }

    #[test]
    fn a_returned_value_may_have_another_type_but_no_other_meaning() {
        for (expected, found, is_right) in [
            ("2", r#""2""#, true),
            ("0", "null", false),
            ("0", r#""""#, false),
            ("[5]", "5", false),
            ("[1,2]", r#""1,2""#, true),
            (r#""021""#, "21", false),
            (r#""ab""#, r#"["a","b"]"#, true),
            (r#""a\nb""#, r#"["a","b"]"#, true),
            (r#""ab\nc""#, r#"[["a","b"],["c"," "]]"#, true),
            (r#""abc""#, r#"["ab","c"]"#, false),
        ] {
            assert_eq!(
                Leniency::default().accepts_returned(&json(expected), &json(found)),
                is_right,
                "{expected} {found}"
            );
        }
    }

    #[test]
    fn order_and_closeness_count_unless_they_are_waived() {
        let tolerance = Some(Tolerance::absolute_or_relative(1e-9));
        let lenient = Leniency {
            tolerance,
            unordered: true,
            ..Leniency::default()
        };
        assert!(lenient.accepts_printed(&json("[0.3,2,2]"), b"2 0.30000000000000004 2"));
        assert!(!lenient.accepts_printed(&json("[1,2,2]"), b"1 1 2"));
        assert!(!lenient.accepts_printed(&json("10000000000000"), b"10000000000001"));
        assert_eq!(json("[0.33,1.5e-3,7]").rounding_error(), Some(0.005));
    }
}
