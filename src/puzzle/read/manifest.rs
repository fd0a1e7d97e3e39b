//! `puzzle.toml`. `docs/puzzles.md` explains each key.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::files::PuzzleFiles;
use super::pasted;
use crate::puzzle::checker::Protocol;
use crate::puzzle::compare::Method;
use crate::puzzle::description::{CheckerSource, DescribedCase, Description, ManifestPlace};
use crate::puzzle::source_rules::{check_entry, check_pattern};
use crate::puzzle::{Arguments, Case, Data, JudgingKeys, Rules, Tools};
use crate::settings_file::SettingsFile;
use crate::text;

pub const FILE_NAME: &str = "puzzle.toml";
const LONGEST_RANGE: u64 = 100_000;

/// The file's keys, as they are written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    aliases: Vec<String>,
    rules: Option<Rules>,
    time_limit: Option<Spanned<String>>,
    memory_limit: Option<Spanned<String>>,
    compare: Option<Method>,
    tolerance: Option<Spanned<f64>>,
    tests: Option<Spanned<String>>,
    unordered: Option<bool>,
    entry: Option<Spanned<String>>,
    forbid: Option<Spanned<Patterns>>,
    quine: Option<bool>,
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

/// The value of `forbid`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a regular expression, or a list of them")]
enum Patterns {
    One(String),
    Several(Vec<String>),
}

impl Patterns {
    fn checked(&self) -> Result<Vec<String>> {
        match self {
            Patterns::One(pattern) => Ok(vec![check_pattern(pattern)?]),
            Patterns::Several(patterns) => patterns
                .iter()
                .map(|pattern| check_pattern(pattern))
                .collect(),
        }
    }
}

/// `[checker]`
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckerTable {
    source: Spanned<String>,
    #[serde(default)]
    protocol: Protocol,
}

/// `[[case]]`
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseTable {
    name: Option<String>,
    #[serde(default)]
    input: String,
    output: Option<String>,
}

/// Only the other names, and none if the file is broken.
pub fn aliases(bytes: Vec<u8>) -> Vec<String> {
    /// The one key that is wanted here.
    #[derive(Deserialize)]
    struct Names {
        aliases: Vec<String>,
    }
    let names = SettingsFile::new(FILE_NAME, bytes).parse::<Names>();
    names.map(|names| names.aliases).unwrap_or_default()
}

/// `None` where the folder has no such file.
pub fn describe(files: &PuzzleFiles, tools: &Tools) -> Result<Option<Description>> {
    let Some(bytes) = files.read(FILE_NAME)? else {
        return Ok(None);
    };
    let file = Arc::new(SettingsFile::new(
        files.folder.join(FILE_NAME).display(),
        bytes,
    ));
    let manifest: Manifest = file.parse()?;
    let pasted = file.convert(manifest.tests.as_ref(), |name| {
        pasted::describe(&files.folder.join(name))
    })?;
    let mut description = pasted.unwrap_or_default();
    description.merge(Description {
        judging: manifest.judging_keys(&file, &files.folder, tools)?,
        cases: manifest.cases(&file),
        aliases: manifest.aliases,
        records: manifest.records,
        ..Description::default()
    });
    Ok(Some(description))
}

impl Manifest {
    fn judging_keys(
        &self,
        file: &SettingsFile,
        folder: &Path,
        tools: &Tools,
    ) -> Result<JudgingKeys> {
        let helper = |name: &String| -> Result<PathBuf> {
            let path = folder.join(name);
            tools.language_of_helper(&path)?;
            Ok(path)
        };
        let mut keys = JudgingKeys {
            rules: self.rules,
            time_limit: file
                .convert(self.time_limit.as_ref(), |time| text::parse_duration(time))?,
            memory_limit: file
                .convert(self.memory_limit.as_ref(), |size| text::parse_size(size))?,
            method: self.compare,
            tolerance: file.convert(self.tolerance.as_ref(), |bound| {
                self.check_tolerance(*bound)
            })?,
            unordered: self.unordered,
            entry: file.convert(self.entry.as_ref(), |name| check_entry(name))?,
            forbid: file
                .convert(self.forbid.as_ref(), Patterns::checked)?
                .unwrap_or_default(),
            quine: self.quine,
            arguments: self.arguments,
            range: file.convert(self.range.as_ref(), |ends| parse_range(ends))?,
            reference: file.convert(self.reference.as_ref(), helper)?,
            generator: file.convert(self.generator.as_ref(), helper)?,
            ..JudgingKeys::default()
        };
        if let Some(CheckerTable { source, protocol }) = &self.checker {
            let path = file.convert(Some(source), helper)?;
            keys.checker = path.map(|path| CheckerSource::Program {
                path,
                protocol: *protocol,
            });
        }
        Ok(keys)
    }

    fn check_tolerance(&self, bound: f64) -> Result<f64> {
        ensure!(
            matches!(self.compare, Some(Method::Tokens | Method::Json)) || self.tests.is_some(),
            "`tolerance` needs compare = \"tokens\" or \"json\""
        );
        ensure!(
            bound.is_finite() && bound >= 0.0,
            "`tolerance` must be 0 or more"
        );
        Ok(bound)
    }

    fn cases(&self, file: &Arc<SettingsFile>) -> Vec<DescribedCase> {
        let described = |case, span| DescribedCase {
            case,
            written_at: Some(ManifestPlace {
                file: file.clone(),
                span,
            }),
        };
        let mut cases = Vec::new();
        for (table, number) in self.case.iter().zip(1..) {
            let CaseTable {
                name,
                input,
                output,
            } = table.get_ref();
            let name = name.clone().unwrap_or_else(|| format!("case-{number}"));
            let case = Case::new(name, Data::of(input), output.as_ref().map(Data::of));
            cases.push(described(case, table.span()));
        }
        for input in &self.inputs {
            cases.push(described(
                Case::of(format!("{}\n", input.get_ref())),
                input.span(),
            ));
        }
        cases
    }
}

fn parse_range(ends: &[i64]) -> Result<RangeInclusive<i64>> {
    let &[first, last] = ends else {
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
}
