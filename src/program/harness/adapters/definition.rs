//! Finds named functions in the syntax that C, C++, Java and C# share.

use std::ops::Range;

use crate::language::tokens::{self, Kind, Token};

/// A function or a method, as ranges of tokens.
pub struct Definition<'a> {
    pub name: &'a str,
    /// Between its round brackets.
    pub parameters: Range<usize>,
    /// From its name to the end of its body.
    pub whole: Range<usize>,
    /// The index of the token that opens its body.
    pub body: usize,
}

/// The indexes of the tokens that are in no brackets, with the brackets that open there.
pub fn top_level(tokens: &[Token]) -> Vec<usize> {
    let partners = tokens::partners(tokens);
    let mut indexes = Vec::new();
    let mut index = 0;
    while index < tokens.len() {
        indexes.push(index);
        index = partners[index].unwrap_or(index).max(index) + 1;
    }
    indexes
}

/// The text of a token, or nothing past the end.
pub fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

pub fn is_word(token: &Token) -> bool {
    matches!(token.kind, Kind::Name | Kind::Keyword)
}

/// The part of `source` that some of its tokens cover.
pub fn span(tokens: &[Token]) -> Range<usize> {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.start..last.end(),
        _ => 0..0,
    }
}

/// The line of an offset, counted from 1, and as many spaces as stand before it on that line.
pub fn line_and_indent(source: &str, offset: usize) -> (usize, String) {
    let before = &source[..offset];
    let on_line = before.rsplit('\n').next().unwrap_or_default();
    let line = before.matches('\n').count() + 1;
    (line, " ".repeat(on_line.chars().count()))
}

/// A body that is never closed runs to the end, so that the compiler explains what is missing.
pub fn definitions<'a>(tokens: &[Token<'a>]) -> Vec<Definition<'a>> {
    let partners = tokens::partners(tokens);
    let top = top_level(tokens);
    let mut found: Vec<Definition> = Vec::new();
    for &start in &top {
        let name = tokens[start].text;
        let is_name = is_word(&tokens[start]) && !["decltype", "__attribute__"].contains(&name);
        let is_in_last = found.last().is_some_and(|last| last.whole.contains(&start));
        if !is_name || is_in_last || text_at(tokens, start + 1) != "(" {
            continue;
        }
        let Some(close) = partners[start + 1] else {
            continue;
        };
        let first_after = |text| {
            let mut later = top.iter().copied().filter(|&index| index > close);
            later.find(|&index| tokens[index].text == text)
        };
        let (body, end) = match [close + 1, close + 2].map(|index| text_at(tokens, index)) {
            ["=", ">"] => (close + 1, first_after(";")),
            ["" | ";" | "," | "=", _] => continue,
            _ => match first_after("{") {
                Some(body) => (body, partners[body]),
                None => continue,
            },
        };
        found.push(Definition {
            name,
            parameters: start + 2..close,
            whole: start..end.map_or(tokens.len(), |end| end + 1),
            body,
        });
    }
    found
}

/// The one with the `required` name. Without one, a function that no other code calls is taken
/// before a helper, and among equals `f` before the first.
pub fn pick<'a>(tokens: &[Token<'a>], required: Option<&str>) -> Option<Definition<'a>> {
    let is_helper = |definition: &Definition| {
        let is_call = |index: usize| {
            tokens[index].text == definition.name && text_at(tokens, index + 1) == "("
        };
        (0..tokens.len()).any(|index| is_call(index) && !definition.whole.contains(&index))
    };
    definitions(tokens)
        .into_iter()
        .filter(|definition| required.is_none_or(|name| name == definition.name))
        .min_by_key(|definition| (is_helper(definition), definition.name != "f"))
}

/// Splits at the commas that are outside all brackets, `<` and `>` among them.
pub fn split_at_commas<'t, 's>(tokens: &'t [Token<'s>]) -> Vec<&'t [Token<'s>]> {
    let mut depth = 0_usize;
    let parts = tokens.split(|token| {
        if token.opens() || token.text == "<" {
            depth += 1;
        } else if token.closes() || token.text == ">" {
            depth = depth.saturating_sub(1);
        }
        depth == 0 && token.text == ","
    });
    parts.filter(|part| !part.is_empty()).collect()
}

/// What stands inside the bracket that `tokens` start with.
pub fn bracketed<'t, 's>(tokens: &'t [Token<'s>]) -> &'t [Token<'s>] {
    match tokens::partners(tokens).first() {
        Some(&Some(close)) => &tokens[1..close],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tokens::Syntax;

    #[test]
    fn the_function_is_the_one_that_no_other_calls() {
        for (source, required, name) in [
            ("i;g(a,b)int*a;{h(a);}h(a){}", None, Some("g")),
            ("f(n){}int g(int n){f(n);}", None, Some("g")),
            ("g(n){}f(n){f(n);}", None, Some("f")),
            ("g(n){}f(n){g(n);}", Some("g"), Some("g")),
            ("int h(int n)=>n;int g(int n)=>h(n);", None, Some("g")),
            ("int a=b(1),c(int);", None, None),
            ("g(n){", None, Some("g")),
        ] {
            let found = pick(&Syntax::default().code(source), required);
            assert_eq!(found.map(|found| found.name), name, "{source}");
        }
    }
}
