//! Other ways to write a string.

use super::{Group, RewriteInput};
use crate::editing::{Code, Edit};
use crate::language::tokens::{Kind, Token};

/// The parts of a string such as `f"text"`.
pub struct Literal<'a> {
    prefix: &'a str,
    pub quote: &'a str,
    pub content: &'a str,
}

impl Literal<'_> {
    pub fn parse(string: &str) -> Option<Literal<'_>> {
        let opening = string.find(['"', '\'', '`'])?;
        let quote = &string[opening..=opening];
        Some(Literal {
            prefix: &string[..opening],
            quote,
            content: string[opening + 1..].strip_suffix(quote)?,
        })
    }
}

pub fn respell(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut edits = Vec::new();
    for (index, token) in code.tokens.iter().enumerate() {
        if token.kind != Kind::String {
            continue;
        }
        for spelling in unescaped_spellings(token.text) {
            edits.push(Edit::replace(token.span(), spelling));
        }
        edits.extend(capture_format_arguments(code, index));
        edits.extend(join_with_next(code, index));
        edits.push(drop_spaces_in_braces(token));
    }
    input.one_by_one(edits)
}

/// The string with real line breaks and backslashes, in each kind of quote that may allow them.
fn unescaped_spellings(string: &str) -> Vec<String> {
    let Some(literal) = Literal::parse(string) else {
        return Vec::new();
    };
    let between_backslashes: Vec<String> = literal
        .content
        .split(r"\\")
        .map(|part| part.replace(r"\n", "\n"))
        .collect();
    let escaped = between_backslashes.join(r"\\");
    let unescaped = between_backslashes.join(r"\");
    let prefix = literal.prefix;
    let mut spellings = Vec::new();
    for quote in [literal.quote, "`", r#"""""#] {
        spellings.push(format!("{prefix}{quote}{escaped}{quote}"));
        spellings.push(format!("{prefix}{quote}{unescaped}{quote}"));
        spellings.push(format!("r{prefix}{quote}{unescaped}{quote}"));
    }
    spellings.sort();
    spellings.dedup();
    spellings
}

/// `"a"+"b"` becomes `"ab"`, in the quotes of either.
fn join_with_next(code: &Code, index: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    if code.text(index + 1) == "+"
        && code.is_kind(index + 2, Kind::String)
        && let Some(left) = Literal::parse(code.text(index))
        && let Some(right) = Literal::parse(code.text(index + 2))
    {
        let content = [left.content, right.content].concat();
        for quote in [left.quote, right.quote] {
            let joined = format!("{}{quote}{content}{quote}", left.prefix);
            edits.push(Edit::replace(code.span(index..index + 3), joined));
        }
    }
    edits
}

/// `"{a + b}"` becomes `"{a+b}"`.
fn drop_spaces_in_braces(string: &Token) -> Edit {
    let mut deletions = Vec::new();
    let mut is_in_braces = false;
    for (byte, position) in string.text.bytes().zip(string.span()) {
        match byte {
            b'{' => is_in_braces = true,
            b'}' => is_in_braces = false,
            b' ' if is_in_braces => deletions.push(Edit::delete(position..position + 1)),
            _ => {}
        }
    }
    Edit::all(deletions)
}

/// In a Rust macro, `"{}",x` becomes `"{x}"`, and `"{:1$}",x,w` becomes `"{:w$}",x`.
fn capture_format_arguments(code: &Code, index: usize) -> Vec<Edit> {
    if index == 0 || code.text_before(index - 1) != "!" {
        return Vec::new();
    }
    let Some(closer) = code.closer_of(index - 1) else {
        return Vec::new();
    };
    let Token { text, start, .. } = code.tokens[index];
    // The empty spans where a placeholder could have a name.
    let mut unnamed_placeholders = text
        .match_indices('{')
        .map(|(brace, _)| brace + 1)
        .filter(|&offset| text[offset..].starts_with([':', '}']))
        .map(|offset| start + offset..start + offset);

    let mut edits = Vec::new();
    let arguments = code.list_items(index..closer).into_iter().skip(1);
    for (position, argument) in arguments.enumerate() {
        let place = match text.find(&format!("{position}$")) {
            Some(offset) => Some(start + offset..start + offset + 1),
            None => unnamed_placeholders.next(),
        };
        let is_one_name = argument.len() == 1 && code.is_kind(argument.start, Kind::Name);
        if is_one_name && let Some(place) = place {
            let with_its_comma = argument.start - 1..argument.end;
            let removal = Edit::delete(code.span(with_its_comma));
            edits.push(Edit::replace(place, code.text(argument.start)).and(removal));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::super::testing::{assert_offers, proposals};
    use super::*;

    #[test]
    fn escapes_become_real_characters() {
        let offered = proposals(respell, "rust", r#""a\nb\\n""#);
        assert_offers(&offered, "`a\nb\\\\n`");
        assert_offers(&offered, "r\"a\nb\\n\"");
    }

    #[test]
    fn strings_are_joined() {
        assert_offers(&proposals(respell, "rust", r#""a"+"b""#), r#""ab""#);
    }

    #[test]
    fn only_spaces_in_braces_are_dropped() {
        assert_eq!(
            proposals(respell, "python", r#""a {b + c} d""#),
            [r#""a {b+c} d""#]
        );
    }

    #[test]
    fn a_macro_captures_values_and_widths() {
        assert_eq!(
            proposals(respell, "rust", r#"p!("{:1$}",x,w)"#),
            [r#"p!("{:w$}",x)"#, r#"p!("{x:1$}",w)"#]
        );
    }
}
