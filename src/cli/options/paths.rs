//! Where the answers are.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use clap::Args;
use globset::{Glob, GlobSet, GlobSetBuilder};

use crate::answer::STDIN;
use crate::{report, text};

/// Where answers are when no path is given.
const DEFAULT_FOLDER: &str = "golf";

/// The files and folders to take answers from.
#[derive(Args)]
pub struct PathArgs {
    /// Answers, folders to search, or links; `-` is standard input [default: golf]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Leave matching paths out of a search
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,
}

impl PathArgs {
    pub fn excluded(&self) -> Result<GlobSet> {
        let mut globs = GlobSetBuilder::new();
        for glob in &self.exclude {
            globs.add(Glob::new(glob.glob().trim_end_matches('/'))?);
        }
        Ok(globs.build()?)
    }

    pub fn paths(&self) -> Result<Vec<PathBuf>> {
        if self.paths.iter().any(|path| path == STDIN) {
            report::announce_waiting_for("a source");
        }
        if !self.paths.is_empty() {
            return Ok(self.paths.clone());
        }
        ensure!(
            Path::new(DEFAULT_FOLDER).is_dir(),
            "there is no {DEFAULT_FOLDER} folder here; name an answer, or a folder to search"
        );
        Ok(vec![DEFAULT_FOLDER.into()])
    }
}

pub fn nothing_found(paths: &[PathBuf]) -> Error {
    let paths: Vec<_> = paths.iter().map(|path| path.display()).collect();
    anyhow!(
        "found no answers in {}; an answer has a puzzle's name in its path and a known extension, \
         as in ladybug.py",
        text::listing(&paths)
    )
}
