//! `puzzle.toml`. `docs/puzzles.md` explains each key.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::checker::{Checker, Protocol};
use super::compare::{Tokens, Tolerance};
use super::{Arguments, Case, Compare, Data, Helper, Puzzle, Rules, Tools};
use crate::process::MB;
use crate::settings_file::SettingsFile;
use crate::text;

pub const FILE_NAME: &str = "puzzle.toml";
const LONGEST_RANGE: u64 = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    aliases: Vec<String>,
    rules: Option<Rules>,
    time_limit: Option<Spanned<String>>,
    memory_limit: Option<Spanned<String>>,
    compare: Option<Method>,
    tolerance: Option<Spanned<f64>>,
    arguments: Option<Arguments>,
    range: Option<Spanned<Vec<i64>>>,
    reference: Option<Spanned<String>>,
    generator: Option<Spanned<String>>,
    checker: Option<CheckerTable>,
    #[serde(default)]
    inputs: Vec<Spanned<String>>,
    #[serde(default)]
    case: Vec<Spanned<CaseTable>>,
    #[serde(default)]
    records: BTreeMap<String, usize>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Method {
    Lines,
    Exact,
    Tokens,
    Json,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckerTable {
    source: Spanned<String>,
    #[serde(default)]
    protocol: Protocol,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseTable {
    name: Option<String>,
    #[serde(default)]
    input: String,
    output: Option<String>,
}

/// Only the other names, and none if the file is broken: it may not be the puzzle that is wanted.
pub fn aliases(manifest: &[u8]) -> Vec<String> {
    #[derive(Deserialize)]
    struct Names {
        aliases: Vec<String>,
    }
    let names = SettingsFile::new(FILE_NAME, manifest.to_vec()).parse::<Names>();
    names.map(|names| names.aliases).unwrap_or_default()
}

impl Puzzle {
    /// A puzzle with no cases, and the default for every key.
    pub(super) fn blank(name: &str) -> Puzzle {
        Puzzle {
            name: name.to_owned(),
            aliases: Vec::new(),
            statement: None,
            folder: None,
            rules: Rules::Golf,
            time_limit: Duration::from_secs(5),
            memory_limit: 1024 * MB,
            compare: Compare::Lines,
            arguments: Arguments::Integers,
            records: BTreeMap::new(),
            range: None,
            stored: Vec::new(),
            native: None,
            checker: None,
            reference: None,
            generator: None,
        }
    }
}

impl Manifest {
    /// Sets what the file says of how the puzzle is judged.
    pub fn configure(
        &self,
        puzzle: &mut Puzzle,
        file: &SettingsFile,
        folder: &Path,
        tools: &Tools,
    ) -> Result<()> {
        puzzle.aliases.clone_from(&self.aliases);
        puzzle.rules = self.rules.unwrap_or(puzzle.rules);
        puzzle.arguments = self.arguments.unwrap_or(puzzle.arguments);
        if let Some(time) = &self.time_limit {
            puzzle.time_limit = file.convert(time, |time| text::parse_duration(time))?;
        }
        if let Some(memory) = &self.memory_limit {
            puzzle.memory_limit = file.convert(memory, |memory| text::parse_size(memory))?;
        }
        puzzle.compare = self.comparison(file)?.unwrap_or(puzzle.compare);
        if let Some(range) = &self.range {
            puzzle.range = Some(file.convert(range, |ends| {
                let &[first, last] = &ends[..] else {
                    bail!("a range is two integers, as in [0, 1000]")
                };
                ensure!(
                    first <= last,
                    "the range is empty: write the smaller end first"
                );
                ensure!(
                    last.abs_diff(first) < LONGEST_RANGE,
                    "a range holds at most {LONGEST_RANGE} inputs; use a `generator` for more"
                );
                Ok(first..=last)
            })?);
        }
        let time = puzzle.time_limit;
        let helper = |role, name: &Spanned<String>| {
            file.convert(name, |name| {
                Helper::new(role, &folder.join(name), time, tools)
            })
        };
        puzzle.reference = self
            .reference
            .as_ref()
            .map(|it| helper("reference", it))
            .transpose()?;
        puzzle.generator = self
            .generator
            .as_ref()
            .map(|it| helper("generator", it))
            .transpose()?;
        if let Some(CheckerTable { source, protocol }) = &self.checker {
            puzzle.checker = Some(Checker::new(helper("checker", source)?, *protocol));
        }
        Ok(())
    }

    fn comparison(&self, file: &SettingsFile) -> Result<Option<Compare>> {
        let tolerance = self.tolerance.as_ref().map(|tolerance| {
            file.convert(tolerance, |&bound| {
                ensure!(
                    matches!(self.compare, Some(Method::Tokens)),
                    "`tolerance` needs compare = \"tokens\""
                );
                ensure!(
                    bound.is_finite() && bound >= 0.0,
                    "`tolerance` must be 0 or more"
                );
                Ok(Tolerance {
                    absolute: bound,
                    relative: bound,
                })
            })
        });
        let tolerance = tolerance.transpose()?;
        Ok(self.compare.map(|method| match method {
            Method::Lines => Compare::Lines,
            Method::Exact => Compare::Exact,
            Method::Tokens => Compare::Tokens(Tokens {
                tolerance,
                ..Tokens::default()
            }),
            Method::Json => Compare::Json,
        }))
    }

    pub fn add_cases(&self, puzzle: &mut Puzzle, file: &SettingsFile) -> Result<()> {
        puzzle.records.extend(self.records.clone());
        for (table, number) in self.case.iter().zip(1..) {
            file.convert(table, |CaseTable { name, input, output }| {
                if output.is_none() && !puzzle.judges_any_input() {
                    bail!(
                        "this case needs an `output`, or the puzzle a `reference` or a [checker]"
                    );
                }
                puzzle.store(Case {
                    name: name.clone().unwrap_or_else(|| format!("case-{number}")),
                    input: Data::of(input),
                    expected: output.as_ref().map(Data::of),
                })
            })?;
        }
        for input in &self.inputs {
            file.convert(input, |input| puzzle.store(Case::of(format!("{input}\n"))))?;
        }
        Ok(())
    }
}
