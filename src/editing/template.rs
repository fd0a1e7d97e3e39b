//! Writes the replacement for a match: a template with the match's code in its holes.

use super::{Code, Joining, Match};
use crate::language::{Piece, pieces};

impl Code<'_> {
    /// Parentheses around a hole are left out where it holds one term and they are not a call's.
    pub fn fill(&self, template: &str, found: &Match) -> String {
        let mut text = String::new();
        let mut pieces = pieces(template).into_iter().peekable();
        while let Some(piece) = pieces.next() {
            let addition = match piece {
                Piece::Code(literal) => literal,
                Piece::Hole(_, label) => {
                    let tokens = found.hole(label).unwrap_or_default();
                    if let Some(Piece::Code(following)) = pieces.peek_mut()
                        && let Some(after_parenthesis) = following.strip_prefix(')')
                        && ends_with_grouping_parenthesis(&text)
                        && self.is_term(tokens.clone())
                    {
                        text.pop();
                        *following = after_parenthesis;
                    }
                    self.slice(tokens)
                }
            };
            Joining::KeepWordsApart.append(&mut text, addition);
        }
        text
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

    fn filled(template: &str, source: &str) -> String {
        let code = Code::new(source, None);
        code.fill(template, &code.find("f($expr)")[0])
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
}
