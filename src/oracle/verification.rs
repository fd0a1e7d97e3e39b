//! Judges a source on the corpus, in several rounds, and on fresh random cases.

use std::cmp::Reverse;
use std::ops::Range;
use std::slice;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::expected::store_expected_outputs;
use super::fresh::fresh_cases;
use super::{Evidence, or_stopped, plan};
use crate::answer::Answer;
use crate::convention::Convention;
use crate::judge::{JudgeContext, Judgement, QuickCheck, Settings, Verdict};
use crate::process::ShouldStop;
use crate::puzzle::Case;

/// The original is judged on this many fresh cases, to learn what one costs.
const SAMPLE_SIZE: usize = 30;
/// Where a judging's first hash seed is drawn from. The seeds that follow it stay below 2^31.
const FIRST_SEEDS: Range<u32> = 1..(1 << 31) - (1 << 16);
/// The share of the budget that judging the case with the longest output by itself may take.
const LONGEST_OUTPUT_SHARE: f64 = 1.0 / 5.0;
/// Guesses at the time to build a candidate. The original's build may have come from the cache.
const COMPILED_BUILD_TIME: Duration = Duration::from_millis(1500);
const INTERPRETED_BUILD_TIME: Duration = Duration::from_millis(200);

/// Verifies the candidates for one answer.
pub struct Verifier<'a> {
    original: &'a Answer,
    settings: &'a Settings,
    /// The convention under which the original passed. Every candidate must keep to it.
    convention: OnceLock<Convention>,
    /// The puzzle's corpus, and each fresh case that a candidate has failed.
    pub corpus: Vec<Case>,
    /// Cases on which luck is likely to show. A verification first judges each of them by itself,
    /// which makes the judge repeat it many times.
    suspects: Vec<Case>,
    /// Makes up for having few rounds: the order of a hash set shows only where several things are
    /// printed, so the case with the longest output is the likeliest to show it.
    longest_output: Option<TimedRepeat>,
    /// How many rounds a verification has.
    rounds: usize,
    /// How long the latest round took.
    pub round_time: Duration,
    /// How many fresh cases a verification has.
    fresh_count: usize,
    /// How long a verification that passes is expected to take.
    pub expected_time: Duration,
}

/// A case that is judged by itself, and so repeated, for no longer than `time`.
struct TimedRepeat {
    case: Case,
    time: Duration,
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

impl<'a> Verifier<'a> {
    pub fn new(original: &'a Answer, settings: &'a Settings) -> Result<Verifier<'a>> {
        Ok(Verifier {
            original,
            settings,
            corpus: original.puzzle.corpus(settings.sampling)?,
            convention: OnceLock::new(),
            suspects: Vec::new(),
            longest_output: None,
            rounds: 1,
            round_time: Duration::ZERO,
            fresh_count: 0,
            expected_time: Duration::ZERO,
        })
    }

