//! The few cases that the quick check runs. Those that are fast and often reject run first.

use std::slice;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

use super::Candidate;
use crate::judge::{Probe, QuickCheck, QuickResult};
use crate::process::{NEVER, ShouldStop};
use crate::puzzle::{Case, Data, Puzzle};

const FEWEST_PROBES: usize = 6;
const MOST_PROBES: usize = 300;
/// The share of the corpus, at its end, that is not chosen from. Those cases are the largest.
const SKIPPED_SHARE: f64 = 1.0 / 8.0;
/// Choosing stops once it has taken this many times what the probes may take together.
const CHOOSING_TIME_FACTOR: u32 = 6;

/// On each probe a candidate gets this many times the original's time, and the margin on top.
const TIME_LIMIT_FACTOR: u32 = 3;
const TIME_LIMIT_MARGIN: Duration = Duration::from_millis(3);

/// What running any probe costs, apart from the answer's own time.
const OVERHEAD: Duration = Duration::from_millis(1);
/// How much each rejection moves a probe forward, against a weight of 1 for a new probe.
const REJECTION_WEIGHT: u32 = 4;

/// The probes of one answer.
#[derive(Default)]
pub struct Probes {
    records: Vec<ProbeRecord>,
    /// `None` once it may be out of date.
    order: Option<Arc<ProbeOrder>>,
}

/// A probe, and what is known of it.
struct ProbeRecord {
    probe: Arc<Probe>,
    original_time: Duration,
    /// How many candidates have failed it.
    rejections: u32,
}

/// All the probes, in the order that one check runs them.
pub struct ProbeOrder {
    pub probes: Vec<Arc<Probe>>,
    /// For each of them, its index in [`Probes::records`].
    record_indexes: Vec<usize>,
}

impl Probes {
    /// Picks cases from all over the corpus, as many as the original runs in about `allowance`.
    pub fn choose(
        quick_check: &mut QuickCheck,
        puzzle: &Puzzle,
        original: &Candidate,
        corpus: &[Case],
        allowance: Duration,
    ) -> Result<Probes> {
        let skipped = (corpus.len() as f64 * SKIPPED_SHARE) as usize;
        let mut cases = corpus[..corpus.len() - skipped].to_vec();
        // The first case stays first: it is usually the smallest. A challenge's author picked all
        // of the pasted ones.
        let pasted = puzzle.pasted.as_ref();
        let picked = pasted.map_or(1, |file| file.contents.cases.len());
        let picked = picked.min(cases.len());
        Rng::with_seed(1).shuffle(&mut cases[picked..]);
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
            probes.add(quick_check, puzzle, original, batch, NEVER)?;
            unused = rest;
        }
        while probes.records.len() > FEWEST_PROBES && probes.total_time() > allowance {
            let indexes = 0..probes.records.len();
            let slowest = indexes.max_by_key(|&index| probes.records[index].original_time);
            probes.records.remove(slowest.unwrap_or_default());
        }
        Ok(probes)
    }

    /// Times the original on `cases`, makes probes of them, and returns those.
    /// If the original fails one of them in the quick check, none is added.
    pub fn add(
        &mut self,
        quick_check: &mut QuickCheck,
        puzzle: &Puzzle,
        original: &Candidate,
        cases: &[Case],
        stop: ShouldStop,
    ) -> Result<Vec<Arc<Probe>>> {
        let mut probes = Vec::new();
        for case in cases {
            let expected = puzzle.expected(case)?.map(Data::of);
            probes.push(Arc::new(Probe {
                case: Case {
                    expected,
                    ..case.clone()
                },
                time_limit: None,
            }));
        }
        // The first run is slower than the others, so its case runs twice.
        let with_warm_up = [&probes[..1], &probes].concat();
        let conventions = slice::from_ref(&original.convention);
        let result = quick_check.run(&original.source, conventions, &with_warm_up, stop)?;
        let QuickResult::Passed { times, .. } = result else {
            tracing::debug!("fallback: no new probes, since the original fails their quick check");
            return Ok(Vec::new());
        };
        for (probe, &original_time) in probes.iter_mut().zip(&times[1..]) {
            let time_limit = original_time * TIME_LIMIT_FACTOR + TIME_LIMIT_MARGIN;
            Arc::make_mut(probe).time_limit = Some(time_limit);
            self.records.push(ProbeRecord {
                probe: probe.clone(),
                original_time,
                rejections: 0,
            });
        }
        self.order = None;
        Ok(probes)
    }

    /// Moves the newest probe forward, since it has rejected a candidate that passed all the others.
    pub fn favour_newest(&mut self) {
        if let Some(record) = self.records.last_mut() {
            record.rejections += 1;
        }
        self.order = None;
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.records.iter().map(|record| &record.probe.case)
    }

    pub fn order(&mut self) -> Arc<ProbeOrder> {
        let records = &self.records;
        let sort = || {
            let mut record_indexes: Vec<usize> = (0..records.len()).collect();
            record_indexes.sort_by_cached_key(|&index| records[index].time_per_rejection());
            let probes = record_indexes
                .iter()
                .map(|&index| records[index].probe.clone())
                .collect();
            Arc::new(ProbeOrder {
                probes,
                record_indexes,
            })
        };
        self.order.get_or_insert_with(sort).clone()
    }

    /// Notes that a candidate failed the probe at `position` in `order`.
    pub fn count_rejection(&mut self, order: &ProbeOrder, position: usize) {
        self.records[order.record_indexes[position]].rejections += 1;
        if position > 0 {
            self.order = None;
        }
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
            probe: Arc::new(Probe {
                case: Case::of(name),
                time_limit: None,
            }),
            original_time: Duration::from_millis(milliseconds),
            rejections: 0,
        }
    }

    #[test]
    fn a_fast_probe_runs_first_until_a_slow_one_rejects() {
        let mut probes = Probes {
            records: vec![record("slow", 9), record("fast", 3)],
            order: None,
        };
        let order = probes.order();
        assert_eq!(order.probes[0].case.name, "fast");
        probes.count_rejection(&order, 1);
        assert_eq!(probes.order().probes[0].case.name, "slow");
    }
}
