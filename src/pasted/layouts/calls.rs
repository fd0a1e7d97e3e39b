//! `f(5, 2) = 25`

use std::sync::LazyLock;

use regex::Regex;

use super::arrows::{self, ARROW_PATTERN};
use super::{Fit, Layout, Misfits, skip_all};
use crate::pasted::line::{Kind, Line, pattern};
use crate::pasted::table::{Cell, Row, Table};
use crate::pasted::{Refusal, header, literal, mask};

static CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"^(?<name>[A-Za-z_α-ω][A-Za-z0-9_]*)\((?<arguments>.*?)\)\s*(?:{ARROW_PATTERN}|=+)"
    ))
});

/// The parts of a line that is a call.
struct Call<'text> {
    name: &'text str,
    arguments: &'text str,
    result: &'text str,
}

fn parse(text: &str) -> Option<Call<'_>> {
    if !text.starts_with(char::is_alphabetic) || !text.contains('(') {
        return None;
    }
    let masked = mask::quotes(text);
    let found = CALL.captures(&masked)?;
    Some(Call {
        name: text.get(found.name("name")?.range())?,
        arguments: text.get(found.name("arguments")?.range())?,
        result: text.get(found.get(0)?.end()..)?,
    })
}

pub fn read<'text>(lines: &[Line<'text>]) -> Result<Fit<'text>, Refusal> {
    let mut table = Table::default();
    let mut misfits = Misfits::default();
    let mut decoration = Vec::new();
    let mut names = Vec::new();
    let mut function = None;
    for line in lines {
        let Some(call) = parse(line.text) else {
            if line.kind != Kind::Content {
                decoration.push(line);
            } else if function.is_none() && names.is_empty() && header::is_name(line.text) {
                names.push(line);
            } else if arrows::split(line.text).is_some() && !line.text.contains('(') {
                // The calls are only some of the inputs, in a file of arrows.
                return Ok(Fit::Absent);
            } else {
                misfits.add(
                    line.number,
                    "this line is not a call",
                    "write it as `f(input) = output`, or delete it",
                );
            }
            continue;
        };
        if *function.get_or_insert(call.name) != call.name {
            if arrows::split(line.text).is_some() {
                return Ok(Fit::Absent);
            }
            misfits.add(
                line.number,
                "this calls another function than the first case does",
                "keep the cases of one function",
            );
        }
        let has_bare_arguments =
            call.arguments.contains(',') && !literal::is_literal(call.arguments);
        let is_worked_out = call.result.contains(" = ") && !literal::is_literal(call.result);
        if has_bare_arguments || is_worked_out {
            misfits.add(
                line.number,
                "this call is not made of literals",
                "write one result, close each bracket, and put text in quotes",
            );
        }
        table.rows.push(Row::new(
            Cell::inline(line.number, call.arguments),
            Cell::inline(line.number, call.result),
        ));
    }
    let fitting = table.rows.len();
    skip_all(
        misfits.into_fit(fitting, Layout::Calls, table),
        &decoration,
        &names,
    )
}
