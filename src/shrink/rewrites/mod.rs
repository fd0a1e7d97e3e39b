//! Proposes edits. A proposal need not be right, since the oracle rejects those that are wrong.

mod blocks;
mod deletions;
mod idioms;
mod inline;
mod mutations;
mod names;
mod ordering;
mod recursion;
mod splicing;
mod strings;
#[cfg(test)]
pub mod testing;
mod tidy;
mod variables;

use std::cmp::Reverse;

use super::rules::LanguageRules;
use super::scoring::{SavingMeter, Scoring};
use crate::editing::{Code, Edit, Joining};
use crate::language::tokens::Syntax;
pub use mutations::recombine;

/// Edits that are all likely to work, so the search first tries them all at once.
pub type Group = Vec<Edit>;

/// One kind of change, such as dropping comments.
pub struct Rewrite {
    /// What the summary calls it.
    pub name: &'static str,
    propose: fn(&RewriteInput) -> Vec<Group>,
    /// Whether it is only for languages whose row has a `syntax`.
    needs_syntax: bool,
    /// Whether the descent goes back to the first rewrite if it has made progress by this one.
    /// The rewrites after it cost more, so they wait until the earlier ones find nothing.
    pub restarts: bool,
    /// Whether the descent tries it. The exploration tries them all.
    pub descends: bool,
    /// How seldom one of its edits is right, from 0 up. The exploration tries the likely ones first.
    pub unlikeliness: usize,
    /// Whether it pays no heed to the syntax, so that most of its edits do not parse.
    pub is_blind: bool,
    /// Whether its edits are also tried under other conventions.
    pub tries_conventions: bool,
}

impl Rewrite {
    pub const fn new(name: &'static str, propose: fn(&RewriteInput) -> Vec<Group>) -> Rewrite {
        Rewrite {
            name,
            propose,
            needs_syntax: true,
            restarts: false,
            descends: true,
            unlikeliness: 0,
            is_blind: false,
            tries_conventions: false,
        }
    }

    pub const fn for_any_language(mut self) -> Rewrite {
        self.needs_syntax = false;
        self
    }

    pub const fn only_exploring(mut self, unlikeliness: usize) -> Rewrite {
        self.descends = false;
        self.unlikeliness = unlikeliness;
        self
    }

    const fn restarting(mut self) -> Rewrite {
        self.restarts = true;
        self
    }

    const fn blind(mut self, unlikeliness: usize) -> Rewrite {
        self.is_blind = true;
        self.unlikeliness = unlikeliness;
        self
    }

    pub const fn trying_conventions(mut self) -> Rewrite {
        self.tries_conventions = true;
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
    Rewrite::new("conventions", idioms::convert).trying_conventions(),
    Rewrite::new("inlining", inline::variables),
    Rewrite::new("inlining", inline::functions).restarting(),
    Rewrite::new("recursion", recursion::from_loops),
    Rewrite::new("strings", splicing::index_characters),
    Rewrite::new("strings", splicing::interpolate),
    Rewrite::new("strings", strings::respell),
    Rewrite::new("variables", variables::share),
    Rewrite::new("variables", variables::fold).restarting(),
    Rewrite::new("deletions", deletions::large)
        .for_any_language()
        .blind(2)
        .restarting(),
    Rewrite::new("deletions", deletions::small)
        .for_any_language()
        .blind(3),
    Rewrite::new("detours", idioms::detour).only_exploring(0),
    Rewrite::new("variables", variables::reuse).only_exploring(1),
    Rewrite::new("reordering", ordering::swap).only_exploring(1),
    Rewrite::new("conditions", ordering::flip).only_exploring(2),
    Rewrite::new("operands", mutations::hoist)
        .only_exploring(1)
        .trying_conventions(),
    Rewrite::new("operators", mutations::operators).only_exploring(2),
    Rewrite::new("operators", mutations::swapped_operators).only_exploring(3),
    Rewrite::new("operands", mutations::leaves).only_exploring(3),
    Rewrite::new("numbers", mutations::numbers).only_exploring(4),
];

/// What a rewrite makes its proposals from.
pub struct RewriteInput<'a> {
    pub code: Code<'a>,
    pub rules: &'a LanguageRules,
    pub meter: SavingMeter<'a>,
    may_change_convention: bool,
}

impl RewriteInput<'_> {
    pub fn propose(&self, rewrite: &Rewrite) -> Vec<Group> {
        if rewrite.needs_syntax && !self.code.knows_syntax {
            return Vec::new();
        }
        (rewrite.propose)(self)
    }

    /// Puts each edit in a group of its own, the largest saving first.
    pub fn one_by_one(&self, mut edits: Vec<Edit>) -> Vec<Group> {
        edits.sort_by_cached_key(|edit| Reverse(self.meter.saving(edit)));
        edits.into_iter().map(|edit| vec![edit]).collect()
    }
}

/// Reads the sources of one language for the rewrites.
pub struct Rewriter<'a> {
    pub syntax: Option<&'a Syntax>,
    pub rules: LanguageRules,
    pub scoring: Scoring,
    pub may_change_convention: bool,
}

impl Rewriter<'_> {
    pub fn read<'s>(&'s self, source: &'s str) -> RewriteInput<'s> {
        RewriteInput {
            code: Code::new(source, self.syntax).with_tree(self.rules.tree.as_ref()),
            rules: &self.rules,
            meter: self.scoring.meter(source),
            may_change_convention: self.may_change_convention,
        }
    }

    pub fn parses(&self, source: &str) -> bool {
        let (Some(tree), Some(syntax)) = (&self.rules.tree, self.syntax) else {
            return false;
        };
        tree.parse(source, &syntax.code(source)).is_some()
    }

    /// In a language of unknown syntax, two words may well be meant to touch.
    pub fn joining(&self) -> Joining {
        match self.syntax {
            Some(_) => Joining::KeepWordsApart,
            None => Joining::Exact,
        }
    }
}
