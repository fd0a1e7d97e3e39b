//! One list of terms, and nothing else.

use super::{Fit, Layout};
use crate::pasted::line::{Kind, Line};
use crate::pasted::literal::{self, Item, LateTuple, NotLiteral};
use crate::pasted::table::{Cell, Row, Table};
use crate::pasted::{Refusal, column};

const FEWEST_TERMS: usize = 3;
/// Shorter lines with no comma at the end may be cases whose cells are parted by one space.
const FEWEST_TERMS_OF_WRAPPED_LINE: usize = 5;

pub fn read<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    let mut content: Vec<Line> = lines
        .iter()
        .filter(|line| line.kind == Kind::Content)
        .copied()
        .collect();
    let has_brackets = remove_outer_brackets(&mut content);
    let has_ellipsis = remove_ellipsis(&mut content);
    let mut table = Table::default();
    let mut term_counts = Vec::new();
    for line in &content {
        let literals = match literal::parse(line.text, LateTuple::Comment) {
            Ok(literals) if !literals.has_names() => literals,
            Err(reason) if reason != NotLiteral::Bare => {
                return Err(column::refusal(line.number, reason));
            }
            _ if table.rows.len() >= FEWEST_TERMS_OF_WRAPPED_LINE => {
                return Err(Refusal::new(
                    line.number,
                    "this line is not part of the sequence",
                    "delete it, or write only terms on it",
                ));
            }
            _ => return Ok(Fit::Absent),
        };
        term_counts.push(literals.items.len());
        for Item { span, .. } in literals.items {
            let index = Cell {
                line: line.number,
                text: table.rows.len().to_string().into(),
            };
            table
                .rows
                .push(Row::new(index, Cell::inline(line.number, &line.text[span])));
        }
    }
    if table.rows.len() < FEWEST_TERMS {
        return Ok(Fit::Absent);
    }
    let is_joined = content[..content.len() - 1]
        .iter()
        .all(|line| line.text.ends_with(','));
    let is_wrapped = term_counts[0] >= FEWEST_TERMS_OF_WRAPPED_LINE
        || term_counts.iter().all(|&count| count == 1);
    let is_one_list =
        has_brackets || is_joined || (is_wrapped && (has_ellipsis || is_rising(&table)));
    if !is_one_list {
        return Ok(Fit::Absent);
    }
    for line in lines.iter().filter(|line| line.kind != Kind::Content) {
        table.skip(line)?;
    }
    Ok(Fit::Whole(Layout::Sequence, table))
}

/// Takes off brackets that hold the whole list, but not those of `[1], [2]`.
fn remove_outer_brackets(lines: &mut [Line]) -> bool {
    let texts: Vec<&str> = lines.iter().map(|line| line.text).collect();
    let whole = texts.join("\n");
    let is_one_list = match literal::parse(&whole, LateTuple::Argument) {
        Ok(literals) => literals.items.len() == 1,
        Err(reason) => reason == NotLiteral::Ellipsis && whole.matches(['[', '(']).count() == 1,
    };
    if !is_one_list || !whole.starts_with(['[', '(']) || !whole.ends_with([']', ')']) {
        return false;
    }
    lines[0].text = &lines[0].text[1..];
    let last = &mut lines[lines.len() - 1];
    last.text = last.text[..last.text.len() - 1].trim_end();
    true
}

fn remove_ellipsis(lines: &mut [Line]) -> bool {
    let Some(last) = lines.last_mut() else {
        return false;
    };
    let Some(before) = last
        .text
        .strip_suffix("...")
        .or(last.text.strip_suffix('…'))
    else {
        return false;
    };
    last.text = before.trim_end();
    true
}

/// Terms that never fall are unlikely to be inputs and outputs in turn.
fn is_rising(table: &Table) -> bool {
    let terms: Option<Vec<f64>> = table
        .rows
        .iter()
        .map(|row| row.output.text.parse().ok())
        .collect();
    terms.is_some_and(|terms| terms.len() >= FEWEST_TERMS_OF_WRAPPED_LINE && terms.is_sorted())
}
