//! Looks for shorter versions that the oracle passes. It goes through [`STAGES`] of growing effort,
//! and back to the first with each gain.
//!
//! Nothing here reads the clock or starts a program.

mod checks;
mod descent;
mod exploration;
mod go_back;
mod guessing;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::formulas::Formulas;
use super::history::{History, Version};
use super::rewrites::{Rewrite, Rewriter};
use super::{ShrinkEvent, Shrunk};
use crate::judge::Judgement;
use crate::oracle::{
    Candidate, CheckQueue, CheckResult, Depth, Evidence, Oracle, Repeatability, Verification,
};
use crate::process::ShouldStop;
use descent::Pass;
use exploration::Exploration;

/// One way to look for a gain.
#[derive(Debug, Clone, Copy)]
enum Stage {
    /// Keeps every edit that saves something.
    Descend,
    /// Goes through other versions, up to this cost, for one from which an edit saves something.
    Explore(usize),
    /// Looks for formulas up to this length, in the place of integer expressions.
    Formulas(usize),
    /// Makes two edits at once.
    Pairs,
    /// Builds new expressions from the parts of the source.
    Recombine,
}

const STAGES: [Stage; 12] = [
    Stage::Descend,
    Stage::Explore(1),
    Stage::Formulas(7),
    Stage::Explore(3),
    Stage::Formulas(9),
    Stage::Explore(5),
    Stage::Pairs,
    Stage::Formulas(11),
    Stage::Explore(7),
    Stage::Recombine,
    Stage::Explore(exploration::HIGHEST_COST),
    Stage::Formulas(12),
];

const FORMULAS: Rewrite = Rewrite::new("formulas", |_| Vec::new()).trying_conventions();

/// The state of the search for one answer.
pub struct Search<'a> {
    rewriter: &'a Rewriter<'a>,
    rewrites: &'a [Rewrite],
    formulas: Option<Formulas<'a>>,
    observer: &'a dyn Fn(ShrinkEvent),
    history: History,
    /// The index in [`STAGES`]. Past the last, nothing is left to try.
    stage: usize,
    /// From the best version. `None` until it has begun.
    exploration: Option<Exploration<'a>>,
    /// How often each edit has been tried without a gain, by its fingerprint.
    tries: HashMap<u64, usize>,
    /// The fingerprints of edits that were blamed for a failed verification.
    banned: HashSet<u64>,
    /// The hashes of the texts that have been guessed. None is guessed twice.
    guessed: HashSet<u64>,
    /// How many candidates have had a quick check.
    tried: usize,
    /// How many of them failed it.
    rejected: usize,
}

/// When a search must give way.
#[derive(Clone, Copy)]
pub struct Stops<'a> {
    pub at_once: ShouldStop<'a>,
    /// Whether it is time to screen a best version that has not been. No work is lost by that.
    pub for_screening: &'a dyn Fn() -> bool,
}

/// How a stage, or a part of one, ended.
#[derive(PartialEq)]
enum Outcome {
    Gain,
    NoGain,
    Stopped,
}

/// How a verification of the best version ended.
pub enum VerifyResult {
    /// It passed, or it failed and the search has gone back to an earlier version.
    Settled,
    OriginalFails(Box<Judgement>),
    Stopped,
}

impl<'a> Search<'a> {
    /// `evidence` is what the `original` has passed.
    pub fn new(
        original: &Candidate,
        evidence: Evidence,
        rewriter: &'a Rewriter<'a>,
        rewrites: &'a [Rewrite],
        formulas: Option<Formulas<'a>>,
        observer: &'a dyn Fn(ShrinkEvent),
    ) -> Search<'a> {
        let text = rewriter.scoring.decode(&original.source);
        let original = Version {
            score: rewriter.scoring.score(&text),
            text,
            convention: original.convention.clone(),
            rewrite: "",
            fingerprints: Vec::new(),
        };
        Search {
            rewriter,
            rewrites,
            formulas,
            observer,
            history: History::new(original, evidence),
            stage: 0,
            exploration: None,
            tries: HashMap::new(),
            banned: HashSet::new(),
            guessed: HashSet::new(),
            tried: 0,
            rejected: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.stage == STAGES.len()
    }

