//! Counts bytes as Code Golf Stack Exchange does.

mod page;

use crate::text::{self, Position};
pub use page::{CodePage, Page};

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
    on_page(source, code_page.map(Page::from).as_ref())
}

/// As [`score`], on a row's page, which may be the user's own.
pub fn on_page(source: &[u8], page: Option<&Page>) -> Score {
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
    let Some(page) = page else { return score };
    let mut bytes = 0;
    for (offset, character) in source.char_indices() {
        let Some(length) = page.length(character) else {
            let Position { line, column } = text::position(source.as_bytes(), offset);
            score.off_page = Some(OffPage {
                character,
                line,
                column,
            });
            return score;
        };
        bytes += length;
    }
    score.bytes = bytes;
    score
}
