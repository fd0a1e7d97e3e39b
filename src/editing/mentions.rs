//! Finds the places where a source uses names.

use std::ops::Range;

use super::Code;
use crate::language::tokens::{Kind, is_word};

/// One use of a name: a token of its own, or a word between braces in a string.
pub struct Mention<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    /// The index of the token that it is, or that it stands in.
    pub token: usize,
}

impl<'a> Code<'a> {
    /// Every use of a name, in order. Fields and methods are left out.
    pub fn mentions(&self) -> Vec<Mention<'a>> {
        let mut mentions = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            if token.kind == Kind::Name && !self.is_member(index) {
                mentions.push(Mention {
                    name: token.text,
                    span: token.span(),
                    token: index,
                });
            } else if token.kind == Kind::String {
                for word in interpolated_names(token.text) {
                    mentions.push(Mention {
                        span: token.start + word.start..token.start + word.end,
                        name: &token.text[word],
                        token: index,
                    });
                }
            }
        }
        mentions
    }
}

/// The spans of the words between braces in a string, which many languages read as names.
fn interpolated_names(string: &str) -> Vec<Range<usize>> {
    let mut names = Vec::new();
    let mut depth: usize = 0;
    let mut offset = 0;
    while let Some(character) = string[offset..].chars().next() {
        let (before, rest) = string.split_at(offset);
        let word_length = rest.len() - rest.trim_start_matches(is_word).len();
        if character == '{' {
            depth += 1;
        } else if character == '}' {
            depth = depth.saturating_sub(1);
        } else if depth > 0 && word_length > 0 {
            let is_escaped_or_quoted = before.ends_with(['\\', '"', '\'']);
            let is_member = before.ends_with('.') && !before.ends_with("..");
            if !character.is_ascii_digit() && !is_escaped_or_quoted && !is_member {
                names.push(offset..offset + word_length);
            }
        }
        offset += word_length.max(character.len_utf8());
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tokens::Syntax;

    #[test]
    fn names_in_braces_count_and_members_do_not() {
        let syntax: Syntax = toml::from_str(r#"strings = '"[^"]*"'"#).unwrap();
        let code = Code::new(r#"a.b+"c{d.e+1}""#, Some(&syntax));
        let mentions = code.mentions();
        let names: Vec<&str> = mentions.iter().map(|mention| mention.name).collect();
        assert_eq!(names, ["a", "d"]);
        assert_eq!(mentions[1].span, 7..8);
    }
}
