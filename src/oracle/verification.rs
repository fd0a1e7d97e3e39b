//! Judges a candidate on fresh cases, and on the corpus in several rounds.

use std::cmp::Reverse;
use std::slice;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::examiner::{Examiner, Tested};
use super::expected::store_expected_outputs;
use super::fresh::{self, FreshCases};
use super::{Candidate, Depth, Evidence, or_stopped, plan};
use crate::convention::Convention;
use crate::process::{Cancelled, ShouldStop};
use crate::puzzle::Case;

/// The original is judged on this many generated cases, to learn what one costs.
const SAMPLE_SIZE: usize = 30;
/// The share of the budget that judging the case with the longest output by itself may take.
const LONGEST_OUTPUT_SHARE: f64 = 1.0 / 5.0;
/// Guesses at the time to build a candidate. The original's build may have come from the cache.
const COMPILED_BUILD_TIME: Duration = Duration::from_millis(1500);
const INTERPRETED_BUILD_TIME: Duration = Duration::from_millis(200);

/// Verifies the candidates for one answer.
pub struct Verifier<'a> {
    pub examiner: Examiner<'a>,
    /// The puzzle's corpus, the first cases of a guessed domain, and each generated case that a
    /// candidate has failed.
    pub corpus: Vec<Case>,
    fresh: FreshCases<'a>,
    /// Cases on which luck is likely to show. A verification first judges each of them by itself,
    /// which makes the judge repeat it many times.
    suspects: Vec<Case>,
    /// Makes up for having few rounds: the order of a hash set shows only where several things are
    /// printed, so the case with the longest output is the likeliest to show it.
    longest_output: Option<TimedRepeat>,
    /// The latest screening that passed. A full verification of its candidate goes on from there.
    screened: Option<Screened>,
    /// How many rounds a full verification has.
    rounds: usize,
    /// How long the latest round took.
    pub round_time: Duration,
    /// How long a screening that passes is expected to take.
    pub screening_time: Duration,
}

struct Screened {
    candidate: Candidate,
    fresh_cases: usize,
}

/// A case that is judged by itself, and so repeated, for no longer than `time`.
struct TimedRepeat {
    case: Case,
    time: Duration,
}

/// The original, under the convention that it has passed with, and what it has passed.
pub struct Calibrated {
    pub original: Candidate,
    pub evidence: Evidence,
}

/// Goes on with what a test gave if it passed, and else returns its rejection.
macro_rules! passed {
    ($tested:expr) => {
        match $tested {
            Tested::Passed(value) => value,
            Tested::Rejected(rejection) => return Ok(Tested::Rejected(rejection)),
        }
    };
}

