//! The leaderboards of `score`, and why a score is not the size of its file.

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;

use super::table::{Table, TableCell};
use super::{BOLD, DIM, GOOD, note, paint, visible};
use crate::answer::{Answer, Source};
use crate::language::Language;
use crate::score::Score;
use crate::text;

/// Where editors added to more files than this, one note covers them all.
const MOST_EDITED_FILES: usize = 3;

/// What a leaderboard ranks by.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Measure {
    #[default]
    Bytes,
    Chars,
}

impl Measure {
    pub fn of(self, score: &Score) -> usize {
        match self {
            Measure::Bytes => score.bytes,
            Measure::Chars => score.chars,
        }
    }
}

/// A file that has been counted. Its puzzle and its language may be unknown.
pub struct ScoredAnswer {
    pub path: PathBuf,
    pub puzzle: Option<String>,
    pub language: Option<Arc<Language>>,
    pub source: Source,
    pub score: Score,
    /// The best published score in its language.
    pub record: Option<usize>,
}

impl ScoredAnswer {
    pub fn of(answer: &Answer) -> ScoredAnswer {
        ScoredAnswer {
            path: answer.path.clone(),
            puzzle: Some(answer.puzzle.name.clone()),
            language: Some(answer.language.clone()),
            source: answer.source.clone(),
            score: answer.score(),
            record: answer.puzzle.records.get(&answer.language.name).copied(),
        }
    }

    /// Why the score is not the size of the file.
    pub fn explanations(&self) -> Vec<String> {
        self.explain_dropped()
            .into_iter()
            .chain(self.explain_code_page())
            .collect()
    }

    fn language_name(&self) -> &str {
        self.language
            .as_ref()
            .map_or("?", |language| &language.name)
    }

    fn explain_dropped(&self) -> Option<String> {
        if self.source.dropped.is_empty() {
            return None;
        }
        let size = text::count(self.source.file_size, "byte");
        let dropped = text::listing(&self.source.dropped);
        Some(format!(
            "the file has {size}, and is counted without {dropped}"
        ))
    }

    fn explain_code_page(&self) -> Option<String> {
        let title = &self.language.as_ref()?.title;
        let Score {
            bytes, utf8_bytes, ..
        } = self.score;
        match self.score.off_page {
            Some(off) => Some(format!(
                "counted as UTF-8, since `{}` (U+{:04X}) at line {}, column {} is not on {title}'s code page",
                off.character, off.character as u32, off.line, off.column
            )),
            None if bytes != utf8_bytes => Some(format!(
                "counted in {title}'s code page; as UTF-8 it has {utf8_bytes} bytes"
            )),
            None => None,
        }
    }
}

/// `answers` is sorted by puzzle, and then by `measure`.
pub fn leaderboards(answers: &[ScoredAnswer], measure: Measure) -> String {
    let mut text = String::new();
    for board in answers.chunk_by(|left, right| left.puzzle == right.puzzle) {
        let table = match measure {
            Measure::Bytes => table_by_bytes(board),
            Measure::Chars => table_by_chars(board),
        };
        let title = visible(board[0].puzzle.as_deref().unwrap_or("no known puzzle"));
        text += &format!("{}\n{}\n", paint(BOLD, title), table.render());
    }
    text += &notes(answers);
    text + &note("these answers are counted, not judged; `golfcheck run` judges them")
}

fn table_by_bytes(board: &[ScoredAnswer]) -> Table {
    let mut table = Table::new(&[">bytes", "language", ">record", "answer"]);
    for answer in board {
        let bytes = answer.score.bytes;
        let record = answer.record;
        let beats_record = record.is_some_and(|record| bytes < record);
        table.row([
            TableCell::styled(if beats_record { GOOD } else { BOLD }, bytes),
            TableCell::plain(answer.language_name()),
            TableCell::plain(record.map_or(String::new(), |record| record.to_string())),
            TableCell::styled(DIM, answer.path.display()),
        ]);
    }
    table
}

/// Records are in bytes, so this table has none.
fn table_by_chars(board: &[ScoredAnswer]) -> Table {
    let mut table = Table::new(&[">chars", ">bytes", "language", "answer"]);
    for answer in board {
        table.row([
            TableCell::styled(BOLD, answer.score.chars),
            TableCell::plain(answer.score.bytes),
            TableCell::plain(answer.language_name()),
            TableCell::styled(DIM, answer.path.display()),
        ]);
    }
    table
}

pub fn notes(answers: &[ScoredAnswer]) -> String {
    let edited = answers
        .iter()
        .filter(|answer| !answer.source.dropped.is_empty())
        .count();
    let is_summed_up = edited > MOST_EDITED_FILES;
    let mut text = String::new();
    for answer in answers {
        let reasons = if is_summed_up {
            Vec::from_iter(answer.explain_code_page())
        } else {
            answer.explanations()
        };
        for reason in reasons {
            text += &note(&format!("{}: {reason}", answer.path.display()));
        }
    }
    if is_summed_up {
        text += &note(&format!(
            "{edited} files are counted without a final newline, CRs or a byte-order mark"
        ));
    }
    text
}
