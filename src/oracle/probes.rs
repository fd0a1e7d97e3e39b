//! The few cases that every candidate is tried on. Those that reject the most, soonest, go first.

use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

use crate::judge::{Probe, QuickCheck, QuickResult};
use crate::process::{NEVER, ShouldStop};
use crate::puzzle::{Case, Data, Puzzle};

const FEWEST: usize = 6;
const MOST: usize = 200;

#[derive(Default)]
pub struct Probes {
    /// Each with the original's time on it, and how many candidates it has rejected.
    all: Vec<(Probe, Duration, u32)>,
}

impl Probes {
    /// A spread of the corpus that the original gets through in about `allowance`.
    pub fn choose(
        quick_check: &mut QuickCheck,
        (puzzle, original): (&Puzzle, &[u8]),
        corpus: &[Case],
        allowance: Duration,
    ) -> Result<Probes> {
        // The last cases are the largest. A proof will bring one in if it matters.
        let mut cases: Vec<&Case> = corpus[..corpus.len() - corpus.len() / 8].iter().collect();
        Rng::with_seed(1).shuffle(&mut cases[1..]);
        let (mut probes, started) = (Probes::default(), Instant::now());
        let mut unused = &cases[..cases.len().min(MOST)];
        while !unused.is_empty()
            && probes.cost() < allowance / 2
            && started.elapsed() < allowance * 6
        {
            let (more, rest) = unused.split_at(unused.len().min(FEWEST.max(probes.all.len() * 2)));
            probes.add(quick_check, (puzzle, original), more, NEVER)?;
            unused = rest;
        }
        while probes.all.len() > FEWEST && probes.cost() > allowance {
            probes.all.pop();
        }
        Ok(probes)
    }

    /// Returns false, and adds nothing, if the original does not pass.
    pub fn add(
        &mut self,
        quick_check: &mut QuickCheck,
        (puzzle, original): (&Puzzle, &[u8]),
        cases: &[&Case],
        stop: ShouldStop,
    ) -> Result<bool> {
        let probe = |case: &&Case| {
            let expected = puzzle.expected(case)?.map(Data::of);
            Ok(Probe {
                case: Case {
                    expected,
                    ..(*case).clone()
                },
                time_limit: None,
            })
        };
        let mut probes: Vec<Probe> = cases.iter().map(probe).collect::<Result<_>>()?;
        // The first run also pays for warming up.
        probes.insert(0, probes[0].clone());
        let QuickResult::Passed(times) = quick_check.run(original, &probes, stop)? else {
            return Ok(false);
        };
        for (probe, time) in probes.into_iter().zip(times).skip(1) {
            let time_limit = Some(time * 3 + Duration::from_millis(25));
            self.all.push((
                Probe {
                    time_limit,
                    ..probe
                },
                time,
                0,
            ));
        }
        Ok(true)
    }

    pub fn newest(&self) -> Vec<Probe> {
        self.all
            .last()
            .map(|(probe, ..)| probe.clone())
            .into_iter()
            .collect()
    }

    /// The probes in the order to try them, and for each its number for [`Probes::credit`].
    pub fn ordered(&self) -> (Vec<Probe>, Vec<usize>) {
        let mut order: Vec<usize> = (0..self.all.len()).collect();
        order.sort_by_key(|&index| {
            let (_, time, rejected) = self.all[index];
            (time + Duration::from_millis(1)) / (1 + 4 * rejected)
        });
        (
            order
                .iter()
                .map(|&index| self.all[index].0.clone())
                .collect(),
            order,
        )
    }

    pub fn credit(&mut self, number: usize) {
        self.all[number].2 += 1;
    }

    fn cost(&self) -> Duration {
        self.all.iter().map(|(_, time, _)| *time).sum()
    }
}
