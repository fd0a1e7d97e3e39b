//! A language's operators, and how it writes a conditional and a lookup. The data is in `grammars.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::operation::{Binary, Unary};
use crate::language::Language;
use crate::text;

/// How tightly an expression holds together.
pub type Precedence = u8;
/// Of a truth value in a language where that is no integer, and so no operand.
pub const BOOLEAN: Precedence = 0;
pub const LOOSEST: Precedence = 1;
/// Of a name, a literal, and anything in parentheses.
pub const ATOM: Precedence = 20;

static GRAMMARS: LazyLock<BTreeMap<String, Grammar>> = LazyLock::new(|| {
    toml::from_str(include_str!("grammars.toml")).expect("the grammars are valid")
});

/// One language's expressions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grammar {
    pub unary: Vec<UnaryOperator>,
    pub binary: Vec<BinaryOperator>,
    /// With `{condition}`, `{then}` and `{else}`.
    pub conditional: String,
    /// A regular expression for what the language would not read as it is meant, such as `a--b`.
    pub misread: Option<String>,
    /// The code of the character at `{index}` in `{text}`.
    pub text_lookup: String,
    /// The most bits that the constant of a lookup may have.
    pub literal_bits: u32,
}

/// Its operand binds at least as tightly as it does itself.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnaryOperator {
    pub sign: String,
    pub does: Unary,
    pub precedence: Precedence,
}

/// By default it groups to the left.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BinaryOperator {
    pub sign: String,
    pub does: Binary,
    pub precedence: Precedence,
    /// The least precedence of the left and the right operand.
    operands: Option<[Precedence; 2]>,
}

/// One of a binary operator's two operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Grammar {
    pub fn of(language: &Language) -> Result<&'static Grammar> {
        let mut names = [&language.name].into_iter().chain(&language.like);
        names.find_map(|name| GRAMMARS.get(name)).with_context(|| {
            let known: Vec<&String> = GRAMMARS.keys().collect();
            format!(
                "formulas cannot be written in {}; the languages are {}",
                language.title,
                text::listing(&known)
            )
        })
    }

    /// Whether only a comparison can be a condition.
    pub fn has_booleans(&self) -> bool {
        self.binary
            .iter()
            .any(|operator| operator.precedence == BOOLEAN)
    }

    pub fn operator(&self, sign: &str) -> &BinaryOperator {
        self.binary
            .iter()
            .find(|operator| operator.sign == sign)
            .expect("every grammar has the operators of a lookup")
    }
}

impl BinaryOperator {
    pub fn least_precedence(&self, side: Side) -> Precedence {
        let [left, right] = self
            .operands
            .unwrap_or([self.precedence, self.precedence + 1]);
        LOOSEST.max(if side == Side::Left { left } else { right })
    }
}

impl Side {
    pub fn other(self) -> Side {
        if self == Side::Left {
            Side::Right
        } else {
            Side::Left
        }
    }
}
