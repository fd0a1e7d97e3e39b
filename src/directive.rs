//! Lines that speak to golfcheck, such as `# golfcheck: --flags=-p`, in an answer or a file of cases.

use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Command, FromArgMatches};
use regex::Regex;

use crate::text;

/// Any comment opener may stand first: a few signs, or one of the words that languages use for it.
static LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?i)^\s*([^\w\s]{0,6}|rem\s|dnl\s|nb\.)\s*golfcheck:\s*(-.*?|header|code|footer)\s*$",
    )
    .expect("the pattern is valid")
});
static COMMENT_END: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\s*(\*/|\*\)|-\}|-->|\]\]|=#|#>)\s*$").expect("the pattern is valid")
});

/// What one such line says.
#[derive(Debug, Clone, PartialEq)]
pub enum Directive {
    Options(String),
    /// The lines after it belong to this section.
    Starts(Section),
}

/// A part of an answer's file. They stand in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Header,
    Code,
    Footer,
}

impl Directive {
    pub fn of_line(line: &[u8]) -> Option<Directive> {
        memchr::memchr(b':', line)?;
        let line = str::from_utf8(line).ok()?.trim_start_matches('\u{feff}');
        let line = COMMENT_END.replace(line, "");
        let said = LINE.captures(&line)?.get(2)?.as_str();
        Some(match said.to_lowercase().as_str() {
            "header" => Directive::Starts(Section::Header),
            "code" => Directive::Starts(Section::Code),
            "footer" => Directive::Starts(Section::Footer),
            _ => Directive::Options(said.to_owned()),
        })
    }
}

/// Reads the options of all the `golfcheck:` lines in a file. Any that `T` lacks is an error.
pub fn options<T: Args + FromArgMatches>(file: &[u8]) -> Result<T> {
    let mut command = T::augment_args(Command::new("golfcheck:"))
        .no_binary_name(true)
        .disable_help_flag(true);
    let mut words = Vec::new();
    for (line, number) in text::lines(file).zip(1..) {
        if let Some(Directive::Options(options)) = Directive::of_line(line) {
            words.extend(
                shlex::split(&options)
                    .with_context(|| format!("line {number}: a quote is not closed"))?,
            );
            if let Err(error) = command.try_get_matches_from_mut(&words) {
                return Err(anyhow!("line {number}: {}", explain(&error, &command)));
            }
        }
    }
    Ok(T::from_arg_matches(&command.try_get_matches_from(words)?)?)
}

fn explain(error: &clap::Error, command: &Command) -> String {
    if let (ErrorKind::UnknownArgument, Some(word)) =
        (error.kind(), error.get(ContextKind::InvalidArg))
    {
        let allowed: Vec<String> = command
            .get_arguments()
            .filter_map(|option| Some(format!("--{}", option.get_long()?)))
            .collect();
        return format!(
            "a `golfcheck:` line here cannot have `{word}`, but only {}; take it out",
            text::listing(&allowed)
        );
    }
    let message = error.to_string();
    let first_line = message.lines().next().unwrap_or_default();
    first_line.trim_start_matches("error: ").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_comment_opener_may_stand_before_it_but_no_code() {
        for line in [
            "golfcheck: --raw",
            "  //golfcheck:--raw\r",
            "⍝ golfcheck: --raw",
            "/* golfcheck: --raw */",
            "{- GolfCheck: --raw -}",
            "NB. golfcheck: --raw",
        ] {
            assert_eq!(
                Directive::of_line(line.as_bytes()),
                Some(Directive::Options("--raw".into())),
                "{line}"
            );
        }
        assert_eq!(
            Directive::of_line(b"# golfcheck: Footer"),
            Some(Directive::Starts(Section::Footer))
        );
        for line in [
            "print(1) # golfcheck: --raw",
            "# golfcheck: a judge",
            "s='golfcheck: code'",
        ] {
            assert_eq!(Directive::of_line(line.as_bytes()), None, "{line}");
        }
    }
}
