//! From a case to an invocation, and from its response to a verdict.
//!
//! An exceeded limit beats a crash, and a crash beats a wrong output.

use std::time::Duration;

use anyhow::Result;

use super::{CaseOutput, Failure, Settings, Verdict, excerpt};
use crate::answer::Answer;
use crate::convention::Convention;
use crate::executor::{Response, Returned};
use crate::language::Allowance;
use crate::process::{self, End, Execution, Limit, Limits, MB};
use crate::program::{Form, Invocation};
use crate::puzzle::{Case, CheckerFailed, Fault, Output, RETURN_RULE};
use crate::text;
use crate::value::Value;

/// How much of an output is kept to be shown.
const KEPT_OUTPUT: usize = 256 << 10;

/// Knows how one answer is given a case, and what counts as passing it.
pub struct Grader<'a> {
    pub answer: &'a Answer,
    pub limits: Limits,
    settings: &'a Settings,
    pub convention: &'a Convention,
}

/// A response, and the verdict on it.
pub struct Graded {
    pub response: Response,
    /// `None` if the case passed.
    pub failure: Option<Failure>,
    /// How the answer crashed, where golf rules forgave that.
    pub forgiven: Option<String>,
}

impl Graded {
    pub fn verdict(&self) -> Verdict {
        self.failure
            .as_ref()
            .map_or(Verdict::Accepted, |failure| failure.verdict)
    }
}

/// A limit that the user gave is taken as it is. The puzzle's may have an allowance.
pub fn limits(answer: &Answer, settings: &Settings) -> Limits {
    let puzzle = &answer.puzzle;
    let mut allowance = Allowance::default();
    if puzzle.rules.has_allowances() {
        allowance = answer.language.allowance;
    }
    let time = puzzle.limits.time * allowance.time.factor.into()
        + Duration::from_secs(allowance.time.extra.into());
    let memory = puzzle.limits.memory * u64::from(allowance.memory.factor)
        + u64::from(allowance.memory.extra) * MB;
    let mut limits = Limits::new(
        settings.time_limit.unwrap_or(time),
        settings.memory_limit.unwrap_or(memory),
    );
    limits.output = puzzle.limits.output;
    limits
}

