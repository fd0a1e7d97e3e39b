//! An answer as a Markdown post for Code Golf Stack Exchange.

use std::collections::BTreeSet;

use super::{AnswerReport, visible};
use crate::answer::Answer;
use crate::demonstration::Link;
use crate::text;

const SHORTEST_FENCE: usize = 3;
const BYTES_PER_DUMP_LINE: usize = 16;

/// So many earlier scores are struck out, at most.
const MOST_STRUCK: usize = 6;

/// All that goes into a post.
pub struct Post<'a> {
    pub report: &'a AnswerReport,
    pub earlier_scores: BTreeSet<usize>,
    pub link: Option<Link>,
}

impl Post<'_> {
    pub fn markdown(&self) -> Vec<u8> {
        let answer = &self.report.answer;
        let mut post = format!("{}\n\n", heading(answer, &self.earlier_scores)).into_bytes();
        post.extend(code(&answer.source.bytes));
        if let Some(Link { site, address }) = &self.link {
            post.extend(format!("\n[{site}!]({address})\n").into_bytes());
        }
        if let Some(convention) = self.report.chosen_convention() {
            post.extend(format!("\n{}\n", escape_markdown(&convention)).into_bytes());
        }
        post
    }
}

fn code(source: &[u8]) -> Vec<u8> {
    let mut post = code_block(source);
    // The site strips these from a post, and they rarely survive a clipboard.
    let is_fragile = |character: char| character.is_control() && !"\n\t".contains(character);
    if str::from_utf8(source).map_or(true, |source| source.contains(is_fragile)) {
        post.extend(b"\nThe code has unprintable bytes. `xxd -r` restores it from this dump:\n\n");
        post.extend(code_block(
            hex_dump(source).trim_end_matches('\n').as_bytes(),
        ));
    }
    post
}

/// Leaderboards take the heading's last number for the score, so nothing follows that.
fn heading(answer: &Answer, earlier_scores: &BTreeSet<usize>) -> String {
    let flags = &answer.flags;
    let score = answer.score();
    let mut heading = format!("# {}", escape_markdown(&answer.language.title));
    if !flags.is_empty() {
        let flags = visible(&flags.join(" "));
        let ticks = backticks(flags.as_bytes(), 1);
        let gap = if flags.contains('`') { " " } else { "" };
        heading += &format!(" {ticks}{gap}{flags}{gap}{ticks}");
    }
    if score.off_page.is_some() {
        heading += " (UTF-8)";
    }
    let worse = earlier_scores.range(score.bytes + 1..).take(MOST_STRUCK);
    let struck: Vec<String> = worse.map(|bytes| format!("<s>{bytes}</s> ")).collect();
    let struck: String = struck.into_iter().rev().collect();
    format!("{heading}, {struck}{}", text::count(score.bytes, "byte"))
}

/// The site turns a tab in Markdown into spaces, but keeps one that is an HTML entity.
fn code_block(code: &[u8]) -> Vec<u8> {
    if !code.contains(&b'\t') {
        let fence = backticks(code, SHORTEST_FENCE);
        return [
            fence.as_bytes(),
            b"\n",
            code,
            b"\n",
            fence.as_bytes(),
            b"\n",
        ]
        .concat();
    }
    let mut block = b"<pre><code>".to_vec();
    for &byte in code {
        match byte {
            b'\t' => block.extend(b"&#9;"),
            b'&' => block.extend(b"&amp;"),
            b'<' => block.extend(b"&lt;"),
            b'>' => block.extend(b"&gt;"),
            _ => block.push(byte),
        }
    }
    block.extend(b"\n</code></pre>\n");
    block
}

/// More backticks than the code has in a row.
fn backticks(code: &[u8], least: usize) -> String {
    let longest_run = code.split(|&byte| byte != b'`').map(<[u8]>::len).max();
    "`".repeat(least.max(longest_run.unwrap_or(0) + 1))
}

fn escape_markdown(title: &str) -> String {
    let mut escaped = String::new();
    for character in visible(title).chars() {
        if "\\`*_[]<>&#".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// As `xxd` prints it.
fn hex_dump(bytes: &[u8]) -> String {
    let in_hex = |pair: &[u8]| {
        pair.iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    };
    let shown = |&byte: &u8| {
        if (b' '..=b'~').contains(&byte) {
            byte as char
        } else {
            '.'
        }
    };
    let mut dump = String::new();
    for (index, line) in bytes.chunks(BYTES_PER_DUMP_LINE).enumerate() {
        let offset = index * BYTES_PER_DUMP_LINE;
        let hex = line.chunks(2).map(in_hex).collect::<Vec<_>>().join(" ");
        let characters: String = line.iter().map(shown).collect();
        dump += &format!("{offset:08x}: {hex:39}  {characters}\n");
    }
    dump
}
