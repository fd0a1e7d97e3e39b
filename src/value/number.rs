//! Integers of any size, and exact comparisons between numbers.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::{Bytes, Value};
use crate::text;

/// Exact arithmetic takes quadratic time, so it stops at this many digits or powers of ten.
const MOST_EXACT_DIGITS: usize = 20_000;

/// Floats settle a comparison unless it is closer than this share of the numbers' size.
const FLOAT_ERROR: f64 = 1e-14;

/// An integer of any size. It is held as decimal digits, since most are only read and compared.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Integer(Bytes);

impl Integer {
    /// Reads digits with an optional sign. A plus sign and leading zeros are dropped.
    pub fn parse(text: &str) -> Option<Integer> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let significant = digits.trim_start_matches('0');
        let mut canonical = Bytes::new();
        if significant.is_empty() {
            canonical.push(b'0');
        } else if text.starts_with('-') {
            canonical.push(b'-');
        }
        canonical.extend_from_slice(significant.as_bytes());
        Some(Integer(canonical))
    }

    /// The digits, after a minus sign if the integer is negative.
    pub fn digits(&self) -> &str {
        str::from_utf8(&self.0).expect("digits are ASCII")
    }
}

impl From<i64> for Integer {
    fn from(integer: i64) -> Integer {
        Integer(integer.to_string().as_bytes().into())
    }
}

/// How far a number may be from the expected one. It is right if it is within either bound.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// A share of the expected number.
    pub relative: f64,
}

impl Tolerance {
    pub fn absolute_or_relative(bound: f64) -> Tolerance {
        Tolerance {
            absolute: bound,
            relative: bound,
        }
    }

    /// Whether two decimal numbers are close enough. Text that is no number never is.
    pub fn accepts(self, expected: &str, found: &str) -> bool {
        let (Ok(expected_float), Ok(found_float)) = (expected.parse::<f64>(), found.parse::<f64>())
        else {
            return false;
        };
        let allowed = self.absolute.max(self.relative * expected_float.abs());
        let margin = allowed - (expected_float - found_float).abs();
        let rounding = FLOAT_ERROR * (expected_float.abs() + found_float.abs() + allowed);
        if margin.abs() > rounding + f64::MIN_POSITIVE {
            return margin > 0.0;
        }
        let floats_accept = margin.is_finite() && margin >= 0.0;
        self.accepts_exactly(expected, found)
            .unwrap_or(floats_accept)
    }

    fn accepts_exactly(self, expected: &str, found: &str) -> Option<bool> {
        let expected = exact_decimal(expected)?;
        let distance = (&expected - exact_decimal(found)?).abs();
        let absolute = shortest_decimal(self.absolute)?;
        let relative = shortest_decimal(self.relative)? * expected.abs();
        Some(distance <= absolute || distance <= relative)
    }
}

/// Whether both values are numbers, and the same number.
pub(super) fn are_same_number(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Integer(left), Value::Integer(right)) => left == right,
        (Value::Fraction(left), Value::Fraction(right)) => left == right,
        (Value::Float(left), Value::Float(right)) => {
            left.value == right.value || (left.value.is_nan() && right.value.is_nan())
        }
        (Value::Float(float), Value::Fraction(fraction))
        | (Value::Fraction(fraction), Value::Float(float)) => {
            fraction.to_f64() == Some(float.value)
        }
        // A large float stands for its digits as written, and also for its exact binary value.
        (Value::Float(float), Value::Integer(integer))
        | (Value::Integer(integer), Value::Float(float)) => {
            let integer = exact_decimal(integer.digits());
            integer.is_some()
                && (integer == BigRational::from_float(float.value)
                    || integer == exact_decimal(&float.spelling))
        }
        _ => false,
    }
}

/// Only a number's JSON reads as a decimal, so other values are never close.
pub(super) fn is_close(expected: &Value, found: &Value, tolerance: Option<Tolerance>) -> bool {
    let decimal = |value: &Value| text::lossy(&value.to_json());
    tolerance.is_some_and(|tolerance| tolerance.accepts(&decimal(expected), &decimal(found)))
}

