//! A pass tries every edit of one rewrite that makes the best version shorter, and keeps those that pass.

use std::collections::VecDeque;

use anyhow::Result;

use super::checks::RunningChecks;
use super::{Outcome, Search};
use crate::editing::{self, Edit};
use crate::oracle::{Check, CheckQueue, CheckResult};
use crate::shrink::history::Version;
use crate::shrink::rewrites::{Group, Rewrite, RewriteInput};

/// The state of one pass.
pub struct Pass<'s, 'a> {
    search: &'s mut Search<'a>,
    rewrite: &'s Rewrite,
    /// The best version when the pass began. The spans of all its edits refer to this text.
    base: &'s str,
    must_parse: bool,
    waiting: VecDeque<Group>,
    kept: Vec<Edit>,
}

/// The base text with the kept edits and some new ones.
struct Attempt {
    new_edits: Group,
    /// How many edits had been kept when it was made.
    kept_count: usize,
    version: Version,
}

impl<'s, 'a> Pass<'s, 'a> {
    pub fn new(
        search: &'s mut Search<'a>,
        rewrite: &'s Rewrite,
        input: &'s RewriteInput,
        mut groups: Vec<Group>,
    ) -> Pass<'s, 'a> {
        for group in &mut groups {
            group.retain(|edit| input.meter.saving(edit) > 0);
        }
        Pass {
            search,
            rewrite,
            base: input.code.source,
            must_parse: rewrite.is_blind && input.code.tree.is_some(),
            waiting: groups.into(),
            kept: Vec::new(),
        }
    }

    pub fn run(mut self, queue: &mut dyn CheckQueue) -> Result<Outcome> {
        let mut running = RunningChecks::new(queue);
        loop {
            while running.has_room()
                && let Some(attempt) = self.next_attempt()
            {
                let check = Check {
                    candidate: self.search.candidate(&attempt.version),
                    is_thorough: true,
                    tries_conventions: self.rewrite.tries_conventions,
                };
                running.submit(attempt, check)?;
            }
            let Some((mut attempt, reply)) = running.next_reply()? else {
                break;
            };
            attempt.version.convention = reply.convention;
            match reply.result {
                CheckResult::Passed => self.on_passed(attempt),
                CheckResult::Failed => self.on_failed(attempt.new_edits),
                CheckResult::Stopped => return Ok(Outcome::Stopped),
            }
            self.search.count_check(reply.result);
        }
        if self.kept.is_empty() {
            Ok(Outcome::NoGain)
        } else {
            Ok(Outcome::Gain)
        }
    }

    fn on_passed(&mut self, attempt: Attempt) {
        if attempt.kept_count != self.kept.len() {
            // Other edits were kept meanwhile, and these have not been tried together with them.
            self.waiting.push_front(attempt.new_edits);
            return;
        }
        self.search.adopt(vec![attempt.version]);
        self.kept.extend(attempt.new_edits);
    }

    /// A group that fails is tried again in halves.
    fn on_failed(&mut self, mut edits: Group) {
        if let [edit] = edits.as_slice() {
            *self
                .search
                .tries
                .entry(edit.fingerprint(self.base))
                .or_default() += 1;
            return;
        }
        let second_half = edits.split_off(edits.len() / 2);
        self.waiting.push_front(second_half);
        self.waiting.push_front(edits);
    }

    /// The attempt of the next waiting group that is worth a check.
    fn next_attempt(&mut self) -> Option<Attempt> {
        while let Some(group) = self.waiting.pop_front() {
            let new_edits = self.usable_edits(group);
            if new_edits.is_empty() {
                continue;
            }
            let rewriter = self.search.rewriter;
            let best = self.search.history.best();
            let all_edits = self.kept.iter().chain(&new_edits);
            let text = editing::apply(self.base, all_edits, rewriter.joining());
            let score = rewriter.scoring.score(&text);
            if score >= best.score || !self.search.is_sound(&text, self.must_parse) {
                continue;
            }
            let version = Version {
                text,
                score,
                convention: best.convention.clone(),
                rewrite: self.rewrite.name,
                fingerprints: new_edits
                    .iter()
                    .map(|edit| edit.fingerprint(self.base))
                    .collect(),
            };
            return Some(Attempt {
                new_edits,
                kept_count: self.kept.len(),
                version,
            });
        }
        None
    }

    /// Drops the edits that have been tried or that overlap a kept one. Those that only overlap
    /// another of their group go to the back of the queue.
    fn usable_edits(&mut self, group: Group) -> Group {
        let mut usable = Group::new();
        let mut postponed = Group::new();
        for edit in group {
            let fingerprint = edit.fingerprint(self.base);
            if self.search.tries.contains_key(&fingerprint)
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
}
