//! Values that take the lines below a label.

use super::line::{Kind, Line};
use super::table::{Cell, Table};
use super::{Refusal, header, literal};

/// A line with this many words is taken for a sentence.
const SENTENCE_WORDS: usize = 3;
const REMARK_WORDS: &[&str] = &["explanation", "note", "because", "reason"];

const MEND_REMARK: &str = "delete it, or put a code fence round the picture if it is part of that";

/// Makes a cell of the lines between one label and the next, without the decoration round them.
pub fn cell_below<'text>(
    label: &Line,
    lines: &[Line<'text>],
    table: &mut Table,
) -> Result<Cell<'text>, Refusal> {
    let start = lines
        .iter()
        .position(|line| line.kind != Kind::Blank)
        .unwrap_or(lines.len());
    let mut body = &lines[start..];
    if let Some((opener, rest)) = body.split_first()
        && opener.kind == Kind::Fence
    {
        table.skip(opener)?;
        let end = rest
            .iter()
            .position(|line| line.kind == Kind::Fence)
            .unwrap_or(rest.len());
        for line in &rest[end..] {
            table.skip(line)?;
        }
        body = &rest[..end];
    } else {
        body = without_trailer(body, table)?;
        refuse_remarks(body)?;
    }
    let raw_lines: Vec<&str> = body.iter().map(|line| line.raw).collect();
    let line = body.first().unwrap_or(label).number;
    if let [only] = body
        && only.raw.starts_with('`')
    {
        return Ok(Cell::inline(line, only.raw));
    }
    Ok(Cell {
        line,
        text: raw_lines.join("\n").into(),
    })
}

/// A rule or a heading at the end is part of the picture, unless a blank line or a fence parts them.
fn without_trailer<'lines, 'text>(
    lines: &'lines [Line<'text>],
    table: &mut Table,
) -> Result<&'lines [Line<'text>], Refusal> {
    let last_content = lines
        .iter()
        .rposition(|line| line.kind == Kind::Content)
        .unwrap_or(0);
    let is_break = |line: &Line| matches!(line.kind, Kind::Blank | Kind::Fence);
    let gap = lines[last_content..].iter().position(is_break);
    let (body, trailer) = lines.split_at(gap.map_or(lines.len(), |gap| last_content + gap));
    let is_drawn_with_rules = body.iter().any(|line| line.kind == Kind::Rule);
    for line in trailer {
        if line.kind == Kind::Rule && is_drawn_with_rules {
            return Err(doubtful_rule(line.number));
        }
        table.skip(line)?;
    }
    if let [value, last] = body
        && matches!(last.kind, Kind::Rule | Kind::Heading)
        && literal::is_literal(value.text)
    {
        table.skip(last)?;
        return Ok(&body[..1]);
    }
    Ok(body)
}

fn doubtful_rule(line: usize) -> Refusal {
    Refusal::new(
        line,
        "this rule could be part of the picture above it",
        MEND_REMARK,
    )
}

/// Refuses prose or a heading that would otherwise be taken into a picture.
fn refuse_remarks(lines: &[Line]) -> Result<(), Refusal> {
    let is_sentence = |line: &Line| {
        header::words(line.text)
            .filter(|word| word.len() > 1)
            .count()
            >= SENTENCE_WORDS
    };
    let is_text = lines.first().is_some_and(is_sentence);
    let is_under_value = lines
        .first()
        .is_some_and(|line| literal::is_literal(line.text));
    for (before, line) in lines.iter().zip(lines.iter().skip(1)) {
        let first_word = header::words(line.text).next().unwrap_or_default();
        let is_remark = header::is_one_of(first_word, REMARK_WORDS) && line.text.contains(':');
        let is_apart = before.kind == Kind::Blank;
        let is_prose = (is_apart || is_under_value || line.text.ends_with('.'))
            && is_sentence(line)
            && !is_text;
        let is_title = line.kind == Kind::Heading
            && (is_apart || header::is_one_of(first_word, &["example", "test", "case"]));
        if is_remark || is_prose || is_title || line.kind == Kind::Fence {
            return Err(Refusal::new(
                line.number,
                "this line could be a remark or part of the value above it",
                MEND_REMARK,
            ));
        }
    }
    Ok(())
}

/// Refuses a rule that ends every output but the last, since it may only part the cases.
pub fn refuse_parting_rules(table: &Table, lines: &[Line]) -> Result<(), Refusal> {
    let last_lines: Vec<&str> = table
        .rows
        .iter()
        .map(|row| row.output.text.lines().last().unwrap_or_default())
        .collect();
    let [first, between @ .., last] = &last_lines[..] else {
        return Ok(());
    };
    let output = &table.rows[0].output;
    let is_rule =
        |line: &&Line| line.number > output.line && line.raw == *first && line.kind == Kind::Rule;
    let last_is_rule = lines
        .iter()
        .any(|line| line.raw == *last && line.kind == Kind::Rule);
    match lines.iter().find(is_rule) {
        Some(rule) if !last_is_rule && between.iter().all(|line| line == first) => {
            Err(doubtful_rule(rule.number))
        }
        _ => Ok(()),
    }
}
