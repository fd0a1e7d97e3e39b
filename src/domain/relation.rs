//! What holds between two arguments in all the stored cases.

use fastrand::Rng;

use super::kind::{as_integer, characters, integer};
use crate::text;
use crate::value::Value;

/// With fewer cases, one number is too often below another by chance.
const CASES_THAT_SHOW_AN_ORDER: usize = 4;
const CASES_THAT_SHOW_A_LINK: usize = 3;

/// A link from one argument to another, by their places.
#[derive(Debug, Clone, Copy)]
pub struct Relation {
    left: usize,
    link: Link,
    right: usize,
}

/// What the left argument is to the right one.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Link {
    Below,
    AtMost,
    IsLength,
    BelowLength,
    AtMostLength,
    SameLength,
    IsItem,
}

/// Of each family, only the first link that holds is kept, since the others follow from it.
const FAMILIES: [&[Link]; 4] = [
    &[Link::Below, Link::AtMost],
    &[Link::IsLength, Link::BelowLength, Link::AtMostLength],
    &[Link::SameLength],
    &[Link::IsItem],
];

impl Relation {
    pub fn all_in(cases: &[Vec<Value>]) -> Vec<Relation> {
        let count = cases[0].len();
        let pairs = (0..count).flat_map(|left| (0..count).map(move |right| (left, right)));
        let mut relations = Vec::new();
        for (left, right) in pairs.filter(|(left, right)| left != right) {
            for family in FAMILIES {
                let mut candidates = family.iter().map(|&link| Relation { left, link, right });
                relations.extend(candidates.find(|relation| relation.is_shown_by(cases)));
            }
        }
        relations
    }

    fn is_shown_by(&self, cases: &[Vec<Value>]) -> bool {
        let needed = match self.link {
            Link::SameLength if self.left < self.right => return false,
            Link::Below | Link::AtMost | Link::IsItem => CASES_THAT_SHOW_AN_ORDER,
            _ => CASES_THAT_SHOW_A_LINK,
        };
        cases.len() >= needed && cases.iter().all(|case| self.holds(case))
    }

    pub fn holds(&self, arguments: &[Value]) -> bool {
        let left = &arguments[self.left];
        let right = &arguments[self.right];
        let (left_measure, right_measure) = match self.link {
            Link::IsItem => return items(right).is_some_and(|items| items.contains(left)),
            Link::Below | Link::AtMost => (as_integer(left), as_integer(right)),
            Link::SameLength => (length(left), length(right)),
            _ => (as_integer(left), length(right)),
        };
        let (Some(left), Some(right)) = (left_measure, right_measure) else {
            return false;
        };
        match self.link {
            Link::Below | Link::BelowLength => left < right,
            Link::AtMost | Link::AtMostLength => left <= right,
            _ => left == right,
        }
    }

    /// Changes the arguments, if it must, so that the relation is likely to hold.
    pub fn establish(&self, arguments: &mut [Value], rng: &mut Rng) {
        if self.holds(arguments) {
            return;
        }
        let right = &arguments[self.right];
        let count = length(right).unwrap_or_default();
        let mut up_to = |most: i128| {
            let any = rng.i128(0..=most.max(0));
            integer(if rng.bool() { most } else { any })
        };
        arguments[self.left] = match self.link {
            Link::Below | Link::AtMost => return arguments.swap(self.left, self.right),
            Link::SameLength => return self.cut_to_same_length(arguments),
            Link::IsLength => integer(count),
            Link::BelowLength => up_to(count - 1),
            Link::AtMostLength => up_to(count),
            Link::IsItem => (rng.choice(items(right).unwrap_or_default())).unwrap_or(Value::Null),
        };
    }

    fn cut_to_same_length(&self, arguments: &mut [Value]) {
        let places = [self.left, self.right];
        let lengths = places.iter().filter_map(|&place| length(&arguments[place]));
        let shortest = lengths.min().unwrap_or_default() as usize;
        for place in places {
            match &mut arguments[place] {
                Value::List(items) => items.truncate(shortest),
                Value::Text(bytes) => {
                    let start: String = text::lossy(bytes).chars().take(shortest).collect();
                    *bytes = start.as_bytes().into();
                }
                _ => {}
            }
        }
    }

    /// What a description calls the argument at this place.
    pub fn name(index: usize) -> String {
        format!("#{}", index + 1)
    }

    pub fn describe(&self) -> String {
        let words = match self.link {
            Link::Below => "is below",
            Link::AtMost => "is at most",
            Link::IsLength => "is the length of",
            Link::BelowLength => "is below the length of",
            Link::AtMostLength => "is at most the length of",
            Link::SameLength => "is as long as",
            Link::IsItem => "is in",
        };
        let left = Relation::name(self.left);
        let right = Relation::name(self.right);
        format!("{left} {words} {right}")
    }
}

fn items(value: &Value) -> Option<Vec<Value>> {
    match value {
        Value::List(items) => Some(items.clone()),
        Value::Text(bytes) => Some(characters(bytes)),
        _ => None,
    }
}

fn length(value: &Value) -> Option<i128> {
    match value {
        Value::List(items) => Some(items.len() as i128),
        Value::Text(bytes) => Some(text::lossy(bytes).chars().count() as i128),
        _ => None,
    }
}
