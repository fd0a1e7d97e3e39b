//! The built-in rows, with the user's laid over them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use include_dir::{Dir, File, include_dir};
use serde::Deserialize;
use toml::{Spanned, Table};

use super::row::Customization;
use super::{Language, merge};
use crate::process::MB;
use crate::settings_file::SettingsFile;
use crate::text;

const CONFIG: &str = "golfcheck.toml";

/// One file for each language, in the same form as a user's `golfcheck.toml`.
static BUILT_IN_ROWS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/rows");

/// The rows that the first release had. Users may have added any other language before we did, so
/// a row of theirs must go on meaning what it meant then.
const FIRST_ROWS: [&str; 22] = [
    "05ab1e",
    "awk",
    "bash",
    "befunge93",
    "c",
    "charcoal",
    "cpp",
    "go",
    "haskell",
    "java",
    "javascript",
    "jelly",
    "kotlin",
    "lua",
    "perl",
    "php",
    "pypy",
    "python",
    "python2",
    "ruby",
    "rust",
    "vyxal2",
];

/// The contents of a file of rows.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "Row: Deserialize<'de>")]
struct RowsFile<Row> {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    languages: BTreeMap<Spanned<String>, Row>,
}

/// Each row's keys, by its name in lower case.
type Tables = BTreeMap<String, Table>;

/// Every language that golfcheck knows here.
#[derive(Debug)]
pub struct Languages {
    /// The user's rows come first, so that they win an extension.
    rows: Vec<Arc<Language>>,
    /// The `golfcheck.toml` in use.
    pub config: Option<PathBuf>,
}

impl Languages {
    /// With the nearest `golfcheck.toml` from `folder` upward. That file can name commands, so it
    /// is never taken from where an answer lies.
    pub fn for_folder(folder: &Path) -> Result<Languages> {
        let mut candidates = folder.ancestors().map(|ancestor| ancestor.join(CONFIG));
        Languages::with_config(candidates.find(|path| path.is_file()))
    }

    #[cfg(test)]
    pub fn built_in() -> Languages {
        Languages::with_config(None).unwrap()
    }

    fn with_config(config: Option<PathBuf>) -> Result<Languages> {
        let mut tables = Tables::new();
        let files: Vec<&[u8]> = BUILT_IN_ROWS.files().map(File::contents).collect();
        let built_in = SettingsFile::new("the built-in rows", files.concat());
        add_rows(&built_in, &mut tables)?;
        let mut rows = Vec::new();
        if let Some(path) = &config {
            rows = users_rows(path, &mut tables)?;
        }
        for (name, table) in tables {
            if !rows.iter().any(|row| row.name == name) {
                rows.push(parse_row(&name, table)?);
            }
        }
        share_syntax(&mut rows);
        let rows = rows.into_iter().map(Arc::new).collect();
        Ok(Languages { rows, config })
    }

    pub fn all(&self) -> &[Arc<Language>] {
        &self.rows
    }

    /// By name, other name, title or extension, in any letter case. Our later rows come last, so
    /// that they take no name from a user's.
    pub fn named(&self, typed: &str) -> Result<Arc<Language>> {
        let lower = typed.to_lowercase();
        let (earlier, later): (Vec<_>, Vec<_>) = self
            .rows
            .iter()
            .partition(|row| row.customized.is_some() || FIRST_ROWS.contains(&row.name.as_str()));
        let found = best_named(&earlier, &lower).or_else(|| best_named(&later, &lower));
        found.ok_or_else(|| {
            let hint = text::suggestion(typed, self.rows.iter().map(|row| row.name.as_str()));
            anyhow!("unknown language `{typed}`{hint}\n`golfcheck languages` lists them")
        })
    }

    pub fn for_extension(&self, extension: &str) -> Option<Arc<Language>> {
        self.find(|row| row.extensions.iter().any(|own| own == extension))
    }

