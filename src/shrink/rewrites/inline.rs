//! Puts the definition of a variable or function in the places where it is used.

use std::ops::Range;

use super::{Group, RewriteInput};
use crate::editing::{self, Code, Edit, Joining, Match, Mention};
use crate::language::tokens::Kind;

/// Replaces the uses of a variable by its value, and deletes its definition.
pub fn variables(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mentions = code.mentions();
    let mut edits = Vec::new();
    for definition in definitions(code, &input.rules.variables) {
        let Some(value) = definition.hole("$expr") else {
            continue;
        };
        let mut spellings = vec![code.slice(value.clone()).to_owned()];
        if !code.is_term(value.clone()) {
            spellings.push(as_term(code, value));
        }
        let removal = Edit::delete(code.statement_span(definition.tokens.clone()));
        for uses in possible_uses(code, &mentions, &definition) {
            for spelling in &spellings {
                let replacements = uses
                    .iter()
                    .map(|mention| Edit::replace(mention.span.clone(), spelling));
                edits.push(removal.clone().and(Edit::all(replacements)));
            }
        }
    }
    input.one_by_one(edits)
}

/// One or two guesses at which mentions read the value that `definition` gives.
fn possible_uses<'m>(
    code: &Code,
    mentions: &'m [Mention<'m>],
    definition: &Match,
) -> Vec<Vec<&'m Mention<'m>>> {
    let is_assigned = |mention: &Mention| {
        code.text(mention.token + 1) == "=" && code.text(mention.token + 2) != "="
    };
    let everywhere = other_mentions(code, mentions, definition);
    let scope_end = scope_end(code, definition.tokens.start);
    let until_reassigned: Vec<&Mention> = everywhere
        .iter()
        .copied()
        .filter(|mention| mention.token >= definition.tokens.end)
        .take_while(|mention| mention.token < scope_end && !is_assigned(mention))
        .collect();
    // A constant may also be read by a function above its definition.
    let is_constant = !everywhere.iter().copied().any(is_assigned);
    if is_constant && everywhere.len() > until_reassigned.len() {
        vec![until_reassigned, everywhere]
    } else {
        vec![until_reassigned]
    }
}

/// Where the block that holds a token ends. With indentation, that is the end of its `def`.
fn scope_end(code: &Code, mut index: usize) -> usize {
    if !code.syntax.indented {
        while let Some(next) = code.step_over(index) {
            index = next;
        }
        return index;
    }
    let top_level_starts = code
        .lines
        .iter()
        .filter(|line| line.indent == 0)
        .map(|line| line.tokens.start);
    let mut is_in_function = false;
    for start in top_level_starts {
        if start <= index {
            is_in_function = code.text(start) == "def";
        } else if is_in_function {
            return start;
        }
    }
    code.tokens.len()
}

/// A function that the source defines.
struct Function<'a> {
    parameters: Vec<&'a str>,
    /// The tokens of its body.
    body: Range<usize>,
}

/// A call, and the body that can take its place.
struct Expansion {
    call_span: Range<usize>,
    body: String,
}

/// Replaces every call of a function by its body, and deletes its definition.
pub fn functions(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mentions = code.mentions();
    let mut edits = Vec::new();
    for definition in definitions(code, &input.rules.functions) {
        let Some(function) = Function::read(code, &definition) else {
            continue;
        };
        let expansions: Option<Vec<Expansion>> = other_mentions(code, &mentions, &definition)
            .into_iter()
            .map(|call| function.expand(code, &mentions, call))
            .collect();
        let Some(expansions) = expansions else {
            continue;
        };
        if expansions.is_empty() {
            continue;
        }
        let removal = Edit::delete(code.statement_span(definition.tokens));
        for (opener, closer) in [("", ""), ("(", ")"), ("{", "}")] {
            let replacements = expansions.iter().map(|Expansion { call_span, body }| {
                Edit::replace(call_span.clone(), format!("{opener}{body}{closer}"))
            });
            edits.push(removal.clone().and(Edit::all(replacements)));
        }
    }
    input.one_by_one(edits)
}

