//! How much a process may use.

use std::time::Duration;

use super::inherited::InheritedLimits;

pub const KB: u64 = 1 << 10;
/// As on online judges, a megabyte is 2^20 bytes.
pub const MB: u64 = 1 << 20;

/// The cap on standard output, on standard error and on each file that an answer writes.
pub const OUTPUT_LIMIT: u64 = 64 * MB;

/// The wall limit is this many times the CPU limit, plus [`WALL_GRACE`].
const WALL_FACTOR: u32 = 2;
const WALL_GRACE: Duration = Duration::from_secs(1);
/// How much of its CPU limit a process may use before it is killed.
const KILL_AFTER_PERCENT: u32 = 150;

/// The stack that Linux gives by default.
const SMALLEST_STACK: u64 = 8 * MB;
/// Under a small memory limit, the stack is this many times the limit, up to [`MEDIUM_STACK`].
const SMALL_STACK_FACTOR: u64 = 2;
const MEDIUM_STACK: u64 = 512 * MB;
/// Under a large memory limit, the stack is this much of the limit.
const LARGE_STACK_PERCENT: u64 = 75;

/// A kind of limit that a run can exceed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

/// What one run, or one request to a server, may use.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// CPU time plus time asleep. Time spent waiting for a core does not count.
    pub wall: Duration,
    /// Peak resident bytes of any one process.
    pub memory: u64,
    /// The bytes in any one stream or file.
    pub output: u64,
    /// An answer that prints for ever is stopped, as a success, once it has printed this many numbers.
    pub enough_numbers: Option<usize>,
}

impl Limits {
    pub fn new(time: Duration, memory: u64) -> Limits {
        Limits {
            time,
            wall: time * WALL_FACTOR + WALL_GRACE,
            memory,
            output: OUTPUT_LIMIT,
            enough_numbers: None,
        }
    }

    pub fn with_time_at_most(self, most: Duration) -> Limits {
        let shorter = Limits::new(self.time.min(most), self.memory);
        Limits {
            time: shorter.time,
            wall: shorter.wall,
            ..self
        }
    }

    /// The CPU time at which a process is killed. It is above the limit, so that a run that is a
    /// little too slow can be told from one that is far too slow.
    pub fn kill_after(&self) -> Duration {
        self.time * KILL_AFTER_PERCENT / 100
    }

    /// The size of the stack: as much of the wanted size as golfcheck's own limits allow.
    pub fn stack(&self) -> u64 {
        self.stack_under(InheritedLimits::of_this_process())
    }

    pub(super) fn stack_under(&self, inherited: &InheritedLimits) -> u64 {
        self.wanted_stack().min(inherited.largest_stack())
    }

    /// It is above a small memory limit, so that runaway recursion is a memory verdict. It is below
    /// a large one, since a golfed answer may end in a stack overflow on purpose.
    pub(super) fn wanted_stack(&self) -> u64 {
        let for_small_limit = self
            .memory
            .saturating_mul(SMALL_STACK_FACTOR)
            .min(MEDIUM_STACK);
        let for_large_limit = self.memory.saturating_mul(LARGE_STACK_PERCENT) / 100;
        for_small_limit.max(for_large_limit).max(SMALLEST_STACK)
    }

    /// The limit that was exceeded. Of several, memory is blamed first and time last.
    pub(super) fn exceeded(&self, memory: u64, output: u64, out_of_time: bool) -> Option<Limit> {
        if memory > self.memory {
            Some(Limit::Memory)
        } else if output > self.output {
            Some(Limit::Output)
        } else {
            out_of_time.then_some(Limit::Time)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_memory(megabytes: u64) -> Limits {
        Limits::new(Duration::from_secs(2), megabytes * MB)
    }

    #[test]
    fn the_other_times_follow_from_the_cpu_limit() {
        assert_eq!(with_memory(64).wall, Duration::from_secs(5));
        assert_eq!(with_memory(64).kill_after(), Duration::from_secs(3));
    }

    #[test]
    fn the_stack_is_above_a_small_memory_limit_and_below_a_large_one() {
        for (memory, stack) in [(1, 8), (64, 128), (512, 512), (2048, 1536)] {
            assert_eq!(
                with_memory(memory).stack_under(&InheritedLimits::NONE),
                stack * MB
            );
        }
    }

    #[test]
    fn the_stack_fits_the_inherited_limits() {
        let mut inherited = InheritedLimits::NONE;
        inherited.address_space = InheritedLimits::fixed(3200 * MB);
        assert_eq!(with_memory(512).stack_under(&inherited), 100 * MB);
        inherited.data = InheritedLimits::fixed(1600 * MB);
        assert_eq!(with_memory(512).stack_under(&inherited), 50 * MB);
        inherited.stack = InheritedLimits::fixed(8 * MB);
        assert_eq!(with_memory(512).stack_under(&inherited), 8 * MB);
    }

    #[test]
    fn memory_is_blamed_first_and_time_last() {
        let limits = with_memory(1);
        assert_eq!(
            limits.exceeded(MB + 1, OUTPUT_LIMIT + 1, true),
            Some(Limit::Memory)
        );
        assert_eq!(
            limits.exceeded(MB, OUTPUT_LIMIT + 1, true),
            Some(Limit::Output)
        );
        assert_eq!(limits.exceeded(MB, OUTPUT_LIMIT, true), Some(Limit::Time));
        assert_eq!(limits.exceeded(MB, OUTPUT_LIMIT, false), None);
    }
}
