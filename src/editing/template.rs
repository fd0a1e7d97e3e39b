//! Writes the replacement for a match: a template with the match's code in its holes.

use std::ops::Range;

use super::{Code, Edit, Joining, Match};
use crate::language::tokens::is_word;
use crate::language::{Hole, Piece, pieces};

/// Parentheses are tried around this many parts of a replacement, in every combination.
const MOST_GROUPED: usize = 4;

/// A part of a replacement.
struct Part<'t> {
    text: &'t str,
    /// Whether it is an expression that must stay one, and could be torn apart by an operator.
    is_loose: bool,
}

impl Code<'_> {
    /// Puts the filled template in the place of the match. Where the tree shows that a `$node`, or
    /// the whole replacement, would not hold together, it gets parentheses.
    pub fn substitute(&self, found: &Match, template: &str) -> Edit {
        let span = self.span(found.tokens.clone());
        let parts = self.fill(template, found);
        let has_node = |piece: &Piece| matches!(piece, Piece::Hole(Hole::Node, _));
        let text = match pieces(template).iter().any(has_node) {
            true => self.grouped(&span, &parts),
            false => None,
        };
        let bare = || join(&parts, 0, false, &mut String::new()).text;
        self.replace(span.clone(), text.unwrap_or_else(bare))
    }

    /// `text` in the place of an expression, in parentheses if it needs them there.
    pub fn put_expression(&self, span: Range<usize>, text: &str) -> Edit {
        let part = Part {
            text,
            is_loose: false,
        };
        let grouped = self.grouped(&span, &[part]);
        self.replace(span, grouped.unwrap_or_else(|| format!("({text})")))
    }

    /// The parts with the fewest parentheses under which the source parses as it is meant.
    fn grouped(&self, span: &Range<usize>, parts: &[Part]) -> Option<String> {
        let is_expression = self.tree.as_ref()?.has_expression_at(span);
        let loose_count = parts.iter().filter(|part| part.is_loose).count();
        let mut choices: Vec<(u32, bool)> = Vec::new();
        for grouped_parts in 0..1 << loose_count.min(MOST_GROUPED) {
            choices.push((grouped_parts, false));
            choices.extend(is_expression.then_some((grouped_parts, true)));
        }
        choices.sort_by_key(|(parts, whole)| parts.count_ones() + u32::from(*whole));
        choices
            .into_iter()
            .find_map(|(grouped_parts, groups_whole)| {
                let mut source = self.source[..span.start].to_owned();
                let mut joined = join(parts, grouped_parts, groups_whole, &mut source);
                Joining::KeepWordsApart.append(&mut source, &self.source[span.end..]);
                let tree = self.parse_other(&source)?;
                joined
                    .operands
                    .extend(is_expression.then_some(joined.whole));
                let holds = |operand: &Range<usize>| tree.has_expression_at(operand);
                joined.operands.iter().all(holds).then_some(joined.text)
            })
    }

    /// Parentheses around a hole are left out where it holds one term and they are not a call's.
    fn fill<'t>(&'t self, template: &'t str, found: &Match) -> Vec<Part<'t>> {
        let mut parts: Vec<Part> = Vec::new();
        let mut pieces = pieces(template).into_iter().peekable();
        while let Some(piece) = pieces.next() {
            let (hole, label) = match piece {
                Piece::Hole(hole, label) => (hole, label),
                Piece::Code(text) => {
                    parts.push(Part {
                        text: self.without_parting_spaces(text),
                        is_loose: false,
                    });
                    continue;
                }
            };
            let tokens = found.hole(label).unwrap_or_default();
            let is_term = self.is_term(tokens.clone());
            let so_far = join(&parts, 0, false, &mut String::new()).text;
            if let Some(Piece::Code(following)) = pieces.peek_mut()
                && let Some(after_parenthesis) = following.strip_prefix(')')
                && let Some(before) = parts.last_mut()
                && ends_with_grouping_parenthesis(&so_far)
                && before.text.ends_with('(')
                && is_term
            {
                before.text = &before.text[..before.text.len() - 1];
                *following = after_parenthesis;
            }
            parts.push(Part {
                text: self.slice(tokens),
                is_loose: hole == Hole::Node && !is_term,
            });
        }
        parts
    }

    /// A space between a word and a hole comes back where it is needed.
    fn without_parting_spaces<'t>(&self, mut text: &'t str) -> &'t str {
        if self.tree.is_none() {
            return text;
        }
        if let Some(rest) = text
            .strip_prefix(' ')
            .filter(|rest| rest.starts_with(is_word))
        {
            text = rest;
        }
        text.strip_suffix(' ')
            .filter(|rest| rest.ends_with(is_word))
            .unwrap_or(text)
    }
}

