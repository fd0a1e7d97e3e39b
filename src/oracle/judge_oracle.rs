//! The oracle that runs its candidates.

use std::slice;
use std::time::Duration;

use anyhow::{Context, Result};

use super::probes::Probes;
use super::verification::{Rejection, Tested, Verifier};
use super::workers::with_workers;
use super::{CheckQueue, CheckResult, Evidence, Oracle, Repeatability, Verification, or_stopped};
use crate::answer::Answer;
use crate::judge::{Judgement, Probe, QuickResult, Settings};
use crate::process::ShouldStop;
use crate::puzzle::Case;

/// The share of the budget that one candidate may take to pass all of its probes.
const PROBES_SHARE: f64 = 1.0 / 200.0;

/// Checks the candidates for one answer with the quick check and the judge.
pub struct JudgeOracle<'a> {
    original: &'a Answer,
    settings: &'a Settings,
    verifier: Verifier<'a>,
    probes: Probes,
    /// How to show the latest failure of a verification again, if there is a way.
    recheck: Option<Recheck>,
}

/// A way to run one case that has failed.
enum Recheck {
    /// In the quick check, which is fast but has only one hash seed.
    Probe(Probe),
    /// In the judge, under the hash seeds with which it failed.
    Judging { case: Case, first_seed: u32 },
}

/// The result of judging the original, which comes before any candidate.
pub enum Preparation<'a> {
    Ready {
        oracle: Box<JudgeOracle<'a>>,
        /// What the original has passed.
        evidence: Evidence,
    },
    OriginalFails(Box<Judgement>),
}

impl<'a> JudgeOracle<'a> {
    /// Judges the original, and sizes both checks to the `budget`.
    pub fn prepare(
        original: &'a Answer,
        settings: &'a Settings,
        budget: Duration,
        stop: ShouldStop,
    ) -> Result<Preparation<'a>> {
        let mut verifier = Verifier::new(original, settings)?;
        let evidence = match verifier.calibrate(budget, stop)? {
            Tested::Passed(evidence) => evidence,
            Tested::Rejected(rejection) => {
                return Ok(Preparation::OriginalFails(rejection.judgement));
            }
        };
        let mut quick_check = verifier.quick_check()?;
        let allowance = budget.mul_f64(PROBES_SHARE);
        let probes = Probes::choose(&mut quick_check, original, &verifier.corpus, allowance)?;
        let oracle = Box::new(JudgeOracle {
            original,
            settings,
            verifier,
            probes,
            recheck: None,
        });
        Ok(Preparation::Ready { oracle, evidence })
    }

    /// How long a verification that passes is expected to take.
    pub fn verification_time(&self) -> Duration {
        self.verifier.expected_time
    }

    /// How long one more round is expected to take, or `None` if `evidence` has enough of them.
    pub fn next_round_time(&self, evidence: Evidence) -> Option<Duration> {
        let is_wanted = evidence.rounds < self.verifier.wanted_rounds();
        is_wanted.then_some(self.verifier.round_time)
    }

    /// Shortens later verifications, for a user who is waiting.
    pub fn hurry(&mut self) {
        self.verifier.hurry();
    }

    /// Makes the case that `source` failed a probe, and looks for a way to show the failure again.
    fn learn(
        &mut self,
        source: &[u8],
        rejection: Rejection,
        stop: ShouldStop,
    ) -> Result<Verification> {
        self.recheck = None;
        let original = &self.original.source.bytes;
        if source == original {
            return Ok(Verification::OriginalFails(rejection.judgement));
        }
        let Some(case) = rejection.case() else {
            return Ok(Verification::Failed(Repeatability::Never));
        };
        let cases = slice::from_ref(case);

        let mut quick_check = self.verifier.quick_check()?;
        let mut added = self
            .probes
            .add(&mut quick_check, self.original, cases, stop)?;
        if let Some(recheck) = added.pop().map(Recheck::Probe)
            && self.run_recheck(&recheck, source, stop)? == CheckResult::Failed
        {
            self.recheck = Some(recheck);
            return Ok(Verification::Failed(Repeatability::InQuickCheck));
        }

        // The original may be what fails, in which case it gave no probe, or gave one by luck.
        let first_seed = rejection.first_seed;
        if let Tested::Rejected(rejection) = self
            .verifier
            .judge_from_seed(original, cases, first_seed, stop)?
        {
            return Ok(Verification::OriginalFails(rejection.judgement));
        }
        tracing::debug!(
            "fallback: the quick check misses case `{}`, so the judge repeats it",
            case.name
        );
        self.verifier.add_suspect(case.clone());
        let recheck = Recheck::Judging {
            case: case.clone(),
            first_seed,
        };
        if self.run_recheck(&recheck, source, stop)? == CheckResult::Failed {
            self.recheck = Some(recheck);
            return Ok(Verification::Failed(Repeatability::InRecheckOnly));
        }
        Ok(Verification::Failed(Repeatability::Never))
    }

    fn run_recheck(
        &self,
        recheck: &Recheck,
        source: &[u8],
        stop: ShouldStop,
    ) -> Result<CheckResult> {
        let passed = match recheck {
            Recheck::Probe(probe) => {
                let result =
                    self.verifier
                        .quick_check()?
                        .run(source, slice::from_ref(probe), stop)?;
                matches!(result, QuickResult::Passed(_))
            }
            Recheck::Judging { case, first_seed } => {
                let cases = slice::from_ref(case);
                let tested = self
                    .verifier
                    .judge_from_seed(source, cases, *first_seed, stop)?;
                matches!(tested, Tested::Passed(()))
            }
        };
        Ok(if passed {
            CheckResult::Passed
        } else {
            CheckResult::Failed
        })
    }
}

impl Oracle for JudgeOracle<'_> {
    fn with_queue<T>(
        &mut self,
        stop: ShouldStop,
        work: impl FnOnce(&mut dyn CheckQueue) -> Result<T>,
    ) -> Result<T> {
        let quick_checks = (0..self.settings.jobs)
            .map(|_| self.verifier.quick_check())
            .collect::<Result<_>>()?;
        with_workers(quick_checks, &mut self.probes, stop, work)
    }

    fn verify(&mut self, source: &[u8], stop: ShouldStop) -> Result<Verification> {
        let verification = match self.verifier.verify(source, stop) {
            Ok(Tested::Passed(evidence)) => Ok(Verification::Passed(evidence)),
            Ok(Tested::Rejected(rejection)) => self.learn(source, rejection, stop),
            Err(error) => Err(error),
        };
        or_stopped(verification, Verification::Stopped)
    }

    fn add_round(
        &mut self,
        source: &[u8],
        mut evidence: Evidence,
        stop: ShouldStop,
    ) -> Result<Verification> {
        evidence.rounds += 1;
        let verification = match self.verifier.run_round(source, stop) {
            Ok(Tested::Passed(())) => Ok(Verification::Passed(evidence)),
            Ok(Tested::Rejected(rejection)) => self.learn(source, rejection, stop),
            Err(error) => Err(error),
        };
        or_stopped(verification, Verification::Stopped)
    }

    fn recheck_failure(&mut self, source: &[u8], stop: ShouldStop) -> Result<CheckResult> {
        let recheck = self
            .recheck
            .as_ref()
            .context("there is no failure to repeat")?;
        or_stopped(
            self.run_recheck(recheck, source, stop),
            CheckResult::Stopped,
        )
    }
}
