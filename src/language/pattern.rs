//! A regular expression in a row. It is checked when it is read, and compiled when it is used.

use std::sync::OnceLock;

use regex::Regex;
use serde::Deserialize;

/// A regular expression that is only matched at the start of a text.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    text: String,
    /// The compiled form. It is `None` if the expression is too large to compile.
    anchored: OnceLock<Option<Regex>>,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Pattern, String> {
        regex_syntax::parse(&text).map_err(|error| error.to_string())?;
        Ok(Pattern {
            text,
            anchored: OnceLock::new(),
        })
    }
}

impl Pattern {
    /// The length of a non-empty match at the very start of `text`. A dot also matches a newline.
    pub fn length_at(&self, text: &str) -> Option<usize> {
        let regex = self
            .anchored
            .get_or_init(|| Regex::new(&format!("^(?s:{})", self.text)).ok());
        let length = regex.as_ref()?.find(text)?.end();
        (length > 0).then_some(length)
    }

    pub fn matches_start(&self, text: &str) -> bool {
        self.length_at(text).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_is_at_the_start_and_is_not_empty() {
        let pattern = Pattern::try_from("a*|b".to_owned()).unwrap();
        assert_eq!(pattern.length_at("aab"), Some(2));
        assert_eq!(pattern.length_at("caa"), None);
    }
}
