//! The way back, after the best version has failed a verification.

use anyhow::Result;

use super::{Search, VerifyResult};
use crate::oracle::{CheckResult, Oracle};
use crate::process::ShouldStop;

impl Search<'_> {
    /// Finds the first version that shows the failure, and goes back to the one before it.
    pub(super) fn go_back_by_bisection(
        &mut self,
        oracle: &mut impl Oracle,
        stop: ShouldStop,
    ) -> Result<VerifyResult> {
        let mut passing = self.history.verified_index();
        let mut failing = self.history.best_index();
        while failing - passing > 1 {
            let middle = passing.midpoint(failing);
            let text = &self.history.versions()[middle].text;
            match oracle.recheck_failure(&self.rewriter.scoring.encode(text), stop)? {
                CheckResult::Passed => passing = middle,
                CheckResult::Failed => failing = middle,
                CheckResult::Stopped => return Ok(VerifyResult::Stopped),
            }
        }
        let culprit = &self.history.versions()[failing];
        tracing::debug!(
            "fallback: a verification failed; going back to before step {failing} ({})",
            culprit.rewrite
        );
        // A step of several edits is not banned: the new probe will single out the wrong one.
        if let [fingerprint] = culprit.fingerprints[..] {
            self.banned.insert(fingerprint);
        }
        self.resume_before(failing);
        Ok(VerifyResult::Settled)
    }

    /// For a failure that cannot be shown again: bans the later half of the unverified steps.
    pub(super) fn go_back_halfway(&mut self) {
        let best = self.history.best_index();
        let first_unverified = self.history.verified_index() + 1;
        let first_blamed = first_unverified.midpoint(best + 1);
        tracing::debug!(
            "fallback: a verification failed, but not again; banning steps {first_blamed} to {best}"
        );
        for version in &self.history.versions()[first_blamed..=best] {
            self.banned.extend(&version.fingerprints);
        }
        self.resume_before(first_blamed);
    }

    fn resume_before(&mut self, index: usize) {
        self.history.drop_from(index);
        self.exhausted = false;
    }
}
