//! The lines of a file, and which of them are decoration.

use std::sync::LazyLock;

use regex::Regex;

use super::{SkippedLine, literal};

/// Stands for a line that has been taken out, but counts in the line numbers.
pub const ABSENT: &str = "\0";
const FENCE: &str = "```";
const SHORTEST_RULE: usize = 3;

static BULLET: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*+•]|[0-9]+[.)])\s+"));
/// A heading that is copied from a web page has no mark, so only these words make one.
static TITLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(?:test ?cases|examples)$"));

/// Compiles one of the reader's own patterns.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// One line of the file.
#[derive(Debug, Clone, Copy)]
pub struct Line<'text> {
    pub number: usize,
    /// The line as it was written, for pictures and messages.
    pub raw: &'text str,
    /// The line without its outer spaces, its bullet, and code ticks round the whole of it.
    pub text: &'text str,
    pub kind: Kind,
}

/// What a line looks like by itself. A heading may yet prove to be a case, and any line may be
/// part of a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Blank,
    Fence,
    Rule,
    Heading,
    Content,
}

impl Line<'_> {
    pub fn has_words(&self) -> bool {
        matches!(self.kind, Kind::Heading | Kind::Content)
    }

    pub fn skipped(&self, reason: &'static str) -> SkippedLine {
        SkippedLine {
            line: self.number,
            text: self.raw.to_owned(),
            reason,
        }
    }
}

pub fn split(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for (index, raw) in text.lines().enumerate() {
        if raw != ABSENT {
            let text = raw.trim();
            lines.push(Line {
                number: index + 1,
                raw,
                text,
                kind: kind_of(text),
            });
        }
    }
    if let Some(first) = lines.iter_mut().find(|line| line.kind != Kind::Blank)
        && TITLE.is_match(first.text)
    {
        first.kind = Kind::Heading;
    }
    remove_bullets(&mut lines);
    for line in &mut lines {
        line.text = without_ticks(line.text);
    }
    lines
}

/// Takes off the ticks of inline code. A comment after them goes too.
pub fn without_ticks(text: &str) -> &str {
    if let Some(opened) = text.strip_prefix('`')
        && let Some((code, after)) = opened.split_once('`')
        && !code.trim().is_empty()
    {
        let remark = after.trim_start();
        let is_comment =
            remark.starts_with("//") || (remark.starts_with('(') && remark.ends_with(')'));
        if after.is_empty() || (is_comment && !after.contains(['`', '>'])) {
            return code.trim();
        }
    }
    text
}

fn kind_of(text: &str) -> Kind {
    if text.is_empty() {
        Kind::Blank
    } else if is_fence(text) {
        Kind::Fence
    } else if is_rule(text) {
        Kind::Rule
    } else if is_heading(text) {
        Kind::Heading
    } else {
        Kind::Content
    }
}

fn is_fence(text: &str) -> bool {
    let language = text.trim_start_matches('`').trim_start();
    let is_name = language
        .chars()
        .all(|next| next.is_ascii_alphanumeric() || "-+#".contains(next));
    text.starts_with(FENCE) && is_name
}

/// A rule may be broken at the columns of a table, as `---|:--:` and `-----  ------` are.
fn is_rule(text: &str) -> bool {
    let is_drawn = text
        .chars()
        .all(|next| "-=─|+:".contains(next) || next.is_whitespace());
    let stroke_count = text.matches(['-', '=', '─']).count();
    let is_table_rule = text.starts_with('|') && text.ends_with('|') && text.contains(':');
    let mut strokes = text.split(|next| !"-=─".contains(next));
    let has_long_stroke = strokes.any(|stroke| stroke.chars().count() >= SHORTEST_RULE);
    is_drawn && (has_long_stroke || (stroke_count > 1 && (is_table_rule || text.starts_with("|-"))))
}

/// `3:` and `n = 3:` are no headings, since they give the input of a picture.
fn is_heading(text: &str) -> bool {
    let title = text.trim_start_matches('#');
    let is_markdown = text.starts_with("##") && title.starts_with(' ');
    let title = title.trim().trim_matches('*');
    if is_markdown && title.starts_with(char::is_uppercase) {
        return true;
    }
    let Some(title) = title.strip_suffix(':') else {
        return false;
    };
    title.starts_with(char::is_alphabetic)
        && (literal::truth(title).is_some() || !literal::is_literal(title))
}

/// Marks count as bullets only if most lines have the same one, since `- 5 3` may be an input.
fn remove_bullets(lines: &mut [Line]) {
    let mut marks = Vec::new();
    let mut content_count = 0;
    for line in lines.iter().filter(|line| line.kind == Kind::Content) {
        if literal::truth(line.text.trim_matches(['#', '*', ' '])).is_none() {
            content_count += 1;
        }
        if let Some(bullet) = BULLET.find(line.text) {
            marks.push(
                bullet
                    .as_str()
                    .trim_matches(|next: char| next.is_ascii_digit() || next.is_whitespace()),
            );
        }
    }
    let is_one_mark = marks.iter().all(|mark| Some(mark) == marks.first());
    // One line may lack its bullet, for the column names.
    let is_on_most = marks.len() + 1 >= content_count
        && marks.len() > content_count - marks.len().min(content_count);
    if !is_one_mark || !is_on_most {
        return;
    }
    for line in lines {
        if let Some(bullet) = BULLET.find(line.text) {
            line.text = &line.text[bullet.end()..];
        }
    }
}
