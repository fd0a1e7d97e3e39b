//! A golfing idiom: code with holes, and what may be shorter in its place.

use serde::Deserialize;

/// A pattern to look for, and its replacement. A row writes them as a pair of strings.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "(String, String)")]
pub struct Idiom {
    pub from: String,
    pub to: String,
}

/// What a hole may match. All of them keep brackets balanced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hole {
    Name,
    String,
    /// A name, literal or bracket, with its calls, indexes and fields.
    Term,
    /// An expression of the syntax tree. Where there is no tree, a term.
    Node,
    /// Up to a comma, a semicolon or the end of the line.
    Expr,
    /// Expressions with their commas, or nothing.
    List,
    /// Any statements, or nothing.
    Rest,
}

/// A part of a pattern or of a replacement.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    /// Code that stands for itself.
    Code(&'a str),
    /// A hole with its label, such as `$term2`. Holes with the same label match the same code.
    Hole(Hole, &'a str),
}

impl Hole {
    const ALL: [Hole; 7] = [
        Hole::Name,
        Hole::String,
        Hole::Term,
        Hole::Node,
        Hole::Expr,
        Hole::List,
        Hole::Rest,
    ];

    fn spelling(self) -> &'static str {
        match self {
            Hole::Name => "$name",
            Hole::String => "$str",
            Hole::Term => "$term",
            Hole::Node => "$node",
            Hole::Expr => "$expr",
            Hole::List => "$list",
            Hole::Rest => "$rest",
        }
    }
}

/// Splits a pattern at its holes. Code stands before and after each hole, even if it is empty.
pub fn pieces(pattern: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut code_start = 0;
    for (start, _) in pattern.match_indices('$') {
        let is_here = |hole: &Hole| pattern[start..].starts_with(hole.spelling());
        let Some(hole) = Hole::ALL.into_iter().find(is_here) else {
            continue;
        };
        let mut end = start + hole.spelling().len();
        if pattern[end..].starts_with(|next: char| next.is_ascii_digit()) {
            end += 1;
        }
        pieces.push(Piece::Code(&pattern[code_start..start]));
        pieces.push(Piece::Hole(hole, &pattern[start..end]));
        code_start = end;
    }
    pieces.push(Piece::Code(&pattern[code_start..]));
    pieces
}

impl TryFrom<(String, String)> for Idiom {
    type Error = String;

    fn try_from((from, to): (String, String)) -> Result<Idiom, String> {
        if from.trim().is_empty() {
            return Err("an idiom needs something to look for".into());
        }
        let known = pieces(&from);
        for piece in pieces(&to) {
            if let Piece::Hole(_, label) = piece
                && !known.contains(&piece)
            {
                return Err(format!(
                    "{label} is in the replacement, but not in `{from}`"
                ));
            }
        }
        Ok(Idiom { from, to })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_takes_one_digit_and_other_dollars_are_code() {
        let hole = Piece::Hole(Hole::Term, "$term2");
        assert_eq!(
            pieces("$($term23)"),
            [Piece::Code("$("), hole, Piece::Code("3)")]
        );
    }

    #[test]
    fn a_replacement_may_only_use_the_patterns_holes() {
        let idiom = |to: &str| Idiom::try_from(("f($expr)".to_owned(), to.to_owned()));
        assert!(idiom("$expr").is_ok());
        assert!(idiom("$expr2").unwrap_err().contains("$expr2"));
    }
}
