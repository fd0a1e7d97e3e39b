//! Says whether a candidate passes. A candidate is another source for the same answer.
//!
//! There are two checks. The quick check runs a few cases, called probes, and is good only for
//! rejecting. A verification judges the whole corpus in several rounds, and then fresh random
//! cases. A round is one judging under new hash seeds. A case that fails becomes a probe.
//!
//! On a pasted challenge the original gives the results of those further cases, and a candidate may
//! take another convention.

mod conventions;
mod examiner;
mod expected;
mod fresh;
mod judge_oracle;
mod plan;
mod preparation;
mod probes;
mod verification;
mod workers;

use std::sync::Arc;

use anyhow::Result;

use crate::convention::Convention;
use crate::judge::Judgement;
use crate::process::{Cancelled, ShouldStop};
use crate::puzzle::CaseValues;
pub use judge_oracle::JudgeOracle;
pub use preparation::{Preparation, Terms};

/// A source, and the convention under which it runs.
#[derive(Clone, PartialEq)]
pub struct Candidate {
    pub source: Vec<u8>,
    pub convention: Arc<Convention>,
}

/// What a search may ask about its candidates. [`JudgeOracle`] answers by running them.
pub trait Oracle {
    /// Lends `work` a queue for quick checks, which give up once `stop` says so.
    fn with_queue<T>(
        &mut self,
        stop: ShouldStop,
        work: impl FnOnce(&mut dyn CheckQueue) -> Result<T>,
    ) -> Result<T>;

    fn verify(
        &mut self,
        candidate: &Candidate,
        depth: Depth,
        stop: ShouldStop,
    ) -> Result<Verification>;

    /// Runs one more round for a candidate that has passed what `evidence` says.
    fn add_round(
        &mut self,
        candidate: &Candidate,
        evidence: Evidence,
        stop: ShouldStop,
    ) -> Result<Verification>;

    /// Runs only the case of the latest [`Verification::Failed`], if that can be shown again.
    fn recheck_failure(&mut self, candidate: &Candidate, stop: ShouldStop) -> Result<CheckResult>;
}

/// How far a verification goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// All the cases in one round, to learn early of a step that went wrong.
    Screening,
    /// Far enough for the candidate to be shown to the user.
    Full,
}

/// Runs the quick checks of several candidates at once.
pub trait CheckQueue {
    /// How many checks can run at the same time.
    fn capacity(&self) -> usize;

    /// Whether a check under this convention needs neither a build nor a new process.
    fn is_quick(&self, convention: &Convention) -> bool;

    /// Starts a check. Its [`Reply`] will carry the same `id`.
    fn submit(&mut self, id: usize, check: Check) -> Result<()>;

    /// Waits for one of the submitted checks to end.
    fn next_reply(&mut self) -> Result<Reply>;

    /// What a candidate writes to standard error on each probe, whatever its results.
    fn standard_errors(&mut self, candidate: &Candidate) -> Result<Vec<String>>;

    /// The probes as values, where the puzzle has those.
    fn probe_values(&self) -> Vec<Arc<CaseValues>>;
}

/// A candidate, and how to check it.
pub struct Check {
    pub candidate: Candidate,
    /// Whether it must pass all the probes, and not only those that reject the most.
    pub is_thorough: bool,
    /// Whether other ways to take the input are tried too, where the puzzle allows that. Other ways
    /// to read the result always are, since they need no further run.
    pub tries_conventions: bool,
}

/// The result of a check that was submitted to a [`CheckQueue`].
pub struct Reply {
    pub id: usize,
    pub result: CheckResult,
    /// The convention under which it passed, and else the candidate's own.
    pub convention: Arc<Convention>,
}

/// How a candidate did on a few cases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CheckResult {
    Passed,
    Failed,
    /// Time ran out, or the user pressed Ctrl-C.
    Stopped,
}

/// How a candidate did in a verification.
pub enum Verification {
    Passed(Evidence),
    /// The source is not the original, and fails.
    Failed(Repeatability),
    /// The candidate fails a case, and so does the original.
    OriginalFails(Box<Judgement>),
    /// Time ran out, or the user pressed Ctrl-C.
    Stopped,
}

/// Whether the failure of a verification can be shown again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Repeatability {
    /// By [`Oracle::recheck_failure`], and from now on by every quick check too.
    InQuickCheck,
    /// Only by [`Oracle::recheck_failure`], as when the failure depends on the hash seed.
    InRecheckOnly,
    Never,
}

/// What a source has passed.
#[derive(Debug, Clone, Copy, Default)]
pub struct Evidence {
    pub corpus_cases: usize,
    /// How many times it passed the corpus, each time under new hash seeds.
    pub rounds: usize,
    pub fresh_cases: usize,
    /// How many inputs of a guessed domain were left out, since the original has no result for them.
    pub passed_over: usize,
    /// Whether the cases and those inputs make up the whole domain.
    pub covers_domain: bool,
}

/// The judge reports a stop as an error. This gives the value `stopped` for it.
fn or_stopped<T>(result: Result<T>, stopped: T) -> Result<T> {
    match result {
        Err(error) if error.is::<Cancelled>() => Ok(stopped),
        other => other,
    }
}
