//! Which cases run in which process, and under which hash seed.
//!
//! A plan depends on the number of cases alone, so neither `--jobs` nor the clock can change a
//! verdict. Its first pass runs every case once. Its second pass runs cases again, to catch an
//! answer that was right by luck, or a function that leans on earlier calls.

use fastrand::Rng;

use crate::program::Form;

/// The first pass spreads this many seeds over the corpus.
const SEEDS: usize = 8;
/// A corpus is repeated until a program has made this many runs.
const FEWEST_RUNS: usize = 16;
/// With fewer cases, a server for each seed costs more than forking saves.
const FEWEST_TO_FORK: usize = 4 * SEEDS;
/// About this many forked passes at least are checked by a plain start, and one in
/// [`WIDEST_STRIDE`] of a large corpus.
const FEWEST_CHECKED: usize = 4;
const WIDEST_STRIDE: usize = 61;

const SMALLEST_BATCH: usize = 16;
const LARGEST_BATCH: usize = 512;
/// A function's second pass makes up to this many calls.
const SECOND_PASS_CALLS: usize = 64;
/// It spreads them over more processes for a corpus of up to this many cases.
const SMALL_CORPUS: usize = 100;
const PROCESSES_FOR_SMALL_CORPUS: usize = 8;
const PROCESSES_FOR_LARGE_CORPUS: usize = 2;

/// Cases that one worker runs in a row. For a function they share a new process.
#[derive(Debug, PartialEq)]
pub struct Task {
    pub seed: u32,
    /// Indexes into the corpus.
    pub cases: Vec<usize>,
    pub pass: Pass,
}

/// Which of a plan's two passes a task belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    First,
    Second,
}

/// What the tasks for an answer depend on.
pub struct Plan {
    /// The size of the corpus, which is not 0.
    pub cases: usize,
    pub form: Form,
    pub first_seed: u32,
    /// Whether golfcheck chooses the language's hash seed.
    pub takes_seed: bool,
}

/// Whether a case that passes in a fork must also pass a plain start, in a corpus of `cases`.
pub fn is_in_plain_sample(index: usize, cases: usize) -> bool {
    // An odd stride meets both odd and even inputs.
    let stride = (cases / FEWEST_CHECKED).min(WIDEST_STRIDE) | 1;
    index.is_multiple_of(stride) || index == cases - 1
}

impl Plan {
    pub fn is_worth_forking(&self) -> bool {
        self.cases >= FEWEST_TO_FORK
    }

    pub fn tasks(&self, pass: Pass) -> Vec<Task> {
        match (self.form, pass) {
            (Form::Program, Pass::First) => self.round(0, pass),
            (Form::Program, Pass::Second) => (1..self.rounds())
                .flat_map(|round| self.round(round, pass))
                .collect(),
            (Form::Function, Pass::First) => self.batches(),
            (Form::Function, Pass::Second) => self.shuffled_batches(),
        }
    }

    fn task(&self, seed_offset: usize, cases: Vec<usize>, pass: Pass) -> Task {
        let seed = self.first_seed + seed_offset as u32;
        Task { seed, cases, pass }
    }

    /// A program's tasks for one run of each case.
    fn round(&self, round: usize, pass: Pass) -> Vec<Task> {
        let task = |index| self.task(self.seed_offset(index) + round, vec![index], pass);
        (0..self.cases).map(task).collect()
    }

    /// Each eighth of the corpus has a seed, so that its cases can fork from one server.
    fn seed_offset(&self, index: usize) -> usize {
        index * SEEDS / self.cases
    }

    fn rounds(&self) -> usize {
        let rounds = FEWEST_RUNS.div_ceil(self.cases);
        if self.takes_seed && self.cases < SEEDS {
            rounds.max(SEEDS)
        } else {
            rounds
        }
    }

    /// The cases in order, in at least two batches where there are enough. Each batch ends with
    /// its first case again.
    fn batches(&self) -> Vec<Task> {
        let size = self.cases.div_ceil(2).clamp(SMALLEST_BATCH, LARGEST_BATCH);
        let batch = |start: usize| {
            let end = self.cases.min(start + size);
            let cases = (start..end).chain([start]).collect();
            self.task(self.seed_offset(start), cases, Pass::First)
        };
        (0..self.cases).step_by(size).map(batch).collect()
    }

