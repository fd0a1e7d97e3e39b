//! Tables whose cells are parted by bars, by a colon, or by tabs and runs of spaces.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::{Fit, Layout, Misfits, skip_all};
use crate::pasted::line::{self, Kind, Line, pattern};
use crate::pasted::table::{Cell, Row, Table};
use crate::pasted::{Refusal, header, literal, mask};

/// An input and an output.
const FEWEST_CELLS: usize = 2;
/// A lone line with more cells than this is more likely a sequence than a case.
const MOST_CELLS_OF_LONE_CASE: usize = 3;

static BAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"[|│]"));
static SPACED_BAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|\s)[|│](?:\s|$)"));
static COLON: LazyLock<Regex> = LazyLock::new(|| pattern(r":\s"));
static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s{2,}|\t"));

/// A line cut into cells.
struct SplitLine<'lines, 'text> {
    line: &'lines Line<'text>,
    cells: Vec<&'text str>,
}

pub fn read_bars<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    read(
        lines,
        Layout::Bars,
        split_at_bars,
        "part its cells with `|`, and put text that holds a bar in quotes",
    )
}

pub fn read_colons<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    read(
        lines,
        Layout::Colons,
        split_at_colon,
        "write it as `input: output`, and put text that holds a colon in quotes",
    )
}

pub fn read_spaced<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    read(
        lines,
        Layout::Columns,
        split_at_gaps,
        "put two spaces between its cells and nowhere else, or delete it",
    )
}

/// Whether a line names columns in a way that a file of arrows cannot, so that any arrows or
/// colons below it are inside cells.
pub fn heads_a_table(text: &str) -> bool {
    let masked = mask::quotes(text);
    let names = split_at_gaps(&masked);
    let has_later_column =
        header::output_column(&names).is_some_and(|index| index > 0 && index + 1 < names.len());
    let has_named_bars = masked.contains('|') && header::mentions_name(&masked);
    has_later_column || has_named_bars
}

fn cut<'text>(text: &'text str, masked: &str, separator: &Regex) -> Vec<&'text str> {
    let mut cells = Vec::new();
    let mut start = 0;
    for found in separator.find_iter(masked) {
        // A gap before a `//` comment ends the copy, and parts no cells.
        if found.end() == masked.len()
            && masked.len() < text.len()
            && found.as_str().trim().is_empty()
        {
            break;
        }
        cells.push(line::without_ticks(text[start..found.start()].trim()));
        start = found.end();
    }
    cells.push(line::without_ticks(text[start..].trim()));
    cells
}

fn split_at_bars(text: &str) -> Vec<&str> {
    if !BAR.is_match(text) {
        return vec![text];
    }
    let masked = mask::quotes(text);
    let mut cells = cut(text, &masked, &BAR);
    let is_closed =
        cells.len() > FEWEST_CELLS && cells.first() == Some(&"") && cells.last() == Some(&"");
    if is_closed {
        cells.pop();
        cells.remove(0);
    }
    // In `a|b   3`, the bar is part of the text.
    let is_plain = cells.iter().all(|cell| literal::is_literal(cell)) || !GAP.is_match(&masked);
    if !is_closed && !is_plain && !SPACED_BAR.is_match(&masked) {
        return vec![text];
    }
    without_comment_cells(cells)
}

fn split_at_colon(text: &str) -> Vec<&str> {
    if !COLON.is_match(text) {
        return vec![text];
    }
    let masked = mask::quotes_and_brackets(text);
    let cells = cut(text, &masked, &COLON);
    if cells.len() <= FEWEST_CELLS {
        return cells;
    }
    match COLON.find(&masked) {
        Some(colon) if literal::is_literal(&text[colon.end()..]) => {
            vec![cells[0], &text[colon.end()..]]
        }
        _ => vec![text],
    }
}

fn split_at_gaps(text: &str) -> Vec<&str> {
    if !GAP.is_match(text) {
        return vec![text];
    }
    let mut masked = mask::quotes_and_brackets(text);
    // The spaces in `1,  2` only line up the numbers.
    let is_padding = |gap: &regex::Match| {
        let before = masked[..gap.start()].strip_suffix(',');
        let is_after_value = before.is_some_and(|before| {
            before.ends_with(|last: char| last.is_ascii_digit() || last == '_')
        });
        is_after_value || masked[gap.end()..].starts_with(", ")
    };
    let padding: Vec<_> = GAP
        .find_iter(&masked)
        .filter(is_padding)
        .map(|gap| gap.range())
        .collect();
    for gap in padding {
        masked.replace_range(gap.clone(), &"_".repeat(gap.len()));
    }
    without_comment_cells(cut(text, &masked, &GAP))
}