/// Some parts, put together at the end of a source.
struct Joined {
    text: String,
    whole: Range<usize>,
    /// The spans of the loose parts.
    operands: Vec<Range<usize>>,
}

/// Each bit of `grouped_parts` puts one of the loose parts in parentheses.
fn join(parts: &[Part], mut grouped_parts: u32, groups_whole: bool, source: &mut String) -> Joined {
    let start = source.len();
    let mut operands = Vec::new();
    source.extend(groups_whole.then_some('('));
    for part in parts {
        let is_grouped = part.is_loose && grouped_parts & 1 == 1;
        grouped_parts >>= u32::from(part.is_loose);
        source.extend(is_grouped.then_some('('));
        Joining::KeepWordsApart.append(source, part.text);
        if part.is_loose && !is_grouped {
            operands.push(source.len() - part.text.len()..source.len());
        }
        source.extend(is_grouped.then_some(')'));
    }
    source.extend(groups_whole.then_some(')'));
    let mut text = &source[start..];
    if !parts
        .iter()
        .find(|part| !part.text.is_empty())
        .is_some_and(|first| first.text.starts_with(' '))
    {
        text = text.trim_start_matches(' ');
    }
    Joined {
        whole: source.len() - text.len()..source.len(),
        text: text.to_owned(),
        operands,
    }
}

fn ends_with_grouping_parenthesis(text: &str) -> bool {
    let ends_callee = |character: char| character.is_alphanumeric() || "!)]".contains(character);
    text.strip_suffix('(')
        .is_some_and(|before| !before.ends_with(ends_callee))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editing::{TreeSyntax, apply};

    fn substituted(code: &Code, pattern: &str, template: &str) -> Vec<String> {
        let matches = code.find(pattern);
        let edits = matches.iter().map(|found| code.substitute(found, template));
        edits
            .map(|edit| apply(code.source, [&edit], Joining::KeepWordsApart))
            .collect()
    }

    fn filled(template: &str, source: &str) -> String {
        substituted(&Code::new(source, None), "f($expr)", template).remove(0)
    }

    fn in_python(source: &str, pattern: &str, template: &str) -> Vec<String> {
        let keys = r#"
            parser = "python"
            expressions = "call integer"
            operations = "binary_operator boolean_operator parenthesized_expression"
        "#;
        let python: TreeSyntax = toml::from_str(keys).unwrap();
        substituted(
            &Code::new(source, None).with_tree(Some(&python)),
            pattern,
            template,
        )
    }

    #[test]
    fn parentheses_stay_only_where_they_are_needed() {
        assert_eq!(filled("-($expr)*2", "f(a.b)"), "-a.b*2");
        assert_eq!(filled("-($expr)*2", "f(a+b)"), "-(a+b)*2");
        assert_eq!(filled("g($expr)", "f(a)"), "g(a)");
    }

    #[test]
    fn a_hole_does_not_fuse_with_the_next_word() {
        assert_eq!(filled("($expr)as _", "f(a)"), "a as _");
    }

    #[test]
    fn a_node_follows_the_precedence_of_its_language() {
        assert_eq!(
            in_python("a+b*c", "$node+$node2", "$node2+$node"),
            ["b*c+a"]
        );
        assert!(in_python("a*b+c", "b+$node", "0").is_empty());
    }

    #[test]
    fn a_node_and_the_whole_get_the_parentheses_that_they_need() {
        let power = |source| in_python(source, "pow($node,$node2)", "$node**$node2");
        assert_eq!(power("pow(a+1,b)*2"), ["(a+1)**b*2"]);
        assert_eq!(power("pow(a,b)**2"), ["(a**b)**2"]);
        assert_eq!(
            in_python("x or f(a)", "f($node)", "$node or 1"),
            ["x or(a or 1)"]
        );
    }

    #[test]
    fn without_a_tree_a_node_is_a_term() {
        assert_eq!(
            in_python("a+b*c+", "$node+$node2", "$node2+$node"),
            ["b+a*c+"]
        );
    }
}
