//! Divides the time that is left between searching and verifying.

use std::time::Duration;

/// The time kept back, in verifications: one that passes, and one that fails halfway.
const RESERVED_VERIFICATIONS: f64 = 1.5;
/// With spare time for more verifications than this, the search stops halfway for one.
const VERIFICATIONS_FOR_HALFWAY_STOP: u32 = 6;
/// A search that would be shorter than this share of a verification is not worth one.
const SHORTEST_SEARCH_SHARE: f64 = 0.5;
/// The share of the time left that the first search gets in any case. The first rewrites are
/// quick and save the most.
const FIRST_SEARCH_SHARE: f64 = 1.0 / 8.0;

/// With time for fewer verifications than this, one that fails would leave too little for the next.
const LAST_VERIFICATION_MARGIN: f64 = 1.2;
/// The search goes on for this many times as long as the screening before it took.
const SEARCH_PER_SCREENING: u32 = 3;

/// A further round is begun only if this many times its usual time is left.
const ROUND_TIME_MARGIN: f64 = 1.5;

/// How long to search before the next verification. Zero means that searching is over.
pub fn search_time(left: Duration, verification_time: Duration) -> Duration {
    let spare = left.saturating_sub(verification_time.mul_f64(RESERVED_VERIFICATIONS));
    if spare > verification_time * VERIFICATIONS_FOR_HALFWAY_STOP {
        spare / 2
    } else if spare > verification_time.mul_f64(SHORTEST_SEARCH_SHARE) {
        spare
    } else {
        Duration::ZERO
    }
}

/// The same, while no candidate has been tried yet.
pub fn first_search_time(left: Duration, verification_time: Duration) -> Duration {
    search_time(left, verification_time).max(left.mul_f64(FIRST_SEARCH_SHARE))
}

pub fn time_between_screenings(latest_screening: Duration) -> Duration {
    latest_screening * SEARCH_PER_SCREENING
}

pub fn is_last_verification(left: Duration, verification_time: Duration) -> bool {
    left < verification_time.mul_f64(LAST_VERIFICATION_MARGIN)
}

/// Whether the time that the search has `left` over is enough for a further round.
pub fn round_fits(left: Duration, round_time: Duration) -> bool {
    left > round_time.mul_f64(ROUND_TIME_MARGIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    #[test]
    fn time_is_kept_for_verifying() {
        assert_eq!(search_time(seconds(10), seconds(2)), seconds(7));
        assert_eq!(search_time(seconds(4), seconds(2)), Duration::ZERO);
    }

    #[test]
    fn a_long_search_stops_halfway() {
        assert_eq!(search_time(seconds(63), seconds(2)), seconds(30));
    }

    #[test]
    fn the_first_search_always_gets_some_time() {
        assert_eq!(first_search_time(seconds(8), seconds(6)), seconds(1));
    }
}
