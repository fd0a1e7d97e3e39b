//! A regular expression in a row. It is checked when it is read, and compiled when it is used.

use std::sync::OnceLock;

use regex::Regex;
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    text: String,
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
    /// The length of a match at the very start of `text`. A dot also matches a newline.
    pub fn length_at(&self, text: &str) -> Option<usize> {
        let regex = self
            .anchored
            .get_or_init(|| Regex::new(&format!("^(?s:{})", self.text)).ok());
        Some(regex.as_ref()?.find(text)?.end()).filter(|&length| length > 0)
    }
}
