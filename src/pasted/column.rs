//! Decides the type of a column of cells, and reads each cell as that type.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::line::pattern;
use super::literal::{self, DEEPEST_NESTING, Item, LateTuple, Literals, NotLiteral};
use super::table::Cell;
use super::{Refusal, header, mask};
use crate::value::Value;

const QUOTE_ALL: &str =
    "write it as a number, a list or quoted text, or put every cell of the column in quotes";

/// Words that stand for a value wherever they are beside literals.
const PLACEHOLDERS: &[&str] = &[
    "none",
    "null",
    "nil",
    "error",
    "undefined",
    "invalid",
    "impossible",
    "empty",
    "nothing",
    "anything",
    "nan",
    "inf",
    "infinity",
];

static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| pattern("^-?[1-9][0-9]{0,2}(,[0-9]{3})+$"));
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| pattern("^[A-Za-z_]+ ?= ?"));

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    /// An input with nothing after it on its line.
    LastInput,
    Output,
}

/// A cell that is made of literals.
struct LiteralCell<'text> {
    line: usize,
    literals: Literals<'text>,
}

/// A cell that is not made of literals, without its comment.
struct BareCell<'text> {
    line: usize,
    text: &'text str,
}

/// The values of each cell. An output always has exactly one.
pub fn read(cells: &[&Cell], role: Role) -> Result<Vec<Vec<Value>>, Refusal> {
    if let Some(pictures) = read_pictures(cells, role)? {
        return Ok(pictures);
    }
    let mut literal_cells = Vec::new();
    let mut bare_cells = Vec::new();
    for cell in cells {
        let line = cell.line;
        let text = cell.text.trim();
        match literal::parse(text, late_tuple(role)) {
            Ok(literals) => literal_cells.push(LiteralCell { line, literals }),
            Err(NotLiteral::Bare) => bare_cells.push(BareCell {
                line,
                text: without_comment(text),
            }),
            Err(reason) => return Err(refusal(line, reason)),
        }
    }
    if !bare_cells.is_empty() {
        refuse_words_for_values(&bare_cells, &literal_cells, role)?;
        return Ok(cells.iter().map(|cell| vec![as_text(&cell.text)]).collect());
    }
    read_literals(literal_cells, role)
}

fn late_tuple(role: Role) -> LateTuple {
    match role {
        Role::Input => LateTuple::Argument,
        Role::LastInput | Role::Output => LateTuple::Comment,
    }
}

pub fn refusal(line: usize, reason: NotLiteral) -> Refusal {
    match reason {
        NotLiteral::Bare => Refusal::new(
            line,
            "this has bare text where a value should be",
            QUOTE_ALL,
        ),
        NotLiteral::Alternatives => Refusal::new(
            line,
            "this gives a choice of values",
            "keep one of them, or delete the case",
        ),
        NotLiteral::Ellipsis => Refusal::new(
            line,
            "`...` leaves out part of a value",
            "write the value in full, or delete the case",
        ),
        NotLiteral::Unclosed => Refusal::new(
            line,
            "a bracket is not closed",
            "close it on this line, or put the text in quotes",
        ),
        NotLiteral::TooDeep => Refusal::new(
            line,
            format!("lists nest over the limit of {DEEPEST_NESTING} deep"),
            "delete the case, or put the text in quotes",
        ),
    }
}

fn without_comment(text: &str) -> &str {
    text[..mask::comment_start(text)].trim_end()
}

/// Reads a cell of a column of bare text.
fn as_text(cell: &str) -> Value {
    match without_comment(cell.trim()) {
        "\"\"" | "''" => Value::text(""),
        text => Value::text(text.replace('\u{a0}', " ")),
    }
}

/// If one cell is a picture, every cell of the column is text, just as it was written.
fn read_pictures(cells: &[&Cell], role: Role) -> Result<Option<Vec<Vec<Value>>>, Refusal> {
    let Some(picture) = cells
        .iter()
        .find(|cell| cell.is_several_lines() && !is_wrapped_value(&cell.text))
    else {
        return Ok(None);
    };
    for cell in cells {
        let first_line = cell.text.lines().next().unwrap_or_default();
        let Ok(literals) = literal::parse(first_line, LateTuple::Comment) else {
            continue;
        };
        let has_content = literals.source.contains(char::is_alphanumeric);
        let is_value = has_content && !literals.items.iter().all(Item::is_number);
        if is_value
            && (role != Role::Output || !cell.is_several_lines() || literals.items[0].is_boolean())
        {
            return Err(Refusal::new(
                picture.line,
                "these lines could be a picture or several values",
                "write each value of the case on one line, and a picture as quoted text with `\\n`",
            ));
        }
    }
    Ok(Some(
        cells
            .iter()
            .map(|cell| vec![Value::text(cell.text.replace('\u{a0}', " "))])
            .collect(),
    ))
}

