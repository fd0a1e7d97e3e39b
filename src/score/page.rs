//! Which characters take one byte.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;

/// How many characters a byte can tell apart.
const PAGE_SIZE: usize = 256;
/// A row's `code_page` that is no longer than this was meant as a name.
const LONGEST_NAME: usize = 32;
/// `¶`, which stands for a newline on a page such as Jelly's.
const PILCROW: u32 = 0xB6;

/// Each built-in page's name, in `code-pages.tsv` and in a row.
const NAMES: [(CodePage, &str); 10] = [
    (CodePage::Apl, "apl"),
    (CodePage::Charcoal, "charcoal"),
    (CodePage::Husk, "husk"),
    (CodePage::Jelly, "jelly"),
    (CodePage::Latin1, "latin1"),
    (CodePage::Osabie, "05ab1e"),
    (CodePage::Thunno2, "thunno2"),
    (CodePage::Uiua, "uiua"),
    (CodePage::Vyxal2, "vyxal2"),
    (CodePage::Vyxal3, "vyxal3"),
];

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
    /// Dyalog APL's single-byte character set.
    Apl,
    /// Husk's.
    Husk,
    /// ISO 8859-1, which Japt, Pyth and Retina use.
    Latin1,
    /// Thunno 2's.
    Thunno2,
    /// Uiua's, which has longer codes for characters off its page.
    Uiua,
    /// Vyxal 3's, as of version 3.4.
    Vyxal3,
}

/// A row's code page: one of ours by its name, or the user's own as 256 characters.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Page {
    /// The code points that take one byte.
    ranges: Arc<[RangeInclusive<u32>]>,
    built_in: Option<CodePage>,
}

impl Page {
    /// The bytes that a character takes, where the language can encode it at all.
    pub(super) fn length(&self, character: char) -> Option<usize> {
        let code = u32::from(character);
        if self.ranges.iter().any(|range| range.contains(&code)) {
            return Some(1);
        }
        if character == '\n' && self.ranges.iter().any(|range| range.contains(&PILCROW)) {
            return Some(1);
        }
        match (self.built_in?, code) {
            (CodePage::Charcoal, ..0x100) => Some(1),
            (CodePage::Charcoal, ..0x4080) => Some(3),
            (CodePage::Charcoal, _) => Some(4),
            // A byte that says so, and then the character in UTF-16.
            (CodePage::Uiua, _) => Some(1 + 2 * character.len_utf16()),
            _ => None,
        }
    }
}

impl From<CodePage> for Page {
    fn from(page: CodePage) -> Page {
        let (_, name) = NAMES
            .iter()
            .find(|(named, _)| *named == page)
            .expect("each page has a name");
        let row = include_str!("code-pages.tsv")
            .lines()
            .find_map(|row| row.strip_prefix(name)?.strip_prefix('\t'))
            .expect("each page has a row in the table");
        Page {
            ranges: row.split_whitespace().map(parse_range).collect(),
            built_in: Some(page),
        }
    }
}

impl TryFrom<String> for Page {
    type Error = String;

    fn try_from(written: String) -> Result<Page, String> {
        if let Some((page, _)) = NAMES.iter().find(|(_, name)| *name == written) {
            return Ok(Page::from(*page));
        }
        let codes = written.chars().map(u32::from);
        match codes.clone().count() {
            PAGE_SIZE => Ok(Page {
                ranges: codes.map(|code| code..=code).collect(),
                built_in: None,
            }),
            ..=LONGEST_NAME => Err(format!(
                "there is no code page `{written}`; give its {PAGE_SIZE} characters, or one of {}",
                NAMES.map(|(_, name)| name).join(", ")
            )),
            count => Err(format!(
                "a code page has {PAGE_SIZE} characters, and this one has {count}"
            )),
        }
    }
}

/// Reads `00A6-00A7`, or a single code point.
fn parse_range(range: &str) -> RangeInclusive<u32> {
    let code = |hex| u32::from_str_radix(hex, 16).expect("the table holds hexadecimal numbers");
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    code(first)..=code(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_page_has_more_characters_than_a_byte_has_values() {
        for (page, name) in NAMES {
            let ranges = Page::from(page).ranges;
            let count: usize = ranges.iter().map(|range| range.clone().count()).sum();
            assert!((250..=PAGE_SIZE).contains(&count), "{name} has {count}");
        }
    }

    #[test]
    fn a_row_and_the_library_call_a_page_by_the_same_name() {
        for (page, name) in NAMES {
            let parsed: CodePage = serde_json::from_value(name.into()).unwrap();
            assert_eq!(parsed, page);
        }
    }

    #[test]
    fn a_newline_is_on_a_page_that_has_it_or_a_pilcrow() {
        for (last, length) in [('\n', Some(1)), ('¶', Some(1)), ('a', None)] {
            let characters = ('\u{100}'..'\u{1ff}').chain([last]);
            let page = Page::try_from(String::from_iter(characters)).unwrap();
            assert_eq!(page.length('\n'), length, "{last:?}");
        }
    }
}
