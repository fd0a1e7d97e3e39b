//! Searches for a shorter source that is still accepted.
//!
//! The `rewrites` and `formulas` propose edits, from each language's `rules`, and the `search` keeps
//! those that pass the oracle's quick check.
//! Now and then the best version so far is verified. If it fails, the search goes back to before
//! the step that broke it. Only a verified version is ever handed back.

mod driver;
mod formulas;
mod history;
mod rewrites;
mod rules;
mod schedule;
mod scoring;
mod search;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use crate::answer::Answer;
use crate::convention::Convention;
use crate::domain::Domain;
use crate::formula::Grammar;
use crate::judge::{Judgement, Settings};
use crate::oracle::{Evidence, Preparation, Terms};
use crate::process::{Cancelled, interrupt};
use driver::Driver;
use formulas::Formulas;
use history::Saving;
use rewrites::{REWRITES, Rewriter};
use rules::LanguageRules;
use scoring::Scoring;
use search::Search;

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
    /// `None` if it keeps the original's.
    pub new_convention: Option<Arc<Convention>>,
    pub savings: Vec<Saving>,
    /// How many candidates were checked.
    pub tried: usize,
    pub evidence: Evidence,
    /// In words: the inputs on which the original stood as the reference, if it did.
    pub guessed_domain: Option<String>,
    /// Whether the search ran out of things to try, and not out of time.
    pub exhausted: bool,
}

/// A request to shrink one answer.
pub struct Shrinker<'a> {
    pub answer: &'a Answer,
    pub settings: &'a Settings,
    /// The time for everything, verifications included.
    pub budget: Duration,
    /// Whether the stored cases are enough, where the puzzle has no range and no generator.
    pub cases_only: bool,
    pub keeps_convention: bool,
    pub observer: &'a dyn Fn(ShrinkEvent),
}

impl Shrinker<'_> {
    pub fn shrink(&self) -> Result<ShrinkResult> {
        let deadline = Instant::now() + self.budget;
        ensure!(
            self.answer.source.bytes.len() <= LARGEST_SOURCE,
            "shrink takes a source of up to 64 KB"
        );
        let domain = self.guessed_domain()?;
        let is_pasted = self.answer.puzzle.pasted.is_some();
        let terms = Terms {
            original: self.answer,
            settings: self.settings,
            guessed_domain: domain.as_ref(),
            may_change_convention: is_pasted && !self.cases_only && !self.keeps_convention,
            budget: self.budget,
        };
        let (oracle, evidence) = match terms.prepare(&|| Instant::now() > deadline) {
            Ok(Preparation::Ready { oracle, evidence }) => (oracle, evidence),
            Ok(Preparation::OriginalFails(judgement)) => {
                return Ok(ShrinkResult::OriginalFails(judgement));
            }
            Err(error) if error.is::<Cancelled>() && !interrupt::requested() => {
                bail!("the budget ran out while the original was judged; raise --budget")
            }
            Err(error) => return Err(error),
        };

        let language = &self.answer.language;
        let rewriter = Rewriter {
            syntax: language.syntax.as_ref(),
            rules: LanguageRules::of(language)?,
            scoring: Scoring::new(&self.answer.source.bytes, language.code_page.clone()),
            may_change_convention: terms.may_change_convention,
        };
        let formulas = match &rewriter.rules.formulas {
            Some(templates) => Some(Formulas::new(
                Grammar::of(language)?,
                templates,
                self.settings.jobs,
            )),
            None => None,
        };
        let original = &oracle.original;
        let search = Search::new(
            original,
            evidence,
            &rewriter,
            REWRITES,
            formulas,
            self.observer,
        );
        let mut result = Driver::new(search, oracle, self.observer, deadline).run()?;
        if let ShrinkResult::Shrunk(shrunk) = &mut result {
            shrunk.guessed_domain = domain.as_ref().map(Domain::describe);
        }
        Ok(result)
    }

    /// The inputs that a pasted challenge seems to allow, unless the puzzle says which there are.
    fn guessed_domain(&self) -> Result<Option<Domain<'_>>> {
        let puzzle = &self.answer.puzzle;
        if puzzle.is_exhaustive() || puzzle.can_generate() || self.cases_only {
            return Ok(None);
        }
        ensure!(
            puzzle.pasted.is_some(),
            "{} has only its stored cases, so logic that other inputs need could be deleted; give \
             it a `range` or a `generator` in puzzle.toml, or pass --cases-only",
            puzzle.name
        );
        Domain::of(puzzle).map(Some)
    }
}
