//! Runs an answer with a recorder around one expression, and makes tables from what that writes.

use std::sync::Arc;

use anyhow::Result;

use super::InputTable;
use crate::convention::Convention;
use crate::editing::{self, Code, Edit, Joining, Node, Role, Tree};
use crate::formula::{MOST_VARIABLES, Row, Table};
use crate::oracle::{Candidate, CheckQueue};
use crate::shrink::rewrites::RewriteInput;
use crate::shrink::rules::FormulaTemplates;

/// How many variables from outside an expression are tried as a further input.
const MOST_NEIGHBOURS: usize = 2;
/// A table keeps this many rows. The judge sees to the others.
const MOST_ROWS: usize = 2000;

/// The values of one evaluation: those of the inputs, and last that of the expression.
/// `None` is anything but an integer of 32 bits.
type Record = Vec<Option<i32>>;

/// The code that a formula for an expression could be made of.
#[derive(Debug, PartialEq)]
struct Inputs<'a> {
    /// What its operators work on, such as `n` and `len(s)`.
    operands: Vec<&'a str>,
    /// Its variables, wherever they stand.
    variables: Vec<&'a str>,
    /// The nearest other variables before it.
    neighbours: Vec<&'a str>,
}

pub fn tables(
    index: usize,
    input: &RewriteInput,
    templates: &FormulaTemplates,
    convention: &Arc<Convention>,
    queue: &mut dyn CheckQueue,
) -> Result<Vec<InputTable>> {
    let code = &input.code;
    let Some(tree) = &code.tree else {
        return Ok(Vec::new());
    };
    let node = &tree.nodes[index];
    let mut inputs = Inputs::of(node, tree, code);
    if !inputs.may_make_a_table() || has_effects(node, code) {
        return Ok(Vec::new());
    }
    let mut record = |inputs: &Inputs| -> Result<Vec<Record>> {
        let recorder = Edit::replace(node.span.clone(), recorder(inputs, node, code, templates));
        let source = editing::apply(code.source, [&recorder], Joining::KeepWordsApart);
        let candidate = Candidate {
            source: source.into_bytes(),
            convention: convention.clone(),
        };
        Ok(read_records(
            &queue.standard_errors(&candidate)?,
            inputs.all().len(),
        ))
    };
    let mut records = record(&inputs)?;
    // A neighbour may not exist in this place.
    if records.is_empty() && !inputs.neighbours.is_empty() {
        inputs.neighbours.clear();
        records = record(&inputs)?;
    }
    Ok(inputs.tables(&records))
}

/// Whether an expression assigns, or is a function. No formula can do either.
fn has_effects(node: &Node, code: &Code) -> bool {
    let mut text = code.source[node.span.clone()].to_owned();
    for comparison in ["===", "!==", "==", "!=", "<=", ">="] {
        text = text.replace(comparison, "");
    }
    ["=", "++", "lambda", "->", "print"]
        .iter()
        .any(|sign| text.contains(sign))
        || text.starts_with('|')
}

fn recorder(inputs: &Inputs, node: &Node, code: &Code, templates: &FormulaTemplates) -> String {
    let written = |input: &&str| templates.input.replace("{input}", input);
    let all: String = inputs.all().iter().map(written).collect();
    let recorder = templates.recorder.replace("{inputs}", &all);
    recorder.replace("{value}", &code.source[node.span.clone()])
}

/// The lines that a recorder of `count` inputs has written whole.
fn read_records(errors: &[String], count: usize) -> Vec<Record> {
    let read_value = |word: &str| match word.trim() {
        "true" | "True" => Some(1),
        "false" | "False" => Some(0),
        number => number.trim_end_matches('L').parse().ok(),
    };
    let mut records = Vec::new();
    for line in errors.iter().flat_map(|text| text.lines()) {
        let list = line
            .strip_prefix("@[")
            .and_then(|rest| rest.strip_suffix(']'));
        let record: Record = list
            .unwrap_or_default()
            .split(',')
            .map(read_value)
            .collect();
        if record.len() == count + 1 {
            records.push(record);
        }
    }
    records.sort();
    records.dedup();
    fastrand::Rng::with_seed(1).shuffle(&mut records);
    records.truncate(MOST_ROWS);
    records
}

