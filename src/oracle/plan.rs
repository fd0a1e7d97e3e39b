//! Decides how much one verification does, from the time that there is for it.

use std::time::Duration;

/// The share of the budget for the corpus in one verification.
const ROUNDS_SHARE: f64 = 1.0 / 8.0;
/// A small corpus is repeated up to this many runs, since a candidate may be right by luck.
const RUNS_AGAINST_LUCK: usize = 64;

/// The share of the budget for the fresh cases of one verification.
const FRESH_SHARE: f64 = 1.0 / 8.0;
const FEWEST_FRESH_CASES: usize = 200;
const MOST_FRESH_CASES: usize = 2000;

/// How many times a verification runs the corpus, if once takes `round_time`.
pub fn rounds(budget: Duration, round_time: Duration, corpus_size: usize) -> usize {
    let affordable = how_many_fit(round_time, budget.mul_f64(ROUNDS_SHARE));
    (RUNS_AGAINST_LUCK / corpus_size).min(affordable).max(1)
}

/// How many fresh cases a verification has, if making and judging one takes `case_time`.
pub fn fresh_cases(budget: Duration, case_time: Duration) -> usize {
    how_many_fit(case_time, budget.mul_f64(FRESH_SHARE)).clamp(FEWEST_FRESH_CASES, MOST_FRESH_CASES)
}

fn how_many_fit(each: Duration, total: Duration) -> usize {
    total.div_duration_f64(each) as usize
}
