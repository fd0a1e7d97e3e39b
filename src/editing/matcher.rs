//! Finds a pattern with holes, such as `len($term)`, in the tokens of a source.

use std::ops::Range;

use super::{Code, Tree};
use crate::language::tokens::{Kind, Token};
use crate::language::{Hole, Piece, pieces};

/// An attempt gives up after this many steps. Several wide holes could otherwise take very long.
const MOST_STEPS: usize = 2000;

/// A place where a pattern was found.
pub struct Match<'p> {
    pub tokens: Range<usize>,
    captures: Vec<Capture<'p>>,
}

/// The tokens that one hole matched.
struct Capture<'p> {
    label: &'p str,
    tokens: Range<usize>,
}

/// One attempt to match a pattern from a given token, by backtracking.
struct Attempt<'c, 'p> {
    code: &'c Code<'c>,
    captures: Vec<Capture<'p>>,
    steps_left: usize,
    /// The token where the match starts, if it must be a whole node of the tree.
    node_start: Option<usize>,
}

impl Match<'_> {
    /// The tokens in the hole with this label, such as `$term2`.
    pub fn hole(&self, label: &str) -> Option<Range<usize>> {
        captured(&self.captures, label)
    }
}

fn captured(captures: &[Capture], label: &str) -> Option<Range<usize>> {
    let capture = captures.iter().find(|capture| capture.label == label)?;
    Some(capture.tokens.clone())
}

impl<'p> Attempt<'_, 'p> {
    /// Matches `pattern` from the token `start`, and returns the index after the match.
    fn match_pieces(&mut self, pattern: &[Piece<'p>], start: usize) -> Option<usize> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let Some((piece, rest)) = pattern.split_first() else {
            let is_whole = |first: usize| self.code.is_node(first..start);
            return self.node_start.is_none_or(is_whole).then_some(start);
        };
        let code = self.code;
        match *piece {
            Piece::Code(text) if code.text(start) == text => self.match_pieces(rest, start + 1),
            // The end of a line or of a block counts as a semicolon.
            Piece::Code(";") if code.step_over(start).is_none() || code.starts_line(start) => {
                self.match_pieces(rest, start)
            }
            Piece::Code(_) => None,
            Piece::Hole(hole, label) => self.match_hole(hole, label, rest, start),
        }
    }

    /// Gives a hole as few tokens as let the `rest` of the pattern match.
    fn match_hole(
        &mut self,
        hole: Hole,
        label: &'p str,
        rest: &[Piece<'p>],
        start: usize,
    ) -> Option<usize> {
        let code = self.code;
        let mut ends = code.hole_ends(hole, start);
        if rest.is_empty() && self.node_start.is_none() {
            // A hole at the end of the pattern takes all that it can.
            ends = vec![ends.pop()?];
        }
        if let Some(earlier) = captured(&self.captures, label) {
            let earlier_text = code.slice(earlier);
            ends.retain(|&end| code.slice(start..end) == earlier_text);
        }
        for end in ends {
            self.captures.push(Capture {
                label,
                tokens: start..end,
            });
            if let Some(match_end) = self.match_pieces(rest, end) {
                return Some(match_end);
            }
            self.captures.pop();
        }
        None
    }
}

