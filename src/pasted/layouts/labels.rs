//! `Input: 3` and `Output: 6`, on one line or on several.

use std::sync::LazyLock;

use regex::Regex;

use super::arrows::ARROW_PATTERN;
use super::{Fit, Layout};
use crate::pasted::line::{Kind, Line, pattern};
use crate::pasted::table::{Cell, Row, Table};
use crate::pasted::{Refusal, column, header, literal, mask, picture};

const QUALIFIER: &str = r"(?:(?:sample|example|test|expected|possible|invalid)\s)?";
const OUTPUT_WORDS: &str = "outputs?|results?|expected|returns|out|o";
const NUMBER: &str = r"(?:\(s\))?(?<number>\s?#?[0-9]+)?";
const SEPARATOR: &str = r"\**\s*(?<separator>:(?:\*\*)?|[-–=](?:\s|$)|$)";
/// `I`, `in` and `out` are common in values too, so they are labels only if the first label is as short.
const LONGEST_SHORT_WORD: usize = 3;

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)^(?:#+\s|[-*•]\s)?\**{QUALIFIER}(?<word>inputs?|in|i|{OUTPUT_WORDS}){NUMBER}{SEPARATOR}"
    ))
});
static LATER_OUTPUT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)(?:[,;]|\s(?:{ARROW_PATTERN}|\|)\s*)?(?:^|\s)\**{QUALIFIER}(?<word>{OUTPUT_WORDS}){NUMBER}\**\s*(?::(?:\*\*)?|[-–=]\s)"
    ))
});

/// The label at the start of a line.
#[derive(Clone, Copy)]
struct Label<'text> {
    is_input: bool,
    is_short: bool,
    is_numbered: bool,
    has_separator: bool,
    /// The label as it is written.
    text: &'text str,
    /// What follows it on its line.
    value: &'text str,
}

/// An input's line, cut at the output label that it also holds.
struct SharedLine<'text> {
    input: &'text str,
    output: &'text str,
}

fn label<'text>(line: &Line<'text>) -> Option<Label<'text>> {
    if !LABEL.is_match(line.text) {
        return None;
    }
    let found = LABEL.captures(line.text)?;
    let word = &found["word"];
    let separator = &found["separator"];
    let is_short = word.len() <= LONGEST_SHORT_WORD;
    if is_short && !separator.starts_with(':') && (word.len() == 1 || !separator.starts_with('-')) {
        return None;
    }
    let (text, value) = line.text.split_at(found.get(0)?.end());
    Some(Label {
        is_input: word.starts_with(['i', 'I']),
        is_short,
        is_numbered: found.name("number").is_some(),
        has_separator: !separator.is_empty(),
        text,
        value: value.trim(),
    })
}

/// The value of a line such as `Input: 3`.
pub fn input_value<'text>(line: &Line<'text>) -> Option<&'text str> {
    let label = label(line)?;
    let is_case = label.is_input && !label.value.is_empty() && !header::is_name(label.value);
    (is_case && (!label.is_short || literal::is_literal(label.value))).then_some(label.value)
}

fn split_shared_line<'text>(label: &Label<'text>) -> Option<SharedLine<'text>> {
    let masked = mask::quotes(label.value);
    let mut candidates = LATER_OUTPUT.captures_iter(&masked);
    let found =
        candidates.find(|found| label.is_short || found["word"].len() > LONGEST_SHORT_WORD)?;
    let span = found.get(0)?.range();
    Some(SharedLine {
        input: &label.value[..span.start],
        output: &label.value[span.end..],
    })
}

