//! Draws a fault as rustc draws an error.

use anstyle::{AnsiColor, Style};

use super::{BAD, BOLD, DIM, GOOD, MARGIN, paint, visible, visible_lines};
use crate::puzzle::{Case, DiffRow, Fault, Mark, Picture, Puzzle, Side};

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
    let shown = first_column..=first_column + length + 12;
    let mut here: Vec<(usize, &Mark)> = marks.iter().enumerate().collect();
    here.retain(|(_, mark)| mark.line == line && shown.contains(&mark.column));
    here.sort_by_key(|(_, mark)| mark.column);
    let look = |rank: usize| if rank == 0 { (BAD, "^") } else { (MARGIN, "-") };
    let (mut strokes, mut column, mut labels) = (String::new(), first_column, Vec::new());
    for (position, &(rank, mark)) in here.iter().enumerate() {
        let (style, stroke) = look(rank);
        strokes += &" ".repeat(mark.column.saturating_sub(column));
        strokes += &paint(style, stroke.repeat(mark.width));
        column = mark.column + mark.width;
        let label = paint(style, visible(&mark.label));
        if position + 1 == here.len() {
            strokes += &format!(" {label}");
        } else {
            labels.push(" ".repeat(mark.column - first_column) + &label);
        }
    }
    (!here.is_empty())
        .then_some(strokes)
        .into_iter()
        .chain(labels)
        .collect()
}

fn diff(rows: &[DiffRow]) -> String {
    let width = rows
        .iter()
        .map(|row| row.line.to_string().len())
        .max()
        .unwrap_or(0);
    let mut drawn = String::new();
    for row in rows {
        let (label, style): (_, Style) = match row.side {
            Side::Both => ("", DIM),
            Side::Expected => ("expected", AnsiColor::Green.on_default()),
            Side::Actual => ("found", AnsiColor::Red.on_default()),
        };
        let text = paint(style, visible(&row.text).replace(' ', "·"));
        drawn += &gutter(&format!("{label:>8} {:width$}", row.line), &text);
        if let Some(caret) = row.caret {
            drawn += &gutter(
                &" ".repeat(width + 9),
                &(" ".repeat(caret) + &paint(BAD, "^")),
            );
        }
    }
    drawn
}
