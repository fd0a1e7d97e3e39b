//! `golfcheck run`

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow, ensure};
use clap::Args;

use super::Status;
use super::judging::{Judging, JudgingArgs};
use super::options::{CaseArgs, PathArgs, SandboxArgs, nothing_found};
use crate::answer::{FoundAnswer, STDIN};
use crate::judge::{Judgement, Verdict};
use crate::process::{Cancelled, NEVER, ShouldStop};
use crate::report::{self, AnswerReport, json, junit};
use crate::watch::{Save, Watcher};

/// Build answers, run them on their puzzle's cases, judge them and score them
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck run ladybug.fn.js --watch
  golfcheck run ~/baekjoon
  golfcheck run main.cpp --puzzle snail --input '5 6'")]
pub struct RunCommand {
    #[command(flatten)]
    paths: PathArgs,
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
    cases: CaseArgs,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    sandbox: SandboxArgs,
}

/// The answers that were judged, and what kept the others from it.
#[derive(Default)]
struct RunResults {
    reports: Vec<AnswerReport>,
    errors: Vec<Error>,
}

impl RunCommand {
    pub fn execute(&self) -> Result<Status> {
        let mut judging = self.judging.prepare(self.sandbox.is_on())?;
        judging.settings.all = self.all;
        judging.finder.overrides.exclude = self.paths.excluded()?;
        let paths = self.paths.paths()?;
        if self.watch {
            self.watch(&judging, &paths)
        } else {
            self.run_once(&judging, &paths)
        }
    }

    fn run_once(&self, judging: &Judging, paths: &[PathBuf]) -> Result<Status> {
        let mut results = self.judge_all(judging, paths)?;
        if !self.json && !results.reports.is_empty() {
            report::print(&report::run::table(&results.reports))?;
        }
        let skipped = results.count(Verdict::Skipped);
        if skipped > 0 && skipped == results.reports.len() {
            results.add_error(anyhow!(
                "no answer could be judged; `golfcheck languages` shows what to install"
            ));
        } else if skipped > 0 && self.strict {
            results.add_error(anyhow!(
                "{skipped} of the answers had no toolchain, which --strict forbids"
            ));
        }
        if self.json {
            report::print(&json::run(&results.reports, &results.errors))?;
        }
        if let Some(path) = &self.junit {
            junit::write(path, &results.reports, &results.errors)?;
        }
        Ok(results.status())
    }

    /// One answer's trouble does not stop the others.
    fn judge_all(&self, judging: &Judging, paths: &[PathBuf]) -> Result<RunResults> {
        let mut results = RunResults::default();
        let all_found = judging.finder.search(paths);
        if all_found.is_empty() {
            results.add_error(nothing_found(paths));
        }
        for found in all_found {
            match found.and_then(|found| self.judge(judging, &found, NEVER)) {
                Ok(judged) => {
                    if !self.json {
                        report::print(&report::run::details(&judged))?;
                    }
                    results.reports.push(judged);
                }
                Err(error) if error.is::<Cancelled>() => return Err(error),
                Err(error) => results.add_error(error),
            }
        }
        Ok(results)
    }

    fn judge(
        &self,
        judging: &Judging,
        found: &FoundAnswer,
        stop: ShouldStop,
    ) -> Result<AnswerReport> {
        let answer = judging.finder.open(&found.path)?;
        let chosen = self.cases.cases(&answer.puzzle)?;
        if let Err(missing) = answer.language.toolchain()
            && !found.is_named
        {
            let mut judgement = Judgement::without_cases(Verdict::Skipped, answer.score().bytes);
            judgement.message = Some(missing.to_string());
            return Ok(judging.report(answer, judgement));
        }
        judging.judge(answer, &chosen, stop)
    }

    /// Goes on until Ctrl-C, or until nobody reads the reports any more.
    fn watch(&self, judging: &Judging, paths: &[PathBuf]) -> Result<Status> {
        let finder = &judging.finder;
        ensure!(
            !paths.iter().any(|path| path == STDIN),
            "--watch needs files, not standard input"
        );
        let all_found = finder.search(paths);
        ensure!(!all_found.is_empty(), nothing_found(paths));
        for found in all_found {
            finder.open(&found?.path)?;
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
        let mut watcher = Watcher::default();
        let mut best_scores = HashMap::new();
        while let Ok(saves) = watcher.next(search, &report::is_unread) {
            for save in saves {
                self.judge_save(judging, &save, &mut best_scores)?;
            }
        }
        Ok(Status::Accepted)
    }

    fn judge_save(
        &self,
        judging: &Judging,
        save: &Save,
        best_scores: &mut HashMap<PathBuf, usize>,
    ) -> Result<()> {
        // Cases may have been added too.
        judging.finder.catalog.forget();
        let found = FoundAnswer {
            path: save.path.clone(),
            is_named: true,
        };
        let judged = match self.judge(judging, &found, &|| save.is_outdated()) {
            Ok(judged) => judged,
            Err(error) => {
                if !error.is::<Cancelled>() {
                    report::error(&error);
                }
                return Ok(());
            }
        };
        let judgement = &judged.judgement;
        let best = best_scores.get(&save.path).copied();
        let standing = report::run::against_best(judgement, best);
        let is_shorter = best.is_none_or(|best| judgement.bytes < best);
        if judgement.verdict == Verdict::Accepted && judgement.complete && is_shorter {
            best_scores.insert(found.path, judgement.bytes);
        }
        let details = report::run::details(&judged);
        report::print(&(details + &report::run::table(&[judged]) + &standing))
    }
}

impl RunResults {
    /// Prints the error, unless it repeats one: a broken puzzle fails all its answers in the same words.
    fn add_error(&mut self, error: Error) {
        let message = format!("{error:#}");
        if self
            .errors
            .iter()
            .all(|known| format!("{known:#}") != message)
        {
            report::error(&error);
            self.errors.push(error);
        }
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.reports
            .iter()
            .filter(|report| report.judgement.verdict == verdict)
            .count()
    }

    fn status(&self) -> Status {
        if !self.errors.is_empty() {
            Status::Trouble
        } else if self.count(Verdict::Accepted) + self.count(Verdict::Skipped) < self.reports.len()
        {
            Status::Rejected
        } else {
            Status::Accepted
        }
    }
}