    /// By the file's extension. A `#!` line chooses among the languages that share it.
    pub fn for_file(&self, path: &Path, contents: &[u8]) -> Result<Arc<Language>> {
        let extension = extension_of(path);
        let by_extension = self.for_extension(&extension);
        if let Some(row) = self.for_shebang(contents)
            && (extension.is_empty() || row.borrows.contains(&extension))
        {
            return Ok(row);
        }
        if let Some(row) = by_extension {
            return Ok(row);
        }
        let path = path.display();
        let choices: Vec<String> = self
            .rows
            .iter()
            .filter(|row| row.reads_extension(&extension))
            .map(|row| format!("--lang {} if it is {}", row.name, row.title))
            .collect();
        if choices.is_empty() {
            bail!(
                "{path}: cannot tell the language from the name; pass --lang NAME or \
                 --command CMD, or add a row to {CONFIG}"
            );
        }
        let choices = choices.join(", or ");
        bail!("{path}: .{extension} is ambiguous; pass {choices}")
    }

    /// The row with the longest of the names that fit: `python2.7` is Python 2, and not `python`.
    fn for_shebang(&self, contents: &[u8]) -> Option<Arc<Language>> {
        let program = shebang_program(contents)?;
        let mut fitting = Vec::new();
        for row in self.rows.iter().rev() {
            let names = row
                .shebangs
                .iter()
                .filter(|name| program.starts_with(*name));
            fitting.extend(names.map(|name| (name.len(), row)));
        }
        let (_, row) = fitting.into_iter().max_by_key(|(length, _)| *length)?;
        Some(row.clone())
    }

    fn find(&self, fits: impl Fn(&Language) -> bool) -> Option<Arc<Language>> {
        self.rows.iter().find(|row| fits(row)).cloned()
    }
}

/// A row's own name counts first, then its other names, and then its extensions.
fn best_named(rows: &[&Arc<Language>], lower: &str) -> Option<Arc<Language>> {
    let is_called = |row: &Language| {
        let mut other_names = row.aliases.iter().chain([&row.title]);
        other_names.any(|name| name.to_lowercase() == lower)
    };
    let has_extension = |row: &Language| row.extensions.iter().any(|own| own == lower);
    let by_name = rows.iter().find(|row| row.name == lower);
    let found = by_name
        .or_else(|| rows.iter().find(|row| is_called(row)))
        .or_else(|| rows.iter().find(|row| has_extension(row)))?;
    Some(Arc::clone(found))
}

