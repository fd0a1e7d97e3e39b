//! Rewrites for languages where indentation makes the blocks.

use super::{Group, RewriteInput};
use crate::editing::{Code, Edit, Line};

/// The words that start a header, which is a line with a block under it.
const HEADER_WORDS: [&str; 11] = [
    "if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with",
];

/// Puts simple statements on one line, and a block of one line behind its header.
pub fn join(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    if !code.syntax.indented {
        return Vec::new();
    }
    let is_simple = |line: &Line| !HEADER_WORDS.contains(&code.text(line.tokens.start));
    let mut edits = Vec::new();
    for index in 1..code.lines.len() {
        let previous = &code.lines[index - 1];
        let line = &code.lines[index];
        if !is_simple(line) {
            continue;
        }
        let line_break = code.gap_before(line.tokens.start);
        if previous.indent == line.indent && is_simple(previous) {
            edits.push(Edit::replace(line_break, ";"));
        } else if block_under(&code.lines, index - 1).len() == 1 {
            edits.push(Edit::delete(line_break));
        }
    }
    vec![edits]
}

/// Drops an `if`, `else` or `def` and moves its block out. A `def` loses its call too.
pub fn unwrap(input: &RewriteInput) -> Vec<Group> {
    let code = &input.code;
    if !code.syntax.indented {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for (index, header) in code.lines.iter().enumerate() {
        let block = block_under(&code.lines, index);
        if block.is_empty() {
            continue;
        }
        let unwrapping = drop_header(code, header, block);
        match code.text(header.tokens.start) {
            "if" | "else" => edits.push(unwrapping),
            "def" => {
                let call = format!("{}()", code.text(header.tokens.start + 1));
                for later in &code.lines[index + 1 + block.len()..] {
                    if code.slice(later.tokens.clone()).ends_with(&call) {
                        let removal = Edit::delete(code.statement_span(later.tokens.clone()));
                        edits.push(unwrapping.clone().and(removal));
                    }
                }
            }
            _ => {}
        }
    }
    input.one_by_one(edits)
}

/// Deletes a header, and gives its block the header's indentation.
fn drop_header(code: &Code, header: &Line, block: &[Line]) -> Edit {
    let extra_indent = block[0].indent - header.indent;
    let header_span = code.start(header.tokens.start)..code.start(block[0].tokens.start);
    let mut edit = Edit::delete(header_span);
    for line in &block[1..] {
        let start = code.start(line.tokens.start);
        edit = edit.and(Edit::delete(start - extra_indent.min(line.indent)..start));
    }
    edit
}

/// The lines after `lines[header]` that are indented more than it.
fn block_under(lines: &[Line], header: usize) -> &[Line] {
    let after = &lines[header + 1..];
    let is_inside = |line: &&Line| line.indent > lines[header].indent;
    let length = after.iter().take_while(is_inside).count();
    &after[..length]
}

#[cfg(test)]
mod tests {
    use super::super::testing::proposals;
    use super::*;

    #[test]
    fn simple_lines_are_joined_but_a_header_keeps_its_line() {
        assert_eq!(
            proposals(join, "python", "if c:\n a\n b\n if d:\n  e"),
            ["if c:\n a;b\n if d:e"]
        );
        assert!(proposals(join, "rust", "if c\n d").is_empty());
    }

    #[test]
    fn a_function_is_unwrapped_together_with_its_call() {
        let source = "def main():\n a\n if b:\n  c\nmain()";
        assert_eq!(
            proposals(unwrap, "python", source),
            ["a\nif b:\n c", "def main():\n a\n c\nmain()"]
        );
    }
}
