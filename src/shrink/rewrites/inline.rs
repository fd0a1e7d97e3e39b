//! Puts a definition in the places where it is used, where that is shorter.

use std::ops::Range;

use super::code::Mention;
use super::matcher::Match;
use super::{Code, Edit, Groups, one_by_one};
use crate::language::tokens::Kind;
use crate::shrink::edit;

pub fn variables(code: &Code) -> Groups {
    let (mentions, mut edits) = (code.mentions(), Vec::new());
    for found in definitions(code, &code.rules.variables) {
        let Some((name, value)) = found.hole("$name").zip(found.hole("$expr")) else {
            continue;
        };
        let name = code.slice(name);
        let is_assigned =
            |it: &Mention| code.text(it.token + 1) == "=" && code.text(it.token + 2) != "=";
        let later = (mentions.iter()).filter(|it| it.name == name && it.token >= found.tokens.end);
        let end = scope_end(code, found.tokens.start);
        let uses: Vec<&Mention> = later
            .take_while(|it| it.token < end && !is_assigned(it))
            .collect();
        // A function above the definition may use it too.
        let all: Vec<&Mention> = (mentions.iter())
            .filter(|it| it.name == name && !found.tokens.contains(&it.token))
            .collect();
        let is_constant = all.len() > uses.len() && !all.iter().any(|it| is_assigned(it));
        for uses in [Some(uses), is_constant.then_some(all)]
            .into_iter()
            .flatten()
        {
            for text in spellings(code.slice(value.clone()), code.is_term(value.clone())) {
                let removal = Edit::delete(code.statement_span(found.tokens.clone()));
                edits.push(
                    removal.and(Edit(
                        uses.iter()
                            .map(|it| (it.span.clone(), text.clone()))
                            .collect(),
                    )),
                );
            }
        }
    }
    one_by_one(edits)
}

/// Replaces each call by the function's body, with the arguments in place of the parameters.
pub fn functions(code: &Code) -> Groups {
    let (mentions, mut edits) = (code.mentions(), Vec::new());
    for found in definitions(code, &code.rules.functions) {
        let body = found.hole("$expr").or(found.hole("$rest"));
        let Some((name, body)) = found.hole("$name").zip(body) else {
            continue;
        };
        let list = found
            .hole("$list")
            .or(found.hole("$name2"))
            .unwrap_or_default();
        let parameter =
            |item: Range<usize>| item.map(|it| code.text(it)).find(|word| *word != "mut");
        let parameters: Vec<&str> = items(code, list)
            .into_iter()
            .filter_map(parameter)
            .collect();
        let calls = mentions
            .iter()
            .filter(|it| it.name == code.slice(name.clone()) && !found.tokens.contains(&it.token));
        let expand = |call: &Mention| {
            let close = code
                .partners
                .get(call.token + 1)
                .copied()
                .flatten()
                .filter(|_| code.text(call.token + 1) == "(")?;
            let arguments = items(code, call.token + 2..close);
            let text = substitute(code, &mentions, body.clone(), &parameters, &arguments);
            (arguments.len() == parameters.len()).then(|| (code.span(call.token..close + 1), text))
        };
        let Some(expanded) = calls
            .map(expand)
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty())
        else {
            continue;
        };
        for (open, close) in [("", ""), ("(", ")"), ("{", "}")] {
            let calls = expanded
                .iter()
                .map(|(span, text)| (span.clone(), format!("{open}{text}{close}")));
            edits.push(
                Edit::delete(code.statement_span(found.tokens.clone())).and(Edit(calls.collect())),
            );
        }
    }
    one_by_one(edits)
}

/// Matches that are whole statements.
fn definitions<'p>(code: &Code, patterns: &'p [String]) -> Vec<Match<'p>> {
    let mut found: Vec<Match> = patterns
        .iter()
        .flat_map(|pattern| code.find(pattern))
        .collect();
    found.retain(|it| {
        let first = it.tokens.start;
        code.starts_line(first)
            || matches!(code.before(first), ";" | "{" | "}" | ":")
            || (code.before(first) == ")" && code.kind(first) == Some(Kind::Keyword))
    });
    found
}

fn spellings(value: &str, is_term: bool) -> Vec<String> {
    [value.to_owned()]
        .into_iter()
        .chain((!is_term).then(|| format!("({value})")))
        .collect()
}

/// Where the block that holds a token ends. With indentation, that is the end of its `def`.
fn scope_end(code: &Code, mut index: usize) -> usize {
    if code.syntax.indented {
        let lines = &code.lines;
        let (before, after) =
            lines.split_at(lines.partition_point(|line| line.tokens.start <= index));
        let top = before
            .iter()
            .rfind(|line| line.indent == 0)
            .filter(|line| code.text(line.tokens.start) == "def");
        return top
            .and(after.iter().find(|line| line.indent == 0))
            .map_or(code.tokens.len(), |line| line.tokens.start);
    }
    while let Some(next) = code.skip(index) {
        index = next;
    }
    index
}

/// The parts of a list between its commas.
pub fn items(code: &Code, list: Range<usize>) -> Vec<Range<usize>> {
    let (mut items, mut start, mut at) = (Vec::new(), list.start, list.start);
    while at < list.end {
        if code.text(at) == "," {
            items.push(start..at);
            start = at + 1;
        }
        at = code.skip(at).unwrap_or(list.end);
    }
    items.extend((start < list.end).then_some(start..list.end));
    items
}

fn substitute(
    code: &Code,
    mentions: &[Mention],
    body: Range<usize>,
    parameters: &[&str],
    arguments: &[Range<usize>],
) -> String {
    let span = code.span(body.clone());
    let replacements = mentions
        .iter()
        .filter(|it| body.contains(&it.token))
        .filter_map(|it| {
            let argument = arguments.get(parameters.iter().position(|name| *name == it.name)?)?;
            let text =
                spellings(code.slice(argument.clone()), code.is_term(argument.clone())).pop()?;
            Some((it.span.start - span.start..it.span.end - span.start, text))
        });
    edit::apply(
        &code.source[span.clone()],
        [&Edit(replacements.collect())].into_iter(),
        true,
    )
}
