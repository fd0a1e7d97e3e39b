//! `golfcheck languages`

use std::thread;

use anyhow::Result;
use clap::Args;

use super::Status;
use crate::language::Toolchain;
use crate::report;
use crate::report::listing::{self, ProbedLanguage};

/// List the languages, and which toolchains are installed
#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck languages")]
pub struct LanguagesCommand {}

impl LanguagesCommand {
    pub fn execute(&self) -> Result<Status> {
        let languages = super::catalog(true)?.tools.languages;
        let mut rows: Vec<ProbedLanguage> = thread::scope(|scope| {
            let mut probes = Vec::new();
            for language in languages.all() {
                probes.push(scope.spawn(|| ProbedLanguage {
                    language,
                    toolchain: Toolchain::probe(language),
                }));
            }
            probes
                .into_iter()
                .filter_map(|probe| probe.join().ok())
                .collect()
        });
        rows.sort_by_key(|row| &row.language.name);
        report::print(&listing::languages(&rows))?;
        Ok(Status::Accepted)
    }
}
