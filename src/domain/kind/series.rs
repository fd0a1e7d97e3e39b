//! Any number of items of one kind: a list, or a text of characters, of words or of lines.

use super::choice::Choice;
use super::integers::Integers;
use super::rule::{self, Rule};
use super::{Dice, Kind, boxed, characters, distinct, infer, product};
use crate::domain::size;
use crate::value::Value;

/// Only this many items are each made simpler, or left out, in one step.
const MOST_ITEMS_REDUCED: usize = 24;
/// The steps within a larger series would take too much memory, so it is only cut short.
const MOST_PARTS_FOR_ITEM_STEPS: usize = 200;
/// A text is made of words if it has this many of them for each example, on average.
const WORDS_THAT_SHOW_SENTENCES: f64 = 1.5;

/// The lengths, the items, and the rules among them.
pub struct Series {
    form: Form,
    lengths: Integers,
    item: Box<dyn Kind>,
    rules: Vec<Rule>,
}

/// How items make up a value.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    List,
    Characters,
    /// Texts with this byte between them.
    Joined(u8),
}

impl Form {
    fn split(self, value: &Value) -> Option<Vec<Value>> {
        match (self, value) {
            (Form::List, Value::List(items)) => Some(items.clone()),
            (Form::Characters, Value::Text(bytes)) => Some(characters(bytes)),
            (Form::Joined(_), Value::Text(bytes)) if bytes.is_empty() => Some(Vec::new()),
            (Form::Joined(separator), Value::Text(bytes)) => Some(
                bytes
                    .split(|byte| *byte == separator)
                    .map(Value::text)
                    .collect(),
            ),
            _ => None,
        }
    }

    fn join(self, items: Vec<Value>) -> Value {
        let texts = || {
            items
                .iter()
                .filter_map(Value::printed)
                .map(|text| text.into_vec())
        };
        match self {
            Form::List => Value::List(items),
            Form::Characters => Value::text(texts().flatten().collect::<Vec<_>>()),
            Form::Joined(separator) => Value::text(texts().collect::<Vec<_>>().join(&separator)),
        }
    }

    fn split_all(self, examples: &[Value]) -> Vec<Vec<Value>> {
        examples
            .iter()
            .filter_map(|example| self.split(example))
            .collect()
    }
}

impl Series {
    pub fn of_lists(examples: &[Value]) -> Series {
        Series::of(Form::List, examples)
    }

    /// Texts are made of words where no example has a space at an end, or two in a row.
    pub fn of_texts(examples: &[Value]) -> Series {
        let has_lines = Form::Joined(b'\n')
            .split_all(examples)
            .iter()
            .any(|lines| lines.len() > 1);
        let words = Form::Joined(b' ').split_all(examples).concat();
        let has_words = words.len() as f64 >= examples.len() as f64 * WORDS_THAT_SHOW_SENTENCES
            && !words.contains(&Value::text(""));
        let form = match (has_lines, has_words) {
            (true, _) => Form::Joined(b'\n'),
            (false, true) => Form::Joined(b' '),
            (false, false) => Form::Characters,
        };
        Series::of(form, examples)
    }

    fn of(form: Form, examples: &[Value]) -> Series {
        let examples = form.split_all(examples);
        let lengths: Vec<i128> = examples.iter().map(|items| items.len() as i128).collect();
        let mut lengths = Integers::of_lengths(&lengths);
        let rules = Rule::all_in(&examples);
        let items = examples.concat();
        let item = match (form, rules.first()) {
            (Form::Characters, _) => boxed(Choice::alphabet(&items)),
            (_, Some(&Rule::Permutation(first))) => {
                boxed(Integers::between(first, first + lengths.most - 1))
            }
            _ => infer(items),
        };
        if rules.contains(&Rule::AllEqualButOne) {
            lengths = Integers::between(lengths.least.max(3), lengths.most);
        }
        Series {
            form,
            lengths,
            item,
            rules,
        }
    }

    fn allows(&self, items: &[Value]) -> bool {
        self.lengths.has(items.len() as i128)
            && items.iter().all(|item| self.item.contains(item))
            && self.rules.iter().all(|rule| rule.holds(items))
    }

    fn finish(&self, mut items: Vec<Value>) -> Value {
        for rule in &self.rules {
            rule.establish(&mut items);
        }
        self.form.join(items)
    }

    fn random_length(&self, dice: &mut Dice) -> usize {
        let short = self.lengths.least + dice.rng.i128(0..5);
        let any = dice.rng.i128(self.lengths.least..=self.lengths.most);
        let wanted = if dice.rng.bool() { short } else { any };
        let length = self.lengths.nearest(wanted.min(dice.room as i128)) as usize;
        dice.room = dice.room.saturating_sub(length);
        length
    }

    /// Items that are unrelated, drawn from a few, in runs, close to each other, or mirrored.
    fn random_items(&self, length: usize, dice: &mut Dice) -> Vec<Value> {
        let may_repeat = !self.rules.contains(&Rule::Distinct);
        let style = if may_repeat {
            dice.rng.u8(..8)
        } else {
            dice.rng.u8(..4)
        };
        let few = dice.rng.usize(1..=3);
        let mut items: Vec<Value> = Vec::new();
        for index in 0..length {
            let item = match style {
                3 if index > 0 => self.item.changed(&items[index - 1], dice),
                4 if index >= few => items[dice.rng.usize(..few)].clone(),
                5 if index > 0 && dice.rng.bool() => items[index - 1].clone(),
                6 if index % (few + 1) > 0 => items[index - 1].clone(),
                7 if index > (length - 1) / 2 => items[length - 1 - index].clone(),
                _ => self.item.random(dice),
            };
            items.push(item);
        }
        items
    }

