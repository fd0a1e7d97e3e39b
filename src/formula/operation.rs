//! What operators do. All values fit an `i32`: a result that does not, or that is an error in the
//! language, is `None`.

use serde::Deserialize;

const BITS: i64 = i32::BITS as i64;

/// What an operator with two operands does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    FloorDivide,
    FloorRemainder,
    /// Rounds towards zero.
    Divide,
    Remainder,
    /// Gives a fraction, so it is used only where that is a whole number.
    ExactDivide,
    Power,
    And,
    Or,
    Xor,
    /// The count must be from 0 to 31.
    ShiftLeft,
    ShiftRight,
    /// The count may be any natural number.
    LongShiftRight,
    /// The count is taken modulo 32, and bits that are shifted out are lost.
    WrappingShiftLeft,
    WrappingShiftRight,
    /// A negative count shifts the other way.
    SignedShiftLeft,
    SignedShiftRight,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    /// Gives 1 or 0.
    Both,
    Either,
    /// Gives one of its operands.
    AndThen,
    OrElse,
}

/// What an operator with one operand does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unary {
    Negate,
    Complement,
    Not,
}

impl Binary {
    #[inline]
    pub fn apply(self, left: i32, right: i32) -> Option<i32> {
        match self {
            Binary::Add => left.checked_add(right),
            Binary::Subtract => left.checked_sub(right),
            Binary::Multiply => left.checked_mul(right),
            Binary::FloorDivide => {
                Some(left.checked_div(right)? - i32::from(rounds_up(left % right, right)))
            }
            Binary::FloorRemainder => {
                let remainder = left.checked_rem(right)?;
                Some(if rounds_up(remainder, right) {
                    remainder + right
                } else {
                    remainder
                })
            }
            Binary::Divide => left.checked_div(right),
            Binary::Remainder => left.checked_rem(right),
            Binary::ExactDivide => (left.checked_rem(right)? == 0).then(|| left / right),
            Binary::Power => left.checked_pow(right.try_into().ok()?),
            Binary::And => Some(left & right),
            Binary::Or => Some(left | right),
            Binary::Xor => Some(left ^ right),
            Binary::ShiftLeft => shift_left(left, right.into()),
            Binary::ShiftRight => left.checked_shr(right.try_into().ok()?),
            Binary::LongShiftRight => shift_right(left, right.into()),
            Binary::WrappingShiftLeft => Some(left.wrapping_shl(right as u32)),
            Binary::WrappingShiftRight => Some(left.wrapping_shr(right as u32)),
            Binary::SignedShiftLeft => {
                shift_left(left, right.into()).or_else(|| shift_right(left, -i64::from(right)))
            }
            Binary::SignedShiftRight => {
                shift_right(left, right.into()).or_else(|| shift_left(left, -i64::from(right)))
            }
            Binary::Less => Some((left < right).into()),
            Binary::LessOrEqual => Some((left <= right).into()),
            Binary::Greater => Some((left > right).into()),
            Binary::GreaterOrEqual => Some((left >= right).into()),
            Binary::Equal => Some((left == right).into()),
            Binary::NotEqual => Some((left != right).into()),
            Binary::Both => Some((left != 0 && right != 0).into()),
            Binary::Either => Some((left != 0 || right != 0).into()),
            Binary::AndThen => Some(if left == 0 { left } else { right }),
            Binary::OrElse => Some(if left == 0 { right } else { left }),
        }
    }

    pub fn is_commutative(self) -> bool {
        matches!(
            self,
            Binary::Add
                | Binary::Multiply
                | Binary::And
                | Binary::Or
                | Binary::Xor
                | Binary::Equal
                | Binary::NotEqual
                | Binary::Both
                | Binary::Either
        )
    }
}

impl Unary {
    pub fn apply(self, operand: i32) -> Option<i32> {
        match self {
            Unary::Negate => operand.checked_neg(),
            Unary::Complement => Some(!operand),
            Unary::Not => Some((operand == 0).into()),
        }
    }
}

/// Whether a division that rounded towards zero, and left this remainder, rounded up.
fn rounds_up(remainder: i32, divisor: i32) -> bool {
    remainder != 0 && (remainder < 0) != (divisor < 0)
}

fn shift_left(value: i32, count: i64) -> Option<i32> {
    if !(0..BITS).contains(&count) {
        return None;
    }
    (i64::from(value) << count).try_into().ok()
}

fn shift_right(value: i32, count: i64) -> Option<i32> {
    (count >= 0).then(|| value >> count.min(BITS - 1))
}
