//! What a puzzle asks of an answer's source.

use anyhow::{Result, anyhow, ensure};
use regex::bytes::Regex;

use super::{Fault, Mark, Picture};
use crate::text;

/// How many characters are shown on each side of the place of a fault.
const CONTEXT: usize = 50;

/// The keys `entry`, `forbid` and `quine`.
#[derive(Debug, Default)]
pub struct SourceRules {
    /// The name that the function must have.
    pub entry: Option<String>,
    pub(super) forbidden: Vec<Regex>,
    /// The output must be the source.
    pub quine: bool,
}

impl SourceRules {
    /// The first place at which the source has something that is forbidden.
    pub fn find_forbidden(&self, source: &[u8]) -> Option<Fault> {
        let matches = self
            .forbidden
            .iter()
            .filter_map(|pattern| Some((pattern, pattern.find(source)?)));
        let (pattern, found) = matches.min_by_key(|(_, found)| found.start())?;
        let place = text::position(source, found.start());
        let line = text::lossy(text::lines(source).nth(place.line - 1)?);
        let skipped = place.column.saturating_sub(CONTEXT);
        let width = text::lossy(text::lines(found.as_bytes()).next()?)
            .chars()
            .count();
        let excerpt = Picture::Excerpt {
            first_line: place.line,
            first_column: skipped + 1,
            lines: vec![line.chars().skip(skipped).take(2 * CONTEXT).collect()],
            marks: vec![Mark {
                line: place.line,
                column: place.column,
                width: width.clamp(1, CONTEXT),
                label: "forbidden".into(),
            }],
        };
        Some(
            Fault::new(
                "forbid",
                format!("the source matches `{pattern}`, which is forbidden"),
            )
            .at(place)
            .showing(excerpt),
        )
    }
}

/// Returns the pattern as it is, if it is a regular expression.
pub fn check_pattern(pattern: &str) -> Result<String> {
    Regex::new(pattern).map_err(|error| {
        let message = error.to_string();
        anyhow!(
            "it is no regular expression ({}); a sign such as + or ( needs a \\ before it",
            message
                .lines()
                .last()
                .unwrap_or_default()
                .trim_start_matches("error: ")
        )
    })?;
    Ok(pattern.to_owned())
}

/// Returns the name as it is, if a function can have it.
pub fn check_entry(name: &str) -> Result<String> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_$".contains(letter);
    ensure!(
        name.chars().all(is_in_name) && name.starts_with(|letter: char| !letter.is_numeric()),
        "it is no function's name; write one such as p or solve"
    );
    Ok(name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_earliest_match_is_marked() {
        let forbidden = ["sort", r"\d"]
            .map(|pattern| Regex::new(pattern).unwrap())
            .into();
        let rules = SourceRules {
            forbidden,
            ..SourceRules::default()
        };
        let fault = rules.find_forbidden("a\né=1;sort".as_bytes()).unwrap();
        assert_eq!((fault.line, fault.column), (Some(2), Some(3)));
        assert!(rules.find_forbidden(b"sor").is_none());
    }
}
