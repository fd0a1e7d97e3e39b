//! Ladybug: `read` finds the bugs in a drawing, and `rules` judges their spots.

mod band;
mod bug;
mod collector;
mod draft;
mod read;
mod rules;

use super::{Freedom, Native, within};
use crate::puzzle::Fault;
use bug::{Grid, HEIGHT};
use collector::{FaultCollector, Rule};
use rules::bugs_needed;

/// Our own drawings put this many bugs side by side, which fits a terminal.
const BUGS_PER_BAND: usize = 6;

pub const LADYBUG: Native = Native {
    name: "ladybug",
    parameters: &["n"],
    freedom: Freedom::Input,
    separator: "",
    bounds: |input| within("n", input[0], 0, 1000),
    solve: |input| draw(input[0] as usize),
    check: Some(|input, output| check(input[0] as usize, output)),
    random: None,
    size: |input| input[0],
};

fn check(spots: usize, output: &[u8]) -> Vec<Fault> {
    if let Some(fault) = Fault::not_text(Rule::Drawing.name(), output) {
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

/// One right drawing.
fn draw(spots: usize) -> Vec<u8> {
    let shares = rules::even_shares(spots, bugs_needed(spots));
    let bugs: Vec<Grid> = shares.into_iter().map(bug::picture).collect();
    let mut output = Vec::new();
    for band in bugs.chunks(BUGS_PER_BAND) {
        for row in 0..HEIGHT {
            let pieces: Vec<&[u8]> = band.iter().map(|grid| grid[row].as_slice()).collect();
            output.extend(pieces.join(&b' ').trim_ascii_end());
            output.push(b'\n');
        }
    }
    output
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(spots: usize) -> String {
        String::from_utf8(draw(spots)).unwrap()
    }

    fn messages(spots: usize, output: &str) -> Vec<String> {
        let faults = check(spots, output.as_bytes());
        faults.into_iter().map(|fault| fault.message).collect()
    }

    #[test]
    fn our_drawings_are_right_also_with_crlf_and_trailing_spaces() {
        for spots in [0, 1, 23, 24, 139, 1000] {
            assert!(check(spots, &draw(spots)).is_empty());
            assert!(messages(spots, &drawn(spots).replace('\n', "  \r\n")).is_empty());
        }
    }

    #[test]
    fn a_blemish_does_not_hide_the_other_rules() {
        assert_eq!(
            messages(3, &drawn(2).replace("@I@", "@X@")),
            [
                "bug 1 has `X` out of place",
                "the drawing has 2 spots, but n is 3"
            ]
        );
    }

    #[test]
    fn spots_are_not_counted_in_a_drawing_that_cannot_be_read() {
        assert_eq!(
            messages(3, &(drawn(2) + "done")),
            ["line 7 is no part of a ladybug"]
        );
    }

    #[test]
    fn one_blank_line_may_stand_between_bands() {
        let bug = drawn(12);
        assert!(messages(24, &format!("{bug}\n{bug}")).is_empty());
        assert_eq!(
            messages(24, &format!("{bug}\n\n{bug}")),
            ["two bands have more than one blank line between them"]
        );
    }

    #[test]
    fn spots_must_be_split_evenly_over_the_fewest_bugs() {
        assert_eq!(
            messages(9, &(drawn(2) + &drawn(7))),
            [
                "the drawing has 2 bugs, but n = 9 takes exactly 1, at up to 23 spots each",
                "bug 2 has 7 spots and bug 1 has 2; 9 spots split as 4 and 5"
            ]
        );
    }
}