impl Code<'_> {
    /// The matches of a pattern, at most one from each token. They may overlap.
    pub fn find<'p>(&self, pattern: &'p str) -> Vec<Match<'p>> {
        let pattern = self.one_piece_per_token(pattern);
        let starts_with_hole = matches!(pattern.first(), Some(Piece::Hole(..)));
        // `$node+$node2` must not find `a+b` in `a+b*c`.
        let is_node = |piece: Option<&Piece>| matches!(piece, Some(Piece::Hole(Hole::Node, _)));
        let must_be_node =
            self.tree.is_some() && (is_node(pattern.first()) || is_node(pattern.last()));
        let is_absent = |piece: &Piece| match piece {
            Piece::Code(text) => *text != ";" && !self.source.contains(text),
            Piece::Hole(..) => false,
        };
        if pattern.iter().any(is_absent) {
            return Vec::new();
        }
        let mut matches = Vec::new();
        for start in 0..self.tokens.len() {
            if starts_with_hole && !must_be_node && self.is_inside_term(start) {
                continue;
            }
            let mut attempt = Attempt {
                code: self,
                captures: Vec::new(),
                steps_left: MOST_STEPS,
                node_start: must_be_node.then_some(start),
            };
            if let Some(end) = attempt.match_pieces(&pattern, start)
                && end > start
            {
                matches.push(Match {
                    tokens: start..end,
                    captures: attempt.captures,
                });
            }
        }
        matches
    }

    /// Whether the tokens are one term: a name, literal or bracket, with its calls and fields.
    pub fn is_term(&self, tokens: Range<usize>) -> bool {
        self.term_ends(tokens.start).contains(&tokens.end)
    }

    /// Whether the tokens are one node of the tree, apart from a semicolon after them.
    fn is_node(&self, tokens: Range<usize>) -> bool {
        let span = self.span(tokens);
        let mut nodes = self.tree.iter().flat_map(|tree| &tree.nodes);
        nodes.any(|node| {
            node.span.start == span.start
                && matches!(self.source.get(span.end..node.span.end), Some("" | ";"))
        })
    }

    /// The ends of the expressions that begin at a token, the nearest first.
    fn expression_ends(&self, tree: &Tree, start: usize) -> Vec<usize> {
        let mut ends = Vec::new();
        for node in tree.expressions() {
            if node.span.start == self.start(start) {
                let end = self.tokens.binary_search_by_key(&node.span.end, Token::end);
                ends.extend(end.map(|last| last + 1));
            }
        }
        ends.reverse();
        ends
    }

    fn one_piece_per_token<'p>(&self, pattern: &'p str) -> Vec<Piece<'p>> {
        let mut split = Vec::new();
        for piece in pieces(pattern) {
            match piece {
                Piece::Code(text) => {
                    let tokens = self.syntax.code(text);
                    split.extend(tokens.iter().map(|token| Piece::Code(token.text)));
                }
                Piece::Hole(..) => split.push(piece),
            }
        }
        split
    }

    /// Every index at which a hole that begins at `start` could end, the nearest first.
    fn hole_ends(&self, hole: Hole, start: usize) -> Vec<usize> {
        match hole {
            Hole::Name if self.is_kind(start, Kind::Name) => vec![start + 1],
            Hole::String if self.is_kind(start, Kind::String) => vec![start + 1],
            Hole::Name | Hole::String => Vec::new(),
            Hole::Term => self.term_ends(start),
            Hole::Node => match &self.tree {
                Some(tree) => self.expression_ends(tree, start),
                None => self.term_ends(start),
            },
            Hole::Expr | Hole::List | Hole::Rest => self.wide_hole_ends(hole, start),
        }
    }

    fn wide_hole_ends(&self, hole: Hole, start: usize) -> Vec<usize> {
        let mut ends = Vec::new();
        let may_be_empty = hole != Hole::Expr;
        if may_be_empty {
            ends.push(start);
        }
        let mut index = start;
        while let Some(next) = self.step_over(index) {
            let text = self.text(index);
            let ends_statement = text == ";" || (index > start && self.starts_line(index));
            if (ends_statement && hole != Hole::Rest) || (text == "," && hole == Hole::Expr) {
                break;
            }
            ends.push(next);
            index = next;
        }
        ends
    }

    /// The ends of the terms that begin at a token, the nearest first.
    pub fn term_ends(&self, start: usize) -> Vec<usize> {
        if !self.is_name_or_literal(start) && !matches!(self.text(start), "(" | "[") {
            return Vec::new();
        }
        let first_end = self.step_over(start);
        std::iter::successors(first_end, |&end| self.step_over_suffix(end)).collect()
    }

    /// The index after a call, index, macro's arguments, field or path segment at `index`.
    fn step_over_suffix(&self, index: usize) -> Option<usize> {
        if self.starts_line(index) {
            return None;
        }
        let next = self.text(index + 1);
        match self.text(index) {
            "(" | "[" => self.step_over(index),
            "!" if matches!(next, "(" | "[" | "{") && self.is_kind(index - 1, Kind::Name) => {
                self.step_over(index + 1)
            }
            "." if self.ends_value(index + 1) => Some(index + 2),
            ":" if next == ":" && !self.syntax.indented && self.ends_value(index + 2) => {
                Some(index + 3)
            }
            _ => None,
        }
    }

    /// Whether a token goes on with a term that began earlier.
    fn is_inside_term(&self, index: usize) -> bool {
        let is_call = self.tokens[index].opens() && self.follows_value(index);
        self.is_member(index) || (is_call && !self.starts_line(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'a>(pattern: &str, source: &'a str) -> Vec<&'a str> {
        let code = Code::new(source, None);
        let matches = code.find(pattern).into_iter();
        matches.map(|found| code.slice(found.tokens)).collect()
    }

    #[test]
    fn spaces_do_not_count_but_whole_words_do() {
        assert_eq!(found("a + b", "a+b;aa+b"), ["a+b"]);
    }

    #[test]
    fn a_term_is_matched_from_its_start_with_its_calls_and_fields() {
        assert_eq!(found("$term*2", "1+a.b(c)[0]*2"), ["a.b(c)[0]*2"]);
    }

    #[test]
    fn each_wide_hole_stops_at_its_own_separator() {
        let source = "=f(a,b),c;d\ne";
        assert_eq!(found("=$expr", source), ["=f(a,b)"]);
        assert_eq!(found("=$list", source), ["=f(a,b),c"]);
        assert_eq!(found("=$rest", source), [source]);
    }

    #[test]
    fn only_lists_and_statements_may_be_empty() {
        assert_eq!(found("f($list)", "f()"), ["f()"]);
        assert!(found("f($expr)", "f()").is_empty());
    }

    #[test]
    fn holes_with_one_label_match_the_same_code() {
        assert_eq!(found("$name=$name+1", "a=b+1;c=c+1"), ["c=c+1"]);
    }

    #[test]
    fn the_end_of_a_line_or_block_counts_as_a_semicolon() {
        assert_eq!(found("go $name;", "go a\n{go b}go c+1"), ["go a", "go b"]);
    }

    #[test]
    fn an_attempt_gives_up_after_too_many_steps() {
        let bracketed = |words: usize| format!("<{}>", "a ".repeat(words));
        assert_eq!(found("<$rest>", &bracketed(10)).len(), 1);
        assert!(found("<$rest>", &bracketed(MOST_STEPS)).is_empty());
    }
}
