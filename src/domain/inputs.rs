//! The order in which new inputs come. None comes twice.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{iter, slice, vec};

use anyhow::Result;
use fastrand::Rng;

use super::guess::Guess;
use crate::puzzle::{Case, Puzzle, Sampling};
use crate::value::{Value, wire};

/// After so many draws in a row that give nothing new, there is taken to be nothing more.
const MOST_MISSES: usize = 5000;
/// The same for a generator, each of whose draws may start a process.
const MOST_GENERATOR_MISSES: usize = 200;
/// A small domain is gone through in order after this many draws, which try its likeliest inputs.
const DRAWS_BEFORE_LISTING: usize = 300;
/// No more inputs than this are remembered, which takes about 40 MB.
const MOST_REMEMBERED: usize = 3_000_000;

/// The inputs that have come already, by their hashes.
#[derive(Default)]
struct Seen(HashSet<u64>);

impl Seen {
    fn is_new(&mut self, input: &[u8]) -> bool {
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        if self.0.len() >= MOST_REMEMBERED {
            return !self.0.contains(&hasher.finish());
        }
        self.0.insert(hasher.finish())
    }

    fn are_new(&mut self, arguments: &[Value]) -> bool {
        let mut input = Vec::new();
        wire::write_list(arguments, &mut input);
        self.is_new(&input)
    }
}

/// The arguments of new cases, from a guessed domain.
pub struct Guessed<'a> {
    guess: &'a Guess,
    rng: Rng,
    draws: usize,
    seen: Seen,
    /// These take turns with the draws, until they run out.
    landmarks: vec::IntoIter<Vec<Value>>,
    listing: Option<slice::Iter<'a, Vec<Value>>>,
}

impl<'a> Guessed<'a> {
    pub fn new(guess: &'a Guess, seed: u64) -> Guessed<'a> {
        let mut seen = Seen::default();
        for arguments in guess.stored() {
            seen.are_new(arguments);
        }
        Guessed {
            guess,
            rng: Rng::with_seed(seed),
            draws: 0,
            seen,
            landmarks: guess.landmarks().into_iter(),
            listing: guess.listing().map(<[_]>::iter),
        }
    }
}

impl Iterator for Guessed<'_> {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Vec<Value>> {
        for _ in 0..MOST_MISSES {
            if let Some(listing) = &mut self.listing
                && self.draws >= DRAWS_BEFORE_LISTING
            {
                return listing.find(|input| self.seen.are_new(input)).cloned();
            }
            self.draws += 1;
            let landmark = (self.draws % 2 == 1).then(|| self.landmarks.next());
            if let Some(arguments) = landmark
                .flatten()
                .or_else(|| self.guess.draw(&mut self.rng))
                && self.seen.are_new(&arguments)
            {
                return Some(arguments);
            }
        }
        None
    }
}

/// What the puzzle's generator makes, if it has one.
pub fn generated(puzzle: &Puzzle, seed: u64) -> impl Iterator<Item = Result<Case>> + Send {
    let mut seeds = Rng::with_seed(seed);
    let mut seen = Seen::default();
    let mut next = move || {
        for _ in 0..MOST_GENERATOR_MISSES {
            let seed = seeds.u64(..);
            let Some(case) = puzzle.generate(Sampling { seed, count: 1 })?.pop() else {
                break;
            };
            if seen.is_new(&case.input.read()?) {
                return Ok(Some(case));
            }
        }
        Ok(None)
    };
    iter::from_fn(move || next().transpose())
}
