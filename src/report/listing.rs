//! What there is: puzzles, a puzzle's rules, and languages.

use super::table::{Table, plain};
use super::{BOLD, DIM, GOOD, WARNING, paint, visible, visible_lines};
use crate::language::{Language, Missing, Toolchain};
use crate::puzzle::{Puzzle, Rules};
use crate::text;

pub fn puzzles<'a>(puzzles: impl IntoIterator<Item = &'a Puzzle>) -> String {
    let mut table = Table::new(&["puzzle", "also", ">time", ">memory", "task"]);
    for puzzle in puzzles {
        let title = puzzle
            .statement
            .as_deref()
            .and_then(|statement| statement.lines().next());
        table.row([
            (BOLD, puzzle.name.clone()),
            plain(puzzle.aliases.join(" ")),
            plain(text::seconds(puzzle.time_limit)),
            plain(text::size(puzzle.memory_limit)),
            plain(text::shorten(
                title.unwrap_or_default().trim_start_matches(['#', ' ']),
                60,
            )),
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
    let allowance = if puzzle.rules == Rules::Baekjoon {
        ", and more for slower languages"
    } else {
        ""
    };
    let (time, memory) = (
        text::seconds(puzzle.time_limit),
        text::size(puzzle.memory_limit),
    );
    format!(
        "{statement}\n\n{}\n",
        paint(DIM, format_args!("Limits: {time} and {memory}{allowance}."))
    )
}

pub fn languages(rows: &[(&Language, Result<Toolchain, Missing>)]) -> String {
    let mut table = Table::new(&[
        "language",
        "files",
        "functions",
        "status",
        "version, or how to get it",
    ]);
    for (language, toolchain) in rows {
        let files: Vec<String> = language
            .extensions
            .iter()
            .map(|it| format!(".{it}"))
            .collect();
        let (status, detail) = match toolchain {
            Ok(toolchain) => (
                (GOOD, "installed"),
                toolchain.version.clone().unwrap_or_default(),
            ),
            Err(missing) => (
                (WARNING, "missing"),
                missing.install.clone().unwrap_or(missing.reason.clone()),
            ),
        };
        table.row([
            (BOLD, language.name.clone()),
            plain(if files.is_empty() {
                "with --lang".to_owned()
            } else {
                files.join(" ")
            }),
            plain(if language.function.is_some() {
                "yes"
            } else {
                ""
            }),
            (status.0, status.1.to_owned()),
            plain(detail),
        ]);
    }
    table.render()
}
