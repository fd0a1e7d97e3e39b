//! Searches for a shorter source that is still accepted. A rewrite only proposes; the judge decides.
//!
//! The search tries candidates on a few probes. Now and then its best is proved on the whole
//! corpus and on fresh random cases. A case that fails there becomes a probe, and the search goes
//! back to before the step that broke it. Only a proved version is ever handed back.

mod history;
mod rewrites;
mod scoring;
mod search;

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use crate::answer::Answer;
use crate::judge::{Judgement, Settings};
use crate::oracle::{probes, verification};
use crate::process::{Cancelled, ShouldStop, interrupt};
use search::Search;
use verification::{Verification, Verified};

const LARGEST_SOURCE: usize = 64 << 10;

pub enum ShrinkEvent {
    /// The search's best so far, not proved yet.
    Found {
        bytes: usize,
        tried: usize,
    },
    Verifying {
        bytes: usize,
    },
    Interrupted,
}

pub struct Shrunk {
    pub source: Vec<u8>,
    pub bytes: usize,
    /// What each kind of rewrite saved.
    pub savings: Vec<(&'static str, usize)>,
    pub tried: usize,
    /// How many cases of the corpus the source passed, and how many fresh ones.
    pub verification: (usize, usize),
    pub exhausted: bool,
}

pub struct Shrinker<'a> {
    pub answer: &'a Answer,
    pub settings: &'a Settings,
    pub budget: Duration,
    /// Whether the stored cases may be the only proof.
    pub cases_only: bool,
    pub observer: &'a dyn Fn(ShrinkEvent),
}

enum Round {
    More,
    Done,
    OriginalFails(Judgement),
}

impl Shrinker<'_> {
    /// The inner error is the judgement of an original that is rejected.
    pub fn shrink(&self) -> Result<Result<Shrunk, Judgement>> {
        let (answer, puzzle) = (self.answer, &self.answer.puzzle);
        let deadline = Instant::now() + self.budget;
        let late = || Instant::now() > deadline;
        ensure!(
            answer.source.bytes.len() <= LARGEST_SOURCE,
            "shrink takes a source of up to 64 KB"
        );
        ensure!(
            puzzle.is_exhaustive() || puzzle.can_generate() || self.cases_only,
            "{} has only its stored cases, so logic that other inputs need could be deleted; give \
             it a `range` or a `generator` in puzzle.toml, or pass --cases-only",
            puzzle.name
        );
        let mut verification = match Verification::plan(self, &late) {
            Ok(Ok(verification)) => verification,
            Ok(Err(rejected)) => return Ok(Err(rejected)),
            Err(error) if error.is::<Cancelled>() && !interrupt::requested() => {
                bail!("the budget ran out while the original was judged; raise --budget")
            }
            Err(error) => return Err(error),
        };

        let _catches_ctrl_c = interrupt::Deferral::start();
        let mut search = Search::new(self, &verification.corpus)?;
        let mut interrupted = false;
        loop {
            let left = if interrupted {
                Duration::ZERO
            } else {
                deadline - Instant::now()
            };
            match self.round(&mut search, &mut verification, left, &late) {
                Ok(Round::More) => {}
                Ok(Round::Done) => break,
                Ok(Round::OriginalFails(judgement)) => return Ok(Err(judgement)),
                Err(error) if !error.is::<Cancelled>() => return Err(error),
                // The first Ctrl-C ends the search, but leaves time for a proof.
                Err(_) if interrupt::requested() && !interrupted => {
                    interrupted = true;
                    interrupt::dismiss();
                    (self.observer)(ShrinkEvent::Interrupted);
                }
                Err(_) => break,
            }
        }
        interrupt::dismiss();
        Ok(Ok(search.into_verified(verification.last_passed)))
    }

    /// Searches for part of the time that is `left`, and then proves what it found.
    fn round(
        &self,
        search: &mut Search,
        verification: &mut Verification,
        left: Duration,
        late: ShouldStop,
    ) -> Result<Round> {
        // Keep time for one proof and a failed one, and prove halfway where that is cheap.
        let spare = left.saturating_sub(verification.cost * 3 / 2);
        let slice = if spare > verification.cost * 6 {
            spare / 2
        } else {
            spare
        };
        // However little time there is, the first rewrites are quick and save the most.
        let slice = if search.is_untried() {
            slice.max(left / 8)
        } else {
            slice
        };
        let searches = slice > verification.cost / 2 || (search.is_untried() && !left.is_zero());
        if searches {
            search.run(Instant::now() + slice)?;
        }
        if search.history.is_verified() {
            return Ok(if searches && !search.exhausted {
                Round::More
            } else {
                Round::Done
            });
        }
        match verification.verify(&search.history.best(), late)? {
            Verified::Right => search.history.mark_verified(),
            Verified::Wrong(case) => search.learn(case, late)?,
            Verified::OriginalFails(judgement) => return Ok(Round::OriginalFails(judgement)),
        }
        Ok(Round::More)
    }
}
