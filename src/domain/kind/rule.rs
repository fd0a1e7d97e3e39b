//! What holds among the items of a list, or the characters of a text, in all the examples.

use std::cmp::Ordering;

use super::{as_integer, characters, distinct, integer};
use crate::domain::size::as_float;
use crate::text;
use crate::value::Value;

/// With fewer pairs of items in the examples, they are too often in order by chance.
const PAIRS_THAT_SHOW_AN_ORDER: usize = 8;
/// People seldom think of repeats when they write cases, so their absence needs more evidence.
const PAIRS_THAT_SHOW_NO_REPEATS: usize = 30;
const EXAMPLES_THAT_SHOW_A_GRID: usize = 2;
/// The other rules need this many examples with more than one item.
const EXAMPLES_THAT_SHOW_A_RULE: usize = 3;
const BRACKETS: [(u8, u8); 4] = [(b'(', b')'), (b'[', b']'), (b'{', b'}'), (b'<', b'>')];

/// A property of a whole list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    /// The items are the integers from this one on, each once.
    Permutation(i128),
    Distinct,
    Ascending,
    Descending,
    AllEqualButOne,
    Square,
    Rectangular,
    BalancedBrackets,
    /// Of a text of digits that spells a number.
    NoLeadingZero,
}

/// Of each family, only the first rule that holds is kept.
const FAMILIES: [&[Rule]; 5] = [
    &[Rule::Square, Rule::Rectangular],
    &[
        Rule::Permutation(0),
        Rule::Permutation(1),
        Rule::Distinct,
        Rule::AllEqualButOne,
    ],
    &[Rule::Ascending, Rule::Descending],
    &[Rule::BalancedBrackets],
    &[Rule::NoLeadingZero],
];

impl Rule {
    pub fn all_in(examples: &[Vec<Value>]) -> Vec<Rule> {
        let first_of = |family: &[Rule]| {
            family
                .iter()
                .copied()
                .find(|rule| rule.is_shown_by(examples))
        };
        FAMILIES.into_iter().filter_map(first_of).collect()
    }

    fn is_shown_by(self, examples: &[Vec<Value>]) -> bool {
        let pairs_in = |count: usize| count * count.saturating_sub(1) / 2;
        let pairs = || {
            examples
                .iter()
                .map(|items| pairs_in(distinct(items).len()))
                .sum::<usize>()
        };
        let longer = examples.iter().filter(|items| items.len() > 1).count();
        let mut items = examples.iter().flatten();
        let is_digit = |item: &Value| byte(item).is_some_and(|byte| byte.is_ascii_digit());
        if !examples.iter().all(|items| self.holds(items)) {
            return false;
        }
        match self {
            Rule::Ascending | Rule::Descending => pairs() >= PAIRS_THAT_SHOW_AN_ORDER,
            Rule::Distinct => pairs() >= PAIRS_THAT_SHOW_NO_REPEATS,
            Rule::Square | Rule::Rectangular => {
                longer >= EXAMPLES_THAT_SHOW_A_GRID && items.any(|row| width(row) > Some(1))
            }
            Rule::BalancedBrackets => items.any(|item| closer(item).is_some()),
            Rule::NoLeadingZero => longer > 0 && items.all(is_digit),
            Rule::Permutation(_) | Rule::AllEqualButOne => longer >= EXAMPLES_THAT_SHOW_A_RULE,
        }
    }

    pub fn holds(self, items: &[Value]) -> bool {
        match self {
            Rule::Permutation(first) => {
                let mut numbers: Vec<Option<i128>> = items.iter().map(as_integer).collect();
                numbers.sort_unstable();
                numbers
                    .into_iter()
                    .zip(first..)
                    .all(|(found, wanted)| found == Some(wanted))
            }
            Rule::Distinct => distinct(items).len() == items.len(),
            Rule::Ascending => items.is_sorted_by(|left, right| compare(left, right).is_le()),
            Rule::Descending => items.is_sorted_by(|left, right| compare(left, right).is_ge()),
            Rule::AllEqualButOne => {
                let count = |value: &Value| items.iter().filter(|item| *item == value).count();
                items.len() > 2 && items[..2].iter().any(|item| count(item) == items.len() - 1)
            }
            Rule::Square => items.iter().all(|row| width(row) == Some(items.len())),
            Rule::Rectangular => {
                (items.iter()).all(|row| width(row).is_some() && width(row) == width(&items[0]))
            }
            Rule::BalancedBrackets => balanced(items) == items,
            Rule::NoLeadingZero => items.len() < 2 || byte(&items[0]) != Some(b'0'),
        }
    }

