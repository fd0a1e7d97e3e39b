//! The ways in which a file may spell a value, for writing another value in the same way.

use std::cmp::Reverse;

use super::write_value;
use crate::text;
use crate::value::Value;

const BRACKETS: [(&str, &str); 3] = [("[", "]"), ("(", ")"), ("", "")];
const SEPARATORS: [&str; 3] = [", ", ",", " "];
const QUOTES: [Quote; 3] = [Quote::Double, Quote::Single, Quote::Bare];

/// One way to write any value.
#[derive(Debug, Clone, Copy)]
pub struct Spelling {
    /// Round the outermost list. Inner ones have square brackets where this has none.
    brackets: (&'static str, &'static str),
    separator: &'static str,
    quote: Quote,
    /// For false and for true.
    truths: [&'static str; 2],
}

/// What stands round a text.
#[derive(Debug, Clone, Copy)]
enum Quote {
    Double,
    Single,
    Bare,
}

/// Where a value stands in a text, and how it is spelled there.
pub struct Found {
    pub start: usize,
    pub end: usize,
    pub spelling: Spelling,
}

impl Spelling {
    pub const PLAIN: Spelling = Spelling {
        brackets: BRACKETS[0],
        separator: ",",
        quote: Quote::Double,
        truths: ["false", "true"],
    };

    pub fn all() -> Vec<Spelling> {
        const TRUTHS: [[&str; 2]; 7] = [
            ["false", "true"],
            ["False", "True"],
            ["FALSE", "TRUE"],
            ["falsy", "truthy"],
            ["Falsy", "Truthy"],
            ["falsey", "truthy"],
            ["Falsey", "Truthy"],
        ];
        let mut spellings = Vec::new();
        for brackets in BRACKETS {
            for separator in SEPARATORS {
                for quote in QUOTES {
                    spellings.extend(TRUTHS.map(|truths| Spelling {
                        brackets,
                        separator,
                        quote,
                        truths,
                    }));
                }
            }
        }
        spellings
    }

    /// The first place where the value stands as a whole, in its longest spelling there.
    pub fn find(value: &Value, text: &str) -> Option<Found> {
        let locate = |spelling: Spelling| {
            let written = spelling.write(value);
            let is_whole = |start: &usize| {
                let before = text[..*start].chars().next_back();
                let after = text[start + written.len()..].chars().next();
                !before.is_some_and(char::is_alphanumeric)
                    && !after.is_some_and(char::is_alphanumeric)
            };
            if written.is_empty() {
                return None;
            }
            let start = text
                .match_indices(&written)
                .map(|(start, _)| start)
                .find(is_whole)?;
            Some(Found {
                start,
                end: start + written.len(),
                spelling,
            })
        };
        let places = Spelling::all().into_iter().filter_map(locate);
        places.min_by_key(|found| (found.start, Reverse(found.end)))
    }

    pub fn write(&self, value: &Value) -> String {
        match (value, self.quote) {
            (Value::List(items), _) => {
                let mut inner = *self;
                if inner.brackets.0.is_empty() {
                    inner.brackets = BRACKETS[0];
                }
                let items: Vec<String> = items.iter().map(|item| inner.write(item)).collect();
                let (open, close) = if items.is_empty() {
                    inner.brackets
                } else {
                    self.brackets
                };
                format!("{open}{}{close}", items.join(self.separator))
            }
            (Value::Boolean(boolean), _) => self.truths[usize::from(boolean.value)].to_owned(),
            (Value::Text(bytes), Quote::Bare) => text::lossy(bytes),
            (Value::Text(_), Quote::Single) => {
                let quoted = write_value(value);
                format!("'{}'", quoted[1..quoted.len() - 1].replace('\'', "\\'"))
            }
            _ => write_value(value),
        }
    }

    pub fn write_case(&self, arguments: &[Value], expected: &Value) -> Vec<String> {
        arguments
            .iter()
            .chain([expected])
            .map(|value| self.write(value))
            .collect()
    }
}
