//! `golfcheck post`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{AnswerArgs, RunArgs, SandboxArgs};
use super::{Status, judging};
use crate::judge::Verdict;
use crate::process::NEVER;
use crate::report;

/// Judge an answer, then print it as a post for Code Golf Stack Exchange
#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck post ladybug.rb --flags=-n > post.md")]
pub struct PostCommand {
    /// The answer; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    answer_args: AnswerArgs,
    #[command(flatten)]
    run_args: RunArgs,
    #[command(flatten)]
    sandbox: SandboxArgs,
}

impl PostCommand {
    pub fn execute(&self) -> Result<Status> {
        let settings = self.run_args.settings(self.sandbox.is_on())?;
        let answer = self
            .answer_args
            .finder(Some(&self.run_args), settings.confined)?
            .open(&self.file)?;
        let judgement =
            judging::with_progress(&answer, &settings, NEVER, |judge| judge.whole(&answer))?;
        if judgement.verdict != Verdict::Accepted {
            return Ok(judging::refuse(
                judging::judged(
                    answer,
                    judgement,
                    &settings,
                    (&self.answer_args, &self.run_args),
                ),
                "posted",
            ));
        }
        report::print_data(&report::post::markdown(&answer, &settings.flags))?;
        Ok(Status::Accepted)
    }
}
