//! Options that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use globset::{Glob, GlobSetBuilder};

use crate::answer::{Finder, Overrides, STDIN};
use crate::judge::Settings;
use crate::language::Template;
use crate::puzzle::{Case, Puzzle, Sampling};
use crate::{process, report, text};

/// Where answers are when no path is given.
const DEFAULT_FOLDER: &str = "golf";

#[derive(Args, Clone)]
#[command(next_help_heading = "What the answer is")]
pub struct AnswerArgs {
    /// The puzzle, where the path does not name it
    #[arg(long, value_name = "NAME|DIR")]
    pub puzzle: Option<String>,
    /// The language, where the extension does not tell it
    #[arg(long, value_name = "NAME")]
    lang: Option<String>,
    /// The answer is a function, as if its name had `.fn.` in it
    #[arg(long)]
    function: bool,
    /// Keep a byte-order mark, CRs and the final newline
    #[arg(long)]
    pub raw: bool,
}

#[derive(Args)]
pub struct PathArgs {
    /// Answers, or folders to search; `-` is standard input [default: golf]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Leave matching paths out of a search
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,
}

#[derive(Args)]
#[command(next_help_heading = "How it runs")]
pub struct RunArgs {
    /// Flags for the interpreter or compiler, which cost no bytes
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
    /// Run this instead; it may use {source}, {input} and {args}
    #[arg(long, value_name = "CMD")]
    command: Option<Template>,
    /// CPU time for each case, such as 2s
    #[arg(long, value_name = "TIME", value_parser = text::parse_duration)]
    time_limit: Option<Duration>,
    /// Peak memory, such as 128MB
    #[arg(long, value_name = "SIZE", value_parser = text::parse_size)]
    memory_limit: Option<u64>,
    /// Cases to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = Sampling::default().seed)]
    seed: u64,
    /// How many cases to generate
    #[arg(long, value_name = "N", default_value_t = Sampling::default().count as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    random: u32,
    /// Start Python and Ruby anew for each case, instead of forking
    #[arg(long)]
    plain_starts: bool,
}

#[derive(Args)]
pub struct SandboxArgs {
    /// Run unconfined; the limits still hold
    #[arg(long)]
    no_sandbox: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Which cases")]
pub struct CaseArgs {
    /// Run only this input, and show the output
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Vec<String>,
    /// Run only the input in this file
    #[arg(long, value_name = "FILE")]
    input_file: Vec<PathBuf>,
    /// Run only this case of the puzzle
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Vec<String>,
}

impl AnswerArgs {
    pub fn finder(&self, run_args: Option<&RunArgs>, confined: bool) -> Result<Finder> {
        let catalog = super::catalog(confined)?;
        let language = self
            .lang
            .as_ref()
            .map(|name| catalog.tools.languages.named(name));
        let overrides = Overrides {
            puzzle: self.puzzle.clone(),
            language: language.transpose()?,
            command: run_args.and_then(|run_args| run_args.command.clone()),
            function: self.function,
            raw: self.raw,
            ..Overrides::default()
        };
        Ok(Finder { catalog, overrides })
    }

    /// These options as they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let valued = [("--puzzle", &self.puzzle), ("--lang", &self.lang)];
        let switches = [("--function", self.function), ("--raw", self.raw)];
        (valued
            .into_iter()
            .filter_map(|(name, value)| Some(option(name, value.as_ref()?))))
        .chain(
            switches
                .into_iter()
                .filter(|(_, on)| *on)
                .map(|(name, _)| name.to_owned()),
        )
        .collect()
    }
}

impl PathArgs {
    /// The paths to search, with `finder` told what to leave out.
    pub fn prepare(&self, finder: &mut Finder) -> Result<Vec<PathBuf>> {
        let mut globs = GlobSetBuilder::new();
        for glob in &self.exclude {
            globs.add(Glob::new(glob.glob().trim_end_matches('/'))?);
        }
        finder.overrides.exclude = globs.build()?;
        if self.paths.iter().any(|path| path == STDIN) {
            super::announce_waiting_for("a source");
        }
        match &self.paths[..] {
            [] if Path::new(DEFAULT_FOLDER).is_dir() => Ok(vec![DEFAULT_FOLDER.into()]),
            [] => bail!(
                "there is no {DEFAULT_FOLDER} folder here; name an answer, or a folder to search"
            ),
            paths => Ok(paths.to_vec()),
        }
    }
}

pub fn nothing_found(paths: &[PathBuf]) -> anyhow::Error {
    let paths: Vec<_> = paths.iter().map(|path| path.display()).collect();
    anyhow::anyhow!(
        "found no answers in {}; an answer has a puzzle's name in its path and a known extension, \
         as in ladybug.py",
        text::listing(&paths)
    )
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
        let flags = shlex::split(self.flags.as_deref().unwrap_or_default());
        let defaults = Settings::default();
        Ok(Settings {
            jobs: self.jobs.map_or(defaults.jobs, usize::from),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            flags: flags.context("--flags has a quote that is not closed")?,
            confined,
            warm: !self.plain_starts,
            sampling: Sampling {
                seed: self.seed,
                count: self.random as usize,
            },
            ..defaults
        })
    }

    /// The options that can change a verdict, as they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let command = self
            .command
            .as_ref()
            .map(|it| it.words().iter().map(|word| quote(word)));
        let valued = [
            ("--flags", self.flags.clone()),
            (
                "--command",
                command.map(|words| words.collect::<Vec<_>>().join(" ")),
            ),
            (
                "--time-limit",
                self.time_limit
                    .map(|time| format!("{}ms", time.as_millis())),
            ),
            (
                "--memory-limit",
                self.memory_limit.map(|size| format!("{}KB", size / 1024)),
            ),
        ];
        valued
            .into_iter()
            .filter_map(|(name, value)| Some(option(name, &value?)))
            .collect()
    }
}

impl SandboxArgs {
    pub fn is_on(&self) -> bool {
        !self.no_sandbox
    }
}

impl CaseArgs {
    /// Empty where the whole corpus is wanted.
    pub fn cases(&self, puzzle: &Puzzle) -> Result<Vec<Case>> {
        let typed = self
            .input
            .iter()
            .map(|input| puzzle.case_for(input.as_bytes()));
        let saved = self.input_file.iter().map(|path| puzzle.case_in_file(path));
        typed
            .chain(saved)
            .chain(self.case.iter().map(|name| puzzle.case_named(name)))
            .collect()
    }
}

/// An option and its value for a shell.
pub fn option(name: &str, value: &str) -> String {
    format!(
        "{name}{}{}",
        if value.starts_with('-') { "=" } else { " " },
        quote(value)
    )
}

pub fn quote(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
