//! Works out the corpus's expected outputs once, so that no round has to run a reference for them.

use std::panic::resume_unwind;
use std::thread;

use anyhow::Result;

use crate::process::{Cancelled, ShouldStop};
use crate::puzzle::{Case, Data, Puzzle};

/// A longer output is not kept, since a corpus of them could fill the memory.
const LONGEST_KEPT_OUTPUT: usize = 64 * 1024;

/// Stores each case's expected output in the case, on `jobs` threads.
/// Returns their lengths, with 0 where the puzzle knows no output.
pub fn store_expected_outputs(
    puzzle: &Puzzle,
    cases: &mut [Case],
    jobs: usize,
    stop: ShouldStop,
) -> Result<Vec<usize>> {
    puzzle.prepare()?;
    let chunk_size = cases.len().div_ceil(jobs);
    thread::scope(|scope| {
        let threads: Vec<_> = cases
            .chunks_mut(chunk_size)
            .map(|chunk| scope.spawn(move || store_in_turn(puzzle, chunk, stop)))
            .collect();
        let mut lengths = Vec::new();
        for thread in threads {
            lengths.extend(thread.join().unwrap_or_else(|panic| resume_unwind(panic))?);
        }
        Ok(lengths)
    })
}

fn store_in_turn(puzzle: &Puzzle, cases: &mut [Case], stop: ShouldStop) -> Result<Vec<usize>> {
    let mut lengths = Vec::new();
    for case in cases {
        Cancelled::check(stop)?;
        let Some(output) = puzzle.expected(case)? else {
            lengths.push(0);
            continue;
        };
        lengths.push(output.len());
        if case.expected.is_none() && output.len() <= LONGEST_KEPT_OUTPUT {
            case.expected = Some(Data::of(output));
        }
    }
    Ok(lengths)
}
