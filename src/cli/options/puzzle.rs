//! The options that override a puzzle's own keys, as they would be typed again.

use super::typed_option;
use crate::puzzle::PuzzleOptions;

pub fn puzzle_words(options: &PuzzleOptions) -> Vec<String> {
    let mut words = Vec::new();
    if let Some(rules) = options.output.rules {
        words.push(typed_option(
            "--rules",
            &format!("{rules:?}").to_lowercase(),
        ));
    }
    if let Some(tolerance) = options.output.tolerance {
        words.push(typed_option("--tolerance", &format!("{tolerance:e}")));
    }
    if options.output.unordered {
        words.push("--unordered".into());
    }
    if let Some(name) = &options.entry {
        words.push(typed_option("--entry", name));
    }
    for pattern in &options.forbid {
        words.push(typed_option("--forbid", pattern));
    }
    if options.quine {
        words.push("--quine".into());
    }
    words
}
