//! Vortex: a window on the endless spiral.

use anyhow::Result;
use fastrand::Rng;

use super::{Freedom, Native, spiral, within};

const EDGE: i64 = 5000;
/// The most that the last row and the last column may lie past the first.
const MOST_ROWS_PAST: i64 = 49;
const MOST_COLUMNS_PAST: i64 = 4;
const PARAMETERS: [&str; 4] = ["r1", "c1", "r2", "c2"];

pub const VORTEX: Native = Native {
    name: "vortex",
    parameters: &PARAMETERS,
    freedom: Freedom::None,
    separator: " ",
    bounds,
    solve,
    check: None,
    random: Some(random),
    size,
};

fn bounds(window: &[i64]) -> Result<()> {
    for (name, &value) in PARAMETERS.iter().zip(window) {
        within(name, value, -EDGE, EDGE)?;
    }
    within("r2 - r1", window[2] - window[0], 0, MOST_ROWS_PAST)?;
    within("c2 - c1", window[3] - window[1], 0, MOST_COLUMNS_PAST)
}

fn numbers(window: &[i64]) -> Vec<Vec<i64>> {
    let row = |row| {
        (window[1]..=window[3])
            .map(|column| spiral(row, column))
            .collect()
    };
    (window[0]..=window[2]).map(row).collect()
}

fn width(numbers: &[Vec<i64>]) -> usize {
    numbers
        .iter()
        .flatten()
        .max()
        .map_or(0, |largest| largest.ilog10() as usize + 1)
}

fn solve(window: &[i64]) -> Vec<u8> {
    let numbers = numbers(window);
    let width = width(&numbers);
    let line = |row: &Vec<i64>| {
        row.iter()
            .map(|number| format!("{number:width$}"))
            .collect::<Vec<_>>()
            .join(" ")
            + "\n"
    };
    numbers.iter().map(line).collect::<String>().into_bytes()
}

fn size(window: &[i64]) -> i64 {
    let numbers = numbers(window);
    (numbers.iter().flatten().count() * (width(&numbers) + 1)) as i64
}

/// Uniform windows would almost never meet a turn of the spiral or a change of width.
fn random(rng: &mut Rng) -> Vec<i64> {
    // A ring where the numbers gain a digit, a ring of any magnitude, or any ring.
    let ring = match rng.u8(..3) {
        0 => 10_i64.pow(rng.u32(1..=8)).isqrt() / 2,
        1 => (EDGE as f64).powf(rng.f64()) as i64,
        _ => rng.i64(0..=EDGE),
    };
    let mut side = || if rng.bool() { ring } else { -ring };
    let mut row = side();
    let mut column = side();
    // A place on a side of that ring, or else its corner.
    match rng.u8(..3) {
        0 => row = rng.i64(-ring..=ring),
        1 => column = rng.i64(-ring..=ring),
        _ => {}
    }
    let tallest = if rng.bool() {
        MOST_ROWS_PAST
    } else {
        MOST_COLUMNS_PAST
    };
    let height = rng.i64(0..=tallest);
    let width = rng.i64(0..=MOST_COLUMNS_PAST);
    let top = (row - rng.i64(0..=height)).clamp(-EDGE, EDGE - height);
    let left = (column - rng.i64(0..=width)).clamp(-EDGE, EDGE - width);
    vec![top, left, top + height, left + width]
}
