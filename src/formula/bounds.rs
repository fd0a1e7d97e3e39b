//! What an operand must be like for its operator to give a wanted value.
//!
//! Bounds may let through a value that will not do, but never rule out one that will.

use super::grammar::Side;
use super::operation::{Binary, Unary};

const LEAST: i64 = i32::MIN as i64;
const MOST: i64 = i32::MAX as i64;

/// A range of values, of which some bits are known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub least: i32,
    pub most: i32,
    known: i32,
    /// The known bits, with 0 for the others.
    bits: i32,
}

impl Bounds {
    pub const ANY: Bounds = Bounds {
        least: i32::MIN,
        most: i32::MAX,
        known: 0,
        bits: 0,
    };

    pub fn exactly(value: i32) -> Bounds {
        Bounds {
            least: value,
            most: value,
            known: !0,
            bits: value,
        }
    }

    /// `None` if no `i32` lies between them.
    fn between(least: i64, most: i64) -> Option<Bounds> {
        let least = least.max(LEAST).try_into().ok()?;
        let most = most.min(MOST).try_into().ok()?;
        match i32::cmp(&least, &most) {
            std::cmp::Ordering::Less => Some(Bounds {
                least,
                most,
                ..Bounds::ANY
            }),
            std::cmp::Ordering::Equal => Some(Bounds::exactly(least)),
            std::cmp::Ordering::Greater => None,
        }
    }

    fn around_zero(size: i64) -> Option<Bounds> {
        Bounds::between(-size, size)
    }

    fn with_bits(known: i32, bits: i32) -> Bounds {
        let bits = bits & known;
        // The sign bit counts downwards, and all others upwards.
        Bounds {
            least: bits | (!known & i32::MIN),
            most: bits | (!known & i32::MAX),
            known,
            bits,
        }
    }

    #[inline]
    pub fn contains(self, value: i32) -> bool {
        self.least <= value && value <= self.most && value & self.known == self.bits
    }

    fn exact(self) -> Option<i64> {
        (self.least == self.most).then_some(self.least.into())
    }

    fn ends(self) -> [i64; 2] {
        [self.least.into(), self.most.into()]
    }

    /// The distance from 0 to the nearest value in the range.
    fn smallest_size(self) -> i64 {
        let [least, most] = self.ends();
        least.max(-most).max(0)
    }

    pub fn before_unary(self, operation: Unary) -> Option<Bounds> {
        let [least, most] = self.ends();
        match operation {
            Unary::Negate => Bounds::between(-most, -least),
            Unary::Complement => Some(Bounds {
                least: !self.most,
                most: !self.least,
                known: self.known,
                bits: !self.bits & self.known,
            }),
            Unary::Not => self.before_test(Some(Bounds::exactly(0)), Some(Bounds::ANY)),
        }
    }

