//! Turns a source into text and back, and measures it.

use crate::editing::{self, Edit, Joining};
use crate::score::{Page, on_page};

/// How the versions of one answer are encoded and scored.
#[derive(Clone)]
pub struct Scoring {
    /// A source that is not UTF-8 is edited as text with one character for each byte.
    is_utf8: bool,
    code_page: Option<Page>,
}

impl Scoring {
    pub fn new(original: &[u8], code_page: Option<Page>) -> Scoring {
        Scoring {
            is_utf8: str::from_utf8(original).is_ok(),
            code_page,
        }
    }

    pub fn decode(&self, source: &[u8]) -> String {
        if self.is_utf8 {
            String::from_utf8_lossy(source).into_owned()
        } else {
            source.iter().copied().map(char::from).collect()
        }
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        if self.is_utf8 {
            text.into()
        } else {
            text.chars().map(|character| character as u8).collect()
        }
    }

    pub fn score(&self, text: &str) -> usize {
        on_page(&self.encode(text), self.code_page.as_ref()).bytes
    }

    pub fn meter<'a>(&'a self, text: &'a str) -> SavingMeter<'a> {
        SavingMeter {
            scoring: self,
            text,
            is_off_page: self.is_off_page(text),
        }
    }

    /// Whether a character of `text` is missing from the code page, so that it scores as UTF-8.
    fn is_off_page(&self, text: &str) -> bool {
        self.code_page.is_some()
            && on_page(&self.encode(text), self.code_page.as_ref())
                .off_page
                .is_some()
    }
}

/// Measures what edits would take off the score of one text.
pub struct SavingMeter<'a> {
    scoring: &'a Scoring,
    text: &'a str,
    is_off_page: bool,
}

impl SavingMeter<'_> {
    /// Negative for an edit that raises the score.
    pub fn saving(&self, edit: &Edit) -> isize {
        let scoring = self.scoring;
        let mut removed = String::new();
        let mut added = String::new();
        for replacement in &edit.replacements {
            removed += &self.text[replacement.span.clone()];
            added += &replacement.text;
        }
        if scoring.is_off_page(&removed) || scoring.is_off_page(&added) {
            // The edit may change whether the code page applies, and so what every character costs.
            let edited = editing::apply(self.text, [edit], Joining::Exact);
            return scoring.score(self.text) as isize - scoring.score(&edited) as isize;
        }
        if self.is_off_page {
            return removed.len() as isize - added.len() as isize;
        }
        scoring.score(&removed) as isize - scoring.score(&added) as isize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::CodePage;

    fn jelly_saving(text: &str, from: &str, to: &str) -> isize {
        let start = text.find(from).unwrap();
        let edit = Edit::replace(start..start + from.len(), to);
        Scoring::new(text.as_bytes(), Some(CodePage::Jelly.into()))
            .meter(text)
            .saving(&edit)
    }

    #[test]
    fn a_character_of_the_code_page_costs_one_byte() {
        assert_eq!(jelly_saving("a+a", "+a", "Ḥ"), 1);
    }

    #[test]
    fn a_character_off_the_code_page_makes_the_whole_source_utf8() {
        assert_eq!(jelly_saving("한+a", "+a", "Ḥ"), -1);
        assert_eq!(jelly_saving("한Ḥ", "한", "Ḥ"), 4);
        assert_eq!(jelly_saving("abcdḤ", "abcd", "한"), -1);
    }

    #[test]
    fn a_source_that_is_not_utf8_keeps_its_bytes() {
        let source = b"a\xff";
        let scoring = Scoring::new(source, None);
        let text = scoring.decode(source);
        assert_eq!(scoring.encode(&text), source);
        assert_eq!(scoring.meter(&text).saving(&Edit::delete(1..text.len())), 1);
    }
}