impl<'a> Function<'a> {
    fn read(code: &Code<'a>, definition: &Match) -> Option<Function<'a>> {
        let body = definition.hole("$expr").or(definition.hole("$rest"))?;
        let list = definition.hole("$list").or(definition.hole("$name2"));
        let mut parameters = Vec::new();
        for item in code.list_items(list.unwrap_or_default()) {
            let mut words = item.map(|index| code.text(index));
            parameters.extend(words.find(|word| *word != "mut"));
        }
        Some(Function { parameters, body })
    }

    /// `None` unless `call` is followed by one argument for each parameter.
    fn expand(&self, code: &Code, mentions: &[Mention], call: &Mention) -> Option<Expansion> {
        let opener = call.token + 1;
        if code.text(opener) != "(" {
            return None;
        }
        let closer = code.closer_of(opener)?;
        let arguments = code.list_items(opener + 1..closer);
        if arguments.len() != self.parameters.len() {
            return None;
        }
        let body_start = code.start(self.body.start);
        let mut substitutions = Vec::new();
        for mention in mentions {
            if self.body.contains(&mention.token)
                && let Some(position) = self
                    .parameters
                    .iter()
                    .position(|&name| name == mention.name)
            {
                let span = mention.span.start - body_start..mention.span.end - body_start;
                let argument = as_term(code, arguments[position].clone());
                substitutions.push(Edit::replace(span, argument));
            }
        }
        let body = code.slice(self.body.clone());
        Some(Expansion {
            call_span: code.span(call.token..closer + 1),
            body: editing::apply(body, &substitutions, Joining::KeepWordsApart),
        })
    }
}

/// The matches of `patterns` that begin a statement and have a `$name`.
fn definitions<'p>(code: &Code, patterns: &'p [String]) -> Vec<Match<'p>> {
    let begins_statement = |index: usize| {
        let before = code.text_before(index);
        code.starts_line(index)
            || matches!(before, ";" | "{" | "}" | ":")
            || (before == ")" && code.is_kind(index, Kind::Keyword))
    };
    patterns
        .iter()
        .flat_map(|pattern| code.find(pattern))
        .filter(|found| begins_statement(found.tokens.start) && found.hole("$name").is_some())
        .collect()
}

/// The mentions of the defined name that are outside its definition.
fn other_mentions<'m>(
    code: &Code,
    mentions: &'m [Mention<'m>],
    definition: &Match,
) -> Vec<&'m Mention<'m>> {
    let name = code.slice(definition.hole("$name").unwrap_or_default());
    mentions
        .iter()
        .filter(|mention| mention.name == name && !definition.tokens.contains(&mention.token))
        .collect()
}

/// An expression's text, in parentheses unless it is one term already.
fn as_term(code: &Code, expression: Range<usize>) -> String {
    let text = code.slice(expression.clone());
    if code.is_term(expression) {
        text.to_owned()
    } else {
        format!("({text})")
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{assert_offers, proposals};
    use super::*;

    #[test]
    fn a_value_is_inlined_with_and_without_parentheses() {
        assert_eq!(
            proposals(variables, "rust", "let a=b+1;a*2"),
            ["b+1*2", "(b+1)*2"]
        );
    }

    #[test]
    fn a_value_is_inlined_only_up_to_the_next_assignment() {
        let offered = proposals(variables, "python", "a=1\nf(a)\na=2\ng(a)");
        assert_offers(&offered, "f(1)\na=2\ng(a)");
    }

    #[test]
    fn a_constant_is_inlined_above_its_definition() {
        let offered = proposals(variables, "python", "def f():return a\na=1\ng(a)");
        assert_offers(&offered, "def f():return 1\ng(1)");
    }

    #[test]
    fn arguments_take_the_place_of_parameters() {
        let offered = proposals(functions, "rust", "let f=|a,mut b|a*b;f(x+1,y)");
        assert_offers(&offered, "(x+1)*y");
    }

    #[test]
    fn a_function_that_is_passed_as_a_value_is_left() {
        assert!(proposals(functions, "rust", "let f=|a|a*2;f(1)+g(f)").is_empty());
    }
}
