//! Watches the clock and Ctrl-C, and picks what to do next: search, screen or verify.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::search::{Search, Stops, VerifyResult};
use super::{ShrinkEvent, ShrinkResult, schedule};
use crate::oracle::{Depth, JudgeOracle};
use crate::process::interrupt;

/// A search under way.
pub struct Driver<'s, 'o> {
    search: Search<'s>,
    oracle: Box<JudgeOracle<'o>>,
    observer: &'s dyn Fn(ShrinkEvent),
    deadline: Instant,
    /// Whether Ctrl-C has been pressed once.
    interrupted: bool,
}

impl<'s, 'o> Driver<'s, 'o> {
    pub fn new(
        search: Search<'s>,
        oracle: Box<JudgeOracle<'o>>,
        observer: &'s dyn Fn(ShrinkEvent),
        deadline: Instant,
    ) -> Self {
        Driver {
            search,
            oracle,
            observer,
            deadline,
            interrupted: false,
        }
    }

    pub fn run(mut self) -> Result<ShrinkResult> {
        let _catches_ctrl_c = interrupt::Deferral::start();
        let deadline = self.deadline;
        let is_late = || Instant::now() > deadline;
        loop {
            let search_time = self.search_time();
            if !search_time.is_zero() {
                if let VerifyResult::OriginalFails(judgement) = self.search_for(search_time)? {
                    return Ok(ShrinkResult::OriginalFails(judgement));
                }
                self.take_first_interrupt();
            }
            let result = if !self.search.history().is_best_verified() {
                let full_time = self.oracle.verification_time(Depth::Full);
                if !self.interrupted && schedule::is_last_verification(self.time_left(), full_time)
                {
                    self.search.drop_unscreened();
                }
                self.search
                    .verify_best(Depth::Full, &mut *self.oracle, &is_late)?
            } else if !search_time.is_zero() {
                continue;
            } else if self.has_time_for_another_round() {
                self.search.add_round(&mut *self.oracle, &is_late)?
            } else {
                break;
            };
            match result {
                VerifyResult::Settled => {}
                VerifyResult::Stopped if self.take_first_interrupt() => {}
                VerifyResult::Stopped => break,
                VerifyResult::OriginalFails(judgement) => {
                    return Ok(ShrinkResult::OriginalFails(judgement));
                }
            }
        }
        interrupt::dismiss();
        Ok(ShrinkResult::Shrunk(self.search.finish()))
    }

    /// Searches, and now and then screens the best version.
    fn search_for(&mut self, time: Duration) -> Result<VerifyResult> {
        let mut end = Instant::now() + time;
        let mut latest_screening = self.oracle.verification_time(Depth::Screening);
        loop {
            let stop = move || Instant::now() > end || interrupt::requested();
            let due = Instant::now() + schedule::time_between_screenings(latest_screening);
            let usual_time = self.oracle.verification_time(Depth::Screening);
            let is_due = || Instant::now() > due && Instant::now() + usual_time < end;
            let stops = Stops {
                at_once: &stop,
                for_screening: &is_due,
            };
            let started = Instant::now();
            self.search.run(&mut *self.oracle, stops)?;
            tracing::debug!("seconds of search: {:.3}", started.elapsed().as_secs_f64());
            if stop() || self.search.is_exhausted() {
                return Ok(VerifyResult::Settled);
            }
            let started = Instant::now();
            match self
                .search
                .verify_best(Depth::Screening, &mut *self.oracle, &stop)?
            {
                VerifyResult::Settled => latest_screening = started.elapsed(),
                result => return Ok(result),
            }
            // A candidate may be much slower than the original, so that more time must be kept back.
            let full_time = self.oracle.verification_time(Depth::Full);
            end = end.min(Instant::now() + self.time_left().saturating_sub(full_time));
        }
    }

    /// The time for work that is not needed to verify the best version. Ctrl-C leaves none.
    fn time_left(&self) -> Duration {
        if self.interrupted {
            return Duration::ZERO;
        }
        self.deadline.saturating_duration_since(Instant::now())
    }

    fn search_time(&self) -> Duration {
        let verification_time = self.oracle.verification_time(Depth::Full);
        if self.search.is_exhausted() {
            Duration::ZERO
        } else if self.search.has_tried_any() {
            schedule::search_time(self.time_left(), verification_time)
        } else {
            schedule::first_search_time(self.time_left(), verification_time)
        }
    }

    fn has_time_for_another_round(&self) -> bool {
        let round_time = self
            .oracle
            .next_round_time(self.search.history().evidence());
        round_time.is_some_and(|round_time| schedule::round_fits(self.time_left(), round_time))
    }

    /// Returns whether Ctrl-C has just been pressed for the first time. That ends the search, but
    /// lets the best version be verified. A second Ctrl-C stays pending, and stops that too.
    fn take_first_interrupt(&mut self) -> bool {
        if self.interrupted || !interrupt::requested() {
            return false;
        }
        self.interrupted = true;
        self.oracle.hurry();
        interrupt::dismiss();
        (self.observer)(ShrinkEvent::Interrupted);
        true
    }
}
