//! The log of `--verbose`: each command started and each fallback taken, on standard error.

use std::io::{self, Write};

use tracing::Level;

use super::{DIM, aside, paint, visible};
use crate::text;

/// A longer line is cut, since a command can hold a whole input.
const LONGEST_LINE: usize = 2000;

pub fn turn_on() {
    tracing_subscriber::fmt()
        .with_max_level(Level::DEBUG)
        .without_time()
        .with_level(false)
        .with_target(false)
        .with_writer(|| LogWriter)
        .init();
}

/// Is given one whole event in each write.
struct LogWriter;

impl Write for LogWriter {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let line = text::shorten(text::lossy(event).trim(), LONGEST_LINE);
        aside(&format!("{}: {}\n", paint(DIM, "log"), visible(&line)));
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