pub fn read<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    let Some(first) = lines.iter().find_map(label) else {
        return Ok(Fit::Absent);
    };
    let label_in_style = |line: &Line<'text>| {
        label(line).filter(|label| {
            (first.is_short || !label.is_short) && (label.has_separator || !first.has_separator)
        })
    };
    let start = lines
        .iter()
        .position(|line| label(line).is_some())
        .unwrap_or(0);
    let groups: Vec<&[Line]> = lines[start..]
        .chunk_by(|_, next| label_in_style(next).is_none())
        .collect();
    let labels: Vec<Label> = groups.iter().filter_map(|group| label(&group[0])).collect();
    let input_count = labels.iter().filter(|label| label.is_input).count();
    let has_output = labels
        .iter()
        .any(|label| !label.is_input || split_shared_line(label).is_some());
    if !has_output {
        return Ok(without_outputs(&groups));
    }
    let is_above_columns =
        split_shared_line(&first).is_some_and(|shared| shared.input.trim().is_empty());
    let is_above_pairs = first.value.is_empty() && groups[0].len() == 1;
    let is_among_other_lines = lines[..start].iter().any(|line| line.kind == Kind::Content)
        && (first.is_short || !first.has_separator);
    if input_count == 0
        || (input_count == 1 && (is_above_columns || is_above_pairs || is_among_other_lines))
    {
        return Ok(Fit::Absent);
    }
    let mut table = Table::default();
    for line in &lines[..start] {
        skip_between_cases(line, &mut table)?;
    }
    let mut inputs: Vec<Cell> = Vec::new();
    let mut case_line = 0;
    for (group, label) in groups.iter().zip(&labels) {
        let top = &group[0];
        header::refuse_doubtful(&Line {
            text: label.text,
            ..*top
        })?;
        let mut output_text = label.value;
        if label.is_input {
            if inputs.is_empty() {
                case_line = top.number;
            } else if !label.is_numbered {
                return Err(Refusal::no_output(case_line));
            }
            let Some(shared) = split_shared_line(label) else {
                inputs.push(value(label.value, group, &mut table)?);
                continue;
            };
            inputs.push(Cell::inline(top.number, shared.input));
            output_text = shared.output.trim();
        } else if inputs.is_empty() {
            return Err(Refusal::new(
                top.number,
                "this output has no input",
                "write its input above it, or delete it",
            ));
        }
        // `Input 1` and `Input 2` are two arguments only if the output has no number.
        if inputs.len() > 1 && label.is_numbered {
            return Err(Refusal::no_output(case_line));
        }
        let output = value(output_text, group, &mut table)?;
        table.rows.push(Row {
            line: case_line,
            inputs: std::mem::take(&mut inputs),
            output,
        });
    }
    if !inputs.is_empty() {
        return Err(Refusal::no_output(case_line));
    }
    picture::refuse_parting_rules(&table, lines)?;
    Ok(Fit::Whole(Layout::Labels, table))
}

/// Input labels alone may stand above pictures, but must not be read as the cells of a table.
fn without_outputs<'text>(groups: &[&[Line]]) -> Fit<'text> {
    let top = &groups[0][0];
    if input_value(top).is_none() || label(top).is_some_and(|label| label.is_short) {
        return Fit::Absent;
    }
    Fit::Partial {
        refusal: Refusal::no_output(top.number),
        fitting: groups.len(),
        unfitting: 0,
    }
}

/// Passes over decoration, and over a title such as `Example 2`.
fn skip_between_cases(line: &Line, table: &mut Table) -> Result<(), Refusal> {
    let mut words = header::words(line.text).peekable();
    let is_title = words.peek().is_some()
        && words.all(|word| {
            header::is_one_of(
                word,
                &["example", "examples", "test", "tests", "case", "cases"],
            )
        });
    let kind = if is_title { Kind::Heading } else { line.kind };
    table.skip(&Line { kind, ..*line })
}

/// The value of the label that starts `group`. `inline` is the part of it on the label's own line.
fn value<'text>(
    inline: &'text str,
    group: &[Line<'text>],
    table: &mut Table,
) -> Result<Cell<'text>, Refusal> {
    let top = &group[0];
    let below = &group[1..];
    if inline.is_empty() {
        return picture::cell_below(top, below, table);
    }
    let adjacent_count = below
        .iter()
        .take_while(|line| line.kind == Kind::Content)
        .count();
    let (adjacent, after) = below.split_at(adjacent_count);
    let joined = join(inline, top, adjacent);
    let unread = if joined.is_some() { after } else { below };
    for line in unread {
        skip_between_cases(line, table)?;
    }
    Ok(match joined {
        Some(text) => Cell {
            line: top.number,
            text: text.into(),
        },
        None => Cell::inline(top.number, inline),
    })
}

/// Joins a value to the lines below it, if they continue its list or are lined up under it.
fn join(inline: &str, top: &Line, adjacent: &[Line]) -> Option<String> {
    if adjacent.is_empty() {
        return None;
    }
    let mut parts = vec![inline];
    parts.extend(adjacent.iter().map(|line| line.raw));
    let wrapped = parts.join("\n");
    if column::is_wrapped_value(&wrapped) {
        return Some(wrapped);
    }
    let margin = " ".repeat(top.raw[..top.raw.rfind(inline)?].chars().count());
    parts.truncate(1);
    for line in adjacent {
        parts.push(line.raw.strip_prefix(&margin)?);
    }
    let is_remark = parts[1].trim_start().starts_with("//") || parts[1].starts_with("or ");
    (!is_remark).then(|| parts.join("\n"))
}
