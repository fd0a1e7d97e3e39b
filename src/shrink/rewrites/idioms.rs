//! Tries the language's tables of patterns and replacements.

use std::cmp::Reverse;

use super::{Group, RewriteInput};
use crate::language::Idiom;

pub fn apply(input: &RewriteInput) -> Vec<Group> {
    groups_of(&input.rules.idioms, input)
}

pub fn detour(input: &RewriteInput) -> Vec<Group> {
    groups_of(&input.rules.detours, input)
}

pub fn convert(input: &RewriteInput) -> Vec<Group> {
    if !input.may_change_convention {
        return Vec::new();
    }
    groups_of(&input.rules.conversions, input)
}

/// One group for each idiom. The idiom with the largest single saving comes first.
fn groups_of(idioms: &[Idiom], input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut groups = Vec::new();
    for idiom in idioms {
        let matches = code.find(&idiom.from);
        let edits = matches
            .iter()
            .map(|found| code.substitute(found, &idiom.to));
        groups.push(edits.collect::<Group>());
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
