//! Reads a puzzle's name out of a path.

use std::ffi::OsStr;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;

use crate::puzzle::Entry;

/// Numbers, and words as written in snake_case, camelCase or any other way.
static WORDS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9]+|[A-Z]?[a-z]+|[A-Z]|[^\x00-\x7F\s]+").expect("the pattern is valid")
});

/// Baekjoon numbers its problems from 1000.
const PROBLEM_NUMBER_DIGITS: RangeInclusive<usize> = 4..=5;
const RECENT_YEARS: RangeInclusive<u32> = 2020..=2039;

/// A puzzle, and the words of a file's or folder's name that spell it.
struct Mention<'a> {
    entry: &'a Entry,
    words: Range<usize>,
}

/// The puzzle in the file's name, else in the nearest folder's name that has one.
pub fn puzzle(folder: &Path, file: &Path, entries: &[Entry]) -> Result<Option<Entry>> {
    for name in names_nearest_first(folder, file) {
        let words = split_words(&name);
        let has_problem_number = words
            .iter()
            .any(|word| is_problem_number(word) && !is_date(word, &words));
        let mut mentioned = mentioned_puzzles(&words, entries);
        if has_problem_number {
            // Baekjoon has other problems about snails, as in `2869_snail.py`.
            mentioned.retain(|entry| fits_numbers(entry, &words));
        }
        match mentioned[..] {
            [] if has_problem_number => break,
            [] => {}
            [entry] => return Ok(Some(entry.clone())),
            [first, second, ..] => bail!(
                "{}: `{name}` names two puzzles, {} and {}; rename it, or pass --puzzle",
                file.display(),
                first.name,
                second.name
            ),
        }
    }
    Ok(None)
}

/// The file's name up to its first dot, as a name to suggest for its puzzle.
pub fn first_part(file: &Path) -> String {
    let name = file.file_prefix().unwrap_or_default().to_string_lossy();
    if name == super::STDIN {
        "NAME".to_owned()
    } else {
        name.into_owned()
    }
}

/// The file's name and its folders' names. In `N. TITLE/TITLE.ext` only N counts, since a title
/// may hold another number.
fn names_nearest_first(folder: &Path, file: &Path) -> Vec<String> {
    let as_text = |name: &OsStr| name.to_string_lossy().into_owned();
    let mut names: Vec<String> = file
        .file_stem()
        .into_iter()
        .chain(folder.iter().rev())
        .map(as_text)
        .collect();
    if let [stem, parent, ..] = &names[..]
        && let Some((number, title)) = parent.split_once('.')
        && is_problem_number(number)
        && title.starts_with(char::is_whitespace)
    {
        let title_words = split_words(title);
        let repeats_title = split_words(stem).starts_with(&title_words);
        let number = number.to_owned();
        names[1] = number;
        if repeats_title && !title_words.is_empty() {
            names.swap(0, 1);
        }
    }
    names
}

fn mentioned_puzzles<'a>(words: &[String], entries: &'a [Entry]) -> Vec<&'a Entry> {
    let joined = words.concat();
    let mut mentions = Vec::new();
    for entry in entries {
        let names = entry
            .names
            .iter()
            .filter(|name| may_occur_in(name, &joined));
        let spans = names.filter_map(|name| find(words, name));
        mentions.extend(spans.map(|words| Mention { entry, words }));
    }
    // `snail-trail` is one puzzle's name, even if `snail` is another's.
    let is_outermost = |inner: &&Mention| {
        !mentions
            .iter()
            .any(|outer| encloses(&outer.words, &inner.words))
    };
    let mut puzzles: Vec<&Entry> = mentions
        .iter()
        .filter(is_outermost)
        .map(|mention| mention.entry)
        .collect();
    puzzles.dedup_by_key(|entry| &entry.name);
    puzzles
}

/// A quick test, since splitting every puzzle's name for every file would be slow.
fn may_occur_in(name: &str, joined_words: &str) -> bool {
    let mut parts = name.split(|letter: char| !letter.is_alphanumeric() || letter == '0');
    parts.all(|part| joined_words.contains(part))
}

