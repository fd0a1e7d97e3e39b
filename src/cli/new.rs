//! `golfcheck new`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::Status;
use super::options::quote;
use crate::report;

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
        ensure!(
            name.starts_with(char::is_alphanumeric)
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || "-_".contains(c)),
            "`{name}` cannot name a puzzle: start with a letter or a digit, and use only those, - and _"
        );
        let folder = Path::new("cases").join(name);
        let files: [(PathBuf, &str); 3] = [
            (
                folder.join("puzzle.toml"),
                include_str!("starter/puzzle.toml"),
            ),
            (folder.join("README.md"), include_str!("starter/README.md")),
            (
                Path::new("golf").join(format!("{name}.py")),
                "print(2*int(input()))",
            ),
        ];
        for path in [&folder, &files[2].0] {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists already; choose another name",
                path.display()
            );
        }
        let known = super::catalog(true)?.entries(None);
        if let Some(entry) = known
            .iter()
            .find(|entry| entry.names.contains(&name.to_lowercase()))
        {
            bail!(
                "`{name}` is taken by the puzzle {}; choose another name",
                entry.name
            );
        }
        for (path, _) in &files {
            let folder = path.parent().unwrap_or(path);
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot create {}", folder.display()))?;
        }
        for (path, contents) in &files {
            File::create_new(path)
                .and_then(|mut file| file.write_all(contents.as_bytes()))
                .with_context(|| format!("cannot create {}", path.display()))?;
            report::print(&format!("created {}\n", path.display()))?;
        }
        report::print(&format!(
            "next: golfcheck run {}\n",
            quote(&files[2].0.to_string_lossy())
        ))?;
        Ok(Status::Accepted)
    }
}