impl<'a> Verifier<'a> {
    pub fn new(examiner: Examiner<'a>, corpus: Vec<Case>, fresh: FreshCases<'a>) -> Verifier<'a> {
        Verifier {
            examiner,
            corpus,
            fresh,
            suspects: Vec::new(),
            longest_output: None,
            screened: None,
            rounds: 1,
            round_time: Duration::ZERO,
            screening_time: Duration::ZERO,
        }
    }

    /// Judges the original, and from the time that takes, sizes a verification to the `budget`.
    /// Without a `convention`, the judge looks for the original's own.
    pub fn calibrate(
        &mut self,
        convention: Option<&Convention>,
        budget: Duration,
        stop: ShouldStop,
    ) -> Result<Tested<Calibrated>> {
        let answer = self.examiner.original;
        let jobs = self.examiner.settings.jobs;
        let output_lengths = store_expected_outputs(&answer.puzzle, &mut self.corpus, jobs, stop)?;

        let started = Instant::now();
        let source = answer.source.bytes.clone();
        let convention =
            passed!(
                self.examiner
                    .judge_source(&source, convention, &self.corpus, stop)?
            );
        self.round_time = started.elapsed();
        let original = Candidate {
            source,
            convention: Arc::new(convention),
        };
        self.plan_rounds(budget, &output_lengths);

        let build_time = match answer.language.build {
            Some(_) => COMPILED_BUILD_TIME,
            None => INTERPRETED_BUILD_TIME,
        };
        self.screening_time = build_time + self.round_time;
        let fresh_cases = passed!(self.plan_fresh_cases(&original, budget, stop)?);
        let evidence = self.evidence(1, fresh_cases);
        Ok(Tested::Passed(Calibrated { original, evidence }))
    }

    fn plan_rounds(&mut self, budget: Duration, output_lengths: &[usize]) {
        let wanted = self.wanted_rounds();
        self.rounds = plan::rounds(wanted, budget, self.round_time);
        if self.rounds < wanted {
            tracing::debug!(
                "fallback: {} rounds, not {wanted}, for lack of budget",
                self.rounds
            );
        }
        let time = self.round_time.min(budget.mul_f64(LONGEST_OUTPUT_SHARE));
        let indexes = 0..self.corpus.len();
        let longest = indexes.min_by_key(|&index| Reverse(output_lengths[index]));
        self.longest_output = longest.map(|index| TimedRepeat {
            case: self.corpus[index].clone(),
            time,
        });
    }

    /// Judges the original on some fresh cases, and returns how many those were.
    fn plan_fresh_cases(
        &mut self,
        original: &Candidate,
        budget: Duration,
        stop: ShouldStop,
    ) -> Result<Tested<usize>> {
        let started = Instant::now();
        match &mut self.fresh {
            FreshCases::None => Ok(Tested::Passed(0)),
            FreshCases::Generated(count) => {
                let puzzle = &self.examiner.original.puzzle;
                let sample = fresh::generated(puzzle, &self.corpus, SAMPLE_SIZE, stop)?;
                passed!(self.examiner.judge(original, &sample, stop)?);
                let case_time = started.elapsed() / SAMPLE_SIZE as u32;
                *count = plan::fresh_cases(budget, case_time);
                self.screening_time += case_time * *count as u32;
                Ok(Tested::Passed(sample.len()))
            }
            FreshCases::Solved(solved) => {
                passed!(self.examiner.judge(original, &solved.kept, stop)?);
                self.screening_time += started.elapsed();
                Ok(Tested::Passed(solved.kept.len()))
            }
        }
    }

    /// How long a full verification that passes is expected to take.
    pub fn full_time(&self) -> Duration {
        let repeat = self.longest_output.as_ref();
        let repeat_time = repeat.map_or(Duration::ZERO, |repeat| repeat.time);
        self.screening_time + self.round_time * (self.rounds as u32 - 1) + repeat_time
    }

    pub fn add_suspect(&mut self, case: Case) {
        self.screened = None;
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

    pub fn verify(
        &mut self,
        candidate: &Candidate,
        depth: Depth,
        stop: ShouldStop,
    ) -> Result<Tested<Evidence>> {
        let fresh_cases = match &self.screened {
            Some(screened) if screened.candidate == *candidate => screened.fresh_cases,
            _ => passed!(self.screen(candidate, stop)?),
        };
        if depth == Depth::Screening {
            return Ok(Tested::Passed(self.evidence(1, fresh_cases)));
        }
        let needed = self.rounds.min(plan::FEWEST_ROUNDS);
        for _ in 1..needed {
            passed!(self.run_round(candidate, stop)?);
        }
        // The end of the budget may cut the rest short.
        if let Some(repeat) = &self.longest_output {
            passed!(self.judge_for_a_time(candidate, repeat, stop)?);
        }
        for done in needed..self.rounds {
            match self.run_round(candidate, stop) {
                Err(error) if error.is::<Cancelled>() => {
                    return Ok(Tested::Passed(self.evidence(done, fresh_cases)));
                }
                tested => passed!(tested?),
            }
        }
        Ok(Tested::Passed(self.evidence(self.rounds, fresh_cases)))
    }

    /// Judges every case once, and returns how many of them were fresh.
    fn screen(&mut self, candidate: &Candidate, stop: ShouldStop) -> Result<Tested<usize>> {
        let started = Instant::now();
        for suspect in &self.suspects {
            passed!(
                self.examiner
                    .judge(candidate, slice::from_ref(suspect), stop)?
            );
        }
        passed!(self.run_round(candidate, stop)?);
        let puzzle = &self.examiner.original.puzzle;
        let fresh = self.fresh.next(puzzle, &self.corpus, stop)?;
        if let Tested::Rejected(rejection) = self.examiner.judge(candidate, &fresh, stop)? {
            if let FreshCases::Generated(_) = self.fresh {
                self.corpus.extend(rejection.case().cloned());
            }
            return Ok(Tested::Rejected(rejection));
        }
        let cases = [&self.corpus[..], &fresh].concat();
        passed!(self.examiner.judge_as_run_would(candidate, &cases, stop)?);
        self.screened = Some(Screened {
            candidate: candidate.clone(),
            fresh_cases: fresh.len(),
        });
        self.screening_time = started.elapsed();
        Ok(Tested::Passed(fresh.len()))
    }

    /// Judges the whole corpus once.
    pub fn run_round(&mut self, candidate: &Candidate, stop: ShouldStop) -> Result<Tested<()>> {
        let started = Instant::now();
        passed!(self.examiner.judge(candidate, &self.corpus, stop)?);
        self.round_time = started.elapsed();
        Ok(Tested::Passed(()))
    }

    /// Passes unless the candidate fails in the time given.
    fn judge_for_a_time(
        &self,
        candidate: &Candidate,
        repeat: &TimedRepeat,
        stop: ShouldStop,
    ) -> Result<Tested<()>> {
        let started = Instant::now();
        let is_over = || stop() || started.elapsed() > repeat.time;
        let cases = slice::from_ref(&repeat.case);
        let tested = self.examiner.judge(candidate, cases, &is_over);
        or_stopped(tested, Tested::Passed(()))
    }

    fn evidence(&self, rounds: usize, fresh_cases: usize) -> Evidence {
        let mut evidence = Evidence {
            corpus_cases: self.corpus.len(),
            rounds,
            fresh_cases,
            ..Evidence::default()
        };
        if let FreshCases::Solved(solved) = &self.fresh {
            evidence.passed_over = solved.solver.passed_over;
            evidence.covers_domain = solved.solver.has_seen_all();
        }
        evidence
    }
}
