//! Reads a puzzle's name out of a path.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;

use crate::puzzle::Entry;

/// Numbers, and words as written in snake_case, camelCase or any other way.
static WORDS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9]+|[A-Z]?[a-z]+|[A-Z]|[^\x00-\x7F\s]+").expect("the pattern is valid")
});

/// The puzzle in the file's name, else in the nearest folder's name that has one.
pub fn puzzle(folder: &Path, file: &Path, entries: &[Entry]) -> Result<Option<Entry>> {
    for name in file.file_stem().into_iter().chain(folder.iter().rev()) {
        let name = name.to_string_lossy();
        let words = words(&name);
        // Splitting every puzzle's name for every file would be slow.
        let joined = words.concat();
        let may_occur = |name: &str| {
            name.split(|c: char| !c.is_alphanumeric() || c == '0')
                .all(|part| joined.contains(part))
        };
        let mut found: Vec<(Range<usize>, &Entry)> = (entries.iter())
            .flat_map(|entry| entry.names.iter().map(move |name| (name, entry)))
            .filter(|(name, _)| may_occur(name))
            .filter_map(|(name, entry)| Some((find(&words, name)?, entry)))
            .collect();
        // `snail-trail` is one puzzle's name, even if `snail` is another's.
        let spans: Vec<Range<usize>> = found.iter().map(|(span, _)| span.clone()).collect();
        found.retain(|(span, _)| {
            !spans
                .iter()
                .any(|it| it != span && it.start <= span.start && span.end <= it.end)
        });
        found.dedup_by_key(|(_, entry)| &entry.name);
        let has_number = words
            .iter()
            .any(|word| is_problem_number(word) && !is_date(word, &words));
        // Baekjoon has other problems about snails, as in `2869_snail.py`.
        found.retain(|(_, entry)| {
            let mut numbers = entry
                .names
                .iter()
                .filter(|name| is_problem_number(name))
                .peekable();
            !has_number || numbers.peek().is_none() || numbers.any(|it| find(&words, it).is_some())
        });
        match found[..] {
            [] if has_number => break,
            [] => {}
            [(_, entry)] => return Ok(Some(entry.clone())),
            [(_, first), (_, second), ..] => bail!(
                "{}: `{name}` names two puzzles, {} and {}; rename it, or pass --puzzle",
                file.display(),
                first.name,
                second.name
            ),
        }
    }
    Ok(None)
}

/// In lower case, and numbers without leading zeros. Capitals in a row are one word.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut capitals_end = None;
    for found in WORDS.find_iter(name) {
        let is_capital = found.len() == 1 && found.as_str().starts_with(char::is_uppercase);
        let word = found.as_str().to_lowercase();
        match words.last_mut() {
            Some(last) if is_capital && capitals_end == Some(found.start()) => *last += &word,
            _ if word.bytes().all(|byte| byte == b'0') => words.push("0".to_owned()),
            _ => words.push(word.trim_start_matches('0').to_owned()),
        }
        capitals_end = is_capital.then_some(found.end());
    }
    words
}

/// The words that spell `name`: `LadyBug` is `ladybug`, but `10-22` is not `1022`.
fn find(among: &[String], name: &str) -> Option<Range<usize>> {
    let name = words(name);
    let joined = name.concat();
    let is_number = |word: &&String| word.starts_with(|c: char| c.is_ascii_digit());
    let spans =
        (0..among.len()).flat_map(|start| (start + 1..=among.len()).map(move |end| start..end));
    spans
        .filter(|span| joined.starts_with(&among[span.start]))
        .find(|span| {
            let words = &among[span.clone()];
            words.concat() == joined
                && words
                    .iter()
                    .filter(is_number)
                    .eq(name.iter().filter(is_number))
        })
}

/// Baekjoon numbers its problems from 1000, in four or five digits.
fn is_problem_number(word: &str) -> bool {
    (4..=5).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A recent year beside other words is taken for a date, and not for a problem.
fn is_date(word: &str, among: &[String]) -> bool {
    ("2020"..="2039").contains(&word) && word.len() == 4 && among.len() > 1
}
