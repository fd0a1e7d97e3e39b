//! One judging of a candidate. This is the only place where a judgement becomes a pass or a rejection.

use std::ops::Range;

use anyhow::Result;

use super::Candidate;
use crate::answer::Answer;
use crate::convention::Convention;
use crate::judge::{JudgeContext, Judgement, Settings, Verdict};
use crate::process::ShouldStop;
use crate::puzzle::Case;
use crate::stress::with_widest_reading;

/// Where a judging's first hash seed is drawn from. The seeds that follow it stay below 2^31.
const FIRST_SEEDS: Range<u32> = 1..(1 << 31) - (1 << 16);

/// Judges other sources in the place of one answer.
#[derive(Clone, Copy)]
pub struct Examiner<'a> {
    pub original: &'a Answer,
    pub settings: &'a Settings,
    /// The hash seeds count up from here. Without it, each judging draws its own.
    pub first_seed: Option<u32>,
}

/// A source's result on some cases. `T` is what is known of it if it passed.
pub enum Tested<T> {
    Passed(T),
    Rejected(Rejection),
}

/// A judging that did not accept its source.
pub struct Rejection {
    pub judgement: Box<Judgement>,
    pub first_seed: u32,
}

impl Rejection {
    /// The case that failed. A source that did not build has none.
    pub fn case(&self) -> Option<&Case> {
        let failure = self.judgement.failures.last()?;
        Some(&failure.case)
    }
}

impl Examiner<'_> {
    pub fn judge(
        &self,
        candidate: &Candidate,
        cases: &[Case],
        stop: ShouldStop,
    ) -> Result<Tested<()>> {
        if cases.is_empty() {
            return Ok(Tested::Passed(()));
        }
        let convention = Some(&*candidate.convention);
        Ok(
            match self.judge_source(&candidate.source, convention, cases, stop)? {
                Tested::Passed(_) => Tested::Passed(()),
                Tested::Rejected(rejection) => Tested::Rejected(rejection),
            },
        )
    }

    /// On a pasted challenge, `run` and `post` look for a convention on the stored cases alone. They
    /// must find one, and if it is not the candidate's own, it must pass `cases` too.
    pub fn judge_as_run_would(
        &self,
        candidate: &Candidate,
        cases: &[Case],
        stop: ShouldStop,
    ) -> Result<Tested<()>> {
        let puzzle = &self.original.puzzle;
        if puzzle.pasted.is_none() {
            return Ok(Tested::Passed(()));
        }
        let stored = puzzle.corpus(self.settings.sampling)?;
        let found = match self.judge_source(&candidate.source, None, &stored, stop)? {
            Tested::Passed(found) if found == *candidate.convention => {
                return Ok(Tested::Passed(()));
            }
            Tested::Passed(found) => found,
            Tested::Rejected(rejection) => return Ok(Tested::Rejected(rejection)),
        };
        let answer = self.original.with_code(&candidate.source);
        let as_found = Candidate {
            source: candidate.source.clone(),
            convention: with_widest_reading(&answer, self.settings, &stored, found)?.into(),
        };
        if as_found.convention == candidate.convention {
            return Ok(Tested::Passed(()));
        }
        self.judge(&as_found, cases, stop)
    }

    /// Gives the convention under which the source passed. Without one, the judge looks for it.
    pub fn judge_source(
        &self,
        source: &[u8],
        convention: Option<&Convention>,
        cases: &[Case],
        stop: ShouldStop,
    ) -> Result<Tested<Convention>> {
        let first_seed = self
            .first_seed
            .unwrap_or_else(|| fastrand::u32(FIRST_SEEDS));
        let settings = Settings {
            first_seed,
            convention: convention.cloned(),
            checker_failure_rejects: source != self.original.source.bytes,
            ..self.settings.clone()
        };
        let context = JudgeContext {
            settings: &settings,
            observer: &|_| {},
            stop,
        };
        let judgement = context.on(&self.original.with_code(source), cases)?;
        Ok(match judgement.convention {
            Some(convention) if judgement.verdict == Verdict::Accepted => {
                Tested::Passed(convention)
            }
            _ => Tested::Rejected(Rejection {
                judgement: Box::new(judgement),
                first_seed,
            }),
        })
    }
}
