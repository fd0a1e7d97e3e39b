//! What `run`, `post` and `shrink` share: judging with progress, and telling of a rejection.

use std::path::Path;

use anyhow::{Context, Result};

use super::Status;
use super::options::{self, AnswerArgs, RunArgs};
use crate::answer::{Answer, STDIN};
use crate::judge::{JudgeContext, Judgement, Settings};
use crate::process::ShouldStop;
use crate::report::progress::Progress;
use crate::report::{self, run::AnswerReport};

/// Judges with a progress bar, and names the answer in an error.
pub fn with_progress(
    answer: &Answer,
    settings: &Settings,
    stop: ShouldStop,
    work: impl FnOnce(JudgeContext) -> Result<Judgement>,
) -> Result<Judgement> {
    let progress = Progress::new(&answer.path);
    work(JudgeContext {
        settings,
        observer: &|event| progress.observe(event),
        stop,
    })
    .with_context(|| format!("cannot judge {}", answer.path.display()))
}

/// Adds the command that repeats the failure, with the options that it needs.
pub fn judged(
    answer: Answer,
    judgement: Judgement,
    settings: &Settings,
    (answer_args, run_args): (&AnswerArgs, &RunArgs),
) -> AnswerReport {
    let case = judgement
        .failures
        .first()
        .filter(|_| judgement.complete)
        .map(|failure| {
            if failure.needs_earlier_calls {
                None
            } else if answer.puzzle.is_built_in() {
                Some(options::option(
                    "--input",
                    &failure.input().trim_end().replace('\n', " "),
                ))
            } else {
                Some(options::option("--case", &failure.case.name))
            }
        });
    let mut options = [answer_args.words(), run_args.words()].concat();
    options.extend((!settings.confined).then(|| "--no-sandbox".to_owned()));
    let repeat = case.map(|case| {
        let dashed = answer.path != *STDIN && answer.path.to_string_lossy().starts_with('-');
        let path = if dashed {
            Path::new(".").join(&answer.path)
        } else {
            answer.path.clone()
        };
        let start = format!("golfcheck run {}", options::quote(&path.to_string_lossy()));
        [start]
            .into_iter()
            .chain(options)
            .chain(case)
            .collect::<Vec<_>>()
            .join(" ")
    });
    AnswerReport {
        answer,
        judgement,
        flags: settings.flags.clone(),
        repeat,
    }
}

/// For the commands that need an accepted answer, and keep standard output for their product.
pub fn refuse(judged: AnswerReport, done: &str) -> Status {
    report::aside(&report::run::details(&judged));
    report::notice(&format!("only an accepted answer can be {done}"));
    Status::Rejected
}
