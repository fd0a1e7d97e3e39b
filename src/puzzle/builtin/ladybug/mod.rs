//! Ladybug: `read` finds the bugs in a drawing, and `rules` judges their spots.

mod bug;
mod collector;
mod read;
mod rules;

use super::{Native, within};
use crate::puzzle::Fault;
use bug::{Bug, MOST_SPOTS};
use collector::FaultCollector;

pub const LADYBUG: Native = Native {
    name: "ladybug",
    parameters: &["n"],
    separator: "",
    bounds: |input| within("n", input[0], 0, 1000),
    solve: |input| draw(input[0] as usize),
    check: Some(|input, output| check(input[0] as usize, output)),
    random: None,
    size: |input| input[0],
};

fn bugs_needed(spots: usize) -> usize {
    spots.div_ceil(MOST_SPOTS).max(1)
}

fn check(spots: usize, output: &[u8]) -> Vec<Fault> {
    if let Some(fault) = Fault::not_text("drawing", output) {
        return vec![fault];
    }
    let mut collector = FaultCollector::new(output);
    let drawing = read::drawing(output, &mut collector);
    rules::symmetry(&drawing.bugs, &mut collector);
    // Counting what could not be read would only mislead.
    if drawing.legible {
        rules::total(spots, &drawing.bugs, &mut collector);
        rules::count(spots, &drawing.bugs, &mut collector);
        rules::split(&drawing.bugs, &mut collector);
    }
    collector.into_faults()
}

/// One right drawing, in bands that fit a terminal.
fn draw(spots: usize) -> Vec<u8> {
    let count = bugs_needed(spots);
    let bugs: Vec<_> = (0..count)
        .map(|index| Bug::picture((spots + index) / count))
        .collect();
    let mut output = Vec::new();
    for band in bugs.chunks(6) {
        for row in 0..bug::HEIGHT {
            let line = band
                .iter()
                .map(|bug| &bug[row][..])
                .collect::<Vec<_>>()
                .join(&b' ');
            output.extend(line.trim_ascii_end());
            output.push(b'\n');
        }
    }
    output
}
