//! What `shrink` saved, and what the result has passed.

use super::table::{Table, plain};
use super::{BOLD, GOOD, note, paint};
use crate::shrink::Shrunk;
use crate::text;

pub fn summary(original: usize, shrunk: &Shrunk) -> String {
    let mut report = String::new();
    if !shrunk.savings.is_empty() {
        let mut table = Table::new(&["rewrite", ">saved"]);
        for (kind, saved) in &shrunk.savings {
            table.row([plain(kind), plain(saved)]);
        }
        report += &table.render();
    }
    let style = if shrunk.bytes < original { GOOD } else { BOLD };
    let (corpus, fresh) = shrunk.verification;
    let fresh = if fresh > 0 {
        format!(", and {fresh} fresh random ones")
    } else {
        String::new()
    };
    report += &format!(
        "{} after {} tried; it passes the corpus of {}{fresh}\n",
        paint(style, format_args!("{original} → {} bytes", shrunk.bytes)),
        text::count(shrunk.tried, "candidate"),
        text::count(corpus, "case"),
    );
    if !shrunk.exhausted {
        report += &note("the search was cut short; a larger --budget may find more");
    }
    report
}
