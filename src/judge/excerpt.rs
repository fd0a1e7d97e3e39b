//! The part of standard error that is worth showing.

use crate::language::{Language, Pattern};
use crate::text;

const MOST_LINES: usize = 8;
const MOST_COLUMNS: usize = 160;
/// A long stack trace would push the error itself out of sight.
const MOST_FRAMES_IN_A_ROW: usize = 2;

/// The last lines, or those from the line that names the error, where the row can tell which it is.
pub fn of_stderr(stderr: &str, language: &Language) -> String {
    let mut lines = Vec::new();
    let mut frames_in_a_row = 0;
    for line in stderr.lines() {
        if line.trim().is_empty() || fits(&language.noise, line) {
            continue;
        }
        frames_in_a_row = if is_frame(line) {
            frames_in_a_row + 1
        } else {
            0
        };
        if frames_in_a_row <= MOST_FRAMES_IN_A_ROW {
            lines.push(line);
        }
    }
    let error_line = lines
        .iter()
        .position(|line| fits(&language.error_line, line));
    let first = error_line.unwrap_or(lines.len().saturating_sub(MOST_LINES));
    let shown = lines[first..].iter().take(MOST_LINES);
    shown
        .map(|line| text::shorten(line, MOST_COLUMNS) + "\n")
        .collect()
}

fn fits(pattern: &Option<Pattern>, line: &str) -> bool {
    pattern
        .as_ref()
        .is_some_and(|pattern| pattern.matches_start(line))
}

fn is_frame(line: &str) -> bool {
    let words = line.trim_start();
    words.len() < line.len() && (words.starts_with("at ") || words.starts_with("from "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn the_error_is_not_pushed_out_of_sight() {
        let languages = Languages::built_in();
        let trace = format!(
            "TypeError: x\n    at node:internal/a\n{}",
            "    at f\n".repeat(50)
        );
        let excerpt = of_stderr(&trace, &languages.named("javascript").unwrap());
        assert_eq!(excerpt, "TypeError: x\n    at f\n    at f\n");

        let report = format!(
            "mine\n==7==ERROR: AddressSanitizer: overflow\n{}",
            "legend\n".repeat(50)
        );
        assert!(of_stderr(&report, &languages.named("c").unwrap()).starts_with("==7==ERROR"));
    }
}
