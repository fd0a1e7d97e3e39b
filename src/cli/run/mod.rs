//! `golfcheck run`

mod watch;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow};
use clap::Args;

use super::Status;
use super::judging::{Judging, JudgingArgs};
use super::options::{CaseArgs, PathArgs, SandboxArgs, nothing_found};
use crate::answer::FoundAnswer;
use crate::judge::{Judgement, Verdict};
use crate::process::{Cancelled, NEVER, ShouldStop};
use crate::report::{self, AnswerReport, json, junit};

/// Build answers, run them on their puzzle's cases, judge them and score them
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck run median.py            (its test cases are pasted into median.tests)
  golfcheck run ladybug.fn.js --watch
  golfcheck run ~/baekjoon
  golfcheck run main.cpp --puzzle snail --input '5 6'")]
pub struct RunCommand {
    #[command(flatten)]
    paths: PathArgs,
    /// Go on after a failing case, and sum the failures up
    #[arg(long)]
    all: bool,
    /// Judge again on each save, and keep each best version in .golfcheck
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

/// What the user has been told of how pasted cases were read.
#[derive(Default)]
struct Readings {
    told: HashSet<String>,
}

impl Readings {
    /// Takes that note out of a report, and returns it unless it has been told already.
    fn tell_once(&mut self, judged: &mut AnswerReport) -> String {
        let Some(file) = &judged.answer.puzzle.pasted else {
            return String::new();
        };
        let summary = file.summary();
        judged.judgement.notes.retain(|note| *note != summary);
        if self.told.insert(summary.clone()) {
            report::note(&summary)
        } else {
            String::new()
        }
    }
}

impl RunCommand {
    pub fn execute(&self) -> Result<Status> {
        let mut judging = self.judging.prepare(self.sandbox.is_on())?;
        judging.settings.all = self.all;
        judging.finder.overrides.exclude = self.paths.excluded()?;
        judging.finder.overrides.has_input = self.cases.has_input();
        let paths = self.paths.paths()?;
        if self.watch {
            watch::run(self, &judging, &paths)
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
        let mut readings = Readings::default();
        let all_found = judging.finder.search(paths);
        if all_found.is_empty() {
            results.add_error(nothing_found(paths));
        }
        for found in all_found {
            match found.and_then(|found| self.judge(judging, &found, NEVER)) {
                Ok(mut judged) => {
                    if !self.json {
                        report::print(&readings.tell_once(&mut judged))?;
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
        } else if self
            .reports
            .iter()
            .any(|report| report.judgement.verdict.is_rejection())
        {
            Status::Rejected
        } else {
            Status::Accepted
        }
    }
}
