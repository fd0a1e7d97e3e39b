//! Reads a value as any language might print it: `[1, 2]`, `(1, 'a')`, `⟨ 1 | 2 ⟩`, `True`, `1/2`.

use super::{DEEPEST_NESTING, Value, number};

const BRACKETS: [(char, char); 4] = [('[', ']'), ('(', ')'), ('{', '}'), ('⟨', '⟩')];
const QUOTES: [char; 3] = ['"', '\'', '`'];
const SEPARATORS: [char; 3] = [',', '|', ';'];
const NULLS: [&str; 4] = ["null", "None", "nil", "undefined"];

impl Value {
    /// `None` unless all of `printed` is one value.
    pub fn parse_printed(printed: &str) -> Option<Value> {
        let mut reader = Reader { unread: printed };
        let value = reader.value(0)?;
        reader.unread.trim().is_empty().then_some(value)
    }
}

/// A position in a printed text.
struct Reader<'a> {
    unread: &'a str,
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        self.unread = self.unread.trim_start();
        let first = self.unread.chars().next()?;
        if let Some((_, close)) = BRACKETS.iter().find(|(open, _)| *open == first) {
            self.take();
            return self.list(*close, depth + 1);
        }
        if QUOTES.contains(&first) {
            self.take();
            return self.text(first);
        }
        let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "+-./".contains(letter);
        let rest = self.unread.trim_start_matches(is_in_word);
        let word = &self.unread[..self.unread.len() - rest.len()];
        self.unread = rest;
        parse_word(word)
    }

    fn list(&mut self, close: char, depth: usize) -> Option<Value> {
        if depth > DEEPEST_NESTING {
            return None;
        }
        let mut items = Vec::new();
        loop {
            if let Some(rest) = self.unread.trim_start().strip_prefix(close) {
                self.unread = rest;
                return Some(Value::List(items));
            }
            items.push(self.value(depth)?);
            let rest = self.unread.trim_start();
            self.unread = rest.strip_prefix(SEPARATORS).unwrap_or(rest);
        }
    }

    fn text(&mut self, quote: char) -> Option<Value> {
        let mut text = String::new();
        loop {
            match self.take()? {
                letter if letter == quote => return Some(Value::text(text)),
                '\\' => text.push(match self.take()? {
                    'n' => '\n',
                    't' => '\t',
                    other => other,
                }),
                letter => text.push(letter),
            }
        }
    }

    fn take(&mut self) -> Option<char> {
        let mut letters = self.unread.chars();
        let first = letters.next()?;
        self.unread = letters.as_str();
        Some(first)
    }
}

fn parse_word(word: &str) -> Option<Value> {
    if NULLS.contains(&word) {
        return Some(Value::Null);
    }
    // JavaScript marks a BigInt with `n`, and Python 2 a long integer with `L`.
    let unmarked = word.strip_suffix(['n', 'L']).and_then(Value::parse_number);
    Value::parse_boolean(word)
        .or_else(|| Value::parse_number(word))
        .or(unmarked)
        .or_else(|| number::parse_any_fraction(word))
}
