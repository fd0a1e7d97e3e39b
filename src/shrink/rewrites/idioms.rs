//! Tries the language's table of idioms.

use super::matcher::Match;
use super::{Code, Edit, Groups};
use crate::language::{Idiom, Piece, pieces};
use crate::shrink::edit::append;

/// One group for each idiom, the most promising first.
pub fn apply(code: &Code) -> Groups {
    let edits = |idiom: &Idiom| -> Vec<Edit> {
        let edit = |found: Match| {
            Edit::replace(
                code.span(found.tokens.clone()),
                fill(code, &idiom.to, &found),
            )
        };
        code.find(&idiom.from).into_iter().map(edit).collect()
    };
    let mut groups: Groups = code.rules.idioms.iter().map(edits).collect();
    groups.sort_by_key(|group| -group.iter().map(Edit::saving).max().unwrap_or(0));
    groups
}

/// Parentheses around a hole are left out where it holds a single term and they make no call.
fn fill(code: &Code, template: &str, found: &Match) -> String {
    let pieces = pieces(template);
    let (mut text, mut skips_closer) = (String::new(), false);
    for (index, piece) in pieces.iter().enumerate() {
        match *piece {
            Piece::Code(literal) => append(&mut text, &literal[usize::from(skips_closer)..]),
            Piece::Hole(_, label) => {
                let tokens = found.hole(label).unwrap_or_default();
                let groups = text.strip_suffix('(').is_some_and(|it| {
                    !it.ends_with(|c: char| c.is_alphanumeric() || "!)]".contains(c))
                });
                skips_closer = groups
                    && matches!(pieces[index + 1], Piece::Code(next) if next.starts_with(')'))
                    && code.is_term(tokens.clone());
                text.truncate(text.len() - usize::from(skips_closer));
                append(&mut text, code.slice(tokens));
            }
        }
    }
    text
}
