//! `golfcheck post`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::Status;
use super::judging::{self, JudgingArgs};
use super::options::SandboxArgs;
use crate::demonstration::Demonstration;
use crate::judge::Verdict;
use crate::process::NEVER;
use crate::report::{self, post::Post};
use crate::watch::bests;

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
        let convention = judged
            .judgement
            .convention
            .as_ref()
            .context("an accepted answer has a convention")?;
        let link = Demonstration {
            answer: &judged.answer,
            convention,
            confined: self.sandbox.is_on(),
        }
        .link()?;
        let post = Post {
            report: &judged,
            earlier_scores: bests::scores(&self.file),
            link,
        };
        report::print_data(&post.markdown())?;
        report::notices(&judged.judgement.notes);
        if post.link.is_none() {
            report::notice(
                "the post has no link, since none was found that runs this answer as it is; with a `golfcheck: header` and a `golfcheck: footer` you can say how it is run",
            );
        }
        Ok(Status::Accepted)
    }
}
