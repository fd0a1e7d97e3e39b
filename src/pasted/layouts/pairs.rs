//! An input on one line and its output on the next, with blank lines between the cases.

use super::{Fit, Layout, Misfits, pictures, skip_all};
use crate::pasted::line::{Kind, Line};
use crate::pasted::table::{Cell, Row, Table};
use crate::pasted::{Refusal, header};

/// An input and its output.
const LINES_OF_PAIR: usize = 2;

pub fn read<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    let mut decoration: Vec<&Line> = lines.iter().filter(|line| !line.has_words()).collect();
    let mut groups = Vec::new();
    for mut group in lines.split(|line| !line.has_words()) {
        if let Some((first, rest)) = group.split_first()
            && first.kind == Kind::Heading
            && group.len() != LINES_OF_PAIR
        {
            decoration.push(first);
            group = rest;
        }
        if !group.is_empty() {
            groups.push(group);
        }
    }
    let Some(&top) = groups.first() else {
        return Ok(Fit::Absent);
    };
    if pictures::is_head(&top[0]) {
        return Ok(Fit::Absent);
    }
    let texts = |group: &[Line<'text>]| group.iter().map(|line| line.text).collect::<Vec<_>>();
    let below: Vec<Vec<&str>> = groups[1..].iter().map(|group| texts(group)).collect();
    let below: Vec<&[&str]> = below.iter().map(Vec::as_slice).collect();
    let mut names = Vec::new();
    if top.len() <= LINES_OF_PAIR && header::are_column_names(&top[0], &texts(top), &below)? {
        names.extend(groups.remove(0));
    }
    // Two lines by themselves are as likely to be a sequence, or prose.
    if groups.len() == 1
        && names.is_empty()
        && (!top[0].text.starts_with(['[', '"']) || top[0].text.ends_with(','))
    {
        return Ok(Fit::Absent);
    }
    let mut table = Table {
        inputs_end_lines: true,
        ..Table::default()
    };
    let mut misfits = Misfits::default();
    for group in groups {
        match group {
            [input, _] if input.kind == Kind::Heading => misfits.add(
                input.number,
                "this line could be a heading or an input",
                "write the case as `input -> output`, with text in quotes",
            ),
            [input, output] => table.rows.push(Row::new(
                Cell::inline(input.number, input.text),
                Cell::inline(output.number, output.text),
            )),
            [input] => misfits.add(
                input.number,
                "this input has no output",
                "write its output on the next line, or delete it",
            ),
            _ => misfits.add(
                group[0].number,
                "this group has more lines than an input and an output",
                "put a blank line after each case, or label the values with `Input:` and `Output:`",
            ),
        }
    }
    let fitting = table.rows.len();
    skip_all(
        misfits.into_fit(fitting, Layout::Pairs, table),
        &decoration,
        &names,
    )
}
