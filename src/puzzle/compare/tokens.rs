//! Compares words, whatever whitespace stands between them.

use anyhow::{Context, Result, bail};

use super::RULE;
use crate::puzzle::Fault;
use crate::text;
use crate::value::Tolerance;

const QUOTED_CHARACTERS: usize = 40;
/// Enough bytes for those characters.
const QUOTED_BYTES: usize = 200;
const VERTICAL_TAB: u8 = 0x0b;

/// When two tokens count as the same.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tokens {
    pub tolerance: Option<Tolerance>,
    ignores_case: bool,
    /// Whether each run of whitespace is a token too.
    spaces_count: bool,
}

impl Tokens {
    /// As Kattis's default validator compares, given these arguments.
    pub fn from_kattis_arguments(arguments: &[String]) -> Result<Tokens> {
        let mut tokens = Tokens {
            ignores_case: true,
            ..Tokens::default()
        };
        let mut arguments = arguments.iter();
        while let Some(name) = arguments.next() {
            let mut bound = || {
                let bound = arguments
                    .next()
                    .and_then(|number| number.parse::<f64>().ok());
                bound
                    .filter(|bound| bound.is_finite() && *bound >= 0.0)
                    .with_context(|| format!("`{name}` needs a number after it"))
            };
            match name.as_str() {
                "case_sensitive" => tokens.ignores_case = false,
                "space_change_sensitive" => tokens.spaces_count = true,
                "float_tolerance" => {
                    tokens.tolerance = Some(Tolerance::absolute_or_relative(bound()?))
                }
                "float_absolute_tolerance" => {
                    tokens.tolerance.get_or_insert_default().absolute = bound()?
                }
                "float_relative_tolerance" => {
                    tokens.tolerance.get_or_insert_default().relative = bound()?
                }
                _ => bail!("the default validator has no argument `{name}`"),
            }
        }
        Ok(tokens)
    }

    pub fn compare(self, expected: &[u8], found: &[u8]) -> Option<Fault> {
        let mut expected_tokens = self.split(expected);
        let mut found_tokens = self.split(found);
        let mut number = 0_usize;
        loop {
            number += 1;
            let expected_token = expected_tokens.next();
            let found_token = found_tokens.next();
            match (expected_token, found_token) {
                (None, None) => return None,
                (Some(expected), Some(found)) if self.are_same(expected, found) => continue,
                _ => {}
            }
            let offset = match found_token {
                Some(token) => token.as_ptr().addr() - found.as_ptr().addr(),
                None => found.trim_ascii_end().len(),
            };
            let message = format!(
                "token {number}: expected {}, found {}",
                quote(expected_token),
                quote(found_token)
            );
            return Some(Fault::new(RULE, message).at(text::position(found, offset)));
        }
    }

    fn are_same(self, expected: &[u8], found: &[u8]) -> bool {
        if expected == found || (self.ignores_case && expected.eq_ignore_ascii_case(found)) {
            return true;
        }
        match (
            self.tolerance,
            str::from_utf8(expected),
            str::from_utf8(found),
        ) {
            (Some(tolerance), Ok(expected), Ok(found)) => tolerance.accepts(expected, found),
            _ => false,
        }
    }

    fn split(self, output: &[u8]) -> impl Iterator<Item = &[u8]> {
        let runs = output.chunk_by(|left, right| is_space(*left) == is_space(*right));
        runs.filter(move |run| self.spaces_count || !is_space(run[0]))
    }
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == VERTICAL_TAB
}

fn quote(token: Option<&[u8]>) -> String {
    let Some(token) = token else {
        return "the end of the output".into();
    };
    let start = text::lossy(&token[..token.len().min(QUOTED_BYTES)]);
    format!("`{}`", text::shorten(&start, QUOTED_CHARACTERS))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kattis(arguments: &str) -> Result<Tokens> {
        Tokens::from_kattis_arguments(&shlex::split(arguments).unwrap())
    }

    #[test]
    fn each_argument_of_the_default_validator_is_honoured() {
        for (arguments, expected, found, is_right) in [
            ("", "Yes 1", " yes\x0b1\n", true),
            ("", "1", "1.0", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("float_absolute_tolerance 0.5", "100", "100.5", true),
            ("float_absolute_tolerance 0.5", "100", "101", false),
            ("float_relative_tolerance 0.5", "0", "0.1", false),
            ("float_tolerance 0.5", "100 0", "150 0.5", true),
        ] {
            let fault = kattis(arguments)
                .unwrap()
                .compare(expected.as_bytes(), found.as_bytes());
            assert_eq!(fault.is_none(), is_right, "{arguments}: {found}");
        }
        assert!(kattis("float_tolerance").is_err() && kattis("case_sensitiv").is_err());
    }

    #[test]
    fn a_fault_points_at_its_token() {
        let fault = Tokens::default().compare(b"a b c", b"a\n  b x").unwrap();
        assert_eq!(fault.message, "token 3: expected `c`, found `x`");
        assert_eq!([fault.line, fault.column], [Some(2), Some(5)]);
    }
}
