//! `golfcheck run`

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow, ensure};
use clap::Args;

use super::options::{self, AnswerArgs, CaseArgs, PathArgs, RunArgs, SandboxArgs};
use super::{Status, judging};
use crate::answer::{Finder, FoundAnswer, STDIN};
use crate::judge::{Judgement, Settings, Verdict};
use crate::process::{Cancelled, NEVER, ShouldStop};
use crate::report::run::AnswerReport;
use crate::report::{self, json, junit};
use crate::watch::{self, Watcher};

/// Build answers, run them on their puzzle's cases, judge them and score them
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck run ladybug.fn.js --watch
  golfcheck run ~/baekjoon
  golfcheck run main.cpp --puzzle snail --input '5 6'")]
pub struct RunCommand {
    #[command(flatten)]
    search: PathArgs,
    /// Go on after a failing case, and sum the failures up
    #[arg(long)]
    all: bool,
    /// Judge again on each save
    #[arg(long, conflicts_with_all = ["json", "junit"])]
    watch: bool,
    /// Exit with 2 if an answer is skipped for a missing toolchain
    #[arg(long)]
    strict: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    answer_args: AnswerArgs,
    #[command(flatten)]
    case_args: CaseArgs,
    #[command(flatten)]
    run_args: RunArgs,
    #[command(flatten)]
    sandbox: SandboxArgs,
}

impl RunCommand {
    pub fn execute(&self) -> Result<Status> {
        let confined = self.sandbox.is_on();
        let settings = Settings {
            all: self.all,
            ..self.run_args.settings(confined)?
        };
        let mut finder = self.answer_args.finder(Some(&self.run_args), confined)?;
        let paths = self.search.prepare(&mut finder)?;
        if self.watch {
            self.watch(&finder, &paths, &settings)
        } else {
            self.once(&finder, &paths, &settings)
        }
    }

    fn once(&self, finder: &Finder, paths: &[PathBuf], settings: &Settings) -> Result<Status> {
        let (mut all, mut errors) = (Vec::new(), Vec::<Error>::new());
        let mut complain = |error: Error| {
            // A broken puzzle fails each of its answers in the same words.
            if !errors
                .iter()
                .any(|known| format!("{known:#}") == format!("{error:#}"))
            {
                report::error(&error);
                errors.push(error);
            }
        };
        let found = finder.search(paths);
        if found.is_empty() {
            complain(options::nothing_found(paths));
        }
        for found in found {
            match found.and_then(|found| self.judge(finder, &found, settings, NEVER)) {
                Ok(judged) if self.json => all.push(judged),
                Ok(judged) => {
                    report::print(&report::run::details(&judged))?;
                    all.push(judged);
                }
                Err(error) if error.is::<Cancelled>() => return Err(error),
                Err(error) => complain(error),
            }
        }
        if !self.json && !all.is_empty() {
            report::print(&report::run::table(&all))?;
        }
        let count = |verdict| {
            all.iter()
                .filter(|it| it.judgement.verdict == verdict)
                .count()
        };
        let skipped = count(Verdict::Skipped);
        if skipped > 0 && skipped == all.len() {
            complain(anyhow!(
                "no answer could be judged; `golfcheck languages` shows what to install"
            ));
        } else if skipped > 0 && self.strict {
            complain(anyhow!(
                "{skipped} of the answers had no toolchain, which --strict forbids"
            ));
        }
        if self.json {
            report::print(&json::run(&all, &errors))?;
        }
        if let Some(path) = &self.junit {
            junit::write(path, &all, &errors)?;
        }
        Ok(match count(Verdict::Accepted) + skipped {
            _ if !errors.is_empty() => Status::Trouble,
            fine if fine < all.len() => Status::Rejected,
            _ => Status::Accepted,
        })
    }

    fn watch(&self, finder: &Finder, paths: &[PathBuf], settings: &Settings) -> Result<Status> {
        ensure!(
            !paths.iter().any(|path| path == STDIN),
            "--watch needs files, not standard input"
        );
        let found = finder.search(paths);
        ensure!(!found.is_empty(), options::nothing_found(paths));
        for found in found {
            found.and_then(|found| finder.open(&found.path))?;
        }
        report::notice("watching for saves; Ctrl-C stops");
        let search = || {
            finder
                .search(paths)
                .into_iter()
                .flatten()
                .map(|found| found.path)
                .collect()
        };
        let (mut watcher, mut best) = (Watcher::default(), HashMap::<PathBuf, usize>::new());
        loop {
            for (path, stamp) in watcher.next(search)? {
                // Cases may have been added too.
                finder.catalog.forget();
                let saved_again = || watch::stamp(&path) != stamp;
                let found = FoundAnswer {
                    path: path.clone(),
                    named: true,
                };
                let judged = match self.judge(finder, &found, settings, &saved_again) {
                    Ok(judged) => judged,
                    Err(error) if error.is::<Cancelled>() => continue,
                    Err(error) => {
                        report::error(&error);
                        continue;
                    }
                };
                let standing =
                    report::run::against_best(&judged.judgement, best.get(&path).copied());
                let Judgement {
                    verdict,
                    complete,
                    bytes,
                    ..
                } = judged.judgement;
                if verdict == Verdict::Accepted && complete {
                    best.entry(path)
                        .and_modify(|best| *best = bytes.min(*best))
                        .or_insert(bytes);
                }
                let details = report::run::details(&judged);
                report::print(&(details + &report::run::table(&[judged]) + &standing))?;
            }
        }
    }

    fn judge(
        &self,
        finder: &Finder,
        found: &FoundAnswer,
        settings: &Settings,
        stop: ShouldStop,
    ) -> Result<AnswerReport> {
        let answer = finder.open(&found.path)?;
        let chosen = self.case_args.cases(&answer.puzzle)?;
        let judgement = match answer.language.toolchain() {
            Err(missing) if !found.named => Judgement::without_cases(
                Verdict::Skipped,
                answer.score().bytes,
                Some(missing.to_string()),
            ),
            _ => judging::with_progress(&answer, settings, stop, |judge| {
                if chosen.is_empty() {
                    judge.whole(&answer)
                } else {
                    judge.chosen(&answer, &chosen)
                }
            })?,
        };
        Ok(judging::judged(
            answer,
            judgement,
            settings,
            (&self.answer_args, &self.run_args),
        ))
    }
}
