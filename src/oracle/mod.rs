//! Says whether a candidate passes. A candidate is another source for the same answer.
//!
//! There are two checks. The quick check runs a few cases, called probes, and is good only for
//! rejecting. A verification judges the whole corpus in several rounds, and then fresh random
//! cases. A round is one judging under new hash seeds. A case that fails becomes a probe.

mod expected;
mod fresh;
mod judge_oracle;
mod plan;
mod probes;
mod verification;
mod workers;

use anyhow::Result;

use crate::judge::Judgement;
use crate::process::{Cancelled, ShouldStop};
pub use judge_oracle::{JudgeOracle, Preparation};

/// What a search may ask about its candidates. [`JudgeOracle`] answers by running them.
pub trait Oracle {
    /// Lends `work` a queue for quick checks, which give up once `stop` says so.
    fn with_queue<T>(
        &mut self,
        stop: ShouldStop,
        work: impl FnOnce(&mut dyn CheckQueue) -> Result<T>,
    ) -> Result<T>;

    /// Checks a candidate thoroughly enough for it to be shown to the user.
    fn verify(&mut self, source: &[u8], stop: ShouldStop) -> Result<Verification>;

    /// Runs one more round for a source that has passed what `evidence` says.
    fn add_round(
        &mut self,
        source: &[u8],
        evidence: Evidence,
        stop: ShouldStop,
    ) -> Result<Verification>;

    /// Runs only the case of the latest [`Verification::Failed`], if that can be shown again.
    fn recheck_failure(&mut self, source: &[u8], stop: ShouldStop) -> Result<CheckResult>;
}

/// Runs the quick checks of several candidates at once.
pub trait CheckQueue {
    /// How many checks can run at the same time.
    fn capacity(&self) -> usize;

    /// Starts a check. Its [`Reply`] will carry the same `id`.
    fn submit(&mut self, id: usize, source: Vec<u8>) -> Result<()>;

    /// Waits for one of the submitted checks to end.
    fn next_reply(&mut self) -> Result<Reply>;
}

/// The result of a check that was submitted to a [`CheckQueue`].
pub struct Reply {
    pub id: usize,
    pub result: CheckResult,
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
}

/// The judge reports a stop as an error. This gives the value `stopped` for it.
fn or_stopped<T>(result: Result<T>, stopped: T) -> Result<T> {
    match result {
        Err(error) if error.is::<Cancelled>() => Ok(stopped),
        other => other,
    }
}
