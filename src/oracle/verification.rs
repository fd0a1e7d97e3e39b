//! What a version must pass before it may be handed back: the corpus, and fresh random cases.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{ShrinkEvent, Shrinker};
use crate::answer::{Answer, Source};
use crate::judge::{JudgeContext, Judgement, Verdict};
use crate::process::{Cancelled, ShouldStop};
use crate::puzzle::{Case, Sampling};

/// The fewest and the most fresh cases in a proof. Between them, the budget decides.
const FRESH_CASES: (usize, usize) = (200, 2000);
/// How many random cases tell what one costs.
const TRIAL_CASES: usize = 30;
/// A small corpus is repeated up to so many runs, since a deletion can make an answer right only
/// by luck, as when it drops the sorting of a hash set.
const RUNS_AGAINST_LUCK: usize = 64;
/// After so many known inputs in a row, a generator is taken to have no others.
const MOST_REPEATS: usize = 40;

pub struct Verification<'a> {
    shrinker: &'a Shrinker<'a>,
    /// The puzzle's corpus, and each fresh case that a version has failed.
    pub corpus: Vec<Case>,
    /// How many times over the corpus is run.
    rounds: usize,
    fresh_count: usize,
    pub cost: Duration,
    /// How many known and how many fresh cases the last right version passed.
    pub last_passed: (usize, usize),
}

pub enum Verified {
    Right,
    Wrong(Option<Case>),
    /// The version fails a fresh case, and so does the original.
    OriginalFails(Judgement),
}

impl<'a> Verification<'a> {
    /// Judges the original, and so learns what a proof costs.
    pub fn plan(
        shrinker: &'a Shrinker,
        late: ShouldStop,
    ) -> Result<Result<Verification<'a>, Judgement>> {
        let Shrinker {
            answer,
            settings,
            budget,
            ..
        } = shrinker;
        let started = Instant::now();
        let corpus = answer.puzzle.corpus(settings.sampling)?;
        let last_passed = (corpus.len(), 0);
        let mut verification = Verification {
            shrinker,
            corpus,
            rounds: 1,
            fresh_count: 0,
            cost: Duration::ZERO,
            last_passed,
        };
        if let Some(rejected) = verification.rejection(answer, &verification.corpus, late)? {
            return Ok(Err(rejected));
        }
        // A candidate is built anew, which the original may not have been.
        let build = Duration::from_millis(if answer.language.build.is_some() {
            1500
        } else {
            200
        });
        let round = started.elapsed();
        let affordable = (*budget / 8).div_duration_f64(round) as usize;
        verification.rounds = (RUNS_AGAINST_LUCK / verification.corpus.len())
            .min(affordable)
            .max(1);
        verification.cost = round * verification.rounds as u32 + build;
        if answer.puzzle.is_exhaustive() || !answer.puzzle.can_generate() {
            return Ok(Ok(verification));
        }
        let started = Instant::now();
        let sample = verification.fresh(TRIAL_CASES, late)?;
        if let Some(rejected) = verification.rejection(answer, &sample, late)? {
            return Ok(Err(rejected));
        }
        let each = started.elapsed() / TRIAL_CASES as u32;
        let affordable = (*budget / 8).div_duration_f64(each) as usize;
        verification.fresh_count = affordable.clamp(FRESH_CASES.0, FRESH_CASES.1);
        verification.cost += each * verification.fresh_count as u32;
        verification.last_passed.1 = sample.len();
        Ok(Ok(verification))
    }

    pub fn verify(&mut self, source: &[u8], late: ShouldStop) -> Result<Verified> {
        let (original, started) = (self.shrinker.answer, Instant::now());
        let candidate = Answer {
            source: Source::of(source.to_vec(), true),
            ..original.clone()
        };
        (self.shrinker.observer)(ShrinkEvent::Verifying {
            bytes: candidate.score().bytes,
        });
        let failed_case = |mut rejected: Judgement| rejected.failures.pop().map(|it| it.case);
        let repeated = vec![self.corpus.clone(); self.rounds].concat();
        if let Some(rejected) = self.rejection(&candidate, &repeated, late)? {
            return Ok(Verified::Wrong(failed_case(rejected)));
        }
        let fresh = self.fresh(self.fresh_count, late)?;
        let Some(rejected) = self.rejection(&candidate, &fresh, late)? else {
            (self.cost, self.last_passed) = (started.elapsed(), (self.corpus.len(), fresh.len()));
            return Ok(Verified::Right);
        };
        let case = failed_case(rejected);
        self.corpus.extend(case.clone());
        Ok(match self.rejection(original, case.as_slice(), late)? {
            Some(rejected) => Verified::OriginalFails(rejected),
            None => Verified::Wrong(case),
        })
    }

    fn rejection(
        &self,
        answer: &Answer,
        cases: &[Case],
        stop: ShouldStop,
    ) -> Result<Option<Judgement>> {
        if cases.is_empty() {
            return Ok(None);
        }
        let judge = JudgeContext {
            settings: self.shrinker.settings,
            observer: &|_| {},
            stop,
        };
        Ok(Some(judge.on(answer, cases)?).filter(|it| it.verdict != Verdict::Accepted))
    }

    /// Up to `count` random cases that the search has not seen.
    fn fresh(&self, count: usize, late: ShouldStop) -> Result<Vec<Case>> {
        let input = |case: &Case| Ok(case.input.read()?.into_owned());
        let mut seen: HashSet<Vec<u8>> = self.corpus.iter().map(input).collect::<Result<_>>()?;
        let (mut cases, mut repeats) = (Vec::new(), 0);
        while cases.len() < count && repeats < MOST_REPEATS {
            Cancelled::check(late)?;
            let sampling = Sampling {
                seed: fastrand::u64(..),
                count: 1,
            };
            match self.shrinker.answer.puzzle.generate(sampling)?.pop() {
                Some(case) if seen.insert(input(&case)?) => {
                    cases.push(case);
                    repeats = 0;
                }
                _ => repeats += 1,
            }
        }
        Ok(cases)
    }
}
