//! Decides how much one verification does, from the time that there is for it.

use std::time::Duration;

/// The share of the budget for the rounds of one verification.
const ROUNDS_SHARE: f64 = 1.0 / 8.0;
/// The larger share that they may take to reach [`SAFE_ROUNDS`].
const LARGEST_ROUNDS_SHARE: f64 = 1.0 / 4.0;
/// A round that takes more of the budget than this is run only once.
const SLOW_ROUND_SHARE: f64 = 0.5;
/// After Ctrl-C, the rounds get this long.
const HURRIED_ROUNDS_TIME: Duration = Duration::from_secs(5);

pub const FEWEST_ROUNDS: usize = 2;
/// With fewer rounds than this, a candidate that is right by luck has a fair chance.
const SAFE_ROUNDS: usize = 8;
const MOST_ROUNDS: usize = 32;
/// The judge repeats a small corpus within each round, so that needs only this many rounds a case.
const ROUNDS_PER_CASE: usize = 2;

/// The share of the budget for the fresh cases of one verification.
const FRESH_SHARE: f64 = 1.0 / 8.0;
const FEWEST_FRESH_CASES: usize = 200;
const MOST_FRESH_CASES: usize = 2000;

/// How many rounds a corpus gets if there is time for all of them.
pub fn wanted_rounds(corpus_size: usize) -> usize {
    (corpus_size * ROUNDS_PER_CASE).clamp(SAFE_ROUNDS, MOST_ROUNDS)
}

/// How many of the `wanted` rounds a verification has, if one takes `round_time`.
pub fn rounds(wanted: usize, budget: Duration, round_time: Duration) -> usize {
    if round_time > budget.mul_f64(SLOW_ROUND_SHARE) {
        return 1;
    }
    let usual = how_many_fit(round_time, budget.mul_f64(ROUNDS_SHARE));
    let stretched = how_many_fit(round_time, budget.mul_f64(LARGEST_ROUNDS_SHARE));
    usual
        .max(stretched.min(SAFE_ROUNDS))
        .clamp(FEWEST_ROUNDS, wanted)
}

/// How many of the `planned` rounds are left for a user who is waiting after Ctrl-C.
pub fn hurried_rounds(planned: usize, round_time: Duration) -> usize {
    how_many_fit(round_time, HURRIED_ROUNDS_TIME)
        .max(FEWEST_ROUNDS)
        .min(planned)
}

/// How many fresh cases a verification has, if making and judging one takes `case_time`.
pub fn fresh_cases(budget: Duration, case_time: Duration) -> usize {
    how_many_fit(case_time, budget.mul_f64(FRESH_SHARE)).clamp(FEWEST_FRESH_CASES, MOST_FRESH_CASES)
}

fn how_many_fit(each: Duration, total: Duration) -> usize {
    total.div_duration_f64(each) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rounds_follow_the_budget() {
        let rounds_in = |seconds| rounds(32, Duration::from_secs(seconds), Duration::from_secs(1));
        assert_eq!(
            [1, 3, 20, 40, 160, 999].map(rounds_in),
            [1, 2, 5, 8, 20, 32]
        );
    }

    #[test]
    fn a_small_corpus_needs_fewer_rounds() {
        assert_eq!([1, 9, 16, 1001].map(wanted_rounds), [8, 18, 32, 32]);
    }

    #[test]
    fn hurrying_never_adds_a_round() {
        assert_eq!(hurried_rounds(32, Duration::from_secs(1)), 5);
        assert_eq!(hurried_rounds(32, Duration::from_secs(9)), 2);
        assert_eq!(hurried_rounds(1, Duration::from_secs(9)), 1);
    }
}
