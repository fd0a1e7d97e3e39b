//! `golfcheck shrink`

use std::fs::{self, File, Metadata};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use tempfile::NamedTempFile;

use super::Status;
use super::judging::{self, JudgingArgs};
use crate::answer::{self, Answer, Finder};
use crate::judge::Settings;
use crate::report::{self, progress::Progress};
use crate::shrink::{ShrinkEvent, ShrinkResult, Shrinker, Shrunk};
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
            observer,
        };
        shrinker.shrink()
    }

    /// Prints the result and its summary, and with `--write` saves it.
    fn hand_back(&self, finder: &Finder, answer: &Answer, shrunk: &Shrunk) -> Result<()> {
        let original_bytes = answer.score().bytes;
        let contents = finder.file_for(answer, &shrunk.source);
        report::print_data(&contents)?;
        report::aside(&report::shrink::summary(original_bytes, shrunk));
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

/// Writes a temporary file beside `neighbour`, with the owner, group and mode in `metadata`.
///
/// It is created with mode 0600, and gets its mode only once it has the right owner and group.
/// So nobody can open it who could not open the original.
fn stage(neighbour: &Path, contents: &[u8], metadata: &Metadata) -> Result<NamedTempFile> {
    let mut staged = NamedTempFile::new_in(neighbour.parent().unwrap_or(neighbour))?;
    staged.write_all(contents)?;
    let file = staged.as_file();
    copy_ownership(file, metadata).context("its owner and group cannot be kept")?;
    file.set_permissions(metadata.permissions())?;
    file.sync_all()?;
    Ok(staged)
}

fn copy_ownership(file: &File, wanted: &Metadata) -> Result<()> {
    // Some file systems refuse every change of owner, even one that changes nothing.
    let present = file.metadata()?;
    if present.uid() != wanted.uid() || present.gid() != wanted.gid() {
        fchown(file, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    Ok(())
}