    pub fn has_tried_any(&self) -> bool {
        self.tried > 0
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// For when there is time for only one more verification.
    pub fn drop_unscreened(&mut self) {
        self.history.drop_unscreened();
        self.start_over();
    }

    /// Searches until it is exhausted, or must give way.
    pub fn run(&mut self, oracle: &mut impl Oracle, stops: Stops) -> Result<()> {
        oracle.with_queue(stops.at_once, |queue| {
            while let Some(&stage) = STAGES.get(self.stage) {
                let outcome = match stage {
                    Stage::Descend => self.descend(queue, stops)?,
                    Stage::Explore(cost) => self.explore(cost, queue, stops)?,
                    Stage::Formulas(length) => self.try_formulas(length, queue, stops)?,
                    Stage::Pairs => self.try_pairs(queue, stops)?,
                    Stage::Recombine => self.try_recombinations(queue, stops)?,
                };
                match outcome {
                    Outcome::Gain => {}
                    Outcome::NoGain => {
                        tracing::debug!("{stage:?} has no gain, after {} candidates", self.tried);
                        self.stage += 1;
                    }
                    Outcome::Stopped => break,
                }
            }
            Ok(())
        })
    }

    fn must_give_way(&self, stops: Stops) -> bool {
        (stops.at_once)() || (!self.history.is_best_screened() && (stops.for_screening)())
    }

    /// Makes one pass with each rewrite, or fewer where one of them restarts the descent.
    fn descend(&mut self, queue: &mut dyn CheckQueue, stops: Stops) -> Result<Outcome> {
        let mut outcome = Outcome::NoGain;
        for rewrite in self.rewrites.iter().filter(|rewrite| rewrite.descends) {
            if self.must_give_way(stops) {
                return Ok(Outcome::Stopped);
            }
            let base = self.history.best().text.clone();
            let input = self.rewriter.read(&base);
            let groups = input.propose(rewrite);
            match Pass::new(self, rewrite, &input, groups).run(queue)? {
                Outcome::NoGain => {}
                Outcome::Gain => outcome = Outcome::Gain,
                Outcome::Stopped => return Ok(Outcome::Stopped),
            }
            if outcome == Outcome::Gain && rewrite.restarts {
                break;
            }
        }
        Ok(outcome)
    }

    fn try_formulas(
        &mut self,
        length: usize,
        queue: &mut dyn CheckQueue,
        stops: Stops,
    ) -> Result<Outcome> {
        let best = self.history.best().clone();
        let input = self.rewriter.read(&best.text);
        let targets = self
            .formulas
            .iter()
            .flat_map(|formulas| formulas.targets(&input));
        for target in targets.collect::<Vec<_>>() {
            if self.must_give_way(stops) {
                return Ok(Outcome::Stopped);
            }
            let Some(formulas) = &mut self.formulas else {
                break;
            };
            let tables = formulas.tables(&target, &input, &best.convention, queue)?;
            let edits = formulas.edits(&target, &tables, length, &input, stops.at_once);
            let groups = input.one_by_one(edits);
            match Pass::new(self, &FORMULAS, &input, groups).run(queue)? {
                Outcome::NoGain => {}
                outcome => return Ok(outcome),
            }
        }
        Ok(Outcome::NoGain)
    }

    /// Makes the last of `steps` the best version.
    fn adopt(&mut self, steps: Vec<Version>) {
        let convention = self.history.best().convention.clone();
        for step in &steps {
            tracing::debug!("{} bytes by {}: {:?}", step.score, step.rewrite, step.text);
        }
        self.history.extend(steps);
        if self.history.best().convention != convention {
            self.tries.clear();
        }
        self.start_over();
    }

    fn start_over(&mut self) {
        self.stage = 0;
        self.exploration = None;
    }

    fn count_check(&mut self, result: CheckResult) {
        self.tried += 1;
        self.rejected += usize::from(result == CheckResult::Failed);
        (self.observer)(ShrinkEvent::Found {
            bytes: self.history.best().score,
            tried: self.tried,
        });
    }

    /// Whether a text is worth a check, whatever it saves. A blind rewrite's must parse if its base does.
    fn is_sound(&self, text: &str, must_parse: bool) -> bool {
        // Reading a source turns CRLF into LF, so a new CRLF would not survive being saved.
        let adds_crlf = text.contains("\r\n") && !self.history.original().text.contains("\r\n");
        !adds_crlf && (!must_parse || self.rewriter.parses(text))
    }

    fn candidate(&self, version: &Version) -> Candidate {
        Candidate {
            source: self.rewriter.scoring.encode(&version.text),
            convention: version.convention.clone(),
        }
    }

    /// Verifies the best version. If it fails, goes back to before the step that broke it.
    pub fn verify_best(
        &mut self,
        depth: Depth,
        oracle: &mut impl Oracle,
        stop: ShouldStop,
    ) -> Result<VerifyResult> {
        let best = self.history.best();
        (self.observer)(ShrinkEvent::Verifying { bytes: best.score });
        tracing::debug!("verify {} bytes: {depth:?}", best.score);
        match oracle.verify(&self.candidate(best), depth, stop)? {
            Verification::Passed(_) if depth == Depth::Screening => {
                self.history.mark_best_screened();
                Ok(VerifyResult::Settled)
            }
            verification => self.act_on(verification, oracle, stop),
        }
    }

    /// Runs one more round for the best version, which is verified already.
    pub fn add_round(
        &mut self,
        oracle: &mut impl Oracle,
        stop: ShouldStop,
    ) -> Result<VerifyResult> {
        let best = self.history.best();
        (self.observer)(ShrinkEvent::Verifying { bytes: best.score });
        let verification =
            oracle.add_round(&self.candidate(best), self.history.evidence(), stop)?;
        if let Verification::Failed(_) = verification {
            self.revoke_verification();
        }
        self.act_on(verification, oracle, stop)
    }

    fn act_on(
        &mut self,
        verification: Verification,
        oracle: &mut impl Oracle,
        stop: ShouldStop,
    ) -> Result<VerifyResult> {
        match verification {
            Verification::Passed(evidence) => {
                self.history.mark_best_verified(evidence);
                Ok(VerifyResult::Settled)
            }
            Verification::Failed(Repeatability::Never) => {
                self.go_back_halfway();
                Ok(VerifyResult::Settled)
            }
            Verification::Failed(repeatability) => {
                self.go_back_by_bisection(repeatability, oracle, stop)
            }
            Verification::OriginalFails(judgement) => Ok(VerifyResult::OriginalFails(judgement)),
            Verification::Stopped => Ok(VerifyResult::Stopped),
        }
    }

    /// Ends the search, and hands back the verified version.
    pub fn finish(self) -> Shrunk {
        tracing::debug!("rejected candidates: {}", self.rejected);
        let verified = self.history.verified();
        if !self.history.is_best_verified() {
            tracing::debug!(
                "fallback: handing back {} bytes, since the version of {} bytes is not verified",
                verified.score,
                self.history.best().score
            );
        }
        let is_new = verified.convention != self.history.original().convention;
        Shrunk {
            source: self.rewriter.scoring.encode(&verified.text),
            bytes: verified.score,
            new_convention: is_new.then(|| verified.convention.clone()),
            savings: self.history.savings(),
            tried: self.tried,
            evidence: self.history.evidence(),
            guessed_domain: None,
            exhausted: self.is_exhausted() && self.history.is_best_verified(),
        }
    }
}
