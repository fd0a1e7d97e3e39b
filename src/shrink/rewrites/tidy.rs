//! Drops what only a reader needs.

use super::{Code, Edit, Groups};
use crate::language::tokens::{Kind, is_word};

pub fn comments(code: &Code) -> Groups {
    let all = code.syntax.tokens(code.source);
    let comments = all.iter().filter(|token| token.kind == Kind::Comment);
    // A string that stands alone is documentation.
    let lone_strings = (code.lines.iter().map(|line| line.tokens.clone())).filter(|line| {
        code.syntax.indented && line.len() == 1 && code.kind(line.start) == Some(Kind::String)
    });
    let spans = comments
        .map(|token| token.span())
        .chain(lone_strings.map(|line| code.span(line)));
    vec![spans.map(Edit::delete).collect()]
}

/// Blank lines and indentation. Where indentation has a meaning, one space is left for each level.
pub fn indentation(code: &Code) -> Groups {
    let is_blank = |index: &usize| code.source[code.gap(*index)].trim().is_empty();
    let ends = [0, code.tokens.len()]
        .into_iter()
        .filter(is_blank)
        .map(|it| Edit::delete(code.gap(it)));
    let mut edits: Vec<Edit> = ends.collect();
    if code.syntax.indented {
        let (mut levels, mut whole) = (vec![0], Edit::default());
        for line in code.lines.iter().skip(1) {
            levels.retain(|&level| level < line.indent);
            levels.push(line.indent);
            let indent = format!("\n{}", " ".repeat(levels.len() - 1));
            whole = whole.and(Edit::replace(code.gap(line.tokens.start), indent));
        }
        edits.push(whole);
    } else {
        let broken = (1..code.tokens.len())
            .filter(|&index| code.starts_line(index))
            .filter(is_blank);
        edits.extend(broken.map(|index| Edit::replace(code.gap(index), "\n")));
    }
    vec![edits]
}

pub fn spaces(code: &Code) -> Groups {
    let starts: Vec<usize> = code.lines.iter().map(|line| line.tokens.start).collect();
    let mut groups = vec![Vec::new(); 3];
    for index in 1..code.tokens.len() {
        let (gap, last, next) = (code.gap(index), code.before(index), code.text(index));
        if !code.source[gap.clone()].trim().is_empty()
            || (code.syntax.indented && starts.binary_search(&index).is_ok())
        {
            continue;
        }
        let touches = last.ends_with(is_word) && next.starts_with(is_word);
        let fuses = (last == next && matches!(last, "+" | "-" | "/" | "&" | "|"))
            || (code.kind(index - 1) == Some(Kind::Name) && code.kind(index) == Some(Kind::String));
        // Without a semicolon, a line break may be what ends a statement.
        let separates =
            code.starts_line(index) && code.ends_value(index - 1) && next.starts_with(is_word);
        match () {
            () if separates => {}
            () if touches && code.kind(index - 1) != Some(Kind::Number) => {
                groups[0].push(Edit::replace(gap, " "))
            }
            () if touches => groups[1].push(Edit::delete(gap)),
            () if fuses => groups[2].push(Edit::delete(gap)),
            () => groups[0].push(Edit::delete(gap)),
        }
    }
    groups
}

/// Commas and semicolons with nothing after them, and brackets that only group.
pub fn separators(code: &Code) -> Groups {
    let mut groups = vec![Vec::new(); 2];
    let mut brackets = Vec::new();
    for (index, token) in code.tokens.iter().enumerate() {
        let is_last =
            code.skip(index + 1).is_none() || (code.starts_line(index + 1) && token.text == ";");
        match (token.text, code.partners[index]) {
            (",", _) if is_last => groups[0].push(Edit::delete(token.span())),
            (";", _) if is_last => groups[1].push(Edit::delete(token.span())),
            ("(", Some(partner))
                if !code.ends_value(index.wrapping_sub(1)) && partner > index + 1 =>
            {
                brackets.push(
                    Edit::delete(token.span()).and(Edit::delete(code.tokens[partner].span())),
                );
            }
            _ => {}
        }
    }
    groups.extend(super::one_by_one(brackets));
    groups
}