    /// Judges the original, and from the time that takes, sizes a verification to the `budget`.
    pub fn calibrate(&mut self, budget: Duration, stop: ShouldStop) -> Result<Tested<Evidence>> {
        let source = &self.original.source.bytes;
        let puzzle = &self.original.puzzle;

        let output_lengths =
            store_expected_outputs(puzzle, &mut self.corpus, self.settings.jobs, stop)?;
        if let Tested::Rejected(rejection) = self.run_round(source, stop)? {
            return Ok(Tested::Rejected(rejection));
        }
        let wanted = self.wanted_rounds();
        self.rounds = plan::rounds(wanted, budget, self.round_time);
        if self.rounds < wanted {
            tracing::debug!(
                "fallback: {} rounds, not {wanted}, for lack of budget",
                self.rounds
            );
        }
        let build_time = match self.original.language.build {
            Some(_) => COMPILED_BUILD_TIME,
            None => INTERPRETED_BUILD_TIME,
        };
        self.expected_time = build_time + self.round_time * self.rounds as u32;
        if self.rounds < plan::SAFE_ROUNDS {
            let time = self.round_time.min(budget.mul_f64(LONGEST_OUTPUT_SHARE));
            let indexes = 0..self.corpus.len();
            let longest = indexes.min_by_key(|&index| Reverse(output_lengths[index]));
            let case = self.corpus[longest.unwrap_or(0)].clone();
            self.longest_output = Some(TimedRepeat { case, time });
            self.expected_time += time;
        }
        let mut evidence = Evidence {
            corpus_cases: self.corpus.len(),
            rounds: 1,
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

    /// Passes unless the source fails in the time given.
    fn judge_for_a_time(
        &self,
        source: &[u8],
        repeat: &TimedRepeat,
        stop: ShouldStop,
    ) -> Result<Tested<()>> {
        let started = Instant::now();
        let is_over = || stop() || started.elapsed() > repeat.time;
        let tested = self.judge(source, slice::from_ref(&repeat.case), &is_over);
        or_stopped(tested, Tested::Passed(()))
    }

    pub fn quick_check(&self) -> Result<QuickCheck<'a>> {
        let convention = self
            .convention
            .get()
            .cloned()
            .unwrap_or_else(|| Convention::plainest(self.original));
        QuickCheck::new(self.original, self.settings, convention, &self.corpus)
    }

    pub fn add_suspect(&mut self, case: Case) {
        if self.suspects.iter().all(|known| known.name != case.name) {
            self.suspects.push(case);
        }
    }

    pub fn wanted_rounds(&self) -> usize {
        plan::wanted_rounds(self.corpus.len())
    }

    /// Cuts the rounds of later verifications down to a few seconds.
    pub fn hurry(&mut self) {
        let rounds = plan::hurried_rounds(self.rounds, self.round_time);
        if rounds < self.rounds {
            tracing::debug!(
                "fallback: {rounds} rounds, not {}, after Ctrl-C",
                self.rounds
            );
            self.rounds = rounds;
        }
    }

    pub fn verify(&mut self, source: &[u8], stop: ShouldStop) -> Result<Tested<Evidence>> {
        let started = Instant::now();
        for suspect in &self.suspects {
            if let Tested::Rejected(rejection) =
                self.judge(source, slice::from_ref(suspect), stop)?
            {
                return Ok(Tested::Rejected(rejection));
            }
        }

        for _ in 0..self.rounds {
            if let Tested::Rejected(rejection) = self.run_round(source, stop)? {
                return Ok(Tested::Rejected(rejection));
            }
        }
        let fresh = fresh_cases(&self.original.puzzle, &self.corpus, self.fresh_count, stop)?;
        if let Tested::Rejected(rejection) = self.judge(source, &fresh, stop)? {
            self.corpus.extend(rejection.case().cloned());
            return Ok(Tested::Rejected(rejection));
        }
        // This comes last, since it is the only part that the end of the budget may cut short.
        if let Some(repeat) = &self.longest_output
            && let Tested::Rejected(rejection) = self.judge_for_a_time(source, repeat, stop)?
        {
            return Ok(Tested::Rejected(rejection));
        }
        self.expected_time = started.elapsed();
        Ok(Tested::Passed(Evidence {
            corpus_cases: self.corpus.len(),
            rounds: self.rounds,
            fresh_cases: fresh.len(),
        }))
    }

    /// Judges the whole corpus once.
    pub fn run_round(&mut self, source: &[u8], stop: ShouldStop) -> Result<Tested<()>> {
        let started = Instant::now();
        let tested = self.judge(source, &self.corpus, stop)?;
        if let Tested::Passed(()) = tested {
            self.round_time = started.elapsed();
        }
        Ok(tested)
    }

    /// One judging, under new hash seeds.
    fn judge(&self, source: &[u8], cases: &[Case], stop: ShouldStop) -> Result<Tested<()>> {
        self.judge_from_seed(source, cases, fastrand::u32(FIRST_SEEDS), stop)
    }

    /// One judging. This is the only place where the judge's result becomes a pass or a rejection.
    pub fn judge_from_seed(
        &self,
        source: &[u8],
        cases: &[Case],
        first_seed: u32,
        stop: ShouldStop,
    ) -> Result<Tested<()>> {
        if cases.is_empty() {
            return Ok(Tested::Passed(()));
        }
        let mut answer = self.original.clone();
        let is_candidate = source != answer.source.bytes;
        if is_candidate {
            answer = answer.with_code(source);
        }
        let settings = Settings {
            first_seed,
            convention: self.convention.get().cloned(),
            checker_failure_rejects: is_candidate,
            ..self.settings.clone()
        };
        let context = JudgeContext {
            settings: &settings,
            observer: &|_| {},
            stop,
        };
        let judgement = context.on(&answer, cases)?;
        if judgement.verdict == Verdict::Accepted {
            if let Some(convention) = judgement.convention {
                self.convention.get_or_init(|| convention);
            }
            return Ok(Tested::Passed(()));
        }
        Ok(Tested::Rejected(Rejection {
            judgement: Box::new(judgement),
            first_seed,
        }))
    }
}
