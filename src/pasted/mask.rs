//! Copies of a line with some parts hidden, so that separators are found only outside them.
//!
//! A copy has the same byte offsets as its line.

use std::iter;

use super::literal::closing_quote;

const HIDDEN: char = '_';

/// Where the ` //` comment of a cell starts, or else its length.
pub fn comment_start(text: &str) -> usize {
    let mut starts = text.match_indices("//").map(|(start, _)| start);
    let comment = starts.find(|&start| text[..start].ends_with(char::is_whitespace));
    comment.unwrap_or(text.len())
}

/// Hides quoted text, and cuts off a `//` comment. The apostrophe of `don't` opens no quote.
pub fn quotes(line: &str) -> String {
    let mut masked = String::with_capacity(line.len());
    // Each kind of quote is searched for to the end of the line only once.
    let mut unclosed = Vec::new();
    while let Some(next) = line[masked.len()..].chars().next() {
        let may_open = !masked.ends_with(|before: char| before.is_alphanumeric() || before == '\\');
        if let Some(closer) = closing_quote(next)
            && may_open
            && !unclosed.contains(&closer)
        {
            let inside = &line[masked.len() + next.len_utf8()..];
            if let Some(length) = length_through(closer, inside) {
                masked.extend(iter::repeat_n(HIDDEN, next.len_utf8() + length));
                continue;
            }
            unclosed.push(closer);
        }
        masked.push(next);
    }
    masked.truncate(comment_start(&masked));
    masked
}

fn length_through(closer: char, text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    while let Some((at, next)) = characters.next() {
        let end = at + next.len_utf8();
        if next == '\\' {
            characters.next();
        } else if next == closer && !text[end..].starts_with(char::is_alphanumeric) {
            return Some(end);
        }
    }
    None
}

/// As [`quotes`], and also hides brackets that are closed, with what they hold.
pub fn quotes_and_brackets(line: &str) -> String {
    let mut masked = quotes(line);
    let mut open = Vec::new();
    let mut outermost: Vec<std::ops::Range<usize>> = Vec::new();
    for (at, byte) in masked.bytes().enumerate() {
        if matches!(byte, b'[' | b'(') {
            open.push(at);
        } else if matches!(byte, b']' | b')')
            && let Some(start) = open.pop()
        {
            while outermost.pop_if(|inner| inner.start > start).is_some() {}
            outermost.push(start..at + 1);
        }
    }
    for span in outermost {
        let hidden: String = iter::repeat_n(HIDDEN, span.len()).collect();
        masked.replace_range(span, &hidden);
    }
    masked
}
