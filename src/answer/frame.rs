//! All that stands in an answer's file besides its code: `golfcheck:` lines, a header and a footer.

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::directive::{self, Directive, Section};
use crate::text;

/// The lines around the code. Each has its newline on the side that faces the code.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Frame {
    /// What runs before the code, and is not counted.
    pub header: Vec<u8>,
    /// What runs after the code, and is not counted.
    pub footer: Vec<u8>,
    /// The header, with the `golfcheck:` lines among it.
    lines_before: Vec<u8>,
    lines_after: Vec<u8>,
}

/// A file, taken apart.
pub struct Framed {
    pub code: Vec<u8>,
    pub frame: Frame,
}

/// What an answer may say of itself. Nothing here can loosen its judge.
#[derive(Args)]
pub struct Stated {
    #[arg(long)]
    pub lang: Option<String>,
    #[arg(long)]
    pub function: bool,
    #[arg(long, allow_hyphen_values = true)]
    flags: Vec<String>,
}

impl Stated {
    pub fn read(file: &[u8]) -> Result<Stated> {
        let file = text::clean(file.to_vec());
        ensure_sections_in_order(&file)?;
        directive::options(&file)
    }

    pub fn flags(&self) -> Result<Vec<String>> {
        shlex::split(&self.flags.join(" ")).context("--flags has a quote that is not closed")
    }
}

fn ensure_sections_in_order(file: &[u8]) -> Result<()> {
    let mut section = None;
    for (line, number) in text::lines(file).zip(1..) {
        match Directive::of_line(line) {
            Some(Directive::Starts(next)) if section < Some(next) => section = Some(next),
            Some(Directive::Starts(_)) => bail!(
                "line {number}: the parts of an answer are `golfcheck: header`, `golfcheck: code` and `golfcheck: footer`, once each and in that order; put its line before each part"
            ),
            None if section.is_none() && !line.trim_ascii().is_empty() => {
                section = Some(Section::Code)
            }
            _ => {}
        }
    }
    let starts_code = |line| Directive::of_line(line) == Some(Directive::Starts(Section::Code));
    let starts_header = |line| Directive::of_line(line) == Some(Directive::Starts(Section::Header));
    if text::lines(file).any(starts_header) && !text::lines(file).any(starts_code) {
        bail!("the header has no end; put a line `golfcheck: code` before the code");
    }
    Ok(())
}

impl Frame {
    pub fn split(file: &[u8]) -> Framed {
        let mut frame = Frame::default();
        let mut code_lines: Vec<&[u8]> = Vec::new();
        let mut section = Section::Code;
        for line in text::lines(file) {
            let directive = Directive::of_line(line);
            if let Some(Directive::Starts(next)) = directive {
                section = next;
                if next < Section::Footer {
                    // Only blank lines can have stood before it.
                    code_lines.clear();
                }
            }
            match (directive, section) {
                (None, Section::Code) => {
                    code_lines.push(line);
                    continue;
                }
                (None, Section::Header) => frame.header.extend([line, b"\n"].concat()),
                (None, Section::Footer) => frame.footer.extend([b"\n", line].concat()),
                (Some(_), _) => {}
            }
            if code_lines.is_empty() && section < Section::Footer {
                frame.lines_before.extend([line, b"\n"].concat());
            } else {
                frame.lines_after.extend([b"\n", line].concat());
            }
        }
        Framed {
            code: code_lines.join(&b'\n'),
            frame,
        }
    }

    pub fn of_parts(header: &[u8], footer: &[u8]) -> Frame {
        let mut file = Vec::new();
        if !header.is_empty() {
            file.extend([b"golfcheck: header\n", header, b"\ngolfcheck: code\n"].concat());
        }
        if !footer.is_empty() {
            file.extend([b"\ngolfcheck: footer\n", footer].concat());
        }
        Frame::split(&file).frame
    }

    pub fn is_empty(&self) -> bool {
        self.lines_before.is_empty() && self.lines_after.is_empty()
    }

    /// What is built and run.
    pub fn program(&self, code: &[u8]) -> Vec<u8> {
        [&self.header, code, &self.footer].concat()
    }

    /// The whole file, with other code in it.
    pub fn file(&self, code: &[u8]) -> Vec<u8> {
        [&self.lines_before, code, &self.lines_after].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_code_is_counted_and_the_file_can_be_put_together_again() {
        let file = b"# golfcheck: --flags=-p\n# golfcheck: header\nh\n# golfcheck: code\na\n\nb\n# golfcheck: footer\nf";
        let Framed { code, frame } = Frame::split(file);
        assert_eq!(code, b"a\n\nb");
        assert_eq!(frame.program(&code), b"h\na\n\nb\nf");
        assert_eq!(frame.file(&code), file);
        assert_eq!(Stated::read(file).unwrap().flags().unwrap(), ["-p"]);
    }

    #[test]
    fn parts_out_of_order_and_other_options_are_refused() {
        for (file, words) in [
            ("a\ngolfcheck: header\nb", "line 2: the parts"),
            ("golfcheck: footer\ngolfcheck: code", "line 2: the parts"),
            ("golfcheck: header\na", "has no end"),
            (
                "a\n# golfcheck: --tolerance 9",
                "line 2: a `golfcheck:` line here cannot have `--tolerance`",
            ),
        ] {
            let error = Stated::read(file.as_bytes()).err().unwrap().to_string();
            assert!(error.contains(words), "{error}");
        }
    }
}
