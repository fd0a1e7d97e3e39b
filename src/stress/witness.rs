//! One answer's response to one input, read under that answer's own convention.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::Entrant;
use super::results::ResultType;
use crate::convention::SequenceForm;
use crate::executor::Response;
use crate::judge::Failure;
use crate::process::{End, Limit};
use crate::puzzle::{Case, CaseValues, Data, Freedom, Output};
use crate::value::{self, Leniency, Tolerance, Value};
use crate::{pasted, text};

/// Floats that are this close are the same result, even where no stored result is a float.
const FLOAT_NOISE: f64 = 1e-9;
/// How many characters of an output, and of an error message, are kept.
const KEPT_OUTPUT: usize = 64 << 10;
const KEPT_MESSAGE: usize = 100;

/// A response, and all that is needed to read it.
pub struct Witness<'a> {
    entrant: &'a Entrant<'a>,
    case: &'a Case,
    response: Option<&'a Response>,
    result_type: &'a ResultType,
}

impl<'a> Witness<'a> {
    pub fn new(
        entrant: &'a Entrant<'a>,
        case: &'a Case,
        response: Option<&'a Response>,
        result_type: &'a ResultType,
    ) -> Witness<'a> {
        Witness {
            entrant,
            case,
            response,
            result_type,
        }
    }

    pub fn path(&self) -> &Path {
        &self.entrant.contestant.answer.path
    }

    pub fn was_heard(&self) -> bool {
        self.response.is_some()
    }

    pub fn is_exhausted(&self) -> bool {
        self.response
            .is_some_and(|response| self.entrant.is_exhausted(response))
    }

    pub fn ran_out_of_time(&self) -> bool {
        let end = self.response.map(|response| response.execution.end);
        end == Some(End::LimitExceeded(Limit::Time))
    }

    /// What the puzzle's checker or reference holds against the response.
    pub fn failure(&self) -> Result<Option<Failure>> {
        match self.response {
            Some(response) => self.entrant.contestant.find_failure(self.case, response),
            None => Ok(None),
        }
    }

    /// The value that the response stands for, if it stands for any.
    pub fn proposal(&self) -> Option<Value> {
        let response = self.response?;
        let contestant = &self.entrant.contestant;
        let is_silent_crash = response.is_error() && response.execution.stdout.is_empty();
        let is_meant =
            self.entrant.crashes_by_design || contestant.convention.reading.reads_errors();
        if contestant.answer.puzzle.freedom != Freedom::InputAndResult
            || (is_silent_crash && !is_meant)
        {
            return None;
        }
        let readings = match (
            self.first_terms(),
            contestant.convention.result(response).output,
        ) {
            (Some(terms), _) => {
                let last = terms.last().map(Output::Returned)?;
                self.result_type.readings(last)
            }
            (None, Output::Printed(printed)) => {
                let plain = contestant
                    .answer
                    .language
                    .posted
                    .without_decoration(printed);
                self.result_type.readings(Output::Printed(&plain))
            }
            (None, returned) => self.result_type.readings(returned),
        };
        readings
            .into_iter()
            .find(|value| self.passes(value).unwrap_or(false))
    }

    /// Whether the response gives this value. Two floats may each be off by the tolerance.
    pub fn supports(&self, value: &Value) -> Result<bool> {
        if self.passes(value)? {
            return Ok(true);
        }
        let leniency = self.entrant.contestant.answer.puzzle.leniency;
        let allowed = leniency
            .tolerance
            .map_or(0.0, |tolerance| tolerance.absolute * 2.0);
        let wider = Leniency {
            tolerance: Some(Tolerance::absolute_or_relative(allowed.max(FLOAT_NOISE))),
            ..leniency
        };
        let is_close = |own: Value| own.has_float() && wider.accepts_returned(value, &own);
        Ok(value.has_float() && self.proposal().is_some_and(is_close))
    }

    /// Whether the judge would pass the response, if the case expected this value.
    fn passes(&self, value: &Value) -> Result<bool> {
        let (Some(response), Some(values)) = (self.response, &self.case.values) else {
            return Ok(false);
        };
        let mut values = CaseValues::clone(values);
        values.expected = Some(value.clone());
        if let Some(term) = &mut values.term {
            // Each earlier term has a case of its own, so the answer is taken at its word for them.
            let mut terms = self.first_terms().unwrap_or_default();
            terms.resize(term.index, value.clone());
            terms.push(value.clone());
            term.sequence = terms.into();
        }
        let mut case = self.case.clone();
        case.expected = Some(Data::of(value.to_json()));
        case.values = Some(Arc::new(values));
        Ok(self
            .entrant
            .contestant
            .find_failure(&case, response)?
            .is_none())
    }

    /// The terms up to the case's own, from an answer to a sequence that gives them all.
    fn first_terms(&self) -> Option<Vec<Value>> {
        let convention = &self.entrant.contestant.convention;
        let form = convention.passing.as_ref()?.sequence?;
        let count = self.case.values.as_ref()?.term.as_ref()?.index + 1;
        if !matches!(form, SequenceForm::FirstTerms | SequenceForm::AllTerms) {
            return None;
        }
        let mut terms = match convention.result(self.response?).output {
            Output::Returned(Value::List(terms)) => terms.clone(),
            Output::Returned(other) => numbers_in(&other.printed().unwrap_or_default(), count),
            Output::Printed(printed) => numbers_in(printed, count),
        };
        terms.truncate(count);
        Some(terms)
    }

    /// The value as in a file of tests, or else the output, or what happened in place of one.
    pub fn shown(&self) -> String {
        let Some(response) = self.response else {
            return "not compared: the input is too large for it".to_owned();
        };
        let contestant = &self.entrant.contestant;
        let output = contestant.convention.result(response).output;
        let shown = match (self.proposal(), response.execution.end, output) {
            (Some(value), _, _) => pasted::write_input(&[value]),
            (None, End::LimitExceeded(Limit::Time), _) => "it runs out of time".to_owned(),
            (None, End::LimitExceeded(Limit::Memory), _) => "it runs out of memory".to_owned(),
            (None, End::LimitExceeded(Limit::Output), _) => "it writes too much".to_owned(),
            (None, _, Output::Printed([])) if response.is_error() => describe_crash(response),
            (None, _, Output::Printed([])) => "no output".to_owned(),
            (None, _, Output::Returned(value)) if contestant.answer.puzzle.pasted.is_some() => {
                text::lossy(&value.to_json())
            }
            _ => match contestant.answer.puzzle.as_printed(output) {
                Ok(printed) => text::lossy(text::without_final_newline(&printed)),
                Err(_) => output.quoted(),
            },
        };
        text::shorten(&shown, KEPT_OUTPUT)
    }
}

/// The first numbers in a text, whatever stands round them.
fn numbers_in(printed: &[u8], count: usize) -> Vec<Value> {
    let end = text::end_of_numbers(printed, count).unwrap_or(printed.len());
    let words = text::lossy(&printed[..end]).replace(['[', ']', '⟨', '⟩'], " ");
    value::split_numbers(&words).unwrap_or_default()
}

/// With the line of standard error that names the error, or else the last.
fn describe_crash(response: &Response) -> String {
    let stderr = &response.execution.stderr;
    let mut lines = stderr
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let named = lines
        .clone()
        .rfind(|line| line.contains("Error") || line.contains("Exception"));
    match named.or_else(|| lines.next_back()) {
        Some(line) => format!("it crashes: {}", text::shorten(line, KEPT_MESSAGE)),
        None => "it crashes".to_owned(),
    }
}
