//! Lines of column names.

use super::line::Line;
use super::{Refusal, literal};

const INPUT_NAMES: &[&str] = &["input", "inputs", "in"];
const OUTPUT_NAMES: &[&str] = &["output", "outputs", "out", "result", "results", "expected"];
/// Words that may stand beside a name, as in "Sample input string".
const QUALIFIERS: &[&str] = &[
    "sample", "example", "test", "possible", "invalid", "valid", "the", "string", "text", "list",
    "array", "number", "value", "word",
];
/// Words that say that the cases below are not the only right ones, or are not cases at all.
const DOUBTFUL_WORDS: &[&str] = &["possible", "invalid", "undefined", "unspecified"];

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|next: char| !next.is_alphabetic())
        .filter(|word| !word.is_empty())
}

pub fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

fn says(text: &str, names: &[&str]) -> bool {
    words(text).any(|word| is_one_of(word, names))
}

/// Whether the text names an input or an output, and says little else.
pub fn is_name(text: &str) -> bool {
    let before_remark = text.split('(').next().unwrap_or(text);
    let is_known = |word: &str| {
        word.len() == 1
            || [INPUT_NAMES, OUTPUT_NAMES, QUALIFIERS]
                .iter()
                .any(|names| is_one_of(word, names))
    };
    is_words(text) && mentions_name(before_remark) && words(before_remark).all(is_known)
}

pub fn mentions_name(text: &str) -> bool {
    says(text, INPUT_NAMES) || says(text, OUTPUT_NAMES)
}

pub fn is_words(cell: &str) -> bool {
    let cell = cell.trim_start_matches(['*', '`', '<', '[', '(']);
    cell.starts_with(char::is_alphabetic) && !literal::is_literal(cell)
}

/// Which of the names heads the expected values.
pub fn output_column(names: &[&str]) -> Option<usize> {
    let is_output = |name: &&str| says(name, OUTPUT_NAMES);
    let plain = names
        .iter()
        .position(|name| is_output(name) && is_name(name));
    plain.or_else(|| names.iter().position(is_output))
}

/// Whether the cells of the first line are column names. `below` has the cells of the other lines.
pub fn are_column_names(line: &Line, cells: &[&str], below: &[&[&str]]) -> Result<bool, Refusal> {
    let name_count = cells.iter().filter(|cell| is_name(cell)).count();
    let has_literal = cells.iter().any(|cell| literal::is_literal(cell));
    if has_literal || (name_count == 0 && !cells.iter().all(|cell| is_words(cell))) {
        return Ok(false);
    }
    if name_count == cells.len() || name_count > 1 {
        return Ok(true);
    }
    let is_literal_column = |index: usize| {
        let mut column = below.iter().map(|row| row.get(index));
        !below.is_empty() && column.all(|cell| cell.is_some_and(|cell| literal::is_literal(cell)))
    };
    let width = below.first().map_or(0, |row| row.len());
    let literal_count = (0..width).filter(|&index| is_literal_column(index)).count();
    let is_title = cells.len() == 1;
    if literal_count > 0 && (literal_count == width || !is_title) {
        return Ok(true);
    }
    let is_capitalised = |cell: &&str| cell.trim_start_matches('*').starts_with(char::is_uppercase);
    if name_count > 0 && cells.iter().all(is_capitalised) {
        return Ok(true);
    }
    if name_count > 0 || (says(line.text, &["input"]) && says(line.text, &["output"])) {
        return Err(Refusal::new(
            line.number,
            "this line could be column names or a case",
            "delete it if it names the columns, or else put the text of every case in quotes",
        ));
    }
    Ok(false)
}

pub fn refuse_doubtful(line: &Line) -> Result<(), Refusal> {
    match words(line.text).find(|word| is_one_of(word, DOUBTFUL_WORDS)) {
        None => Ok(()),
        Some(word) => Err(Refusal::new(
            line.number,
            format!("`{word}` says that the cases below may not have one right output"),
            "keep only the cases that have one right output, and delete this line",
        )),
    }
}
