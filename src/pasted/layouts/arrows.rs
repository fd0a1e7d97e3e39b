//! `5, 2 -> 25`

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{Fit, Layout, Misfits, columns, skip_all};
use crate::pasted::line::{Kind, Line, pattern};
use crate::pasted::literal::{self, LateTuple};
use crate::pasted::table::{Cell, Row, Table};
use crate::pasted::{Refusal, header, mask};

pub const ARROW_PATTERN: &str = "-+>|=+>|[~–—−]>|[→⇒⟶⟹↦➞]";
const SHORTEST_SPELLINGS: &[&str] = &["->", "=>", "~>", "→", "⇒", "⟶", "⟹", "↦", "➞"];

static ARROW: LazyLock<Regex> = LazyLock::new(|| pattern(ARROW_PATTERN));

/// A line cut at its first arrow.
pub struct Halves<'text> {
    pub left: &'text str,
    pub arrow: &'text str,
    pub right: &'text str,
}

/// Where the first arrow is that stands outside quotes and comments.
fn find(text: &str) -> Option<Range<usize>> {
    if !ARROW.is_match(text) {
        return None;
    }
    let arrow = ARROW.find(&mask::quotes(text))?.range();
    let before = &text[..arrow.start];
    let is_in_hash_comment =
        literal::parse(before, LateTuple::Argument).is_ok_and(|left| left.comment.starts_with('#'));
    let is_in_brackets =
        literal::is_literal(text) && !ARROW.is_match(&mask::quotes_and_brackets(text));
    let is_other_sign =
        before.ends_with('<') && !text[arrow.end..].starts_with(|next: char| !next.is_whitespace());
    (!is_in_hash_comment && !is_in_brackets && !is_other_sign).then_some(arrow)
}

pub fn split(text: &str) -> Option<Halves<'_>> {
    let arrow = find(text)?;
    Some(Halves {
        left: text[..arrow.start].trim(),
        right: text[arrow.end..].trim(),
        arrow: &text[arrow],
    })
}

pub fn read<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    let mut table = Table::default();
    let mut misfits = Misfits::default();
    let mut decoration = Vec::new();
    let mut without_arrow: Vec<&Line> = Vec::new();
    let mut first_arrow = None;
    let mut fitting = 0;
    let mut is_after_lone_input = false;
    for line in lines {
        let Some(halves) = split(line.text) else {
            is_after_lone_input = line.kind == Kind::Content;
            if is_after_lone_input {
                without_arrow.push(line);
            } else {
                decoration.push(line);
            }
            continue;
        };
        first_arrow.get_or_insert(halves.arrow);
        fitting += 1;
        let mut input = Cell::inline(line.number, halves.left);
        if halves.left.is_empty()
            && is_after_lone_input
            && let Some(before) = without_arrow.pop()
        {
            input = Cell::inline(before.number, before.text);
        }
        is_after_lone_input = false;
        if find(halves.right).is_some()
            || line.text.contains("->>") && halves.right.starts_with('>')
        {
            misfits.add(
                line.number,
                "this line has more than one arrow",
                "put text that holds an arrow in quotes, and give each case a line of its own",
            );
        }
        table
            .rows
            .push(Row::new(input, Cell::inline(line.number, halves.right)));
    }
    let Some(first_arrow) = first_arrow else {
        return Ok(Fit::Absent);
    };
    let mut names = Vec::new();
    let rows: Vec<[&str; 2]> = table
        .rows
        .iter()
        .map(|row| [&*row.inputs[0].text, &*row.output.text])
        .collect();
    let rows: Vec<&[&str]> = rows.iter().map(|row| &row[..]).collect();
    let first_line = table.rows[0].line;
    if let Some(&top) = without_arrow.first()
        && top.number < first_line
    {
        if columns::heads_a_table(top.text) {
            return Ok(Fit::Absent);
        }
        if header::are_column_names(top, &[top.text], &rows)? {
            names.push(without_arrow.remove(0));
        }
    } else if let Some(top) = lines.iter().find(|line| line.number == first_line)
        && header::are_column_names(top, rows[0], &rows[1..])?
    {
        names.push(top);
        table.rows.remove(0);
    }
    for line in without_arrow {
        misfits.add(
            line.number,
            "this line has no arrow",
            "write it as `input -> output` on one line, or delete it",
        );
    }
    let spelling = SHORTEST_SPELLINGS
        .iter()
        .find(|spelling| first_arrow.ends_with(**spelling));
    let layout = Layout::Arrows(spelling.unwrap_or(&"->"));
    skip_all(
        misfits.into_fit(fitting, layout, table),
        &decoration,
        &names,
    )
}