/// Reads `NUMERATOR/DENOMINATOR` in lowest terms. A whole number becomes an integer.
pub(super) fn parse_fraction(text: &str) -> Option<Value> {
    let (numerator, denominator) = text.split_once('/')?;
    if denominator == "1" {
        return Integer::parse(numerator).map(Value::Integer);
    }
    let denominator = big_integer(denominator).filter(BigInt::is_positive)?;
    let fraction = BigRational::new_raw(big_integer(numerator)?, denominator);
    Some(Value::Fraction(Box::new(fraction)))
}

/// Reads a fraction that need not be in lowest terms, such as `4/2`.
pub(super) fn parse_any_fraction(text: &str) -> Option<Value> {
    match parse_fraction(text)? {
        Value::Fraction(fraction) => {
            let reduced = fraction.reduced();
            parse_fraction(&format!("{}/{}", reduced.numer(), reduced.denom()))
        }
        integer => Some(integer),
    }
}

fn big_integer(digits: &str) -> Option<BigInt> {
    if digits.len() > MOST_EXACT_DIGITS {
        return None;
    }
    digits.parse().ok()
}

/// The exact value of a decimal such as `-1.25e3`.
fn exact_decimal(text: &str) -> Option<BigRational> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = big_integer(&format!("{whole}{decimals}"))?;
    let exponent: i32 = exponent.parse().ok()?;
    if exponent.unsigned_abs() as usize > MOST_EXACT_DIGITS {
        return None;
    }
    let ten = BigRational::from_integer(10.into());
    Some(ten.pow(exponent - decimals.len() as i32) * digits)
}

/// The decimal that a user typed to get this float: 0.1 is one tenth.
fn shortest_decimal(float: f64) -> Option<BigRational> {
    exact_decimal(&format!("{float:e}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_have_one_spelling() {
        for (typed, digits) in [("+007", "7"), ("-0", "0"), ("-010", "-10"), ("000", "0")] {
            assert_eq!(Integer::parse(typed).unwrap().digits(), digits);
        }
        for typed in ["", "-", "1.0", "1_0", "--1", "１"] {
            assert_eq!(Integer::parse(typed), None, "{typed}");
        }
    }

    #[test]
    fn a_tolerance_is_exact_at_its_edge() {
        let huge = "9".repeat(400);
        let huge_less_one = format!("{}8", "9".repeat(399));
        for (bound, expected, found, accepted) in [
            (0.0, "9007199254740993", "9007199254740992", false),
            (0.0, "9007199254740993", "9007199254740993.0", true),
            (0.0, "0.1", "0.10000000000000001", false),
            (0.0, "1e-400", "0", false),
            (0.0, &huge, &huge_less_one, false),
            (1e-9, &huge, &huge_less_one, true),
            (1e-9, &huge, "5", false),
            (0.1, "0.3", "0.4", true),
            (0.1, "0.3", "0.4000000000000000001", false),
            (1e-3, "5000", "5005", true),
            (1e-3, "5000", "5005.1", false),
            (1e-3, "0", "1e-999999999", true),
            (1e-3, "1", "nan", false),
            (1e-3, "1", "inf", false),
            (1e-3, "inf", "1", false),
            (1e-3, "1", "one", false),
        ] {
            let tolerance = Tolerance::absolute_or_relative(bound);
            assert_eq!(
                tolerance.accepts(expected, found),
                accepted,
                "{expected} {found}"
            );
        }
    }

    #[test]
    fn numbers_of_different_kinds_compare_by_value() {
        let number = |text| {
            Value::parse_number(text)
                .or_else(|| parse_fraction(text))
                .unwrap()
        };
        for (left, right, same) in [
            ("5.420239204198886e+19", "54202392041988860000", true),
            ("1.1805916207174113e21", "1180591620717411303424", true),
            (
                "1.2345678901234568e29",
                "123456789012345678901234567890",
                false,
            ),
            ("0.1", "0.10000000000000002", false),
            ("-0.0", "0", true),
            ("nan", "NaN", true),
            ("inf", "1", false),
            ("2/1", "2.0", true),
            ("1/3", "0.3333333333333333", true),
            ("1/3", "0.333", false),
        ] {
            assert_eq!(
                are_same_number(&number(left), &number(right)),
                same,
                "{left}"
            );
            assert_eq!(
                are_same_number(&number(right), &number(left)),
                same,
                "{right}"
            );
        }
    }
}
