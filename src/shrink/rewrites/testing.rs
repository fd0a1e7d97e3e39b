//! Runs one rewrite on a small source, for the rewrites' tests.

use super::{Group, LanguageRules, Rewrite, RewriteInput, Rewriter};
use crate::editing::apply;
use crate::language::tokens::Syntax;
use crate::shrink::scoring::Scoring;

/// The source after each group that `propose` offers. A language other than `python` gets C's
/// comments and braces, and `unknown` gets no syntax at all.
pub fn proposals(
    propose: fn(&RewriteInput) -> Vec<Group>,
    language: &str,
    source: &str,
) -> Vec<String> {
    let is_python = language == "python";
    let comment_start = if is_python { "#" } else { "//" };
    let row = format!(
        r#"
        comments = '{comment_start}[^\n]*'
        strings = '"[^"]*"'
        keywords = "def else fn if let mut return"
        indented = {is_python}
        "#
    );
    let syntax: Syntax = toml::from_str(&row).unwrap();
    let rewriter = Rewriter {
        syntax: (language != "unknown").then_some(&syntax),
        rules: LanguageRules::built_in(language).unwrap(),
        scoring: Scoring::new(source.as_bytes(), None),
    };
    let rewrite = Rewrite::new("tested", propose).for_any_language();
    let groups = rewriter.propose(&rewrite, source);
    groups
        .iter()
        .filter(|group| !group.is_empty())
        .map(|group| apply(source, group, rewriter.joining()))
        .collect()
}

#[track_caller]
pub fn assert_offers(proposals: &[String], wanted: &str) {
    let is_offered = proposals.iter().any(|proposal| proposal == wanted);
    assert!(is_offered, "no {wanted:?} in {proposals:#?}");
}
