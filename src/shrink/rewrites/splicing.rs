//! Makes one string of several, and of what stands between them.

use super::strings::Literal;
use super::{Group, RewriteInput};
use crate::editing::{Code, Edit};
use crate::language::tokens::Kind;
use crate::shrink::rules::Interpolation;

/// `"a"+x+"b"` becomes one string with `x` inside it.
pub fn interpolate(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let Some(interpolation) = &input.rules.interpolation else {
        return Vec::new();
    };
    let strings = (0..code.tokens.len()).filter(|&index| code.is_kind(index, Kind::String));
    let edits = strings.flat_map(|first| interpolations_from(code, first, interpolation));
    input.one_by_one(edits.collect())
}

/// One edit for each later string of the sum that starts at the token `first`.
fn interpolations_from(code: &Code, first: usize, interpolation: &Interpolation) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut content = String::new();
    let mut start = first;
    while let Some(end) = code.term_ends(start).pop() {
        let text = code.slice(start..end);
        if end == start + 1
            && let Some(literal) = Literal::parse(text)
        {
            content += literal.content;
            let quoted = |template: &String| template.replace("{content}", &content);
            let spellings = interpolation.strings.iter().map(quoted);
            edits.extend(spellings.map(|string| Edit::replace(code.span(first..end), string)));
        } else {
            let is_grouped = code.text(start) == "(" && code.closer_of(start) == Some(end - 1);
            let value = if is_grouped {
                code.slice(start + 1..end - 1)
            } else {
                text
            };
            content += &interpolation.value.replace("{value}", value);
        }
        if code.text(end) != "+" {
            break;
        }
        start = end + 1;
    }
    edits
}

/// A choice between two characters becomes an index into a string of both.
pub fn index_characters(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut edits = Vec::new();
    for pattern in &input.rules.conditionals {
        for found in code.find(pattern) {
            let text = |label| code.slice(found.hole(label).unwrap_or_default());
            if let Some(when_true) = Literal::parse(text("$node2"))
                && let Some(when_false) = Literal::parse(text("$node3"))
                && when_true.content.len() == 1
                && when_false.content.len() == 1
            {
                let quote = when_true.quote;
                let both = format!("{quote}{}{}{quote}", when_false.content, when_true.content);
                let indexed = format!("{both}[{}]", text("$node"));
                edits.push(code.replace(code.span(found.tokens), indexed));
            }
        }
    }
    input.one_by_one(edits)
}

#[cfg(test)]
mod tests {
    use super::super::testing::{assert_offers, proposals};
    use super::*;

    #[test]
    fn values_between_strings_move_inside() {
        let source = r#"s="a"+f(x).y+"b"+(c=2)+"d""#;
        let offered = proposals(interpolate, "javascript", source);
        assert_offers(&offered, "s=`a${f(x).y}b${c=2}d`");
        assert_offers(
            &proposals(interpolate, "python", source),
            r#"s=f"a{f(x).y}b"+(c=2)+"d""#,
        );
    }

    #[test]
    fn a_choice_of_characters_becomes_an_index() {
        let offered = proposals(index_characters, "python", r#"x="O"if s%2 else"|""#);
        assert_eq!(offered, [r#"x="|O"[s%2]"#]);
        assert!(proposals(index_characters, "javascript", r#"s?"ab":"c""#).is_empty());
    }
}
