//! Takes the `golfcheck:` lines out of a file of cases.

use anyhow::{Result, bail};

use super::line::ABSENT;
use crate::directive::Directive;
use crate::text;

/// The text for [`super::read`]. Each line keeps its number.
pub fn without_directives(file: &[u8]) -> Result<String> {
    let mut lines = Vec::new();
    for (line, number) in text::lines(file).zip(1..) {
        if line.contains(&b'\r') {
            bail!(
                "line {number} has a carriage return with no line feed; save the file with LF or CRLF line ends"
            );
        }
        lines.push(match (str::from_utf8(line), Directive::of_line(line)) {
            (_, Some(Directive::Options(_))) => ABSENT,
            (_, Some(Directive::Starts(_))) => bail!(
                "line {number}: only an answer has a header, code and a footer; take the line out"
            ),
            (Ok(line), None) if !line.contains(ABSENT) => line,
            _ => bail!("line {number} is not UTF-8 text; save the file as UTF-8"),
        });
    }
    Ok(lines.join("\n"))
}

/// Whether [`without_directives`] has left only blank lines.
pub fn is_blank(cases: &str) -> bool {
    cases.replace(ABSENT, "").trim().is_empty()
}
