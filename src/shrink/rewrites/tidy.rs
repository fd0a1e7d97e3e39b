//! Drops what only a reader needs.

use super::{Group, RewriteInput};
use crate::editing::{Code, Edit};
use crate::language::tokens::{Kind, is_word};

/// Drops comments, and Python's docstrings: strings that have a line to themselves.
pub fn comments(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut edits = Vec::new();
    for token in code.syntax.tokens(code.source) {
        if token.kind == Kind::Comment {
            edits.push(Edit::delete(token.span()));
        }
    }
    if code.syntax.indented {
        for line in &code.lines {
            if line.tokens.len() == 1 && code.is_kind(line.tokens.start, Kind::String) {
                edits.push(Edit::delete(code.span(line.tokens.clone())));
            }
        }
    }
    vec![edits]
}

/// Drops blank lines and indentation. Where indentation has a meaning, each level keeps a space.
pub fn indentation(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut edits = Vec::new();
    for index in [0, code.tokens.len()] {
        if has_only_space_before(code, index) {
            edits.push(Edit::delete(code.gap_before(index)));
        }
    }
    if code.syntax.indented {
        edits.push(one_space_per_level(code));
    } else {
        for index in 1..code.tokens.len() {
            if code.starts_line(index) && has_only_space_before(code, index) {
                edits.push(Edit::replace(code.gap_before(index), "\n"));
            }
        }
    }
    vec![edits]
}

fn one_space_per_level(code: &Code) -> Edit {
    let mut open_indents = vec![0];
    let mut edits = Vec::new();
    for line in code.lines.iter().skip(1) {
        open_indents.retain(|&indent| indent < line.indent);
        let line_break = format!("\n{}", " ".repeat(open_indents.len()));
        open_indents.push(line.indent);
        edits.push(Edit::replace(
            code.gap_before(line.tokens.start),
            line_break,
        ));
    }
    Edit::all(edits)
}

/// Whether no comment stands between a token and the one before it.
fn has_only_space_before(code: &Code, index: usize) -> bool {
    code.source[code.gap_before(index)].trim().is_empty()
}

/// Drops the space between tokens. Each doubtful kind of place has a group of its own.
pub fn spaces(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut safe = Vec::new();
    let mut after_numbers = Vec::new();
    let mut may_fuse = Vec::new();
    for index in 1..code.tokens.len() {
        if !has_only_space_before(code, index) || line_break_matters(code, index) {
            continue;
        }
        let gap = code.gap_before(index);
        let left = code.text_before(index);
        let right = code.text(index);
        let is_between_words = left.ends_with(is_word) && right.starts_with(is_word);
        let doubles_operator = left == right && matches!(left, "+" | "-" | "/" | "&" | "|");
        let prefixes_string =
            code.is_kind(index - 1, Kind::Name) && code.is_kind(index, Kind::String);
        if is_between_words && code.is_kind(index - 1, Kind::Number) {
            after_numbers.push(Edit::delete(gap));
        } else if is_between_words {
            safe.push(Edit::replace(gap, " "));
        } else if doubles_operator || prefixes_string {
            may_fuse.push(Edit::delete(gap));
        } else {
            safe.push(Edit::delete(gap));
        }
    }
    vec![safe, after_numbers, may_fuse]
}

/// Whether a line break before the token may be what ends a statement.
fn line_break_matters(code: &Code, index: usize) -> bool {
    if !code.starts_line(index) {
        return false;
    }
    let starts_logical_line = code
        .lines
        .binary_search_by_key(&index, |line| line.tokens.start)
        .is_ok();
    let is_between_statements = code.follows_value(index) && code.text(index).starts_with(is_word);
    (code.syntax.indented && starts_logical_line) || is_between_statements
}

/// Drops commas and semicolons with nothing after them, and parentheses that only group.
pub fn separators(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    let mut commas = Vec::new();
    let mut semicolons = Vec::new();
    let mut parentheses = Vec::new();
    for (index, token) in code.tokens.iter().enumerate() {
        let deletion = Edit::delete(token.span());
        let ends_block = code.step_over(index + 1).is_none();
        match token.text {
            "," if ends_block => commas.push(deletion),
            ";" if ends_block || code.starts_line(index + 1) => semicolons.push(deletion),
            "(" if !code.follows_value(index) => {
                if let Some(closer) = code.closer_of(index)
                    && closer > index + 1
                {
                    parentheses.push(deletion.and(Edit::delete(code.tokens[closer].span())));
                }
            }
            _ => {}
        }
    }
    let mut groups = vec![commas, semicolons];
    groups.extend(input.one_by_one(parentheses));
    groups
}

#[cfg(test)]
mod tests {
    use super::super::testing::proposals;
    use super::*;

    #[test]
    fn comments_and_docstrings_go_but_other_strings_stay() {
        let source = "\"doc\"\na=\"#\"# note";
        assert_eq!(proposals(comments, "python", source), ["\na=\"#\""]);
    }

    #[test]
    fn indentation_is_kept_only_where_it_has_a_meaning() {
        let source = "a:\n    b:\n        c\n\n    d\n";
        assert_eq!(
            proposals(indentation, "python", source),
            ["a:\n b:\n  c\n d"]
        );
        assert_eq!(proposals(indentation, "rust", source), ["a:\nb:\nc\nd"]);
    }

    #[test]
    fn doubtful_spaces_are_tried_apart_from_safe_ones() {
        assert_eq!(
            proposals(spaces, "python", "a = 1 if  b- -c\nd"),
            ["a=1 if b- -c\nd", "a = 1if  b- -c\nd", "a = 1 if  b--c\nd"]
        );
    }

    #[test]
    fn a_calls_parentheses_are_no_separators() {
        assert_eq!(
            proposals(separators, "rust", "f(a,)+(b);"),
            ["f(a)+(b);", "f(a,)+(b)", "f(a,)+b;"]
        );
    }
}
