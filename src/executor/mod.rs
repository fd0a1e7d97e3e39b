//! The one way to run a case: give an executor an invocation, and get a response.
//!
//! Executors differ in where the case runs: in a new process, in a fork of a warm interpreter, or
//! as a call in a process that stays alive. They know nothing of what is right.

#[cfg(test)]
pub mod fake;
mod fork;
mod function;
mod plain;

use std::sync::Arc;

use anyhow::Result;

use crate::process::{End, Execution, Limits, ShouldStop};
use crate::program::{Form, Invocation, Program};
use crate::value::Value;
use fork::ForkExecutor;
use function::FunctionExecutor;
use plain::PlainExecutor;

/// Runs invocations of one program, one after another.
pub trait Executor: Send {
    /// Runs an invocation in the executor's own, fastest way.
    fn execute(&mut self, invocation: &Invocation, stop: ShouldStop) -> Result<Response>;

    /// Runs an invocation in a process that has done nothing else.
    fn execute_in_new_process(
        &mut self,
        invocation: &Invocation,
        stop: ShouldStop,
    ) -> Result<Response>;

    /// Makes sure that no later invocation can see what an earlier one left behind.
    fn forget_earlier_calls(&mut self) {}

    /// Goes on with another version of the answer. Returns false where that needs a new executor.
    fn replace_source(&mut self, _source: &[u8]) -> Result<bool> {
        Ok(false)
    }
}

/// What came of one invocation.
#[derive(Debug)]
pub struct Response {
    pub execution: Execution,
    pub returned: Returned,
    pub origin: Origin,
}

/// What a call gave back.
#[derive(Debug, PartialEq)]
pub enum Returned {
    /// The process has ended, as a program's always does.
    Nothing,
    Value(Value),
    /// Another function, which may be waiting for some of the arguments.
    Function,
    /// The wrapper left something that is no value.
    Unreadable,
    Threw,
    /// The function does not take its arguments in the groups that it was given.
    Unfit,
    /// The process ended while the source was loaded.
    NeverCalled,
    /// The source holds no function. Standard error says why.
    NoFunction,
}

/// The kind of process that a response came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    NewProcess,
    Fork,
    /// A process that had served this many calls before.
    AfterCalls(usize),
}

/// When a program's cases are forked, where its language can do that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Forking {
    Never,
    /// For a verdict: a case that comes near a limit is measured by a plain start.
    WellWithinLimits,
    /// For a quick check: a fork that exceeds a limit has failed.
    UpToLimits,
}

/// The executor that suits a program. `startup` limits a process that serves many cases, until it
/// is ready for the first.
pub fn for_program(
    program: &Arc<Program>,
    forking: Forking,
    startup: Limits,
) -> Result<Box<dyn Executor>> {
    let program = program.clone();
    if program.form == Form::Function {
        return Ok(Box::new(FunctionExecutor::new(program, startup)));
    }
    if forking != Forking::Never && program.can_fork() {
        return Ok(Box::new(ForkExecutor::new(program, forking, startup)?));
    }
    Ok(Box::new(PlainExecutor::new(program)?))
}

/// Like [`for_program`], for a quick check of many versions. `source` is the program's own.
pub fn for_trials(
    program: &Arc<Program>,
    forking: Forking,
    startup: Limits,
    source: &[u8],
) -> Result<Box<dyn Executor>> {
    if program.form == Form::Function {
        let executor = FunctionExecutor::for_trials(program.clone(), startup, source);
        return Ok(Box::new(executor));
    }
    for_program(program, forking, startup)
}

impl Returned {
    /// Whether the function may want its arguments in other groups.
    pub fn suggests_currying(&self) -> bool {
        matches!(self, Returned::Function | Returned::Unfit)
    }
}

impl Response {
    /// Whether the process did not end well, or the call threw.
    pub fn is_error(&self) -> bool {
        self.execution.end != End::SUCCESS || self.returned == Returned::Threw
    }

    fn new(
        program: &Program,
        mut execution: Execution,
        returned: Returned,
        origin: Origin,
    ) -> Response {
        execution.stderr = program.hide_folder(execution.stderr);
        Response {
            execution,
            returned,
            origin,
        }
    }
}
