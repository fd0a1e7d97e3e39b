//! How an input becomes a function's arguments.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::case::without_final_newline;
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Arguments {
    /// One argument for each integer.
    Integers,
    /// The whole input as one string.
    Text,
    /// One string for each line.
    Lines,
    /// One JSON value on each line.
    Json,
}

impl Arguments {
    /// Each value as it is written, for a language that takes its input on the command line.
    pub fn words(self, input: &[u8]) -> Vec<String> {
        let whole = text::lossy(without_final_newline(input));
        match self {
            Arguments::Integers => whole.split_whitespace().map(str::to_owned).collect(),
            Arguments::Text => vec![whole],
            Arguments::Lines if input.is_empty() => Vec::new(),
            Arguments::Lines => whole.split('\n').map(str::to_owned).collect(),
            Arguments::Json => whole
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty())
                .map(str::to_owned)
                .collect(),
        }
    }

    /// Splitting a large input is wasted on a language that reads standard input.
    pub fn words_if(self, wanted: bool, input: &[u8]) -> Vec<String> {
        if wanted {
            self.words(input)
        } else {
            Vec::new()
        }
    }

    /// Each value as JSON.
    pub fn json(self, input: &[u8]) -> Result<Vec<String>> {
        self.words(input)
            .into_iter()
            .map(|word| self.encode(word))
            .collect()
    }

    fn encode(self, word: String) -> Result<String> {
        match self {
            Arguments::Text | Arguments::Lines => Ok(Value::from(word).to_string()),
            Arguments::Integers => {
                let sign = if word.starts_with('-') { "-" } else { "" };
                let digits = word.strip_prefix(['-', '+']).unwrap_or(&word);
                ensure!(
                    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()),
                    "`{}` is no integer; for a function, set `arguments` in puzzle.toml to \
                     \"text\", \"lines\" or \"json\"",
                    text::shorten(&word, 30)
                );
                let digits = digits.trim_start_matches('0');
                Ok(if digits.is_empty() {
                    "0".into()
                } else {
                    format!("{sign}{digits}")
                })
            }
            Arguments::Json => {
                let value: Value = serde_json::from_str(&word)
                    .with_context(|| format!("`{}` is not JSON", text::shorten(&word, 30)))?;
                // Wrappers know only the plainest escapes. Without any, long integers stay exact.
                Ok(if word.contains('\\') {
                    value.to_string()
                } else {
                    word
                })
            }
        }
    }
}
