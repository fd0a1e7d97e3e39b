//! Inputs under the headings `Truthy` and `Falsy`.

use super::{Fit, Layout, arrows};
use crate::pasted::line::{Kind, Line};
use crate::pasted::table::{Cell, Row, Table};
use crate::pasted::{Refusal, header, literal};

/// Words that may stand beside `Truthy` in a heading that has no colon.
const HEADING_WORDS: &[&str] = &[
    "test",
    "tests",
    "case",
    "cases",
    "testcases",
    "input",
    "inputs",
    "examples",
    "instances",
    "values",
];

/// The expected value that a heading gives to the inputs below it.
fn truth_of(line: &Line) -> Option<bool> {
    let mut truths = header::words(line.text).filter_map(literal::truth);
    let truth = truths.next()?;
    if truths.next().is_some() {
        return None;
    }
    let is_plain = line
        .text
        .chars()
        .all(|next| next.is_alphabetic() || next.is_whitespace() || "#*:/-=".contains(next));
    let is_known =
        |word: &str| literal::truth(word).is_some() || header::is_one_of(word, HEADING_WORDS);
    let is_negated = header::words(line.text).any(|word| header::is_one_of(word, &["not", "non"]));
    let is_heading =
        line.kind == Kind::Heading && !is_negated && arrows::split(line.text).is_none();
    (is_heading || (is_plain && header::words(line.text).all(is_known))).then_some(truth)
}

/// Refuses `Truthy: 1, 2, 3`, which could be one input or three.
fn refuse_inputs_beside_heading(line: &Line) -> Result<(), Refusal> {
    match line.text.split_once(':') {
        Some((title, inputs))
            if header::is_one_of(title, &["truthy", "falsy", "falsey"])
                && !inputs.trim().is_empty() =>
        {
            Err(Refusal::new(
                line.number,
                "this heading has inputs beside it",
                "put each input on a line of its own, below the heading",
            ))
        }
        _ => Ok(()),
    }
}

pub fn read<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    for line in lines {
        refuse_inputs_beside_heading(line)?;
    }
    let Some(start) = lines.iter().position(|line| truth_of(line).is_some()) else {
        return Ok(Fit::Absent);
    };
    // In pairs and pictures, a plain `true` is an output.
    let has_content_above = lines[..start].iter().any(|line| line.kind == Kind::Content);
    let is_under_content = lines[..start]
        .last()
        .is_some_and(|line| line.kind == Kind::Content);
    if has_content_above
        && (is_under_content || start + 1 == lines.len())
        && lines[start].kind != Kind::Heading
    {
        return Ok(Fit::Absent);
    }
    let mut table = Table {
        inputs_end_lines: true,
        ..Table::default()
    };
    let sections: Vec<&[Line]> = lines[start..]
        .chunk_by(|_, next| truth_of(next).is_none())
        .collect();
    for section in &sections {
        let heading = &section[0];
        header::refuse_doubtful(heading)?;
        let expected = if truth_of(heading) == Some(true) {
            "true"
        } else {
            "false"
        };
        for line in &section[1..] {
            if line.kind == Kind::Content {
                table.rows.push(Row::new(
                    Cell::inline(line.number, line.text),
                    Cell::inline(line.number, expected),
                ));
            } else {
                table.skip(line)?;
            }
        }
    }
    if has_own_outputs(&table)? {
        return Ok(Fit::Absent);
    }
    for line in &lines[..start] {
        table.skip(line)?;
    }
    for section in sections {
        refuse_unclear_section(section)?;
    }
    Ok(Fit::Whole(Layout::Sections, table))
}

/// Whether the lines are whole cases, such as `4 -> true`, which the headings only sort.
fn has_own_outputs(table: &Table) -> Result<bool, Refusal> {
    let mut agreeing_count = 0;
    let mut first_arrow = None;
    for row in &table.rows {
        let Some(halves) = arrows::split(&row.inputs[0].text) else {
            continue;
        };
        let result = halves.right.split_whitespace().next().unwrap_or_default();
        if literal::truth(result).is_some() || matches!(result, "0" | "1") {
            agreeing_count += 1;
        }
        if literal::is_literal(halves.left) || literal::is_literal(halves.right) {
            first_arrow.get_or_insert(row.line);
        }
    }
    match first_arrow {
        None => Ok(false),
        Some(_) if agreeing_count == table.rows.len() => Ok(true),
        Some(line) => Err(Refusal::new(
            line,
            "this input has an arrow, but its heading already gives the output",
            "delete the arrow and what follows it, or put the input in quotes",
        )),
    }
}

fn refuse_unclear_section(section: &[Line]) -> Result<(), Refusal> {
    let means_more = |word: &str| header::is_one_of(word, &["larger", "longer", "bigger", "more"]);
    let is_other_section =
        |line: &&Line| line.kind == Kind::Heading && !header::words(line.text).any(means_more);
    if let Some(line) = section[1..].iter().find(is_other_section) {
        return Err(Refusal::new(
            line.number,
            "this heading does not say whether its inputs are truthy or falsy",
            "delete it, and any inputs below it that do not belong to the section",
        ));
    }
    let groups = section[1..].split(|line| line.kind != Kind::Content);
    let groups: Vec<&[Line]> = groups.filter(|group| !group.is_empty()).collect();
    let Some(first) = groups.first() else {
        return Err(Refusal::new(
            section[0].number,
            "this heading has no inputs below it",
            "add them, or delete the heading",
        ));
    };
    let is_grid = |group: &&[Line]| {
        group.len() > 1
            && group
                .iter()
                .all(|line| line.raw.trim_end().len() == group[0].raw.trim_end().len())
    };
    if groups.len() > 1 && groups.iter().filter(|group| is_grid(group)).count() > 1 {
        return Err(Refusal::new(
            first[0].number,
            "each group of lines here could be one input or several",
            "write each input on one line, and delete the blank lines between them",
        ));
    }
    Ok(())
}
