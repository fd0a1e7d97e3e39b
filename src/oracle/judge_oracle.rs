//! The oracle that runs its candidates.

use std::slice;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::examiner::{Examiner, Rejection, Tested};
use super::verification::Verifier;
use super::workers::Crew;
use super::{
    Candidate, CheckQueue, CheckResult, Depth, Evidence, Oracle, Repeatability, Verification,
    or_stopped,
};
use crate::judge::{Probe, QuickResult};
use crate::process::ShouldStop;
use crate::puzzle::Case;

/// Checks the candidates for one answer with the quick check and the judge.
pub struct JudgeOracle<'a> {
    pub original: Candidate,
    verifier: Verifier<'a>,
    crew: Crew<'a>,
    /// How to show the latest failure of a verification again, if there is a way.
    recheck: Option<Recheck>,
}

/// A way to run one case that has failed.
enum Recheck {
    /// In the quick check, which is fast but has only one hash seed.
    Probe(Arc<Probe>),
    /// In the judge, under the hash seeds with which it failed.
    Judging { case: Case, first_seed: u32 },
}

impl<'a> JudgeOracle<'a> {
    pub(super) fn new(original: Candidate, verifier: Verifier<'a>, crew: Crew<'a>) -> Self {
        JudgeOracle {
            original,
            verifier,
            crew,
            recheck: None,
        }
    }

    /// How long a verification that passes is expected to take.
    pub fn verification_time(&self, depth: Depth) -> Duration {
        match depth {
            Depth::Screening => self.verifier.screening_time,
            Depth::Full => self.verifier.full_time(),
        }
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

    /// Makes the case that `candidate` failed a probe, and looks for a way to show the failure again.
    fn learn(
        &mut self,
        candidate: &Candidate,
        rejection: Rejection,
        stop: ShouldStop,
    ) -> Result<Verification> {
        self.recheck = None;
        if candidate.source == self.original.source {
            return Ok(Verification::OriginalFails(rejection.judgement));
        }
        let Some(case) = rejection.case() else {
            return Ok(Verification::Failed(Repeatability::Never));
        };
        let cases = slice::from_ref(case);

        let crew = &mut self.crew;
        let puzzle = &crew.original.puzzle;
        let mut added = crew
            .probes
            .add(&mut crew.own, puzzle, &self.original, cases, stop)?;
        if let Some(recheck) = added.pop().map(Recheck::Probe)
            && self.run_recheck(&recheck, candidate, stop)? == CheckResult::Failed
        {
            self.crew.probes.favour_newest();
            self.recheck = Some(recheck);
            return Ok(Verification::Failed(Repeatability::InQuickCheck));
        }

        // The original may be what fails, in which case it gave no probe, or gave one by luck.
        let first_seed = rejection.first_seed;
        let examiner = self.examiner_from(first_seed);
        if let Tested::Rejected(rejection) = examiner.judge(&self.original, cases, stop)? {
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
        if self.run_recheck(&recheck, candidate, stop)? == CheckResult::Failed {
            self.recheck = Some(recheck);
            return Ok(Verification::Failed(Repeatability::InRecheckOnly));
        }
        Ok(Verification::Failed(Repeatability::Never))
    }

    fn examiner_from(&self, first_seed: u32) -> Examiner<'a> {
        Examiner {
            first_seed: Some(first_seed),
            ..self.verifier.examiner
        }
    }

    fn run_recheck(
        &mut self,
        recheck: &Recheck,
        candidate: &Candidate,
        stop: ShouldStop,
    ) -> Result<CheckResult> {
        let passed = match recheck {
            Recheck::Probe(probe) => {
                let conventions = slice::from_ref(&candidate.convention);
                let probes = slice::from_ref(probe);
                let result = self
                    .crew
                    .own
                    .run(&candidate.source, conventions, probes, stop)?;
                matches!(result, QuickResult::Passed { .. })
            }
            Recheck::Judging { case, first_seed } => {
                let examiner = self.examiner_from(*first_seed);
                let cases = slice::from_ref(case);
                let mut tested = examiner.judge(candidate, cases, stop)?;
                if let Tested::Passed(()) = tested {
                    tested = examiner.judge_as_run_would(candidate, cases, stop)?;
                }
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
        self.crew.with_queue(stop, work)
    }

    fn verify(
        &mut self,
        candidate: &Candidate,
        depth: Depth,
        stop: ShouldStop,
    ) -> Result<Verification> {
        let verification = match self.verifier.verify(candidate, depth, stop) {
            Ok(Tested::Passed(evidence)) => Ok(Verification::Passed(evidence)),
            Ok(Tested::Rejected(rejection)) => self.learn(candidate, rejection, stop),
            Err(error) => Err(error),
        };
        or_stopped(verification, Verification::Stopped)
    }

    fn add_round(
        &mut self,
        candidate: &Candidate,
        mut evidence: Evidence,
        stop: ShouldStop,
    ) -> Result<Verification> {
        evidence.rounds += 1;
        let verification = match self.verifier.run_round(candidate, stop) {
            Ok(Tested::Passed(())) => Ok(Verification::Passed(evidence)),
            Ok(Tested::Rejected(rejection)) => self.learn(candidate, rejection, stop),
            Err(error) => Err(error),
        };
        or_stopped(verification, Verification::Stopped)
    }

    fn recheck_failure(&mut self, candidate: &Candidate, stop: ShouldStop) -> Result<CheckResult> {
        let recheck = self
            .recheck
            .take()
            .context("there is no failure to repeat")?;
        let result = self.run_recheck(&recheck, candidate, stop);
        self.recheck = Some(recheck);
        or_stopped(result, CheckResult::Stopped)
    }
}
