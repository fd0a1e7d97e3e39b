//! Compares line by line, and pictures the first difference with a short diff.

use similar::{ChangeTag, TextDiff};

use super::RULE;
use crate::puzzle::fault::describe_character;
use crate::puzzle::{DiffRow, Fault, Picture, Side};
use crate::text::{self, Position};

/// Only so many lines are diffed, however long the output is.
const DIFFED_LINES: usize = 20;
const CONTEXT_LINES: usize = 1;
/// The most lines that are shown from each side.
const SHOWN_LINES: usize = 3;
const SHOWN_BYTES: usize = 64;
/// So many of those bytes come before the difference.
const BYTES_BEFORE_DIFFERENCE: usize = 42;
/// A character in UTF-8 has up to this many bytes after its first.
const MOST_CONTINUATION_BYTES: usize = 3;

/// Which whitespace counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Whitespace {
    AllCounts,
    /// That at the ends of lines is ignored, and so are blank lines at the end.
    TrailingIgnored,
}

/// Where two outputs first differ, counted from 0.
#[derive(Clone, Copy)]
struct Place {
    line: usize,
    byte: usize,
}

pub fn compare(expected: &[u8], found: &[u8], whitespace: Whitespace) -> Option<Fault> {
    let expected_lines = || split(expected, whitespace);
    let found_lines = || split(found, whitespace);
    let pairs = expected_lines().zip(found_lines());
    let index = pairs
        .take_while(|(expected, found)| expected == found)
        .count();
    let expected_line = expected_lines().nth(index);
    let found_line = found_lines().nth(index);

    let byte = common_prefix(
        expected_line.unwrap_or_default(),
        found_line.unwrap_or_default(),
    );
    let line = index + 1;
    let column = text::position(found_line.unwrap_or_default(), byte).column;
    let lines_before = text::count(index, "line");
    let message = match (expected_line, found_line) {
        (None, None) => return None,
        (Some(b""), None) if expected_lines().count() == line => {
            "the final newline is missing".into()
        }
        (None, Some(b"")) if found_lines().count() == line => {
            "the final newline is one too many".into()
        }
        (Some(_), None) => format!(
            "the output ends after {lines_before}, of {}",
            expected_lines().count()
        ),
        (None, Some(_)) => format!("the output goes on after the {lines_before} expected"),
        (Some(expected), Some(found)) => format!(
            "line {line} differs at column {column}: expected {}, found {}",
            describe_character(&expected[byte..]),
            describe_character(&found[byte..])
        ),
    };
    let skipped = index.saturating_sub(CONTEXT_LINES);
    let expected_window: Vec<_> = expected_lines().skip(skipped).take(DIFFED_LINES).collect();
    let found_window: Vec<_> = found_lines().skip(skipped).take(DIFFED_LINES).collect();
    let rows = diff(
        &expected_window,
        &found_window,
        skipped,
        Place { line: index, byte },
    );
    Some(
        Fault::new(RULE, message)
            .at(Position { line, column })
            .showing(Picture::Diff(rows)),
    )
}

/// An empty output has no lines.
fn split(output: &[u8], whitespace: Whitespace) -> impl Iterator<Item = &[u8]> {
    let trim = match whitespace {
        Whitespace::AllCounts => std::convert::identity,
        Whitespace::TrailingIgnored => <[u8]>::trim_ascii_end,
    };
    let output = trim(output);
    let lines = (!output.is_empty()).then(|| text::lines(output));
    lines.into_iter().flatten().map(trim)
}

/// In bytes, and never in the middle of a character.
fn common_prefix(expected: &[u8], found: &[u8]) -> usize {
    let same = expected
        .iter()
        .zip(found)
        .take_while(|(expected, found)| expected == found);
    character_start(found, same.count())
}

fn character_start(line: &[u8], offset: usize) -> usize {
    let continues_character =
        |index: usize| line.get(index).is_some_and(|byte| byte & 0xC0 == 0x80);
    let mut candidates = offset.saturating_sub(MOST_CONTINUATION_BYTES)..=offset;
    candidates
        .rfind(|&index| !continues_character(index))
        .unwrap_or(offset)
}

/// The rows around the first difference. Both lists of lines start after `skipped` lines.
fn diff(expected: &[&[u8]], found: &[&[u8]], skipped: usize, difference: Place) -> Vec<DiffRow> {
    let diff = TextDiff::configure().diff_slices(expected, found);
    let first_byte = difference.byte.saturating_sub(BYTES_BEFORE_DIFFERENCE);
    let mut rows: Vec<DiffRow> = Vec::new();
    for change in diff.iter_all_changes() {
        let side = match change.tag() {
            ChangeTag::Equal => Side::Both,
            ChangeTag::Delete => Side::Expected,
            ChangeTag::Insert => Side::Actual,
        };
        let index = skipped
            + change
                .new_index()
                .or(change.old_index())
                .unwrap_or_default();
        let bytes: &[u8] = change.value();
        if rows.iter().filter(|row| row.side == side).count() < SHOWN_LINES {
            let has_caret = side == Side::Actual && index == difference.line;
            let caret =
                has_caret.then(|| crop(&bytes[..difference.byte], first_byte).chars().count());
            rows.push(DiffRow {
                side,
                line: index + 1,
                text: crop(bytes, first_byte),
                caret,
            });
        }
        if side == Side::Both && rows.iter().any(|row| row.side != Side::Both) {
            break;
        }
    }
    rows
}

fn crop(line: &[u8], first_byte: usize) -> String {
    let start = character_start(line, first_byte.min(line.len()));
    let end = character_start(line, (start + SHOWN_BYTES).min(line.len()));
    let before = if start > 0 { "…" } else { "" };
    let after = if end < line.len() { "…" } else { "" };
    format!("{before}{}{after}", text::lossy(&line[start..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_difference_is_named() {
        use Whitespace::{AllCounts, TrailingIgnored};
        for (expected, found, whitespace, message) in [
            ("a\nb\n", "a \r\nb\n\n ", TrailingIgnored, None),
            (
                "a",
                " a",
                TrailingIgnored,
                Some("line 1 differs at column 1: expected `a`, found a space"),
            ),
            (
                "éà",
                "éè",
                AllCounts,
                Some("line 1 differs at column 2: expected `à` (U+00E0), found `è` (U+00E8)"),
            ),
            (
                "a\nb",
                "a",
                TrailingIgnored,
                Some("the output ends after 1 line, of 2"),
            ),
            (
                "",
                "a",
                TrailingIgnored,
                Some("the output goes on after the 0 lines expected"),
            ),
            ("a\n", "a", AllCounts, Some("the final newline is missing")),
            (
                "a",
                "a\n",
                AllCounts,
                Some("the final newline is one too many"),
            ),
        ] {
            let fault = compare(expected.as_bytes(), found.as_bytes(), whitespace);
            assert_eq!(fault.map(|fault| fault.message).as_deref(), message);
        }
    }
}
