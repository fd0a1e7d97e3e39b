//! The way back, after the best version has failed a verification.

use anyhow::Result;

use super::{Search, VerifyResult};
use crate::oracle::{CheckResult, Oracle, Repeatability};
use crate::process::ShouldStop;

impl Search<'_> {
    /// Finds the first version that shows the failure, and goes back to the one before it.
    pub(super) fn go_back_by_bisection(
        &mut self,
        repeatability: Repeatability,
        oracle: &mut impl Oracle,
        stop: ShouldStop,
    ) -> Result<VerifyResult> {
        // An earlier verification may have missed the same failure.
        if self.history.verified_index() > 0 {
            match self.recheck(self.history.verified_index(), oracle, stop)? {
                CheckResult::Passed => {}
                CheckResult::Failed => self.revoke_verification(),
                CheckResult::Stopped => return Ok(VerifyResult::Stopped),
            }
        }
        let mut passing = self.history.verified_index();
        let mut failing = self.history.best_index();
        while failing - passing > 1 {
            let middle = passing.midpoint(failing);
            match self.recheck(middle, oracle, stop)? {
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
        // In a step of several edits, a new probe will single out the wrong one.
        if culprit.fingerprints.len() == 1 || repeatability != Repeatability::InQuickCheck {
            self.banned.extend(&culprit.fingerprints);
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

    pub(super) fn revoke_verification(&mut self) {
        tracing::debug!(
            "fallback: a verified version fails after all; only the original is trusted"
        );
        self.history.revoke_verification();
    }

    fn recheck(
        &self,
        index: usize,
        oracle: &mut impl Oracle,
        stop: ShouldStop,
    ) -> Result<CheckResult> {
        oracle.recheck_failure(&self.candidate(&self.history.versions()[index]), stop)
    }

    fn resume_before(&mut self, index: usize) {
        self.history.drop_from(index);
        if let Some(formulas) = &mut self.formulas {
            formulas.forget_tables();
        }
        self.start_over();
    }
}
