//! A package's limits.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::yaml::Yaml;
use crate::build;
use crate::process::{MB, OUTPUT_LIMIT};
use crate::puzzle::read::files::PuzzleFiles;
use crate::puzzle::{JudgingKeys, helper};
use crate::text;

const READ_KEYS: [&str; 9] = [
    "time_limit",
    "memory",
    "output",
    "code",
    "validation_time",
    "compilation_time",
    "compilation_memory",
    "validation_memory",
    "validation_output",
];
/// These say how a time limit is worked out from the submissions, or belong to refused problems.
const IRRELEVANT_KEYS: [&str; 5] = [
    "time_multipliers",
    "time_multiplier",
    "time_safety_margin",
    "time_resolution",
    "validation_passes",
];

pub fn read(files: &PuzzleFiles, problem: &Yaml, notes: &mut Vec<String>) -> Result<JudgingKeys> {
    let limits = problem.get("limits");
    notes.extend(limits.unknown_keys(&READ_KEYS, &IRRELEVANT_KEYS)?);
    ensure_guarantees_are_met(&limits)?;
    let size = |key: &str, unit: &str| -> Result<Option<u64>> {
        let Some(number) = limits.get(key).positive_number()? else {
            return Ok(None);
        };
        let bytes = text::parse_size(&format!("{number}{unit}"));
        bytes.map(Some).with_context(|| format!("limits: {key}"))
    };
    let mut seconds = limits.get("time_limit").positive_number()?;
    if seconds.is_none() {
        seconds = problem.get("timelimit").positive_number()?;
    }
    if seconds.is_none() {
        seconds = time_limit_in_other_files(files)?;
    }
    Ok(JudgingKeys {
        time_limit: seconds.map(duration).transpose()?,
        memory_limit: size("memory", "MB")?,
        output_limit: size("output", "MB")?,
        source_limit: size("code", "KB")?,
        helper_time_limit: limits
            .get("validation_time")
            .positive_number()?
            .map(duration)
            .transpose()?,
        ..JudgingKeys::default()
    })
}

/// These keys promise a build or a validator at least so much, which must be no more than ours.
fn ensure_guarantees_are_met(limits: &Yaml) -> Result<()> {
    for (key, granted) in [
        ("compilation_time", build::TIME_LIMIT.as_secs()),
        ("compilation_memory", build::MEMORY_LIMIT / MB),
        ("validation_memory", helper::MEMORY_LIMIT / MB),
        ("validation_output", OUTPUT_LIMIT / MB),
    ] {
        let asked = limits.get(key).positive_number()?.unwrap_or_default();
        ensure!(
            asked <= granted as f64,
            "`{key}` is {asked}, and golfcheck grants at most {granted}"
        );
    }
    Ok(())
}

/// DOMjudge and BAPCtools keep a legacy package's time limit in a file of its own.
fn time_limit_in_other_files(files: &PuzzleFiles) -> Result<Option<f64>> {
    const HIDDEN_FILE: &str = ".timelimit";
    const INI_FILE: &str = "domjudge-problem.ini";
    if let Ok(bytes) = fs::read(files.folder.join(HIDDEN_FILE)) {
        return parse_seconds(&text::lossy(&text::clean(bytes)), HIDDEN_FILE).map(Some);
    }
    let settings = text::lossy(&files.read(INI_FILE)?.unwrap_or_default());
    let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
    let found = pairs.find(|(key, _)| key.trim() == "timelimit");
    found
        .map(|(_, value)| parse_seconds(value, INI_FILE))
        .transpose()
}

fn parse_seconds(written: &str, file: &str) -> Result<f64> {
    let number = written.trim().trim_matches(['\'', '"']).parse();
    number.with_context(|| format!("the time limit in {file} is no number"))
}

fn duration(seconds: f64) -> Result<Duration> {
    text::parse_duration(&format!("{:.0}ms", seconds * 1000.0))
}
