//! On Code Golf Stack Exchange the answer chooses how it takes its input and gives its result. A
//! convention is one such choice.
//!
//! `candidates` lists the choices, `passing` hands a case's values over in one of them, `reading`
//! takes the result back, and `describe` puts a convention into words.

mod call;
mod candidates;
mod describe;
mod echo;
mod passing;
mod reading;
mod style;

use anyhow::Result;

use crate::answer::Answer;
use crate::executor::Response;
use crate::process::Limits;
use crate::program::{Form, Invocation};
use crate::puzzle::{Case, Currying, Fault, Freedom, Output};
pub use call::Call;
pub use candidates::{FEWEST_OF_EACH_KIND, candidates, readings};
pub use echo::{is_echo, wants_echo};
pub use passing::{Passing, SequenceForm};
pub use reading::{Outcome, Reading};
pub use style::{Style, style_choices};

/// One way to build, call and read an answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Convention {
    pub form: Form,
    /// A flag that the answer did not state, from its row's `also_try`.
    pub added_flag: Option<String>,
    pub currying: Currying,
    /// The language's own ways to call a function, other than its plainest.
    pub styles: Vec<Style>,
    /// How it takes a case's values. `None` where it is given the input as the puzzle has it.
    pub passing: Option<Passing>,
    /// Whether a function prints its result, and does not return it.
    pub prints: bool,
    pub reading: Reading,
}

impl Convention {
    /// The answer as it says it is, on the input as the puzzle has it.
    pub fn plainest(answer: &Answer) -> Convention {
        Convention {
            form: answer.form,
            added_flag: None,
            currying: Currying::AllAtOnce,
            styles: Vec::new(),
            passing: None,
            prints: false,
            reading: Reading::Value,
        }
    }

    /// All the flags that an answer is built and run with.
    pub fn flags(&self, answer: &Answer) -> Vec<String> {
        self.added_flag
            .iter()
            .chain(&answer.flags)
            .cloned()
            .collect()
    }

    /// Whether the answer gives terms until it is stopped.
    pub fn is_endless(&self) -> bool {
        self.passing
            .as_ref()
            .is_some_and(|passing| passing.sequence == Some(SequenceForm::AllTerms))
    }

    /// Whether an error with no output can stand for a result. A program's empty output can be the
    /// empty text or list. It is never taken as falsy, since then any crash would pass a false case.
    pub fn has_result_in_silent_error(&self) -> bool {
        match self.reading {
            Reading::Error { .. } => true,
            Reading::Value | Reading::Rows => self.form == Form::Program || self.passing.is_none(),
            Reading::Truthy { .. } | Reading::Fixed { .. } => false,
        }
    }

    /// No faults means that the response gives the result that the case wants.
    pub fn check(&self, answer: &Answer, case: &Case, response: &Response) -> Result<Vec<Fault>> {
        let (Some(passing), Some(values), Freedom::InputAndResult) =
            (&self.passing, &case.values, answer.puzzle.freedom)
        else {
            return answer.puzzle.check_with_source(
                case,
                Output::of(response),
                &answer.source.bytes,
            );
        };
        let has_printed = !response.execution.stdout.is_empty();
        if self.form == Form::Function
            && has_printed
            && !self.prints
            && !self.reading.reads_errors()
        {
            return Ok(vec![Fault::new(
                "output",
                "the function prints here, but returns its result in other cases",
            )]);
        }
        let fault = self
            .reading
            .check(answer, passing, values, self.result(response));
        Ok(fault.into_iter().collect())
    }

    /// What a response gives on this convention's channel.
    pub fn result<'a>(&self, response: &'a Response) -> Outcome<'a> {
        let output = if self.prints {
            Output::Printed(&response.execution.stdout)
        } else {
            Output::of(response)
        };
        Outcome {
            output,
            is_error: response.is_error(),
        }
    }

    /// What a function is given for a case.
    pub fn call(&self, answer: &Answer, case: &Case) -> Result<Call> {
        if let (Some(passing), Some(values)) = (&self.passing, &case.values) {
            return Ok(passing.call(values, &self.currying));
        }
        Ok(Call {
            groups: answer.puzzle.arguments.groups(case, &self.currying)?,
            result_argument: None,
            enough_terms: None,
        })
    }

    /// The one place where a case becomes what an answer is given.
    pub fn invocation(&self, answer: &Answer, case: &Case, limits: Limits) -> Result<Invocation> {
        let language = &answer.language;
        let mut invocation = match (self.form, &self.passing, &case.values) {
            (Form::Function, _, _) => self.call(answer, case)?.into_invocation(limits),
            (Form::Program, Some(passing), Some(values)) => passing.start(values, language, limits),
            (Form::Program, _, _) => answer.puzzle.arguments.start(case, language, limits)?,
        };
        let names = self.styles.iter().map(|style| (&style.name).into());
        invocation.arguments.extend(names);
        Ok(invocation)
    }
}
