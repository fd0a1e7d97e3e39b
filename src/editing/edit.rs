//! A change to a source: some spans, and what replaces each.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::language::tokens::is_word;

#[derive(Debug, Clone, Default)]
pub struct Edit(pub Vec<(Range<usize>, String)>);

impl Edit {
    pub fn replace(span: Range<usize>, with: impl Into<String>) -> Edit {
        Edit(vec![(span, with.into())])
    }

    pub fn delete(span: Range<usize>) -> Edit {
        Edit::replace(span, "")
    }

    pub fn and(mut self, other: Edit) -> Edit {
        self.0.extend(other.0);
        self
    }

    pub fn saving(&self) -> isize {
        self.0
            .iter()
            .map(|(span, with)| span.len() as isize - with.len() as isize)
            .sum()
    }

    pub fn overlaps(&self, other: &Edit) -> bool {
        let meets = |a: &Range<usize>| {
            other
                .0
                .iter()
                .any(|(b, _)| a.start < b.end && b.start < a.end)
        };
        self.0.iter().any(|(span, _)| meets(span))
    }

    /// Recognises the same change in the same surroundings, after other parts have moved.
    pub fn fingerprint(&self, source: &str) -> u64 {
        let mut hasher = DefaultHasher::new();
        for (span, with) in &self.0 {
            let around = span.start.saturating_sub(6)..source.len().min(span.end + 6);
            (
                span.start - around.start,
                span.len(),
                with,
                &source.as_bytes()[around],
            )
                .hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// Applies edits that do not overlap. With `keeps_words_apart`, a space goes where two would fuse.
pub fn apply<'a>(
    source: &str,
    edits: impl Iterator<Item = &'a Edit>,
    keeps_words_apart: bool,
) -> String {
    let mut changes: Vec<_> = edits.flat_map(|edit| &edit.0).collect();
    changes.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut result, mut done) = (String::new(), 0);
    let mut push = |piece: &str| {
        if keeps_words_apart {
            append(&mut result, piece)
        } else {
            result.push_str(piece)
        }
    };
    for (span, with) in changes {
        push(source.get(done..span.start).unwrap_or_default());
        push(with);
        done = done.max(span.end);
    }
    push(&source[done..]);
    result
}

/// A number may touch the word after it, as in `1if`, but a name may not.
pub fn append(text: &mut String, piece: &str) {
    let last_word = &text[text.trim_end_matches(is_word).len()..];
    if piece.starts_with(is_word) && last_word.contains(|c: char| !c.is_ascii_digit()) {
        text.push(' ');
    }
    text.push_str(piece);
}
