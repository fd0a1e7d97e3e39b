//! One case's arguments, as they are typed on the command line.

use anyhow::{Result, anyhow, bail, ensure};

use super::column;
use super::literal::{self, Item, LateTuple, Literals, NotLiteral};
use crate::text;
use crate::value::Value;

/// Reads arguments as they would stand on the left of an arrow, in a file that has the case `like`.
///
/// With `like` empty, they are literals if they can be, and else one text.
pub fn read_input(typed: &str, like: &[Value]) -> Result<Vec<Value>> {
    let parsed = literal::parse(typed, LateTuple::Argument);
    let as_text = vec![Value::text(typed)];
    if let [Value::Text(_)] = like {
        return Ok(match parsed {
            Ok(literals) if is_one_quoted_text(&literals) => values(literals),
            _ => as_text,
        });
    }
    let literals = match parsed {
        Ok(literals) => literals,
        Err(reason) if like.is_empty() && reason != NotLiteral::TooDeep => return Ok(as_text),
        Err(NotLiteral::Bare) => return Err(unlike(typed, like)),
        Err(reason) => bail!(
            "cannot read the input: {}",
            column::refusal(1, reason).problem
        ),
    };
    if like.is_empty() {
        let is_text = literals.items.is_empty()
            || literals.has_leading_zero()
            || !literals.comment.is_empty();
        return Ok(if is_text { as_text } else { values(literals) });
    }
    if let [Value::List(examples)] = like {
        let is_bracketed = matches!(&literals.items[..], [item] if item.is_list());
        if !is_bracketed {
            let mut items = Vec::new();
            for item in literals.items {
                items.push(typed_like(item, examples.first(), typed)?);
            }
            return Ok(vec![Value::List(items)]);
        }
    }
    if literals.items.len() != like.len() {
        return Err(unlike(typed, like));
    }
    let items = literals.items.into_iter().zip(like);
    items
        .map(|(item, example)| typed_like(item, Some(example), typed))
        .collect()
}

/// Writes arguments on one line, so that [`read_input`] gives them back.
pub fn write_input(arguments: &[Value]) -> String {
    let written: Vec<String> = arguments.iter().map(write_value).collect();
    written.join(", ")
}

/// Writes one value as it would stand in a file of cases.
pub fn write_value(value: &Value) -> String {
    match value {
        Value::List(items) => {
            let written: Vec<String> = items.iter().map(write_value).collect();
            format!("[{}]", written.join(","))
        }
        // JSON writes these two as `\b` and `\f`, which a pasted text keeps as they stand.
        Value::Text(bytes) => {
            let json = text::lossy(&Value::text(bytes).to_json());
            let parts: Vec<String> = json
                .split("\\\\")
                .map(|part| part.replace("\\b", "\\x08").replace("\\f", "\\x0c"))
                .collect();
            parts.join("\\\\")
        }
        _ => text::lossy(&value.to_json()),
    }
}

fn is_one_quoted_text(literals: &Literals) -> bool {
    let is_quoted = matches!(&literals.items[..], [item] if item.is_quoted());
    is_quoted && literals.comment.is_empty()
}

fn values(literals: Literals) -> Vec<Value> {
    literals.items.into_iter().map(|item| item.value).collect()
}

/// Digits are text where the example is text.
fn typed_like(item: Item, example: Option<&Value>, typed: &str) -> Result<Value> {
    let source = &typed[item.span.clone()];
    if item.is_number() && matches!(example, Some(Value::Text(_))) {
        return Ok(Value::text(source));
    }
    ensure!(
        !item.has_leading_zero,
        "`{source}` has a leading zero: leave it out, or put the text in quotes"
    );
    Ok(item.value)
}

fn unlike(typed: &str, like: &[Value]) -> anyhow::Error {
    anyhow!(
        "cannot read `{}` as {}: write it like `{}`",
        text::shorten(typed, super::QUOTED_LENGTH),
        text::count(like.len(), "argument"),
        text::shorten(&write_input(like), super::QUOTED_LENGTH)
    )
}
