//! Compares words, whatever whitespace stands between them.

use super::RULE;
use crate::puzzle::Fault;
use crate::text;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tokens {
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// Whether each run of whitespace is a token too.
    pub spaces_count: bool,
}

/// A number is right if it is within either bound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tokens {
    pub fn compare(self, expected: &[u8], actual: &[u8]) -> Option<Fault> {
        let Tokens {
            tolerance,
            ignore_case,
            ..
        } = self;
        let same = |want: &[u8], have: &[u8]| {
            want == have
                || (ignore_case && want.eq_ignore_ascii_case(have))
                || tolerance.is_some_and(|tolerance| close(want, have, tolerance))
        };
        let quote = |token: Option<&[u8]>| match token {
            Some(token) => {
                format!(
                    "`{}`",
                    text::shorten(&text::lossy(&token[..token.len().min(200)]), 40)
                )
            }
            None => "the end of the output".into(),
        };
        let (mut wanted, mut got) = (self.split(expected), self.split(actual));
        let mut number = 0_usize;
        loop {
            number += 1;
            match (wanted.next(), got.next()) {
                (None, None) => return None,
                (Some(want), Some(have)) if same(want, have) => {}
                (want, have) => {
                    let offset = have.map_or(actual.trim_ascii_end().len(), |have| {
                        have.as_ptr().addr() - actual.as_ptr().addr()
                    });
                    let message = format!(
                        "token {number}: expected {}, found {}",
                        quote(want),
                        quote(have)
                    );
                    return Some(Fault::new(RULE, message).at(text::position(actual, offset)));
                }
            }
        }
    }

    fn split(self, output: &[u8]) -> impl Iterator<Item = &[u8]> {
        (output.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()))
            .filter(move |run| self.spaces_count || !run[0].is_ascii_whitespace())
    }
}

fn close(want: &[u8], have: &[u8], tolerance: Tolerance) -> bool {
    let number = |token| {
        str::from_utf8(token)
            .ok()?
            .parse()
            .ok()
            .filter(|x: &f64| x.is_finite())
    };
    let Some((want, have)) = number(want).zip(number(have)) else {
        return false;
    };
    let allowed = tolerance.absolute.max(tolerance.relative * want.abs());
    // Decimals that are exactly the tolerance apart may be a little further apart as floats.
    (want - have).abs() <= allowed + f64::EPSILON * want.abs().max(allowed)
}
