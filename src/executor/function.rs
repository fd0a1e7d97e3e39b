//! Calls a function many times in one process, through its language's wrapper.
//!
//! A wrapper is a [`Server`]. It loads the source, and says `invalid` if that holds no function.
//! Otherwise its first line chooses how values travel:
//!
//! | First line | Standard input of each call | Replies |
//! | --- | --- | --- |
//! | `ready` | A JSON list of the arguments | `text` or `json`, for the kind of result that it left; `threw` |
//! | `ready for values` | Two lines of numbers, then the arguments in [`wire`] form | `value`, for a result in that form; `function`; `threw`; `unfit` |
//! | `ready for calls` | An expression that calls the variable `f`, as the row's [`Caller`] writes it | Any of those |
//!
//! The first line of numbers has the size of each group of arguments. The second has two numbers,
//! each 0 where it does not apply: how many items to take from a result that may be endless, and
//! which argument, counted from 1, to hand back in place of the result.
//!
//! Where `GOLFCHECK_ENTRY` is set, only a function of that name may be called. A caller's script
//! need not look at that: `GOLFCHECK_FUNCTION` is an expression for the function that was found.
//!
//! Where `GOLFCHECK_TRIALS` is set, a wrapper may say `ready for sources` without loading any. It then
//! serves one version of an answer after another. Each request starts with a further line: `load` or
//! `call`, and the milliseconds after which it may give up. A source follows `load`, and the reply is
//! `ready for values` or `invalid`. What one version leaves behind may reach the next, so no verdict
//! comes from such a process.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Executor, Origin, Response, Returned};
use crate::language::{Caller, Language, Unwritable};
use crate::process::{End, Limit, Limits, Reply, Server, ShouldStop};
use crate::program::{Invocation, Program};
use crate::value::{Value, wire};

/// One process gets the CPU time of this many calls.
const MOST_CALLS: u64 = 1024;
/// The variable in which a caller's script holds the function.
const CALLEE: &str = "f";

/// The CPU time that a version on trial has to load. Its imports may take this long.
const TRIAL_LOAD_TIME: Duration = Duration::from_secs(2);

/// Keeps one process for as long as it lives.
pub struct FunctionExecutor {
    program: Arc<Program>,
    startup: Limits,
    wrapper: Option<Wrapper>,
    trial: Option<Trial>,
}

/// The version of an answer that is on trial.
struct Trial {
    source: Vec<u8>,
    /// Whether the wrapper has said that it takes sources.
    is_supported: bool,
    /// A process that is waiting for a source.
    idle: Option<Server>,
}

/// A process that has loaded the function.
struct Wrapper {
    server: Server,
    encoding: Encoding,
    calls: usize,
}

/// The form in which a wrapper takes its arguments.
#[derive(Clone, Copy)]
enum Encoding {
    Json,
    Wire,
    Expression,
}

impl FunctionExecutor {
    pub fn new(program: Arc<Program>, startup: Limits) -> FunctionExecutor {
        FunctionExecutor {
            program,
            startup,
            wrapper: None,
            trial: None,
        }
    }

    /// For many versions of an answer, of which `source` is the program's own.
    pub fn for_trials(program: Arc<Program>, startup: Limits, source: &[u8]) -> FunctionExecutor {
        let trial = Trial {
            source: source.to_vec(),
            is_supported: false,
            idle: None,
        };
        FunctionExecutor {
            trial: Some(trial),
            ..FunctionExecutor::new(program, startup)
        }
    }

    fn start(&self, invocation: &Invocation, stop: ShouldStop) -> Result<(Server, Reply)> {
        let mut command = self.program.command(invocation);
        if self.trial.is_some() {
            command.env.push(("GOLFCHECK_TRIALS".into(), "1".into()));
        }
        let access = &self.program.access;
        Server::start(access, &command, &self.startup, MOST_CALLS, stop)
    }

    /// A process that has been given the source, and what it said to that.
    fn load(&mut self, invocation: &Invocation, stop: ShouldStop) -> Result<(Server, Reply)> {
        let idle = self.trial.as_mut().and_then(|trial| trial.idle.take());
        let mut server = match idle {
            Some(server) => server,
            None => match self.start(invocation, stop)? {
                (server, greeting) if greeting.line.as_deref() == Some("ready for sources") => {
                    server
                }
                loaded => return Ok(loaded),
            },
        };
        let trial = self
            .trial
            .as_mut()
            .context("the wrapper asks for a source")?;
        trial.is_supported = true;
        let request = trial_request("load", TRIAL_LOAD_TIME, &trial.source);
        let limits = self.startup.with_time_at_most(TRIAL_LOAD_TIME);
        let reply = server.ask(&request, &limits, stop)?;
        Ok((server, reply))
    }

    /// The trial, if the wrapper takes one source after another.
    fn supported_trial(&mut self) -> Option<&mut Trial> {
        self.trial.as_mut().filter(|trial| trial.is_supported)
    }

    fn load_and_call(&mut self, invocation: &Invocation, stop: ShouldStop) -> Result<Response> {
        let (server, greeting) = self.load(invocation, stop)?;
        let encoding = match greeting.line.as_deref() {
            Some("ready") => Encoding::Json,
            Some("ready for values") => Encoding::Wire,
            Some("ready for calls") => Encoding::Expression,
            line => {
                if let (Some(_), Some(trial)) = (line, self.supported_trial()) {
                    trial.idle = Some(server);
                }
                return Ok(self.failure_to_load(greeting));
            }
        };
        self.call(
            Wrapper {
                server,
                encoding,
                calls: 0,
            },
            invocation,
            stop,
        )
    }

