//! `golfcheck new`

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::Status;
use super::options::shell_word;
use crate::report;

const STARTER_ANSWER: &str = "print(2*int(input()))";

/// Create a puzzle in cases/NAME, with an answer in golf/NAME.py
#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck new doubling && golfcheck run golf/doubling.py")]
pub struct NewCommand {
    /// Letters, digits, `-` and `_`
    name: String,
}

impl NewCommand {
    pub fn execute(&self) -> Result<Status> {
        let name = &self.name;
        let is_allowed = |character: char| character.is_alphanumeric() || "-_".contains(character);
        ensure!(
            name.starts_with(char::is_alphanumeric) && name.chars().all(is_allowed),
            "`{name}` cannot name a puzzle: start with a letter or a digit, and use only those, - and _"
        );
        let folder = Path::new("cases").join(name);
        let answer = Path::new("golf").join(format!("{name}.py"));
        for path in [&folder, &answer] {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists already; choose another name",
                path.display()
            );
        }
        let known = super::catalog(true)?.entries(None);
        if let Some(entry) = known.iter().find(|entry| entry.is_called(name)) {
            bail!(
                "`{name}` is taken by the puzzle {}; choose another name",
                entry.name
            );
        }
        // Both folders come first, so that a failure leaves no half of a puzzle.
        for folder in [Path::new("golf"), &folder] {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot create {}", folder.display()))?;
        }
        create(
            &folder.join("puzzle.toml"),
            include_str!("starter/puzzle.toml"),
        )?;
        create(&folder.join("README.md"), include_str!("starter/README.md"))?;
        create(&answer, STARTER_ANSWER)?;
        report::print(&format!(
            "next: golfcheck run {}\n",
            shell_word(&answer.to_string_lossy())
        ))?;
        Ok(Status::Accepted)
    }
}

fn create(path: &Path, contents: &str) -> Result<()> {
    File::create_new(path)
        .and_then(|mut file| file.write_all(contents.as_bytes()))
        .with_context(|| format!("cannot create {}", path.display()))?;
    report::print(&format!("created {}\n", path.display()))
}
