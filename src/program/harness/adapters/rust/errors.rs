//! Reads what `rustc` says of a wrapped function.

use super::QUOTED_FILE;

/// The name of the wrapper's file in a build, and of the answer's in a report.
const SHOWN_FILE: &str = "answer.rs";

/// Errors with no code are about syntax, and those from E0400 to E0499 mostly about unknown names.
pub fn are_about_types(message: &str) -> bool {
    let has_type_error = message.contains("error[E") && !message.contains("error[E04");
    has_type_error || message.contains("literal out of range")
}

/// The message without the parts that quote the wrapper.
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
            kept += &without_our_brace(&line);
            kept.push('\n');
        }
    }
    kept
}

/// The answer is quoted as a block, which opens on its first line.
fn without_our_brace(line: &str) -> String {
    match line.split_once(" | {") {
        Some((margin, code)) if margin.trim() == "1" => format!("{margin} |  {code}"),
        _ => line.to_owned(),
    }
}
