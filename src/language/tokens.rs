//! Splits a source into tokens, knowing only what its comments and strings look like.

use std::ops::Range;

use serde::Deserialize;

use super::Pattern;

/// The `syntax` of a language's row: just enough to tell code from comments and strings.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Syntax {
    comments: Option<Pattern>,
    strings: Option<Pattern>,
    /// The words that cannot be renamed, with spaces between them.
    keywords: String,
    /// Whether indentation has a meaning.
    pub indented: bool,
}

/// What a token is.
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

/// One piece of a source.
#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Its offset in the source, in bytes.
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

    /// Whether it is an opening bracket.
    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    /// Whether it is a closing bracket.
    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

/// Whether a character can be part of a name or a number.
pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl Syntax {
    /// Every byte of `source` is in exactly one token.
    pub fn tokens<'a>(&self, source: &'a str) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        let mut start = 0;
        while let Some(token) = self.token_at(source, start) {
            start = token.end();
            tokens.push(token);
        }
        tokens
    }

    /// The token that begins at the byte `start`. `None` at the end of the source.
    fn token_at<'a>(&self, source: &'a str, start: usize) -> Option<Token<'a>> {
        let rest = &source[start..];
        let first = rest.chars().next()?;
        let token = |kind: Kind, length: usize| Token {
            kind,
            text: &rest[..length],
            start,
        };
        let match_length = |pattern: &Option<Pattern>| pattern.as_ref()?.length_at(rest);

        if let Some(length) = match_length(&self.comments) {
            return Some(token(Kind::Comment, length));
        }
        if let Some(length) = match_length(&self.strings) {
            return Some(token(Kind::String, length));
        }
        if first.is_whitespace() {
            return Some(token(Kind::Space, rest.len() - rest.trim_start().len()));
        }
        if !is_word(first) {
            return Some(token(Kind::Symbol, first.len_utf8()));
        }
        let length = rest.len() - rest.trim_start_matches(is_word).len();
        let word = &rest[..length];
        let after_digits = word.trim_start_matches(|next: char| next.is_ascii_digit());
        Some(
            match (first.is_ascii_digit(), self.is_keyword(after_digits)) {
                // A keyword may touch the number before it, as in `1else`.
                (true, true) => token(Kind::Number, length - after_digits.len()),
                (true, false) => token(Kind::Number, length),
                (false, true) => token(Kind::Keyword, length),
                (false, false) => token(Kind::Name, length),
            },
        )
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

/// For each token, the index of the bracket that closes or opens it, if there is one.
pub fn partners(tokens: &[Token]) -> Vec<Option<usize>> {
    let mut partners = vec![None; tokens.len()];
    let mut unclosed = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.opens() {
            unclosed.push(index);
        } else if token.closes()
            && let Some(opener) = unclosed.pop()
        {
            partners[opener] = Some(index);
            partners[index] = Some(opener);
        }
    }
    partners
}

#[cfg(test)]
mod tests {
    use super::*;

    fn syntax() -> Syntax {
        let row = r#"
            comments = '#[^\n]*'
            strings = '"[^"]*"'
            keywords = "if else"
        "#;
        toml::from_str(row).unwrap()
    }

    #[test]
    fn each_kind_is_told_apart() {
        use Kind::*;
        let tokens = syntax().tokens("if  iffy+0x1f\"#\"#\"c");
        let kinds: Vec<Kind> = tokens.iter().map(|token| token.kind).collect();
        assert_eq!(
            kinds,
            [Keyword, Space, Name, Symbol, Number, String, Comment]
        );
    }

    #[test]
    fn a_keyword_that_touches_a_number_is_a_token_of_its_own() {
        let tokens = syntax().tokens("12if 1e3 x1if");
        let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        assert_eq!(texts, ["12", "if", " ", "1e3", " ", "x1if"]);
    }

    #[test]
    fn every_byte_is_in_one_token() {
        let source = "é→\u{a0}\"never closed\n";
        let tokens = syntax().tokens(source);
        let pieces: Vec<&str> = tokens.iter().map(|token| &source[token.span()]).collect();
        assert_eq!(pieces.concat(), source);
    }

    #[test]
    fn stray_brackets_and_those_in_strings_have_no_partner() {
        let tokens = syntax().code(") ( \")\" ) [");
        assert_eq!(partners(&tokens), [None, Some(3), None, Some(1), None]);
    }
}
