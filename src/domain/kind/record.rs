//! Lists of one length whose places hold different types, such as `["pear", 3]`.

use super::{Dice, Kind, Type, infer, product};
use crate::value::Value;

const FEWEST_EXAMPLES: usize = 2;

/// A kind for each place.
pub struct Record {
    fields: Vec<Box<dyn Kind>>,
}

impl Record {
    /// `None` unless each place keeps to one type, and two places differ in it.
    pub fn of(examples: &[Value]) -> Option<Record> {
        let types = |example: &Value| fields(example).iter().map(Type::of).collect::<Vec<_>>();
        let first = types(examples.first()?);
        let is_record = examples.len() >= FEWEST_EXAMPLES
            && first.iter().any(|own| *own != first[0])
            && examples.iter().all(|example| types(example) == first);
        let column = |index: usize| {
            let values = examples
                .iter()
                .map(|example| fields(example)[index].clone());
            infer(values.collect())
        };
        is_record.then(|| Record::with_fields((0..first.len()).map(column).collect()))
    }

    pub fn with_fields(fields: Vec<Box<dyn Kind>>) -> Record {
        Record { fields }
    }
}

fn fields(value: &Value) -> &[Value] {
    match value {
        Value::List(items) => items,
        _ => &[],
    }
}

impl Kind for Record {
    fn contains(&self, value: &Value) -> bool {
        let mut pairs = self.fields.iter().zip(fields(value));
        fields(value).len() == self.fields.len() && pairs.all(|(kind, field)| kind.contains(field))
    }

    fn random(&self, dice: &mut Dice) -> Value {
        Value::List(self.fields.iter().map(|kind| kind.random(dice)).collect())
    }

    fn changed(&self, value: &Value, dice: &mut Dice) -> Value {
        let mut items = fields(value).to_vec();
        let index = dice.rng.usize(..self.fields.len());
        if let Some(item) = items.get_mut(index) {
            *item = self.fields[index].changed(item, dice);
        }
        Value::List(items)
    }

    fn smaller(&self, value: &Value) -> Vec<Value> {
        let mut candidates = Vec::new();
        for (index, (kind, field)) in self.fields.iter().zip(fields(value)).enumerate() {
            for simpler in kind.smaller(field) {
                let mut items = fields(value).to_vec();
                items[index] = simpler;
                candidates.push(Value::List(items));
            }
        }
        candidates
    }

    fn all(&self, most: usize) -> Option<Vec<Value>> {
        let columns = self.fields.iter().map(|kind| kind.all(most));
        let rows = product(&columns.collect::<Option<Vec<_>>>()?, most)?;
        Some(rows.into_iter().map(Value::List).collect())
    }

    fn describe(&self) -> String {
        let described: Vec<String> = self.fields.iter().map(|kind| kind.describe()).collect();
        format!("[{}]", described.join(" | "))
    }
}
