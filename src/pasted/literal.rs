//! Numbers, booleans, quoted text and lists, as a challenge writes them.

use std::ops::Range;

use super::header::is_one_of;
use crate::value::Value;

/// Lists may nest this deep. The limit keeps the parser's recursion within the stack.
pub const DEEPEST_NESTING: usize = 100;

const MINUS_SIGN: &str = "\u{2212}";
const HEXADECIMAL: u32 = 16;
const BYTE_ESCAPE_DIGITS: usize = 2;
const UNICODE_ESCAPE_DIGITS: usize = 4;

/// The literals that make up one cell, side by side.
#[derive(Debug, Default)]
pub struct Literals<'text> {
    pub items: Vec<Item<'text>>,
    /// The cell without its comment.
    pub source: &'text str,
    /// The comment with its opener, or nothing.
    pub comment: &'text str,
    pub has_comma_separator: bool,
    pub has_space_separator: bool,
}

/// One literal that is not inside a list.
#[derive(Debug)]
pub struct Item<'text> {
    /// The `n` of `n = 3`.
    pub name: Option<&'text str>,
    pub value: Value,
    /// Where the literal stands in the cell.
    pub span: Range<usize>,
    /// Whether it is a number such as `007`, or a list that holds one.
    pub has_leading_zero: bool,
}

/// Why a cell is not made of literals.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NotLiteral {
    Bare,
    Alternatives,
    Ellipsis,
    Unclosed,
    TooDeep,
}

/// How to take the brackets in `3 (1, 2)`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LateTuple {
    Argument,
    Comment,
}

impl Item<'_> {
    pub fn is_number(&self) -> bool {
        matches!(self.value, Value::Integer(_) | Value::Float(_))
    }

    pub fn is_boolean(&self) -> bool {
        matches!(self.value, Value::Boolean(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_quoted(&self) -> bool {
        matches!(self.value, Value::Text(_))
    }
}

impl Literals<'_> {
    pub fn names(&self) -> Vec<Option<&str>> {
        self.items.iter().map(|item| item.name).collect()
    }

    pub fn has_names(&self) -> bool {
        self.items.iter().any(|item| item.name.is_some())
    }

    pub fn has_leading_zero(&self) -> bool {
        self.items.iter().any(|item| item.has_leading_zero)
    }
}

/// Reads a whole cell. An empty one has no items.
pub fn parse(cell: &str, late_tuple: LateTuple) -> Result<Literals<'_>, NotLiteral> {
    let mut parser = Parser {
        cell,
        last_comment_closer: last_comment_closer(cell),
        at: 0,
        has_scalar: false,
        has_leading_zero: false,
    };
    parser.literals(late_tuple)
}

/// The last `)` that could end a comment: it ends the cell, or another comment follows it.
fn last_comment_closer(cell: &str) -> Option<usize> {
    let mut closers = cell.rmatch_indices(')').map(|(at, _)| at);
    closers.find(|&at| {
        let after = cell[at + 1..].trim_start();
        after.is_empty() || after.starts_with("//") || after.starts_with('#')
    })
}

/// Whether a cell is one or more literals, with or without a comment.
pub fn is_literal(cell: &str) -> bool {
    parse(cell, LateTuple::Comment).is_ok_and(|literals| !literals.items.is_empty())
}

/// The truth that a word such as `Falsey` stands for.
pub fn truth(word: &str) -> Option<bool> {
    if is_one_of(word, &["true", "truthy"]) {
        return Some(true);
    }
    is_one_of(word, &["false", "falsy", "falsey"]).then_some(false)
}

