//! A range of integers, which may hold only the odd or only the even ones. Lengths are such too.

use std::collections::BTreeSet;
use std::iter;

use fastrand::Rng;

use super::{Dice, Kind, as_integer, integer};
use crate::value::Value;

/// So many different numbers, all odd or all even, are not taken for chance.
const NUMBERS_THAT_SHOW_PARITY: usize = 5;
/// A range that holds this many examples for each of its numbers is taken to be complete.
const EXAMPLES_THAT_FILL: i128 = 3;
/// A least example of up to this is likely to be the challenge's own limit, as for a base.
const LIKELY_LIMIT: i128 = 2;
/// A range is not widened past one of these, since an answer's types may end there.
const TYPE_LIMITS: [i128; 3] = [(1 << 31) - 1, (1 << 53) - 1, (1 << 63) - 1];
/// So many examples of one length show that it is fixed.
const EXAMPLES_THAT_FIX_A_LENGTH: usize = 3;
/// So many of the simplest numbers are tried in place of a larger one.
const SIMPLEST_TRIED: i128 = 12;
const TRIES: usize = 8;

/// The numbers from `least` to `most`, in steps of 1 or 2.
#[derive(Debug, Clone, Copy)]
pub struct Integers {
    pub least: i128,
    pub most: i128,
    step: i128,
}

impl Integers {
    /// A little wider than the examples, but with no sign that they lack, and 0 only between signs.
    pub fn of(examples: &[i128]) -> Integers {
        let (least, most) = ends(examples);
        let is_full = (most - least + 1) * EXAMPLES_THAT_FILL <= examples.len() as i128;
        let reach = widened(least.abs().max(most.abs()));
        let (least, most) = match (least, most) {
            _ if is_full => (least, most),
            (..0, 1..) => (-reach, reach),
            (..0, _) => (-reach, most),
            _ if least > LIKELY_LIMIT && least * 2 <= most => (1, reach),
            _ => (least, reach),
        };
        Integers::with_parity_of(examples, least, most)
    }

    /// Up to twice the longest. Nothing is empty, or has one item, unless an example is so short.
    pub fn of_lengths(examples: &[i128]) -> Integers {
        let (least, most) = ends(examples);
        if least == most && examples.len() >= EXAMPLES_THAT_FIX_A_LENGTH {
            return Integers::between(least, most);
        }
        Integers::with_parity_of(examples, least.min(LIKELY_LIMIT), most * 2)
    }

    /// No wider than the examples.
    pub fn spanning(examples: &[i128]) -> Integers {
        let (least, most) = ends(examples);
        Integers::between(least, most)
    }

    pub fn between(least: i128, most: i128) -> Integers {
        Integers {
            least,
            most,
            step: 1,
        }
    }

    fn with_parity_of(examples: &[i128], least: i128, most: i128) -> Integers {
        let different: BTreeSet<i128> = examples.iter().copied().collect();
        let differs = |number: i128| (number - examples[0]).rem_euclid(2);
        if different.len() < NUMBERS_THAT_SHOW_PARITY
            || different.iter().any(|&number| differs(number) == 1)
        {
            return Integers::between(least, most);
        }
        Integers {
            least: least + differs(least),
            most: most - differs(most),
            step: 2,
        }
    }

    pub fn has(&self, number: i128) -> bool {
        (self.least..=self.most).contains(&number) && (number - self.least) % self.step == 0
    }

    pub fn numbers(&self) -> impl Iterator<Item = i128> + use<> {
        (self.least..=self.most).step_by(self.step as usize)
    }

    /// The number of the range that is nearest to `number`.
    pub fn nearest(&self, number: i128) -> i128 {
        let number = number.clamp(self.least, self.most);
        number - (number - self.least) % self.step
    }

    pub fn pick(&self, rng: &mut Rng) -> i128 {
        for _ in 0..TRIES {
            let number = self.propose(rng);
            if self.has(number) {
                return number;
            }
        }
        self.nearest(rng.i128(self.least..=self.most))
    }

    fn propose(&self, rng: &mut Rng) -> i128 {
        let reach = self.least.abs().max(self.most.abs()).max(1);
        let digits = rng.u32(1..=reach.ilog10() + 1);
        let power_of_ten = 10_i128.pow(digits);
        let any_length = rng.i128(power_of_ten / 10..power_of_ten);
        let magnitude = match rng.u8(..16) {
            0 => return self.least + self.step * rng.i128(0..=1),
            1 => return self.most - self.step * rng.i128(0..=1),
            2..=4 => return rng.i128(self.least..=self.most),
            5 => rng.i128(0..=1),
            6 | 7 => rng.i128(0..=12),
            8 => (1 << rng.u32(0..=reach.ilog2())) + rng.i128(-1..=1),
            9 => power_of_ten + rng.i128(-1..=1),
            10 => any_length - any_length % 10_i128.pow(rng.u32(0..digits)),
            11 => any_length.isqrt().pow(2) + rng.i128(-1..=1),
            12 => with_two_digits(digits, rng),
            _ => any_length,
        };
        let is_negative = self.least < 0 && rng.bool();
        if is_negative { -magnitude } else { magnitude }
    }

