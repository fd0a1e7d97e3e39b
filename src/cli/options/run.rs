//! How answers are run.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};

use super::{shell_word, typed_option};
use crate::judge::Settings;
use crate::language::Template;
use crate::puzzle::Sampling;
use crate::{process, report, text};

/// The options that become the judge's settings.
#[derive(Args)]
#[command(next_help_heading = "How it runs")]
pub struct RunArgs {
    /// Flags for the interpreter or compiler, which cost no bytes
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
    /// Run this instead; it may use {source}, {input} and {args}
    #[arg(long, value_name = "CMD")]
    pub command: Option<Template>,
    /// CPU time for each case, such as 2s
    #[arg(long, value_name = "TIME", value_parser = text::parse_duration)]
    time_limit: Option<Duration>,
    /// Peak memory, such as 128MB
    #[arg(long, value_name = "SIZE", value_parser = text::parse_size)]
    memory_limit: Option<u64>,
    /// Cases to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = Sampling::default().seed)]
    seed: u64,
    /// How many cases to generate
    #[arg(long, value_name = "N", default_value_t = Sampling::default().count as u32)]
    #[arg(value_parser = value_parser!(u32).range(..=1_000_000))]
    random: u32,
    /// Start the answer anew for each case, instead of forking
    #[arg(long)]
    plain_starts: bool,
}

/// The option that turns the sandbox off.
#[derive(Args)]
pub struct SandboxArgs {
    /// Run unconfined; the limits still hold
    #[arg(long)]
    no_sandbox: bool,
}

impl RunArgs {
    pub fn settings(&self, confined: bool) -> Result<Settings> {
        let unenforced = process::unenforced();
        if confined && !unenforced.is_empty() {
            report::notice(&format!(
                "this system cannot restrict {}",
                text::listing(&unenforced)
            ));
        }
        let defaults = Settings::default();
        Ok(Settings {
            jobs: self.jobs.map_or(defaults.jobs, usize::from),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            confined,
            may_fork: !self.plain_starts,
            sampling: Sampling {
                seed: self.seed,
                count: self.random as usize,
            },
            ..defaults
        })
    }

    pub fn flags(&self) -> Result<Vec<String>> {
        shlex::split(self.flags.as_deref().unwrap_or_default())
            .context("--flags has a quote that is not closed")
    }

    /// The options that can change a verdict, as they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(flags) = &self.flags {
            words.push(typed_option("--flags", flags));
        }
        if let Some(command) = &self.command {
            let quoted: Vec<String> = command
                .words()
                .iter()
                .map(|word| shell_word(word))
                .collect();
            words.push(typed_option("--command", &quoted.join(" ")));
        }
        if let Some(time) = self.time_limit {
            words.push(format!("--time-limit {}ms", time.as_millis()));
        }
        if let Some(size) = self.memory_limit {
            words.push(format!("--memory-limit {}KB", size / 1024));
        }
        words
    }
}

impl SandboxArgs {
    pub fn is_on(&self) -> bool {
        !self.no_sandbox
    }
}
