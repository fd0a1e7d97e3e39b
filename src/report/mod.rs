//! How results look. This is the only code that prints, and users' text passes [`visible`] first.

mod failure;
mod fault;
pub mod json;
pub mod junit;
pub mod listing;
pub mod post;
pub mod progress;
pub mod run;
pub mod score;
pub mod shrink;
mod table;

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

pub use fault::validation;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const MARGIN: Style = AnsiColor::Blue.on_default().bold();

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Prints a report. Its colour is dropped off a terminal, and under `NO_COLOR`.
pub fn print(report: &str) -> Result<()> {
    finish(anstream::stdout().write_all(report.as_bytes()))
}

/// Prints bytes that are meant to be saved or piped on. Only a terminal gets them made visible.
pub fn print_data(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout();
    if !io::IsTerminal::is_terminal(&stdout) {
        return finish(stdout.write_all(bytes).and_then(|()| stdout.flush()));
    }
    let text = String::from_utf8_lossy(bytes);
    let tabs = text
        .split('\t')
        .map(visible_lines)
        .collect::<Vec<_>>()
        .join("\t");
    print(&if tabs.ends_with('\n') {
        tabs
    } else {
        tabs + "\n"
    })
}

/// A reader that has gone away is no error.
fn finish(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a report on standard error.
pub fn aside(report: &str) {
    let _ = anstream::stderr().write_all(report.as_bytes());
}

pub fn error(error: &anyhow::Error) {
    aside(&format!(
        "{}: {}\n",
        paint(BAD, "error"),
        visible_lines(&format!("{error:#}"))
    ));
}

pub fn notice(message: &str) {
    aside(&note(message));
}

fn note(message: &str) -> String {
    format!("{}: {}\n", paint(MARGIN, "note"), visible(message))
}

/// One line in which nothing can steer the terminal. Each character stays one character.
pub fn visible(text: &str) -> String {
    let picture = |c: char| match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or(c),
        '\x7f' => '␡',
        // C1 controls, and those that reorder text.
        '\u{80}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => c,
    };
    text.chars().map(picture).collect()
}

fn visible_lines(text: &str) -> String {
    text.replace('\t', "    ")
        .split('\n')
        .map(visible)
        .collect::<Vec<_>>()
        .join("\n")
}
