//! What there is: puzzles, a puzzle's rules, and languages.

use std::sync::Arc;

use super::table::{Table, TableCell};
use super::{BOLD, DIM, GOOD, WARNING, paint, visible, visible_lines};
use crate::language::{Language, MissingToolchain, Toolchain};
use crate::pasted::{self, Pasted};
use crate::puzzle::{PastedFile, Puzzle};
use crate::text;

const LONGEST_TITLE: usize = 60;

/// A language, and what was found of its toolchain.
pub struct ProbedLanguage<'a> {
    pub language: &'a Language,
    pub toolchain: Result<Toolchain, MissingToolchain>,
}

pub fn puzzles(puzzles: &[Arc<Puzzle>]) -> String {
    let mut table = Table::new(&["puzzle", "also", ">time", ">memory", "task"]);
    for puzzle in puzzles {
        let first_line = puzzle
            .statement
            .as_deref()
            .and_then(|statement| statement.lines().next());
        let title = first_line
            .unwrap_or_default()
            .trim_start_matches(['#', ' ']);
        table.row([
            TableCell::styled(BOLD, &puzzle.name),
            TableCell::plain(puzzle.aliases.join(" ")),
            TableCell::plain(text::seconds(puzzle.limits.time)),
            TableCell::plain(text::size(puzzle.limits.memory)),
            TableCell::plain(text::shorten(title, LONGEST_TITLE)),
        ]);
    }
    table.render()
}

pub fn rules(puzzle: &Puzzle) -> String {
    let statement = match &puzzle.statement {
        Some(statement) => visible_lines(statement.trim_end()),
        None => format!(
            "{} has no README.md to state its rules.",
            visible(&puzzle.name)
        ),
    };
    let time = text::seconds(puzzle.limits.time);
    let memory = text::size(puzzle.limits.memory);
    let allowance = if puzzle.rules.has_allowances() {
        ", and more for slower languages"
    } else {
        ""
    };
    let limits = format!("Limits: {time} and {memory}{allowance}.");
    format!("{statement}\n\n{}\n", paint(DIM, limits))
}

/// How a file of pasted cases was read, for a person to check.
pub fn pasted_cases(file: &PastedFile) -> String {
    let Pasted {
        layout,
        cases,
        skipped,
        ..
    } = &file.contents;
    let path = paint(BOLD, visible(&file.path.to_string_lossy()));
    let arguments = text::count(cases[0].arguments.len(), "argument");
    let mut text = format!(
        "{path}: {} of {arguments}, read as {layout}\n\n",
        text::count(cases.len(), "case")
    );
    let width = cases
        .iter()
        .map(|case| case.line)
        .max()
        .unwrap_or(0)
        .to_string()
        .len();
    for case in cases {
        let margin = paint(DIM, format_args!("line {:width$}", case.line));
        let expected = pasted::write_value(&case.expected);
        text += &format!(
            "{margin}  {} -> {}\n",
            visible(&pasted::write_input(&case.arguments)),
            visible(&expected)
        );
    }
    if !skipped.is_empty() {
        text.push('\n');
    }
    for line in skipped {
        text += &format!(
            "line {} is skipped as {}: {}\n",
            line.line,
            line.reason,
            visible(&line.text)
        );
    }
    text
}

pub fn languages(rows: &[ProbedLanguage]) -> String {
    let mut table = Table::new(&[
        "language",
        "files",
        "functions",
        "status",
        "version, or how to get it",
    ]);
    for ProbedLanguage {
        language,
        toolchain,
    } in rows
    {
        let extensions: Vec<String> = language
            .extensions
            .iter()
            .map(|extension| format!(".{extension}"))
            .collect();
        let files = if extensions.is_empty() {
            "with --lang".to_owned()
        } else {
            extensions.join(" ")
        };
        let status = match toolchain {
            Ok(_) => TableCell::styled(GOOD, "installed"),
            Err(_) => TableCell::styled(WARNING, "missing"),
        };
        let detail = match toolchain {
            Ok(toolchain) => toolchain.version.as_deref().unwrap_or_default(),
            Err(missing) => missing.install.as_ref().unwrap_or(&missing.reason),
        };
        table.row([
            TableCell::styled(BOLD, &language.name),
            TableCell::plain(files),
            TableCell::plain(if language.has_functions() { "yes" } else { "" }),
            status,
            TableCell::plain(detail),
        ]);
    }
    table.render()
}
