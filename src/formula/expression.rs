//! An expression as a tree, which can be evaluated on any row and written out.

use std::fmt;

use super::grammar::{BinaryOperator, UnaryOperator};

/// An integer expression.
#[derive(Clone)]
pub enum Expression<'a> {
    Variable { index: usize, name: &'a str },
    Literal(i32),
    Parenthesized(Box<Expression<'a>>),
    Unary(&'a UnaryOperator, Box<Expression<'a>>),
    Binary(&'a BinaryOperator, Box<[Expression<'a>; 2]>),
}

impl Expression<'_> {
    pub fn evaluate(&self, inputs: &[i32]) -> Option<i32> {
        match self {
            Expression::Variable { index, .. } => Some(inputs[*index]),
            Expression::Literal(value) => Some(*value),
            Expression::Parenthesized(inner) => inner.evaluate(inputs),
            Expression::Unary(operator, operand) => operator.does.apply(operand.evaluate(inputs)?),
            Expression::Binary(operator, operands) => operator
                .does
                .apply(operands[0].evaluate(inputs)?, operands[1].evaluate(inputs)?),
        }
    }
}

impl fmt::Display for Expression<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expression::Variable { name, .. } => formatter.write_str(name),
            Expression::Literal(value) => write!(formatter, "{value}"),
            Expression::Parenthesized(inner) => write!(formatter, "({inner})"),
            Expression::Unary(operator, operand) => write!(formatter, "{}{operand}", operator.sign),
            Expression::Binary(operator, operands) => {
                write!(formatter, "{}{}{}", operands[0], operator.sign, operands[1])
            }
        }
    }
}
