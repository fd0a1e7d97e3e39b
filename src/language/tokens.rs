//! Splits a source into tokens, knowing only what its comments and strings look like.

use std::ops::Range;

use serde::Deserialize;

use super::Pattern;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Syntax {
    comments: Option<Pattern>,
    strings: Option<Pattern>,
    /// Words that are no names, and so keep their spelling.
    keywords: String,
    /// Whether indentation has a meaning.
    pub indented: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Comment,
    String,
    Space,
    Keyword,
    Name,
    Number,
    /// Any other single character.
    Symbol,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_code(&self) -> bool {
        !matches!(self.kind, Kind::Comment | Kind::Space)
    }

    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl Syntax {
    /// Every byte of `source` is in exactly one token.
    pub fn tokens<'a>(&self, source: &'a str) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        let mut start = 0;
        while let Some(first) = source[start..].chars().next() {
            let rest = &source[start..];
            let run = |of: fn(char) -> bool| rest.find(|c| !of(c)).unwrap_or(rest.len());
            let matched = |pattern: &Option<Pattern>| pattern.as_ref()?.length_at(rest);
            let (kind, length) = if let Some(length) = matched(&self.comments) {
                (Kind::Comment, length)
            } else if let Some(length) = matched(&self.strings) {
                (Kind::String, length)
            } else if first.is_whitespace() {
                (Kind::Space, run(char::is_whitespace))
            } else if first.is_ascii_digit() {
                (Kind::Number, run(is_word))
            } else if is_word(first) {
                let word = &rest[..run(is_word)];
                (
                    if self.is_keyword(word) {
                        Kind::Keyword
                    } else {
                        Kind::Name
                    },
                    word.len(),
                )
            } else {
                (Kind::Symbol, first.len_utf8())
            };
            tokens.push(Token {
                kind,
                text: &rest[..length],
                start,
            });
            start += length;
        }
        tokens
    }

    /// The tokens that are neither comments nor space.
    pub fn code<'a>(&self, source: &'a str) -> Vec<Token<'a>> {
        self.tokens(source)
            .into_iter()
            .filter(Token::is_code)
            .collect()
    }

    pub fn is_keyword(&self, word: &str) -> bool {
        self.keywords
            .split_ascii_whitespace()
            .any(|keyword| keyword == word)
    }
}

/// For each bracket, the index of its partner.
pub fn partners(tokens: &[Token]) -> Vec<Option<usize>> {
    let mut partners = vec![None; tokens.len()];
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.opens() {
            open.push(index);
        } else if let Some(opener) = token.closes().then(|| open.pop()).flatten() {
            (partners[opener], partners[index]) = (Some(index), Some(opener));
        }
    }
    partners
}
