//! `golfcheck stress`

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::Status;
use super::judging::{Judging, JudgingArgs};
use super::options::{PathArgs, SandboxArgs, nothing_found};
use crate::answer::Answer;
use crate::domain::Domain;
use crate::judge::Settings;
use crate::puzzle::Puzzle;
use crate::report;
use crate::report::progress::Progress;
use crate::report::stress::{LeftOut, StressReport};
use crate::stress::save::{self, TestsFile};
use crate::stress::{Admission, Disagreement, Entrant, Findings, Stress};
use crate::text;

/// Look for an input on which the answers to one puzzle disagree
#[derive(Args)]
#[command(after_help = "\
Examples:
  golfcheck stress sort-a.py sort-b.rb sort-c.js
  golfcheck stress sort/ --budget 1m --save

Exit status: 1 if it finds such an input, 0 if it finds none, 2 if it could not search.")]
pub struct StressCommand {
    #[command(flatten)]
    paths: PathArgs,
    /// How long to search
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = text::parse_duration)]
    budget: Duration,
    /// Add what is found to the puzzle's .tests file
    #[arg(long)]
    save: bool,
    /// Print a report for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    sandbox: SandboxArgs,
}

impl StressCommand {
    pub fn execute(&self) -> Result<Status> {
        let mut judging = self.judging.prepare(self.sandbox.is_on())?;
        judging.finder.overrides.exclude = self.paths.excluded()?;
        let mut left_out = Vec::new();
        let answers = self.open_answers(&judging, &mut left_out)?;
        let puzzle = &*answers[0].puzzle;
        let domain = Domain::of(puzzle)?;
        let entrants = admit(&answers, &domain, &judging.settings, &mut left_out)?;
        if !self.json {
            report::print(&report::stress::opening(&domain, puzzle, entrants.len()))?;
        }
        let findings = self.search(&domain, &entrants, &judging.settings)?;
        let report = StressReport {
            domain: &domain,
            pastes: findings
                .disagreements
                .iter()
                .map(|found| paste(puzzle, found))
                .collect(),
            findings: &findings,
            left_out: &left_out,
        };
        report::print(&if self.json {
            report.json()
        } else {
            report.text()
        })?;
        if self.save {
            for disagreement in &findings.disagreements {
                save_case(puzzle, disagreement)?;
            }
        }
        Ok(if findings.disagreements.is_empty() {
            Status::Accepted
        } else {
            Status::Rejected
        })
    }

    /// There is one answer at least, and all have the same puzzle.
    fn open_answers(&self, judging: &Judging, left_out: &mut Vec<LeftOut>) -> Result<Vec<Answer>> {
        let paths = self.paths.paths()?;
        let all_found = judging.finder.search(&paths);
        if all_found.is_empty() {
            return Err(nothing_found(&paths));
        }
        let mut answers: Vec<Answer> = Vec::new();
        let mut files = HashSet::new();
        for found in all_found {
            let found = found?;
            // A file that is named twice must not vote twice.
            if !files.insert(found.path.canonicalize().unwrap_or(found.path.clone())) {
                continue;
            }
            let answer = judging.finder.open(&found.path)?;
            if let Some(first) = answers.first() {
                ensure_same_puzzle(first, &answer)?;
            }
            match answer.language.toolchain() {
                Err(missing) if !found.is_named => {
                    leave_out(&found.path, missing.to_string(), left_out)
                }
                _ => answers.push(answer),
            }
        }
        ensure!(
            !answers.is_empty(),
            "no answer can be run; `golfcheck languages` shows what to install"
        );
        Ok(answers)
    }

    fn search(
        &self,
        domain: &Domain,
        entrants: &[Entrant],
        settings: &Settings,
    ) -> Result<Findings> {
        let progress = Progress::new(Path::new("stress"));
        let stress = Stress {
            domain,
            entrants,
            settings,
            budget: self.budget,
            observer: &|tried| progress.say(&format!("{tried} inputs tried")),
        };
        stress.run()
    }
}

fn ensure_same_puzzle(first: &Answer, other: &Answer) -> Result<()> {
    let place = |puzzle: &Puzzle| {
        let file = puzzle.pasted.as_ref().map(|file| &file.path);
        let path = puzzle.folder.as_ref().or(file);
        (
            puzzle.name.clone(),
            path.and_then(|path| path.canonicalize().ok()),
        )
    };
    ensure!(
        Arc::ptr_eq(&first.puzzle, &other.puzzle) || place(&first.puzzle) == place(&other.puzzle),
        "these are answers to several puzzles: {} to {}, and {} to {}; name only the answers to one \
         puzzle, or pass --puzzle if they all answer the same",
        first.path.display(),
        first.puzzle.name,
        other.path.display(),
        other.puzzle.name
    );
    Ok(())
}

/// The answers that pass the stored cases. There is one at least.
fn admit<'a>(
    answers: &'a [Answer],
    domain: &Domain,
    settings: &'a Settings,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<Entrant<'a>>> {
    let mut entrants = Vec::new();
    for answer in answers {
        let progress = Progress::new(&answer.path);
        progress.say("judging the stored cases");
        let admission = Entrant::admit(answer, domain, settings)
            .with_context(|| format!("cannot judge {}", answer.path.display()))?;
        drop(progress);
        match admission {
            Admission::Admitted(entrant) => entrants.push(*entrant),
            Admission::Rejected(judgement) => {
                let reason = format!("it fails the stored cases ({})", judgement.verdict);
                leave_out(&answer.path, reason, left_out);
            }
        }
    }
    ensure!(
        !entrants.is_empty(),
        "no answer passes the stored cases; `golfcheck run` shows why"
    );
    Ok(entrants)
}

fn leave_out(path: &Path, reason: String, left_out: &mut Vec<LeftOut>) {
    report::notice(&format!("{} is left out: {reason}", path.display()));
    left_out.push(LeftOut {
        path: path.to_owned(),
        reason,
    });
}

/// The case as the puzzle's file would hold it, where its result is known.
fn paste(puzzle: &Puzzle, disagreement: &Disagreement) -> Option<String> {
    let file = puzzle
        .pasted
        .as_ref()
        .filter(|file| !file.contents.is_sequence)?;
    let arguments = &disagreement.case.values.as_ref()?.arguments;
    let expected = disagreement.expected.as_ref()?;
    let addition = TestsFile::read(&file.path).and_then(|file| file.addition(arguments, expected));
    Some(addition.ok()?.lines().to_owned())
}

fn save_case(puzzle: &Puzzle, disagreement: &Disagreement) -> Result<()> {
    let case = &disagreement.case;
    match (&puzzle.pasted, &case.values, &disagreement.expected) {
        (Some(file), Some(values), Some(expected)) => {
            let shown = file.path.display();
            save::add_case(&file.path, &values.arguments, expected)
                .with_context(|| format!("cannot add the case `{}` to {shown}", case.name))?;
            report::notice(&format!("added the case `{}` to {shown}", case.name));
        }
        (Some(_), _, _) => report::notice(&format!(
            "`{}` is not saved, since no reference and no majority gives its result",
            case.name
        )),
        (None, _, _) => report::notice(&format!(
            "`{}` is not saved, since {} has no .tests file; add it to the puzzle by hand",
            case.name, puzzle.name
        )),
    }
    Ok(())
}
