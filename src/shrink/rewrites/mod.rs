//! Proposes edits. None of them has to be right: they only have to be right often.

mod blocks;
mod deletions;
mod idioms;
mod inline;
mod names;
mod strings;
mod tidy;

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use super::edit::Edit;
use crate::editing::{code, matcher};
use crate::language::tokens::Syntax;
use crate::language::{Idiom, Language};
use code::Code;

/// Edits in one group are likely to work, so they are first tried all at once.
type Groups = Vec<Vec<Edit>>;

pub struct Rewrite {
    pub name: &'static str,
    propose: fn(&Code) -> Groups,
    needs_syntax: bool,
    /// Whether the rewrites after this one are so costly that they wait until it finds nothing.
    pub restarts: bool,
}

const fn rewrite(name: &'static str, propose: fn(&Code) -> Groups) -> Rewrite {
    Rewrite {
        name,
        propose,
        needs_syntax: true,
        restarts: false,
    }
}

/// From the most bytes for each try to the fewest.
pub const REWRITES: [Rewrite; 13] = [
    rewrite("comments", tidy::comments),
    rewrite("indentation", tidy::indentation),
    rewrite("spaces", tidy::spaces),
    rewrite("names", names::shorten),
    rewrite("separators", tidy::separators),
    rewrite("blocks", blocks::unwrap),
    rewrite("blocks", blocks::join),
    // A user's idioms need no more than words and symbols.
    Rewrite {
        needs_syntax: false,
        ..rewrite("idioms", idioms::apply)
    },
    rewrite("inlining", inline::variables),
    Rewrite {
        restarts: true,
        ..rewrite("inlining", inline::functions)
    },
    rewrite("strings", strings::respell),
    Rewrite {
        restarts: true,
        needs_syntax: false,
        ..rewrite("deletions", deletions::large)
    },
    Rewrite {
        needs_syntax: false,
        ..rewrite("deletions", deletions::small)
    },
];

/// One language's part of `idioms.toml`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageRules {
    variables: Vec<String>,
    functions: Vec<String>,
    idioms: Vec<Idiom>,
}

pub struct Rewriter<'a> {
    syntax: Option<&'a Syntax>,
    rules: LanguageRules,
}

impl<'a> Rewriter<'a> {
    pub fn new(language: &'a Language) -> Result<Rewriter<'a>> {
        let mut all: BTreeMap<String, LanguageRules> =
            toml::from_str(include_str!("../idioms.toml"))?;
        let mut rules = all
            .remove(language.like.as_ref().unwrap_or(&language.name))
            .unwrap_or_default();
        rules.idioms.splice(0..0, language.idioms.iter().cloned());
        Ok(Rewriter {
            syntax: language.syntax.as_ref(),
            rules,
        })
    }

    pub fn knows_syntax(&self) -> bool {
        self.syntax.is_some()
    }

    pub fn propose(&self, rewrite: &Rewrite, source: &str) -> Groups {
        if rewrite.needs_syntax && !self.knows_syntax() {
            return Vec::new();
        }
        let plain = Syntax::default();
        let code = Code::new(
            source,
            self.syntax.unwrap_or(&plain),
            self.knows_syntax(),
            &self.rules,
        );
        let mut groups = (rewrite.propose)(&code);
        groups
            .iter_mut()
            .for_each(|group| group.retain(|edit| edit.saving() > 0));
        groups
    }
}

/// Each edit by itself, the largest saving first.
fn one_by_one(edits: impl IntoIterator<Item = Edit>) -> Groups {
    let mut edits: Vec<Edit> = edits.into_iter().collect();
    edits.sort_by_key(|edit| -edit.saving());
    edits.into_iter().map(|edit| vec![edit]).collect()
}
