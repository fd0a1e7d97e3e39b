//! Formulas that choose between two short expressions by a third.

use std::collections::HashSet;

use super::expression::Expression;
use super::grammar::BOOLEAN;
use super::library::{self, Library};
use super::table::Row;

/// Each of the three parts has at most this length.
pub const LONGEST_PART: usize = 5;

/// An expression, and a set of the sample's rows as bits.
struct Part<'a> {
    expression: Expression<'a>,
    rows: u32,
}

/// The shortest conditionals, each with the shortest branches for its condition.
pub fn all(library: &Library) -> Vec<String> {
    let table = library.table;
    let has_booleans = library.grammar.has_booleans();
    let gives_boolean = has_booleans && table.by_truthiness;
    let branches = parts(library, gives_boolean, |row, value| {
        table.accepts(row, value)
    });
    let all_rows = (1 << table.sample().len()) - 1;
    let branch_for = |rows: u32| {
        branches
            .iter()
            .find(|branch| branch.rows & rows == rows)
            .map(|branch| &branch.expression)
    };
    let mut formulas = Vec::new();
    for Part {
        expression: condition,
        rows,
    } in parts(library, has_booleans, |_, value| value != 0)
    {
        let (Some(then), Some(otherwise)) = (branch_for(rows), branch_for(all_rows & !rows)) else {
            continue;
        };
        let is_right = |row: &Row| {
            let branch = if condition.evaluate(&row.inputs)? != 0 {
                then
            } else {
                otherwise
            };
            Some(table.accepts(row, branch.evaluate(&row.inputs)?))
        };
        if table.rows.iter().all(|row| is_right(row) == Some(true)) {
            let template = &library.grammar.conditional;
            formulas.push(
                template
                    .replace("{condition}", &condition.to_string())
                    .replace("{then}", &then.to_string())
                    .replace("{else}", &otherwise.to_string()),
            );
        }
    }
    formulas
}

/// For each set of rows, the shortest expression for which `holds` is true on just those.
fn parts<'a>(
    library: &Library<'a>,
    is_boolean: bool,
    holds: impl Fn(&Row, i32) -> bool,
) -> Vec<Part<'a>> {
    let mut seen = HashSet::new();
    let mut parts = Vec::new();
    for (place, entry) in
        (1..=library.longest()).flat_map(|length| library::placed(&library.shelves, length))
    {
        let outcomes = library
            .table
            .sample()
            .iter()
            .zip(entry.values)
            .map(|(row, value)| holds(row, value));
        let rows = outcomes.fold(0, |rows, outcome| rows << 1 | u32::from(outcome));
        if (entry.precedence == BOOLEAN) == is_boolean && seen.insert(rows) {
            parts.push(Part {
                expression: library.expression(place),
                rows,
            });
        }
    }
    parts
}
