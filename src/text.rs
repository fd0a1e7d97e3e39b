//! Bytes as users save them, and amounts as users type them.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

use crate::process::MB;

const KB: u64 = 1024;
const GB: u64 = 1024 * MB;
const LARGEST_SIZE: u64 = 1024 * GB;
const LONGEST_TIME: Duration = Duration::from_secs(24 * 3600);
/// How alike a known name must be to a typed one to be suggested, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.7;

/// A line and a column, both counted from 1. The column counts characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Reads to the end, or refuses as soon as there is more than `limit` bytes.
pub fn read_limited(reader: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= limit,
        "it is over the limit of {}",
        size(limit)
    );
    Ok(bytes)
}

pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        ensure!(
            file.metadata()?.len() <= limit,
            "it is over the limit of {}",
            size(limit)
        );
        read_limited(file, limit)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Honours a byte-order mark. Other bytes stay as they are, UTF-8 or not.
pub fn without_bom(mut bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        None => bytes,
        Some((encoding, length)) if encoding == UTF_8 => bytes.split_off(length),
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
    }
}

pub fn without_crlf(bytes: Vec<u8>) -> Vec<u8> {
    if memchr::memchr(b'\r', &bytes).is_none() {
        return bytes;
    }
    let mut kept = Vec::with_capacity(bytes.len());
    let mut start = 0;
    for carriage_return in memchr::memmem::find_iter(&bytes, b"\r\n") {
        kept.extend(&bytes[start..carriage_return]);
        start = carriage_return + 1;
    }
    kept.extend(&bytes[start..]);
    kept
}

pub fn without_final_newline(bytes: &[u8]) -> &[u8] {
    bytes.strip_suffix(b"\n").unwrap_or(bytes)
}

/// Whether bytes are UTF-8, or say by a byte-order mark what they are.
pub fn is_unicode(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() || Encoding::for_bom(bytes).is_some()
}

pub fn is_hidden(file_name: &OsStr) -> bool {
    file_name.as_encoded_bytes().starts_with(b".")
}

/// A saved file, as if it had been saved as plain UTF-8 with LF.
pub fn clean(bytes: Vec<u8>) -> Vec<u8> {
    without_crlf(without_bom(bytes))
}

pub fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The lines of `bytes` without their LF. Text that ends in one has an empty last line.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let mut start = 0;
    memchr::memchr_iter(b'\n', bytes)
        .chain([bytes.len()])
        .map(move |end| {
            let line = &bytes[start..end];
            start = end + 1;
            line
        })
}

pub fn position(bytes: &[u8], offset: usize) -> Position {
    let before = &bytes[..offset.min(bytes.len())];
    let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
    Position {
        line: memchr::memchr_iter(b'\n', before).count() + 1,
        column: String::from_utf8_lossy(&before[line_start..])
            .chars()
            .count()
            + 1,
    }
}

pub fn is_in_number(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'-' || byte == b'.'
}

/// The offset after the first `count` numbers, if something follows that shows the last to be whole.
pub fn end_of_numbers(bytes: &[u8], count: usize) -> Option<usize> {
    let ends_number = |pair: &[u8]| pair[0].is_ascii_digit() && !is_in_number(pair[1]);
    let mut ends = bytes
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| ends_number(pair));
    let (last_digit, _) = ends.nth(count.checked_sub(1)?)?;
    Some(last_digit + 1)
}

/// The first `most` characters, and an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// "1 spot", "2 spots".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listing(items: &[impl ToString]) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "; did you mean `x`?" where one of `known` is close to `typed`, else nothing.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| strsim::jaro(&typed, name);
    let closest = known
        .into_iter()
        .max_by(|left, right| likeness(left).total_cmp(&likeness(right)));
    match closest {
        Some(name) if likeness(name) > LEAST_LIKENESS => format!("; did you mean `{name}`?"),
        _ => String::new(),
    }
}

pub fn size(bytes: u64) -> String {
    if bytes.is_multiple_of(GB) {
        format!("{} GB", bytes / GB)
    } else if bytes >= MB {
        format!("{} MB", bytes / MB)
    } else {
        format!("{} KB", bytes / KB)
    }
}

pub fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}

pub fn parse_size(typed: &str) -> Result<u64> {
    let lower = typed.trim().to_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let unit = match unit {
        "k" | "kb" | "kib" => KB,
        "m" | "mb" | "mib" => MB,
        "g" | "gb" | "gib" => GB,
        _ => bail!("`{typed}` needs a unit: write a size like 128MB or 1GB"),
    };
    let bytes = number
        .trim()
        .parse()
        .map_or(0.0, |number: f64| number * unit as f64);
    ensure!(
        (KB as f64..=LARGEST_SIZE as f64).contains(&bytes),
        "`{typed}` is no size from 1KB to 1024GB"
    );
    Ok(bytes as u64)
}

pub fn parse_duration(typed: &str) -> Result<Duration> {
    let allowed = Duration::from_millis(1)..=LONGEST_TIME;
    let time = humantime::parse_duration(&typed.trim().to_lowercase()).ok();
    time.filter(|time| allowed.contains(time)).with_context(|| {
        format!("`{typed}` is no time from 1ms to 24h: write one like 2s or 500ms")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_saved_on_windows_is_cleaned_and_other_bytes_stay() {
        assert_eq!(
            clean(b"\xef\xbb\xbfa\r\n\r\r\n\xff\r".to_vec()),
            b"a\n\r\n\xff\r"
        );
        assert_eq!(clean(b"\xff\xfea\0\r\0\n\0".to_vec()), b"a\n");
    }

    #[test]
    fn amounts_need_a_unit_and_have_bounds() {
        assert_eq!(parse_size(" 1.5 GiB").unwrap(), 1536 * MB);
        assert_eq!(
            parse_duration("1M 500ms").unwrap(),
            Duration::from_millis(60_500)
        );
        assert!(
            ["128", "0MB", "nanGB", "9999GB"]
                .iter()
                .all(|typed| parse_size(typed).is_err())
        );
        assert!(
            ["2", "0s", "25h"]
                .iter()
                .all(|typed| parse_duration(typed).is_err())
        );
    }
}
