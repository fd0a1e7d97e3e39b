//! A source read as tokens, brackets and lines, and as a tree where it parses.
//!
//! An `index` counts tokens, and a `span` is a range of bytes.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Edit, Tree, TreeSyntax};
use crate::language::tokens::{self, Kind, Syntax, Token, is_word};

/// For a language whose row has no `syntax`: only words, numbers and symbols are told apart.
static UNKNOWN_SYNTAX: LazyLock<Syntax> = LazyLock::new(Syntax::default);

/// A source, with its tokens and its structure as far as brackets and lines show it.
pub struct Code<'a> {
    pub source: &'a str,
    pub syntax: &'a Syntax,
    /// Whether the language's row says what comments, strings and keywords are.
    pub knows_syntax: bool,
    /// The tokens that are neither comments nor space.
    pub tokens: Vec<Token<'a>>,
    pub lines: Vec<Line>,
    /// `None` in a language that has no parser, and for a source that does not parse.
    pub tree: Option<Tree>,
    tree_syntax: Option<&'a TreeSyntax>,
    partners: Vec<Option<usize>>,
}

/// A logical line: it goes on past a line break that is inside brackets.
pub struct Line {
    pub tokens: Range<usize>,
    /// The bytes of indentation.
    pub indent: usize,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str, known_syntax: Option<&'a Syntax>) -> Code<'a> {
        let syntax = known_syntax.unwrap_or(&UNKNOWN_SYNTAX);
        let tokens = syntax.code(source);
        let mut code = Code {
            source,
            syntax,
            knows_syntax: known_syntax.is_some(),
            partners: tokens::partners(&tokens),
            tokens,
            lines: Vec::new(),
            tree: None,
            tree_syntax: None,
        };
        code.lines = code.find_lines();
        code
    }

    pub fn with_tree(mut self, tree_syntax: Option<&'a TreeSyntax>) -> Code<'a> {
        self.tree_syntax = tree_syntax;
        self.tree = tree_syntax.and_then(|parser| parser.parse(self.source, &self.tokens));
        self
    }

    /// The tree of another source in the same language.
    pub fn parse_other(&self, source: &str) -> Option<Tree> {
        self.tree_syntax?.parse(source, &self.syntax.code(source))
    }

    /// Replaces some bytes, and also a space beside them that only kept two words apart.
    pub fn replace(&self, mut span: Range<usize>, text: impl Into<String>) -> Edit {
        let source = self.source;
        let parts_words = |space: usize| {
            let after = source[space..].strip_prefix(' ');
            source[..space].ends_with(is_word)
                && after.is_some_and(|rest| rest.starts_with(is_word))
        };
        if self.tree.is_some() {
            if source[..span.start].ends_with(' ') && parts_words(span.start - 1) {
                span.start -= 1;
            }
            if parts_words(span.end) {
                span.end += 1;
            }
        }
        Edit::replace(span, text)
    }

    /// A token's text. It is empty past the last token.
    pub fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The text of the token before this one. It is empty before the first token.
    pub fn text_before(&self, index: usize) -> &'a str {
        match index {
            0 => "",
            _ => self.text(index - 1),
        }
    }

    pub fn is_kind(&self, index: usize, kind: Kind) -> bool {
        let token = self.tokens.get(index);
        token.is_some_and(|token| token.kind == kind)
    }

    /// The byte where a token starts. Past the last token, that is the end of the source.
    pub fn start(&self, index: usize) -> usize {
        let token = self.tokens.get(index);
        token.map_or(self.source.len(), |token| token.start)
    }

