//! Puts the parts of a source in another order.

use std::ops::Range;

use super::mutations::{self, other_operators};
use super::{Group, RewriteInput};
use crate::editing::Edit;

/// Swaps two neighbours: operands, statements, arguments, parameters or items.
pub fn swap(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let Some(tree) = &code.tree else {
        return Vec::new();
    };
    // A last statement may lack the semicolon that the others have.
    let without_semicolon = |index: usize| {
        let span = &tree.nodes[index].span;
        span.start..span.start + code.source[span.clone()].trim_end_matches(';').len()
    };
    let mut edits = Vec::new();
    for node in &tree.nodes {
        for pair in node.children.windows(2) {
            let first = without_semicolon(pair[0]);
            let second = without_semicolon(pair[1]);
            let is_call = first.end == second.start;
            if !is_call {
                edits.push(mutations::swap(code, &first, &second));
            }
        }
    }
    input.one_by_one(edits)
}

/// Swaps the branches of a conditional, and tries for the opposite condition.
pub fn flip(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut edits = Vec::new();
    for pattern in &input.rules.conditionals {
        for found in code.find(pattern) {
            let span_of = |label| code.span(found.hole(label).unwrap_or_default());
            let swap = mutations::swap(code, &span_of("$node2"), &span_of("$node3"));
            for opposite in opposites(input, span_of("$node")) {
                edits.push(swap.clone().and(opposite));
            }
        }
    }
    input.one_by_one(edits)
}

/// Edits that may turn a condition into its opposite.
fn opposites(input: &RewriteInput, condition: Range<usize>) -> Vec<Edit> {
    let code = &input.code;
    let Some(tree) = &code.tree else {
        return Vec::new();
    };
    let negation = &input.rules.negation;
    let text = &code.source[condition.clone()];
    let mut edits = vec![
        code.replace(condition.clone(), format!("{negation}{text}")),
        code.replace(condition.clone(), format!("{text}<1")),
    ];
    for node in tree.expressions().filter(|node| node.span == condition) {
        for operand in tree.children(node) {
            edits.push(code.replace(condition.clone(), &code.source[operand.span.clone()]));
        }
        if let Some(span) = &node.operator {
            let others = other_operators(input, span).into_iter();
            edits.extend(others.map(|sign| code.replace(span.clone(), sign)));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::super::testing::{all_proposals, assert_offers};
    use super::*;

    #[test]
    fn operands_and_statements_change_places() {
        let offered = all_proposals(swap, "javascript", "a=b*(c+1);d()");
        assert_offers(&offered, "a=(c+1)*b;d()");
        assert_offers(&offered, "d();a=b*(c+1)");
    }

    #[test]
    fn a_flipped_condition_may_be_shorter() {
        assert_offers(&all_proposals(flip, "javascript", "a<=b?x:y"), "a>b?y:x");
        assert_offers(
            &all_proposals(flip, "c", "f(a){a=a%2==0?3:4;}"),
            "f(a){a=a%2?4:3;}",
        );
        assert_offers(
            &all_proposals(flip, "python", "x if a==b else y"),
            "y if a-b else x",
        );
    }
}
