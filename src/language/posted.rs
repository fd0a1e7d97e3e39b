//! What answers in a language expect where they choose their own convention.

use std::borrow::Cow;
use std::collections::BTreeMap;

use regex::bytes::Regex;
use serde::Deserialize;

use super::Pattern;
use crate::value::{IntegerRange, Shape};

/// A row's `posted` table. `docs/rows.md` explains each key.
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
    /// What every program has, and no function. It spares a build in the other form.
    pub program_has: Option<Pattern>,
    pub styles: Styles,
    /// A typed function is built once for numbers, whether they come as text, in a list or not.
    pub has_one_build: bool,
}

/// The ways in which a typed language may take each kind of value, the most usual first.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Styles {
    pub integer: Vec<Style>,
    pub float: Vec<Style>,
    pub boolean: Vec<Style>,
    pub text: Vec<Style>,
    pub list: Vec<Style>,
    /// Where a function leaves its result.
    pub result: Vec<Style>,
    /// The dialects besides the plain one.
    pub dialect: Vec<Style>,
}

/// A type, or a way to pass something that the language's wrapper knows by name.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    pub name: String,
    /// For a report. With these it is a convention of its own. Without them it serves only where
    /// it is the first that compiles.
    pub words: Option<String>,
    /// The most bits that an integer may need, apart from a sign.
    pub bits: Option<u32>,
}

impl Styles {
    /// For each kind of value in some arguments, a shape of that kind and the styles that hold it.
    pub fn for_arguments(&self, shapes: &[Shape]) -> Vec<(Shape, Vec<&Style>)> {
        let mut parts = Vec::new();
        for mut shape in shapes {
            while let Shape::List(item) = shape {
                parts.push(Shape::List(Box::new(Shape::Unknown)));
                shape = item;
            }
            parts.push(shape.clone());
        }
        let bits = |part: &Shape| match part {
            Shape::Integer(range) => Some(range.bits),
            Shape::Unknown => Some(0),
            _ => None,
        };
        let most_bits = parts.iter().filter_map(bits).max();
        let integer = Shape::Integer(IntegerRange::default());
        parts.extend(most_bits.map(|_| integer.clone()));
        let holds = |style: &&Style| style.bits.is_none() || most_bits <= style.bits;
        let kinds = [
            (integer, &self.integer),
            (Shape::Float, &self.float),
            (Shape::Boolean, &self.boolean),
            (Shape::Text, &self.text),
            (Shape::List(Box::new(Shape::Unknown)), &self.list),
        ];
        let present = kinds.into_iter().filter(|(kind, _)| parts.contains(kind));
        present
            .map(|(kind, styles)| (kind, styles.iter().filter(holds).collect()))
            .collect()
    }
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
    /// On standard input, with a blank line between them.
    Paragraphs,
    /// On the command line.
    Arguments,
    /// On one line of standard input, between spaces.
    Spaces,
    /// On one line of standard input, between commas.
    Commas,
    /// On one line of standard input, as a list.
    OneList,
    /// On the command line, as one list.
    ListArgument,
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
            program_has: None,
            styles: Styles::default(),
            has_one_build: false,
        }
    }
}