/// Whether several lines are one list with commas, or arguments with names, and so no picture.
pub fn is_wrapped_value(text: &str) -> bool {
    match literal::parse(text, LateTuple::Argument) {
        Ok(literals) if literals.comment.is_empty() => {
            let is_one_list = literals.items.len() == 1 && text.contains(',');
            is_one_list || (literals.has_names() && !literals.names().contains(&None))
        }
        Ok(_) => false,
        Err(reason) => {
            reason != NotLiteral::Bare && text.trim_start().starts_with('[') && text.contains(',')
        }
    }
}

/// Whether bare text among numbers describes a number. `1F` and `2+3` do not: they are text.
fn describes_number(text: &str) -> bool {
    let is_word = header::words(text).any(|word| word.len() > 1)
        && !text.contains(|next: char| next.is_ascii_digit());
    let is_marked_up = text.starts_with(['~', '≈', '`', '*', '–', '?', '∞'])
        || text.ends_with(['.', ';', '*', '?']);
    is_word
        || is_marked_up
        || text.contains(char::is_whitespace)
        || text.contains(',')
        || matches!(text, "-" | "N/A" | "n/a")
}

/// Refuses a column with bare text unless the whole of it is plainly text.
fn refuse_words_for_values(
    bare_cells: &[BareCell],
    literal_cells: &[LiteralCell],
    role: Role,
) -> Result<(), Refusal> {
    let mut number_count = 0;
    let mut other_count = 0;
    for cell in literal_cells {
        if cell.literals.items.is_empty() || cell.literals.has_leading_zero() {
            continue;
        }
        if cell.literals.items.iter().all(Item::is_number) {
            number_count += 1;
        } else {
            other_count += 1;
        }
    }
    let first = &bare_cells[0];
    let distinct_count = bare_cells
        .iter()
        .map(|cell| cell.text)
        .collect::<HashSet<_>>()
        .len();
    let is_among_numbers =
        number_count >= distinct_count && bare_cells.iter().all(|cell| describes_number(cell.text));
    let is_placeholder = |cell: &BareCell| {
        header::words(cell.text).any(|word| header::is_one_of(word, PLACEHOLDERS))
    };
    let is_among_values = number_count + other_count > 0 && bare_cells.iter().all(is_placeholder);
    let is_among_others = other_count > 0 && other_count + number_count >= distinct_count;
    if is_among_numbers
        || is_among_values
        || is_among_others
        || are_broken_literals(bare_cells, role)
    {
        return Err(refusal(first.line, NotLiteral::Bare));
    }
    for cell in bare_cells {
        let is_remark = cell.text.starts_with("// ") && number_count + other_count > 0;
        let is_described_empty = matches!(
            cell.text,
            "(empty)" | "<empty>" | "[empty]" | "(empty string)" | "<empty string>" | "(nothing)"
        );
        if is_remark || is_described_empty {
            return Err(refusal(cell.line, NotLiteral::Bare));
        }
        if role == Role::Output && ends_in_aside(cell.text) {
            return Err(Refusal::new(
                cell.line,
                "the words in brackets could be a comment, or part of the text",
                "put `//` before a comment, or put every cell of the column in quotes",
            ));
        }
    }
    for cell in literal_cells {
        let literals = &cell.literals;
        let has_quotes =
            literals.items.iter().any(Item::is_quoted) && !matches!(literals.source, "\"\"" | "''");
        if has_quotes || literals.comment.starts_with(['#', '(']) {
            return Err(Refusal::new(
                cell.line,
                "the column is bare text, so the quotes or the comment here could be part of the text",
                "put every cell of the column in quotes",
            ));
        }
    }
    Ok(())
}

/// Whether a text ends with several words in brackets.
fn ends_in_aside(text: &str) -> bool {
    let aside = text
        .strip_suffix(')')
        .and_then(|text| text.rsplit_once(" ("));
    aside.is_some_and(|(_, aside)| header::words(aside).filter(|word| word.len() > 1).count() > 1)
}

/// Whether every bare cell sets out to be a list, quoted text or a named argument, as `[a, b]` does.
fn are_broken_literals(cells: &[BareCell], role: Role) -> bool {
    let all_start_with = |opener: char| cells.iter().all(|cell| cell.text.starts_with(opener));
    let are_lists = all_start_with('[') && cells.iter().any(|cell| cell.text.contains(','));
    let assignment = ASSIGNMENT.find(cells[0].text);
    let are_named = assignment.is_some_and(|name| {
        cells
            .iter()
            .all(|cell| cell.text.starts_with(name.as_str()))
    });
    are_lists || all_start_with('"') || (are_named && cells.len() > 1 && role != Role::Output)
}

