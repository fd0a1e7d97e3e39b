//! `n = 3`, `3:` or `Input: 3`, and then the lines of a picture.

use super::{Fit, Layout, arrows, labels};
use crate::pasted::line::{self, Kind, Line};
use crate::pasted::literal::{self, LateTuple};
use crate::pasted::table::{Cell, Row, Table};
use crate::pasted::{Refusal, picture};

/// How the line above a picture gives the input.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Style {
    Named,
    Colon,
    Arrow,
    Label,
}

/// The line above a picture.
struct Head<'text> {
    style: Style,
    input: &'text str,
}

pub fn is_head(line: &Line) -> bool {
    head(line).is_some()
}

fn head<'text>(line: &Line<'text>) -> Option<Head<'text>> {
    let mut style = Style::Named;
    let mut input = line.text.trim_start_matches("# ").trim_matches('*');
    if let Some(value) = labels::input_value(line) {
        return Some(Head {
            style: Style::Label,
            input: value,
        });
    } else if let Some(before) = input.strip_suffix(':') {
        style = Style::Colon;
        input = line::without_ticks(before.trim());
    } else if let Some(halves) = arrows::split(input)
        && halves.right.is_empty()
    {
        style = Style::Arrow;
        input = halves.left;
    }
    let literals = literal::parse(input, LateTuple::Argument).ok()?;
    if literals.items.first()?.name.is_some() {
        return Some(Head {
            style: Style::Named,
            input,
        });
    }
    let has_content = input.contains(|next: char| next.is_alphanumeric() || next == '"')
        || input.starts_with('[');
    (style != Style::Named && has_content && line.kind == Kind::Content)
        .then_some(Head { style, input })
}

/// Whether a line is a whole case in another layout, such as `3 -> 9` or `3: 9`.
fn is_one_line_case(line: &Line) -> bool {
    let is_arrow = arrows::split(line.text).is_some_and(|halves| literal::is_literal(halves.left));
    is_arrow
        || line
            .text
            .split_once(": ")
            .is_some_and(|(input, _)| literal::is_literal(input))
}

pub fn read<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    let Some(start) = lines.iter().position(|line| line.kind == Kind::Content) else {
        return Ok(Fit::Absent);
    };
    let Some(first) = head(&lines[start]) else {
        return Ok(Fit::Absent);
    };
    let mut table = Table::default();
    for line in &lines[..start] {
        table.skip(line)?;
    }
    let is_in_style = |line: &Line| head(line).is_some_and(|head| head.style == first.style);
    let groups: Vec<&[Line]> = lines[start..]
        .chunk_by(|_, next| !is_in_style(next))
        .collect();
    let ends_in_blank = |group: &&[Line]| group.last().is_some_and(|line| line.kind == Kind::Blank);
    let is_spaced = groups[..groups.len() - 1].iter().any(ends_in_blank);
    let mut is_after_break = true;
    for group in groups {
        let top = &group[0];
        let body = &group[1..];
        if is_spaced && !is_after_break {
            return Err(Refusal::new(
                top.number,
                "this line could be an input or part of the picture above it",
                "put a blank line before it, or label every case with `Input:` and `Output:`",
            ));
        }
        is_after_break = group.last().is_some_and(|line| line.kind != Kind::Content);
        refuse_other_cases(group)?;
        let output = picture::cell_below(top, body, &mut table)?;
        if output.text.is_empty() {
            return Err(Refusal::no_output(top.number));
        }
        let input = head(top).map_or(top.text, |head| head.input);
        table
            .rows
            .push(Row::new(Cell::inline(top.number, input), output));
    }
    picture::refuse_parting_rules(&table, lines)?;
    Ok(Fit::Whole(Layout::Pictures, table))
}

/// Refuses a case in another style that would otherwise be taken into a picture.
fn refuse_other_cases(group: &[Line]) -> Result<(), Refusal> {
    let body = &group[1..];
    let mut content = body
        .iter()
        .filter(|line| line.kind == Kind::Content)
        .peekable();
    if content.peek().is_some() && content.all(is_one_line_case) {
        return Err(Refusal::new(
            group[0].number,
            "the lines below this one could be cases or a picture",
            "write all the inputs of each case on its own line, before the arrow",
        ));
    }
    for (before, line) in body.iter().zip(body.iter().skip(1)) {
        if before.kind == Kind::Blank && (is_head(line) || is_one_line_case(line)) {
            return Err(Refusal::new(
                line.number,
                "this line could be an input or part of the picture above it",
                "write every input as the first is written, with its output on the lines below",
            ));
        }
    }
    Ok(())
}
