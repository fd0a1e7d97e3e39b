//! `golfcheck post`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Status;
use super::judging::{self, JudgingArgs};
use super::options::SandboxArgs;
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
    judging: JudgingArgs,
    #[command(flatten)]
    sandbox: SandboxArgs,
}

impl PostCommand {
    pub fn execute(&self) -> Result<Status> {
        let judging = self.judging.prepare(self.sandbox.is_on())?;
        let answer = judging.finder.open(&self.file)?;
        let judged = judging.judge(answer, &[], NEVER)?;
        if judged.judgement.verdict != Verdict::Accepted {
            return Ok(judging::refuse(&judged, "posted"));
        }
        report::print_data(&report::post::markdown(&judged))?;
        report::notices(&judged.judgement.notes);
        Ok(Status::Accepted)
    }
}
