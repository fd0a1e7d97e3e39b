//! The domain that some pasted cases suggest: a kind for each argument, and what holds between them.

use fastrand::Rng;

use super::kind::{self, Dice, Kind};
use super::relation::Relation;
use super::size::{self, Weight};
use crate::value::Value;

/// A domain with no more inputs than this is gone through whole.
const MOST_LISTED: usize = 20_000;
/// So many of a small domain's first inputs are tried in place of a larger one.
const LISTED_FOR_SMALLER: usize = 200;
/// A new input has about this many times the parts of the largest stored one, at most.
const ROOM_FACTOR: usize = 3;

/// What the arguments of a case may be.
pub struct Guess {
    stored: Vec<Vec<Value>>,
    kinds: Vec<Box<dyn Kind>>,
    relations: Vec<Relation>,
    room: usize,
    /// Every input from the simplest on, where they are few.
    listing: Option<Vec<Vec<Value>>>,
}

impl Guess {
    /// There is at least one case, and all have the same number of arguments.
    pub fn of(stored: Vec<Vec<Value>>) -> Guess {
        let column = |index: usize| stored.iter().map(|case| case[index].clone()).collect();
        let kinds = (0..stored[0].len()).map(column).map(kind::infer).collect();
        let parts = |case: &Vec<Value>| case.iter().map(size::parts).sum::<usize>();
        let mut guess = Guess {
            kinds,
            relations: Relation::all_in(&stored),
            room: ROOM_FACTOR * stored.iter().map(parts).max().unwrap_or_default(),
            listing: None,
            stored,
        };
        guess.listing = guess.list();
        guess
    }

    pub fn stored(&self) -> &[Vec<Value>] {
        &self.stored
    }

    pub fn listing(&self) -> Option<&[Vec<Value>]> {
        self.listing.as_deref()
    }

    pub fn describe(&self) -> String {
        let mut clauses: Vec<String> = self.kinds.iter().map(|kind| kind.describe()).collect();
        match clauses.len() {
            0 => return "no input".to_owned(),
            1 => return clauses.remove(0),
            _ => {}
        }
        for (index, clause) in clauses.iter_mut().enumerate() {
            *clause = format!("{}: {clause}", Relation::name(index));
        }
        clauses.extend(self.relations.iter().map(Relation::describe));
        clauses.join("; ")
    }

    pub fn contains(&self, arguments: &[Value]) -> bool {
        let mut pairs = self.kinds.iter().zip(arguments);
        pairs.all(|(kind, argument)| kind.contains(argument))
            && self
                .relations
                .iter()
                .all(|relation| relation.holds(arguments))
    }

    /// Stored cases in which one argument is replaced by a landmark of its kind.
    pub fn landmarks(&self) -> Vec<Vec<Value>> {
        let mut inputs = Vec::new();
        for (index, kind) in self.kinds.iter().enumerate() {
            let values = kind.landmarks().into_iter().enumerate();
            for ((rank, value), stored) in values.zip(self.stored.iter().cycle()) {
                let mut input = stored.clone();
                input[index] = value;
                inputs.push((rank, input));
            }
        }
        inputs.sort_by_key(|(rank, _)| *rank);
        let inputs = inputs.into_iter().map(|(_, input)| input);
        inputs.filter(|input| self.contains(input)).collect()
    }

    /// One try at an input. `None` if it fell outside the domain.
    pub fn draw(&self, rng: &mut Rng) -> Option<Vec<Value>> {
        let dice = &mut Dice {
            rng,
            room: self.room,
        };
        let mut arguments = match dice.rng.u8(..4) {
            0 => self.change_stored(dice)?,
            _ => self.kinds.iter().map(|kind| kind.random(dice)).collect(),
        };
        if arguments.len() > 1 && dice.one_in(4) {
            self.make_two_alike(&mut arguments, dice);
        }
        for relation in &self.relations {
            relation.establish(&mut arguments, dice.rng);
        }
        self.contains(&arguments).then_some(arguments)
    }

    fn change_stored(&self, dice: &mut Dice) -> Option<Vec<Value>> {
        let mut arguments = dice.rng.choice(&self.stored)?.clone();
        for _ in 0..dice.rng.u8(1..=2) {
            let index = dice.rng.choice(0..arguments.len())?;
            arguments[index] = self.kinds[index].changed(&arguments[index], dice);
        }
        Some(arguments)
    }

    /// Makes one argument equal to another, or nearly so.
    fn make_two_alike(&self, arguments: &mut [Value], dice: &mut Dice) {
        let from = dice.rng.usize(..arguments.len());
        let to = (from + dice.rng.usize(1..arguments.len())) % arguments.len();
        let mut copy = arguments[from].clone();
        if let (Value::List(items), false) = (&copy, self.kinds[to].contains(&copy)) {
            copy = dice.rng.choice(items).cloned().unwrap_or(Value::Null);
        }
        if !self.kinds[to].contains(&copy) {
            return;
        }
        if dice.rng.bool() {
            copy = self.kinds[to].changed(&copy, dice);
        }
        arguments[to] = copy;
    }

    /// Simpler inputs of the domain.
    pub fn smaller(&self, arguments: &[Value]) -> Vec<Vec<Value>> {
        let steps: Vec<Vec<Value>> = (self.kinds.iter().zip(arguments))
            .map(|(kind, argument)| kind.smaller(argument))
            .collect();
        let mut candidates = Vec::new();
        for (index, values) in steps.iter().enumerate() {
            for value in values {
                let mut candidate = arguments.to_vec();
                candidate[index] = value.clone();
                candidates.push(candidate);
            }
        }
        candidates.extend(steps_in_pairs(arguments, &steps));
        let mut rng = Rng::with_seed(0);
        for candidate in &mut candidates {
            for relation in &self.relations {
                relation.establish(candidate, &mut rng);
            }
        }
        let listed = self.listing.iter().flatten();
        candidates.extend(listed.take(LISTED_FOR_SMALLER).cloned());
        let weight = Weight::of(arguments);
        candidates.retain(|candidate| Weight::of(candidate) < weight && self.contains(candidate));
        candidates
    }

    fn list(&self) -> Option<Vec<Vec<Value>>> {
        let columns = self.kinds.iter().map(|kind| kind.all(MOST_LISTED));
        let columns: Vec<Vec<Value>> = columns.collect::<Option<_>>()?;
        let mut listing = kind::product(&columns, MOST_LISTED)?;
        listing.retain(|input| self.relations.iter().all(|relation| relation.holds(input)));
        size::sort_by_weight(&mut listing, |input| Weight::of(input));
        Some(listing)
    }
}

/// Takes the same step in two arguments at once, which keeps them equal or as long as each other.
fn steps_in_pairs(arguments: &[Value], steps: &[Vec<Value>]) -> Vec<Vec<Value>> {
    let mut candidates = Vec::new();
    for second in 0..arguments.len() {
        for first in 0..second {
            let are_equal = arguments[first] == arguments[second];
            let partners = &steps[if are_equal { first } else { second }];
            for (value, partner) in steps[first].iter().zip(partners) {
                let mut candidate = arguments.to_vec();
                candidate[first] = value.clone();
                candidate[second] = partner.clone();
                candidates.push(candidate);
            }
        }
    }
    candidates
}
