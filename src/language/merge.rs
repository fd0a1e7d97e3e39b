//! Lays one row over another: a user's over ours, or a row over the one that it extends.

use anyhow::Result;
use toml::{Table, Value};

use super::Language;

/// Keys that name one language, and so are not passed on by `extends`.
const NAMING_KEYS: [&str; 5] = ["title", "aliases", "extensions", "borrows", "shebangs"];
/// Keys that add to what is there. Any other key replaces it.
const ADDING_KEYS: [&str; 7] = ["caller", "reads", "env", "files", "hints", "golf", "posted"];
/// Keys that would bypass a new `run`.
const GO_WITH_RUN: [&str; 3] = ["warm", "check", "run_encoded"];
/// Keys that only hold for one compiler or interpreter.
const GO_WITH_PROGRAM: [&str; 7] = [
    "locate",
    "version",
    "install",
    "also_called",
    "needs",
    "helper_flags",
    "when_flag",
];

/// What a row that extends `parent` starts from.
pub fn inheritance(parent: &Table) -> Table {
    let mut inherited = parent.clone();
    remove(&mut inherited, &NAMING_KEYS);
    inherited
}

pub fn overlay(mut base: Table, own: Table) -> Result<Table> {
    if base.is_empty() {
        return Ok(own);
    }
    let program_before = main_program(&base)?;
    if own.contains_key("run") {
        remove(&mut base, &GO_WITH_RUN);
    }
    if own.contains_key("build")
        && let Some(Value::Table(golf)) = base.get_mut("golf")
    {
        remove(golf, &["build", "also_try"]);
    }
    let mut merged = base;
    for (key, value) in own.clone() {
        let adds = ADDING_KEYS.contains(&key.as_str());
        match (merged.get_mut(&key), value) {
            (Some(Value::Array(items)), Value::Array(more)) if adds => items.extend(more),
            (Some(Value::Table(entries)), Value::Table(more)) if adds => entries.extend(more),
            (_, value) => {
                merged.insert(key, value);
            }
        }
    }
    if main_program(&merged)? != program_before {
        merged.retain(|key, _| own.contains_key(key) || !GO_WITH_PROGRAM.contains(&key));
    }
    Ok(merged)
}

fn remove(table: &mut Table, keys: &[&str]) {
    table.retain(|key, _| !keys.contains(&key));
}

fn main_program(table: &Table) -> Result<Option<String>> {
    let mut commands = table.clone();
    commands.retain(|key, _| key == "build" || key == "run");
    let row: Language = commands.try_into()?;
    Ok(row.main_program().map(str::to_owned))
}
