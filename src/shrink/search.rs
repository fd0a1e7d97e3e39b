//! Takes each kind of rewrite in turn, and keeps the edits that pass the probes.

use std::collections::{HashSet, VecDeque};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};

use super::history::{History, Step};
use super::probes::Probes;
use super::rewrites::{LanguageRules, REWRITES, Rewrite, Rewriter};
use super::scoring::Scoring;
use super::{ShrinkEvent, Shrinker, Shrunk};
use crate::editing::{self, Edit};
use crate::judge::{Probe, QuickCheck, QuickResult};
use crate::process::{Cancelled, ShouldStop};
use crate::puzzle::Case;

/// The share of the budget that one candidate may spend on passing its probes.
const PROBE_SHARE: u32 = 200;

/// Edits that are tried together, on top of the `kept` edits of their pass so far.
struct Job {
    edits: Vec<Edit>,
    kept: usize,
    text: String,
    source: Vec<u8>,
    probes: (Vec<Probe>, Vec<usize>),
}

struct Workers {
    jobs: Sender<Job>,
    results: Receiver<(Job, Result<QuickResult>)>,
}

pub struct Search<'a> {
    shrinker: &'a Shrinker<'a>,
    corpus: Vec<Case>,
    rewriter: Rewriter<'a>,
    probes: Probes,
    pub history: History,
    /// Edits that failed lately, and those that a proof has ruled out for good.
    failed: HashSet<u64>,
    banned: HashSet<u64>,
    pub exhausted: bool,
    tried: usize,
}