fn encloses(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer != inner && outer.start <= inner.start && inner.end <= outer.end
}

/// Whether the puzzle has no problem number, or has one that is among `words`.
fn fits_numbers(entry: &Entry, words: &[String]) -> bool {
    let numbers: Vec<&String> = entry
        .names
        .iter()
        .filter(|name| is_problem_number(name))
        .collect();
    numbers.is_empty() || numbers.iter().any(|number| find(words, number).is_some())
}

/// In lower case, and numbers without leading zeros. Capitals in a row are one word.
fn split_words(name: &str) -> Vec<String> {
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
    let name_words = split_words(name);
    let joined = name_words.concat();
    let is_number = |word: &&String| word.starts_with(|letter: char| letter.is_ascii_digit());
    let spells_name = |words: &[String]| {
        words.concat() == joined
            && words
                .iter()
                .filter(is_number)
                .eq(name_words.iter().filter(is_number))
    };
    let starts = (0..among.len()).filter(|&start| joined.starts_with(&among[start]));
    let mut spans = starts.flat_map(|start| (start + 1..=among.len()).map(move |end| start..end));
    spans.find(|span| spells_name(&among[span.clone()]))
}

fn is_problem_number(word: &str) -> bool {
    PROBLEM_NUMBER_DIGITS.contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A recent year beside other words is taken for a date, and not for a problem.
fn is_date(word: &str, among: &[String]) -> bool {
    among.len() > 1 && word.parse().is_ok_and(|year| RECENT_YEARS.contains(&year))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle_at(path: &str) -> Result<String> {
        let entries = [
            Entry::new("ladybug", &[]),
            Entry::new("snail-trail", &[]),
            Entry::new("vortex", &["1022".into()]),
            Entry::new("snail", &["1913".into()]),
            Entry::new("2025", &[]),
            Entry::new("35097", &[]),
            Entry::new("12100", &[]),
        ];
        let path = Path::new(path);
        let entry = puzzle(path.parent().unwrap(), path, &entries)?;
        Ok(entry.map(|entry| entry.name).unwrap_or_default())
    }

    #[test]
    fn the_puzzle_is_read_from_the_path() {
        for (path, name) in [
            ("ladybug-v2.py", "ladybug"),
            ("MyLadyBug.PY", "ladybug"),
            ("SNAIL2.c", "snail"),
            ("SnailTrail.c", "snail-trail"),
            ("BOJ_1022.java", "vortex"),
            ("b1913.cpp", "snail"),
            ("_1022.py", "vortex"),
            ("1022_2.py", "vortex"),
            ("01022.py", "vortex"),
            ("Exercise1913.java", "snail"),
            ("1913_snail.py", "snail"),
            ("1913/Main.java", "snail"),
            ("1022/src/main/1913.cc", "snail"),
            ("백준/Silver/1913.\u{2005}달팽이/달팽이.py", "snail"),
            ("1913. \u{1103}\u{1161}\u{11af}/a.py", "snail"),
            ("달팽이1913번.py", "snail"),
            ("1913/2024-01-05/a.py", "snail"),
            ("snail-2026.py", "snail"),
            ("ladybug-1000.py", "ladybug"),
            ("35097. 2025/2025.sh", "35097"),
            ("35097. 2025/main.sh", "35097"),
            ("12100.\u{2005}2048\u{2005}(Easy)/2048 (Easy).sh", "12100"),
        ] {
            assert_eq!(puzzle_at(path).unwrap(), name, "{path}");
        }
    }

    #[test]
    fn another_problems_number_is_no_puzzle() {
        for path in [
            "2869_snail.py",
            "11022.py",
            "10-22.py",
            "snailfish.py",
            "1022/2178.py",
            "1913/1952. 달팽이2/a.py",
            "9999. 1913/1913.py",
            "2869. snail/snail.py",
        ] {
            assert_eq!(puzzle_at(path).unwrap(), "", "{path}");
        }
        assert!(puzzle_at("1022_1913.py").is_err());
    }
}
