//! A puzzle is its cases, and a check from an input and an output to faults. Built-in puzzles and
//! users' folders are the same type.

mod arguments;
mod builtin;
mod case;
mod catalog;
mod checker;
mod compare;
mod corpus;
mod fault;
mod folder;
mod helper;
mod kattis;
mod manifest;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

pub use arguments::Arguments;
use builtin::Native;
pub use case::{Case, Data};
pub use catalog::{Catalog, Entry};
use checker::Checker;
pub use compare::Compare;
pub use corpus::Sampling;
pub use fault::{DiffRow, Fault, Mark, Picture, Side};
use helper::Helper;
pub use helper::Tools;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// An answer may end in an error once its output is right.
    Golf,
    /// An answer must exit with 0, and slower languages get an allowance.
    Baekjoon,
}

#[derive(Debug)]
pub struct Puzzle {
    pub name: String,
    pub aliases: Vec<String>,
    pub statement: Option<String>,
    /// The user's folder, if any.
    pub folder: Option<PathBuf>,
    pub rules: Rules,
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub compare: Compare,
    pub arguments: Arguments,
    /// The best published score for each language.
    pub records: BTreeMap<String, usize>,
    range: Option<RangeInclusive<i64>>,
    stored: Vec<Case>,
    native: Option<&'static Native>,
    checker: Option<Checker>,
    reference: Option<Helper>,
    generator: Option<Helper>,
}

impl Puzzle {
    /// No faults means that `output` is right. An error is never the output's fault.
    pub fn check(&self, case: &Case, output: &[u8]) -> Result<Vec<Fault>> {
        if let Some((native, check)) = self.native.and_then(|native| Some((native, native.check?)))
        {
            return Ok(check(&native.parse(&case.input.read()?)?, output));
        }
        let expected = self.expected(case)?;
        let fault = match (&self.checker, expected) {
            (Some(checker), expected) => {
                checker.check(&case.input.read()?, output, &expected.unwrap_or_default())
            }
            (None, Some(expected)) => self.compare.check(&expected, output),
            (None, None) => return Err(self.no_expected_output(case)),
        };
        Ok(fault
            .with_context(|| format!("cannot judge case `{}`", case.name))?
            .into_iter()
            .collect())
    }

    /// A right output, where the puzzle knows one.
    pub fn expected<'a>(&self, case: &'a Case) -> Result<Option<Cow<'a, [u8]>>> {
        Ok(match (self.native, &case.expected, &self.reference) {
            (Some(native), ..) => Some((native.solve)(&native.parse(&case.input.read()?)?).into()),
            (_, Some(stored), _) => Some(stored.read()?),
            (_, _, Some(reference)) => {
                let input = case.input.read()?;
                let output = reference.output(&input, &self.arguments.words(&input), &[]);
                Some(
                    output
                        .with_context(|| format!("cannot solve case `{}`", case.name))?
                        .into(),
                )
            }
            (None, None, None) => None,
        })
    }

    pub fn no_expected_output(&self, case: &Case) -> anyhow::Error {
        anyhow::anyhow!(
            "{} has no expected output for the input `{}`; add it as a case, or name a \
             `reference` in puzzle.toml",
            self.name,
            case.name
        )
    }

    /// Builds the checker and the reference, so that a broken one is found before any verdict.
    pub fn prepare(&self) -> Result<()> {
        let checker = self.checker.as_ref().map(|checker| &checker.helper);
        checker
            .into_iter()
            .chain(&self.reference)
            .try_for_each(|helper| helper.program().map(drop))
    }

    /// Whether `path` is this puzzle's checker, reference or generator.
    pub fn is_helper(&self, path: &Path) -> bool {
        let checker = self.checker.as_ref().map(|checker| &checker.helper);
        let mut helpers = checker
            .into_iter()
            .chain(&self.reference)
            .chain(&self.generator);
        helpers.any(|helper| path.canonicalize().is_ok_and(|path| path == helper.path))
    }

    pub fn is_built_in(&self) -> bool {
        self.native.is_some()
    }

    /// Whether an output can be judged for an input that has none stored.
    fn judges_any_input(&self) -> bool {
        self.native.is_some() || self.checker.is_some() || self.reference.is_some()
    }

    fn ensure_complete(&self) -> Result<()> {
        let place = self
            .folder
            .as_deref()
            .unwrap_or(Path::new(&self.name))
            .display();
        if self.stored.is_empty() && self.range.is_none() && self.generator.is_none() {
            bail!("{place} has no cases: add pairs of X.in and X.out, or [[case]] to puzzle.toml");
        }
        if self.judges_any_input() {
            return Ok(());
        }
        let fix = "name a `reference` or a [checker] in puzzle.toml";
        if self.generator.is_some() {
            bail!("{place}: generated inputs have no expected output; {fix}");
        }
        match self.listed()?.iter().find(|case| case.expected.is_none()) {
            Some(Case {
                input: Data::File(path),
                ..
            }) => bail!(
                "{} has no expected output: add {}, or {fix}",
                path.display(),
                path.with_extension("out").display()
            ),
            Some(case) => bail!(
                "{place}: case `{}` has no expected output; {fix}",
                case.name
            ),
            None => Ok(()),
        }
    }
}
