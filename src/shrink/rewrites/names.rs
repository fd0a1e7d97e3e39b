//! Gives names one letter.

use std::collections::BTreeMap;

use super::code::Mention;
use super::{Code, Edit, Groups, one_by_one};
use crate::language::tokens::Kind;

/// Without `f`, which would make a helper the answer, and `e` and `o`, which join a number.
const LETTERS: &str = "abcdghijklmnpqrstuvwxyzABCDFGHIJKLMNPQRSTUVWXYZ";
const DECLARING: [&str; 7] = ["def", "fn", "function", "fun", "func", "class", "struct"];

pub fn shorten(code: &Code) -> Groups {
    let mentions = code.mentions();
    let mut by_name: BTreeMap<&str, Vec<&Mention>> = BTreeMap::new();
    for mention in &mentions {
        by_name.entry(mention.name).or_default().push(mention);
    }
    let mut free: Vec<char> = LETTERS
        .chars()
        .filter(|c| !by_name.contains_key(&*c.to_string()))
        .collect();
    let mut long: Vec<_> = by_name.iter().filter(|(name, _)| name.len() > 1).collect();
    long.retain(|(_, mentions)| {
        mentions
            .iter()
            .any(|it| code.kind(it.token) == Some(Kind::Name))
    });
    long.sort_by_key(|(name, mentions)| {
        (
            !is_bound(code, mentions),
            usize::MAX - name.len() * mentions.len(),
        )
    });

    let (mut likely, mut unlikely) = (Vec::new(), Vec::new());
    for (name, mentions) in long {
        // The initial, where it is free, keeps the result a little readable.
        let initial = free.iter().position(|&letter| name.starts_with(letter));
        let Some(index) = initial.or((!free.is_empty()).then_some(0)) else {
            break;
        };
        let letter = free[index].to_string();
        let edit = Edit(
            mentions
                .iter()
                .map(|it| (it.span.clone(), letter.clone()))
                .collect(),
        );
        if is_bound(code, mentions) {
            likely.push(edit);
        } else if mentions
            .iter()
            .any(|it| code.text(it.token + 1) != "!" && code.text(it.token + 1) != ".")
        {
            unlikely.push(edit);
        } else {
            continue;
        }
        free.remove(index);
    }
    [vec![likely], one_by_one(unlikely)].concat()
}

/// Whether the source seems to define the name, where others come from a library.
fn is_bound(code: &Code, mentions: &[&Mention]) -> bool {
    let is_type =
        |name: &str| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    mentions.iter().any(|it| {
        DECLARING.contains(&code.before(it.token))
            || (mentions.len() > 1
                && !is_type(it.name)
                && !matches!(code.text(it.token + 1), "(" | "." | "!"))
    })
}
