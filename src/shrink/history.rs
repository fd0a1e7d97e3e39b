//! The versions that the search has gone through, from the original on.

use crate::answer::Answer;
use crate::score::{CodePage, score};

/// A version that passed the probes, and how it came about.
pub struct Step {
    pub text: String,
    pub bytes: usize,
    pub kind: &'static str,
    /// The fingerprints of its edits.
    pub edits: Vec<u64>,
}

pub struct History {
    pub steps: Vec<Step>,
    /// How many steps, from the first, are beyond doubt.
    pub verified: usize,
    /// A source that is not UTF-8 is held with one character for each byte.
    is_utf8: bool,
    code_page: Option<CodePage>,
}

impl History {
    pub fn new(answer: &Answer) -> History {
        let original = &answer.source.bytes;
        let utf8 = str::from_utf8(original).ok();
        let text = utf8.map_or_else(
            || original.iter().map(|&byte| byte as char).collect(),
            str::to_owned,
        );
        History {
            steps: vec![Step {
                text,
                bytes: answer.score().bytes,
                kind: "",
                edits: Vec::new(),
            }],
            verified: 1,
            is_utf8: utf8.is_some(),
            code_page: answer.language.code_page,
        }
    }

    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    pub fn best(&self) -> Vec<u8> {
        self.encode(&self.last().text)
    }

    pub fn is_verified(&self) -> bool {
        self.verified == self.steps.len()
    }

    pub fn mark_verified(&mut self) {
        self.verified = self.steps.len();
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        if self.is_utf8 {
            text.into()
        } else {
            text.chars().map(|c| c as u8).collect()
        }
    }

    pub fn score(&self, source: &[u8]) -> usize {
        score(source, self.code_page).bytes
    }

    /// What each kind of rewrite saved, in the order of their first use.
    pub fn savings(&self) -> Vec<(&'static str, usize)> {
        let mut savings: Vec<(&str, usize)> = Vec::new();
        for (before, after) in self.steps.iter().zip(&self.steps[1..]) {
            match savings.iter_mut().find(|(kind, _)| *kind == after.kind) {
                Some((_, saved)) => *saved += before.bytes - after.bytes,
                None => savings.push((after.kind, before.bytes - after.bytes)),
            }
        }
        savings
    }
}
