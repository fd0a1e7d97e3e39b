//! A pass tries everything that one rewrite proposes for the current version.

use std::collections::{HashMap, VecDeque};

use anyhow::{Context, Result};

use super::Search;
use crate::editing::{self, Edit};
use crate::oracle::{CheckQueue, CheckResult};
use crate::shrink::ShrinkEvent;
use crate::shrink::history::Version;
use crate::shrink::rewrites::{Group, Rewrite};

/// How a pass, or several in a row, ended.
#[derive(PartialEq)]
pub enum PassResult {
    /// At least one edit was kept.
    Progress,
    NoProgress,
    Stopped,
}

/// The state of one pass.
pub struct Pass<'s, 'a> {
    search: &'s mut Search<'a>,
    rewrite: &'s Rewrite,
    /// The current version when the pass began. The spans of all its edits refer to this text.
    base: String,
    waiting: VecDeque<Group>,
    kept: Vec<Edit>,
}

/// The base text with the kept edits and some new ones.
struct Candidate {
    new_edits: Group,
    /// How many edits had been kept when it was made.
    kept_count: usize,
    text: String,
    score: usize,
}

impl<'s, 'a> Pass<'s, 'a> {
    pub fn new(search: &'s mut Search<'a>, rewrite: &'s Rewrite) -> Pass<'s, 'a> {
        let base = search.history.current().text.clone();
        Pass {
            waiting: search.rewriter.propose(rewrite, &base).into(),
            search,
            rewrite,
            base,
            kept: Vec::new(),
        }
    }

    pub fn run(mut self, queue: &mut dyn CheckQueue) -> Result<PassResult> {
        let mut running = HashMap::new();
        let mut next_id = 0;
        loop {
            while running.len() < queue.capacity()
                && let Some(candidate) = self.next_candidate()
            {
                queue.submit(
                    next_id,
                    self.search.rewriter.scoring.encode(&candidate.text),
                )?;
                running.insert(next_id, candidate);
                next_id += 1;
            }
            if running.is_empty() {
                break;
            }
            let reply = queue.next_reply()?;
            let candidate = running
                .remove(&reply.id)
                .context("a reply has no candidate")?;
            self.search.tried += 1;
            match reply.result {
                CheckResult::Passed => self.on_passed(candidate),
                CheckResult::Failed => self.on_failed(candidate.new_edits),
                CheckResult::Stopped => return Ok(PassResult::Stopped),
            }
            (self.search.observer)(ShrinkEvent::Found {
                bytes: self.search.history.best().score,
                tried: self.search.tried,
            });
        }
        if self.kept.is_empty() {
            Ok(PassResult::NoProgress)
        } else {
            Ok(PassResult::Progress)
        }
    }

    fn on_passed(&mut self, candidate: Candidate) {
        if candidate.kept_count != self.kept.len() {
            // Other edits were kept meanwhile, and these have not been tried together with them.
            self.waiting.push_front(candidate.new_edits);
            return;
        }
        let edits = candidate.new_edits.iter();
        self.search.history.push(Version {
            text: candidate.text,
            score: candidate.score,
            rewrite: self.rewrite.name,
            fingerprints: edits.map(|edit| edit.fingerprint(&self.base)).collect(),
        });
        self.kept.extend(candidate.new_edits);
    }

    /// A group that fails is tried again in halves.
    fn on_failed(&mut self, mut edits: Group) {
        if let [edit] = edits.as_slice() {
            self.search.failed.insert(edit.fingerprint(&self.base));
            return;
        }
        let second_half = edits.split_off(edits.len() / 2);
        self.waiting.push_front(second_half);
        self.waiting.push_front(edits);
    }

    /// The candidate of the next waiting group that is worth a check.
    fn next_candidate(&mut self) -> Option<Candidate> {
        while let Some(group) = self.waiting.pop_front() {
            let new_edits = self.usable_edits(group);
            if new_edits.is_empty() {
                continue;
            }
            let rewriter = &self.search.rewriter;
            let all_edits = self.kept.iter().chain(&new_edits);
            let text = editing::apply(&self.base, all_edits, rewriter.joining());
            let candidate = Candidate {
                new_edits,
                kept_count: self.kept.len(),
                score: rewriter.scoring.score(&text),
                text,
            };
            if self.is_worth_checking(&candidate) {
                return Some(candidate);
            }
        }
        None
    }

    /// Drops the edits that are known to fail or that overlap a kept one. Those that only overlap
    /// another of their group go to the back of the queue.
    fn usable_edits(&mut self, group: Group) -> Group {
        let mut usable = Group::new();
        let mut postponed = Group::new();
        for edit in group {
            let fingerprint = edit.fingerprint(&self.base);
            if self.search.failed.contains(&fingerprint)
                || self.search.banned.contains(&fingerprint)
                || self.kept.iter().any(|kept| kept.overlaps(&edit))
            {
                continue;
            }
            if usable.iter().any(|other| other.overlaps(&edit)) {
                postponed.push(edit);
            } else {
                usable.push(edit);
            }
        }
        if !postponed.is_empty() {
            self.waiting.push_back(postponed);
        }
        usable
    }

    fn is_worth_checking(&self, candidate: &Candidate) -> bool {
        let history = &self.search.history;
        let saving = history.current().score as isize - candidate.score as isize;
        // Reading a source turns CRLF into LF, so a new CRLF would not survive being saved.
        let adds_crlf =
            candidate.text.contains("\r\n") && !history.original().text.contains("\r\n");
        // Steps that save nothing could otherwise go round in a circle.
        let is_new = !history.contains(&candidate.text);
        saving >= self.rewrite.least_saving && !adds_crlf && is_new
    }
}
