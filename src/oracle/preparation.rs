//! Judges the original, and makes the oracle from what that shows.

use std::time::Duration;

use anyhow::Result;

use super::conventions::readings;
use super::examiner::{Examiner, Tested};
use super::fresh::{FreshCases, Solved};
use super::probes::Probes;
use super::verification::{Calibrated, Verifier};
use super::workers::Crew;
use super::{Evidence, JudgeOracle};
use crate::answer::Answer;
use crate::domain::Domain;
use crate::judge::{Judgement, QuickCheck, Settings};
use crate::process::ShouldStop;
use crate::stress::{Admission, Entrant, Solver};

/// The share of the budget that one candidate may take to pass all of its probes.
const PROBES_SHARE: f64 = 1.0 / 200.0;

/// What an oracle is made from.
pub struct Terms<'a> {
    pub original: &'a Answer,
    pub settings: &'a Settings,
    /// The inputs on which the original stands as the reference.
    pub guessed_domain: Option<&'a Domain<'a>>,
    pub may_change_convention: bool,
    /// Both checks are sized to this.
    pub budget: Duration,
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

impl<'a> Terms<'a> {
    pub fn prepare(&self, stop: ShouldStop) -> Result<Preparation<'a>> {
        let puzzle = &self.original.puzzle;
        let mut corpus = puzzle.corpus(self.settings.sampling)?;
        let mut fresh = FreshCases::None;
        // The original's own convention, and then the one under which its results were read.
        let mut conventions = vec![None];
        if let Some(domain) = self.guessed_domain {
            let entrant = match Entrant::admit(self.original, domain, self.settings)? {
                Admission::Admitted(entrant) => *entrant,
                Admission::Rejected(judgement) => return Ok(Preparation::OriginalFails(judgement)),
            };
            conventions = vec![
                Some(entrant.stated_convention.clone()),
                Some(entrant.contestant.convention.clone()),
            ];
            conventions.dedup();
            let solver = Solver::new(entrant, domain, self.settings.sampling.seed);
            let solved = Solved::new(solver, &mut corpus, self.budget, stop)?;
            fresh = FreshCases::Solved(Box::new(solved));
        } else if puzzle.can_generate() && !puzzle.is_exhaustive() {
            fresh = FreshCases::Generated(0);
        }

        let examiner = Examiner {
            original: self.original,
            settings: self.settings,
            first_seed: None,
        };
        let mut verifier = Verifier::new(examiner, corpus, fresh);
        let mut tested = verifier.calibrate(conventions[0].as_ref(), self.budget, stop)?;
        if let (Tested::Rejected(_), Some(wider)) = (&tested, conventions.get(1)) {
            tested = verifier.calibrate(wider.as_ref(), self.budget, stop)?;
        }
        match tested {
            Tested::Passed(calibrated) => self.with_probes(verifier, calibrated),
            Tested::Rejected(rejection) => Ok(Preparation::OriginalFails(rejection.judgement)),
        }
    }

    fn with_probes(
        &self,
        verifier: Verifier<'a>,
        calibrated: Calibrated,
    ) -> Result<Preparation<'a>> {
        let Calibrated { original, evidence } = calibrated;
        let corpus = &verifier.corpus;
        let new_quick_check = || QuickCheck::new(self.original, self.settings, corpus);
        let mut own = new_quick_check();
        let allowance = self.budget.mul_f64(PROBES_SHARE);
        let puzzle = &self.original.puzzle;
        let crew = Crew {
            original: self.original,
            readings: self.may_change_convention.then(|| readings(self.original)),
            probes: Probes::choose(&mut own, puzzle, &original, corpus, allowance)?,
            workers: (0..self.settings.jobs).map(|_| new_quick_check()).collect(),
            own,
        };
        let oracle = Box::new(JudgeOracle::new(original, verifier, crew));
        Ok(Preparation::Ready { oracle, evidence })
    }
}
