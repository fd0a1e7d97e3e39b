//! Changes one node of the tree at a guess. Few of these are right, but they cost little to try.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Group, RewriteInput};
use crate::editing::{Code, Edit, Joining, Node, Role, Tree};

/// An expression gives way to those that are up to this many levels below it.
const DEEPEST_HOIST: usize = 4;
/// The literals that may take the place of any expression.
const PLAIN_LITERALS: [&str; 2] = ["0", "1"];
/// An expression is built anew from this many of the source's shortest ones.
const MOST_PARTS: usize = 24;
/// A number gives way to each shorter one below this.
const TRIED_NUMBERS: u64 = 100;

/// Puts a part of an expression in the place of the whole.
pub fn hoist(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let Some(tree) = &code.tree else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for inner in tree.expressions() {
        let ancestors = tree.ancestors(inner).take(DEEPEST_HOIST);
        for outer in ancestors.filter(|outer| outer.is_expression()) {
            edits.push(code.replace(outer.span.clone(), &code.source[inner.span.clone()]));
        }
    }
    input.one_by_one(edits)
}

/// Puts another operator between two operands.
pub fn operators(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut edits = Vec::new();
    for node in code.tree.iter().flat_map(Tree::expressions) {
        if let Some(span) = &node.operator {
            let others = other_operators(input, span);
            edits.extend(others.iter().map(|sign| code.replace(span.clone(), sign)));
        }
    }
    input.one_by_one(edits)
}

/// Puts another operator between two operands, and swaps them.
pub fn swapped_operators(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let Some(tree) = &code.tree else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for node in tree
        .expressions()
        .filter(|node| node.role == Role::Operation)
    {
        if let (Some(span), &[left, right]) = (&node.operator, &node.children[..]) {
            let swap = swap(code, &tree.nodes[left].span, &tree.nodes[right].span);
            for sign in other_operators(input, span) {
                edits.push(swap.clone().and(code.replace(span.clone(), sign)));
            }
        }
    }
    input.one_by_one(edits)
}

pub fn swap(code: &Code, first: &Range<usize>, second: &Range<usize>) -> Edit {
    let text = |span: &Range<usize>| &code.source[span.clone()];
    code.replace(first.clone(), text(second))
        .and(code.replace(second.clone(), text(first)))
}

/// The operators that could stand in the place of this one. Those for `+=` are `-=` and the like.
pub fn other_operators(input: &RewriteInput, span: &Range<usize>) -> Vec<String> {
    let own = &input.code.source[span.clone()];
    let all: Vec<&str> = input.rules.operators.split_whitespace().collect();
    let mut others: Vec<String> = Vec::new();
    if all.contains(&own) {
        others.extend(all.iter().map(|sign| sign.to_string()));
    } else if own
        .strip_suffix('=')
        .is_some_and(|sign| sign.is_empty() || all.contains(&sign))
    {
        let is_arithmetic =
            |sign: &&&str| !sign.ends_with('=') && !sign.starts_with(char::is_alphabetic);
        others.extend(
            all.iter()
                .filter(is_arithmetic)
                .map(|sign| format!("{sign}=")),
        );
        others.push("=".to_owned());
    }
    others.retain(|sign| sign != own);
    others
}

/// Puts a variable or a plain literal in the place of an expression.
pub fn leaves(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let Some(tree) = &code.tree else {
        return Vec::new();
    };
    let mut leaves = variable_names(code, tree);
    leaves.extend(PLAIN_LITERALS);
    let mut edits = Vec::new();
    for node in tree.expressions() {
        let others = leaves
            .iter()
            .filter(|leaf| **leaf != &code.source[node.span.clone()]);
        edits.extend(others.map(|leaf| code.replace(node.span.clone(), *leaf)));
    }
    input.one_by_one(edits)
}

