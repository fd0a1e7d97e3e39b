//! Counts bytes as Code Golf Stack Exchange does.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::text::{self, Position};

/// A golfing language's own encoding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CodePage {
    /// Charcoal's, which has longer codes for characters off its page.
    Charcoal,
    /// Jelly's.
    Jelly,
    /// 05AB1E's.
    #[serde(rename = "05ab1e")]
    Osabie,
    /// Vyxal 2's.
    Vyxal2,
}

/// The size of a source.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The score: bytes in the code page where the source fits it, else the source's own bytes.
    pub bytes: usize,
    /// Characters. Where the source is not UTF-8, each byte counts as one.
    pub chars: usize,
    /// The source's own bytes.
    pub utf8_bytes: usize,
    /// The first character that keeps the code page from applying.
    pub off_page: Option<OffPage>,
}

/// A character that a code page lacks, and where it stands, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct OffPage {
    pub character: char,
    pub line: usize,
    pub column: usize,
}

/// Scores a source exactly as given, with no Unicode normalising.
///
/// ```
/// use golfcheck::{CodePage, score};
///
/// assert_eq!(score("Ḥ‘".as_bytes(), None).bytes, 6);
/// assert_eq!(score("Ḥ‘".as_bytes(), Some(CodePage::Jelly)).bytes, 2);
/// ```
pub fn score(source: &[u8], code_page: Option<CodePage>) -> Score {
    let size = source.len();
    let mut score = Score {
        bytes: size,
        chars: size,
        utf8_bytes: size,
        off_page: None,
    };
    let Ok(source) = str::from_utf8(source) else {
        return score;
    };
    score.chars = source.chars().count();
    let Some(page) = code_page else { return score };
    let ranges = page.ranges();
    let mut bytes = 0;
    for (offset, character) in source.char_indices() {
        if character == '\n' || ranges.iter().any(|range| range.contains(&character.into())) {
            bytes += 1;
        } else if let Some(length) = page.length_off_page(character) {
            bytes += length;
        } else {
            let Position { line, column } = text::position(source.as_bytes(), offset);
            score.off_page = Some(OffPage {
                character,
                line,
                column,
            });
            return score;
        }
    }
    score.bytes = bytes;
    score
}

impl CodePage {
    /// The bytes of a character that is not on the page, where the language can encode it at all.
    fn length_off_page(self, character: char) -> Option<usize> {
        match (self, u32::from(character)) {
            (CodePage::Charcoal, ..0x100) => Some(1),
            (CodePage::Charcoal, ..0x4080) => Some(3),
            (CodePage::Charcoal, _) => Some(4),
            _ => None,
        }
    }

    /// The code points that take one byte.
    fn ranges(self) -> Vec<RangeInclusive<u32>> {
        let row_start = match self {
            CodePage::Charcoal => "charcoal\t",
            CodePage::Jelly => "jelly\t",
            CodePage::Osabie => "05ab1e\t",
            CodePage::Vyxal2 => "vyxal2\t",
        };
        let mut rows = include_str!("code-pages.tsv").lines();
        let row = rows
            .find_map(|row| row.strip_prefix(row_start))
            .unwrap_or_default();
        row.split_whitespace().map(parse_range).collect()
    }
}

/// Reads `00A6-00A7`, or a single code point.
fn parse_range(range: &str) -> RangeInclusive<u32> {
    let code = |hex| u32::from_str_radix(hex, 16).expect("the table holds hexadecimal numbers");
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    code(first)..=code(last)
}

/// A row's code page.
pub type Page = CodePage;

pub fn on_page(source: &[u8], page: Option<&Page>) -> Score {
    score(source, page.copied())
}
