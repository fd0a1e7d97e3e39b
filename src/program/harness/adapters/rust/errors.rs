//! Reads what `rustc` says of a wrapped function.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::QUOTED_FILE;

/// The name of the wrapper's file in a build, and of the answer's in a report.
const SHOWN_FILE: &str = "answer.rs";

/// A line's number, in a place or in the margin of quoted code.
static LINE_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(^|\.rs:)( *\d+)(:| [|+~-])").expect("it is a regular expression")
});

/// Errors with no code are about syntax, and those from E0400 to E0499 mostly about unknown names.
pub fn are_about_types(message: &str) -> bool {
    let has_type_error = message.contains("error[E") && !message.contains("error[E04");
    has_type_error || message.contains("literal out of range")
}

/// The message without the parts that quote the wrapper, and with the answer's own line numbers.
pub fn in_answer(message: &str) -> String {
    let mut kept = String::new();
    let mut is_in_wrapper = false;
    for line in message.lines() {
        let is_heading = line.starts_with(char::is_alphabetic);
        if is_heading || line.contains(".rs:") {
            is_in_wrapper = line.contains(&format!(" {SHOWN_FILE}:"));
        }
        let line = line.replace(QUOTED_FILE, SHOWN_FILE);
        if !is_in_wrapper && !line.contains("golfcheck") {
            kept += &LINE_NUMBER.replace(&line, one_less);
            kept.push('\n');
        }
    }
    kept
}

fn one_less(found: &Captures) -> String {
    let width = found[2].len();
    let number: usize = found[2].trim().parse().unwrap_or_default();
    format!(
        "{}{:width$}{}",
        &found[1],
        number.saturating_sub(1),
        &found[3]
    )
}