/// Every shorter expression for this node that has one operator between two others of the source.
pub fn recombine(input: &RewriteInput, node: &Node) -> Vec<Edit> {
    let code = &input.code;
    let expressions = code.tree.iter().flat_map(Tree::expressions);
    let mut parts: Vec<&str> = expressions
        .map(|part| &code.source[part.span.clone()])
        .chain(PLAIN_LITERALS)
        .collect();
    parts.sort_by_key(|part| (part.len(), *part));
    parts.dedup();
    parts.truncate(MOST_PARTS);

    let mut edits = Vec::new();
    for left in &parts {
        for right in &parts {
            for sign in input.rules.operators.split_whitespace() {
                let mut text = left.to_string();
                Joining::KeepWordsApart.append(&mut text, sign);
                Joining::KeepWordsApart.append(&mut text, right);
                if text.len() < node.span.len() {
                    edits.push(code.replace(node.span.clone(), text));
                }
            }
        }
    }
    edits
}

/// The names of one character that the source uses. After renaming, its variables are among those.
pub fn variable_names<'a>(code: &Code<'a>, tree: &Tree) -> BTreeSet<&'a str> {
    let is_short_name = |node: &&Node| node.role == Role::Variable && node.span.len() == 1;
    let variables = tree.nodes.iter().filter(is_short_name);
    variables
        .map(|node| &code.source[node.span.clone()])
        .collect()
}

/// Puts a shorter number, or the next one up or down, in the place of a number.
pub fn numbers(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut edits = Vec::new();
    for node in code.tree.iter().flat_map(Tree::expressions) {
        let Ok(number) = code.source[node.span.clone()].parse::<u64>() else {
            continue;
        };
        let shorter = 10_u64.saturating_pow(node.span.len() as u32 - 1);
        let mut others: BTreeSet<u64> = (0..shorter.min(TRIED_NUMBERS)).collect();
        others.extend([
            number.saturating_sub(1),
            number.saturating_add(1),
            shorter - 1,
        ]);
        others.remove(&number);
        let replace = |other: &u64| code.replace(node.span.clone(), other.to_string());
        edits.extend(others.iter().map(replace));
    }
    input.one_by_one(edits)
}

#[cfg(test)]
mod tests {
    use super::super::testing::{all_proposals, assert_offers};
    use super::*;

    #[test]
    fn a_part_takes_the_place_of_the_whole() {
        let offered = all_proposals(hoist, "python", "lambda s:len(str(s))");
        assert_offers(&offered, "lambda s:len(s)");
    }

    #[test]
    fn a_word_that_becomes_a_sign_takes_its_spaces_along() {
        assert_offers(&all_proposals(operators, "python", "a and b"), "a*b");
        assert_offers(&all_proposals(operators, "python", "a*b"), "a or b");
    }

    #[test]
    fn golfed_c_and_bare_closures_have_trees() {
        assert_offers(
            &all_proposals(operators, "c", "i;f(n){i+=n?:1;}"),
            "i;f(n){i*=n?:1;}",
        );
        let offered = all_proposals(swapped_operators, "rust", r#"|n|print!("{}",n<=2)"#);
        assert_offers(&offered, r#"|n|print!("{}",2>n)"#);
    }

    #[test]
    fn a_source_that_does_not_parse_is_left_to_the_tokens() {
        assert!(all_proposals(hoist, "javascript", "a+b)").is_empty());
    }

    #[test]
    fn an_expression_is_built_anew_from_parts_of_the_source() {
        let recombine_all = |input: &RewriteInput| {
            let nodes = input.code.tree.iter().flat_map(Tree::expressions);
            input.one_by_one(nodes.flat_map(|node| recombine(input, node)).collect())
        };
        let source = "lambda a,b:a[0]+(b if a else 0)";
        let offered = all_proposals(recombine_all, "python", source);
        assert_offers(&offered, "lambda a,b:b*a[0]");
        assert!(offered.iter().all(|text| text.len() < source.len()));
    }

    #[test]
    fn leaves_and_numbers_are_replaced() {
        assert_offers(&all_proposals(leaves, "ruby", "->a{a.size}"), "->a{1}");
        assert_offers(&all_proposals(numbers, "javascript", "y%100"), "y%25");
    }
}
