//! Judges a source on the corpus and on fresh random cases.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::fresh::fresh_cases;
use super::{Evidence, plan};
use crate::answer::{Answer, Source};
use crate::judge::{JudgeContext, Judgement, Settings, Verdict};
use crate::process::ShouldStop;
use crate::puzzle::Case;

/// The original is judged on this many fresh cases, to learn what one costs.
const SAMPLE_SIZE: usize = 30;
/// Guesses at the time to build a candidate. The original's build may have come from the cache.
const COMPILED_BUILD_TIME: Duration = Duration::from_millis(1500);
const INTERPRETED_BUILD_TIME: Duration = Duration::from_millis(200);

/// Verifies the candidates for one answer.
pub struct Verifier<'a> {
    original: &'a Answer,
    settings: &'a Settings,
    /// The puzzle's corpus, and each fresh case that a candidate has failed.
    pub corpus: Vec<Case>,
    /// How many times a verification runs the corpus.
    rounds: usize,
    /// How many fresh cases a verification has.
    fresh_count: usize,
    /// How long a verification that passes is expected to take.
    pub expected_time: Duration,
}

/// A source's result on some cases. `T` is what is known of it if it passed.
pub enum Tested<T> {
    Passed(T),
    Rejected(Rejection),
}

/// A judging that did not accept its source.
pub struct Rejection {
    pub judgement: Box<Judgement>,
}

impl Rejection {
    /// The case that failed. A source that did not build has none.
    pub fn case(&self) -> Option<&Case> {
        let failure = self.judgement.failures.last()?;
        Some(&failure.case)
    }
}

impl<'a> Verifier<'a> {
    pub fn new(original: &'a Answer, settings: &'a Settings) -> Result<Verifier<'a>> {
        Ok(Verifier {
            original,
            settings,
            corpus: original.puzzle.corpus(settings.sampling)?,
            rounds: 1,
            fresh_count: 0,
            expected_time: Duration::ZERO,
        })
    }

    /// Judges the original, and from the time that takes, sizes a verification to the `budget`.
    pub fn calibrate(&mut self, budget: Duration, stop: ShouldStop) -> Result<Tested<Evidence>> {
        let source = &self.original.source.bytes;
        let puzzle = &self.original.puzzle;

        let started = Instant::now();
        if let Tested::Rejected(rejection) = self.judge(source, &self.corpus, stop)? {
            return Ok(Tested::Rejected(rejection));
        }
        let round_time = started.elapsed();
        self.rounds = plan::rounds(budget, round_time, self.corpus.len());
        let build_time = match self.original.language.build {
            Some(_) => COMPILED_BUILD_TIME,
            None => INTERPRETED_BUILD_TIME,
        };
        self.expected_time = build_time + round_time * self.rounds as u32;
        let mut evidence = Evidence {
            corpus_cases: self.corpus.len(),
            fresh_cases: 0,
        };

        if puzzle.can_generate() && !puzzle.is_exhaustive() {
            let started = Instant::now();
            let sample = fresh_cases(puzzle, &self.corpus, SAMPLE_SIZE, stop)?;
            if let Tested::Rejected(rejection) = self.judge(source, &sample, stop)? {
                return Ok(Tested::Rejected(rejection));
            }
            let case_time = started.elapsed() / SAMPLE_SIZE as u32;
            self.fresh_count = plan::fresh_cases(budget, case_time);
            self.expected_time += case_time * self.fresh_count as u32;
            evidence.fresh_cases = sample.len();
        }
        Ok(Tested::Passed(evidence))
    }

    pub fn verify(&mut self, source: &[u8], stop: ShouldStop) -> Result<Tested<Evidence>> {
        let started = Instant::now();
        let repeated = vec![self.corpus.clone(); self.rounds].concat();
        if let Tested::Rejected(rejection) = self.judge(source, &repeated, stop)? {
            return Ok(Tested::Rejected(rejection));
        }
        let fresh = fresh_cases(&self.original.puzzle, &self.corpus, self.fresh_count, stop)?;
        if let Tested::Rejected(rejection) = self.judge(source, &fresh, stop)? {
            self.corpus.extend(rejection.case().cloned());
            return Ok(Tested::Rejected(rejection));
        }
        self.expected_time = started.elapsed();
        Ok(Tested::Passed(Evidence {
            corpus_cases: self.corpus.len(),
            fresh_cases: fresh.len(),
        }))
    }

    /// One judging. This is the only place where the judge's result becomes a pass or a rejection.
    pub fn judge(&self, source: &[u8], cases: &[Case], stop: ShouldStop) -> Result<Tested<()>> {
        if cases.is_empty() {
            return Ok(Tested::Passed(()));
        }
        let mut answer = self.original.clone();
        if source != answer.source.bytes {
            let raw = true;
            answer.source = Source::of(source.to_vec(), raw);
        }
        let context = JudgeContext {
            settings: self.settings,
            observer: &|_| {},
            stop,
        };
        let judgement = context.on(&answer, cases)?;
        if judgement.verdict == Verdict::Accepted {
            return Ok(Tested::Passed(()));
        }
        Ok(Tested::Rejected(Rejection {
            judgement: Box::new(judgement),
        }))
    }
}
