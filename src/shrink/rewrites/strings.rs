//! Other ways to write a string.

use super::inline::items;
use super::{Code, Edit, Groups, one_by_one};
use crate::language::tokens::Kind;

pub fn respell(code: &Code) -> Groups {
    let strings = (0..code.tokens.len()).filter(|&index| code.kind(index) == Some(Kind::String));
    one_by_one(strings.flat_map(|index| {
        let token = code.tokens[index];
        let quoted = quotings(token.text)
            .into_iter()
            .map(move |text| Edit::replace(token.span(), text));
        quoted
            .chain(captures(code, index))
            .chain(joined(code, index))
            .chain([squeezed(code, index)])
    }))
}

/// With real newlines and backslashes, in each kind of quotes that might allow them.
fn quotings(string: &str) -> Vec<String> {
    let Some((prefix, quote, inside)) = parts(string) else {
        return Vec::new();
    };
    let unescape = |backslash: &str| {
        inside
            .split("\\\\")
            .map(|part| part.replace("\\n", "\n"))
            .collect::<Vec<_>>()
            .join(backslash)
    };
    let mut spellings = Vec::new();
    for (raw, inside) in [
        ("", unescape("\\\\")),
        ("", unescape("\\")),
        ("r", unescape("\\")),
    ] {
        for quote in [quote, "`", "\"\"\""] {
            spellings.push(format!("{raw}{prefix}{quote}{inside}{quote}"));
        }
    }
    spellings.sort();
    spellings.dedup();
    spellings
}

/// `"a"+"b"` becomes `"ab"`, in the quotes of either.
fn joined(code: &Code, first: usize) -> Vec<Edit> {
    if code.text(first + 1) != "+" || code.kind(first + 2) != Some(Kind::String) {
        return Vec::new();
    }
    let (Some(a), Some(b)) = (parts(code.text(first)), parts(code.text(first + 2))) else {
        return Vec::new();
    };
    let with = |quote: &str| format!("{}{quote}{}{}{quote}", a.0, a.2, b.2);
    [a.1, b.1]
        .map(|quote| Edit::replace(code.span(first..first + 3), with(quote)))
        .into()
}

/// Drops the spaces of code that stands in a string's braces.
fn squeezed(code: &Code, string: usize) -> Edit {
    let (text, start) = (code.text(string), code.start(string));
    let is_inside = |at: usize| text[..at].rfind('{') > text[..at].rfind('}');
    let spaces = text.match_indices(' ').filter(|(at, _)| is_inside(*at));
    Edit(
        spaces
            .map(|(at, _)| (start + at..start + at + 1, String::new()))
            .collect(),
    )
}

/// A string's prefix, its quote, and what stands between the quotes.
fn parts(string: &str) -> Option<(&str, &str, &str)> {
    let open = string.find(['"', '\'', '`'])?;
    let quote = &string[open..=open];
    Some((
        &string[..open],
        quote,
        string[open + 1..].strip_suffix(quote)?,
    ))
}

/// In a Rust macro, `"{}",x` becomes `"{x}"`, and `"{:1$}",x,w` becomes `"{:w$}",x`.
fn captures(code: &Code, string: usize) -> Vec<Edit> {
    let opener = string.wrapping_sub(1);
    let close = code
        .partners
        .get(opener)
        .copied()
        .flatten()
        .filter(|_| code.before(opener) == "!");
    let arguments = close
        .map(|close| items(code, string..close))
        .unwrap_or_default();
    let (text, start) = (code.text(string), code.start(string));
    let holes = text
        .match_indices('{')
        .map(|(at, _)| at + 1)
        .filter(|&at| text[at..].starts_with([':', '}']));
    let mut edits = Vec::new();
    let mut places = holes.map(|at| start + at..start + at);
    for (position, argument) in arguments.iter().skip(1).enumerate() {
        let width = text
            .find(&format!("{position}$"))
            .map(|at| start + at..start + at + 1);
        let place = width.or_else(|| places.next());
        if let Some(place) =
            place.filter(|_| argument.len() == 1 && code.kind(argument.start) == Some(Kind::Name))
        {
            let removal = Edit::delete(code.span(argument.start - 1..argument.end));
            edits.push(Edit::replace(place, code.text(argument.start)).and(removal));
        }
    }
    edits
}
