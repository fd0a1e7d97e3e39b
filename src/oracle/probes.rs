//! The few cases that the quick check runs. Those that are fast and often reject run first.

use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

use crate::answer::Answer;
use crate::judge::{Probe, QuickCheck, QuickResult};
use crate::process::{NEVER, ShouldStop};
use crate::puzzle::{Case, Data};

const FEWEST_PROBES: usize = 6;
const MOST_PROBES: usize = 200;
/// The share of the corpus, at its end, that is not chosen from. Those cases are the largest.
const SKIPPED_SHARE: f64 = 1.0 / 8.0;
/// Choosing stops once it has taken this many times what the probes may take together.
const CHOOSING_TIME_FACTOR: u32 = 6;

/// On each probe a candidate gets this many times the original's time, and the margin on top.
const TIME_LIMIT_FACTOR: u32 = 3;
const TIME_LIMIT_MARGIN: Duration = Duration::from_millis(25);

/// What running any probe costs, apart from the answer's own time.
const OVERHEAD: Duration = Duration::from_millis(1);
/// How much each rejection moves a probe forward, against a weight of 1 for a new probe.
const REJECTION_WEIGHT: u32 = 4;

/// The probes of one answer.
#[derive(Default)]
pub struct Probes {
    records: Vec<ProbeRecord>,
}

/// A probe, and what is known of it.
struct ProbeRecord {
    probe: Probe,
    original_time: Duration,
    /// How many candidates have failed it.
    rejections: u32,
}

/// All the probes, in the order that one check runs them.
pub struct ProbeOrder {
    pub probes: Vec<Probe>,
    /// For each of them, its index in [`Probes::records`].
    record_indexes: Vec<usize>,
}

impl Probes {
    /// Picks cases from all over the corpus, as many as the original runs in about `allowance`.
    pub fn choose(
        quick_check: &mut QuickCheck,
        original: &Answer,
        corpus: &[Case],
        allowance: Duration,
    ) -> Result<Probes> {
        let skipped = (corpus.len() as f64 * SKIPPED_SHARE) as usize;
        let mut cases = corpus[..corpus.len() - skipped].to_vec();
        // The first case stays first: it is usually the smallest.
        Rng::with_seed(1).shuffle(&mut cases[1..]);
        cases.truncate(MOST_PROBES);

        let started = Instant::now();
        let mut probes = Probes::default();
        let mut unused = cases.as_slice();
        // Each batch is twice as large as all before it, and may well take as long as they did.
        while !unused.is_empty()
            && probes.total_time() < allowance / 2
            && started.elapsed() < allowance * CHOOSING_TIME_FACTOR
        {
            let batch_size = FEWEST_PROBES.max(probes.records.len() * 2);
            let (batch, rest) = unused.split_at(batch_size.min(unused.len()));
            probes.add(quick_check, original, batch, NEVER)?;
            unused = rest;
        }
        while probes.records.len() > FEWEST_PROBES && probes.total_time() > allowance {
            probes.records.pop();
        }
        Ok(probes)
    }

    /// Times the original on `cases`, makes probes of them, and returns those.
    /// If the original fails one of them in the quick check, none is added.
    pub fn add(
        &mut self,
        quick_check: &mut QuickCheck,
        original: &Answer,
        cases: &[Case],
        stop: ShouldStop,
    ) -> Result<Vec<Probe>> {
        let mut probes = Vec::new();
        for case in cases {
            let expected = original.puzzle.expected(case)?.map(Data::of);
            probes.push(Probe {
                case: Case {
                    expected,
                    ..case.clone()
                },
                time_limit: None,
            });
        }
        // The first run is slower than the others, so its case runs twice.
        let with_warm_up = [&probes[..1], &probes].concat();
        let result = quick_check.run(&original.source.bytes, &with_warm_up, stop)?;
        let QuickResult::Passed(times) = result else {
            tracing::debug!("fallback: no new probes, since the original fails their quick check");
            return Ok(Vec::new());
        };
        for (probe, &original_time) in probes.iter_mut().zip(&times[1..]) {
            probe.time_limit = Some(original_time * TIME_LIMIT_FACTOR + TIME_LIMIT_MARGIN);
            self.records.push(ProbeRecord {
                probe: probe.clone(),
                original_time,
                rejections: 0,
            });
        }
        Ok(probes)
    }

    pub fn order(&self) -> ProbeOrder {
        let mut record_indexes: Vec<usize> = (0..self.records.len()).collect();
        record_indexes.sort_by_key(|&index| self.records[index].time_per_rejection());
        let probes = record_indexes
            .iter()
            .map(|&index| self.records[index].probe.clone())
            .collect();
        ProbeOrder {
            probes,
            record_indexes,
        }
    }

    /// Notes that a candidate failed the probe at `position` in `order`.
    pub fn count_rejection(&mut self, order: &ProbeOrder, position: usize) {
        self.records[order.record_indexes[position]].rejections += 1;
    }

    fn total_time(&self) -> Duration {
        self.records.iter().map(|record| record.original_time).sum()
    }
}

impl ProbeRecord {
    fn time_per_rejection(&self) -> Duration {
        (self.original_time + OVERHEAD) / (1 + REJECTION_WEIGHT * self.rejections)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(name: &str, milliseconds: u64) -> ProbeRecord {
        ProbeRecord {
            probe: Probe {
                case: Case::of(name),
                time_limit: None,
            },
            original_time: Duration::from_millis(milliseconds),
            rejections: 0,
        }
    }

    #[test]
    fn a_fast_probe_runs_first_until_a_slow_one_rejects() {
        let mut probes = Probes {
            records: vec![record("slow", 9), record("fast", 3)],
        };
        let order = probes.order();
        assert_eq!(order.probes[0].case.name, "fast");
        probes.count_rejection(&order, 1);
        assert_eq!(probes.order().probes[0].case.name, "slow");
    }
}
