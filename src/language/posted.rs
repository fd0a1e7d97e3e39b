//! What answers in a language expect where they choose their own convention.

use std::borrow::Cow;
use std::collections::BTreeMap;

use regex::bytes::Regex;
use serde::Deserialize;

/// A row's `posted` table. `docs/conventions.md` explains each key.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Posted {
    /// The ways in which a program may take its values, the most usual first.
    pub channels: Vec<Channel>,
    /// How false and true are written in a program's input.
    pub booleans: [String; 2],
    /// The values that the language's `if` takes as false, in JSON.
    pub falsy: Vec<String>,
    /// A program's input is read as a literal, so text must be quoted.
    pub evaluates_input: bool,
    /// A list of one item is printed as that item.
    pub unwraps_single_items: bool,
    /// What the language prints around a value, such as the `[1]` of R.
    pub decoration: Option<Decoration>,
    /// Flags to try, one at a time, on a program that states none.
    pub also_try: Vec<String>,
    /// Turns on what the site's rules give for free.
    pub env: BTreeMap<String, String>,
    /// Added for an answer that prints for ever, so that its output does not wait in a buffer.
    pub unbuffered_env: BTreeMap<String, String>,
}

/// A regular expression for the parts of an output that are no part of its value.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Decoration(Regex);

impl TryFrom<String> for Decoration {
    type Error = regex::Error;

    fn try_from(pattern: String) -> Result<Decoration, regex::Error> {
        Regex::new(&pattern).map(Decoration)
    }
}

impl Posted {
    pub fn without_decoration<'a>(&self, printed: &'a [u8]) -> Cow<'a, [u8]> {
        match &self.decoration {
            Some(Decoration(pattern)) => pattern.replace_all(printed, b""),
            None => Cow::Borrowed(printed),
        }
    }
}

/// Where a program finds its values.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Channel {
    /// On standard input, a line for each.
    #[default]
    Lines,
    /// On the command line.
    Arguments,
    /// On one line of standard input, between spaces.
    Spaces,
    /// On one line of standard input, between commas.
    Commas,
    /// On one line of standard input, as a list.
    OneList,
}

impl Default for Posted {
    fn default() -> Posted {
        Posted {
            channels: vec![
                Channel::Lines,
                Channel::Arguments,
                Channel::Spaces,
                Channel::Commas,
                Channel::OneList,
            ],
            booleans: ["false", "true"].map(String::from),
            falsy: ["false", "null", "0", "\"\"", "[]", "{}"]
                .map(String::from)
                .into(),
            evaluates_input: false,
            unwraps_single_items: false,
            decoration: None,
            also_try: Vec::new(),
            env: BTreeMap::new(),
            unbuffered_env: BTreeMap::new(),
        }
    }
}
