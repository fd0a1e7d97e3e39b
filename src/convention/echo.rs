//! A spelling can do a challenge's work by itself: a nested list with spaces between its items
//! reads back as a flat one. So an answer that only hands its input back must not pass, unless
//! that is what the cases ask for.

use std::os::unix::ffi::OsStrExt;

use crate::executor::Response;
use crate::program::Invocation;
use crate::puzzle::{Case, Output, Puzzle};
use crate::value::Value;

/// Whether the result is the input as it was given.
pub fn is_echo(invocation: &Invocation, response: &Response) -> bool {
    let arguments = invocation.groups.concat();
    match Output::of(response) {
        Output::Returned(value) => {
            arguments.first() == Some(value) || *value == Value::List(arguments)
        }
        Output::Printed(printed) => {
            let words = invocation
                .words
                .iter()
                .chain(&invocation.arguments)
                .map(|word| word.as_bytes());
            let mut given: Vec<&[u8]> = words.collect();
            given.push(invocation.stdin.trim_ascii_end());
            given.retain(|part| !part.is_empty());
            let printed = printed.trim_ascii_end();
            !given.is_empty()
                && [b' ', b'\n']
                    .iter()
                    .any(|separator| given.join(separator) == printed)
        }
    }
}

/// Whether each case's result is its first argument, in no other spelling.
pub fn wants_echo(puzzle: &Puzzle, cases: &[Case]) -> bool {
    let is_same = |argument: &Value, expected: &Value| match (argument, expected) {
        (Value::List(_), Value::List(_)) => puzzle.leniency.accepts_returned(expected, argument),
        _ => argument == expected,
    };
    let wants_its_argument = |case: &Case| {
        let values = case.values.as_ref()?;
        Some(is_same(
            values.arguments.first()?,
            values.expected.as_ref()?,
        ))
    };
    cases
        .iter()
        .all(|case| wants_its_argument(case) == Some(true))
}
