//! Finds the value that most answers give.
//!
//! Two answers are never compared directly, since each has a spelling of its own. One proposes a
//! value, and another supports it if it would pass a case that expects this value.

use anyhow::Result;

use crate::value::Value;

/// How some answers stand to each other.
#[derive(Debug, PartialEq)]
pub enum Vote {
    Unanimous,
    /// More than half of them give this value.
    Majority(Value),
    Split,
    NoProposal,
}

/// `proposal` is asked only as far as it must be, since most votes end with the first.
pub fn count(
    voters: &[usize],
    proposal: impl Fn(usize) -> Option<Value>,
    supports: impl Fn(usize, &Value) -> Result<bool>,
) -> Result<Vote> {
    let mut proposed = Vec::new();
    let mut most_support = voters.len() / 2;
    let mut leader = None;
    for value in voters.iter().filter_map(|&voter| proposal(voter)) {
        if proposed.contains(&value) {
            continue;
        }
        let mut support = 0;
        for &voter in voters {
            support += usize::from(supports(voter, &value)?);
        }
        if support == voters.len() {
            return Ok(Vote::Unanimous);
        }
        if support > most_support {
            most_support = support;
            leader = Some(value.clone());
        }
        proposed.push(value);
    }
    Ok(match leader {
        Some(value) => Vote::Majority(value),
        None if proposed.is_empty() => Vote::NoProposal,
        None => Vote::Split,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_majority_is_more_than_half_of_all_who_vote() {
        let seven = || Vote::Majority(Value::integer(7));
        for (results, vote) in [
            (&[Some(7)][..], Vote::Unanimous),
            (&[Some(7), Some(7)], Vote::Unanimous),
            (&[Some(1), Some(7), Some(7)], seven()),
            (&[None, Some(7), Some(7)], seven()),
            (&[Some(1), Some(7)], Vote::Split),
            (&[None, None, Some(7)], Vote::Split),
            (&[Some(1), Some(2), Some(7), Some(7)], Vote::Split),
            (&[None, None], Vote::NoProposal),
        ] {
            let voters: Vec<usize> = (0..results.len()).collect();
            let proposal = |voter: usize| results[voter].map(Value::integer);
            let supports = |voter, value: &Value| Ok(proposal(voter).as_ref() == Some(value));
            assert_eq!(
                count(&voters, proposal, supports).unwrap(),
                vote,
                "{results:?}"
            );
        }
    }
}
