//! How much a fork may use, and still be sure to pass its limits in a plain start too.

use std::time::Duration;

use crate::process::{Limits, MB, Usage};

/// A fork that runs for long wastes that time if it must start plainly after all. It gets this
/// many times what a start takes, and at least [`LEAST_PATIENCE`].
const PATIENCE_IN_STARTS: u32 = 3;
const LEAST_PATIENCE: Duration = Duration::from_millis(150);
/// A fork and its server may together use this fraction of the time limit.
const TIME_DIVISOR: u32 = 2;
/// A fork whose memory is only sampled may use this fraction of the limit.
const SAMPLED_MEMORY_DIVISOR: u64 = 3;
/// Such a fork needs this much to spare, which it cannot use up between two samples.
const SAMPLED_MEMORY_MARGIN: u64 = 64 * MB;

/// What is known of the cost of starting a program.
pub struct StartCost {
    /// What the server used before its first fork. It is charged to each case.
    pub server: Usage,
    /// The CPU time of the first plain start, or zero before there was one.
    pub first_plain_start: Duration,
    /// Whether the server reports the exact peak of each fork.
    pub is_peak_exact: bool,
}

impl StartCost {
    /// The limits for a fork, or the reason why the case's `limits` leave no room for one.
    pub fn fork_limits(&self, limits: &Limits) -> Result<Limits, &'static str> {
        let start = self.server.cpu.max(self.first_plain_start);
        let patience = LEAST_PATIENCE.max(start * PATIENCE_IN_STARTS);
        let time_left = (limits.time / TIME_DIVISOR).saturating_sub(self.server.cpu);
        if time_left.is_zero() {
            return Err("starting takes much of the time limit");
        }
        let mut memory = limits.memory.saturating_sub(self.server.memory);
        if !self.is_peak_exact {
            memory = memory
                .saturating_sub(SAMPLED_MEMORY_MARGIN)
                .min(limits.memory / SAMPLED_MEMORY_DIVISOR);
        }
        // A fork begins with the server's pages.
        if memory <= self.server.memory {
            return Err("the memory limit is too small to measure in a fork");
        }
        let time = patience.min(time_left);
        Ok(Limits {
            time,
            wall: time,
            memory,
            ..*limits
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(milliseconds: u64, megabytes: u64) -> StartCost {
        StartCost {
            server: Usage {
                cpu: Duration::from_millis(milliseconds),
                memory: megabytes * MB,
            },
            first_plain_start: Duration::ZERO,
            is_peak_exact: true,
        }
    }

    fn allowed(cost: &StartCost) -> Option<Limits> {
        let limits = Limits::new(Duration::from_secs(4), 120 * MB);
        cost.fork_limits(&limits).ok()
    }

    fn milliseconds(cost: &StartCost) -> Option<u128> {
        Some(allowed(cost)?.time.as_millis())
    }

    #[test]
    fn a_slow_starter_gets_more_time() {
        assert_eq!(milliseconds(&cost(10, 1)), Some(150));
        assert_eq!(milliseconds(&cost(200, 1)), Some(600));
        let slow_answer = StartCost {
            first_plain_start: Duration::from_millis(300),
            ..cost(10, 1)
        };
        assert_eq!(milliseconds(&slow_answer), Some(900));
    }

    #[test]
    fn the_time_of_the_server_is_charged() {
        assert_eq!(milliseconds(&cost(1500, 1)), Some(500));
        assert_eq!(milliseconds(&cost(2000, 1)), None);
    }

    #[test]
    fn the_memory_of_the_server_is_charged() {
        let megabytes = |cost| allowed(&cost).map(|limits| limits.memory / MB);
        let sampled = |megabytes| StartCost {
            is_peak_exact: false,
            ..cost(10, megabytes)
        };
        assert_eq!(megabytes(cost(10, 50)), Some(70));
        assert_eq!(megabytes(cost(10, 60)), None);
        assert_eq!(megabytes(sampled(10)), Some(40));
        assert_eq!(megabytes(sampled(20)), Some(36));
        assert_eq!(megabytes(sampled(30)), None);
    }
}