    fn change(&self, items: &mut Vec<Value>, dice: &mut Dice) {
        let Some(index) = dice.rng.choice(0..items.len()) else {
            return items.push(self.item.random(dice));
        };
        let other = dice.rng.usize(..items.len());
        match dice.rng.u8(..10) {
            0 => drop(items.remove(index)),
            1 => items.insert(index, items[index].clone()),
            2 => items.insert(index, self.item.random(dice)),
            3 => items.push(self.item.random(dice)),
            4 => items.swap(index, other),
            5 => items[index] = items[other].clone(),
            6 => items.truncate(index + 1),
            7 => items.reverse(),
            _ => items[index] = self.item.changed(&items[index], dice),
        }
    }

    /// Leaves out halves, then quarters and so on, then neighbours, then single items.
    fn shorter(&self, items: &[Value]) -> Vec<Vec<Value>> {
        let without = |start: usize, count: usize| {
            [&items[..start], &items[items.len().min(start + count)..]].concat()
        };
        let mut candidates = Vec::new();
        let mut count = items.len();
        while count > 2 && items.len() / count <= MOST_ITEMS_REDUCED {
            candidates.extend(
                (0..items.len())
                    .step_by(count)
                    .map(|start| without(start, count)),
            );
            count /= 2;
        }
        for count in [2, 1] {
            let starts = 0..items.len().min(MOST_ITEMS_REDUCED);
            candidates.extend(starts.map(|start| without(start, count)));
        }
        candidates
    }

    /// Leaves out a column of a grid, and from a square the row of that number too.
    fn narrower(&self, rows: &[Value]) -> Vec<Vec<Value>> {
        let is_square = self.rules.contains(&Rule::Square);
        if !is_square && !self.rules.contains(&Rule::Rectangular) {
            return Vec::new();
        }
        let width = rows.first().and_then(rule::width).unwrap_or_default();
        let without_column = |column: usize| {
            let mut rows = rows.to_vec();
            for row in &mut rows {
                rule::edit_row(row, |cells| drop(cells.remove(column)));
            }
            if is_square {
                rows.remove(column);
            }
            rows
        };
        (0..width.min(MOST_ITEMS_REDUCED))
            .map(without_column)
            .collect()
    }

    /// Makes all copies of an item simpler at once, and then each by itself.
    fn with_simpler_items(&self, items: &[Value]) -> Vec<Vec<Value>> {
        let mut candidates = Vec::new();
        for item in distinct(items).iter().take(MOST_ITEMS_REDUCED) {
            let places: Vec<usize> = (0..items.len())
                .filter(|&place| items[place] == *item)
                .collect();
            let mut groups = vec![&places[..]];
            if places.len() > 1 {
                groups.extend(places.chunks(1).take(MOST_ITEMS_REDUCED));
            }
            let simpler = self.item.smaller(item);
            for group in groups {
                for value in &simpler {
                    let mut candidate = items.to_vec();
                    group
                        .iter()
                        .for_each(|&place| candidate[place] = value.clone());
                    candidates.push(candidate);
                }
            }
        }
        candidates
    }
}

impl Kind for Series {
    fn contains(&self, value: &Value) -> bool {
        match (self.form, value) {
            (Form::List, Value::List(items)) => self.allows(items),
            _ => self
                .form
                .split(value)
                .is_some_and(|items| self.allows(&items)),
        }
    }

    fn random(&self, dice: &mut Dice) -> Value {
        let length = self.random_length(dice);
        let mut items = self.random_items(length, dice);
        match dice.rng.u8(..12) {
            0 => Rule::Ascending.establish(&mut items),
            1 => Rule::Descending.establish(&mut items),
            2 | 3 => self.change(&mut items, dice),
            _ => {}
        }
        self.finish(items)
    }

    fn changed(&self, value: &Value, dice: &mut Dice) -> Value {
        let mut items = self.form.split(value).unwrap_or_default();
        self.change(&mut items, dice);
        self.finish(items)
    }

    fn smaller(&self, value: &Value) -> Vec<Value> {
        let items = self.form.split(value).unwrap_or_default();
        let mut candidates = self.shorter(&items);
        candidates.extend(self.narrower(&items));
        if size::parts(value) <= MOST_PARTS_FOR_ITEM_STEPS {
            candidates.extend(self.with_simpler_items(&items));
        }
        candidates
            .into_iter()
            .map(|items| self.finish(items))
            .collect()
    }

    fn all(&self, most: usize) -> Option<Vec<Value>> {
        let items = self.item.all(most)?;
        let longest = u32::try_from(self.lengths.most).ok()?;
        if items.len().max(2).checked_pow(longest)? > most {
            return None;
        }
        let mut values = Vec::new();
        for length in self.lengths.numbers() {
            let rows = product(&vec![items.clone(); length as usize], most - values.len())?;
            let allowed = rows.into_iter().filter(|row| self.allows(row));
            values.extend(allowed.map(|row| self.form.join(row)));
        }
        Some(values)
    }

    fn describe(&self) -> String {
        let lengths = self.lengths.describe_ends();
        let item = self.item.describe();
        let mut words = match self.form {
            Form::List => format!("lists of {lengths} {item}"),
            Form::Characters => format!("texts of {lengths} {item}"),
            Form::Joined(b' ') => format!("{lengths} words that are {item}"),
            Form::Joined(_) => format!("{lengths} lines that are {item}"),
        };
        let mut rules: Vec<String> = self.rules.iter().map(|rule| rule.describe()).collect();
        rules.extend(
            self.lengths
                .parity()
                .map(|parity| format!("of {parity} length")),
        );
        if !rules.is_empty() {
            words = format!("{words} ({})", rules.join(", "));
        }
        words
    }
}
