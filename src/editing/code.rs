//! A source as the rewrites see it: tokens, brackets and lines.

use std::ops::Range;

use super::LanguageRules;
use crate::language::tokens::{self, Kind, Syntax, Token, is_word};

pub struct Code<'a> {
    pub source: &'a str,
    pub syntax: &'a Syntax,
    pub knows_syntax: bool,
    pub rules: &'a LanguageRules,
    /// Without comments and space.
    pub tokens: Vec<Token<'a>>,
    pub partners: Vec<Option<usize>>,
    pub lines: Vec<Line>,
}

/// A line with all that its brackets enclose.
pub struct Line {
    pub tokens: Range<usize>,
    pub indent: usize,
}

/// A place where a name is used: a token, or a word in the braces of a string.
pub struct Mention<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    pub token: usize,
}

impl<'a> Code<'a> {
    pub fn new(
        source: &'a str,
        syntax: &'a Syntax,
        knows_syntax: bool,
        rules: &'a LanguageRules,
    ) -> Code<'a> {
        let tokens = syntax.code(source);
        let partners = tokens::partners(&tokens);
        let code = Code {
            source,
            syntax,
            knows_syntax,
            rules,
            partners,
            tokens,
            lines: Vec::new(),
        };
        Code {
            lines: code.find_lines(),
            ..code
        }
    }

    /// Empty past either end, so that `index.wrapping_sub(1)` is safe.
    pub fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.text(index.wrapping_sub(1))
    }

    pub fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    /// Where a token starts, or the source ends.
    pub fn start(&self, index: usize) -> usize {
        self.tokens
            .get(index)
            .map_or(self.source.len(), |token| token.start)
    }

    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let start = self.start(tokens.start);
        start..if tokens.is_empty() {
            start
        } else {
            self.tokens[tokens.end - 1].end()
        }
    }

    pub fn slice(&self, tokens: Range<usize>) -> &'a str {
        &self.source[self.span(tokens)]
    }

    /// The space and comments before a token.
    pub fn gap(&self, index: usize) -> Range<usize> {
        index
            .checked_sub(1)
            .map_or(0, |last| self.tokens[last].end())..self.start(index)
    }

    pub fn starts_line(&self, index: usize) -> bool {
        index == 0 || self.source[self.gap(index)].contains('\n')
    }

    /// The index after a token, or after the bracket that it opens. `None` at a block's end.
    pub fn skip(&self, index: usize) -> Option<usize> {
        match self.tokens.get(index)? {
            token if token.closes() => None,
            token if token.opens() => Some(self.partners[index]? + 1),
            _ => Some(index + 1),
        }
    }

    /// Whether a token can end a value, so that a bracket after it is a call or an index.
    pub fn ends_value(&self, index: usize) -> bool {
        matches!(
            self.kind(index),
            Some(Kind::Name | Kind::Number | Kind::String)
        ) || matches!(self.text(index), ")" | "]")
    }

    /// Whether a word is a field, a method or the end of a path.
    pub fn is_member(&self, index: usize) -> bool {
        let (last, earlier) = (self.before(index), self.text(index.wrapping_sub(2)));
        (last == "." && earlier != ".") || (last == ":" && earlier == ":" && !self.syntax.indented)
    }

    fn find_lines(&self) -> Vec<Line> {
        let (mut lines, mut index) = (Vec::<Line>::new(), 0);
        while index < self.tokens.len() {
            let next = self.skip(index).unwrap_or(index + 1);
            match lines.last_mut() {
                Some(line) if !self.starts_line(index) => line.tokens.end = next,
                _ => {
                    let indent = self.source[self.gap(index)]
                        .rsplit('\n')
                        .next()
                        .map_or(0, str::len);
                    lines.push(Line {
                        tokens: index..next,
                        indent,
                    });
                }
            }
            index = next;
        }
        lines
    }

    /// The bytes to delete so that whole statements go, with one of their separators.
    pub fn statement_span(&self, mut tokens: Range<usize>) -> Range<usize> {
        if self.text(tokens.end - 1) != ";" && self.text(tokens.end) == ";" {
            tokens.end += 1;
        }
        let span = self.span(tokens.clone());
        let ends_line = tokens.end == self.tokens.len() || self.starts_line(tokens.end);
        match tokens.start {
            0 => 0..self.start(tokens.end),
            first if ends_line && self.starts_line(first) => self.gap(first).start..span.end,
            first if ends_line && self.before(first) == ";" && self.syntax.indented => {
                self.start(first - 1)..span.end
            }
            _ => span,
        }
    }

    pub fn mentions(&self) -> Vec<Mention<'a>> {
        let mut mentions = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            match token.kind {
                Kind::Name if !self.is_member(index) => {
                    mentions.push(Mention {
                        name: token.text,
                        span: token.span(),
                        token: index,
                    });
                }
                Kind::String => {
                    mentions.extend(interpolated(token).into_iter().map(|span| Mention {
                        name: &self.source[span.clone()],
                        span,
                        token: index,
                    }))
                }
                _ => {}
            }
        }
        mentions
    }
}

/// The words between braces in a string, which many languages read as names.
fn interpolated(string: &Token) -> Vec<Range<usize>> {
    let (mut words, mut depth, mut at) = (Vec::new(), 0_usize, 0);
    while let Some(c) = string.text[at..].chars().next() {
        let word = string.text[at..]
            .find(|c| !is_word(c))
            .unwrap_or(string.text.len() - at);
        let before = &string.text[..at];
        let is_name = !c.is_ascii_digit()
            && !before.ends_with(['\\', '"', '\''])
            && (!before.ends_with('.') || before.ends_with(".."));
        match c {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ if word > 0 && depth > 0 && is_name => {
                words.push(string.start + at..string.start + at + word)
            }
            _ => {}
        }
        at += word.max(c.len_utf8());
    }
    words
}
