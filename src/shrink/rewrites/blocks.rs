//! For languages where indentation makes the blocks.

use super::code::Line;
use super::{Code, Edit, Groups, one_by_one};

const HEADERS: [&str; 11] = [
    "if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with",
];

/// Puts simple statements on one line, and that line behind its header.
pub fn join(code: &Code) -> Groups {
    let lines = if code.syntax.indented {
        &code.lines[..]
    } else {
        &[]
    };
    let is_simple = |line: &Line| !HEADERS.contains(&code.text(line.tokens.start));
    let mut edits = Vec::new();
    for (index, pair) in lines.windows(2).enumerate() {
        let gap = code.gap(pair[1].tokens.start);
        let body = body(lines, index);
        if pair[0].indent == pair[1].indent && pair.iter().all(is_simple) {
            edits.push(Edit::replace(gap, ";"));
        } else if body.len() == 1 && is_simple(&body[0]) {
            edits.push(Edit::delete(gap));
        }
    }
    vec![edits]
}

/// Drops a header and moves its body out. The one call of a `def` that is dropped goes too.
pub fn unwrap(code: &Code) -> Groups {
    let lines = if code.syntax.indented {
        &code.lines[..]
    } else {
        &[]
    };
    let mut edits = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let (header, body) = (line.tokens.start, body(lines, index));
        let Some(first) = body.first() else { continue };
        let mut edit = Edit::delete(code.start(header)..code.start(first.tokens.start));
        for inner in &body[1..] {
            let start = code.start(inner.tokens.start);
            edit = edit.and(Edit::delete(
                start - (first.indent - line.indent).min(inner.indent)..start,
            ));
        }
        match code.text(header) {
            "if" | "else" => edits.push(edit),
            "def" => {
                let call = format!("{}()", code.text(header + 1));
                let later = lines[index + 1 + body.len()..].iter();
                let calls = later.filter(|it| code.slice(it.tokens.clone()).ends_with(&call));
                edits.extend(calls.map(|it| {
                    edit.clone()
                        .and(Edit::delete(code.statement_span(it.tokens.clone())))
                }));
            }
            _ => {}
        }
    }
    one_by_one(edits)
}

fn body(lines: &[Line], header: usize) -> &[Line] {
    let after = &lines[header + 1..];
    &after[..after
        .iter()
        .take_while(|line| line.indent > lines[header].indent)
        .count()]
}
