//! `golfcheck shrink`

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use tempfile::NamedTempFile;

use super::options::{AnswerArgs, RunArgs};
use super::{Status, judging};
use crate::answer::{Answer, STDIN, Source};
use crate::report::{self, progress::Progress};
use crate::shrink::{ShrinkEvent, Shrinker};
use crate::text;

/// Search for a shorter answer that still passes, and print its source
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck shrink ladybug.py --budget 20s > ladybug-short.py
  golfcheck shrink snail.rs --write")]
pub struct ShrinkCommand {
    /// The answer; `-` is standard input
    file: PathBuf,
    /// How long to take, the last check included
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = text::parse_duration)]
    budget: Duration,
    /// Replace the file, and keep the original beside it as FILE.orig
    #[arg(long)]
    write: bool,
    /// Trust the stored cases of a puzzle that has no range or generator
    #[arg(long)]
    cases_only: bool,
    #[command(flatten)]
    answer_args: AnswerArgs,
    #[command(flatten)]
    run_args: RunArgs,
}

impl ShrinkCommand {
    pub fn execute(&self) -> Result<Status> {
        ensure!(
            !(self.write && self.file == *STDIN),
            "--write needs a file, not standard input"
        );
        let settings = &self.run_args.settings(true)?;
        let answer = &self
            .answer_args
            .finder(Some(&self.run_args), true)?
            .open(&self.file)?;
        let original = answer.score().bytes;
        let progress = Progress::new(&self.file);
        progress.say("judging the original");
        let observer = &|event| match event {
            ShrinkEvent::Found { bytes, tried } => {
                progress.say(&format!("{original} → {bytes} bytes, {tried} tried"))
            }
            ShrinkEvent::Verifying { bytes } => {
                progress.say(&format!("{original} → {bytes} bytes, checking every case"))
            }
            ShrinkEvent::Interrupted => {
                report::notice("checking the best so far; Ctrl-C again gives the last one checked")
            }
        };
        let outcome = Shrinker {
            answer,
            settings,
            budget: self.budget,
            cases_only: self.cases_only,
            observer,
        }
        .shrink();
        drop(progress);
        let shrunk = match outcome? {
            Ok(shrunk) => shrunk,
            Err(judgement) => {
                return Ok(judging::refuse(
                    judging::judged(
                        answer.clone(),
                        judgement,
                        settings,
                        (&self.answer_args, &self.run_args),
                    ),
                    "shrunk",
                ));
            }
        };
        let mut file = shrunk.source.clone();
        // One final newline is taken for an editor's, so a source that needs one gets two.
        if file.ends_with(b"\n") && !self.answer_args.raw {
            file.push(b'\n');
        }
        report::print_data(&file)?;
        report::aside(&report::shrink::summary(original, &shrunk));
        if self.write && shrunk.bytes < original {
            let kept = self
                .replace(answer, &file)
                .with_context(|| format!("cannot replace {}", self.file.display()))?;
            report::notice(&format!(
                "wrote {}; the original is in {}",
                self.file.display(),
                kept.display()
            ));
        }
        Ok(Status::Accepted)
    }

    /// Returns where the original is kept.
    fn replace(&self, answer: &Answer, shorter: &[u8]) -> Result<PathBuf> {
        let target = self.file.canonicalize()?;
        let original = fs::read(&target)?;
        ensure!(
            Source::of(original.clone(), self.answer_args.raw) == answer.source,
            "it was edited during the search"
        );
        let kept = keep(&self.file, &original)?;
        let mut staged = NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        staged.write_all(shorter)?;
        staged
            .as_file()
            .set_permissions(target.metadata()?.permissions())?;
        staged.as_file().sync_all()?;
        staged.persist(&target)?;
        Ok(kept)
    }
}

/// Saves to `FILE.orig`, or to `FILE.orig2` and so on, so that no earlier original is lost.
fn keep(file: &Path, original: &[u8]) -> Result<PathBuf> {
    let mut number = 1;
    loop {
        let mut name = file.as_os_str().to_owned();
        name.push(if number == 1 {
            ".orig".to_owned()
        } else {
            format!(".orig{number}")
        });
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => {
                let mut copy = created?;
                copy.write_all(original)?;
                copy.sync_all()?;
                return Ok(name.into());
            }
        }
    }
}
