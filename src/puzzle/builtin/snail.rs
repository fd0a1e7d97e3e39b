//! Snail: the whole spiral in a square, and the place of one number.

use std::io::Write;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::{Freedom, Native, spiral, within};

const LARGEST: i64 = 999;
/// One random table in this many may have any size. The others have a side of up to `SMALL`.
const ANY_SIZE_ONE_IN: u8 = 25;
const SMALL: i64 = 61;

pub const SNAIL: Native = Native {
    name: "snail",
    parameters: &["N", "k"],
    freedom: Freedom::None,
    separator: "\n",
    bounds,
    solve,
    check: None,
    random: Some(random),
    size: |input| input[0],
};

fn bounds(input: &[i64]) -> Result<()> {
    let side = input[0];
    within("N", side, 3, LARGEST)?;
    ensure!(side % 2 == 1, "N must be odd, but is {side}");
    within("k", input[1], 1, side * side)
}

fn solve(input: &[i64]) -> Vec<u8> {
    let side = input[0];
    let wanted = input[1];
    let centre = side / 2 + 1;
    let mut output = Vec::new();
    let mut place = String::new();
    for row in 1..=side {
        for column in 1..=side {
            // Going up and then right is the same spiral, mirrored in the rising diagonal.
            let number = spiral(centre - column, centre - row);
            if number == wanted {
                place = format!("{row} {column}\n");
            }
            let _ = write!(output, "{number}");
            output.push(if column == side { b'\n' } else { b' ' });
        }
    }
    output.extend(place.bytes());
    output
}

/// Mostly small tables: the time goes with the square of N, and mistakes rarely need a large one.
fn random(rng: &mut Rng) -> Vec<i64> {
    let side = match rng.u8(..ANY_SIZE_ONE_IN) {
        0 => (3.0 * (LARGEST as f64 / 3.0).powf(rng.f64())) as i64 | 1,
        _ => rng.i64(3..=SMALL) | 1,
    };
    vec![side, rng.i64(1..=side * side)]
}
