//! Turns the text of a case into what a program or a function is given.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Case;
use crate::language::Language;
use crate::process::Limits;
use crate::program::Invocation;
use crate::text;
use crate::value::{Integer, Shape, Value};

/// With up to this many arguments, every way to group them is tried.
const MOST_FOR_ALL_GROUPINGS: usize = 5;
const QUOTED_LENGTH: usize = 30;

/// How an input is split into arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Arguments {
    /// One argument for each integer.
    Integers,
    /// The whole input as one string.
    Text,
    /// One string for each line.
    Lines,
    /// One JSON value on each line.
    Json,
}

/// How a function takes its arguments: in one call, or a few in each of several calls.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Currying {
    #[default]
    AllAtOnce,
    OneByOne,
    /// The sizes of all groups but the last, which takes the rest.
    Leading(Vec<usize>),
}

impl Arguments {
    /// What a function is given.
    pub fn groups(self, case: &Case, currying: &Currying) -> Result<Vec<Vec<Value>>> {
        let context = || format!("cannot call a function on case `{}`", case.name);
        ensure!(case.arguments.is_empty(), "{}: it has `args`", context());
        Ok(currying.group(self.values_of(case).with_context(context)?))
    }

    /// What a program is given.
    pub fn start(self, case: &Case, language: &Language, limits: Limits) -> Result<Invocation> {
        let input = case.input.read()?;
        let mut invocation = Invocation::without_input(limits);
        if language.takes_words() {
            let words = self.words(&input).into_iter();
            invocation.words = words
                .map(|word| OsString::from_vec(word.to_vec()))
                .collect();
        }
        invocation.arguments = case.arguments.iter().map(OsString::from).collect();
        invocation.stdin = input.into_owned();
        Ok(invocation)
    }

    pub fn values_of(self, case: &Case) -> Result<Vec<Value>> {
        match &case.values {
            Some(values) => Ok(values.arguments.clone()),
            None => self.values(&case.input.read()?),
        }
    }

    fn values(self, input: &[u8]) -> Result<Vec<Value>> {
        self.words(input)
            .into_iter()
            .map(|word| self.value(word))
            .collect()
    }

    /// What each argument looks like across `cases`.
    pub fn shapes<'a>(self, cases: impl Iterator<Item = &'a Case>) -> Result<Vec<Shape>> {
        Shape::of_columns(cases.map(|case| self.values_of(case)))
    }

    /// Each argument as it is written.
    fn words(self, input: &[u8]) -> Vec<&[u8]> {
        let whole = text::without_final_newline(input);
        let is_filled = |word: &&[u8]| !word.is_empty();
        match self {
            Arguments::Integers => whole
                .split(u8::is_ascii_whitespace)
                .filter(is_filled)
                .collect(),
            Arguments::Text => vec![whole],
            Arguments::Lines if input.is_empty() => Vec::new(),
            Arguments::Lines => text::lines(whole).collect(),
            Arguments::Json => text::lines(whole)
                .map(<[u8]>::trim_ascii)
                .filter(is_filled)
                .collect(),
        }
    }

    fn value(self, word: &[u8]) -> Result<Value> {
        let quoted = || text::shorten(&text::lossy(word), QUOTED_LENGTH);
        match self {
            Arguments::Text | Arguments::Lines => Ok(Value::text(word)),
            Arguments::Json => {
                Value::from_json(word).with_context(|| format!("`{}` is not JSON", quoted()))
            }
            Arguments::Integers => {
                let integer = str::from_utf8(word).ok().and_then(Integer::parse);
                integer.map(Value::Integer).with_context(|| {
                    format!(
                        "`{}` is no integer; for a function, set `arguments` in puzzle.toml to \
                         \"text\", \"lines\" or \"json\"",
                        quoted()
                    )
                })
            }
        }
    }
}

impl Currying {
    /// The ways to pass `count` arguments in more than one call, the most usual first.
    pub fn alternatives(count: usize) -> Vec<Currying> {
        if count < 2 {
            return Vec::new();
        }
        let mut groupings = vec![vec![1], vec![count - 1]];
        if count <= MOST_FOR_ALL_GROUPINGS {
            groupings = leading_sizes(count);
        }
        let is_new = |sizes: &Vec<usize>| !sizes.is_empty() && sizes.len() < count - 1;
        let others = groupings.into_iter().filter(is_new).map(Currying::Leading);
        [Currying::OneByOne].into_iter().chain(others).collect()
    }

    /// There is always at least one group, so that a function with no arguments is called.
    pub fn group(&self, mut values: Vec<Value>) -> Vec<Vec<Value>> {
        let sizes = match self {
            Currying::AllAtOnce => Vec::new(),
            Currying::OneByOne => vec![1; values.len()],
            Currying::Leading(sizes) => sizes.clone(),
        };
        let mut groups = Vec::new();
        for size in sizes {
            if size < values.len() {
                groups.push(values.drain(..size).collect());
            }
        }
        groups.push(values);
        groups
    }
}

/// Every way to split `count` arguments into groups, each as the sizes of all groups but the last.
fn leading_sizes(count: usize) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new()];
    for first in 1..count {
        for mut sizes in leading_sizes(count - first) {
            sizes.insert(0, first);
            all.push(sizes);
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_split_and_nothing_in_it_is_lost() {
        for (arguments, input, json) in [
            (
                Arguments::Integers,
                &b" +07\t-3\n9007199254740993\n"[..],
                &b"[7,-3,9007199254740993]"[..],
            ),
            (Arguments::Text, b"a\xff\n\n", b"[\"a\xff\\n\"]"),
            (Arguments::Lines, b"a\n\nb\n", br#"["a","","b"]"#),
            (Arguments::Lines, b"", b"[]"),
            (Arguments::Json, b"[1.0]\n\n \"x\"\n", br#"[[1.0],"x"]"#),
        ] {
            assert_eq!(
                Value::List(arguments.values(input).unwrap()).to_json(),
                json
            );
        }
    }

    #[test]
    fn every_grouping_is_tried_once() {
        let sizes = |currying: Currying| -> Vec<usize> {
            currying
                .group(vec![Value::Null; 3])
                .iter()
                .map(Vec::len)
                .collect()
        };
        let all: Vec<_> = Currying::alternatives(3).into_iter().map(sizes).collect();
        assert_eq!(all, [vec![1, 1, 1], vec![1, 2], vec![2, 1]]);
        assert_eq!(Currying::alternatives(5).len(), 15);
        assert_eq!(Currying::alternatives(1000).len(), 3);
        assert_eq!(Currying::OneByOne.group(Vec::new()), [[]]);
    }
}