    /// The bytes from the first of some tokens to the last.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let start = self.start(tokens.start);
        if tokens.is_empty() {
            return start..start;
        }
        start..self.tokens[tokens.end - 1].end()
    }

    pub fn slice(&self, tokens: Range<usize>) -> &'a str {
        &self.source[self.span(tokens)]
    }

    /// The span of the space and comments before a token.
    pub fn gap_before(&self, index: usize) -> Range<usize> {
        let start = match index {
            0 => 0,
            _ => self.tokens[index - 1].end(),
        };
        start..self.start(index)
    }

    pub fn starts_line(&self, index: usize) -> bool {
        index == 0 || self.source[self.gap_before(index)].contains('\n')
    }

    /// The bracket that closes this token, if it is an opening bracket.
    pub fn closer_of(&self, index: usize) -> Option<usize> {
        let partner = (*self.partners.get(index)?)?;
        (partner > index).then_some(partner)
    }

    /// The index after a token, or after the whole bracket that it opens.
    /// `None` at a closing bracket, at a bracket that is never closed, and past the last token.
    pub fn step_over(&self, index: usize) -> Option<usize> {
        let token = self.tokens.get(index)?;
        if token.closes() {
            None
        } else if token.opens() {
            Some(self.closer_of(index)? + 1)
        } else {
            Some(index + 1)
        }
    }

    /// Whether a token is a name, a number or a string.
    pub fn is_name_or_literal(&self, index: usize) -> bool {
        let kinds = [Kind::Name, Kind::Number, Kind::String];
        kinds.into_iter().any(|kind| self.is_kind(index, kind))
    }

    /// Whether a token can be the last of a value.
    pub fn ends_value(&self, index: usize) -> bool {
        self.is_name_or_literal(index) || matches!(self.text(index), ")" | "]")
    }

    /// Whether a value ends just before a token. A bracket there is a call or an index.
    pub fn follows_value(&self, index: usize) -> bool {
        index > 0 && self.ends_value(index - 1)
    }

    /// Whether a word is a field, a method, or the end of a path such as `a::b`.
    pub fn is_member(&self, index: usize) -> bool {
        match self.text_before(index) {
            // Two dots make a range.
            "." => self.text_before(index - 1) != ".",
            // In Python, two colons are part of a slice.
            ":" => self.text_before(index - 1) == ":" && !self.syntax.indented,
            _ => false,
        }
    }

    /// The items of a list, without the commas between them.
    pub fn list_items(&self, list: Range<usize>) -> Vec<Range<usize>> {
        let mut items = Vec::new();
        let mut item_start = list.start;
        let mut index = list.start;
        while index < list.end {
            if self.text(index) == "," {
                items.push(item_start..index);
                item_start = index + 1;
            }
            index = self.step_over(index).unwrap_or(list.end);
        }
        if item_start < list.end {
            items.push(item_start..list.end);
        }
        items
    }

    /// The bytes to delete to remove whole statements, with one semicolon or line break.
    pub fn statement_span(&self, mut tokens: Range<usize>) -> Range<usize> {
        if self.text_before(tokens.end) != ";" && self.text(tokens.end) == ";" {
            tokens.end += 1;
        }
        let first = tokens.start;
        if first == 0 {
            return 0..self.start(tokens.end);
        }
        let ends_line = tokens.end == self.tokens.len() || self.starts_line(tokens.end);
        let span = self.span(tokens);
        if ends_line && self.starts_line(first) {
            self.gap_before(first).start..span.end
        } else if ends_line && self.text_before(first) == ";" && self.syntax.indented {
            self.start(first - 1)..span.end
        } else {
            span
        }
    }

    fn find_lines(&self) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        let mut index = 0;
        while index < self.tokens.len() {
            let next = self.step_over(index).unwrap_or(index + 1);
            if self.starts_line(index) {
                let gap = &self.source[self.gap_before(index)];
                lines.push(Line {
                    tokens: index..next,
                    indent: gap.rsplit('\n').next().map_or(0, str::len),
                });
            } else if let Some(line) = lines.last_mut() {
                line.tokens.end = next;
            }
            index = next;
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_goes_on_inside_brackets() {
        let code = Code::new("a=[1,\n2]\n  b", None);
        assert_eq!(code.lines.len(), 2);
        assert_eq!(code.slice(code.lines[0].tokens.clone()), "a=[1,\n2]");
        assert_eq!(code.lines[1].indent, 2);
    }

    #[test]
    fn a_list_is_split_only_at_its_own_commas() {
        let code = Code::new("a,f(b,c),d,", None);
        let items = code.list_items(0..code.tokens.len());
        let texts: Vec<&str> = items.into_iter().map(|item| code.slice(item)).collect();
        assert_eq!(texts, ["a", "f(b,c)", "d"]);
    }

    #[test]
    fn a_statement_goes_with_one_separator() {
        let code = Code::new("a;b;c\nd\ne", None);
        assert_eq!(&code.source[code.statement_span(2..3)], "b;");
        assert_eq!(&code.source[code.statement_span(5..6)], "\nd");
    }

    #[test]
    fn the_end_of_a_range_is_no_member() {
        assert!(Code::new("a.b", None).is_member(2));
        assert!(Code::new("a::b", None).is_member(3));
        assert!(!Code::new("a..b", None).is_member(3));
    }
}