/// Drops what a separator has cut from a comment that follows a literal.
fn without_comment_cells(mut cells: Vec<&str>) -> Vec<&str> {
    let starts_comment = |index: &usize| {
        let cell = cells[*index];
        let before = cells[index - 1];
        let is_remark = cell.starts_with('(') && cell.ends_with(')') && !literal::is_literal(cell);
        (cell.starts_with("# ") || is_remark || before.contains(" # "))
            && literal::is_literal(before)
    };
    if let Some(index) = (FEWEST_CELLS..cells.len()).find(starts_comment) {
        cells.truncate(index);
    }
    cells
}

fn commonest_width(rows: &[SplitLine]) -> usize {
    let mut counts = BTreeMap::new();
    for row in rows.iter().filter(|row| row.cells.len() >= FEWEST_CELLS) {
        *counts.entry(row.cells.len()).or_insert(0) += 1;
    }
    let commonest = counts.keys().rev().max_by_key(|width| counts[*width]);
    commonest.copied().unwrap_or(FEWEST_CELLS)
}

/// Whether a cell starts or ends with a sign that could be meant as an arrow.
fn is_beside_a_sign(cell: &str) -> bool {
    let ends = [cell.split(' ').next(), cell.rsplit(' ').next()];
    ends.into_iter()
        .flatten()
        .any(|word| [">", ">>", "-", "–", "=", "=="].contains(&word))
}

fn read<'text>(
    lines: &[Line<'text>],
    layout: Layout,
    split: fn(&str) -> Vec<&str>,
    fix: &str,
) -> Result<Fit<'text>, Refusal> {
    let mut decoration = Vec::new();
    let mut rows = Vec::new();
    for line in lines {
        let cells = split(line.text);
        if line.kind == Kind::Content || (line.kind == Kind::Heading && cells.len() >= FEWEST_CELLS)
        {
            rows.push(SplitLine { line, cells });
        } else {
            decoration.push(line);
        }
    }
    let fitting = rows
        .iter()
        .filter(|row| row.cells.len() >= FEWEST_CELLS)
        .count();
    if fitting == 0 || (layout == Layout::Colons && heads_a_table(rows[0].line.text)) {
        return Ok(Fit::Absent);
    }
    if let [only] = &rows[..]
        && only.cells.len() > MOST_CELLS_OF_LONE_CASE
    {
        return Ok(Fit::Absent);
    }
    let below: Vec<&[&str]> = rows[1..].iter().map(|row| &row.cells[..]).collect();
    let is_mostly_split = fitting >= rows.len() - fitting;
    let mut names = Vec::new();
    let mut name_cells = Vec::new();
    if is_mostly_split && header::are_column_names(rows[0].line, &rows[0].cells, &below)? {
        let top = rows.remove(0);
        names.push(top.line);
        name_cells = top.cells;
    }
    let named_output = header::output_column(&name_cells);
    if named_output == Some(0) && name_cells.len() >= FEWEST_CELLS {
        return Err(Refusal::new(
            names[0].number,
            "the output column comes before the inputs",
            "move it after them",
        ));
    }
    let commented_output = named_output.filter(|index| index + 1 < name_cells.len());
    let width = if name_cells.len() >= FEWEST_CELLS && layout != Layout::Columns {
        name_cells.len()
    } else {
        commonest_width(&rows)
    };
    let output_index = commented_output.unwrap_or(width - 1);
    let mut table = Table::default();
    let mut misfits = Misfits::default();
    for row in &rows {
        let number = row.line.number;
        let is_complete = match commented_output {
            Some(index) => row.cells.len() > index,
            None => row.cells.len() == width,
        };
        if row.cells == name_cells {
            names.push(row.line);
        } else if !is_complete {
            misfits.add(
                number,
                "this line does not have as many cells as the others",
                fix,
            );
        } else {
            let inputs = row.cells[..output_index]
                .iter()
                .map(|cell| Cell::inline(number, cell))
                .collect();
            let output = Cell::inline(number, row.cells[output_index]);
            table.rows.push(Row {
                line: number,
                inputs,
                output,
            });
        }
    }
    if misfits.count == 0
        && name_cells.len() >= FEWEST_CELLS
        && commented_output.is_none()
        && width > name_cells.len()
    {
        misfits.add(
            names[0].number,
            "the lines below have more cells than there are names",
            "name every column, or delete this line if the last cell is the output",
        );
    }
    let has_sign_in_column = |index| {
        rows.iter().all(|row| {
            row.cells
                .get(index)
                .is_some_and(|cell: &&str| is_beside_a_sign(cell))
        })
    };
    if layout == Layout::Columns
        && let Some(first) = rows.first()
        && (0..=output_index).any(has_sign_in_column)
    {
        misfits.add(
            first.line.number,
            "the sign on each line could part the cells, or belong to one",
            "write `->` in its place, or put the text in quotes",
        );
    }
    skip_all(
        misfits.into_fit(fitting, layout, table),
        &decoration,
        &names,
    )
}
