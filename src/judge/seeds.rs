//! Which hash seeds a case runs under, for programs and functions alike.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Judging;

/// An answer that leans on a set's order must not pass by the luck of one hash seed.
pub const SEEDS: usize = 8;
/// A small corpus is run again under further seeds, but a slow case not for longer than this.
pub const RESEEDING_TIME: Duration = Duration::from_secs(1);

impl Judging<'_> {
    /// The hash seeds for a case. Each stretch of a large corpus gets one.
    pub(super) fn seeds(&self, index: usize) -> RangeInclusive<u32> {
        if !self.program.language().is_seeded() {
            return 1..=1;
        }
        let base = self.settings.first_seed;
        let first = (index * SEEDS / self.cases.len()) as u32 + base;
        let is_small = self.cases.len() < SEEDS;
        if is_small {
            base..=base + SEEDS as u32 - 1
        } else {
            first..=first
        }
    }
}
