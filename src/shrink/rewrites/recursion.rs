//! Turns a function that is one loop of assignments into a function that calls itself.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Group, RewriteInput};
use crate::editing::{self, Code, Edit, Joining, Match};
use crate::language::tokens::Kind;

/// Each assignment can double the length of the next, so a loop with more of them is left.
const MOST_ASSIGNMENTS: usize = 6;

/// The value of each variable that has been assigned, in terms of their values before.
type Values<'a> = BTreeMap<&'a str, String>;

pub fn from_loops(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let Some(recursion) = &input.rules.recursion else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for pattern in &recursion.loops {
        for found in code.find(pattern) {
            if let Some(function) = recursive(code, &found, &recursion.function) {
                edits.push(Edit::replace(code.span(found.tokens), function));
            }
        }
    }
    input.one_by_one(edits)
}

/// The loop's variables become further parameters, whose defaults are their first values.
fn recursive(code: &Code, found: &Match, template: &str) -> Option<String> {
    let hole = |label| found.hole(label).unwrap_or_default();
    let mut first_values = Values::new();
    assign_all(code, hole("$rest"), &mut first_values)?;
    let mut next_values = Values::new();
    assign_all(code, hole("$rest2"), &mut next_values)?;
    assign_all(code, hole("$rest3"), &mut next_values)?;

    let mut names = Vec::new();
    let mut parameters = Vec::new();
    for parameter in code.list_items(found.hole("$list").unwrap_or(hole("$name2"))) {
        names.push(code.text(parameter.start));
        parameters.push(code.slice(parameter).to_owned());
    }
    for (name, value) in first_values {
        names.push(name);
        parameters.push(format!("{name}={value}"));
    }
    let next_value = |name: &&str| next_values.get(name).cloned().unwrap_or(name.to_string());
    let arguments: Vec<String> = names.iter().map(next_value).collect();
    let name = found.hole("$name").map_or("f", |name| code.slice(name));
    Some(
        template
            .replace("{name}", name)
            .replace("{parameters}", &parameters.join(","))
            .replace("{condition}", code.slice(hole("$expr")))
            .replace("{arguments}", &arguments.join(","))
            .replace("{result}", code.slice(hole("$expr2"))),
    )
}

/// `None` unless all the statements are assignments.
fn assign_all<'a>(
    code: &Code<'a>,
    statements: Range<usize>,
    values: &mut Values<'a>,
) -> Option<()> {
    let mut start = statements.start;
    let mut index = start;
    let mut count = 0;
    while index < statements.end {
        index = code.step_over(index)?;
        let is_separator = matches!(code.text(index), ";" | ",");
        let ends_line = code.starts_line(index) || index >= statements.end;
        // The commas of `a,b=b,a` do not end it.
        let is_in_tuple = code.text(index) == "," && code.syntax.indented;
        if ends_line || (is_separator && !is_in_tuple) {
            assign(code, start..index, values)?;
            index += usize::from(is_separator);
            start = index;
            count += 1;
        }
        if count > MOST_ASSIGNMENTS {
            return None;
        }
    }
    Some(())
}

fn assign<'a>(code: &Code<'a>, statement: Range<usize>, values: &mut Values<'a>) -> Option<()> {
    let Range { start, end } = statement;
    if !code.is_kind(start, Kind::Name) {
        return None;
    }
    if let step @ ("++" | "--") = code.slice(start + 1..end) {
        let value = evaluate(code, start..start + 1, values);
        values.insert(code.text(start), format!("{value}{}1", &step[1..]));
        return Some(());
    }
    let equals = statement.clone().find(|&index| code.text(index) == "=")?;
    let last_name = (start..equals).rfind(|&index| code.is_kind(index, Kind::Name))?;
    let operator = code.slice(last_name + 1..equals);
    let targets = code.list_items(start..last_name + 1);
    let sources = code.list_items(equals + 1..end);
    if targets.len() != sources.len() || targets.iter().any(|target| target.len() != 1) {
        return None;
    }
    let mut assigned = Values::new();
    for (target, source) in targets.into_iter().zip(sources) {
        let mut value = evaluate(code, source.clone(), values);
        if !operator.is_empty() {
            if !code.is_term(source) {
                value = format!("({value})");
            }
            value = format!(
                "{}{operator}{value}",
                evaluate(code, target.clone(), values)
            );
        }
        assigned.insert(code.text(target.start), value);
    }
    values.extend(assigned);
    Some(())
}

/// An expression, with each variable that has been assigned replaced by its value.
fn evaluate(code: &Code, expression: Range<usize>, values: &Values) -> String {
    let offset = code.start(expression.start);
    let mut edits = Vec::new();
    for index in expression.clone() {
        if let Some(value) = values.get(code.text(index))
            && !code.is_member(index)
        {
            let span = code.tokens[index].span();
            edits.push(Edit::replace(
                span.start - offset..span.end - offset,
                format!("({value})"),
            ));
        }
    }
    editing::apply(code.slice(expression), &edits, Joining::KeepWordsApart)
}

#[cfg(test)]
mod tests {
    use super::super::testing::{all_proposals, assert_offers};
    use super::*;

    #[test]
    fn later_assignments_see_earlier_ones() {
        let source = "def f(n):\n s=0\n while n:n-=1;s+=n*2\n return s";
        let offered = all_proposals(from_loops, "python", source);
        assert_offers(&offered, "f=lambda n,s=0:f(n-1,s+((n-1)*2))if n else s");
    }

    #[test]
    fn a_tuple_is_assigned_at_once() {
        let source = "def g(a,b):\n while b:a,b=b,a%b\n return a";
        let offered = all_proposals(from_loops, "python", source);
        assert_offers(&offered, "g=lambda a,b:g(b,a%b)if b else a");
    }

    #[test]
    fn the_step_of_a_for_comes_last() {
        let source = "n=>{for(p=1;n;n--)p*=n;return p}";
        let offered = all_proposals(from_loops, "javascript", source);
        assert_offers(&offered, "f=(n,p=1)=>n?f(n-1,p*n):p");
    }

    #[test]
    fn a_loop_that_does_more_than_assign_is_left() {
        let source = "def f(n):\n while n:print(n);n-=1\n return n";
        assert!(all_proposals(from_loops, "python", source).is_empty());
    }
}
