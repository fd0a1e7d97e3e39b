//! Tries the language's table of idioms.

use std::cmp::Reverse;

use super::{Group, RewriteInput};
use crate::editing::Edit;

/// One group for each idiom. The idiom with the largest single saving comes first.
pub fn apply(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut groups = Vec::new();
    for idiom in &input.rules.idioms {
        let mut group = Group::new();
        for found in code.find(&idiom.from) {
            let replacement = code.fill(&idiom.to, &found);
            group.push(Edit::replace(code.span(found.tokens), replacement));
        }
        groups.push(group);
    }
    groups.sort_by_cached_key(|group| {
        let savings = group.iter().map(|edit| input.meter.saving(edit));
        Reverse(savings.max().unwrap_or(0))
    });
    groups
}

#[cfg(test)]
mod tests {
    use super::super::testing::{assert_offers, proposals};
    use super::*;

    #[test]
    fn an_idiom_is_tried_in_all_its_places_at_once() {
        let offered = proposals(apply, "rust", "a.lock()+b.lock()");
        assert_offers(&offered, "a+b");
    }
}
