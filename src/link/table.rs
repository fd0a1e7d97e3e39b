//! What the sites call each language, and how a link shows an answer in it. The data is in
//! `languages.toml`.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::{Contents, Site};
use crate::language::{Caller, Language, Languages, Pattern};

static TABLE: LazyLock<BTreeMap<String, Hosted>> =
    LazyLock::new(|| toml::from_str(include_str!("languages.toml")).expect("the table is valid"));

/// One language on the sites.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hosted {
    /// Its names on each site. A new link takes the first, and prefers Attempt This Online, whose
    /// toolchains are newer.
    ato: Vec<String>,
    tio: Vec<String>,
    /// The names on Try It Online under which the flags stand among the arguments.
    flags_among_arguments: Vec<String>,
    /// A flag with which the link's code is not the code that is counted.
    refused_flag: Option<Pattern>,
    /// Flags that every link gets, so that the site runs the code as golfcheck does.
    pub flags: Vec<String>,
    /// What a link with no flags must have in their place.
    pub no_flags: Vec<String>,
    /// The ways to make a program run that does not run as it is.
    pub programs: Vec<Setting>,
    /// The ways to name a function and call it.
    pub functions: Vec<Setting>,
    /// The statements that could print the result of a `{call}`.
    pub shows: Vec<String>,
    /// The ways to write a call. With none, it is the row's own `caller`.
    pub notations: Vec<Notation>,
}

/// What stands around the code.
///
/// For a function, each part may have `{name}`, a name that the source defines, `{types}`,
/// `{first_type}`, `{last_type}` and `{parameters}`. The footer also has `{calls}`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    pub flags: Vec<String>,
    pub header: String,
    pub footer: String,
    /// An expression for the function.
    pub function: String,
}

/// One way to write a call, and the types of its arguments.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notation {
    #[serde(default)]
    pub caller: Caller,
    #[serde(default)]
    pub types: TypeNames,
}

/// A language's names for the types of values. `list` has `{item}` in it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TypeNames {
    pub boolean: String,
    pub integer: String,
    pub float: String,
    pub text: String,
    pub list: String,
}

/// Where a new link goes.
pub struct Destination<'a> {
    pub site: Site,
    pub language: &'a str,
}

impl Hosted {
    pub fn of(language: &Language) -> Option<&'static Hosted> {
        TABLE
            .get(&language.name)
            .or_else(|| TABLE.get(language.extends.as_ref()?))
    }

    pub fn destination(&self) -> Option<Destination<'_>> {
        let on = |site| {
            Some(Destination {
                site,
                language: self.names(site).first()?,
            })
        };
        on(Site::AttemptThisOnline).or_else(|| on(Site::TryItOnline))
    }

    pub fn takes_flags_as_arguments(&self, name_on_site: &str) -> bool {
        self.flags_among_arguments
            .iter()
            .any(|name| name == name_on_site)
    }

    fn names(&self, site: Site) -> &[String] {
        match site {
            Site::TryItOnline => &self.tio,
            Site::AttemptThisOnline => &self.ato,
        }
    }
}

/// The row for a link's language. A row that the table lacks goes by its own name and aliases.
pub fn language_of(
    site: Site,
    contents: &Contents,
    languages: &Languages,
) -> Result<Arc<Language>> {
    let name = &contents.language;
    let is_named = |row: &&Arc<Language>| match TABLE.get(&row.name) {
        Some(hosted) => hosted.names(site).contains(name),
        None => row.name == *name || row.aliases.contains(name),
    };
    let row = languages.all().iter().find(is_named).cloned();
    row.with_context(|| format!("golfcheck has no row for the language `{name}` of {site}; pass --lang NAME, or add a row of that name to golfcheck.toml"))
}

pub fn flags_of(contents: &Contents, language: &Language) -> Result<Vec<String>> {
    let mut flags = contents.flags.clone();
    if let Some(hosted) = Hosted::of(language) {
        if hosted.takes_flags_as_arguments(&contents.language) {
            let is_flag = |word: &&String| {
                word.strip_prefix('-')
                    .is_some_and(|rest| rest.contains(char::is_alphabetic))
            };
            flags.extend(contents.arguments.iter().filter(is_flag).cloned());
        }
        let is_refused = |flag: &&String| {
            hosted
                .refused_flag
                .as_ref()
                .is_some_and(|pattern| pattern.matches_start(flag))
        };
        if let Some(flag) = flags.iter().find(is_refused) {
            bail!(
                "with the flag {flag}, the link holds another form of the code than the one that is counted; save the posted code in a file"
            );
        }
        if flags.starts_with(&hosted.flags) {
            flags.drain(..hosted.flags.len());
        }
    }
    if flags.iter().all(String::is_empty) {
        flags.clear();
    }
    Ok(flags)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_entry_is_for_a_row_and_no_name_is_given_twice() {
        let languages = Languages::built_in();
        for (name, hosted) in TABLE.iter() {
            for site in [Site::TryItOnline, Site::AttemptThisOnline] {
                for language in hosted.names(site).iter().cloned() {
                    let contents = Contents {
                        language,
                        ..Contents::default()
                    };
                    assert_eq!(
                        language_of(site, &contents, &languages).unwrap().name,
                        *name
                    );
                }
            }
        }
    }
}
