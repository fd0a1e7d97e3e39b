//! The built-in rows, with the user's laid over them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use toml::{Spanned, Table, Value};

use super::Language;
use crate::process::MB;
use crate::settings_file::SettingsFile;
use crate::text;

const CONFIG: &str = "golfcheck.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "Row: Deserialize<'de>")]
struct Rows<Row> {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    languages: BTreeMap<Spanned<String>, Row>,
}

#[derive(Debug)]
pub struct Languages {
    /// The user's rows come first, so that they win an extension.
    rows: Vec<Arc<Language>>,
    pub config: Option<PathBuf>,
}

impl Languages {
    /// With the nearest `golfcheck.toml` from `folder` upward. It can name commands, so it is
    /// never taken from where an answer lies.
    pub fn for_folder(folder: &Path) -> Result<Languages> {
        let config = folder
            .ancestors()
            .map(|at| at.join(CONFIG))
            .find(|path| path.is_file());
        let built_in = SettingsFile::new("languages.toml", include_bytes!("languages.toml").into());
        let mut tables: BTreeMap<String, Table> = (built_in.parse::<Rows<Table>>()?.languages)
            .into_iter()
            .map(|(name, table)| (name.into_inner(), table))
            .collect();
        let mut rows = Vec::new();
        if let Some(path) = &config {
            let file = SettingsFile::new(path.display(), text::read_file(path, MB)?);
            // Merged tables have no lines, so mistakes are looked for before merging.
            file.parse::<Rows<Language>>()?;
            for (name, own) in file.parse::<Rows<Table>>()?.languages {
                let lower = name.get_ref().to_lowercase();
                let mut row = overlay(&lower, tables.remove(&lower).unwrap_or_default(), own)?;
                if row.run.is_none() {
                    let known = tables.keys().map(String::as_str);
                    let hint = text::suggestion(&lower, known);
                    bail!(file.mistake(name.span(), format!("a new language needs `run`{hint}")));
                }
                row.base = path.parent().map(Path::to_owned);
                rows.push(row);
            }
        }
        for (name, table) in tables {
            rows.push(row(&name, table)?);
        }
        for index in 0..rows.len() {
            let model = rows
                .iter()
                .find(|row| Some(&row.name) == rows[index].like.as_ref());
            if let Some(syntax) = model.and_then(|model| model.syntax.clone()) {
                rows[index].syntax.get_or_insert(syntax);
            }
        }
        Ok(Languages {
            rows: rows.into_iter().map(Arc::new).collect(),
            config,
        })
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.rows
    }

    /// By name, other name, title or extension, in any letter case.
    pub fn named(&self, typed: &str) -> Result<Arc<Language>> {
        let lower = typed.to_lowercase();
        let named = self.rows.iter().find(|row| row.name == lower).or_else(|| {
            let matches = |name: &String| name.to_lowercase() == lower;
            self.rows
                .iter()
                .find(|row| row.aliases.iter().chain([&row.title]).any(matches))
        });
        named
            .cloned()
            .or_else(|| self.for_extension(&lower))
            .ok_or_else(|| {
                let hint = text::suggestion(typed, self.rows.iter().map(|row| row.name.as_str()));
                anyhow!("unknown language `{typed}`{hint}\n`golfcheck languages` lists them")
            })
    }

    pub fn for_extension(&self, extension: &str) -> Option<Arc<Language>> {
        self.rows
            .iter()
            .find(|row| row.extensions.iter().any(|own| own == extension))
            .cloned()
    }

    pub fn for_path(&self, path: &Path) -> Result<Arc<Language>> {
        let extension = Languages::extension(path);
        self.for_extension(&extension).ok_or_else(|| {
            let path = path.display();
            match self.rows.iter().find(|row| row.reads_extension(&extension)) {
                Some(row) => anyhow!(
                    "{path}: .{extension} is ambiguous; pass --lang {} if it is {}",
                    row.name,
                    row.title
                ),
                None => anyhow!(
                    "{path}: cannot tell the language from the name; pass --lang NAME or \
                     --command CMD, or add a row to {CONFIG}"
                ),
            }
        })
    }

    pub fn extension(path: &Path) -> String {
        path.extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    }
}

fn row(name: &str, table: Table) -> Result<Language> {
    let mut row: Language = table.try_into()?;
    row.name = name.to_owned();
    if row.title.is_empty() {
        row.title = name.to_owned();
    }
    for extension in row.extensions.iter_mut().chain(&mut row.borrows) {
        *extension = extension.trim_start_matches('.').to_lowercase();
    }
    Ok(row)
}

/// The user's keys replace ours, except that `reads` and `env` add to them.
fn overlay(name: &str, mut table: Table, own: Table) -> Result<Language> {
    let original = row(name, table.clone())?;
    let given = row(name, own.clone())?;
    if given.run.is_some() {
        // They would bypass the user's command.
        table.retain(|key, _| key != "warm" && key != "check");
    }
    for (key, value) in own {
        match (key.as_str(), table.get_mut(&key), value) {
            ("reads", Some(Value::Array(ours)), Value::Array(more)) => ours.extend(more),
            ("env", Some(Value::Table(ours)), Value::Table(more)) => ours.extend(more),
            (_, _, value) => drop(table.insert(key, value)),
        }
    }
    let mut merged = row(name, table)?;
    if merged.main_program() != original.main_program() {
        merged.forget_toolchain();
        (merged.locate, merged.version) = (given.locate, given.version);
        (merged.install, merged.also_called) = (given.install, given.also_called);
        merged.needs = given.needs;
    }
    Ok(merged)
}
