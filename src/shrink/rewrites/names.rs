//! Gives names one letter.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Group, RewriteInput};
use crate::editing::{Code, Edit, Mention};
use crate::language::tokens::Kind;

/// `f` is left out, since a function of that name is taken for the answer. So are `e` and `o`,
/// which would be read as part of a number before them.
const LETTERS: &str = "abcdghijklmnpqrstuvwxyzABCDFGHIJKLMNPQRSTUVWXYZ";
/// Keywords that define the name after them.
const DEFINING_WORDS: [&str; 7] = ["def", "fn", "function", "fun", "func", "class", "struct"];

/// A name with all its mentions.
struct Name<'a> {
    text: &'a str,
    mentions: Vec<Mention<'a>>,
}

/// Names that the source seems to define are renamed in one group, and the others one by one.
pub fn shorten(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut names = names(code);
    let mut free_letters = free_letters(code);

    names.retain(|name| name.text.len() > 1 && name.occurs_outside_strings(code));
    // The letters may run out, so the likeliest and largest savings choose first.
    names.sort_by_key(|name| {
        let total_length = name.text.len() * name.mentions.len();
        Reverse((name.seems_defined_here(code), total_length))
    });

    let mut likely = Vec::new();
    let mut unlikely = Vec::new();
    for name in names {
        if free_letters.is_empty() {
            break;
        }
        if name.seems_defined_here(code) {
            likely.push(name.rename(&mut free_letters));
        } else if !name.seems_macro_or_module(code) {
            unlikely.push(name.rename(&mut free_letters));
        }
    }
    let mut groups = vec![likely];
    groups.extend(input.one_by_one(unlikely));
    groups
}

/// The names of one letter that the source does not use.
pub fn free_letters(code: &Code) -> Vec<String> {
    let mentions = code.mentions();
    let is_free = |letter: &String| mentions.iter().all(|mention| mention.name != letter);
    LETTERS.chars().map(String::from).filter(is_free).collect()
}

fn names<'a>(code: &Code<'a>) -> Vec<Name<'a>> {
    let mut by_name: BTreeMap<&str, Vec<Mention>> = BTreeMap::new();
    for mention in code.mentions() {
        by_name.entry(mention.name).or_default().push(mention);
    }
    by_name
        .into_iter()
        .map(|(text, mentions)| Name { text, mentions })
        .collect()
}

impl Name<'_> {
    /// Takes a letter: the name's initial where that is free, so the result stays readable.
    fn rename(&self, free_letters: &mut Vec<String>) -> Edit {
        let initial = free_letters
            .iter()
            .position(|letter| self.text.starts_with(letter));
        let letter = free_letters.remove(initial.unwrap_or(0));
        let mentions = self.mentions.iter();
        Edit::all(mentions.map(|mention| Edit::replace(mention.span.clone(), &letter)))
    }

    fn occurs_outside_strings(&self, code: &Code) -> bool {
        let mut mentions = self.mentions.iter();
        mentions.any(|mention| code.is_kind(mention.token, Kind::Name))
    }

    fn seems_macro_or_module(&self, code: &Code) -> bool {
        let mut mentions = self.mentions.iter();
        mentions.all(|mention| matches!(code.text(mention.token + 1), "!" | "."))
    }

    /// Whether the name seems to be the source's own, and not a library's.
    fn seems_defined_here(&self, code: &Code) -> bool {
        let is_type =
            self.text.starts_with(char::is_uppercase) && self.text.contains(char::is_lowercase);
        let may_be_variable = self.mentions.len() > 1 && !is_type;
        self.mentions.iter().any(|mention| {
            let is_definition = DEFINING_WORDS.contains(&code.text_before(mention.token));
            let is_plain_use = !matches!(code.text(mention.token + 1), "(" | "." | "!");
            is_definition || (may_be_variable && is_plain_use)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::proposals;
    use super::*;

    #[test]
    fn own_names_go_together_and_take_a_free_letter() {
        assert_eq!(
            proposals(shorten, "rust", r#"let sum=n;let num=sum;print!("{num}")"#),
            [r#"let s=n;let a=s;print!("{a}")"#]
        );
    }

    #[test]
    fn a_name_that_may_be_a_librarys_is_tried_alone() {
        assert_eq!(
            proposals(shorten, "python", "top=max(top)"),
            ["t=max(t)", "top=m(top)"]
        );
    }
}
