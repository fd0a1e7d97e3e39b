//! Runs one rewrite on a small source, for the rewrites' tests.

use super::{Group, RewriteInput, Rewriter};
use crate::editing::apply;
use crate::language::tokens::Syntax;
use crate::shrink::rules::LanguageRules;
use crate::shrink::scoring::Scoring;

/// A language other than `python` gets C's comments and braces, and `unknown` gets no syntax at all.
pub fn with_rewriter<T>(language: &str, work: impl FnOnce(&Rewriter) -> T) -> T {
    let is_python = language == "python";
    let comment_start = if is_python { "#" } else { "//" };
    let row = format!(
        r#"
        comments = '{comment_start}[^\n]*'
        strings = '"[^"]*"'
        keywords = "def else fn for if in lambda let mut return while"
        indented = {is_python}
        "#
    );
    let syntax: Syntax = toml::from_str(&row).unwrap();
    work(&Rewriter {
        syntax: (language != "unknown").then_some(&syntax),
        rules: LanguageRules::built_in(language).unwrap(),
        scoring: Scoring::new(b"", None),
        may_change_convention: true,
    })
}

/// The source after each group that `propose` offers, whatever that saves.
pub fn all_proposals(
    propose: fn(&RewriteInput) -> Vec<Group>,
    language: &str,
    source: &str,
) -> Vec<String> {
    proposals_saving(isize::MIN, propose, language, source)
}

/// The same, with only the edits that save something.
pub fn proposals(
    propose: fn(&RewriteInput) -> Vec<Group>,
    language: &str,
    source: &str,
) -> Vec<String> {
    proposals_saving(1, propose, language, source)
}

fn proposals_saving(
    least: isize,
    propose: fn(&RewriteInput) -> Vec<Group>,
    language: &str,
    source: &str,
) -> Vec<String> {
    with_rewriter(language, |rewriter| {
        let input = rewriter.read(source);
        let mut texts = Vec::new();
        for mut group in propose(&input) {
            group.retain(|edit| input.meter.saving(edit) >= least);
            if !group.is_empty() {
                texts.push(apply(source, &group, rewriter.joining()));
            }
        }
        texts
    })
}

#[track_caller]
pub fn assert_offers(proposals: &[String], wanted: &str) {
    let is_offered = proposals.iter().any(|proposal| proposal == wanted);
    assert!(is_offered, "no {wanted:?} in {proposals:#?}");
}