    /// Changes the items so that the rule is likely to hold.
    pub fn establish(self, items: &mut Vec<Value>) {
        if self.holds(items) {
            return;
        }
        match self {
            Rule::Permutation(first) => {
                let mut places: Vec<usize> = (0..items.len()).collect();
                places.sort_by(|&left, &right| compare(&items[left], &items[right]));
                for (place, rank) in places.into_iter().zip(first..) {
                    items[place] = integer(rank);
                }
            }
            Rule::Distinct => *items = distinct(items),
            Rule::Ascending => items.sort_by(compare),
            Rule::Descending => items.sort_by(|left, right| compare(right, left)),
            Rule::AllEqualButOne => keep_one_odd(items),
            Rule::Square | Rule::Rectangular => {
                let wanted = match self {
                    Rule::Square => items.len(),
                    _ => width(&items[0]).unwrap_or_default(),
                };
                items.iter_mut().for_each(|row| set_width(row, wanted));
            }
            Rule::BalancedBrackets => *items = balanced(items),
            Rule::NoLeadingZero => items[0] = Value::text("1"),
        }
    }

    pub fn describe(self) -> String {
        match self {
            Rule::Permutation(first) => return format!("a permutation from {first}"),
            Rule::Distinct => "distinct",
            Rule::Ascending => "sorted",
            Rule::Descending => "sorted downwards",
            Rule::AllEqualButOne => "all equal but one",
            Rule::Square => "square",
            Rule::Rectangular => "rectangular",
            Rule::BalancedBrackets => "with balanced brackets",
            Rule::NoLeadingZero => "with no leading zero",
        }
        .to_owned()
    }
}

/// Numbers come before texts, and texts before lists.
fn compare(left: &Value, right: &Value) -> Ordering {
    let rank = |value: &Value| match value {
        Value::Text(_) => 1,
        Value::List(_) => 2,
        Value::Boolean(boolean) => 3 + u8::from(boolean.value),
        _ => 0,
    };
    match (left, right) {
        (Value::Text(left), Value::Text(right)) => left.cmp(right),
        (Value::List(left), Value::List(right)) => {
            let mut orders = left
                .iter()
                .zip(right)
                .map(|(left, right)| compare(left, right));
            orders
                .find(|order| order.is_ne())
                .unwrap_or(left.len().cmp(&right.len()))
        }
        _ => match (as_float(left), as_float(right)) {
            (Some(left_number), Some(right_number)) => (left_number.total_cmp(&right_number))
                .then_with(|| as_integer(left).cmp(&as_integer(right))),
            _ => rank(left).cmp(&rank(right)),
        },
    }
}

/// Keeps the least and the largest item. Their places decide which of them is the odd one.
fn keep_one_odd(items: &mut [Value]) {
    let places = 0..items.len();
    let by_item = |left: &usize, right: &usize| compare(&items[*left], &items[*right]);
    let (Some(least), Some(largest)) = (places.clone().min_by(by_item), places.max_by(by_item))
    else {
        return;
    };
    let (odd, usual) = match (least + largest) % 2 {
        0 => (least, largest),
        _ => (largest, least),
    };
    let odd_item = items[odd].clone();
    items.fill(items[usual].clone());
    items[odd] = odd_item;
}

pub fn width(row: &Value) -> Option<usize> {
    match row {
        Value::List(cells) => Some(cells.len()),
        Value::Text(bytes) => Some(text::lossy(bytes).chars().count()),
        _ => None,
    }
}

/// Cuts a row, or lets it repeat itself.
fn set_width(row: &mut Value, wanted: usize) {
    edit_row(row, |cells| {
        *cells = cells.iter().cycle().take(wanted).cloned().collect()
    });
}

/// Edits the cells of a list, or the characters of a text.
pub fn edit_row(row: &mut Value, edit: impl FnOnce(&mut Vec<Value>)) {
    match row {
        Value::List(cells) => edit(cells),
        Value::Text(bytes) => {
            let mut cells = characters(bytes);
            edit(&mut cells);
            *bytes = cells.iter().filter_map(Value::printed).flatten().collect();
        }
        _ => {}
    }
}

fn byte(item: &Value) -> Option<u8> {
    match item {
        Value::Text(bytes) if bytes.len() == 1 => Some(bytes[0]),
        _ => None,
    }
}

/// The bracket that closes this one.
fn closer(item: &Value) -> Option<u8> {
    let pair = BRACKETS.iter().find(|(open, _)| byte(item) == Some(*open));
    pair.map(|(_, close)| *close)
}

/// Each closing bracket becomes the one that is due, if any, and what is left open is closed.
fn balanced(items: &[Value]) -> Vec<Value> {
    let mut due = Vec::new();
    let mut result = Vec::new();
    for item in items {
        if BRACKETS.iter().any(|(_, close)| byte(item) == Some(*close)) {
            result.extend(due.pop());
            continue;
        }
        due.extend(closer(item).map(|close| Value::text([close])));
        result.push(item.clone());
    }
    result.extend(due.into_iter().rev());
    result
}
