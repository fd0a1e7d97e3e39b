//! `golfcheck formula`

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::Status;
use crate::formula::{Findings, Grammar, LONGEST_FORMULA, Search, Table};
use crate::judge::Settings;
use crate::process::interrupt;
use crate::{report, text};

const MOST_PRINTED: usize = 20;

/// Find the shortest expression that fits some pasted cases of integers
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck formula days.tests --lang python
  golfcheck formula xor.tests --lang c --names x,y --budget 1m")]
pub struct FormulaCommand {
    /// A file of test cases, or its puzzle's name
    tests: String,
    /// Python, JavaScript, Ruby, C or Rust
    #[arg(long, value_name = "NAME")]
    lang: String,
    /// The names of the inputs [default: n, or a,b,c]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    names: Vec<String>,
    /// Match only whether each result is 0
    #[arg(long)]
    truthy: bool,
    /// How long to search
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = text::parse_duration)]
    budget: Duration,
}

impl FormulaCommand {
    pub fn execute(&self) -> Result<Status> {
        let deadline = Instant::now() + self.budget;
        let catalog = super::catalog(true)?;
        let grammar = Grammar::of(&*catalog.tools.languages.named(&self.lang)?)?;
        let puzzle = catalog.open(&self.tests)?;
        let file = puzzle
            .pasted
            .as_ref()
            .with_context(|| format!("{} has no pasted cases; name a .tests file", self.tests))?;
        let cases = &file.contents.cases;
        let table = Table::new(cases, self.truthy)
            .with_context(|| format!("cannot find a formula for {}", file.path.display()))?;
        let names = self.names(cases[0].arguments.len())?;
        report::notice(&file.summary());

        let _catches_ctrl_c = interrupt::Deferral::start();
        let stop = &|| Instant::now() >= deadline || interrupt::requested();
        let findings = Search {
            grammar,
            table: &table,
            names: &names,
            longest: LONGEST_FORMULA,
            jobs: Settings::default().jobs,
            stop,
        }
        .run();
        interrupt::dismiss();
        for formula in findings.formulas.iter().take(MOST_PRINTED) {
            report::print(&format!("{formula}\n"))?;
        }
        report::notice(&summary(&findings));
        Ok(if findings.formulas.is_empty() {
            Status::Rejected
        } else {
            Status::Accepted
        })
    }

    fn names(&self, count: usize) -> Result<Vec<String>> {
        if self.names.is_empty() {
            let usual = if count == 1 {
                &["n"][..]
            } else {
                &["a", "b", "c"][..count]
            };
            return Ok(usual.iter().map(|name| name.to_string()).collect());
        }
        let different: HashSet<&String> = self.names.iter().collect();
        ensure!(
            self.names.len() == count && different.len() == count,
            "--names needs {}, one for each input",
            text::count(count, "different name")
        );
        for name in &self.names {
            let is_word = name
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            ensure!(
                is_word && name.starts_with(|letter: char| !letter.is_ascii_digit()),
                "`{name}` is no name; use letters, digits and _"
            );
        }
        Ok(self.names.clone())
    }
}

fn summary(findings: &Findings) -> String {
    let exhausted = text::count(findings.exhausted, "byte");
    match findings.length() {
        Some(length) if length <= findings.exhausted + 1 => format!(
            "{}, and the search has nothing shorter",
            text::count(length, "byte")
        ),
        Some(length) => format!(
            "{length} bytes; nothing of up to {exhausted} fits, and a larger --budget may find one in between"
        ),
        None => format!("nothing of up to {exhausted} fits; a larger --budget goes further"),
    }
}