impl<'a> Inputs<'a> {
    fn of(node: &Node, tree: &Tree, code: &Code<'a>) -> Inputs<'a> {
        let mut operands = Vec::new();
        if node.role == Role::Operation {
            add_operands(node, tree, code, &mut operands);
        }
        let mut variables = Vec::new();
        let mut neighbours = Vec::new();
        for mention in code.mentions().iter().rev() {
            let is_called = matches!(code.text(mention.token + 1), "(" | "!");
            let is_module = mention.name.len() > 1 && code.text(mention.token + 1) == ".";
            if is_called || is_module {
                continue;
            }
            if node.span.contains(&mention.span.start) {
                add_new(&mut variables, mention.name);
            } else if mention.span.end <= node.span.start && mention.name.len() == 1 {
                add_new(&mut neighbours, mention.name);
            }
        }
        variables.reverse();
        neighbours.retain(|name| !variables.contains(name));
        neighbours.truncate(MOST_NEIGHBOURS);
        Inputs {
            operands,
            variables,
            neighbours,
        }
    }

    fn may_make_a_table(&self) -> bool {
        let counts = [self.operands.len(), self.variables.len()];
        counts
            .iter()
            .any(|count| (1..=MOST_VARIABLES).contains(count))
    }

    /// In the order of a record.
    fn all(&self) -> Vec<&'a str> {
        let mut all = Vec::new();
        for input in self
            .operands
            .iter()
            .chain(&self.variables)
            .chain(&self.neighbours)
        {
            add_new(&mut all, *input);
        }
        all
    }

    /// For each choice of inputs that settles the value, one table of it and one of its truthiness.
    fn tables(&self, records: &[Record]) -> Vec<InputTable> {
        let all = self.all();
        let is_integer = |column: usize| records.iter().all(|record| record[column].is_some());
        let columns_of = |inputs: &[&str]| -> Vec<usize> {
            let is_chosen = |column: &usize| inputs.contains(&all[*column]) && is_integer(*column);
            (0..all.len()).filter(is_chosen).collect()
        };
        if !is_integer(all.len()) {
            return Vec::new();
        }
        let mut choices = vec![columns_of(&self.operands)];
        add_new(&mut choices, columns_of(&self.variables));
        for neighbour in &self.neighbours {
            add_new(
                &mut choices,
                columns_of(&[&self.variables[..], &[neighbour]].concat()),
            );
        }
        choices.retain(|columns| (1..=MOST_VARIABLES).contains(&columns.len()));

        let mut tables = Vec::new();
        for columns in choices {
            let row_of = |record: &Record| Row {
                inputs: columns
                    .iter()
                    .filter_map(|&column| record[column])
                    .collect(),
                result: record[all.len()].unwrap_or_default(),
            };
            for by_truthiness in [false, true] {
                let table = Table::of_rows(records.iter().map(row_of), by_truthiness);
                let varies = |table: &Table| {
                    table
                        .rows
                        .iter()
                        .any(|row| row.result != table.rows[0].result)
                };
                tables.extend(table.filter(varies).map(|table| {
                    InputTable {
                        inputs: columns
                            .iter()
                            .map(|&column| all[column].to_owned())
                            .collect(),
                        table,
                    }
                }));
            }
        }
        tables
    }
}

fn add_operands<'a>(node: &Node, tree: &Tree, code: &Code<'a>, operands: &mut Vec<&'a str>) {
    let text = &code.source[node.span.clone()];
    if node.role == Role::Operation {
        for child in tree.children(node) {
            add_operands(child, tree, code, operands);
        }
    } else if node.is_expression() && !text.starts_with(|first: char| first.is_ascii_digit()) {
        add_new(operands, text);
    }
}

fn add_new<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shrink::rewrites::testing::with_rewriter;

    #[test]
    fn the_inputs_are_operands_variables_and_neighbours() {
        with_rewriter("python", |rewriter| {
            let code = rewriter.read("lambda k,s,n:(len(s)>3)*n").code;
            let tree = code.tree.as_ref().unwrap();
            let body = tree.expressions().find(|node| node.role == Role::Operation);
            let wanted = Inputs {
                operands: vec!["len(s)", "n"],
                variables: vec!["s", "n"],
                neighbours: vec!["k"],
            };
            assert_eq!(Inputs::of(body.unwrap(), tree, &code), wanted);
        });
    }

    #[test]
    fn other_lines_and_cut_ones_are_no_records() {
        let errors = ["warning\n@[3, True]\n@[4, 1\n@['a', -2]\n".to_owned()];
        let mut records = read_records(&errors, 1);
        records.sort();
        assert_eq!(records, [[None, Some(-2)], [Some(3), Some(1)]]);
    }

    #[test]
    fn inputs_that_do_not_settle_the_value_make_no_table() {
        let inputs = Inputs {
            operands: vec!["f(s)"],
            variables: vec!["s"],
            neighbours: Vec::new(),
        };
        let records = [[1, 7, 5], [2, 7, 6]].map(|record| record.map(Some).to_vec());
        let tables = inputs.tables(&records);
        assert_eq!(tables.len(), 1);
        assert_eq!(tables[0].inputs, ["f(s)"]);
    }
}
