//! Finds a pattern with holes in the code, token by token.

use std::ops::Range;

use super::Code;
use crate::language::tokens::Kind;
use crate::language::{Hole, Piece, pieces};

/// Keeps a pattern with several wide holes from taking long on a large source.
const MOST_STEPS: usize = 2000;

#[derive(Clone, Default)]
pub struct Match<'p> {
    pub tokens: Range<usize>,
    holes: Vec<(&'p str, Range<usize>)>,
}

impl Match<'_> {
    pub fn hole(&self, label: &str) -> Option<Range<usize>> {
        self.holes
            .iter()
            .find(|(known, _)| *known == label)
            .map(|(_, tokens)| tokens.clone())
    }
}

impl Code<'_> {
    /// The first match at each token.
    pub fn find<'p>(&self, pattern: &'p str) -> Vec<Match<'p>> {
        let split = |piece| match piece {
            Piece::Code(text) => self
                .syntax
                .code(text)
                .iter()
                .map(|it| Piece::Code(it.text))
                .collect(),
            hole => vec![hole],
        };
        let pattern: Vec<Piece> = pieces(pattern).into_iter().flat_map(split).collect();
        let starts_with_hole = matches!(pattern.first(), Some(Piece::Hole(..)));
        (0..self.tokens.len())
            .filter(|&start| !(starts_with_hole && self.continues_term(start)))
            .filter_map(|start| {
                let mut found = Match::default();
                let end = self.advance(&pattern, start, &mut found, &mut { MOST_STEPS })?;
                (end > start).then_some(Match {
                    tokens: start..end,
                    ..found
                })
            })
            .collect()
    }

    fn advance<'p>(
        &self,
        pattern: &[Piece<'p>],
        at: usize,
        found: &mut Match<'p>,
        steps: &mut usize,
    ) -> Option<usize> {
        *steps = steps.checked_sub(1)?;
        let Some((piece, rest)) = pattern.split_first() else {
            return Some(at);
        };
        match *piece {
            Piece::Code(text) if self.text(at) == text => self.advance(rest, at + 1, found, steps),
            // The end of a line or a block stands for a semicolon.
            Piece::Code(";") if self.skip(at).is_none() || self.starts_line(at) => {
                self.advance(rest, at, found, steps)
            }
            Piece::Code(_) => None,
            Piece::Hole(hole, label) => {
                let mut ends = self.ends(hole, at);
                if rest.is_empty() {
                    ends.drain(..ends.len().saturating_sub(1));
                }
                let known = found.hole(label).map(|tokens| self.slice(tokens));
                for end in ends
                    .into_iter()
                    .filter(|&end| known.is_none_or(|it| it == self.slice(at..end)))
                {
                    found.holes.push((label, at..end));
                    if let Some(end) = self.advance(rest, end, found, steps) {
                        return Some(end);
                    }
                    found.holes.pop();
                }
                None
            }
        }
    }

    /// Everywhere that a hole which starts at `start` could end, the nearest first.
    fn ends(&self, hole: Hole, start: usize) -> Vec<usize> {
        let stops: &[&str] = match hole {
            Hole::Name => {
                return (self.kind(start) == Some(Kind::Name))
                    .then_some(start + 1)
                    .into_iter()
                    .collect();
            }
            Hole::String => {
                return (self.kind(start) == Some(Kind::String))
                    .then_some(start + 1)
                    .into_iter()
                    .collect();
            }
            Hole::Term => return self.term_ends(start),
            Hole::Expr => &[",", ";"],
            Hole::List => &[";"],
            Hole::Rest => &[],
        };
        let mut ends = if hole == Hole::Expr {
            vec![]
        } else {
            vec![start]
        };
        let mut at = start;
        while let Some(next) = self.skip(at).filter(|_| !stops.contains(&self.text(at))) {
            if at > start && hole != Hole::Rest && self.starts_line(at) {
                break;
            }
            ends.push(next);
            at = next;
        }
        ends
    }

    fn term_ends(&self, start: usize) -> Vec<usize> {
        let begins = matches!(self.text(start), "(" | "[")
            || (self.ends_value(start) && self.skip(start).is_some());
        let first = self.skip(start).filter(|_| begins);
        std::iter::successors(first, |&at| match (self.text(at), self.text(at + 1)) {
            _ if self.starts_line(at) => None,
            ("(" | "[", _) => self.skip(at),
            ("!", "(" | "[" | "{") if self.kind(at - 1) == Some(Kind::Name) => self.skip(at + 1),
            (".", _) if self.ends_value(at + 1) => Some(at + 2),
            (":", ":") if !self.syntax.indented && self.ends_value(at + 2) => Some(at + 3),
            _ => None,
        })
        .collect()
    }

    pub fn is_term(&self, tokens: Range<usize>) -> bool {
        self.term_ends(tokens.start).contains(&tokens.end)
    }

    fn continues_term(&self, index: usize) -> bool {
        let is_call = self.tokens[index].opens() && self.ends_value(index.wrapping_sub(1));
        self.is_member(index) || (is_call && !self.starts_line(index))
    }
}
