//! Changes to a source, and how they are applied.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::language::tokens::is_word;

/// How many bytes on each side of a replacement go into a fingerprint.
const FINGERPRINT_CONTEXT: usize = 6;

/// New text for one range of bytes in a source.
#[derive(Debug, Clone)]
pub struct Replacement {
    pub span: Range<usize>,
    pub text: String,
}

/// Replacements that only make sense together, such as those that rename one variable.
#[derive(Debug, Clone, Default)]
pub struct Edit {
    pub replacements: Vec<Replacement>,
}

/// How the pieces of an edited source are put together.
#[derive(Debug, Clone, Copy)]
pub enum Joining {
    /// Just as they are.
    Exact,
    /// With a space wherever two words would otherwise become one.
    KeepWordsApart,
}

impl Edit {
    pub fn replace(span: Range<usize>, text: impl Into<String>) -> Edit {
        let text = text.into();
        Edit {
            replacements: vec![Replacement { span, text }],
        }
    }

    pub fn delete(span: Range<usize>) -> Edit {
        Edit::replace(span, "")
    }

    /// One edit that makes both changes.
    pub fn and(mut self, other: Edit) -> Edit {
        self.replacements.extend(other.replacements);
        self
    }

    /// One edit that makes all of the changes.
    pub fn all(edits: impl IntoIterator<Item = Edit>) -> Edit {
        edits.into_iter().fold(Edit::default(), Edit::and)
    }

    pub fn overlaps(&self, other: &Edit) -> bool {
        self.replacements.iter().any(|ours| {
            other.replacements.iter().any(|theirs| {
                ours.span.start < theirs.span.end && theirs.span.start < ours.span.end
            })
        })
    }

    /// A hash of the change and the bytes around it. It stays the same when other edits move it.
    pub fn fingerprint(&self, source: &str) -> u64 {
        let mut hasher = DefaultHasher::new();
        for Replacement { span, text } in &self.replacements {
            let context_start = span.start.saturating_sub(FINGERPRINT_CONTEXT);
            let context_end = source.len().min(span.end + FINGERPRINT_CONTEXT);
            source.as_bytes()[context_start..context_end].hash(&mut hasher);
            (span.start - context_start).hash(&mut hasher);
            span.len().hash(&mut hasher);
            text.hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// Applies edits that do not overlap each other.
pub fn apply<'a>(
    source: &str,
    edits: impl IntoIterator<Item = &'a Edit>,
    joining: Joining,
) -> String {
    let mut replacements: Vec<&Replacement> = edits
        .into_iter()
        .flat_map(|edit| &edit.replacements)
        .collect();
    replacements.sort_by_key(|replacement| (replacement.span.start, replacement.span.end));

    let mut result = String::new();
    let mut copied_up_to = 0;
    for Replacement { span, text } in replacements {
        if copied_up_to < span.start {
            joining.append(&mut result, &source[copied_up_to..span.start]);
        }
        joining.append(&mut result, text);
        copied_up_to = copied_up_to.max(span.end);
    }
    joining.append(&mut result, &source[copied_up_to..]);
    result
}

impl Joining {
    pub fn append(self, text: &mut String, piece: &str) {
        if matches!(self, Joining::KeepWordsApart) && would_fuse(text, piece) {
            text.push(' ');
        }
        text.push_str(piece);
    }
}

/// A number may touch the word after it, as in `1if`, but a name may not.
fn would_fuse(text: &str, piece: &str) -> bool {
    let last_word = &text[text.trim_end_matches(is_word).len()..];
    let ends_in_name = last_word.contains(|character: char| !character.is_ascii_digit());
    let makes_prefix = last_word == "0" && piece.starts_with(['b', 'o', 'x']);
    let makes_number =
        !last_word.is_empty() && piece.starts_with(|next: char| next.is_ascii_digit());
    (ends_in_name && piece.starts_with(is_word)) || makes_prefix || makes_number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_apply_in_the_order_of_their_places() {
        let edits = [Edit::replace(4..5, "yy"), Edit::delete(0..2)];
        assert_eq!(apply("a+b+c+d", &edits, Joining::Exact), "b+yy+d");
    }

    #[test]
    fn names_are_kept_apart_but_a_number_may_touch_a_word() {
        let edit = [Edit::delete(1..2)];
        assert_eq!(apply("x(if", &edit, Joining::KeepWordsApart), "x if");
        assert_eq!(apply("1(if", &edit, Joining::KeepWordsApart), "1if");
        assert_eq!(apply("x(if", &edit, Joining::Exact), "xif");
    }

    #[test]
    fn neighbours_do_not_overlap() {
        let edit = Edit::delete(0..1).and(Edit::delete(4..6));
        assert!(!edit.overlaps(&Edit::delete(1..4)));
        assert!(edit.overlaps(&Edit::delete(5..9)));
    }

    #[test]
    fn a_fingerprint_depends_on_the_surroundings_and_not_on_the_place() {
        let fingerprint = Edit::delete(6..7).fingerprint("abcdef-ghi");
        assert_eq!(fingerprint, Edit::delete(8..9).fingerprint("..abcdef-ghi"));
        assert_ne!(fingerprint, Edit::delete(6..7).fingerprint("abcdef-gh!"));
    }
}
