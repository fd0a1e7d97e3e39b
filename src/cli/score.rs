//! `golfcheck score`

use std::path::Path;

use anyhow::Result;
use clap::Args;

use super::Status;
use super::options::{AnswerArgs, PathArgs, nothing_found};
use crate::answer::Finder;
use crate::report::score::{Measure, ScoredAnswer, leaderboards};
use crate::report::{self, json};
use crate::score;

/// Count bytes without running anything, as a leaderboard for each puzzle
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck score golf
  golfcheck score golf --by chars
  golfcheck score - --lang jelly < answer.txt")]
pub struct ScoreCommand {
    #[command(flatten)]
    paths: PathArgs,
    /// What to rank by
    #[arg(long, value_enum, value_name = "MEASURE", default_value_t)]
    by: Measure,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    answer: AnswerArgs,
}

impl ScoreCommand {
    pub fn execute(&self) -> Result<Status> {
        let mut finder = self.answer.finder(super::catalog(true)?)?;
        finder.overrides.exclude = self.paths.excluded()?;
        let paths = self.paths.paths()?;
        let mut answers = Vec::new();
        let mut errors = Vec::new();
        for found in finder.search(&paths) {
            match found.and_then(|found| count(&finder, &found.path)) {
                Ok(answer) => answers.push(answer),
                Err(error) => errors.push(error),
            }
        }
        if answers.is_empty() && errors.is_empty() {
            errors.push(nothing_found(&paths));
        }
        // Answers to no known puzzle come last.
        answers.sort_by_key(|answer| {
            (
                answer.puzzle.is_none(),
                answer.puzzle.clone(),
                self.by.of(&answer.score),
            )
        });
        errors.iter().for_each(report::error);
        if self.json {
            report::print(&json::scores(&answers, &errors))?;
        } else if !answers.is_empty() {
            report::print(&leaderboards(&answers, self.by))?;
        }
        Ok(if errors.is_empty() {
            Status::Accepted
        } else {
            Status::Trouble
        })
    }
}

fn count(finder: &Finder, path: &Path) -> Result<ScoredAnswer> {
    let submission = finder.read(path)?;
    let language = submission.language.ok();
    let source = submission.source;
    let entry = finder.puzzle_of(path)?;
    // Counting needs no cases, so an unfinished puzzle only lacks its records.
    let record = || {
        let puzzle = finder.catalog.load(entry.as_ref()?).ok()?;
        puzzle.records.get(&language.as_ref()?.name).copied()
    };
    Ok(ScoredAnswer {
        path: submission.path,
        record: record(),
        puzzle: entry.map(|entry| entry.name),
        score: score::on_page(
            &source.bytes,
            language
                .as_ref()
                .and_then(|language| language.code_page.as_ref()),
        ),
        language,
        source,
    })
}
