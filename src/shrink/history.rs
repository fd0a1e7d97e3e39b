//! The versions that the search has gone through, from the original on.

use std::sync::Arc;

use crate::convention::Convention;
use crate::oracle::Evidence;

/// A source that passed the quick check, and the step that led to it.
#[derive(Clone)]
pub struct Version {
    pub text: String,
    pub convention: Arc<Convention>,
    pub score: usize,
    /// The name of the rewrite that made it. It is empty for the original.
    pub rewrite: &'static str,
    /// The fingerprints of the edits that made it from the version before.
    pub fingerprints: Vec<u64>,
}

/// The bytes that the steps of one rewrite saved together. Negative if they grew the source.
#[derive(Debug, PartialEq)]
pub struct Saving {
    pub rewrite: &'static str,
    pub bytes: isize,
}

/// A line of versions, each made from the one before it. Three of them matter most:
///
/// - The *best* version is the last, and has the lowest score. The search edits it.
/// - The *screened* version is the latest to have passed a screening or a full verification.
/// - The *verified* version is the latest to have passed a full verification, or else the original.
///   Only this one is ever handed back.
pub struct History {
    versions: Vec<Version>,
    screened_index: usize,
    verified_index: usize,
    /// What the verified version has passed.
    evidence: Evidence,
    original_evidence: Evidence,
}

impl History {
    /// Starts from the original, which has passed what `evidence` says.
    pub fn new(original: Version, evidence: Evidence) -> History {
        History {
            versions: vec![original],
            screened_index: 0,
            verified_index: 0,
            evidence,
            original_evidence: evidence,
        }
    }

    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    pub fn original(&self) -> &Version {
        &self.versions[0]
    }

    pub fn best_index(&self) -> usize {
        self.versions.len() - 1
    }

    pub fn best(&self) -> &Version {
        &self.versions[self.best_index()]
    }

    pub fn verified_index(&self) -> usize {
        self.verified_index
    }

    pub fn verified(&self) -> &Version {
        &self.versions[self.verified_index]
    }

    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    pub fn is_best_verified(&self) -> bool {
        self.best_index() == self.verified_index
    }

    pub fn is_best_screened(&self) -> bool {
        self.best_index() == self.screened_index
    }

    /// Adds versions of which the last is better than the best so far.
    pub fn extend(&mut self, versions: impl IntoIterator<Item = Version>) {
        self.versions.extend(versions);
    }

    pub fn mark_best_screened(&mut self) {
        self.screened_index = self.best_index();
    }

    pub fn mark_best_verified(&mut self, evidence: Evidence) {
        self.mark_best_screened();
        self.verified_index = self.best_index();
        self.evidence = evidence;
    }

    /// Makes the original the verified version again, for when the verified one passed by luck.
    pub fn revoke_verification(&mut self) {
        self.verified_index = 0;
        self.evidence = self.original_evidence;
    }

    /// Goes back to the best version before `index`, which must be later than the verified one.
    pub fn drop_from(&mut self, index: usize) {
        assert!(index > self.verified_index);
        let best = (0..index).min_by_key(|&earlier| self.versions[earlier].score);
        self.versions.truncate(best.unwrap_or(0) + 1);
        if self.screened_index > self.best_index() {
            self.screened_index = self.verified_index;
        }
    }

    /// Goes back to the screened version, if that is better than the verified one.
    pub fn drop_unscreened(&mut self) {
        if self.screened_index > self.verified_index {
            self.versions.truncate(self.screened_index + 1);
        }
    }

    /// What each rewrite saved on the way to the verified version, in the order of first use.
    pub fn savings(&self) -> Vec<Saving> {
        let mut savings: Vec<Saving> = Vec::new();
        for index in 1..=self.verified_index {
            let Version { rewrite, score, .. } = self.versions[index];
            let bytes = self.versions[index - 1].score as isize - score as isize;
            match savings.iter_mut().find(|saving| saving.rewrite == rewrite) {
                Some(saving) => saving.bytes += bytes,
                None => savings.push(Saving { rewrite, bytes }),
            }
        }
        savings.retain(|saving| saving.bytes != 0);
        savings
    }
}
