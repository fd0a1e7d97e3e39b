//! `golfcheck run --watch`

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Readings, RunCommand};
use crate::answer::{self, FoundAnswer};
use crate::cli::Status;
use crate::cli::judging::Judging;
use crate::cli::options::{nothing_found, shell_word};
use crate::judge::Verdict;
use crate::process::Cancelled;
use crate::report::{self, AnswerReport};
use crate::watch::{Save, Watcher, bests};

/// What one `--watch` remembers from save to save.
struct Watch<'a> {
    command: &'a RunCommand,
    judging: &'a Judging,
    readings: Readings,
    bests: HashMap<PathBuf, Best>,
}

/// The shortest accepted version of an answer so far.
struct Best {
    bytes: usize,
    /// How many cases it passed. It need not pass those that were added since.
    cases: usize,
    /// Where it is kept. `None` if it could not be written.
    copy: Option<PathBuf>,
}

/// Goes on until Ctrl-C, or until nobody reads the reports any more.
pub fn run(command: &RunCommand, judging: &Judging, paths: &[PathBuf]) -> Result<Status> {
    let finder = &judging.finder;
    ensure!(
        paths.iter().all(|path| answer::is_file(path)),
        "--watch needs files, not standard input or a link"
    );
    let all_found = finder.search(paths);
    ensure!(!all_found.is_empty(), nothing_found(paths));
    let mut tests = BTreeSet::new();
    for found in all_found {
        let answer = finder.open(&found?.path)?;
        tests.extend(answer.puzzle.pasted.as_ref().map(|file| file.path.clone()));
    }
    report::notice("watching for saves; Ctrl-C stops");
    let search = || {
        let answers = finder.search(paths).into_iter().flatten();
        answers
            .map(|found| found.path)
            .chain(tests.clone())
            .collect()
    };
    let mut watch = Watch {
        command,
        judging,
        readings: Readings::default(),
        bests: HashMap::new(),
    };
    let mut watcher = Watcher::default();
    while let Ok(saves) = watcher.next(search, &report::is_unread) {
        if saves.iter().any(|save| tests.contains(&save.path)) {
            watcher.forget_all_but(&tests);
            continue;
        }
        for save in saves {
            watch.judge(&save)?;
        }
    }
    Ok(Status::Accepted)
}

impl Watch<'_> {
    fn judge(&mut self, save: &Save) -> Result<()> {
        // Cases may have been added too.
        self.judging.finder.catalog.forget();
        let found = FoundAnswer {
            path: save.path.clone(),
            is_named: true,
        };
        let mut judged = match self
            .command
            .judge(self.judging, &found, &|| save.is_outdated())
        {
            Ok(judged) => judged,
            Err(error) => {
                if !error.is::<Cancelled>() {
                    report::error(&error);
                }
                return Ok(());
            }
        };
        let standing = self.rank(&judged);
        let reading = self.readings.tell_once(&mut judged);
        let details = report::run::details(&judged);
        report::print(&(reading + &details + &report::run::table(&[judged]) + &standing + "\n"))
    }

    /// Keeps a new best. Returns how the answer stands, and how to get the best back.
    fn rank(&mut self, judged: &AnswerReport) -> String {
        let AnswerReport {
            answer, judgement, ..
        } = judged;
        let best = self
            .bests
            .get(&answer.path)
            .filter(|best| best.cases == judgement.cases || !judgement.complete);
        let mut standing = report::run::against_best(judgement, best.map(|best| best.bytes));
        let is_shorter = best.is_none_or(|best| judgement.bytes < best.bytes);
        if judgement.verdict == Verdict::Accepted && judgement.complete && is_shorter {
            let contents = self.judging.finder.file_for(answer, &answer.source.bytes);
            let copy = bests::keep(&answer.path, judgement.bytes, &contents)
                .inspect_err(report::error)
                .ok();
            self.bests.insert(
                answer.path.clone(),
                Best {
                    bytes: judgement.bytes,
                    cases: judgement.cases,
                    copy,
                },
            );
        }
        if let Some(copy) = self
            .bests
            .get(&answer.path)
            .and_then(|best| best.copy.as_ref())
        {
            let [from, to] = [copy, &answer.path].map(|path| shell_word(&path.to_string_lossy()));
            standing += &report::note(&format!(
                "the best is kept; to get it back: cp -- {from} {to}"
            ));
        }
        standing
    }
}
