//! Goes through versions that are right but no shorter, for one from which an edit leads to a gain.
//!
//! Each step has a cost, and the cheapest is taken first. It costs more the further it is from the
//! best version, the longer its source is, the less likely its rewrite is, and the more often the
//! same edit has been tried. So the search stays near what has just changed.

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;

use super::checks::RunningChecks;
use super::{Outcome, Search, Stops};
use crate::editing::{self, Edit};
use crate::oracle::{Check, CheckQueue, CheckResult};
use crate::shrink::history::Version;
use crate::shrink::rewrites::Rewrite;

/// No step that costs more is taken, so every exploration ends.
pub const HIGHEST_COST: usize = 9;
/// What each earlier try of an edit adds to its cost.
const COST_OF_A_TRY: usize = 2;
/// A source costs 1 for each so many bytes that it is longer than the best.
const BYTES_PER_COST: usize = 3;
/// Beyond this many waiting steps the costliest are dropped, which keeps them under about 100 MB.
const MOST_WAITING: usize = 300_000;

/// The versions that have been reached from the best one, and the steps that may follow.
pub struct Exploration<'a> {
    /// The first is the best version.
    places: Vec<Place>,
    /// By cost.
    waiting: [VecDeque<Step<'a>>; HIGHEST_COST + 1],
    /// The hashes of the candidates that have been checked.
    seen: HashSet<u64>,
}

/// A version that passes.
struct Place {
    version: Version,
    /// The index of the place that it was reached from.
    previous: usize,
    /// How many steps it is from the best version.
    distance: usize,
}

enum Step<'a> {
    /// Has the rewrites of one unlikeliness propose their edits for a place.
    Propose {
        place: usize,
        unlikeliness: usize,
    },
    Try(Move<'a>),
}

/// An edit of a place.
struct Move<'a> {
    place: usize,
    rewrite: &'a Rewrite,
    edit: Edit,
    fingerprint: u64,
    must_parse: bool,
    /// Its cost, apart from earlier tries.
    base_cost: usize,
}

impl<'a> Exploration<'a> {
    fn starting_at(best: &Version, rewrites: &[Rewrite]) -> Exploration<'a> {
        let mut exploration = Exploration {
            places: Vec::new(),
            waiting: Default::default(),
            seen: HashSet::new(),
        };
        let start = Place {
            version: best.clone(),
            previous: 0,
            distance: 0,
        };
        exploration.add_place(start, rewrites);
        exploration.is_new(best, false);
        exploration
    }

    fn add_place(&mut self, place: Place, rewrites: &[Rewrite]) {
        let index = self.places.len();
        let Place { distance, .. } = place;
        let score = place.version.score;
        self.places.push(place);
        let highest = rewrites.iter().map(|rewrite| rewrite.unlikeliness).max();
        for unlikeliness in 0..=highest.unwrap_or(0) {
            let step = Step::Propose {
                place: index,
                unlikeliness,
            };
            self.push(self.cost_of_being(distance, score) + unlikeliness, step);
        }
    }

    fn cost_of_being(&self, distance: usize, score: usize) -> usize {
        let excess = score.saturating_sub(self.places[0].version.score);
        distance + excess.div_ceil(BYTES_PER_COST)
    }

    fn push(&mut self, cost: usize, step: Step<'a>) {
        if let Some(steps) = self.waiting.get_mut(cost) {
            steps.push_back(step);
        }
        if self.waiting.iter().map(VecDeque::len).sum::<usize>() > MOST_WAITING {
            self.waiting.iter_mut().rev().find_map(VecDeque::pop_back);
        }
    }

    /// The cheapest step and its cost, if that is no more than `highest`.
    fn pop(&mut self, highest: usize) -> Option<(usize, Step<'a>)> {
        (0..=highest).find_map(|cost| Some((cost, self.waiting[cost].pop_front()?)))
    }

    fn is_new(&mut self, version: &Version, tries_conventions: bool) -> bool {
        let has_own_convention = version.convention != self.places[0].version.convention;
        let mut hasher = DefaultHasher::new();
        (&version.text, has_own_convention, tries_conventions).hash(&mut hasher);
        self.seen.insert(hasher.finish())
    }

    /// The versions from the best one to `last`, without the best one.
    fn path_to(&self, last: Place) -> Vec<Version> {
        let mut index = last.previous;
        let mut path = vec![last.version];
        while index > 0 {
            path.push(self.places[index].version.clone());
            index = self.places[index].previous;
        }
        path.reverse();
        path
    }
}

