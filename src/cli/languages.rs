//! `golfcheck languages`

use std::thread;

use anyhow::Result;
use clap::Args;

use super::Status;
use crate::language::Toolchain;
use crate::report::{self, listing};

/// List the languages, and which toolchains are installed
#[derive(Args)]
#[command(after_help = "Example:\n  golfcheck languages")]
pub struct LanguagesCommand {}

impl LanguagesCommand {
    pub fn execute(&self) -> Result<Status> {
        let languages = super::catalog(true)?.tools.languages;
        let mut rows: Vec<_> = thread::scope(|scope| {
            let probes: Vec<_> = (languages.all().iter())
                .map(|language| scope.spawn(move || (&**language, Toolchain::probe(language))))
                .collect();
            probes
                .into_iter()
                .filter_map(|probe| probe.join().ok())
                .collect()
        });
        rows.sort_by_key(|(language, _)| &language.name);
        report::print(&listing::languages(&rows)).map(|()| Status::Accepted)
    }
}