/// The quote that closes `opener`, if that is a quote.
pub fn closing_quote(opener: char) -> Option<char> {
    match opener {
        '"' | '\'' => Some(opener),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

/// A position in a cell, and what has been seen before it.
struct Parser<'text> {
    cell: &'text str,
    last_comment_closer: Option<usize>,
    at: usize,
    /// Brackets and dots with no number, boolean or quoted text among them are just bare text.
    has_scalar: bool,
    has_leading_zero: bool,
}

impl<'text> Parser<'text> {
    fn rest(&self) -> &'text str {
        &self.cell[self.at..]
    }

    fn take(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        if is_there {
            self.at += prefix.len();
        }
        is_there
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'text str {
        let rest = self.rest();
        let length = rest.find(|next| !is_wanted(next)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn take_spaces(&mut self) -> bool {
        !self.take_while(char::is_whitespace).is_empty()
    }

    fn literals(&mut self, late_tuple: LateTuple) -> Result<Literals<'text>, NotLiteral> {
        let mut literals = Literals::default();
        self.take_spaces();
        while !self.rest().is_empty() {
            let item = self.item()?;
            let is_tuple = self.cell[item.span.clone()].starts_with('(');
            literals.items.push(item);
            literals.source = &self.cell[..self.at];
            let mut is_spaced = self.take_spaces();
            let has_comma = self.take(",");
            if has_comma {
                literals.source = &self.cell[..self.at];
                is_spaced = self.take_spaces();
            }
            if self.rest().is_empty() {
                break;
            }
            let may_be_tuple = is_tuple || late_tuple == LateTuple::Argument;
            let is_remark = !has_comma && self.is_at_bracketed_comment(may_be_tuple);
            let is_marked = self.rest().starts_with("//") || self.rest().starts_with('#');
            if is_spaced && (is_marked || is_remark) {
                literals.comment = self.rest();
                if literals.comment.starts_with("(or ") {
                    return Err(NotLiteral::Alternatives);
                }
                break;
            }
            if !has_comma && !is_spaced {
                return Err(self.obstacle());
            }
            literals.has_comma_separator |= has_comma;
            literals.has_space_separator |= !has_comma;
        }
        Ok(literals)
    }

    fn is_at_bracketed_comment(&self, may_be_tuple: bool) -> bool {
        let rest = self.rest();
        if !rest.starts_with('(') {
            return false;
        }
        if may_be_tuple {
            let mut ahead = Parser { ..*self };
            if ahead.value(0).is_ok() {
                return false;
            }
        }
        self.last_comment_closer
            .is_some_and(|closer| closer > self.at)
    }

    fn item(&mut self) -> Result<Item<'text>, NotLiteral> {
        let name = self.name();
        let start = self.at;
        self.has_leading_zero = false;
        let value = self.value(0)?;
        Ok(Item {
            name,
            value,
            span: start..self.at,
            has_leading_zero: self.has_leading_zero,
        })
    }

    fn name(&mut self) -> Option<&'text str> {
        let start = self.at;
        let name = self.take_while(|next| next.is_alphanumeric() || next == '_');
        self.take_spaces();
        if name.starts_with(char::is_alphabetic) && self.take("=") {
            self.take_spaces();
            return Some(name);
        }
        self.at = start;
        None
    }

    fn value(&mut self, depth: usize) -> Result<Value, NotLiteral> {
        if self.take("[") {
            return self.list("]", depth + 1);
        }
        if self.take("(") {
            return self.list(")", depth + 1);
        }
        let start = self.at;
        let scalar = match self.rest().chars().next() {
            Some(first) if first.is_alphabetic() => {
                truth(self.take_while(char::is_alphanumeric)).map(Value::boolean)
            }
            Some(first) if closing_quote(first).is_some() => self.quoted(first),
            _ => self.number(),
        };
        let Some(scalar) = scalar else {
            self.at = start;
            return Err(self.obstacle());
        };
        self.has_scalar = true;
        Ok(scalar)
    }

    /// Names what stands where a literal or a separator should.
    fn obstacle(&self) -> NotLiteral {
        let rest = self.rest();
        if !self.has_scalar {
            NotLiteral::Bare
        } else if rest.starts_with("...") || rest.starts_with('…') {
            NotLiteral::Ellipsis
        } else if rest.starts_with("or ") || rest.starts_with("OR ") {
            NotLiteral::Alternatives
        } else {
            NotLiteral::Bare
        }
    }

    fn list(&mut self, closer: &str, depth: usize) -> Result<Value, NotLiteral> {
        if depth > DEEPEST_NESTING {
            return Err(NotLiteral::TooDeep);
        }
        let mut items = Vec::new();
        let mut is_separated = true;
        self.take_spaces();
        while !self.take(closer) {
            if self.rest().is_empty() && self.has_scalar {
                return Err(NotLiteral::Unclosed);
            }
            if !is_separated {
                return Err(self.obstacle());
            }
            items.push(self.value(depth)?);
            is_separated = self.take_spaces();
            is_separated |= self.take(",");
            self.take_spaces();
        }
        Ok(Value::List(items))
    }

    fn digits(&mut self) -> &'text str {
        self.take_while(|next| next.is_ascii_digit())
    }

    /// Reads a number, and spells it as JSON does.
    fn number(&mut self) -> Option<Value> {
        let mut spelling = String::new();
        if self.take("-") || self.take(MINUS_SIGN) {
            spelling.push('-');
        } else {
            self.take("+");
        }
        let whole = self.digits();
        self.has_leading_zero |= whole.len() > 1 && whole.starts_with('0');
        spelling.push_str(if whole.is_empty() { "0" } else { whole });
        let mut fraction = "";
        if !self.rest().starts_with("..") && self.take(".") {
            fraction = self.digits();
            if fraction.is_empty() {
                return None;
            }
            spelling.push('.');
            spelling.push_str(fraction);
        }
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let exponent_start = self.at;
        if self.take("e") || self.take("E") {
            self.take_while(|next| matches!(next, '+' | '-') || MINUS_SIGN.contains(next));
            self.digits();
            spelling.push_str(&self.cell[exponent_start..self.at].replace(MINUS_SIGN, "-"));
        }
        match Value::parse_number(&spelling)? {
            Value::Float(float) if !float.value.is_finite() => None,
            number => Some(number),
        }
    }

    fn quoted(&mut self, opener: char) -> Option<Value> {
        let closer = closing_quote(opener)?;
        self.at += opener.len_utf8();
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|next| next != closer && next != '\\' && next != '\n'));
            if self.take("\\") {
                text.push(self.escape().unwrap_or('\\'));
            } else if self.rest().starts_with(closer) {
                self.at += closer.len_utf8();
                return Some(Value::text(text));
            } else {
                return None;
            }
        }
    }

    /// Reads what follows a backslash. If that is no escape, it is left unread.
    fn escape(&mut self) -> Option<char> {
        let letter = self.rest().chars().next()?;
        let meaning = match letter {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            '\\' | '"' | '\'' => letter,
            'x' => return self.code_point(BYTE_ESCAPE_DIGITS),
            'u' => {
                return self
                    .code_point(UNICODE_ESCAPE_DIGITS)
                    .or_else(|| self.surrogate_pair());
            }
            _ => return None,
        };
        self.at += 1;
        Some(meaning)
    }

    fn code_point(&mut self, digit_count: usize) -> Option<char> {
        let digits = self.rest().get(1..=digit_count)?;
        if digits.starts_with('+') {
            return None;
        }
        let character = char::from_u32(u32::from_str_radix(digits, HEXADECIMAL).ok()?)?;
        self.at += 1 + digit_count;
        Some(character)
    }

    fn surrogate_pair(&mut self) -> Option<char> {
        let escapes = self.rest().get(.."ud83d\\ude00".len())?;
        let character = serde_json::from_str(&format!("\"\\{escapes}\"")).ok()?;
        self.at += escapes.len();
        Some(character)
    }
}
