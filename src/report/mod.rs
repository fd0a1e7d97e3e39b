//! How results look. This is the only code that prints, and users' text passes [`visible`] first.

mod answer;
mod fault;
pub mod json;
pub mod junit;
pub mod listing;
pub mod log;
pub mod post;
pub mod progress;
mod quote;
mod rejection;
pub mod run;
pub mod score;
pub mod shrink;
pub mod stress;
mod table;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub use answer::AnswerReport;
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
    if !stdout.is_terminal() {
        return finish(stdout.write_all(bytes).and_then(|()| stdout.flush()));
    }
    let text = String::from_utf8_lossy(bytes);
    let between_tabs: Vec<String> = text.split('\t').map(visible_lines).collect();
    let mut shown = between_tabs.join("\t");
    if !shown.ends_with('\n') {
        shown.push('\n');
    }
    print(&shown)
}

/// Whether standard output is a pipe or a terminal that nobody reads any more.
pub fn is_unread() -> bool {
    let stdout = io::stdout();
    let mut files = [PollFd::new(&stdout, PollFlags::OUT)];
    let polled = poll(&mut files, Some(&Timespec::default()));
    polled.is_ok()
        && files[0]
            .revents()
            .intersects(PollFlags::ERR | PollFlags::HUP)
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

pub fn notices(messages: &[String]) {
    for message in messages {
        notice(message);
    }
}

pub fn announce_waiting_for(what: &str) {
    if io::stdin().is_terminal() {
        notice(&format!(
            "waiting for {what} on standard input; paste it, then press Ctrl-D"
        ));
    }
}

pub fn note(message: &str) -> String {
    format!("{}: {}\n", paint(MARGIN, "note"), visible(message))
}

/// One line in which nothing can steer the terminal. Each character stays one character.
pub fn visible(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let picture = |character: char| match character {
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or(character),
        '\x7f' => '␡',
        // C1 controls, and those that reorder text.
        '\u{80}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => character,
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
