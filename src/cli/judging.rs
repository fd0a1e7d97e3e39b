//! What `run`, `post` and `shrink` share: their options, judging with progress, and refusing.

use anyhow::{Context, Result};
use clap::Args;

use super::Status;
use super::options::{AnswerArgs, RunArgs, puzzle_words, shell_word, typed_option};
use crate::answer::{Answer, Finder, STDIN};
use crate::judge::{Failure, JudgeContext, Judgement, Settings, Verdict};
use crate::process::ShouldStop;
use crate::puzzle::{Case, PuzzleOptions};
use crate::report::progress::Progress;
use crate::report::{self, AnswerReport};

/// The options of every command that judges an answer.
#[derive(Args)]
pub struct JudgingArgs {
    #[command(flatten)]
    answer: AnswerArgs,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    run: RunArgs,
}

/// Those options, once they have been read.
pub struct Judging {
    pub finder: Finder,
    pub settings: Settings,
    /// The options that a command must have to repeat a failure.
    typed_options: Vec<String>,
}

impl JudgingArgs {
    pub fn prepare(&self, confined: bool) -> Result<Judging> {
        let settings = self.run.settings(confined)?;
        let mut catalog = super::catalog(confined)?;
        catalog.overrides = self.puzzle.keys();
        let mut finder = self.answer.finder(catalog)?;
        finder.overrides.command = self.run.command.clone();
        finder.overrides.flags = self.run.flags()?;
        let mut typed_options = [
            self.answer.words(),
            puzzle_words(&self.puzzle),
            self.run.words(),
        ]
        .concat();
        if !confined {
            typed_options.push("--no-sandbox".into());
        }
        Ok(Judging {
            finder,
            settings,
            typed_options,
        })
    }
}

impl Judging {
    /// Judges on the `chosen` cases, or on the whole corpus if there are none.
    pub fn judge(&self, answer: Answer, chosen: &[Case], stop: ShouldStop) -> Result<AnswerReport> {
        let progress = Progress::new(&answer.path);
        let context = JudgeContext {
            settings: &self.settings,
            observer: &|event| progress.observe(event),
            stop,
        };
        let judge = |answer: &Answer| {
            let judgement = if chosen.is_empty() {
                context.whole(answer)
            } else {
                context.chosen(answer, chosen)
            };
            judgement.with_context(|| format!("cannot judge {}", answer.path.display()))
        };
        let judgement = judge(&answer)?;
        if judgement.verdict.is_rejection()
            && let Some(framed) = answer.with_links_frame()
        {
            tracing::debug!("fallback: judge again with the link's header and footer");
            let mut with_frame = judge(&framed)?;
            if with_frame.verdict == Verdict::Accepted || with_frame.passed > judgement.passed {
                with_frame.notes.push("the code alone does not pass, so it was judged as a program with the link's header and footer".to_owned());
                return Ok(self.report(framed, with_frame));
            }
        }
        Ok(self.report(answer, judgement))
    }

    pub fn report(&self, mut answer: Answer, judgement: Judgement) -> AnswerReport {
        let repeat = match judgement.failures.first() {
            Some(failure) if judgement.complete && !failure.is_in_source => {
                Some(self.repeating_command(&answer, failure))
            }
            _ => None,
        };
        if let Some(convention) = &judgement.convention {
            answer.form = convention.form;
            answer.flags = convention.flags(&answer);
        }
        AnswerReport {
            answer,
            judgement,
            repeat,
        }
    }

    fn repeating_command(&self, answer: &Answer, failure: &Failure) -> String {
        let mut typed_path = answer.typed_path();
        if typed_path.starts_with('-') && typed_path != STDIN {
            typed_path.insert_str(0, "./");
        }
        let mut words = vec!["golfcheck run".to_owned(), shell_word(&typed_path)];
        words.extend(self.typed_options.clone());
        if !failure.needs_other_cases {
            words.push(match &failure.case.typed_input {
                Some(input) => typed_option("--input", input),
                None => typed_option("--case", &failure.case.name),
            });
        }
        words.join(" ")
    }
}

/// For the commands that need an accepted answer, and keep standard output for their product.
pub fn refuse(report: &AnswerReport, done: &str) -> Status {
    report::aside(&report::run::details(report));
    report::notice(&format!("only an accepted answer can be {done}"));
    Status::Rejected
}
