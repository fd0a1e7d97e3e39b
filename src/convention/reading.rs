//! How the result of a run or a call is taken. All readings of a result share one run.

use super::Passing;
use super::passing::SequenceForm;
use crate::answer::Answer;
use crate::puzzle::{CaseValues, Fault, Output};
use crate::text;
use crate::value::{self, Value};

/// What a result means. All but `Value` and `Rows` are for decisions, whose cases are all true or false.
#[derive(Debug, Clone, PartialEq)]
pub enum Reading {
    /// The expected value in any spelling. True and false may be 1 and 0.
    Value,
    /// A list of lists, printed with a row on each line. `Value` cannot tell one such row from a flat list.
    Rows,
    /// As the language's `if` takes it, or the opposite.
    Truthy { swapped: bool },
    /// One result for all false cases, and another for all true ones. Each is `None` until it is seen.
    Fixed { results: [Option<String>; 2] },
    /// An error, or an exit status other than 0, means false; or the opposite.
    Error { swapped: bool },
}

/// What a run or a call came to.
#[derive(Clone, Copy)]
pub struct Outcome<'a> {
    pub output: Output<'a>,
    pub is_error: bool,
}

impl Reading {
    /// Whether a run that ends in an error may be giving its result by that.
    pub fn reads_errors(&self) -> bool {
        matches!(self, Reading::Error { .. })
    }

    /// Lets `Fixed` take its two results from the first true and the first false case.
    pub fn learn(&mut self, case: &CaseValues, outcome: Outcome) {
        if let (Reading::Fixed { results }, Some(decision)) = (self, case.decision()) {
            let result = describe(outcome.output);
            if results[usize::from(!decision)].as_ref() != Some(&result) {
                results[usize::from(decision)].get_or_insert(result);
            }
        }
    }

    /// `None` if the outcome is the result that the case wants.
    pub fn check(
        &self,
        answer: &Answer,
        passing: &Passing,
        case: &CaseValues,
        outcome: Outcome,
    ) -> Option<Fault> {
        let output = outcome.output;
        let decision = case.decision().unwrap_or_default();
        let is_right = match self {
            Reading::Value => return check_value(answer, passing, case, output),
            Reading::Rows => return check_rows(answer, passing, case, output),
            Reading::Truthy { swapped } => is_truthy(answer, output) == (decision != *swapped),
            Reading::Fixed { results } => results[usize::from(decision)] == Some(describe(output)),
            Reading::Error { swapped } => outcome.is_error == (decision == *swapped),
        };
        if is_right {
            return None;
        }
        let found = match self {
            Reading::Error { .. } if !outcome.is_error => "no error".to_owned(),
            Reading::Error { .. } => "an error".to_owned(),
            _ => output.quoted(),
        };
        Some(Fault::new(
            "output",
            format!("expected a result that means {decision}, found {found}"),
        ))
    }
}

fn check_value(
    answer: &Answer,
    passing: &Passing,
    case: &CaseValues,
    output: Output,
) -> Option<Fault> {
    let expected = passing.expected(case)?;
    let mut leniency = answer.puzzle.leniency;
    let posted = &answer.language.posted;
    leniency.unwraps_single_items = posted.unwraps_single_items;
    let undecorated;
    let mut output = output;
    if let Output::Printed(printed) = output {
        // The expected text may itself look like a decoration.
        if matches!(expected, Value::Text(_)) && leniency.accepts_printed(&expected, printed) {
            return None;
        }
        undecorated = posted.without_decoration(printed);
        output = Output::Printed(&undecorated);
    }
    if let (Some(SequenceForm::AllTerms), Value::List(terms), Output::Printed(printed)) =
        (passing.sequence, &expected, output)
    {
        let mut found = value::split_numbers(&text::lossy(first_words(printed, terms.len())))
            .unwrap_or_default();
        found.truncate(terms.len());
        return Output::Returned(&Value::List(found)).check_value(&expected, leniency);
    }
    output.check_value(&expected, leniency)
}

fn check_rows(
    answer: &Answer,
    passing: &Passing,
    case: &CaseValues,
    output: Output,
) -> Option<Fault> {
    let Output::Printed(printed) = output else {
        return Some(Fault::new("output", "expected a row on each line"));
    };
    let lines = text::lossy(&answer.language.posted.without_decoration(printed));
    match lines.lines().map(Value::parse_printed).collect() {
        Some(rows) => check_value(answer, passing, case, Output::Returned(&Value::List(rows))),
        None => check_value(answer, passing, case, output),
    }
}

/// An endless list has no closing bracket, so its opening one is dropped.
fn first_words(printed: &[u8], count: usize) -> &[u8] {
    let start = printed
        .iter()
        .position(|byte| text::is_in_number(*byte))
        .unwrap_or(printed.len());
    let rest = &printed[start..];
    &rest[..text::end_of_numbers(rest, count).unwrap_or(rest.len())]
}

/// A printed result counts as the value that it spells, and no output at all is falsy.
fn is_truthy(answer: &Answer, output: Output) -> bool {
    let falsy = &answer.language.posted.falsy;
    let is_listed = |value: &Value| falsy.iter().any(|json| value.is_spelled_by(json));
    match output {
        Output::Returned(value) => !is_listed(value),
        Output::Printed(bytes) => {
            let printed = text::lossy(&answer.language.posted.without_decoration(bytes));
            !printed.trim().is_empty()
                && !Value::parse_printed(&printed).is_some_and(|value| is_listed(&value))
        }
    }
}

fn describe(output: Output) -> String {
    match output {
        Output::Returned(value) => text::lossy(&value.to_json()),
        Output::Printed(bytes) => format!("{:?}", text::lossy(text::without_final_newline(bytes))),
    }
}