    /// The bounds of the operand on `side`, where the other is `given`. `None` if none will do.
    #[inline]
    pub fn before_binary(self, operation: Binary, side: Side, given: i32) -> Option<Bounds> {
        use Binary::*;
        let [least, most] = self.ends();
        let other = i64::from(given);
        let below = |limit| Bounds::between(LEAST, limit);
        let above = |limit| Bounds::between(limit, MOST);
        let any = Some(Bounds::ANY);
        match (operation, side) {
            (Add, _) => Bounds::between(least - other, most - other),
            (Subtract, Side::Left) => Bounds::between(least + other, most + other),
            (Subtract, Side::Right) => Bounds::between(other - most, other - least),
            (Multiply, _) => self.before_product(other),
            (Xor, _) => Some(Bounds::with_bits(self.known, self.bits ^ given)),
            (Or, _) => (given & self.known & !self.bits == 0)
                .then(|| Bounds::with_bits(self.known & !given, self.bits)),
            (And, _) => {
                (self.bits & !given == 0).then(|| Bounds::with_bits(self.known & given, self.bits))
            }
            (FloorDivide | Divide | ExactDivide | FloorRemainder | Remainder, Side::Left)
                if given == 0 =>
            {
                None
            }
            (FloorDivide | Divide | ExactDivide, Side::Left) => {
                let ends = [least * other, most * other];
                Bounds::between(
                    ends[0].min(ends[1]) - other.abs(),
                    ends[0].max(ends[1]) + other.abs(),
                )
            }
            (FloorDivide | Divide | ExactDivide, Side::Right) => match self.smallest_size() {
                size if size > other.abs() => None,
                size @ 2.. => Bounds::around_zero(other.abs() / (size - 1)),
                _ => any,
            },
            (FloorRemainder, Side::Left) if given > 0 => {
                (most >= 0 && least < other).then_some(Bounds::ANY)
            }
            (FloorRemainder, Side::Left) => (least <= 0 && most > other).then_some(Bounds::ANY),
            (Remainder, Side::Left) => (self.smallest_size() < other.abs()).then_some(Bounds::ANY),
            (FloorRemainder | Remainder, Side::Right) => self.before_modulus(operation, other),
            (ShiftLeft | SignedShiftLeft, Side::Left) if (0..32).contains(&given) => {
                self.before_product(1 << given)
            }
            (ShiftRight | LongShiftRight | WrappingShiftRight | SignedShiftRight, Side::Left)
                if (0..32).contains(&given) =>
            {
                Bounds::between(least << given, ((most + 1) << given) - 1)
            }
            (ShiftLeft | ShiftRight, Side::Left) => None,
            (LongShiftRight, Side::Left) if given < 0 => None,
            (LongShiftRight, Side::Left) => self.before_binary(ShiftRight, side, 31),
            (ShiftLeft | ShiftRight | LongShiftRight, Side::Right) => {
                self.before_count(operation, given)
            }
            (Power, Side::Left) => match given {
                ..0 => None,
                0 => self.contains(1).then_some(Bounds::ANY),
                1 => Some(self),
                _ => self.before_root(given),
            },
            (Power, Side::Right) if other.abs() > 1 => self.before_count(operation, given),
            (Power, Side::Right) => (self.smallest_size() <= 1).then_some(Bounds::ANY),
            (Less, Side::Left) | (Greater, Side::Right) => {
                self.before_test(below(other - 1), above(other))
            }
            (Less, Side::Right) | (Greater, Side::Left) => {
                self.before_test(above(other + 1), below(other))
            }
            (LessOrEqual, Side::Left) | (GreaterOrEqual, Side::Right) => {
                self.before_test(below(other), above(other + 1))
            }
            (LessOrEqual, Side::Right) | (GreaterOrEqual, Side::Left) => {
                self.before_test(above(other), below(other - 1))
            }
            (Equal, _) => self.before_test(Some(Bounds::exactly(given)), any),
            (NotEqual, _) => self.before_test(any, Some(Bounds::exactly(given))),
            (Both | Either, _) => self.before_test(any, any),
            (AndThen, Side::Right) if given != 0 => Some(self),
            (OrElse, Side::Right) if given == 0 => Some(self),
            (AndThen | OrElse, Side::Right) => self.contains(given).then_some(Bounds::ANY),
            (AndThen, Side::Left) => {
                (self.contains(0) || self.contains(given)).then_some(Bounds::ANY)
            }
            (OrElse, Side::Left) if !self.contains(given) => Some(self),
            (WrappingShiftRight, Side::Right) => {
                (self.smallest_size() <= other.abs()).then_some(Bounds::ANY)
            }
            _ => any,
        }
    }

    /// For an operator that gives 1 or 0, from the bounds that lead to each.
    fn before_test(self, for_one: Option<Bounds>, for_zero: Option<Bounds>) -> Option<Bounds> {
        match [self.contains(1), self.contains(0)] {
            [true, true] => Some(Bounds::ANY),
            [true, false] => for_one,
            [false, true] => for_zero,
            [false, false] => None,
        }
    }

    fn before_product(self, factor: i64) -> Option<Bounds> {
        if factor == 0 {
            return self.contains(0).then_some(Bounds::ANY);
        }
        let [least, most] = self.ends();
        let [least, most] = if factor < 0 {
            [-most, -least]
        } else {
            [least, most]
        };
        Bounds::between(
            -(-least).div_euclid(factor.abs()),
            most.div_euclid(factor.abs()),
        )
    }