    fn failure_to_load(&self, greeting: Reply) -> Response {
        let mut execution = greeting.run;
        // What it printed is not the result of any call.
        execution.stdout.clear();
        let returned = match greeting.line {
            Some(_) => Returned::NoFunction,
            None => Returned::NeverCalled,
        };
        Response::new(&self.program, execution, returned, Origin::NewProcess)
    }

    fn call(
        &mut self,
        mut wrapper: Wrapper,
        invocation: &Invocation,
        stop: ShouldStop,
    ) -> Result<Response> {
        let mut request = wrapper
            .encoding
            .request(invocation, &self.program.language)?;
        if self.supported_trial().is_some() {
            let time = invocation.give_up_after.unwrap_or(invocation.limits.time);
            request = trial_request("call", time, &request);
        }
        let reply = wrapper.server.ask(&request, &invocation.limits, stop)?;
        let mut execution = reply.run;
        let mut returned = match reply.line {
            Some(line) => read_result(&line, &reply.value),
            None => Returned::Nothing,
        };
        if let Returned::Value(Value::List(items)) = &mut returned
            && let Some(count) = invocation.limits.enough_numbers
        {
            items.truncate(count);
        }
        // Writing a file past the limit shows as an exception.
        if returned == Returned::Threw && wrapper.server.sweep()? > invocation.limits.output {
            execution.end = End::LimitExceeded(Limit::Output);
            returned = Returned::Nothing;
        }
        let origin = match wrapper.calls {
            0 => Origin::NewProcess,
            calls => Origin::AfterCalls(calls),
        };
        if returned != Returned::Nothing {
            wrapper.calls += 1;
            self.wrapper = Some(wrapper);
        }
        Ok(Response::new(&self.program, execution, returned, origin))
    }
}

impl Executor for FunctionExecutor {
    fn execute(&mut self, invocation: &Invocation, stop: ShouldStop) -> Result<Response> {
        match self.wrapper.take() {
            Some(wrapper) => self.call(wrapper, invocation, stop),
            None => self.load_and_call(invocation, stop),
        }
    }

    fn execute_in_new_process(
        &mut self,
        invocation: &Invocation,
        stop: ShouldStop,
    ) -> Result<Response> {
        FunctionExecutor::new(self.program.clone(), self.startup).execute(invocation, stop)
    }

    fn forget_earlier_calls(&mut self) {
        self.wrapper = None;
    }

    fn replace_source(&mut self, source: &[u8]) -> Result<bool> {
        let wrapper = self.wrapper.take();
        let Some(trial) = self.supported_trial() else {
            return Ok(false);
        };
        trial.source = source.to_vec();
        if let Some(wrapper) = wrapper {
            trial.idle = Some(wrapper.server);
        }
        Ok(true)
    }
}

fn trial_request(task: &str, time: Duration, body: &[u8]) -> Vec<u8> {
    let milliseconds = time.as_millis().max(1);
    [format!("{task} {milliseconds}\n").as_bytes(), body].concat()
}

impl Encoding {
    fn request(self, invocation: &Invocation, language: &Language) -> Result<Vec<u8>> {
        let groups = &invocation.groups;
        Ok(match self {
            Encoding::Expression => {
                let title = &language.title;
                let caller = language.caller().with_context(|| {
                    format!("the wrapper of {title} asks for calls, which only a `caller` writes")
                })?;
                expression(caller, invocation)
                    .with_context(|| format!("a function in {title} cannot be given this case"))?
                    .into_bytes()
            }
            Encoding::Json => Value::List(groups.concat()).to_json(),
            Encoding::Wire => {
                let sizes: Vec<String> =
                    groups.iter().map(|group| group.len().to_string()).collect();
                let items = invocation.limits.enough_numbers.unwrap_or(0);
                let result_argument = invocation.result_argument.map_or(0, |index| index + 1);
                let mut request =
                    format!("{}\n{items} {result_argument}\n", sizes.join(" ")).into_bytes();
                for argument in groups.iter().flatten() {
                    wire::write(argument, &mut request);
                }
                request
            }
        })
    }
}

/// An expression for all that the invocation asks for.
fn expression(caller: &Caller, invocation: &Invocation) -> Result<String, Unwritable> {
    let function = caller.variable(CALLEE);
    if let Some(index) = invocation.result_argument
        && let Some(call) = caller.call_for_argument(&function, &invocation.groups, index)?
    {
        return Ok(call);
    }
    let call = caller.call(&function, &invocation.groups)?;
    Ok(match invocation.limits.enough_numbers {
        Some(count) => caller.first_items(&call, count),
        None => call,
    })
}

fn read_result(line: &str, bytes: &[u8]) -> Returned {
    let value = match line {
        "value" => wire::read(bytes),
        "text" => Some(Value::text(bytes)),
        "json" if bytes.is_empty() => Some(Value::Null),
        // A truth value may be spelled as its language prints it.
        "json" => str::from_utf8(bytes)
            .ok()
            .and_then(Value::parse_boolean)
            .or_else(|| Value::from_json(bytes).ok()),
        "function" => return Returned::Function,
        "unfit" => return Returned::Unfit,
        _ => return Returned::Threw,
    };
    value.map_or(Returned::Unreadable, Returned::Value)
}
