//! Reads `idioms.toml`.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use crate::language::{Idiom, Language};

/// The patterns that the rewrites know for one language.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageRules {
    /// What the definition of a variable looks like.
    pub variables: Vec<String>,
    /// What the definition of a function looks like.
    pub functions: Vec<String>,
    pub idioms: Vec<Idiom>,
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
        let mut by_language: BTreeMap<String, LanguageRules> =
            toml::from_str(include_str!("../idioms.toml"))?;
        Ok(by_language.remove(language_name).unwrap_or_default())
    }
}