impl<'a> Search<'a> {
    /// Takes the steps that cost up to `highest`, until one of them leads to a gain.
    pub(super) fn explore(
        &mut self,
        highest: usize,
        queue: &mut dyn CheckQueue,
        stops: Stops,
    ) -> Result<Outcome> {
        let start = || Exploration::starting_at(self.history.best(), self.rewrites);
        let mut exploration = self.exploration.take().unwrap_or_else(start);
        let mut running = RunningChecks::new(queue);
        let mut gain: Option<Place> = None;
        let mut has_stopped = false;
        loop {
            has_stopped |= self.must_give_way(stops);
            let has_room = running.has_room() && gain.is_none() && !has_stopped;
            if has_room && let Some((cost, step)) = exploration.pop(highest) {
                if let Some((place, check)) = self.take_step(&mut exploration, cost, step) {
                    running.submit(place, check)?;
                }
                continue;
            }
            let Some((mut place, reply)) = running.next_reply()? else {
                break;
            };
            place.version.convention = reply.convention;
            let to_beat = gain
                .as_ref()
                .map_or(self.history.best(), |gain| &gain.version);
            match reply.result {
                CheckResult::Passed if place.version.score < to_beat.score => gain = Some(place),
                CheckResult::Passed => exploration.add_place(place, self.rewrites),
                CheckResult::Failed => {}
                CheckResult::Stopped => has_stopped = true,
            }
            self.count_check(reply.result);
        }
        if let Some(gain) = gain {
            self.adopt(exploration.path_to(gain));
            return Ok(Outcome::Gain);
        }
        self.exploration = Some(exploration);
        Ok(if has_stopped {
            Outcome::Stopped
        } else {
            Outcome::NoGain
        })
    }

    /// Returns the place that the step leads to and its check, if it is a move that is worth one.
    fn take_step(
        &mut self,
        exploration: &mut Exploration<'a>,
        cost: usize,
        step: Step<'a>,
    ) -> Option<(Place, Check)> {
        let next = match step {
            Step::Propose {
                place,
                unlikeliness,
            } => {
                self.propose(exploration, place, unlikeliness);
                return None;
            }
            Step::Try(next) if self.cost_of(&next) > cost => {
                exploration.push(self.cost_of(&next), Step::Try(next));
                return None;
            }
            Step::Try(next) => next,
        };
        let from = &exploration.places[next.place];
        let text = editing::apply(&from.version.text, [&next.edit], self.rewriter.joining());
        let score = self.rewriter.scoring.score(&text);
        // Other conventions take many runs, so a mere guess gets them only where it is a gain at once.
        let is_direct_gain = next.place == 0 && score < from.version.score;
        let tries_conventions =
            next.rewrite.tries_conventions && (is_direct_gain || next.rewrite.descends);
        let place = Place {
            version: Version {
                text,
                score,
                convention: from.version.convention.clone(),
                rewrite: next.rewrite.name,
                fingerprints: vec![next.fingerprint],
            },
            previous: next.place,
            distance: from.distance + 1,
        };
        if !exploration.is_new(&place.version, tries_conventions) {
            return None;
        }
        exploration.is_new(&place.version, false);
        *self.tries.entry(next.fingerprint).or_default() += 1;
        if !self.is_sound(&place.version.text, next.must_parse) {
            return None;
        }
        let check = Check {
            candidate: self.candidate(&place.version),
            is_thorough: score < self.history.best().score,
            tries_conventions,
        };
        Some((place, check))
    }

    fn propose(&self, exploration: &mut Exploration<'a>, place: usize, unlikeliness: usize) {
        let Place {
            version, distance, ..
        } = &exploration.places[place];
        let text = version.text.clone();
        let score = version.score;
        let distance = *distance;
        let input = self.rewriter.read(&text);
        for rewrite in self
            .rewrites
            .iter()
            .filter(|rewrite| rewrite.unlikeliness == unlikeliness)
        {
            for edit in input.propose(rewrite).into_iter().flatten() {
                let new_score = score.saturating_add_signed(-input.meter.saving(&edit));
                // A gain is the end of a path, so it costs no more than the place that it starts from.
                let cost = match new_score < self.history.best().score {
                    true => exploration.cost_of_being(distance, score),
                    false => exploration.cost_of_being(distance + 1, new_score),
                };
                let next = Move {
                    place,
                    rewrite,
                    fingerprint: edit.fingerprint(&text),
                    edit,
                    must_parse: rewrite.is_blind && input.code.tree.is_some(),
                    base_cost: cost + unlikeliness,
                };
                if !self.banned.contains(&next.fingerprint) {
                    exploration.push(self.cost_of(&next), Step::Try(next));
                }
            }
        }
    }

    fn cost_of(&self, next: &Move) -> usize {
        let tries = self.tries.get(&next.fingerprint).copied().unwrap_or(0);
        next.base_cost + COST_OF_A_TRY * tries
    }
}
