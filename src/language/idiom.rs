//! A golfing idiom: code with holes, and what may be shorter in its place.

use serde::Deserialize;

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
    /// Up to a comma, a semicolon or the end of the line.
    Expr,
    /// Expressions with their commas, or nothing.
    List,
    /// Any statements, or nothing.
    Rest,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    Code(&'a str),
    /// With its label, such as `$term2`. Holes with the same label match the same code.
    Hole(Hole, &'a str),
}

const HOLES: [(&str, Hole); 6] = [
    ("$name", Hole::Name),
    ("$str", Hole::String),
    ("$term", Hole::Term),
    ("$expr", Hole::Expr),
    ("$list", Hole::List),
    ("$rest", Hole::Rest),
];

pub fn pieces(mut text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some((at, (word, hole))) = HOLES
        .iter()
        .filter_map(|&hole| Some((text.find(hole.0)?, hole)))
        .min_by_key(|(at, _)| *at)
    {
        let end = at + word.len();
        let end = end + usize::from(text[end..].starts_with(|c: char| c.is_ascii_digit()));
        pieces.extend([Piece::Code(&text[..at]), Piece::Hole(hole, &text[at..end])]);
        text = &text[end..];
    }
    pieces.push(Piece::Code(text));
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
            if let (Piece::Hole(_, label), false) = (piece, known.contains(&piece)) {
                return Err(format!(
                    "{label} is in the replacement, but not in `{from}`"
                ));
            }
        }
        Ok(Idiom { from, to })
    }
}
