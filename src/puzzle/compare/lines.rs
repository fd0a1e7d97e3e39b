//! Compares line by line, and pictures the first difference with a short diff.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::RULE;
use crate::puzzle::fault::describe_character;
use crate::puzzle::{DiffRow, Fault, Picture, Side};
use crate::text;

/// Only so many lines are diffed, however long the output is.
const DIFFED_LINES: usize = 20;
const CONTEXT_LINES: usize = 1;
/// The most changed lines that are shown from each side.
const CHANGED_LINES: usize = 3;
const SHOWN_BYTES: usize = 64;

pub fn compare(expected: &[u8], actual: &[u8], exact: bool) -> Option<Fault> {
    let (wanted, got) = (split(expected, exact), split(actual, exact));
    let index = wanted
        .clone()
        .zip(got.clone())
        .take_while(|(a, b)| a == b)
        .count();
    let (want, have) = (wanted.clone().nth(index), got.clone().nth(index));
    let offset = want.zip(have).map_or(0, |(a, b)| common_prefix(a, b));
    let column = text::position(have.unwrap_or_default(), offset).1;
    let line = index + 1;
    let lines = |count| text::count(count, "line");
    let message = match (want, have) {
        (None, None) => return None,
        (Some(b""), None) if wanted.clone().count() == line => {
            "the final newline is missing".into()
        }
        (None, Some(b"")) if got.clone().count() == line => {
            "the final newline is one too many".into()
        }
        (Some(_), None) => {
            format!(
                "the output ends after {}, of {}",
                lines(index),
                wanted.clone().count()
            )
        }
        (None, Some(_)) => format!("the output goes on after the {} expected", lines(index)),
        (Some(want), Some(have)) => format!(
            "line {line} differs at column {column}: expected {}, found {}",
            describe_character(&want[offset..]),
            describe_character(&have[offset..])
        ),
    };
    let first = index.saturating_sub(CONTEXT_LINES);
    let window =
        |lines: &mut dyn Iterator<Item = _>| lines.skip(first).take(DIFFED_LINES).collect();
    let (wanted, got): (Vec<_>, Vec<_>) = (window(&mut { wanted }), window(&mut { got }));
    let rows = diff(&wanted, &got, first, (line, offset));
    Some(
        Fault::new(RULE, message)
            .at((line, column))
            .showing(Picture::Diff(rows)),
    )
}

fn split(output: &[u8], exact: bool) -> impl Iterator<Item = &[u8]> + Clone {
    let output = if exact {
        output
    } else {
        output.trim_ascii_end()
    };
    (text::lines(output).filter(move |_| !output.is_empty()))
        .map(move |line| if exact { line } else { line.trim_ascii_end() })
}

/// In bytes, and never in the middle of a character.
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    character_start(b, a.iter().zip(b).take_while(|(a, b)| a == b).count())
}

fn character_start(line: &[u8], offset: usize) -> usize {
    let continues = |at: &usize| line.get(*at).is_some_and(|byte| byte & 0xC0 == 0x80);
    (offset.saturating_sub(3)..=offset)
        .rfind(|at| !continues(at))
        .unwrap_or(offset)
}

fn diff(wanted: &[&[u8]], got: &[&[u8]], skipped: usize, wrong: (usize, usize)) -> Vec<DiffRow> {
    let diff = TextDiff::configure()
        .timeout(Duration::from_millis(50))
        .diff_slices(wanted, got);
    let from = wrong.1.saturating_sub(SHOWN_BYTES * 2 / 3);
    let mut rows: Vec<DiffRow> = Vec::new();
    for change in diff.iter_all_changes() {
        let (side, index, lines) = match change.tag() {
            ChangeTag::Equal => (Side::Both, change.new_index(), got),
            ChangeTag::Delete => (Side::Expected, change.old_index(), wanted),
            ChangeTag::Insert => (Side::Actual, change.new_index(), got),
        };
        let Some(index) = index else { continue };
        let (bytes, line) = (lines[index], skipped + index + 1);
        if rows.iter().filter(|row| row.side == side).count() < CHANGED_LINES {
            let caret = (side == Side::Actual && line == wrong.0)
                .then(|| crop(&bytes[..wrong.1], from).chars().count());
            rows.push(DiffRow {
                side,
                line,
                text: crop(bytes, from),
                caret,
            });
        }
        if side == Side::Both && rows.iter().any(|row| row.side != Side::Both) {
            break;
        }
    }
    rows
}

fn crop(line: &[u8], from: usize) -> String {
    let start = character_start(line, from.min(line.len()));
    let end = character_start(line, (start + SHOWN_BYTES).min(line.len()));
    let dots = |cut: bool| if cut { "…" } else { "" };
    format!(
        "{}{}{}",
        dots(start > 0),
        text::lossy(&line[start..end]),
        dots(end < line.len())
    )
}
