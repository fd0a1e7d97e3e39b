//! The leaderboards of `score`, and why a score is not the size of its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::table::{Table, plain};
use super::{BOLD, DIM, GOOD, note, paint, visible};
use crate::answer::Source;
use crate::language::Language;
use crate::score::Score;
use crate::text;

const MOST_EDITED_FILES: usize = 3;

pub struct Scored {
    pub path: PathBuf,
    pub puzzle: Option<String>,
    pub language: Option<Arc<Language>>,
    pub source: Source,
    pub score: Score,
    pub record: Option<usize>,
}

/// `all` is sorted by puzzle, and then by bytes.
pub fn leaderboards(all: &[Scored]) -> String {
    let mut report = String::new();
    for board in all.chunk_by(|a, b| a.puzzle == b.puzzle) {
        let mut table = Table::new(&[">bytes", "language", ">record", "answer"]);
        for Scored {
            path,
            language,
            score,
            record,
            ..
        } in board
        {
            let beats = record.is_some_and(|record| score.bytes < record);
            table.row([
                (if beats { GOOD } else { BOLD }, score.bytes.to_string()),
                plain(language.as_ref().map_or("?", |language| &language.name)),
                plain(record.map_or(String::new(), |record| record.to_string())),
                (DIM, path.to_string_lossy().into_owned()),
            ]);
        }
        let title = visible(board[0].puzzle.as_deref().unwrap_or("no known puzzle"));
        report += &format!("{}\n{}\n", paint(BOLD, title), table.render());
    }
    let rows = all.iter().map(|row| {
        (
            &*row.path,
            &row.source,
            row.score.clone(),
            row.language.as_deref(),
        )
    });
    report += &notes(rows);
    report + &note("these answers are counted, not judged; `golfcheck run` judges them")
}

/// Why scores are not the sizes of their files. Where editors touched many, one line says so.
pub fn notes<'a>(
    rows: impl Iterator<Item = (&'a Path, &'a Source, Score, Option<&'a Language>)>,
) -> String {
    let rows: Vec<_> = rows.collect();
    let edited = rows
        .iter()
        .filter(|(_, source, ..)| !source.dropped.is_empty())
        .count();
    let is_summed = edited > MOST_EDITED_FILES;
    let mut notes = String::new();
    for (path, source, score, language) in rows {
        let summed = usize::from(is_summed && !source.dropped.is_empty());
        for why in explanations(source, &score, language).iter().skip(summed) {
            notes += &note(&format!("{}: {why}", path.display()));
        }
    }
    if is_summed {
        notes += &note(&format!(
            "{edited} files are counted without a final newline, CRs or a byte-order mark"
        ));
    }
    notes
}

pub fn explanations(source: &Source, score: &Score, language: Option<&Language>) -> Vec<String> {
    let title = language.map_or("", |language| &language.title);
    let mut reasons = Vec::new();
    if !source.dropped.is_empty() {
        let (size, dropped) = (
            text::count(source.file_size, "byte"),
            text::listing(&source.dropped),
        );
        reasons.push(format!(
            "the file has {size}, and is counted without {dropped}"
        ));
    }
    if let Some(off) = score.off_page {
        reasons.push(format!(
            "counted as UTF-8, since `{}` (U+{:04X}) at line {}, column {} is not on {title}'s code page",
            off.character, off.character as u32, off.line, off.column
        ));
    } else if score.bytes != score.utf8_bytes {
        reasons.push(format!(
            "counted in {title}'s code page; as UTF-8 it has {} bytes",
            score.utf8_bytes
        ));
    }
    reasons
}
