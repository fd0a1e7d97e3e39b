//! Searches for a shorter source that is still accepted.
//!
//! The `rewrites` propose edits, and the `search` keeps those that pass the oracle's quick check.
//! Now and then the best version so far is verified. If it fails, the search goes back to before
//! the step that broke it. Only a verified version is ever handed back.

mod history;
mod rewrites;
mod schedule;
mod scoring;
mod search;

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use crate::answer::Answer;
use crate::judge::{Judgement, Settings};
use crate::oracle::{Evidence, JudgeOracle, Preparation};
use crate::process::{Cancelled, interrupt};
use history::Saving;
use rewrites::{LanguageRules, REWRITES, Rewriter};
use scoring::Scoring;
use search::{Search, VerifyResult};

const LARGEST_SOURCE: usize = 64 * 1024;

/// What is going on, for the progress line.
pub enum ShrinkEvent {
    /// The score of the best version so far, which may not be verified yet.
    Found { bytes: usize, tried: usize },
    /// A verification of a version with this score begins.
    Verifying { bytes: usize },
    /// The first Ctrl-C has ended the search.
    Interrupted,
}

/// How shrinking an answer ended.
pub enum ShrinkResult {
    Shrunk(Shrunk),
    /// The original is not accepted, for the reason in this judgement.
    OriginalFails(Box<Judgement>),
}

/// The shortest verified source. It is the original if nothing shorter was found.
pub struct Shrunk {
    pub source: Vec<u8>,
    /// Its score.
    pub bytes: usize,
    pub savings: Vec<Saving>,
    /// How many candidates were checked.
    pub tried: usize,
    pub evidence: Evidence,
    /// Whether the search ran out of things to try, and not out of time.
    pub exhausted: bool,
}

/// A request to shrink one answer.
pub struct Shrinker<'a> {
    pub answer: &'a Answer,
    pub settings: &'a Settings,
    /// The time for everything, verifications included.
    pub budget: Duration,
    /// Whether to go ahead even if only the stored cases can verify the result.
    pub cases_only: bool,
    pub observer: &'a dyn Fn(ShrinkEvent),
}

impl Shrinker<'_> {
    pub fn shrink(&self) -> Result<ShrinkResult> {
        let deadline = Instant::now() + self.budget;
        self.ensure_shrinkable()?;
        match self.prepare_oracle(deadline)? {
            Preparation::OriginalFails(judgement) => Ok(ShrinkResult::OriginalFails(judgement)),
            Preparation::Ready { oracle, evidence } => {
                let shrinking = Shrinking {
                    search: self.new_search(evidence)?,
                    oracle,
                    observer: self.observer,
                    deadline,
                    interrupted: false,
                };
                shrinking.run()
            }
        }
    }

    fn ensure_shrinkable(&self) -> Result<()> {
        let puzzle = &self.answer.puzzle;
        ensure!(
            self.answer.source.bytes.len() <= LARGEST_SOURCE,
            "shrink takes a source of up to 64 KB"
        );
        ensure!(
            puzzle.is_exhaustive() || puzzle.can_generate() || self.cases_only,
            "{} has only its stored cases, so logic that other inputs need could be deleted; give \
             it a `range` or a `generator` in puzzle.toml, or pass --cases-only",
            puzzle.name
        );
        Ok(())
    }

    fn prepare_oracle(&self, deadline: Instant) -> Result<Preparation<'_>> {
        let is_late = || Instant::now() > deadline;
        match JudgeOracle::prepare(self.answer, self.settings, self.budget, &is_late) {
            Err(error) if error.is::<Cancelled>() && !interrupt::requested() => {
                bail!("the budget ran out while the original was judged; raise --budget")
            }
            result => result,
        }
    }

    fn new_search(&self, evidence: Evidence) -> Result<Search<'_>> {
        let language = &self.answer.language;
        let original = &self.answer.source.bytes;
        let rewriter = Rewriter {
            syntax: language.syntax.as_ref(),
            rules: LanguageRules::of(language)?,
            scoring: Scoring::new(original, language.code_page.clone()),
        };
        Ok(Search::new(
            original,
            evidence,
            rewriter,
            REWRITES,
            self.observer,
        ))
    }
}

/// A search under way. This part watches the clock and Ctrl-C, and picks what to do next.
struct Shrinking<'a> {
    search: Search<'a>,
    oracle: Box<JudgeOracle<'a>>,
    observer: &'a dyn Fn(ShrinkEvent),
    deadline: Instant,
    /// Whether Ctrl-C has been pressed once.
    interrupted: bool,
}

impl Shrinking<'_> {
    fn run(mut self) -> Result<ShrinkResult> {
        let _catches_ctrl_c = interrupt::Deferral::start();
        let deadline = self.deadline;
        let is_late = || Instant::now() > deadline;
        loop {
            let search_time = self.search_time();
            if !search_time.is_zero() {
                let end = Instant::now() + search_time;
                let stop = || Instant::now() > end || interrupt::requested();
                self.search.run(&mut *self.oracle, &stop)?;
                self.take_first_interrupt();
            }
            let result = if !self.search.is_best_verified() {
                self.search.verify_best(&mut *self.oracle, &is_late)?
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

    /// The time for work that is not needed to verify the best version. Ctrl-C leaves none.
    fn time_left(&self) -> Duration {
        if self.interrupted {
            return Duration::ZERO;
        }
        self.deadline.saturating_duration_since(Instant::now())
    }

    fn search_time(&self) -> Duration {
        let verification_time = self.oracle.verification_time();
        if self.search.is_exhausted() {
            Duration::ZERO
        } else if self.search.has_tried_any() {
            schedule::search_time(self.time_left(), verification_time)
        } else {
            schedule::first_search_time(self.time_left(), verification_time)
        }
    }

    fn has_time_for_another_round(&self) -> bool {
        let round_time = self.oracle.next_round_time(self.search.evidence());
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
