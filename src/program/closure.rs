//! Finds the function in a Rust answer, among its imports and helpers.

use std::ops::Range;

use crate::language::tokens::{self, Token};

pub struct Closure {
    /// The whole source as one block, whose value is the function.
    pub expression: String,
    /// How many parameters each closure takes, where one closure returns the next.
    pub groups: Vec<usize>,
    /// For each parameter, whether it has a type of its own. Those of a `fn` all do.
    pub annotated: Option<Vec<bool>>,
}

impl Closure {
    /// Picks the anonymous closure, else `f`, else the first function.
    pub fn find(source: &str, tokens: &[Token]) -> Closure {
        let statements = statements(tokens);
        let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
        let is_closure = |index: usize| matches!(text(index), "|" | "move");
        let name_at = |at: &Range<usize>| {
            let name =
                (at.start + 1..at.end).find(|&index| !matches!(text(index), "mut" | "fn"))?;
            let body = (name..at.end)
                .find(|&index| text(index) == "=")
                .map(|equals| equals + 1);
            let is_fn = text(at.start) == "fn" || text(at.start + 1) == "fn";
            let closure = body.filter(|&body| text(at.start) == "let" && is_closure(body));
            (is_fn || closure.is_some())
                .then(|| (text(name), closure.filter(|_| !is_fn), at.clone()))
        };
        let named: Vec<_> = statements.iter().filter_map(name_at).collect();
        let anonymous = statements.iter().find(|at| is_closure(at.start));
        let chosen = named
            .iter()
            .find(|(name, ..)| *name == "f")
            .or(named.first());

        let (whole, closure) = match (anonymous, chosen) {
            (Some(at), _) => (at.clone(), at.start),
            (None, Some((_, Some(closure), at))) => (at.clone(), *closure),
            (None, Some((name, None, _))) => {
                let expression = format!("{{{source}\n;{name}}}");
                return Closure {
                    expression,
                    groups: Vec::new(),
                    annotated: None,
                };
            }
            (None, None) => {
                let expression = format!("{{{source}\n}}");
                return Closure {
                    expression,
                    groups: Vec::new(),
                    annotated: Some(Vec::new()),
                };
            }
        };
        // Only the last expression of a block learns its type from the wrapper.
        let last = whole.end - 1 - usize::from(text(whole.end - 1) == ";");
        let (before, after) = (
            &source[..tokens[whole.start].start],
            &source[tokens[whole.end - 1].end()..],
        );
        let moved = &source[tokens[closure].start..tokens[last].end()];
        let helpers = if whole.end < tokens.len() {
            format!("{after}\n;")
        } else {
            String::new()
        };
        let (groups, annotated) = parameters(&tokens[closure..=last]);
        Closure {
            expression: format!("{{{before}{helpers}{moved}\n}}"),
            groups,
            annotated: Some(annotated),
        }
    }
}

/// The statements and items at the top level, as ranges of tokens.
fn statements(tokens: &[Token]) -> Vec<Range<usize>> {
    const ITEMS: [&str; 8] = [
        "fn",
        "macro_rules",
        "struct",
        "enum",
        "impl",
        "trait",
        "mod",
        "#",
    ];
    let partners = tokens::partners(tokens);
    let (mut found, mut start, mut index) = (Vec::new(), 0, 0);
    while index < tokens.len() {
        let is_item = ITEMS.contains(&tokens[start].text) || tokens[start].text == "pub";
        let ends = tokens[index].text == ";" || (is_item && tokens[index].text == "{");
        index = partners[index]
            .filter(|&partner| partner > index)
            .unwrap_or(index)
            + 1;
        // A helper may follow a closure with nothing in between.
        let helper_follows = tokens.get(index..index + 2).is_some_and(|next| {
            next[0].text == "fn"
                && next[1].text != "("
                && !matches!(tokens[start].text, "const" | "pub" | "unsafe")
        });
        if ends || helper_follows || index == tokens.len() {
            found.push(start..index);
            start = index;
        }
    }
    found
}

/// How many parameters each of the nested closures takes, and which of them have a type.
fn parameters(mut tokens: &[Token]) -> (Vec<usize>, Vec<bool>) {
    let (mut groups, mut annotated) = (Vec::new(), Vec::new());
    loop {
        if let [Token { text: "move", .. }, rest @ ..] = tokens {
            tokens = rest;
        }
        let [Token { text: "|", .. }, rest @ ..] = tokens else {
            return (groups, annotated);
        };
        let length = rest
            .iter()
            .position(|token| token.text == "|")
            .unwrap_or(rest.len());
        let list = rest[..length]
            .split(|token| token.text == ",")
            .filter(|it| !it.is_empty());
        groups.push(list.clone().count());
        annotated.extend(list.map(|parameter| parameter.iter().any(|token| token.text == ":")));
        tokens = rest.get(length + 1..).unwrap_or_default();
    }
}