impl<'a> Grader<'a> {
    pub fn new(
        answer: &'a Answer,
        settings: &'a Settings,
        convention: &'a Convention,
    ) -> Grader<'a> {
        Grader {
            answer,
            limits: limits(answer, settings),
            settings,
            convention,
        }
    }

    pub fn invocation(&self, case: &Case, seed: u32) -> Result<Invocation> {
        let mut invocation = self.convention.invocation(self.answer, case, self.limits)?;
        invocation.seed = seed;
        Ok(invocation)
    }

    pub fn grade(&self, case: &Case, response: Response) -> Result<Graded> {
        let failure = self.find_failure(case, &response)?;
        let is_forgiven = failure.is_none()
            && self.answer.puzzle.can_judge(case)
            && !self.convention.reading.reads_errors();
        let forgiven = if is_forgiven {
            self.crash(&response)
        } else {
            None
        };
        Ok(Graded {
            response,
            failure,
            forgiven,
        })
    }

    pub fn find_failure(&self, case: &Case, response: &Response) -> Result<Option<Failure>> {
        let execution = &response.execution;
        let failure = |verdict, message| self.failure(case, response, verdict, message);
        let was_given_its_input =
            response.returned != Returned::NoFunction && !response.returned.suggests_currying();
        if was_given_its_input && !self.answer.puzzle.can_judge(case) {
            return Ok(None);
        }
        if let End::LimitExceeded(limit) = execution.end {
            let message = self.describe_excess(limit, execution);
            return Ok(Some(failure(verdict_for(limit), Some(message))));
        }
        if response.returned == Returned::NoFunction {
            return Ok(Some(failure(
                Verdict::CompileError,
                Some(execution.stderr.clone()),
            )));
        }
        let crash = self.crash(response);
        let verdict = if crash.is_some() {
            Verdict::RuntimeError
        } else {
            Verdict::WrongAnswer
        };
        if crash.is_some() && !self.may_forgive(response) {
            return Ok(Some(failure(verdict, crash)));
        }
        let checked = self.check(case, response);
        let faults = match checked {
            Ok(faults) if faults.is_empty() => return Ok(None),
            // After a crash with no output the faults say nothing, and a checker may have failed
            // on the empty file.
            _ if crash.is_some() && execution.stdout.is_empty() => Vec::new(),
            checked => checked?,
        };
        let returned_nothing =
            execution.stdout.is_empty() && response.returned == Returned::Value(Value::Null);
        let message = if returned_nothing {
            Some("the function printed nothing and returned nothing".into())
        } else {
            crash
        };
        Ok(Some(Failure {
            faults,
            ..failure(verdict, message)
        }))
    }

    /// How the answer ended, if that was in an error.
    fn crash(&self, response: &Response) -> Option<String> {
        let end = response.execution.end;
        match (&response.returned, self.convention.form) {
            (Returned::Nothing, Form::Program) if end == End::SUCCESS => None,
            (Returned::Nothing, Form::Program) => Some(format!("it {end}")),
            (Returned::Nothing, Form::Function)
                if end == End::SUCCESS && self.convention.is_endless() =>
            {
                None
            }
            (Returned::Nothing, Form::Function) => Some(format!("the process {end} in the call")),
            (Returned::NeverCalled, _) => {
                Some(format!("the process {end} before the function was called"))
            }
            (Returned::Threw, _) => Some("the call ended in an error".into()),
            (Returned::Unfit, _) => {
                Some("the function does not take the puzzle's arguments".into())
            }
            // What a printing function returns does not count, even if that is a function.
            (Returned::Function, _) if response.execution.stdout.is_empty() => {
                Some("the function returned another function".into())
            }
            _ => None,
        }
    }

    /// Whether a right output would make up for a crash.
    fn may_forgive(&self, response: &Response) -> bool {
        let was_called = !matches!(
            response.returned,
            Returned::NeverCalled | Returned::Unfit | Returned::Function
        );
        let has_printed = !response.execution.stdout.is_empty();
        was_called
            && self.answer.puzzle.rules.is_golf()
            && (has_printed || self.convention.has_result_in_silent_error())
    }

    fn check(&self, case: &Case, response: &Response) -> Result<Vec<Fault>> {
        if response.returned == Returned::Unreadable && response.execution.stdout.is_empty() {
            let message = "the function returned something that is no value, or nests too deep";
            return Ok(vec![Fault::new(RETURN_RULE, message)]);
        }
        match self.convention.check(self.answer, case, response) {
            Err(error) if self.settings.checker_failure_rejects && error.is::<CheckerFailed>() => {
                Ok(vec![Fault::new("checker", format!("{error:#}"))])
            }
            checked => checked,
        }
    }

    /// What the answer printed, or else what it returned, to show to the user.
    pub fn output(&self, case: &Case, graded: &Graded) -> CaseOutput {
        let printed = self
            .answer
            .puzzle
            .as_printed(Output::of(&graded.response))
            .unwrap_or_default();
        CaseOutput {
            case: case.clone(),
            output: printed[..printed.len().min(KEPT_OUTPUT)].to_vec(),
            is_cut: printed.len() > KEPT_OUTPUT,
            passed: graded.failure.is_none(),
            stderr: self
                .answer
                .language
                .without_noise(&graded.response.execution.stderr),
            ending: if self.answer.puzzle.can_judge(case) {
                None
            } else {
                self.bad_ending(&graded.response)
            },
        }
    }

    fn bad_ending(&self, response: &Response) -> Option<String> {
        match response.execution.end {
            End::LimitExceeded(limit) => Some(self.describe_excess(limit, &response.execution)),
            _ => self.crash(response),
        }
    }

    fn failure(
        &self,
        case: &Case,
        response: &Response,
        verdict: Verdict,
        message: Option<String>,
    ) -> Failure {
        let execution = &response.execution;
        let has_value =
            matches!(&response.returned, Returned::Value(value) if *value != Value::Null);
        Failure {
            message,
            stderr: excerpt::of_stderr(&execution.stderr, &self.answer.language),
            interference: process::interference(&self.limits, execution),
            is_unfit: response.returned.suggests_currying(),
            printed_nothing: execution.stdout.is_empty(),
            gave_nothing: execution.stdout.is_empty() && !has_value,
            ..Failure::new(verdict, case)
        }
    }

    fn describe_excess(&self, limit: Limit, execution: &Execution) -> String {
        let limits = &self.limits;
        match limit {
            Limit::Time if execution.cpu > limits.time => format!(
                "it used more than {} of CPU time",
                text::seconds(limits.time)
            ),
            Limit::Time => format!("it had not finished after {}", text::seconds(limits.wall)),
            Limit::Memory => format!("it used more than {} of memory", text::size(limits.memory)),
            Limit::Output => format!(
                "it wrote more than {} to one stream or file",
                text::size(limits.output)
            ),
        }
    }
}

fn verdict_for(limit: Limit) -> Verdict {
    match limit {
        Limit::Time => Verdict::TimeLimit,
        Limit::Memory => Verdict::MemoryLimit,
        Limit::Output => Verdict::OutputLimit,
    }
}