    /// Numbers of the range that are nearer to 0.
    pub fn below(&self, number: i128) -> Vec<i128> {
        let origin = self.nearest(0);
        let sign = if number < 0 { -1 } else { 1 };
        let mut candidates: Vec<i128> = (0..SIMPLEST_TRIED)
            .map(|count| origin + sign * count)
            .collect();
        let places = (0..=number.abs().max(1).ilog10()).rev();
        for unit in places.map(|place| 10_i128.pow(place)) {
            let digit = number / unit % 10;
            candidates.push(number / unit / 10 * unit + number % unit);
            candidates.push(number - digit * unit);
            candidates.push(number - (digit - sign) * unit);
            candidates.push(number - sign * unit);
        }
        let mut distance = (number - origin) / 2;
        while distance != 0 {
            candidates.push(number - distance);
            distance /= 2;
        }
        candidates.push(number - sign * self.step);
        candidates.retain(|candidate| candidate.abs() < number.abs());
        if number < 0 {
            candidates.push(-number);
        }
        let mut seen = BTreeSet::new();
        candidates.retain(|&candidate| self.has(candidate) && seen.insert(candidate));
        candidates
    }

    /// Such as `2 to 10`, with nothing of the step.
    pub fn describe_ends(&self) -> String {
        if self.least == self.most {
            return self.least.to_string();
        }
        format!("{} to {}", self.least, self.most)
    }

    pub fn parity(&self) -> Option<&'static str> {
        let name = if self.least % 2 == 0 { "even" } else { "odd" };
        (self.step == 2).then_some(name)
    }
}

fn ends(examples: &[i128]) -> (i128, i128) {
    let least = examples.iter().copied().min().unwrap_or_default();
    let most = examples.iter().copied().max().unwrap_or_default();
    (least, most)
}

/// Twice as much, but no further than the next power of ten, and at least 10.
fn widened(magnitude: i128) -> i128 {
    let power_of_ten = 10_i128.pow((magnitude - 1).max(1).ilog10() + 1);
    let wider = power_of_ten.min(magnitude * 2).max(10);
    let limits = TYPE_LIMITS.into_iter().filter(|&limit| limit >= magnitude);
    limits.fold(wider, i128::min)
}

/// A number such as 777, 1001 or 2323.
fn with_two_digits(length: u32, rng: &mut Rng) -> i128 {
    let digits = [rng.i128(1..=9), rng.i128(0..=9)];
    let mut number = digits[0];
    for _ in 1..length {
        number = number * 10 + digits[rng.usize(..3) / 2];
    }
    number
}

impl Kind for Integers {
    fn contains(&self, value: &Value) -> bool {
        as_integer(value).is_some_and(|number| self.has(number))
    }

    fn random(&self, dice: &mut Dice) -> Value {
        integer(self.pick(dice.rng))
    }

    fn landmarks(&self) -> Vec<Value> {
        let powers =
            |base: i128| iter::successors(Some(base), move |power| power.checked_mul(base));
        let mut numbers = vec![self.least, self.most, 0, 1, 2];
        for power in powers(10).chain(powers(2)) {
            numbers.extend([power, power - 1, power + 1]);
        }
        let signed = numbers.into_iter().flat_map(|number| [number, -number]);
        signed
            .filter(|&number| self.has(number))
            .map(integer)
            .collect()
    }

    fn changed(&self, value: &Value, dice: &mut Dice) -> Value {
        let number = as_integer(value).unwrap_or_default();
        let unit = 10_i128.pow(dice.rng.u32(0..=number.abs().max(1).ilog10()));
        let changed = match dice.rng.u8(..8) {
            0 => number * 2,
            1 => number / 2,
            2 => -number,
            3 => number * 10 + dice.rng.i128(0..=9),
            4 | 5 => number + unit * (dice.rng.i128(0..=9) - number / unit % 10),
            _ => number + self.step * dice.rng.i128(-2..=2),
        };
        integer(self.nearest(changed))
    }

    fn smaller(&self, value: &Value) -> Vec<Value> {
        let below = as_integer(value).map(|number| self.below(number));
        below.into_iter().flatten().map(integer).collect()
    }

    fn all(&self, most: usize) -> Option<Vec<Value>> {
        let is_few = (self.most - self.least) / self.step < most as i128;
        is_few.then(|| self.numbers().map(integer).collect())
    }

    fn describe(&self) -> String {
        match self.parity() {
            Some(parity) => format!("{parity} integers from {}", self.describe_ends()),
            None if self.least == self.most => format!("the integer {}", self.least),
            None => format!("integers from {}", self.describe_ends()),
        }
    }
}
