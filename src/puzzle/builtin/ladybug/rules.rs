//! The four rules about spots.

use super::bug::{Bug, HEIGHT, MOST_SPOTS, Place, WIDTH};
use super::collector::{FaultCollector, Rule};
use super::draft::FaultDraft;
use crate::text;

/// A wrong total is spelled out as a sum for up to this many bugs.
const MOST_BUGS_IN_SUM: usize = 8;
/// The right split is listed bug by bug for up to this many bugs.
const MOST_BUGS_IN_LIST: usize = 4;

pub fn bugs_needed(spots: usize) -> usize {
    spots.div_ceil(MOST_SPOTS).max(1)
}

/// The spots of each bug in an even split, the smaller shares first.
pub fn even_shares(spots: usize, bug_count: usize) -> Vec<usize> {
    (0..bug_count)
        .map(|index| (spots + index) / bug_count)
        .collect()
}

/// Each spot has a mirror image. A bug that breaks this gets one fault.
pub fn symmetry(bugs: &[Bug], collector: &mut FaultCollector) {
    for bug in bugs {
        let lone_spots = bug.lone_spots();
        let Some(&first) = lone_spots.first() else {
            continue;
        };
        collector.add(Rule::Symmetry, || {
            let spots = text::count(lone_spots.len(), "spot");
            let message = format!("bug {} has {spots} with no mirror image", bug.number);
            FaultDraft::in_bug(message, bug)
                .mark(bug.position(first), 1, "this spot")
                .mark(bug.position(first.mirrored()), 1, "needs a spot here")
        });
    }
}

/// The spots add up to n.
pub fn total(wanted: usize, bugs: &[Bug], collector: &mut FaultCollector) {
    let drawn: usize = bugs.iter().map(Bug::spots).sum();
    if drawn == wanted {
        return;
    }
    let mut spots = text::count(drawn, "spot");
    if (2..=MOST_BUGS_IN_SUM).contains(&bugs.len()) {
        let terms: Vec<String> = bugs.iter().map(|bug| bug.spots().to_string()).collect();
        spots += &format!(" ({})", terms.join(" + "));
    }
    let message = format!("the drawing has {spots}, but n is {wanted}");
    collector.add(Rule::Total, || FaultDraft::anywhere(message));
}

/// There are as few bugs as can carry the spots.
pub fn count(spots: usize, bugs: &[Bug], collector: &mut FaultCollector) {
    let needed = bugs_needed(spots);
    if bugs.len() == needed {
        return;
    }
    let message = format!(
        "the drawing has {}, but n = {spots} takes exactly {needed}, at up to {MOST_SPOTS} spots each",
        text::count(bugs.len(), "bug")
    );
    collector.add(Rule::Count, || FaultDraft::anywhere(message));
}

/// No two bugs differ by more than one spot.
pub fn split(bugs: &[Bug], collector: &mut FaultCollector) {
    // `max_by_key` takes the last of equals, and the first is wanted.
    let Some(fullest) = bugs.iter().rev().max_by_key(|bug| bug.spots()) else {
        return;
    };
    let Some(emptiest) = bugs.iter().min_by_key(|bug| bug.spots()) else {
        return;
    };
    if fullest.spots() - emptiest.spots() <= 1 {
        return;
    }
    let drawn = bugs.iter().map(Bug::spots).sum();
    let message = format!(
        "bug {} has {} and bug {} has {}; {drawn} spots split as {}",
        fullest.number,
        text::count(fullest.spots(), "spot"),
        emptiest.number,
        emptiest.spots(),
        describe_even_split(drawn, bugs.len())
    );
    collector.add(Rule::Split, || {
        let bottom_left = Place {
            row: HEIGHT - 1,
            column: 0,
        };
        let mut draft = FaultDraft::in_bug(message, fullest);
        for bug in [fullest, emptiest] {
            let label = text::count(bug.spots(), "spot");
            draft = draft.mark(bug.position(bottom_left), WIDTH, &label);
        }
        draft
    });
}

fn describe_even_split(spots: usize, bug_count: usize) -> String {
    if bug_count <= MOST_BUGS_IN_LIST {
        return text::listing(&even_shares(spots, bug_count));
    }
    let share = spots / bug_count;
    let fuller_count = spots % bug_count;
    if fuller_count == 0 {
        return format!("{bug_count} bugs of {share}");
    }
    let emptier = text::count(bug_count - fuller_count, "bug");
    format!("{emptier} of {share} and {fuller_count} of {}", share + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_split_over_many_bugs_is_summed_up() {
        assert_eq!(describe_even_split(100, 5), "5 bugs of 20");
        assert_eq!(describe_even_split(104, 5), "1 bug of 20 and 4 of 21");
    }
}
