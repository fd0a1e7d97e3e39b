//! Values of several types in one place, as in a ragged list.

use super::{Dice, Kind, Type, infer};
use crate::value::Value;

/// A kind for each type that was seen. Lists come last.
pub struct Mixed {
    kinds: Vec<(Type, Box<dyn Kind>)>,
}

impl Mixed {
    pub fn of(mut examples: Vec<Value>) -> Mixed {
        let mut kinds = Vec::new();
        for wanted in [Type::Number, Type::Text, Type::Other, Type::List] {
            let of_type = examples.extract_if(.., |example| Type::of(example) == wanted);
            let of_type: Vec<Value> = of_type.collect();
            if !of_type.is_empty() {
                kinds.push((wanted, infer(of_type)));
            }
        }
        Mixed { kinds }
    }

    fn kind_of(&self, value: &Value) -> Option<&dyn Kind> {
        let found = self.kinds.iter().find(|(own, _)| *own == Type::of(value));
        found.map(|(_, kind)| &**kind)
    }
}

impl Kind for Mixed {
    fn contains(&self, value: &Value) -> bool {
        self.kind_of(value).is_some_and(|kind| kind.contains(value))
    }

    fn random(&self, dice: &mut Dice) -> Value {
        let index = match dice.room {
            0 => 0,
            _ => dice.rng.usize(..self.kinds.len()),
        };
        self.kinds[index].1.random(dice)
    }

    fn changed(&self, value: &Value, dice: &mut Dice) -> Value {
        match self.kind_of(value) {
            Some(kind) if !dice.one_in(4) => kind.changed(value, dice),
            _ => self.random(dice),
        }
    }

    fn smaller(&self, value: &Value) -> Vec<Value> {
        let mut candidates = Vec::new();
        if let Value::List(items) = value {
            candidates.extend(items.iter().cloned());
        }
        candidates.extend(
            self.kind_of(value)
                .into_iter()
                .flat_map(|kind| kind.smaller(value)),
        );
        candidates
    }

    fn all(&self, most: usize) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for (_, kind) in &self.kinds {
            values.extend(kind.all(most - values.len())?);
        }
        Some(values)
    }

    /// Inner lists are not spelled out, since each level would repeat the one above it.
    fn describe(&self) -> String {
        let name = |(own, kind): &(Type, Box<dyn Kind>)| match own {
            Type::List => "lists".to_owned(),
            _ => kind.describe(),
        };
        self.kinds
            .iter()
            .map(name)
            .collect::<Vec<_>>()
            .join(", or ")
    }
}
