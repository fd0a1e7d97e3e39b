//! What supplies the expected outputs that are not stored.

use anyhow::{Result, anyhow, bail};

use super::builtin::Native;
use super::{Arguments, Case, Comparison, Currying, Data, Helper, Output};
use crate::build::cache::Key;
use crate::executor::{Response, Returned};
use crate::process::End;
use crate::program::{Form, Invocation};

/// A right solution.
#[derive(Debug)]
pub enum Reference {
    Native(&'static Native),
    Program(Box<Helper>),
}

impl Reference {
    pub fn helper(&self) -> Option<&Helper> {
        match self {
            Reference::Native(_) => None,
            Reference::Program(helper) => Some(helper),
        }
    }

    pub fn solve(
        &self,
        case: &Case,
        arguments: Arguments,
        comparison: Comparison,
    ) -> Result<Vec<u8>> {
        match self {
            Reference::Native(native) => Ok((native.solve)(&native.parse(&case.input.read()?)?)),
            Reference::Program(helper) => recall_or_solve(helper, case, arguments, comparison),
        }
    }
}

fn recall_or_solve(
    helper: &Helper,
    case: &Case,
    arguments: Arguments,
    comparison: Comparison,
) -> Result<Vec<u8>> {
    let Some(kept) = helper.kept_outputs() else {
        return solve(helper, case, arguments, comparison);
    };
    // A file is read once, so that the key and the reference see the same input.
    let input = case.input.read()?;
    let values = case.values.as_ref().map(|values| &values.arguments);
    let mut key = Key::default();
    key.add(&input);
    key.add(format!("{:?} {values:?}", case.arguments));
    key.add(format!("{arguments:?} {comparison:?}"));
    if let Some(output) = kept.find(&key) {
        return Ok(output);
    }
    let case = Case {
        input: Data::of(input),
        ..case.clone()
    };
    let output = solve(helper, &case, arguments, comparison)?;
    kept.keep(&key, &output);
    Ok(output)
}

fn solve(
    helper: &Helper,
    case: &Case,
    arguments: Arguments,
    comparison: Comparison,
) -> Result<Vec<u8>> {
    let response = run(helper, case, arguments)?;
    let execution = &response.execution;
    let problem = match response.returned {
        Returned::Nothing if execution.end == End::SUCCESS => None,
        Returned::Value(_) => None,
        Returned::Nothing | Returned::NeverCalled => Some(execution.end.to_string()),
        Returned::NoFunction => Some("cannot be loaded".to_owned()),
        Returned::Threw => Some("ended in an error".to_owned()),
        Returned::Function | Returned::Unfit => {
            Some("does not take the puzzle's arguments".to_owned())
        }
        Returned::Unreadable => Some("returned something that is no value".to_owned()),
    };
    if let Some(problem) = problem {
        bail!(helper.explain_failure(&problem, execution, ""));
    }
    let printed = comparison
        .as_printed(Output::of(&response))
        .map_err(|fault| {
            anyhow!(helper.explain_failure("gave no output", execution, &fault.message))
        })?;
    Ok(printed.into_owned())
}

/// A function is called with its arguments grouped in the first way that it takes.
fn run(helper: &Helper, case: &Case, arguments: Arguments) -> Result<Response> {
    if helper.form == Form::Program {
        return helper.execute(&arguments.start(case, &helper.language, helper.limits)?);
    }
    let run_with = |currying: &Currying| {
        let mut invocation = Invocation::without_input(helper.limits);
        invocation.groups = arguments.groups(case, currying)?;
        helper.execute(&invocation)
    };
    let plain = run_with(&Currying::AllAtOnce)?;
    if plain.returned.suggests_currying() {
        for currying in Currying::alternatives(arguments.values_of(case)?.len()) {
            let curried = run_with(&currying)?;
            if !curried.returned.suggests_currying() {
                return Ok(curried);
            }
        }
    }
    Ok(plain)
}
