//! How much a process may use.

use std::time::Duration;

/// As on online judges, a megabyte is 2^20 bytes.
pub const MB: u64 = 1 << 20;

/// The cap on standard output, on standard error and on each file that an answer writes.
pub const OUTPUT_LIMIT: u64 = 64 * MB;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// The backstop, for a process that sleeps.
    pub wall: Duration,
    /// Peak resident bytes of any one process.
    pub memory: u64,
    pub output: u64,
}

impl Limits {
    pub fn new(time: Duration, memory: u64) -> Limits {
        Limits {
            time,
            wall: time * 2 + Duration::from_secs(1),
            memory,
            output: OUTPUT_LIMIT,
        }
    }

    /// A process may run on until here, which tells a borderline case from a hopeless one.
    pub fn kill_after(&self) -> Duration {
        self.time * 3 / 2
    }

    /// Above a small memory limit, so that runaway recursion is a memory verdict. Below a
    /// large one, since a golfed answer may end in a stack overflow on purpose.
    pub fn stack(&self) -> u64 {
        (self.memory * 2)
            .min((self.memory / 4 * 3).max(512 * MB))
            .max(8 * MB)
    }

    /// The limit that is blamed where several were passed.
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
