//! Bytes as users save them, and amounts as users type them.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};

use crate::process::MB;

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
    let kept = |&(at, &byte): &(usize, &u8)| byte != b'\r' || bytes.get(at + 1) != Some(&b'\n');
    bytes
        .iter()
        .enumerate()
        .filter(kept)
        .map(|(_, &byte)| byte)
        .collect()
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

/// The line and the column, in characters and counted from 1, of a byte offset.
pub fn position(bytes: &[u8], offset: usize) -> (usize, usize) {
    let before = &bytes[..offset.min(bytes.len())];
    let start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
    let column = String::from_utf8_lossy(&before[start..]).chars().count();
    (memchr::memchr_iter(b'\n', before).count() + 1, column + 1)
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
    let scored = known
        .into_iter()
        .map(|name| (strsim::jaro(&typed, name), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness > 0.7 => format!("; did you mean `{name}`?"),
        _ => String::new(),
    }
}

pub fn size(bytes: u64) -> String {
    match bytes {
        _ if bytes.is_multiple_of(1024 * MB) => format!("{} GB", bytes / (1024 * MB)),
        MB.. => format!("{} MB", bytes / MB),
        _ => format!("{} KB", bytes / 1024),
    }
}

pub fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}

pub fn parse_size(typed: &str) -> Result<u64> {
    let lower = typed.trim().to_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let unit = match unit {
        "k" | "kb" | "kib" => 1024,
        "m" | "mb" | "mib" => MB,
        "g" | "gb" | "gib" => 1024 * MB,
        _ => bail!("`{typed}` needs a unit: write a size like 128MB or 1GB"),
    };
    let bytes = number
        .trim()
        .parse()
        .map_or(0.0, |number: f64| number * unit as f64);
    ensure!(
        (1024.0..=(MB * MB) as f64).contains(&bytes),
        "`{typed}` is no size from 1KB to 1024GB"
    );
    Ok(bytes as u64)
}

pub fn parse_duration(typed: &str) -> Result<Duration> {
    let allowed = Duration::from_millis(1)..=Duration::from_secs(24 * 3600);
    let time = humantime::parse_duration(&typed.trim().to_lowercase()).ok();
    time.filter(|time| allowed.contains(time)).with_context(|| {
        format!("`{typed}` is no time from 1ms to 24h: write one like 2s or 500ms")
    })
}
