//! Takes the rewrites in turn, and keeps the edits that the oracle passes.
//!
//! Nothing here reads the clock or starts a program.

mod go_back;
mod pass;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use anyhow::Result;

use super::history::History;
use super::rewrites::{Rewrite, Rewriter};
use super::{ShrinkEvent, Shrunk};
use crate::judge::Judgement;
use crate::oracle::{CheckQueue, Evidence, Oracle, Repeatability, Verification};
use crate::process::ShouldStop;
use pass::{Pass, PassResult};

/// The state of the search for one answer.
pub struct Search<'a> {
    rewriter: Rewriter<'a>,
    rewrites: &'a [Rewrite],
    observer: &'a dyn Fn(ShrinkEvent),
    history: History,
    /// The fingerprints of edits that failed the quick check. They get another try later.
    failed: HashSet<u64>,
    /// The fingerprints of edits that were blamed for a failed verification. They never do.
    banned: HashSet<u64>,
    /// Whether no rewrite has anything left to try.
    exhausted: bool,
    /// How many candidates have had a quick check.
    tried: usize,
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
        original: &[u8],
        evidence: Evidence,
        rewriter: Rewriter<'a>,
        rewrites: &'a [Rewrite],
        observer: &'a dyn Fn(ShrinkEvent),
    ) -> Search<'a> {
        let text = rewriter.scoring.decode(original);
        let score = rewriter.scoring.score(&text);
        Search {
            rewriter,
            rewrites,
            observer,
            history: History::new(text, score, evidence),
            failed: HashSet::new(),
            banned: HashSet::new(),
            exhausted: false,
            tried: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    pub fn has_tried_any(&self) -> bool {
        self.tried > 0
    }

    pub fn is_best_verified(&self) -> bool {
        self.history.is_best_verified()
    }

    /// What the verified version has passed.
    pub fn evidence(&self) -> Evidence {
        self.history.evidence()
    }

    /// Searches until it is exhausted, or `stop` says so.
    pub fn run(&mut self, oracle: &mut impl Oracle, stop: ShouldStop) -> Result<()> {
        oracle.with_queue(stop, |queue| {
            let mut progressed_since_forgetting = true;
            while !self.exhausted {
                match self.sweep(queue, stop)? {
                    PassResult::Stopped => break,
                    PassResult::Progress => progressed_since_forgetting = true,
                    PassResult::NoProgress => {
                        self.exhausted = !progressed_since_forgetting;
                        // An edit that failed may work now that other parts have changed.
                        self.failed.clear();
                        progressed_since_forgetting = false;
                    }
                }
            }
            Ok(())
        })
    }

    /// Makes one pass with each rewrite, or fewer where one of them restarts the search.
    fn sweep(&mut self, queue: &mut dyn CheckQueue, stop: ShouldStop) -> Result<PassResult> {
        let mut result = PassResult::NoProgress;
        for rewrite in self.rewrites {
            if stop() {
                return Ok(PassResult::Stopped);
            }
            match Pass::new(self, rewrite).run(queue)? {
                PassResult::Stopped => return Ok(PassResult::Stopped),
                PassResult::Progress => result = PassResult::Progress,
                PassResult::NoProgress => {}
            }
            if result == PassResult::Progress && rewrite.restarts {
                break;
            }
        }
        Ok(result)
    }

    /// Verifies the best version. If it fails, goes back to before the step that broke it.
    pub fn verify_best(
        &mut self,
        oracle: &mut impl Oracle,
        stop: ShouldStop,
    ) -> Result<VerifyResult> {
        let best = self.history.best();
        (self.observer)(ShrinkEvent::Verifying { bytes: best.score });
        let source = self.rewriter.scoring.encode(&best.text);
        let verification = oracle.verify(&source, stop)?;
        self.act_on(verification, oracle, stop)
    }

    /// Runs one more round for the best version, which is verified already.
    pub fn add_round(
        &mut self,
        oracle: &mut impl Oracle,
        stop: ShouldStop,
    ) -> Result<VerifyResult> {
        let best = self.history.best();
        (self.observer)(ShrinkEvent::Verifying { bytes: best.score });
        let source = self.rewriter.scoring.encode(&best.text);
        let verification = oracle.add_round(&source, self.history.evidence(), stop)?;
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
        let verified = self.history.verified();
        if !self.is_best_verified() {
            tracing::debug!(
                "fallback: handing back {} bytes, since the version of {} bytes is not verified",
                verified.score,
                self.history.best().score
            );
        }
        Shrunk {
            source: self.rewriter.scoring.encode(&verified.text),
            bytes: verified.score,
            savings: self.history.savings(),
            tried: self.tried,
            evidence: self.history.evidence(),
            exhausted: self.exhausted && self.is_best_verified(),
        }
    }
}
