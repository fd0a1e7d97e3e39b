//! Deletes whatever is not needed, in any language: large pieces first.

use std::ops::Range;

use super::{Code, Edit, Groups, one_by_one};

/// Runs of lines, statements, and brackets with all that they hold.
pub fn large(code: &Code) -> Groups {
    let mut end = 0;
    let lines: Vec<Range<usize>> = (code.source.split_inclusive('\n'))
        .map(|line| {
            end += line.len();
            end - line.len()..end
        })
        .collect();
    let sizes = std::iter::successors(Some(lines.len() / 2), |size| Some(size / 2))
        .take_while(|&size| size > 0);
    let runs = sizes
        .flat_map(|size| lines.chunks(size))
        .map(|run| run[0].start..run[run.len() - 1].end);
    let mut edits: Vec<Edit> = runs.map(Edit::delete).collect();

    for index in 0..code.tokens.len() {
        if code.starts_line(index) || matches!(code.before(index), ";" | "{" | "}") {
            edits.extend(
                statement(code, index).map(|tokens| Edit::delete(code.statement_span(tokens))),
            );
        }
        let Some(partner) = code.partners[index].filter(|&partner| partner > index) else {
            continue;
        };
        let bracket = |index: usize| Edit::delete(code.tokens[index].span());
        // A call may go whole, or leave its argument behind.
        let method = code.is_member(index.wrapping_sub(1)).then(|| index - 2);
        edits.push(Edit::delete(
            code.span(method.unwrap_or(index)..partner + 1),
        ));
        if code.ends_value(index.wrapping_sub(1)) && method.is_none() {
            edits.push(Edit::delete(code.span(index - 1..index + 1)).and(bracket(partner)));
        } else if code.text(index) != "(" || !code.knows_syntax {
            edits.push(bracket(index).and(bracket(partner)));
            edits.push(bracket(index).and(Edit::replace(code.tokens[partner].span(), ";")));
        }
    }
    one_by_one(edits)
}

fn statement(code: &Code, start: usize) -> Option<Range<usize>> {
    let mut end = code.skip(start)?;
    while !matches!(code.before(end), ";" | "}") && !code.starts_line(end) {
        let Some(next) = code.skip(end) else { break };
        end = next;
    }
    Some(start..end)
}

/// A few tokens in a row. Where nothing is known of the language, characters too.
pub fn small(code: &Code) -> Groups {
    let mut groups = Vec::new();
    for length in [2, 1, 3, 4] {
        let runs = (0..code.tokens.len()).filter_map(|start| {
            let end = (0..length).try_fold(start, |at, _| code.skip(at))?;
            // What is left must not put two values side by side.
            let joins_values = code.ends_value(start.wrapping_sub(1))
                && code.ends_value(end)
                && code.skip(end).is_some();
            (!(code.knows_syntax && joins_values)).then(|| Edit::delete(code.span(start..end)))
        });
        groups.extend(one_by_one(runs));
    }
    if !code.knows_syntax {
        groups.extend(one_by_one(
            code.source
                .char_indices()
                .map(|(at, c)| Edit::delete(at..at + c.len_utf8())),
        ));
    }
    groups
}