/// In lower case, and empty where there is none.
pub fn extension_of(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The name of the program that a `#!` line starts, past `env` and its options.
fn shebang_program(contents: &[u8]) -> Option<String> {
    let contents = text::without_bom(contents.to_vec());
    let line = text::lossy(text::lines(&contents).next()?.strip_prefix(b"#!")?);
    let mut names = line
        .split_whitespace()
        .filter_map(|word| word.rsplit('/').next());
    let program = names.find(|name| *name != "env" && !name.starts_with('-'))?;
    Some(program.to_owned())
}

/// Lays a file's rows over `tables`. A row that extends another waits until that one is complete.
fn add_rows(file: &SettingsFile, tables: &mut Tables) -> Result<()> {
    let mut waiting: Vec<_> = file
        .parse::<RowsFile<Table>>()?
        .languages
        .into_iter()
        .collect();
    while !waiting.is_empty() {
        let is_waiting = |parent: &String| {
            waiting
                .iter()
                .any(|(name, _)| name.get_ref().to_lowercase() == *parent)
        };
        let ready = waiting.iter().position(|(name, own)| {
            parent_of(own).is_none_or(|parent| {
                parent == name.get_ref().to_lowercase() || !is_waiting(&parent)
            })
        });
        let (name, own) = waiting.remove(ready.unwrap_or(0));
        let lower = name.get_ref().to_lowercase();
        let base = match parent_of(&own) {
            None if stands_alone(&lower, &own) => Table::new(),
            None => tables.remove(&lower).unwrap_or_default(),
            Some(parent) if parent == lower && tables.contains_key(&lower) => {
                tables[&lower].clone()
            }
            Some(parent) => {
                let Some(parent) = tables.get(&parent) else {
                    let hint = text::suggestion(&parent, tables.keys().map(String::as_str));
                    let message = format!("there is no row `{parent}` to extend{hint}");
                    bail!(file.mistake(name.span(), message));
                };
                merge::inheritance(parent)
            }
        };
        let merged = merge::overlay(base, own)?;
        if !merged.contains_key("run") {
            let hint = text::suggestion(&lower, tables.keys().map(String::as_str));
            bail!(file.mistake(name.span(), format!("a new language needs `run`{hint}")));
        }
        tables.insert(lower, merged);
    }
    Ok(())
}

/// Whether a row may have been written before we had one of its name, and so takes nothing from ours.
fn stands_alone(name: &str, own: &Table) -> bool {
    own.contains_key("run") && !FIRST_ROWS.contains(&name)
}

fn parent_of(row: &Table) -> Option<String> {
    Some(row.get("extends")?.as_str()?.to_lowercase())
}

fn users_rows(path: &Path, tables: &mut Tables) -> Result<Vec<Language>> {
    let file = SettingsFile::new(path.display(), text::read_file(path, MB)?);
    // Merged tables have no lines, so each row is first read by itself.
    let own_rows = file.parse::<RowsFile<Language>>()?.languages;
    add_rows(&file, tables)?;
    let mut rows = Vec::new();
    for (name, own) in own_rows {
        let lower = name.get_ref().to_lowercase();
        let mut row = parse_row(&lower, tables[&lower].clone())?;
        let mistake = unused_setting(&own, &row, tables);
        row.customized = Some(Customization {
            folder: path.parent().unwrap_or(path).to_owned(),
            reads: own.reads,
            mistake: mistake.map(|message| file.mistake(name.span(), message).to_string()),
        });
        rows.push(row);
    }
    Ok(rows)
}

/// A key among the user's `own` that would have no effect in the `merged` row.
fn unused_setting(own: &Language, merged: &Language, tables: &Tables) -> Option<String> {
    if let Some(like) = &own.like
        && !tables.contains_key(&like.to_lowercase())
    {
        let hint = text::suggestion(like, tables.keys().map(String::as_str));
        return Some(format!("`like` names `{like}`, which is no language{hint}"));
    }
    if own.retry.is_some() && !merged.build_commands().any(|build| build.mentions("retry")) {
        return Some("`retry` needs a `build` with {retry} in it".into());
    }
    None
}

fn parse_row(name: &str, table: Table) -> Result<Language> {
    let mut row: Language = table.try_into()?;
    row.name = name.to_owned();
    if row.title.is_empty() {
        row.title = name.to_owned();
    }
    row.like = row
        .like
        .as_ref()
        .or(row.extends.as_ref())
        .map(|name| name.to_lowercase());
    for extension in row.extensions.iter_mut().chain(&mut row.borrows) {
        *extension = extension.trim_start_matches('.').to_lowercase();
    }
    Ok(row)
}

/// Gives each row with no `syntax` that of the row which it is `like`.
fn share_syntax(rows: &mut [Language]) {
    for index in 0..rows.len() {
        let model = rows
            .iter()
            .find(|row| Some(&row.name) == rows[index].like.as_ref());
        if let Some(syntax) = model.and_then(|model| model.syntax.clone()) {
            rows[index].syntax.get_or_insert(syntax);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_rows(rows: &str) -> Result<Languages> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join(CONFIG), rows)?;
        Languages::for_folder(folder.path())
    }

    #[test]
    fn a_shebang_chooses_among_the_languages_of_an_extension() {
        let languages = Languages::built_in();
        for (path, first_line, name) in [
            ("a.py", "print(1)", "python"),
            (
                "a.PY",
                "\u{feff}#!/usr/bin/env -S python2.7 -u\r",
                "python2",
            ),
            ("a.py", "#!/usr/bin/python", "python"),
            ("a.py3", "#!/usr/bin/python2", "python"),
            ("a.rb", "#!python2", "ruby"),
            ("run", "#! /bin/sh", "bash"),
            ("a.abe", "", "05ab1e"),
        ] {
            let row = languages
                .for_file(Path::new(path), first_line.as_bytes())
                .unwrap();
            assert_eq!(row.name, name, "{path}");
        }
    }

    #[test]
    fn a_row_extends_another_but_takes_none_of_its_names() {
        let rows = "[languages.a]\nextends = 'b'\nrun = 'other {source}'\n\
                    [languages.b]\nextends = 'python'\nenv.MORE = '1'";
        let languages = with_rows(rows).unwrap();
        let child = languages.named("b").unwrap();
        assert!(child.extensions.is_empty() && child.warm.is_some() && child.takes_seed());
        let grandchild = languages.named("a").unwrap();
        assert!(grandchild.env.contains_key("MORE") && grandchild.function.is_some());
        assert!(grandchild.warm.is_none() && grandchild.locate.is_none());
    }

    #[test]
    fn a_users_language_takes_nothing_from_any_later_row() {
        let built_in = Languages::built_in();
        let names = built_in.all().iter().map(|row| row.name.as_str());
        let later: Vec<&str> = names.filter(|name| !FIRST_ROWS.contains(name)).collect();
        assert_eq!(later.len() + FIRST_ROWS.len(), built_in.all().len());
        let row = |name: &str| format!("[languages.{name}]\nextensions = ['x']\nrun = 'mine'\n");
        let rows: String = later.iter().copied().chain(["unheard"]).map(row).collect();
        let languages = with_rows(&rows).unwrap();
        let unheard = format!("{:?}", languages.named("unheard").unwrap());
        for name in later {
            let own = format!("{:?}", languages.named(name).unwrap());
            assert_eq!(own, unheard.replace("\"unheard\"", &format!("{name:?}")));
        }
    }

    #[test]
    fn a_later_row_takes_no_name_or_extension_from_a_users() {
        let rows = "[languages.mine]\ntitle = 'Tcl'\naliases = ['zsh']\n\
                    extensions = ['dc', 'ijs']\nrun = 'mine'";
        let languages = with_rows(rows).unwrap();
        for typed in ["tcl", "zsh", "dc", "ijs"] {
            assert_eq!(languages.named(typed).unwrap().name, "mine", "{typed}");
        }
        assert_eq!(languages.for_extension("ijs").unwrap().name, "mine");
        assert_eq!(languages.named("j").unwrap().name, "j");
    }

    #[test]
    fn a_later_row_is_adjusted_by_one_with_no_run_or_one_that_extends_it() {
        for keys in ["", "extends = 'japt'\nrun = 'other {source}'"] {
            let rows = format!(
                "[languages.a]\nextends = 'japt'\n[languages.japt]\nenv.MORE = '1'\n{keys}"
            );
            let languages = with_rows(&rows).unwrap();
            let japt = languages.for_extension("japt").unwrap();
            assert!(japt.code_page.is_some() && japt.env.contains_key("MORE"));
            assert!(languages.named("a").unwrap().env.contains_key("MORE"));
        }
    }

    #[test]
    fn rows_that_extend_each_other_are_refused() {
        let error = with_rows("[languages.a]\nextends = 'b'\n[languages.b]\nextends = 'a'");
        assert!(
            error
                .unwrap_err()
                .to_string()
                .contains("no row `b` to extend")
        );
    }

    #[test]
    fn a_users_build_holds_under_golf_rules_too() {
        let languages = with_rows("[languages.c]\nbuild = 'clang -o {exe} {source}'").unwrap();
        let golf = &languages.named("c").unwrap().golf;
        assert!(golf.build.is_none() && golf.also_try.is_empty());
    }
}
