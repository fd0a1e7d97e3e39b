//! Tries very many shorter versions, of which few are right. That pays only where a check is quick.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;

use super::checks::RunningChecks;
use super::{Outcome, Search, Stops};
use crate::editing::{self, Edit, Tree};
use crate::oracle::{Check, CheckQueue, CheckResult};
use crate::shrink::history::Version;
use crate::shrink::rewrites::{Rewrite, RewriteInput, Rewriter, recombine};

impl Search<'_> {
    /// Follows each edit that saves something with every other edit. Neither need be right alone.
    pub(super) fn try_pairs(
        &mut self,
        queue: &mut dyn CheckQueue,
        stops: Stops,
    ) -> Result<Outcome> {
        let Search {
            rewriter, rewrites, ..
        } = *self;
        let best = self.history.best().text.clone();
        let input = rewriter.read(&best);
        let shorter = all_edits(&input, rewrites)
            .filter(|edit| input.meter.saving(edit) > 0)
            .map(|edit| apply(rewriter, &best, &edit))
            .filter(|text| rewriter.parses(text));
        let guesses = shorter.flat_map(|text| {
            let input = rewriter.read(&text);
            all_edits(&input, rewrites)
                .map(|edit| apply(rewriter, &text, &edit))
                .collect::<Vec<_>>()
        });
        self.try_guesses("pairs of edits", guesses, queue, stops)
    }

    /// Puts an operator between two other parts of the source, in the place of each expression.
    pub(super) fn try_recombinations(
        &mut self,
        queue: &mut dyn CheckQueue,
        stops: Stops,
    ) -> Result<Outcome> {
        let rewriter = self.rewriter;
        let best = self.history.best().text.clone();
        let input = rewriter.read(&best);
        let mut nodes: Vec<_> = input.code.tree.iter().flat_map(Tree::expressions).collect();
        nodes.sort_by_key(|node| node.span.len());
        let edits = nodes.into_iter().flat_map(|node| recombine(&input, node));
        let guesses = edits.map(|edit| apply(rewriter, &best, &edit));
        self.try_guesses("recombining", guesses, queue, stops)
    }

    /// Adopts the first of the texts that is shorter and passes.
    fn try_guesses(
        &mut self,
        name: &'static str,
        mut texts: impl Iterator<Item = String>,
        queue: &mut dyn CheckQueue,
        stops: Stops,
    ) -> Result<Outcome> {
        let best = self.history.best();
        if !queue.is_quick(&best.convention) || !self.rewriter.parses(&best.text) {
            return Ok(Outcome::NoGain);
        }
        let mut running = RunningChecks::new(queue);
        let mut outcome = Outcome::NoGain;
        loop {
            if outcome == Outcome::NoGain && self.must_give_way(stops) {
                outcome = Outcome::Stopped;
            }
            let has_room = outcome == Outcome::NoGain && running.has_room();
            if has_room && let Some(text) = texts.next() {
                if let Some(version) = self.new_guess(name, text) {
                    let check = Check {
                        candidate: self.candidate(&version),
                        is_thorough: true,
                        tries_conventions: false,
                    };
                    running.submit(version, check)?;
                }
                continue;
            }
            let Some((mut version, reply)) = running.next_reply()? else {
                break;
            };
            version.convention = reply.convention;
            match reply.result {
                CheckResult::Passed if version.score < self.history.best().score => {
                    self.adopt(vec![version]);
                    outcome = Outcome::Gain;
                }
                CheckResult::Stopped if outcome == Outcome::NoGain => outcome = Outcome::Stopped,
                _ => {}
            }
            self.count_check(reply.result);
        }
        Ok(outcome)
    }

    /// The version with this text, if it is shorter than the best and has not been guessed before.
    fn new_guess(&mut self, name: &'static str, text: String) -> Option<Version> {
        let best = self.history.best();
        let score = self.rewriter.scoring.score(&text);
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let is_new = score < best.score && self.guessed.insert(hasher.finish());
        (is_new && self.is_sound(&text, true)).then(|| Version {
            text,
            score,
            convention: best.convention.clone(),
            rewrite: name,
            fingerprints: Vec::new(),
        })
    }
}

/// The likeliest first.
fn all_edits<'a>(input: &'a RewriteInput, rewrites: &'a [Rewrite]) -> impl Iterator<Item = Edit> {
    let mut sorted: Vec<&Rewrite> = rewrites.iter().collect();
    sorted.sort_by_key(|rewrite| rewrite.unlikeliness);
    let groups = sorted
        .into_iter()
        .flat_map(|rewrite| input.propose(rewrite));
    groups.flatten()
}

fn apply(rewriter: &Rewriter, text: &str, edit: &Edit) -> String {
    editing::apply(text, [edit], rewriter.joining())
}