fn read_literals(cells: Vec<LiteralCell>, role: Role) -> Result<Vec<Vec<Value>>, Refusal> {
    refuse_unlike_names(&cells, role)?;
    let width = cells[0].literals.items.len();
    let is_even = cells.iter().all(|cell| cell.literals.items.len() == width);
    let are_arguments = is_even && role != Role::Output;
    if cells.iter().any(|cell| cell.literals.has_leading_zero()) {
        return read_leading_zeros(&cells, are_arguments);
    }
    let with_several = || cells.iter().filter(|cell| cell.literals.items.len() > 1);
    if let Some(first) = with_several().next()
        && !are_arguments
        && with_several().all(|cell| THOUSANDS.is_match(cell.literals.source))
    {
        return Err(Refusal::new(
            first.line,
            "this could be one number or a list",
            "take the commas out of numbers, and put lists in brackets",
        ));
    }
    let is_quoted_column = cells.iter().all(|cell| {
        cell.literals.items.len() <= 1 && cell.literals.items.iter().all(Item::is_quoted)
    });
    for cell in &cells {
        let literals = &cell.literals;
        if literals.items.is_empty() && role == Role::Output {
            return Err(Refusal::no_output(cell.line));
        }
        if literals.items.is_empty() && (is_even || !is_quoted_column) {
            return Err(Refusal::new(
                cell.line,
                "this output has no input",
                "add its input (`\"\"` for the empty text, `[]` for the empty list), or delete the line",
            ));
        }
        let is_grouped =
            literals.has_comma_separator && literals.has_space_separator && !literals.has_names();
        let is_mixed =
            literals.items.iter().any(Item::is_list) && !literals.items.iter().all(Item::is_list);
        if is_grouped || (is_mixed && !is_even && role != Role::Output) {
            return Err(Refusal::new(
                cell.line,
                "it is not clear how these values are grouped",
                "put each list in brackets, and give every case as many values, between commas",
            ));
        }
    }
    let has_several = cells.iter().any(|cell| cell.literals.items.len() > 1);
    let has_several_lists = cells
        .iter()
        .any(|cell| cell.literals.items.len() > 1 && cell.literals.items.iter().any(Item::is_list));
    let mut column = Vec::new();
    for cell in cells {
        let mut values: Vec<Value> = cell
            .literals
            .items
            .into_iter()
            .map(|item| item.value)
            .collect();
        // Among lists without brackets, `[]` is the empty list and not a list that holds it.
        let is_whole_list = matches!(values[..], [Value::List(_)]) && !has_several_lists;
        if values.is_empty() {
            values = vec![Value::text("")];
        } else if has_several && !are_arguments && !is_whole_list {
            values = vec![Value::List(values)];
        }
        column.push(values);
    }
    Ok(column)
}

fn refuse_unlike_names(cells: &[LiteralCell], role: Role) -> Result<(), Refusal> {
    let Some(named) = cells.iter().find(|cell| cell.literals.has_names()) else {
        return Ok(());
    };
    if role == Role::Output {
        return Err(Refusal::new(
            named.line,
            "this output has a name in it",
            "delete the name, or put the whole output in quotes",
        ));
    }
    let names = named.literals.names();
    match cells.iter().find(|cell| cell.literals.names() != names) {
        None => Ok(()),
        Some(cell) => Err(Refusal::new(
            cell.line,
            format!(
                "the arguments are not named as they are on line {}",
                named.line
            ),
            "give every case the same names, in the same order",
        )),
    }
}

fn value_among_leading_zeros(line: usize) -> Refusal {
    Refusal::new(
        line,
        "a leading zero makes this column text, but this is a value",
        QUOTE_ALL,
    )
}

/// A leading zero makes text of its argument in `007, 2`, and otherwise of the whole cell.
fn read_leading_zeros(
    cells: &[LiteralCell],
    are_arguments: bool,
) -> Result<Vec<Vec<Value>>, Refusal> {
    for cell in cells {
        let literals = &cell.literals;
        let is_in_list = literals
            .items
            .iter()
            .any(|item| item.has_leading_zero && item.is_list());
        let is_thousands = literals.has_leading_zero() && THOUSANDS.is_match(literals.source);
        if is_in_list || (is_thousands && !are_arguments) {
            return Err(Refusal::new(
                cell.line,
                "digits with a leading zero could be a number or text here",
                "write a number without leading zeros or commas, and put text in quotes",
            ));
        }
    }
    let is_spaced = |cell: &LiteralCell| {
        cell.literals.has_space_separator
            && !cell.literals.has_names()
            && cell.literals.items.iter().all(Item::is_number)
    };
    let mut column = Vec::new();
    if !are_arguments || cells.iter().any(is_spaced) {
        for cell in cells {
            match &cell.literals.items[..] {
                [item] if item.is_quoted() => column.push(vec![item.value.clone()]),
                items if items.iter().all(Item::is_number) => {
                    column.push(vec![as_text(cell.literals.source)])
                }
                _ => {
                    return Err(value_among_leading_zeros(cell.line));
                }
            }
        }
        return Ok(column);
    }
    column.resize(cells.len(), Vec::new());
    for index in 0..cells[0].literals.items.len() {
        let is_text = cells
            .iter()
            .any(|cell| cell.literals.items[index].has_leading_zero);
        for (values, cell) in column.iter_mut().zip(cells) {
            let item = &cell.literals.items[index];
            if !is_text || item.is_quoted() {
                values.push(item.value.clone());
            } else if item.is_number() {
                values.push(Value::text(&cell.literals.source[item.span.clone()]));
            } else {
                return Err(value_among_leading_zeros(cell.line));
            }
        }
    }
    Ok(column)
}
