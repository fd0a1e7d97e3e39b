//! `golfcheck post`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{Identity, Running, Sandbox};
use super::{Status, judging};
use crate::judge::Verdict;
use crate::process::NEVER;
use crate::report;

/// Judge an answer, then print it as a post for Code Golf Stack Exchange
#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck post ladybug.rb --flags=-n > post.md")]
pub struct Post {
    /// The answer; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    identity: Identity,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    sandbox: Sandbox,
}

impl Post {
    pub fn execute(&self) -> Result<Status> {
        let settings = self.running.settings(self.sandbox.is_on())?;
        let answer = self
            .identity
            .finder(Some(&self.running), settings.confined)?
            .open(&self.file)?;
        let judgement =
            judging::with_progress(&answer, &settings, NEVER, |judge| judge.whole(&answer))?;
        if judgement.verdict != Verdict::Accepted {
            return Ok(judging::refuse(
                judging::judged(
                    answer,
                    judgement,
                    &settings,
                    (&self.identity, &self.running),
                ),
                "posted",
            ));
        }
        report::print_data(&report::post::markdown(&answer, &settings.flags))?;
        Ok(Status::Accepted)
    }
}
