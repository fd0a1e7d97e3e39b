//! What `shrink` saved, and what the result has passed.

use super::table::{Table, TableCell};
use super::{BOLD, GOOD, note, paint};
use crate::oracle::Evidence;
use crate::shrink::Shrunk;
use crate::text;

pub fn summary(original_bytes: usize, shrunk: &Shrunk) -> String {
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
    if !shrunk.exhausted {
        report += &note("the search was cut short; a larger --budget may find more");
    }
    report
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
