//! Proposes edits. A proposal need not be right, since the oracle rejects those that are wrong.

mod blocks;
mod deletions;
mod idioms;
mod inline;
mod names;
mod rules;
mod strings;
#[cfg(test)]
mod testing;
mod tidy;

use std::cmp::Reverse;

use super::scoring::{SavingMeter, Scoring};
use crate::editing::{Code, Edit, Joining};
use crate::language::tokens::Syntax;
pub use rules::LanguageRules;

/// Edits that are all likely to work, so the search first tries them all at once.
pub type Group = Vec<Edit>;

/// One kind of change, such as dropping comments.
pub struct Rewrite {
    /// What the summary calls it.
    pub name: &'static str,
    propose: fn(&RewriteInput) -> Vec<Group>,
    /// Whether it is only for languages whose row has a `syntax`.
    needs_syntax: bool,
    /// Whether the search goes back to the first rewrite if it has made progress by this one.
    /// The rewrites after it cost more, so they wait until the earlier ones find nothing.
    pub restarts: bool,
    /// The fewest bytes that one of its steps must save. With 0 a step may keep the score, and
    /// with less it may grow the source.
    pub least_saving: isize,
}

impl Rewrite {
    pub const fn new(name: &'static str, propose: fn(&RewriteInput) -> Vec<Group>) -> Rewrite {
        Rewrite {
            name,
            propose,
            needs_syntax: true,
            restarts: false,
            least_saving: 1,
        }
    }

    pub const fn for_any_language(mut self) -> Rewrite {
        self.needs_syntax = false;
        self
    }

    const fn restarting(mut self) -> Rewrite {
        self.restarts = true;
        self
    }
}

/// In the order that they are tried: those that save the most for each candidate come first.
pub const REWRITES: &[Rewrite] = &[
    Rewrite::new("comments", tidy::comments),
    Rewrite::new("indentation", tidy::indentation),
    Rewrite::new("spaces", tidy::spaces),
    Rewrite::new("names", names::shorten),
    Rewrite::new("separators", tidy::separators),
    Rewrite::new("blocks", blocks::unwrap),
    Rewrite::new("blocks", blocks::join),
    Rewrite::new("idioms", idioms::apply).for_any_language(),
    Rewrite::new("inlining", inline::variables),
    Rewrite::new("inlining", inline::functions).restarting(),
    Rewrite::new("strings", strings::respell),
    Rewrite::new("deletions", deletions::large)
        .for_any_language()
        .restarting(),
    Rewrite::new("deletions", deletions::small).for_any_language(),
];

/// What a rewrite makes its proposals from.
pub struct RewriteInput<'a> {
    pub code: Code<'a>,
    rules: &'a LanguageRules,
    meter: SavingMeter<'a>,
}

impl RewriteInput<'_> {
    /// Puts each edit in a group of its own, the largest saving first.
    fn one_by_one(&self, mut edits: Vec<Edit>) -> Vec<Group> {
        edits.sort_by_cached_key(|edit| Reverse(self.meter.saving(edit)));
        edits.into_iter().map(|edit| vec![edit]).collect()
    }
}

/// Runs rewrites on the sources of one language.
pub struct Rewriter<'a> {
    pub syntax: Option<&'a Syntax>,
    pub rules: LanguageRules,
    pub scoring: Scoring,
}

impl Rewriter<'_> {
    pub fn propose(&self, rewrite: &Rewrite, source: &str) -> Vec<Group> {
        if rewrite.needs_syntax && self.syntax.is_none() {
            return Vec::new();
        }
        let input = RewriteInput {
            code: Code::new(source, self.syntax),
            rules: &self.rules,
            meter: self.scoring.meter(source),
        };
        let mut groups = (rewrite.propose)(&input);
        for group in &mut groups {
            group.retain(|edit| input.meter.saving(edit) >= rewrite.least_saving);
        }
        groups
    }

    /// In a language of unknown syntax, two words may well be meant to touch.
    pub fn joining(&self) -> Joining {
        match self.syntax {
            Some(_) => Joining::KeepWordsApart,
            None => Joining::Exact,
        }
    }
}
