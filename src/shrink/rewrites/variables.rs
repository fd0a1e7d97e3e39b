//! Makes do with fewer variables, moves their assignments, and names what is written twice.

use std::collections::BTreeMap;
use std::ops::Range;

use super::mutations::variable_names;
use super::names::free_letters;
use super::{Group, RewriteInput};
use crate::editing::{Code, Edit, Match, Node, Role};

/// With more variables than this, there are too many pairs of them to try.
const MOST_FOR_REUSE: usize = 16;
/// An assignment moves to one of this many uses of its name, on each side.
const NEAREST_USES: usize = 3;

/// Gives one variable the name of another. A declaration or an assignment may then be needless.
pub fn reuse(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let names = code.tree.as_ref().map(|tree| variable_names(code, tree));
    let Some(names) = names.filter(|names| names.len() <= MOST_FOR_REUSE) else {
        return Vec::new();
    };
    let mentions = code.mentions();
    let mut edits = Vec::new();
    for old in &names {
        for new in names.iter().filter(|new| *new != old) {
            let uses = mentions.iter().filter(|mention| mention.name == *old);
            edits.push(Edit::all(
                uses.map(|mention| Edit::replace(mention.span.clone(), *new)),
            ));
        }
    }
    input.one_by_one(edits)
}

/// Moves an assignment into a use of its name, so that `i++;f(i)` becomes `f(++i)`.
pub fn fold(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mentions = code.mentions();
    let mut edits = Vec::new();
    for fold in &input.rules.folds {
        for found in code.find(&fold.from) {
            let Some(removal) = removal(code, &found) else {
                continue;
            };
            let name = code.slice(found.hole("$name").unwrap_or_default());
            let moved = filled(code, &found, &fold.to);
            let uses = || mentions.iter().filter(|mention| mention.name == name);
            let before = uses()
                .rev()
                .filter(|mention| mention.token < found.tokens.start);
            let after = uses().filter(|mention| mention.token >= found.tokens.end);
            for mention in before.take(NEAREST_USES).chain(after.take(NEAREST_USES)) {
                edits.push(
                    removal
                        .clone()
                        .and(code.put_expression(mention.span.clone(), &moved)),
                );
            }
        }
    }
    input.one_by_one(edits)
}

fn filled(code: &Code, found: &Match, template: &str) -> String {
    let mut text = template.to_owned();
    for label in ["$name", "$node"] {
        text = text.replace(label, code.slice(found.hole(label).unwrap_or_default()));
    }
    text
}

/// Deletes an assignment that stands by itself, with a separator beside it.
fn removal(code: &Code, found: &Match) -> Option<Edit> {
    let Range { start, end } = found.tokens;
    let before = code.text_before(start);
    let after = code.text(end);
    let span = match (before, after) {
        (",", ")" | ";" | "," | "}" | "") => code.span(start - 1..end),
        ("(" | ";" | "{" | ")" | "", ",") => code.span(start..end + 1),
        // These are the parts of a `for`, which keep their semicolons.
        (";", ")") | ("(" | ")", ";") => code.span(start..end),
        _ if code.starts_line(start) || matches!(before, ";" | "{" | "}" | ":") => {
            code.statement_span(start..end)
        }
        _ => return None,
    };
    Some(Edit::delete(span))
}

/// Gives a name to an expression that is written more than once.
pub fn share(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let (Some(tree), Some(name)) = (&code.tree, free_letters(code).into_iter().next()) else {
        return Vec::new();
    };
    let mut by_text: BTreeMap<&str, Vec<&Node>> = BTreeMap::new();
    for node in tree.expressions().filter(|node| node.span.len() > 2) {
        by_text
            .entry(&code.source[node.span.clone()])
            .or_default()
            .push(node);
    }
    let mut edits = Vec::new();
    for (mut value, uses) in by_text.into_iter().filter(|(_, uses)| uses.len() > 1) {
        if uses[0].role == Role::Operation && uses[0].children.len() == 1 && value.starts_with('(')
        {
            value = &value[1..value.len() - 1];
        }
        let fill = |template: &str| template.replace("{name}", &name).replace("{value}", value);
        let later_uses = uses[1..]
            .iter()
            .map(|node| code.replace(node.span.clone(), &name));
        let later_uses = Edit::all(later_uses);
        let statements = tree
            .ancestors(uses[0])
            .filter(|node| node.role == Role::Statement);
        let mut places: Vec<usize> = statements.map(|node| node.span.start).chain([0]).collect();
        places.dedup();
        for sharing in &input.rules.sharing {
            let first_use = code.put_expression(uses[0].span.clone(), &fill(&sharing.first));
            for &place in &places {
                let definition = Edit::replace(place..place, fill(&sharing.before));
                edits.push(definition.and(first_use.clone()).and(later_uses.clone()));
                if sharing.before.is_empty() {
                    break;
                }
            }
        }
    }
    input.one_by_one(edits)
}

#[cfg(test)]
mod tests {
    use super::super::testing::{all_proposals, assert_offers};
    use super::*;

    #[test]
    fn a_variable_takes_the_name_of_another() {
        assert_offers(
            &all_proposals(reuse, "c", "i;f(n){i=n*2;}"),
            "n;f(n){n=n*2;}",
        );
    }

    #[test]
    fn an_assignment_moves_into_a_use() {
        assert_offers(&all_proposals(fold, "javascript", "i++;f(i)"), "f(++i)");
        assert_offers(
            &all_proposals(fold, "javascript", "for(;i<9;i++)s+=i"),
            "for(;i<9;)s+=i++",
        );
        assert_offers(
            &all_proposals(fold, "javascript", "a=b+1;f(a*a)"),
            "f((a=b+1)*a)",
        );
    }

    #[test]
    fn a_repeated_expression_gets_a_name() {
        assert_offers(
            &all_proposals(share, "python", "range(1),range(2)"),
            "a=range;a(1),a(2)",
        );
        assert_offers(
            &all_proposals(share, "javascript", "(x+y)*(x+y)"),
            "(a=x+y)*a",
        );
    }
}
