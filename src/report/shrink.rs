//! What `shrink` saved, and what the result has passed.

use super::table::{Table, TableCell};
use super::{BOLD, GOOD, note, paint};
use crate::answer::Answer;
use crate::oracle::Evidence;
use crate::shrink::Shrunk;
use crate::text;

pub fn summary(original: &Answer, shrunk: &Shrunk) -> String {
    let original_bytes = original.score().bytes;
    let mut report = String::new();
    if !shrunk.savings.is_empty() {
        let mut table = Table::new(&["rewrite", ">saved"]);
        for saving in &shrunk.savings {
            table.row([
                TableCell::plain(saving.rewrite),
                TableCell::plain(saving.bytes),
            ]);
        }
        report += &table.render();
    }
    let style = if shrunk.bytes < original_bytes {
        GOOD
    } else {
        BOLD
    };
    report += &format!(
        "{} after {} tried; it passes {}\n",
        paint(
            style,
            format_args!("{original_bytes} → {} bytes", shrunk.bytes)
        ),
        text::count(shrunk.tried, "candidate"),
        describe(shrunk.evidence),
    );
    if let Some(domain) = &shrunk.guessed_domain {
        report += &note(&describe_domain(domain, shrunk.evidence));
    }
    if let (Some(convention), Some(example)) =
        (&shrunk.new_convention, original.puzzle.first_values())
    {
        report += &note(&format!(
            "it has another convention, which --keep-convention forbids: {}",
            convention.describe(example)
        ));
    }
    if !shrunk.exhausted {
        report += &note("the search was cut short; a larger --budget may find more");
    }
    report
}

fn describe_domain(domain: &str, evidence: Evidence) -> String {
    let checked = text::count(evidence.corpus_cases + evidence.fresh_cases, "input");
    let extent = if evidence.covers_domain {
        "the whole"
    } else {
        "a sample"
    };
    let mut sentence = format!(
        "it agrees with the original on {checked}, {extent} of the assumed domain: {domain}"
    );
    if evidence.passed_over > 0 {
        sentence += &format!(
            "; the original gives no result, or takes too much, on {} more",
            evidence.passed_over
        );
    }
    sentence
}

fn describe(evidence: Evidence) -> String {
    let mut passed = format!(
        "the corpus of {} in {}",
        text::count(evidence.corpus_cases, "case"),
        text::count(evidence.rounds, "round")
    );
    if evidence.fresh_cases > 0 {
        passed += &format!(", and {} fresh random cases", evidence.fresh_cases);
    }
    passed
}
