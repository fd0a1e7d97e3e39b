//! What `shrink` knows of each language. Each has a file here, and `docs/shrink.md` explains the
//! holes in its patterns, such as `$node`.

use anyhow::Result;
use serde::Deserialize;

use crate::editing::TreeSyntax;
use crate::language::{Idiom, Language};

const FILES: [(&str, &str); 5] = [
    ("c", include_str!("c.toml")),
    ("javascript", include_str!("javascript.toml")),
    ("python", include_str!("python.toml")),
    ("ruby", include_str!("ruby.toml")),
    ("rust", include_str!("rust.toml")),
];

/// One language's file. No replacement need always be right, since the judge decides.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageRules {
    pub tree: Option<TreeSyntax>,
    /// What the definition of a variable looks like.
    pub variables: Vec<String>,
    /// What the definition of a function looks like.
    pub functions: Vec<String>,
    /// Replacements that are usually shorter.
    pub idioms: Vec<Idiom>,
    /// Replacements that save nothing themselves, but may lead to one that does.
    pub detours: Vec<Idiom>,
    /// Replacements that take the input, or give the result, in another way.
    pub conversions: Vec<Idiom>,
    /// An assignment to `$name`, and what may stand in the place of a use of that name instead.
    pub folds: Vec<Idiom>,
    /// The binary operators, with spaces between them.
    pub operators: String,
    /// Ways to write a choice by `$node` between `$node2` and `$node3`.
    pub conditionals: Vec<String>,
    /// What goes before a condition to make the opposite one.
    pub negation: String,
    pub sharing: Vec<Sharing>,
    pub interpolation: Option<Interpolation>,
    pub recursion: Option<Recursion>,
    pub formulas: Option<FormulaTemplates>,
}

/// A way to give a `{name}` to a `{value}` that is written several times.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sharing {
    /// A statement that goes before the first use.
    #[serde(default)]
    pub before: String,
    /// What stands in the place of the first use.
    pub first: String,
}

/// How a value is written inside a string.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Interpolation {
    /// The kinds of strings that allow it, with `{content}`.
    pub strings: Vec<String>,
    /// With `{value}`.
    pub value: String,
}

/// How a loop becomes a function that calls itself.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recursion {
    /// A function with the parameters `$list`, or else `$name2`. It makes the assignments `$rest`, repeats those in
    /// `$rest2` and then `$rest3` while `$expr` holds, and returns `$expr2`.
    pub loops: Vec<String>,
    /// With `{name}`, `{parameters}`, `{condition}`, `{arguments}` and `{result}`.
    pub function: String,
}

/// What the search for formulas needs.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormulaTemplates {
    /// An expression that gives `{value}`, and writes a line to standard error: `@`, and then the
    /// values of the `{inputs}` and its own, between commas.
    pub recorder: String,
    /// How one of those inputs is written, with `{input}`.
    pub input: String,
    /// A whole answer, with `{parameters}` and `{body}`. The first parameter is `a`.
    pub function: String,
}

impl LanguageRules {
    /// The built-in rules, with the idioms of the language's row in front.
    pub fn of(language: &Language) -> Result<LanguageRules> {
        let name = language.like.as_ref().unwrap_or(&language.name);
        let mut rules = LanguageRules::built_in(name)?;
        rules.idioms.splice(0..0, language.idioms.iter().cloned());
        Ok(rules)
    }

    pub fn built_in(language_name: &str) -> Result<LanguageRules> {
        match FILES.iter().find(|(name, _)| *name == language_name) {
            Some((_, file)) => Ok(toml::from_str(file)?),
            None => Ok(LanguageRules::default()),
        }
    }
}
