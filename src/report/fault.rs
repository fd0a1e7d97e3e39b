//! Draws a fault as rustc draws an error.

use anstyle::AnsiColor;

use super::{BAD, BOLD, DIM, GOOD, MARGIN, paint, visible, visible_lines};
use crate::puzzle::{Case, DiffRow, Fault, Mark, Picture, Puzzle, Side};

/// A mark may stand this far past the end of its line, where something is missing.
const COLUMNS_PAST_LINE: usize = 12;

pub fn validation(puzzle: &Puzzle, case: &Case, faults: &[Fault]) -> String {
    let subject = visible(format!("{} {}", puzzle.name, case.name).trim_end());
    if faults.is_empty() {
        return format!("{}: a right output for {subject}\n", paint(GOOD, "valid"));
    }
    format!(
        "{}{}: not a right output for {subject}\n",
        all(faults),
        paint(BAD, "invalid")
    )
}

pub fn all(faults: &[Fault]) -> String {
    faults.iter().map(one).collect()
}

fn one(fault: &Fault) -> String {
    let title = paint(BAD, format_args!("error[{}]", fault.rule));
    let mut drawn = format!("{title}: {}\n", paint(BOLD, visible_lines(&fault.message)));
    if let Some((line, column)) = fault.line.zip(fault.column) {
        drawn += &format!("{} line {line}, column {column}\n", paint(MARGIN, "  -->"));
    }
    match fault.picture.as_deref() {
        Some(Picture::Excerpt {
            first_line,
            first_column,
            lines,
            marks,
        }) => {
            let width = (first_line + lines.len()).to_string().len().max(2);
            for (line, number) in lines.iter().zip(*first_line..) {
                drawn += &gutter(&format!("{number:width$}"), &visible(line));
                for row in underline(marks, number, *first_column, line.chars().count()) {
                    drawn += &gutter(&" ".repeat(width), &row);
                }
            }
        }
        Some(Picture::Diff(rows)) => drawn += &diff(rows),
        None => {}
    }
    drawn
}

fn gutter(number: &str, text: &str) -> String {
    format!("{} {text}", paint(MARGIN, format_args!("{number} |")))
        .trim_end()
        .to_owned()
        + "\n"
}

/// The rows under one line: its marks with the last one's label, then the other labels.
fn underline(marks: &[Mark], line: usize, first_column: usize, length: usize) -> Vec<String> {
    let shown_columns = first_column..=first_column + length + COLUMNS_PAST_LINE;
    let is_shown = |mark: &&Mark| mark.line == line && shown_columns.contains(&mark.column);
    let mut shown: Vec<&Mark> = marks.iter().filter(is_shown).collect();
    if shown.is_empty() {
        return Vec::new();
    }
    shown.sort_by_key(|mark| mark.column);

    let mut strokes = String::new();
    let mut rows = Vec::new();
    let mut column = first_column;
    for (index, &mark) in shown.iter().enumerate() {
        let is_the_fault = std::ptr::eq(mark, &marks[0]);
        let style = if is_the_fault { BAD } else { MARGIN };
        let stroke = if is_the_fault { "^" } else { "-" };
        strokes += &" ".repeat(mark.column.saturating_sub(column));
        strokes += &paint(style, stroke.repeat(mark.width));
        column = mark.column + mark.width;
        let label = paint(style, visible(&mark.label));
        if index + 1 == shown.len() {
            strokes += &format!(" {label}");
        } else {
            rows.push(" ".repeat(mark.column - first_column) + &label);
        }
    }
    rows.insert(0, strokes);
    rows
}

fn diff(rows: &[DiffRow]) -> String {
    let width = rows
        .iter()
        .map(|row| row.line.to_string().len())
        .max()
        .unwrap_or(0);
    let mut drawn = String::new();
    for row in rows {
        let label = match row.side {
            Side::Both => "",
            Side::Expected => "expected",
            Side::Actual => "found",
        };
        let style = match row.side {
            Side::Both => DIM,
            Side::Expected => AnsiColor::Green.on_default(),
            Side::Actual => AnsiColor::Red.on_default(),
        };
        let text = paint(style, visible(&row.text).replace(' ', "·"));
        let margin = format!("{label:>8} {:width$}", row.line);
        drawn += &gutter(&margin, &text);
        if let Some(caret) = row.caret {
            drawn += &gutter(
                &" ".repeat(margin.len()),
                &(" ".repeat(caret) + &paint(BAD, "^")),
            );
        }
    }
    drawn
}
