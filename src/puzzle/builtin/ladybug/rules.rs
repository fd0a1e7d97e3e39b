//! The four rules about spots.

use super::bug::{self, Bug, MOST_SPOTS, WIDTH};
use super::bugs_needed;
use super::collector::{FaultCollector, FaultDraft};
use crate::text::{self, count as counted};

/// One fault for each lopsided bug.
pub fn symmetry(bugs: &[Bug], collector: &mut FaultCollector) {
    for bug in bugs {
        let mut lone = bug.lone_spots();
        let Some(first) = lone.next() else { continue };
        collector.add("symmetry", || {
            let (number, spots) = (bug.number, counted(lone.count() + 1, "spot"));
            FaultDraft::in_bug(
                format!("bug {number} has {spots} with no mirror image"),
                bug,
            )
            .mark(bug.position(first), 1, "this spot")
            .mark(bug.position(bug::mirror(first)), 1, "needs a spot here")
        });
    }
}

pub fn total(wanted: usize, bugs: &[Bug], collector: &mut FaultCollector) {
    let drawn: usize = bugs.iter().map(Bug::spots).sum();
    if drawn != wanted {
        let terms: Vec<String> = bugs
            .iter()
            .take(9)
            .map(|bug| bug.spots().to_string())
            .collect();
        let sum = if (2..=8).contains(&bugs.len()) {
            format!(" ({})", terms.join(" + "))
        } else {
            "".into()
        };
        let message = format!(
            "the drawing has {}{sum}, but n is {wanted}",
            counted(drawn, "spot")
        );
        collector.add("total", || FaultDraft::anywhere(message));
    }
}

pub fn count(spots: usize, bugs: &[Bug], collector: &mut FaultCollector) {
    let needed = bugs_needed(spots);
    if bugs.len() != needed {
        let message = format!(
            "the drawing has {}, but n = {spots} takes exactly {needed}, at up to {MOST_SPOTS} spots each",
            counted(bugs.len(), "bug")
        );
        collector.add("count", || FaultDraft::anywhere(message));
    }
}

pub fn split(bugs: &[Bug], collector: &mut FaultCollector) {
    let fullest = bugs.iter().rev().max_by_key(|bug| bug.spots());
    let emptiest = bugs.iter().min_by_key(|bug| bug.spots());
    let Some((fullest, emptiest)) = fullest.zip(emptiest) else {
        return;
    };
    if fullest.spots() - emptiest.spots() <= 1 {
        return;
    }
    let drawn = bugs.iter().map(Bug::spots).sum();
    let message = format!(
        "bug {} has {} and bug {} has {}; {drawn} spots split as {}",
        fullest.number,
        counted(fullest.spots(), "spot"),
        emptiest.number,
        emptiest.spots(),
        even_split(drawn, bugs.len())
    );
    collector.add("split", || {
        let mark = |draft: FaultDraft, bug: &Bug| {
            draft.mark(
                bug.position((bug::HEIGHT - 1, 0)),
                WIDTH,
                &counted(bug.spots(), "spot"),
            )
        };
        mark(
            mark(FaultDraft::in_bug(message, fullest), fullest),
            emptiest,
        )
    });
}

fn even_split(spots: usize, bugs: usize) -> String {
    let (each, fuller) = (spots / bugs, spots % bugs);
    match (bugs, fuller) {
        (..=4, _) => text::listing(
            &(0..bugs)
                .map(|bug| (spots + bug) / bugs)
                .collect::<Vec<_>>(),
        ),
        (_, 0) => format!("{bugs} bugs of {each}"),
        _ => format!(
            "{} of {each} and {fuller} of {}",
            counted(bugs - fuller, "bug"),
            each + 1
        ),
    }
}
