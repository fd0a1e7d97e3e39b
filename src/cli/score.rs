//! `golfcheck score`

use std::path::Path;

use anyhow::Result;
use clap::Args;

use super::Status;
use super::options::{self, AnswerArgs, PathArgs};
use crate::answer::{Finder, Source};
use crate::report::score::{self as board, Scored};
use crate::report::{self, json};
use crate::score::score;

/// Count bytes without running anything, as a leaderboard for each puzzle
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck score golf
  golfcheck score - --lang jelly < answer.txt")]
pub struct ScoreCommand {
    #[command(flatten)]
    search: PathArgs,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    answer_args: AnswerArgs,
}

impl ScoreCommand {
    pub fn execute(&self) -> Result<Status> {
        let mut finder = self.answer_args.finder(None, true)?;
        let paths = self.search.prepare(&mut finder)?;
        let (mut rows, mut errors) = (Vec::new(), Vec::new());
        for found in finder.search(&paths) {
            match found.and_then(|found| row(&finder, &found.path)) {
                Ok(row) => rows.push(row),
                Err(error) => errors.push(error),
            }
        }
        if rows.is_empty() && errors.is_empty() {
            errors.push(options::nothing_found(&paths));
        }
        rows.sort_by_key(|row| (row.puzzle.is_none(), row.puzzle.clone(), row.score.bytes));
        errors.iter().for_each(report::error);
        if self.json {
            report::print(&json::scores(&rows, &errors))?;
        } else if !rows.is_empty() {
            report::print(&board::leaderboards(&rows))?;
        }
        Ok(if errors.is_empty() {
            Status::Accepted
        } else {
            Status::Trouble
        })
    }
}

fn row(finder: &Finder, path: &Path) -> Result<Scored> {
    let source = Source::read(path, finder.overrides.raw)?;
    let language = finder.language_of(path).ok();
    let entry = finder.puzzle_of(path)?;
    // Counting needs no cases, so an unfinished puzzle only lacks its records.
    let puzzle = entry
        .as_ref()
        .and_then(|entry| finder.catalog.load(entry).ok());
    Ok(Scored {
        path: path.to_owned(),
        puzzle: entry.map(|entry| entry.name),
        record: puzzle
            .zip(language.as_ref())
            .and_then(|(it, language)| it.records.get(&language.name).copied()),
        score: score(
            &source.bytes,
            language.as_ref().and_then(|language| language.code_page),
        ),
        language,
        source,
    })
}