    /// Cases in a random order that is the same each time. Each batch starts with another case.
    fn shuffled_batches(&self) -> Vec<Task> {
        let processes = match self.cases {
            1 => FEWEST_RUNS - 1,
            ..=SMALL_CORPUS => PROCESSES_FOR_SMALL_CORPUS,
            _ => PROCESSES_FOR_LARGE_CORPUS,
        };
        let length = self.cases.min(SECOND_PASS_CALLS / processes);
        let mut random = Rng::with_seed(self.first_seed.into());
        let mut order: Vec<usize> = (0..self.cases).collect();
        random.shuffle(&mut order);
        // The corpus's first case has been a first call already, so it is the last to be one again.
        let mut first_calls = order.clone();
        first_calls.sort_by_key(|&index| index == 0);

        let mut batches = Vec::new();
        for (process, &first) in first_calls.iter().cycle().take(processes).enumerate() {
            random.shuffle(&mut order);
            let others = order.iter().copied().filter(|&index| index != first);
            let cases = [first].into_iter().chain(others).take(length).collect();
            batches.push(self.task(process + 1, cases, Pass::Second));
        }
        batches
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn all_tasks(cases: usize, form: Form, takes_seed: bool) -> Vec<Task> {
        let plan = Plan {
            cases,
            form,
            first_seed: 1,
            takes_seed,
        };
        [Pass::First, Pass::Second]
            .into_iter()
            .flat_map(|pass| plan.tasks(pass))
            .collect()
    }

    fn seeds_of_case(tasks: &[Task], index: usize) -> BTreeSet<u32> {
        tasks
            .iter()
            .filter(|task| task.cases.contains(&index))
            .map(|task| task.seed)
            .collect()
    }

    #[test]
    fn a_small_corpus_is_repeated_under_new_seeds_and_a_large_one_is_not() {
        for (cases, takes_seed, runs) in [
            (1, false, 16),
            (5, false, 4),
            (5, true, 8),
            (15, true, 2),
            (16, true, 1),
        ] {
            let tasks = all_tasks(cases, Form::Program, takes_seed);
            assert_eq!(tasks.len(), cases * runs);
            assert!((0..cases).all(|index| seeds_of_case(&tasks, index).len() == runs));
        }
    }

    #[test]
    fn the_plain_sample_is_small_and_spans_the_corpus() {
        let sample = |cases| -> Vec<usize> {
            (0..cases)
                .filter(|&index| is_in_plain_sample(index, cases))
                .collect()
        };
        assert_eq!(sample(32), [0, 9, 18, 27, 31]);
        assert_eq!(sample(1001).len(), 18);
    }

    #[test]
    fn one_case_alone_meets_every_seed_that_it_had_in_a_corpus() {
        for form in [Form::Program, Form::Function] {
            let alone = seeds_of_case(&all_tasks(1, form, true), 0);
            for cases in 1..300 {
                assert!(
                    all_tasks(cases, form, true)
                        .iter()
                        .all(|task| alone.contains(&task.seed))
                );
            }
        }
    }

    #[test]
    fn a_function_is_called_on_every_case_and_then_in_other_orders() {
        for cases in [1, 2, 9, 40, 1001, 5000] {
            let tasks = all_tasks(cases, Form::Function, false);
            let in_pass = |pass| tasks.iter().filter(move |task| task.pass == pass);
            let called: BTreeSet<&usize> =
                in_pass(Pass::First).flat_map(|task| &task.cases).collect();
            assert_eq!(called.len(), cases);
            let first_calls: BTreeSet<usize> =
                in_pass(Pass::Second).map(|task| task.cases[0]).collect();
            assert_eq!(first_calls.len(), cases.min(in_pass(Pass::Second).count()));
            assert!(cases == 1 || in_pass(Pass::Second).any(|task| !task.cases.is_sorted()));
        }
    }
}
