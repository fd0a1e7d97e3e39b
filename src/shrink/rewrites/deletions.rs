//! Deletes pieces of a source, in any language.

use std::ops::Range;

use super::{Group, RewriteInput};
use crate::editing::{Code, Edit};

/// How many tokens in a row `small` deletes. Two come first, as an operator and its operand.
const RUN_LENGTHS: [usize; 4] = [2, 1, 3, 4];

/// Deletes runs of lines, statements, and brackets.
pub fn large(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut edits = runs_of_lines(code.source);
    for index in 0..code.tokens.len() {
        if let Some(statement) = statement_at(code, index) {
            edits.push(Edit::delete(code.statement_span(statement)));
        }
        if let Some(closer) = code.closer_of(index) {
            edits.extend(bracket_deletions(code, index, closer));
        }
    }
    input.one_by_one(edits)
}

/// Deletes each half of the lines, each quarter, and so on down to single lines.
fn runs_of_lines(source: &str) -> Vec<Edit> {
    let mut lines = Vec::new();
    let mut line_start = 0;
    for line in source.split_inclusive('\n') {
        lines.push(line_start..line_start + line.len());
        line_start += line.len();
    }
    let mut edits = Vec::new();
    let mut run_length = lines.len() / 2;
    while run_length > 0 {
        for run in lines.chunks(run_length) {
            edits.push(Edit::delete(run[0].start..run[run.len() - 1].end));
        }
        run_length /= 2;
    }
    edits
}

/// The tokens of the statement that begins at `start`, if one does.
fn statement_at(code: &Code, start: usize) -> Option<Range<usize>> {
    let follows_statement =
        |index: usize| code.starts_line(index) || matches!(code.text_before(index), ";" | "}");
    if !follows_statement(start) && code.text_before(start) != "{" {
        return None;
    }
    let mut end = code.step_over(start)?;
    while !follows_statement(end)
        && let Some(next) = code.step_over(end)
    {
        end = next;
    }
    Some(start..end)
}

/// Deletes a pair of brackets with what they hold, or leaves that behind.
fn bracket_deletions(code: &Code, opener: usize, closer: usize) -> Vec<Edit> {
    let delete_opener = Edit::delete(code.tokens[opener].span());
    let delete_closer = Edit::delete(code.tokens[closer].span());
    let is_method_call = opener > 0 && code.is_member(opener - 1);
    // A method's dot and name go with its arguments.
    let first = if is_method_call { opener - 2 } else { opener };
    let mut edits = vec![Edit::delete(code.span(first..closer + 1))];

    if code.follows_value(opener) && !is_method_call {
        // `f(x)` becomes `x`.
        edits.push(Edit::delete(code.span(opener - 1..opener + 1)).and(delete_closer));
    } else if code.text(opener) != "(" || !code.knows_syntax {
        // Where the syntax is known, `tidy::separators` drops plain parentheses.
        let semicolon = Edit::replace(code.tokens[closer].span(), ";");
        edits.push(delete_opener.clone().and(delete_closer));
        edits.push(delete_opener.and(semicolon));
    }
    edits
}

/// Deletes a few tokens in a row. Where the syntax is unknown, it deletes single characters too.
pub fn small(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut groups = Vec::new();
    for length in RUN_LENGTHS {
        let starts = 0..code.tokens.len();
        let edits = starts.filter_map(|start| delete_run(code, start, length));
        groups.extend(input.one_by_one(edits.collect()));
    }
    if !code.knows_syntax {
        let characters = code.source.char_indices();
        let edits =
            characters.map(|(start, character)| Edit::delete(start..start + character.len_utf8()));
        groups.extend(input.one_by_one(edits.collect()));
    }
    groups
}

/// Deletes `length` tokens, counting a whole bracket as one, unless two values would then touch.
fn delete_run(code: &Code, start: usize, length: usize) -> Option<Edit> {
    let mut end = start;
    for _ in 0..length {
        end = code.step_over(end)?;
    }
    if code.knows_syntax && code.follows_value(start) && code.is_name_or_literal(end) {
        return None;
    }
    Some(Edit::delete(code.span(start..end)))
}

#[cfg(test)]
mod tests {
    use super::super::testing::{assert_offers, proposals};
    use super::*;

    #[test]
    fn statements_calls_and_braces_are_deleted() {
        let offered = proposals(large, "rust", "a;{f(x).g()}");
        for wanted in ["{f(x).g()}", "a;{f(x)}", "a;{x.g()}", "a;f(x).g();"] {
            assert_offers(&offered, wanted);
        }
    }

    #[test]
    fn the_largest_deletion_comes_first() {
        assert_eq!(proposals(large, "unknown", "a\nb\nc\nlong")[0], "a\nb\n");
    }

    #[test]
    fn two_values_are_never_put_side_by_side() {
        assert_eq!(proposals(small, "rust", "a+b"), ["b", "a", "+b", "a+", ""]);
    }

    #[test]
    fn characters_are_deleted_where_the_syntax_is_unknown() {
        assert_offers(&proposals(small, "unknown", "aḤc"), "ac");
    }
}
