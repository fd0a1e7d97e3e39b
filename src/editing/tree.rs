//! A source's syntax tree. This is the only module that knows tree-sitter.

use std::cell::RefCell;
use std::ops::Range;

use serde::Deserialize;
use tree_sitter::{Language, Parser};

use crate::language::tokens::{Kind, Token};

/// A longer source is not parsed, since some rewrites parse it again for each of their edits.
const LONGEST_SOURCE: usize = 4096;
/// A tree that nests deeper than this is not used, which keeps every walk over it quick.
const DEEPEST_NESTING: usize = 200;

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new(Parser::new());
}

/// How one language is parsed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TreeSyntax {
    parser: ParserName,
    /// The kinds of nodes that are expressions, with spaces between them.
    expressions: String,
    /// Those among them that only apply an operator to their operands, or group them.
    operations: String,
    /// Goes after the source, so that a bare closure is a statement.
    #[serde(default)]
    suffix: String,
    /// Whether all that stands outside braces is skipped. Golfed C declares things in ways that
    /// the parser does not know.
    #[serde(default)]
    only_blocks: bool,
    /// Whether the `!` of a macro is skipped, so that its arguments are read as those of a call.
    #[serde(default)]
    macros_as_calls: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ParserName {
    C,
    JavaScript,
    Python,
    Ruby,
    Rust,
}

/// The named nodes of a source that has no syntax error. A parent comes before its children.
pub struct Tree {
    pub nodes: Vec<Node>,
}

/// A part of a source. Other nodes go by their index in the [`Tree`].
pub struct Node {
    pub span: Range<usize>,
    pub role: Role,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// The span of the sign or word between its two operands, if it has just those three parts.
    pub operator: Option<Range<usize>>,
}

/// What a node is, in any language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Variable,
    Operation,
    /// Any other expression, such as a literal or a call.
    Value,
    Statement,
    Other,
}

impl Node {
    pub fn is_expression(&self) -> bool {
        matches!(self.role, Role::Variable | Role::Operation | Role::Value)
    }
}

impl TreeSyntax {
    /// `None` for a source with a syntax error. `tokens` are its tokens.
    pub fn parse(&self, source: &str, tokens: &[Token]) -> Option<Tree> {
        if source.len() > LONGEST_SOURCE {
            return None;
        }
        let parsed = PARSER.with_borrow_mut(|parser| {
            parser.set_language(&self.parser.language()).ok()?;
            parser.parse(self.parsed_text(source, tokens), None)
        })?;
        if parsed.root_node().has_error() {
            return None;
        }
        let mut tree = Tree { nodes: Vec::new() };
        self.add(parsed.root_node(), None, 0, &mut tree)?;
        for node in &mut tree.nodes {
            node.span = node.span.start.min(source.len())..node.span.end.min(source.len());
        }
        Some(tree)
    }

    /// The source with spaces in place of what is skipped, so that every offset stays as it is.
    fn parsed_text(&self, source: &str, tokens: &[Token]) -> Vec<u8> {
        let mut text = format!("{source}{}", self.suffix).into_bytes();
        let mut depth = 0;
        for (index, token) in tokens.iter().enumerate() {
            depth += i32::from(token.text == "{");
            let is_outside_blocks = self.only_blocks && depth == 0;
            if is_outside_blocks || (self.macros_as_calls && is_macros_mark(tokens, index)) {
                text[token.span()].fill(b' ');
            }
            depth -= i32::from(token.text == "}");
        }
        text
    }

    fn add(
        &self,
        parsed: tree_sitter::Node,
        parent: Option<usize>,
        depth: usize,
        tree: &mut Tree,
    ) -> Option<()> {
        if depth > DEEPEST_NESTING {
            return None;
        }
        let parts: Vec<_> = parsed.children(&mut parsed.walk()).collect();
        let operator = match parts[..] {
            [left, sign, right] if left.is_named() && !sign.is_named() && right.is_named() => {
                Some(sign.byte_range())
            }
            _ => None,
        };
        let index = tree.nodes.len();
        tree.nodes.push(Node {
            span: parsed.byte_range(),
            role: self.role_of(parsed.kind()),
            parent,
            children: Vec::new(),
            operator,
        });
        for part in parts {
            if part.is_named() && !part.is_extra() {
                let child = tree.nodes.len();
                tree.nodes[index].children.push(child);
                self.add(part, Some(index), depth + 1, tree)?;
            }
        }
        Some(())
    }

    fn role_of(&self, kind: &str) -> Role {
        let is_among = |kinds: &str| kinds.split_ascii_whitespace().any(|listed| listed == kind);
        if kind == "identifier" {
            Role::Variable
        } else if is_among(&self.operations) {
            Role::Operation
        } else if is_among(&self.expressions) {
            Role::Value
        } else if kind.ends_with("_statement") || kind.ends_with("declaration") {
            Role::Statement
        } else {
            Role::Other
        }
    }
}

/// Whether a token is the `!` in `name!(`.
fn is_macros_mark(tokens: &[Token], index: usize) -> bool {
    let (Some(before), Some(after)) = (tokens[..index].last(), tokens.get(index + 1)) else {
        return false;
    };
    let follows_name = before.kind == Kind::Name;
    tokens[index].text == "!" && follows_name && after.text == "("
}

impl ParserName {
    fn language(self) -> Language {
        Language::new(match self {
            ParserName::C => tree_sitter_c::LANGUAGE,
            ParserName::JavaScript => tree_sitter_javascript::LANGUAGE,
            ParserName::Python => tree_sitter_python::LANGUAGE,
            ParserName::Ruby => tree_sitter_ruby::LANGUAGE,
            ParserName::Rust => tree_sitter_rust::LANGUAGE,
        })
    }
}

impl Tree {
    pub fn expressions(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is_expression())
    }

    pub fn has_expression_at(&self, span: &Range<usize>) -> bool {
        self.expressions().any(|node| node.span == *span)
    }

    pub fn children<'t>(&'t self, node: &'t Node) -> impl Iterator<Item = &'t Node> {
        node.children.iter().map(|&child| &self.nodes[child])
    }

    /// The nodes that hold this one, the nearest first.
    pub fn ancestors<'t>(&'t self, node: &Node) -> impl Iterator<Item = &'t Node> {
        let parent_of = |node: &Node| node.parent.map(|parent| &self.nodes[parent]);
        std::iter::successors(parent_of(node), move |node| parent_of(node))
    }
}