    /// A modulus is larger than the remainder, and divides what was taken away.
    fn before_modulus(self, operation: Binary, dividend: i64) -> Option<Bounds> {
        let Some(remainder) = self.exact() else {
            return Some(Bounds::ANY);
        };
        let largest = if remainder == dividend {
            -LEAST
        } else {
            (dividend - remainder).abs()
        };
        match remainder {
            _ if largest <= remainder.abs() => None,
            1.. if operation == Binary::FloorRemainder => Bounds::between(remainder + 1, largest),
            ..=-1 if operation == Binary::FloorRemainder => {
                Bounds::between(-largest, remainder - 1)
            }
            _ => Bounds::around_zero(largest),
        }
    }

    /// A count or an exponent has so few useful values that each can be tried.
    fn before_count(self, operation: Binary, base: i32) -> Option<Bounds> {
        let mut range: Option<[i64; 2]> = None;
        let mut last = None;
        for count in 0..32 {
            let result = operation.apply(base, count);
            if result.is_none() || result == last {
                // From here on it overflows, or stays as it is.
                break;
            }
            last = result;
            if result.is_some_and(|result| self.contains(result)) {
                range.get_or_insert([count.into(); 2])[1] = count.into();
            }
        }
        let [least, most] = range?;
        let stays = matches!(last, Some(0 | -1)) && last.is_some_and(|last| self.contains(last));
        Bounds::between(least, if stays { MOST } else { most })
    }

    fn before_root(self, exponent: i32) -> Option<Bounds> {
        let [least, most] = self.ends();
        if exponent % 2 == 0 && most < 0 {
            return None;
        }
        let root = most.max(-least).isqrt();
        let is_no_square =
            exponent == 2 && self.exact().is_some_and(|wanted| wanted != root * root);
        if is_no_square {
            None
        } else {
            Bounds::around_zero(root)
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::formula::grammar::Grammar;
    use crate::language::Languages;

    fn value(random: &mut Rng) -> i32 {
        match random.u8(..8) {
            0 => random.i32(..),
            1 => [i32::MIN, i32::MAX][random.usize(..2)],
            2 | 3 => random.i32(-70..70),
            _ => random.i32(-4..9),
        }
    }

    fn bounds_around(result: i32, random: &mut Rng) -> Bounds {
        let wide = i64::from(result);
        match random.u8(..3) {
            0 => Bounds::exactly(result),
            1 => Bounds::with_bits(value(random), result),
            _ => Bounds::between(wide - random.i64(0..9), wide + random.i64(0..9)).unwrap(),
        }
    }

    #[test]
    fn an_operand_that_will_do_is_never_ruled_out() {
        let mut random = Rng::with_seed(1);
        let languages = Languages::built_in();
        for name in ["python", "javascript", "ruby", "c"] {
            let grammar = Grammar::of(&languages.named(name).unwrap()).unwrap();
            for _ in 0..5000 {
                let [left, right] = [value(&mut random), value(&mut random)];
                for operation in grammar.binary.iter().map(|operator| operator.does) {
                    let Some(result) = operation.apply(left, right) else {
                        continue;
                    };
                    let wanted = bounds_around(result, &mut random);
                    let lets_through = |side, given, operand| {
                        wanted
                            .before_binary(operation, side, given)
                            .is_some_and(|bounds| bounds.contains(operand))
                    };
                    assert!(
                        lets_through(Side::Left, right, left)
                            && lets_through(Side::Right, left, right),
                        "{left} {operation:?} {right} in {wanted:?}"
                    );
                }
                for operation in grammar.unary.iter().map(|operator| operator.does) {
                    let Some(result) = operation.apply(left) else {
                        continue;
                    };
                    assert!(
                        bounds_around(result, &mut random)
                            .before_unary(operation)
                            .unwrap()
                            .contains(left)
                    );
                }
            }
        }
    }
}
