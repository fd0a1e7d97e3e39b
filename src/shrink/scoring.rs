//! Turns a source into text and back, and measures it.

use crate::editing::Edit;
use crate::score::{CodePage, score};

/// How the versions of one answer are encoded and scored.
#[derive(Clone, Copy)]
pub struct Scoring {
    /// A source that is not UTF-8 is edited as text with one character for each byte.
    is_utf8: bool,
    code_page: Option<CodePage>,
}

impl Scoring {
    pub fn new(original: &[u8], code_page: Option<CodePage>) -> Scoring {
        Scoring {
            is_utf8: str::from_utf8(original).is_ok(),
            code_page,
        }
    }

    pub fn decode(self, source: &[u8]) -> String {
        if self.is_utf8 {
            String::from_utf8_lossy(source).into_owned()
        } else {
            source.iter().copied().map(char::from).collect()
        }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        if self.is_utf8 {
            text.into()
        } else {
            text.chars().map(|character| character as u8).collect()
        }
    }

    pub fn score(self, text: &str) -> usize {
        score(&self.encode(text), self.code_page).bytes
    }

    pub fn meter(self, text: &str) -> SavingMeter<'_> {
        SavingMeter { text }
    }
}

/// Measures what edits to one text would save.
pub struct SavingMeter<'a> {
    text: &'a str,
}

impl SavingMeter<'_> {
    /// Negative for an edit that grows the text.
    pub fn saving(&self, edit: &Edit) -> isize {
        let mut saving = 0;
        for replacement in &edit.replacements {
            saving += self.text[replacement.span.clone()].len() as isize;
            saving -= replacement.text.len() as isize;
        }
        saving
    }
}
