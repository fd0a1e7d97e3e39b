//! `golfcheck shrink`

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::Status;
use super::judging::{self, JudgingArgs};
use crate::answer::{self, Answer, Finder};
use crate::judge::Settings;
use crate::report::{self, progress::Progress};
use crate::shrink::{ShrinkEvent, ShrinkResult, Shrinker, Shrunk};
use crate::staging::stage;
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
    /// On pasted cases, take the input and give the result as the original does
    #[arg(long)]
    keep_convention: bool,
    #[command(flatten)]
    judging: JudgingArgs,
}

impl ShrinkCommand {
    pub fn execute(&self) -> Result<Status> {
        ensure!(
            !self.write || answer::is_file(&self.file),
            "--write needs a file, not standard input or a link"
        );
        let judging = self.judging.prepare(true)?;
        let answer = judging.finder.open(&self.file)?;
        match self.shrink_with_progress(&answer, &judging.settings)? {
            ShrinkResult::Shrunk(shrunk) => {
                self.hand_back(&judging.finder, &answer, &shrunk)?;
                Ok(Status::Accepted)
            }
            ShrinkResult::OriginalFails(judgement) => Ok(judging::refuse(
                &judging.report(answer, *judgement),
                "shrunk",
            )),
        }
    }

    fn shrink_with_progress(&self, answer: &Answer, settings: &Settings) -> Result<ShrinkResult> {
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
        let shrinker = Shrinker {
            answer,
            settings,
            budget: self.budget,
            cases_only: self.cases_only,
            keeps_convention: self.keep_convention,
            observer,
        };
        shrinker.shrink()
    }

    /// Prints the result and its summary, and with `--write` saves it.
    fn hand_back(&self, finder: &Finder, answer: &Answer, shrunk: &Shrunk) -> Result<()> {
        let original_bytes = answer.score().bytes;
        let contents = finder.file_for(answer, &shrunk.source);
        report::print_data(&contents)?;
        report::aside(&report::shrink::summary(answer, shrunk));
        if self.write && shrunk.bytes < original_bytes {
            let backup = self
                .replace_file(finder, answer, &contents)
                .with_context(|| format!("cannot replace {}", self.file.display()))?;
            report::notice(&format!(
                "wrote {}; the original is in {}",
                self.file.display(),
                backup.display()
            ));
        }
        Ok(())
    }

    /// Returns the path of the original's copy.
    fn replace_file(&self, finder: &Finder, answer: &Answer, contents: &[u8]) -> Result<PathBuf> {
        let target = self.file.canonicalize()?;
        let original = fs::read(&target)?;
        ensure!(
            finder.source_of(original.clone(), Some(&answer.language)) == answer.source,
            "it was edited during the search"
        );
        let metadata = target.metadata()?;
        let replacement = stage(&target, contents, &metadata)?;
        let backup = back_up(&self.file, &original, &metadata)?;
        replacement.persist(&target)?;
        Ok(backup)
    }
}

/// Saves to `FILE.orig`, or to `FILE.orig2` and so on, so that no earlier original is lost.
fn back_up(file: &Path, original: &[u8], metadata: &Metadata) -> Result<PathBuf> {
    let mut staged = stage(file, original, metadata)?;
    let mut number = 1;
    loop {
        let mut name = file.as_os_str().to_owned();
        name.push(".orig");
        if number > 1 {
            name.push(number.to_string());
        }
        match staged.persist_noclobber(&name) {
            Ok(_) => return Ok(name.into()),
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => {
                staged = failure.file
            }
            Err(failure) => return Err(failure.error.into()),
        }
        number += 1;
    }
}
