//! A few values that are listed: truth values, an alphabet, or words such as `left` and `right`.

use std::ops::RangeInclusive;
use std::slice;

use super::{Dice, Kind, distinct};
use crate::domain::size::{self, Weight};
use crate::text;
use crate::value::Value;

/// Texts are a fixed set if each comes this often on average, and there are no more than so many.
const REPEATS_THAT_SHOW_A_SET: usize = 2;
const LARGEST_SET: usize = 8;
/// So many of the first values are tried in place of a later one.
const MOST_SMALLER: usize = 4;
const DESCRIBED_LENGTH: usize = 50;

/// Each class of characters, and how many of it must be seen for all of it to be allowed. That
/// leaves out Roman numerals, hexadecimal digits, the points of the compass and DNA.
const CLASSES: [(RangeInclusive<char>, usize); 3] =
    [('a'..='z', 8), ('A'..='Z', 8), ('0'..='9', 5)];

/// The values, from the simplest on.
pub struct Choice {
    values: Vec<Value>,
    description: String,
}

impl Choice {
    pub fn of(examples: Vec<Value>) -> Choice {
        let values = in_order(&examples);
        let written: Vec<String> = values.iter().map(Value::quoted).collect();
        let listed = text::shorten(&written.join(", "), DESCRIBED_LENGTH);
        Choice {
            values,
            description: format!("values among {listed}"),
        }
    }

    pub fn booleans() -> Choice {
        Choice {
            values: vec![Value::boolean(false), Value::boolean(true)],
            description: "truth values".to_owned(),
        }
    }

    /// The characters that were seen, and the rest of each class that many of them belong to.
    pub fn alphabet(examples: &[Value]) -> Choice {
        let mut values = in_order(examples);
        let bytes: Vec<u8> = values.iter().filter_map(Value::printed).flatten().collect();
        let mut others = text::lossy(&bytes);
        let mut names = Vec::new();
        for (class, needed) in CLASSES {
            if others.chars().filter(|seen| class.contains(seen)).count() >= needed {
                others.retain(|seen| !class.contains(&seen));
                names.push(format!("{}-{}", class.start(), class.end()));
                values.extend(class.map(|character| Value::text(character.to_string())));
            }
        }
        if !others.is_empty() {
            names.push(Value::text(others).quoted());
        }
        Choice {
            values: in_order(&values),
            description: format!("characters of {}", text::listing(&names)),
        }
    }

    /// Whether the examples repeat so much that there seem to be no others.
    pub fn is_shown_by(examples: &[Value]) -> bool {
        let count = distinct(examples).len();
        count <= LARGEST_SET && count * REPEATS_THAT_SHOW_A_SET <= examples.len()
    }
}

fn in_order(values: &[Value]) -> Vec<Value> {
    let mut values = distinct(values);
    size::sort_by_weight(&mut values, |value| Weight::of(slice::from_ref(value)));
    values
}

impl Kind for Choice {
    fn contains(&self, value: &Value) -> bool {
        let is_same = |listed: &Value| match (listed, value) {
            (Value::Boolean(listed), Value::Boolean(value)) => listed.value == value.value,
            _ => listed == value,
        };
        self.values.iter().any(is_same)
    }

    fn random(&self, dice: &mut Dice) -> Value {
        let chosen = match dice.rng.u8(..10) {
            0 => self.values.first(),
            1 => self.values.last(),
            _ => dice.rng.choice(&self.values),
        };
        chosen.cloned().unwrap_or(Value::Null)
    }

    fn changed(&self, _: &Value, dice: &mut Dice) -> Value {
        self.random(dice)
    }

    fn smaller(&self, value: &Value) -> Vec<Value> {
        let earlier = self.values.iter().take_while(|listed| *listed != value);
        earlier.take(MOST_SMALLER).cloned().collect()
    }

    fn all(&self, most: usize) -> Option<Vec<Value>> {
        (self.values.len() <= most).then(|| self.values.clone())
    }

    fn describe(&self) -> String {
        self.description.clone()
    }
}
