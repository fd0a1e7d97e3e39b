//! Splits a source into its top-level statements, knowing only its brackets and a few words.

use serde::Deserialize;

use crate::language::tokens::{Kind, Syntax, Token};

/// A statement does not end after one of these, unless by a semicolon.
const CONTINUING: [&str; 4] = ["=", ",", "-", ">"];

/// A caller's `statements` table. Each list of words has spaces between them.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatementSyntax {
    syntax: Syntax,
    /// The words that open a block, outside brackets.
    openers: String,
    /// The words that close one.
    closers: String,
    /// The words that start a statement with no separator before them.
    starters: String,
}

/// One top-level statement.
#[derive(Debug)]
pub struct Statement {
    /// Its offset in the source, in bytes.
    pub start: usize,
    /// Its text with `_` for each byte of a string, and of brackets within brackets, and with spaces
    /// for comments. A regular expression can then match a pair of brackets.
    pub outline: String,
}

/// The state of one pass over a source.
#[derive(Default)]
struct Splitter<'a> {
    statements: Vec<Statement>,
    /// Whether the next token belongs to the last statement.
    is_open: bool,
    brackets: usize,
    blocks: usize,
    /// The last token that was code.
    previous: &'a str,
}

impl StatementSyntax {
    pub fn split(&self, source: &str) -> Vec<Statement> {
        let mut splitter = Splitter::default();
        for token in self
            .syntax
            .tokens(source)
            .into_iter()
            .flat_map(split_digits)
        {
            if splitter.brackets == 0 {
                self.follow(&mut splitter, &token);
            }
            splitter.add(&token);
        }
        for statement in &mut splitter.statements {
            let length = statement.outline.trim_end().len();
            statement.outline.truncate(length);
        }
        splitter.statements
    }

    /// Notes whether a token outside brackets ends a statement, or opens or closes a block.
    fn follow(&self, splitter: &mut Splitter, token: &Token) {
        let is_complete = !CONTINUING.contains(&splitter.previous);
        let ends_line = token.kind == Kind::Space && token.text.contains('\n');
        let ends_statement = if ends_line && self.syntax.indented {
            let is_unindented = token.text.ends_with('\n');
            if is_unindented {
                splitter.blocks = 0;
            }
            is_unindented
        } else if has_word(&self.starters, token.text) {
            is_complete && !has_word(&self.starters, splitter.previous)
        } else {
            token.text == ";" || (ends_line && is_complete)
        };
        if ends_statement && splitter.blocks == 0 {
            splitter.is_open = false;
        }
        if has_word(&self.openers, token.text) {
            splitter.blocks += 1;
        } else if has_word(&self.closers, token.text) {
            splitter.blocks = splitter.blocks.saturating_sub(1);
        }
    }
}

impl<'a> Splitter<'a> {
    fn add(&mut self, token: &Token<'a>) {
        if token.is_code() {
            self.previous = token.text;
        }
        if !self.is_open && token.is_code() && token.text != ";" {
            self.is_open = true;
            self.statements.push(Statement {
                start: token.start,
                outline: String::new(),
            });
        }
        if token.opens() {
            self.brackets += 1;
        }
        let length = token.text.len();
        if self.is_open
            && let Some(statement) = self.statements.last_mut()
        {
            if self.brackets > 1 || token.kind == Kind::String {
                statement.outline += &"_".repeat(length);
            } else if token.kind == Kind::Comment {
                statement.outline += &" ".repeat(length);
            } else {
                statement.outline += token.text;
            }
        }
        if token.closes() {
            self.brackets = self.brackets.saturating_sub(1);
        }
    }
}

/// Golfers write `0return` and `1do`, which would otherwise be one token.
fn split_digits(token: Token) -> Vec<Token> {
    let word = token
        .text
        .trim_start_matches(|letter: char| letter.is_ascii_digit());
    if token.kind != Kind::Number || word.is_empty() {
        return vec![token];
    }
    let length = token.text.len() - word.len();
    let digits = Token {
        text: &token.text[..length],
        ..token
    };
    let rest = Token {
        kind: Kind::Name,
        text: word,
        start: token.start + length,
    };
    vec![digits, rest]
}

fn has_word(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|listed| listed == word)
}
