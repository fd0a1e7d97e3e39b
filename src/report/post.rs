//! An answer as a Markdown post for Code Golf Stack Exchange.

use crate::answer::Answer;
use crate::text;

pub fn markdown(answer: &Answer, flags: &[String]) -> Vec<u8> {
    let (source, score) = (&answer.source.bytes, answer.score());
    let mut heading = format!("# {}", escape(&answer.language.title));
    if !flags.is_empty() {
        let flags = super::visible(&flags.join(" "));
        let (ticks, gap) = (
            fence(flags.as_bytes(), 1),
            if flags.contains('`') { " " } else { "" },
        );
        heading += &format!(" {ticks}{gap}{flags}{gap}{ticks}");
    }
    heading += &format!(", {}", text::count(score.bytes, "byte"));
    if score.off_page.is_some() {
        heading += " (UTF-8)";
    }
    let fence = fence(source, 3);
    let mut post = [
        format!("{heading}\n\n{fence}\n").as_bytes(),
        source,
        format!("\n{fence}\n").as_bytes(),
    ]
    .concat();
    // The site strips these from a post, and they rarely survive a clipboard.
    let is_fragile = |c: char| c.is_control() && c != '\n' && c != '\t';
    if str::from_utf8(source).map_or(true, |source| source.contains(is_fragile)) {
        let lead = "The code has unprintable bytes. `xxd -r` restores it from this dump:";
        post.extend(format!("\n{lead}\n\n{fence}\n{}{fence}\n", hex_dump(source)).bytes());
    }
    post
}

/// More backticks than the code has in a row.
fn fence(code: &[u8], least: usize) -> String {
    let longest = code
        .split(|&byte| byte != b'`')
        .map(<[u8]>::len)
        .max()
        .unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn escape(title: &str) -> String {
    let escaped = |c: char| {
        if "\\`*_[]<>&#".contains(c) {
            format!("\\{c}")
        } else {
            c.to_string()
        }
    };
    super::visible(title).chars().map(escaped).collect()
}

fn hex_dump(bytes: &[u8]) -> String {
    let line = |(index, line): (usize, &[u8])| {
        let pair = |pair: &[u8]| {
            pair.iter()
                .map(|byte| format!("{byte:02x}"))
                .collect::<String>()
        };
        let hex = line.chunks(2).map(pair).collect::<Vec<_>>().join(" ");
        let shown = |&byte: &u8| {
            if (b' '..=b'~').contains(&byte) {
                byte as char
            } else {
                '.'
            }
        };
        format!(
            "{:08x}: {hex:39}  {}\n",
            index * 16,
            line.iter().map(shown).collect::<String>()
        )
    };
    bytes.chunks(16).enumerate().map(line).collect()
}
