//! What a puzzle of pasted cases does with values: reads them from an input, and judges a result.

use std::sync::Arc;

use anyhow::Result;

use super::compare::{Comparison, Method};
use super::{Case, CaseValues, Fault, Freedom, Output, Puzzle};
use crate::value::{Leniency, Value};
use crate::{pasted, text};

impl Puzzle {
    /// Reads an input that is written as in a pasted case, or else with an argument on each line.
    pub(super) fn read_arguments(&self, input: &[u8]) -> Result<Vec<Value>> {
        let typed = text::lossy(text::without_final_newline(input));
        let like = self
            .first_values()
            .map_or(&[][..], |values| &values.arguments);
        let lines: Vec<&str> = typed.lines().collect();
        if like.len() < 2 || lines.len() != like.len() {
            return pasted::read_input(&typed, like);
        }
        let mut arguments = Vec::new();
        for (line, example) in lines.iter().zip(like.chunks(1)) {
            arguments.extend(pasted::read_input(line, example)?);
        }
        Ok(arguments)
    }

    /// The stored case with these arguments, or else a new one, solved if there is a reference.
    pub fn case_for_values(&self, arguments: Vec<Value>) -> Result<Case> {
        // What a sequence's index means depends on the answer, so a typed one is given as it is.
        let is_stored =
            |values: &CaseValues| values.arguments == arguments && values.term.is_none();
        let stored = self
            .cases
            .iter()
            .find(|case| case.values.as_deref().is_some_and(is_stored));
        let mut case = stored
            .cloned()
            .unwrap_or_else(|| Case::of_values(CaseValues::of_input(arguments)));
        self.add_expected_value(&mut case)?;
        Ok(case)
    }

    /// Has the reference solve a case of values that is not stored.
    pub(super) fn add_expected_value(&self, case: &mut Case) -> Result<()> {
        if self.freedom != Freedom::InputAndResult || case.expected.is_some() {
            return Ok(());
        }
        if let (Some(output), Some(values)) = (self.expected(case)?, &case.values) {
            let expected = Some(self.read_result(&output));
            let solved = Case::of_values(CaseValues {
                expected,
                ..CaseValues::clone(values)
            });
            case.expected = solved.expected;
            case.values = solved.values;
        }
        Ok(())
    }

    /// The reference's output, as the kind of value that the stored results are.
    pub fn read_result(&self, output: &[u8]) -> Value {
        let as_text = Value::text(text::without_final_newline(output));
        let parsed = Value::from_json(output)
            .ok()
            .or_else(|| Value::parse_printed(&text::lossy(output)));
        match (
            self.first_values()
                .and_then(|values| values.expected.as_ref()),
            parsed,
        ) {
            (Some(Value::Boolean(_)), _) => {
                Value::boolean(self.leniency.accepts_printed(&Value::boolean(true), output))
            }
            (Some(Value::List(_)), Some(list @ Value::List(_))) => list,
            (Some(Value::List(_)), _) => {
                crate::value::split_numbers(&text::lossy(output)).map_or(as_text, Value::List)
            }
            (Some(Value::Text(_)), Some(quoted @ Value::Text(_))) => quoted,
            (Some(Value::Text(_)), _) | (_, None) => as_text,
            (_, Some(value)) => value,
        }
    }

    pub fn first_values(&self) -> Option<&Arc<CaseValues>> {
        self.cases.first()?.values.as_ref()
    }
}

impl Output<'_> {
    /// `None` if this is the expected value, in any spelling.
    pub fn check_value(self, expected: &Value, leniency: Leniency) -> Option<Fault> {
        if self.is_value(expected, leniency) {
            return None;
        }
        let mut fault = self.picture_difference(expected).unwrap_or_else(|| {
            Fault::new(
                "output",
                format!("expected {}, found {}", expected.quoted(), self.quoted()),
            )
        });
        if let Some(error) = expected.rounding_error()
            && self.is_value(
                expected,
                Leniency {
                    rounds: true,
                    ..leniency
                },
            )
        {
            fault.message +=
                &format!("; if the expected digits are rounded, pass --tolerance {error:e}");
        } else if self.is_value(
            expected,
            Leniency {
                unordered: true,
                ..leniency
            },
        ) {
            fault.message += "; if any order will do, pass --unordered";
        }
        Some(fault)
    }

    fn is_value(self, expected: &Value, leniency: Leniency) -> bool {
        match self {
            Output::Printed(bytes) => leniency.accepts_printed(expected, bytes),
            Output::Returned(value) => leniency.accepts_returned(expected, value),
        }
    }

    /// Text of several lines is shown as a diff.
    fn picture_difference(self, expected: &Value) -> Option<Fault> {
        let by_lines = Comparison {
            method: Method::Lines,
            tolerance: None,
        };
        match expected {
            Value::Text(picture) if picture.contains(&b'\n') => {
                by_lines.check(picture, self, &[]).ok()?
            }
            _ => None,
        }
    }

    /// The start of the output, for a message.
    pub fn quoted(self) -> String {
        match self {
            Output::Returned(value) => value.quoted(),
            Output::Printed([]) => "no output".to_owned(),
            Output::Printed(bytes) => format!(
                "the output {}",
                Value::text(text::without_final_newline(bytes)).quoted()
            ),
        }
    }
}
