//! Looks for shorter formulas in the place of an answer's integer expressions.
//!
//! `recording` runs the answer to see which values an expression takes, and what its inputs were.
//! That gives tables, and the search of [`crate::formula`] finds what else fits them.

mod recording;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::rewrites::RewriteInput;
use super::rules::FormulaTemplates;
use crate::convention::Convention;
use crate::editing::{Edit, Role};
use crate::formula::{self, Grammar, MOST_VARIABLES, Row, Table};
use crate::oracle::CheckQueue;
use crate::process::ShouldStop;

/// The search writes its formulas with these names. Each is then replaced by its input.
const PLACEHOLDERS: [char; MOST_VARIABLES] = ['A', 'B', 'C'];
/// The parameters of a function that is written anew.
const PARAMETERS: [&str; MOST_VARIABLES] = ["a", "b", "c"];
/// A shorter expression has no formula that is shorter still, apart from a name or a number.
const SHORTEST_TARGET: usize = 4;
/// So many of the formulas for one table are tried.
const MOST_TRIED: usize = 12;
/// One table gets this long, doubled for each byte of the effort, so that it cannot starve the others.
const TIME_AT_NO_EFFORT: Duration = Duration::from_micros(1500);

/// The search for formulas in one answer, and what it has learnt so far.
pub struct Formulas<'a> {
    grammar: &'static Grammar,
    templates: &'a FormulaTemplates,
    jobs: usize,
    /// By the text of their expression. They stay good enough while the code around it changes.
    tables: HashMap<String, Rc<[InputTable]>>,
    /// By the hash of their table.
    searches: HashMap<u64, Searched>,
}

/// What a formula could take the place of.
pub enum Target {
    WholeAnswer,
    /// By its index in the tree.
    Expression(usize),
}

/// A table, and the code that gives each of its inputs.
pub struct InputTable {
    inputs: Vec<String>,
    table: Table,
}

/// The shortest formulas for a table, from a search up to some length.
struct Searched {
    longest: usize,
    formulas: Vec<String>,
}

impl<'a> Formulas<'a> {
    pub fn new(grammar: &'static Grammar, templates: &'a FormulaTemplates, jobs: usize) -> Self {
        Formulas {
            grammar,
            templates,
            jobs,
            tables: HashMap::new(),
            searches: HashMap::new(),
        }
    }

    /// For when there is a new probe, which they lack.
    pub fn forget_tables(&mut self) {
        self.tables.clear();
    }

    /// The whole answer, and then the expressions with the outer ones first.
    pub fn targets(&self, input: &RewriteInput) -> Vec<Target> {
        let mut targets = vec![Target::WholeAnswer];
        for (index, node) in input
            .code
            .tree
            .iter()
            .flat_map(|tree| tree.nodes.iter().enumerate())
        {
            if matches!(node.role, Role::Operation | Role::Value)
                && node.span.len() >= SHORTEST_TARGET
            {
                targets.push(Target::Expression(index));
            }
        }
        targets
    }

    /// The tables that a formula for the target must fit one of.
    pub fn tables(
        &mut self,
        target: &Target,
        input: &RewriteInput,
        convention: &Arc<Convention>,
        queue: &mut dyn CheckQueue,
    ) -> Result<Rc<[InputTable]>> {
        let Target::Expression(index) = *target else {
            return Ok(table_of_cases(queue).into_iter().collect());
        };
        let text = &input.code.source[span_of(target, input)];
        if !self.tables.contains_key(text) {
            let tables = recording::tables(index, input, self.templates, convention, queue)?;
            self.tables.insert(text.to_owned(), tables.into());
        }
        Ok(self.tables[text].clone())
    }

    /// Puts each formula that fits a table in the place of the target. With one input the search goes
    /// up to the length `effort`, and with more it stops earlier.
    pub fn edits(
        &mut self,
        target: &Target,
        tables: &[InputTable],
        effort: usize,
        input: &RewriteInput,
        stop: ShouldStop,
    ) -> Vec<Edit> {
        let span = span_of(target, input);
        let mut edits = Vec::new();
        for InputTable { inputs, table } in tables {
            let longest = (effort + 1 - inputs.len()).min(span.len().saturating_sub(1));
            let end = Instant::now() + TIME_AT_NO_EFFORT * (1 << effort);
            let stop = || stop() || Instant::now() > end;
            for formula in self.search(table, inputs.len(), longest, &stop) {
                let formula = with_inputs(&formula, inputs);
                edits.push(match target {
                    Target::WholeAnswer => {
                        Edit::replace(span.clone(), self.function(inputs, &formula))
                    }
                    Target::Expression(_) => input.code.put_expression(span.clone(), &formula),
                });
            }
        }
        edits
    }

    fn function(&self, parameters: &[String], body: &str) -> String {
        let function = self
            .templates
            .function
            .replace("{parameters}", &parameters.join(","));
        function.replace("{body}", body)
    }

    fn search(
        &mut self,
        table: &Table,
        inputs: usize,
        longest: usize,
        stop: ShouldStop,
    ) -> Vec<String> {
        let mut hasher = DefaultHasher::new();
        table.hash(&mut hasher);
        let key = hasher.finish();
        if self
            .searches
            .get(&key)
            .is_none_or(|searched| searched.longest < longest)
        {
            let names: Vec<String> = PLACEHOLDERS[..inputs].iter().map(char::to_string).collect();
            let search = formula::Search {
                grammar: self.grammar,
                table,
                names: &names,
                longest,
                jobs: self.jobs,
                stop,
            };
            let formulas = search.run().formulas.into_iter().take(MOST_TRIED).collect();
            self.searches.insert(key, Searched { longest, formulas });
        }
        self.searches[&key].formulas.clone()
    }
}

fn span_of(target: &Target, input: &RewriteInput) -> Range<usize> {
    match (target, &input.code.tree) {
        (Target::Expression(index), Some(tree)) => tree.nodes[*index].span.clone(),
        _ => 0..input.code.source.len(),
    }
}

/// The probes as a table, if they are all a few integers.
fn table_of_cases(queue: &dyn CheckQueue) -> Option<InputTable> {
    let mut rows = Vec::new();
    let mut is_decision = false;
    for case in queue.probe_values() {
        rows.push(Row::of(&case.arguments, case.expected.as_ref()?).ok()?);
        is_decision = case.decision().is_some();
    }
    let count = rows.first()?.inputs.len();
    if count == 0 {
        return None;
    }
    Some(InputTable {
        inputs: PARAMETERS[..count]
            .iter()
            .map(|name| name.to_string())
            .collect(),
        table: Table::of_rows(rows, is_decision)?,
    })
}

/// A placeholder stands alone, unlike the same letter in a name or in the text of a lookup.
fn with_inputs(formula: &str, inputs: &[String]) -> String {
    let mut text = String::new();
    let mut is_in_string = false;
    let mut previous = ' ';
    for character in formula.chars() {
        is_in_string ^= character == '"';
        let place = PLACEHOLDERS.iter().position(|letter| *letter == character);
        match place {
            Some(place) if !is_in_string && !previous.is_alphabetic() => text += &inputs[place],
            _ => text.push(character),
        }
        previous = character;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_placeholders_become_inputs() {
        let inputs = ["len(s)".to_owned(), "n".to_owned()];
        assert_eq!(with_inputs("6%A+B", &inputs), "6%len(s)+n");
        assert_eq!(
            with_inputs(r#""AB".charCodeAt(B)"#, &inputs),
            r#""AB".charCodeAt(n)"#
        );
    }
}