impl<'a> Search<'a> {
    pub fn new(shrinker: &'a Shrinker<'a>, corpus: &[Case]) -> Result<Search<'a>> {
        let Shrinker {
            answer,
            settings,
            budget,
            ..
        } = shrinker;
        let original = &answer.source.bytes;
        let mut quick_check = QuickCheck::new(answer, settings, corpus)?;
        Ok(Search {
            shrinker,
            corpus: corpus.to_vec(),
            rewriter: Rewriter {
                syntax: answer.language.syntax.as_ref(),
                rules: LanguageRules::of(&answer.language)?,
                scoring: Scoring::new(original, answer.language.code_page),
            },
            probes: Probes::choose(
                &mut quick_check,
                (&answer.puzzle, original),
                corpus,
                *budget / PROBE_SHARE,
            )?,
            history: History::new(answer),
            failed: HashSet::new(),
            banned: HashSet::new(),
            exhausted: false,
            tried: 0,
        })
    }

    /// Searches until `end`, or until no rewrite helps.
    pub fn run(&mut self, end: Instant) -> Result<()> {
        let (answer, settings, corpus) = (
            self.shrinker.answer,
            self.shrinker.settings,
            self.corpus.clone(),
        );
        let over = || Instant::now() > end;
        let ((jobs, waiting), (finished, results)) = (channel::<Job>(), channel());
        let waiting = Mutex::new(waiting);
        let outcome = thread::scope(|scope| {
            let workers = Workers { jobs, results };
            for finished in vec![finished; settings.jobs] {
                let (mut quick_check, waiting, over) =
                    (QuickCheck::new(answer, settings, &corpus)?, &waiting, &over);
                scope.spawn(move || {
                    while let Some(job) =
                        waiting.lock().ok().and_then(|waiting| waiting.recv().ok())
                    {
                        let quick_result = quick_check.run(&job.source, &job.probes.0, over);
                        let _ = finished.send((job, quick_result));
                    }
                });
            }
            self.rounds(&workers, &over)
        });
        match outcome {
            Err(error) if error.is::<Cancelled>() && over() => Ok(()),
            outcome => outcome,
        }
    }

    /// After each gain the cheap rewrites get another turn, before any costlier one.
    fn rounds(&mut self, workers: &Workers, over: ShouldStop) -> Result<()> {
        let mut length_when_forgetting = 0;
        while !self.exhausted {
            let mut gained = false;
            for rewrite in REWRITES {
                Cancelled::check(over)?;
                gained |= self.pass(rewrite, workers)?;
                if gained && rewrite.restarts {
                    break;
                }
            }
            if !gained {
                // An edit that failed may work now that other parts have changed.
                self.exhausted = length_when_forgetting == self.history.steps.len();
                length_when_forgetting = self.history.steps.len();
                self.failed.clear();
            }
        }
        Ok(())
    }

    /// Tries all that one rewrite proposes. A group that fails is tried again in halves.
    fn pass(&mut self, rewrite: &Rewrite, workers: &Workers) -> Result<bool> {
        let base = self.history.last().text.clone();
        let mut queue: VecDeque<Vec<Edit>> = self.rewriter.propose(rewrite, &base).into();
        let (mut kept, mut running) = (Vec::<Edit>::new(), 0);
        loop {
            while running < self.shrinker.settings.jobs
                && let Some(edits) = queue.pop_front()
            {
                if let Some(job) = self.job(&base, &kept, edits, &mut queue) {
                    workers
                        .jobs
                        .send(job)
                        .ok()
                        .context("a worker has stopped")?;
                    running += 1;
                }
            }
            if running == 0 {
                return Ok(!kept.is_empty());
            }
            let (mut job, quick_result) = workers.results.recv()?;
            (running, self.tried) = (running - 1, self.tried + 1);
            match quick_result? {
                // Another edit was kept meanwhile, and the two have not been tried together.
                QuickResult::Passed(_) if job.kept != kept.len() => queue.push_front(job.edits),
                QuickResult::Passed(_) => {
                    let edits = job
                        .edits
                        .iter()
                        .map(|edit| edit.fingerprint(&base))
                        .collect();
                    let bytes = self.history.score(&job.source);
                    self.history.steps.push(Step {
                        text: job.text,
                        bytes,
                        kind: rewrite.name,
                        edits,
                    });
                    kept.append(&mut job.edits);
                }
                rejected => {
                    if let QuickResult::FailedAt(index) = rejected {
                        self.probes.credit(job.probes.1[index]);
                    }
                    if let [edit] = &job.edits[..] {
                        self.failed.insert(edit.fingerprint(&base));
                    } else {
                        queue.push_front(job.edits.split_off(job.edits.len() / 2));
                        queue.push_front(job.edits);
                    }
                }
            }
            (self.shrinker.observer)(ShrinkEvent::Found {
                bytes: self.history.last().bytes,
                tried: self.tried,
            });
        }
    }

    /// `None` if nothing in `proposed` is still worth a try. Edits that clash with others of their
    /// group go back into the queue.
    fn job(
        &self,
        base: &str,
        kept: &[Edit],
        proposed: Vec<Edit>,
        queue: &mut VecDeque<Vec<Edit>>,
    ) -> Option<Job> {
        let (mut edits, mut later) = (Vec::<Edit>::new(), Vec::new());
        for edit in proposed {
            let print = edit.fingerprint(base);
            let is_known = self.failed.contains(&print) || self.banned.contains(&print);
            if !is_known && !kept.iter().any(|other| other.overlaps(&edit)) {
                let clashes = edits.iter().any(|other| other.overlaps(&edit));
                if clashes {
                    later.push(edit)
                } else {
                    edits.push(edit)
                }
            }
        }
        queue.extend((!later.is_empty()).then_some(later));
        edits.first()?;
        let text = editing::apply(base, kept.iter().chain(&edits), self.rewriter.joining());
        let source = self.history.encode(&text);
        // A new CRLF would not survive being saved and read again.
        let survives = !text.contains("\r\n") || self.history.steps[0].text.contains("\r\n");
        (survives && self.history.score(&source) < self.history.last().bytes).then(|| Job {
            edits,
            kept: kept.len(),
            text,
            source,
            probes: self.probes.ordered(),
        })
    }

    /// Goes back to before the step that made `case` fail.
    pub fn learn(&mut self, case: Option<Case>, stop: ShouldStop) -> Result<()> {
        let Shrinker {
            answer, settings, ..
        } = self.shrinker;
        let mut quick_check = QuickCheck::new(answer, settings, &self.corpus)?;
        let (mut good, mut bad) = (self.history.verified - 1, self.history.steps.len());
        if let Some(case) = case
            && self.probes.add(
                &mut quick_check,
                (&answer.puzzle, &answer.source.bytes),
                &[&case],
                stop,
            )?
        {
            while bad - good > 1 {
                let middle = if bad == self.history.steps.len() {
                    bad - 1
                } else {
                    good.midpoint(bad)
                };
                match quick_check.run(
                    &self.history.encode(&self.history.steps[middle].text),
                    &self.probes.newest(),
                    stop,
                )? {
                    QuickResult::Passed(_) => good = middle,
                    _ => bad = middle,
                }
            }
        }
        if bad == self.history.steps.len() {
            // A probe cannot show this failure, so the later half of the steps takes the blame.
            bad = self.history.verified.midpoint(bad);
            self.banned.extend(
                self.history.steps[bad..]
                    .iter()
                    .flat_map(|step| &step.edits),
            );
        }
        if let [culprit] = self.history.steps[bad].edits[..] {
            self.banned.insert(culprit);
        }
        self.history.steps.truncate(bad);
        self.exhausted = false;
        Ok(())
    }

    pub fn is_untried(&self) -> bool {
        self.tried == 0 && !self.exhausted
    }

    pub fn into_verified(self, verification: (usize, usize)) -> Shrunk {
        let Search {
            mut history,
            tried,
            exhausted,
            ..
        } = self;
        let exhausted = exhausted && history.is_verified();
        history.steps.truncate(history.verified);
        let (source, bytes, savings) = (history.best(), history.last().bytes, history.savings());
        Shrunk {
            source,
            bytes,
            savings,
            tried,
            verification,
            exhausted,
        }
    }
}
