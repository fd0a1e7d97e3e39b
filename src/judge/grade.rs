//! From one run to its verdict. A passed limit beats a crash, and a crash beats a wrong output.

use std::mem;
use std::time::Duration;

use anyhow::Result;

use super::{Failure, Settings, Verdict, returned};
use crate::answer::Answer;
use crate::language::Allowance;
use crate::process::{End, Execution, Limit, Limits, MB};
use crate::program::{Call, Returned};
use crate::puzzle::{Case, Fault, Puzzle, Rules};
use crate::text;

const STDERR_LINES: usize = 8;

#[derive(Clone, Copy)]
pub struct Grader<'a> {
    pub puzzle: &'a Puzzle,
    pub limits: Limits,
}

/// One call of a function, graded.
pub struct GradedCall {
    pub run: Execution,
    /// What it printed, or else what it returned.
    pub output: Vec<u8>,
    pub failure: Option<Failure>,
}

impl<'a> Grader<'a> {
    /// A limit that the user gave is taken as it is. The puzzle's may have an allowance.
    pub fn new(answer: &'a Answer, settings: &Settings) -> Grader<'a> {
        let puzzle = &*answer.puzzle;
        let Allowance {
            time: (time_factor, seconds),
            memory: (memory_factor, megabytes),
        } = match puzzle.rules {
            Rules::Baekjoon => answer.language.allowance,
            Rules::Golf => Allowance::default(),
        };
        let time = puzzle.time_limit * time_factor.into() + Duration::from_secs(seconds.into());
        let memory = puzzle.memory_limit * u64::from(memory_factor) + u64::from(megabytes) * MB;
        let (time, memory) = (
            settings.time_limit.unwrap_or(time),
            settings.memory_limit.unwrap_or(memory),
        );
        Grader {
            puzzle,
            limits: Limits::new(time, memory),
        }
    }

    pub fn program(&self, case: &Case, run: &Execution) -> Result<Option<Failure>> {
        let crash = (run.end != End::SUCCESS).then(|| format!("it {}", run.end));
        self.grade(case, run, Ok(&run.stdout), crash)
    }

    pub fn call(&self, case: &Case, Call { mut run, returned }: Call) -> Result<GradedCall> {
        if matches!(returned, Returned::Died) {
            return self.death(
                case,
                run,
                "in the call, so the function cannot be called again",
            );
        }
        let crash =
            matches!(returned, Returned::Threw).then(|| "the call ended in an error".to_owned());
        // A call that prints is judged on that alone.
        let value = run
            .stdout
            .is_empty()
            .then(|| returned::as_output(returned, self.puzzle.compare));
        let output = value.as_ref().map_or(Ok(&run.stdout[..]), Result::as_deref);
        let mut failure = self.grade(case, &run, output, crash)?;
        if let Some(failure) = failure
            .as_mut()
            .filter(|_| output.is_ok_and(<[u8]>::is_empty))
        {
            failure
                .message
                .get_or_insert("the function printed nothing and returned nothing".into());
        }
        let output = value.map_or_else(|| mem::take(&mut run.stdout), Result::unwrap_or_default);
        Ok(GradedCall {
            run,
            output,
            failure,
        })
    }

    /// A function's process has ended, which no rules forgive.
    pub fn death(&self, case: &Case, mut run: Execution, when: &str) -> Result<GradedCall> {
        let (verdict, message) = match run.end {
            End::LimitExceeded(limit) => self.over(limit, &run),
            end => (Verdict::RuntimeError, format!("the process {end} {when}")),
        };
        let failure = Some(failure(case, &run, verdict, Some(message)));
        Ok(GradedCall {
            output: mem::take(&mut run.stdout),
            run,
            failure,
        })
    }

    /// `crash` tells how the answer ended, if that was in an error.
    fn grade(
        &self,
        case: &Case,
        run: &Execution,
        output: Result<&[u8], &Fault>,
        crash: Option<String>,
    ) -> Result<Option<Failure>> {
        if let End::LimitExceeded(limit) = run.end {
            let (verdict, message) = self.over(limit, run);
            return Ok(Some(failure(case, run, verdict, Some(message))));
        }
        let crashed = || failure(case, run, Verdict::RuntimeError, crash.clone());
        if crash.is_some() && self.puzzle.rules == Rules::Baekjoon {
            return Ok(Some(crashed()));
        }
        let faults = match output {
            Ok(output) => self.puzzle.check(case, output),
            Err(fault) => Ok(vec![fault.clone()]),
        };
        Ok(match faults {
            Ok(faults) if faults.is_empty() => None,
            // That nothing came out of a crash goes without saying, and may upset a checker.
            _ if crash.is_some() && run.stdout.is_empty() => Some(crashed()),
            faults if crash.is_some() => Some(Failure {
                faults: faults?,
                ..crashed()
            }),
            faults => Some(Failure {
                faults: faults?,
                ..failure(case, run, Verdict::WrongAnswer, None)
            }),
        })
    }

    fn over(&self, limit: Limit, run: &Execution) -> (Verdict, String) {
        let limits = &self.limits;
        match limit {
            Limit::Time if run.cpu > limits.time => (
                Verdict::TimeLimit,
                format!(
                    "it used more than {} of CPU time",
                    text::seconds(limits.time)
                ),
            ),
            Limit::Time => (
                Verdict::TimeLimit,
                format!("it had not finished after {}", text::seconds(limits.wall)),
            ),
            Limit::Memory => (
                Verdict::MemoryLimit,
                format!("it used more than {} of memory", text::size(limits.memory)),
            ),
            Limit::Output => {
                let message = format!(
                    "it wrote more than {} to one stream or file",
                    text::size(limits.output)
                );
                (Verdict::OutputLimit, message)
            }
        }
    }
}

fn failure(case: &Case, run: &Execution, verdict: Verdict, message: Option<String>) -> Failure {
    // A runtime's own frames would push the error itself out of sight.
    let is_noise = |line: &&str| {
        line.trim().is_empty()
            || line.contains("node:internal")
            || line.contains("(node:")
            || line.contains("RUST_BACKTRACE")
    };
    let mut lines: Vec<&str> = run.stderr.lines().filter(|line| !is_noise(line)).collect();
    let mut frames = 0;
    lines.retain(|line| {
        let is_frame = line.starts_with(char::is_whitespace)
            && ["at ", "from "]
                .iter()
                .any(|it| line.trim().starts_with(it));
        frames = if is_frame { frames + 1 } else { 0 };
        frames <= 2
    });
    let last = lines[lines.len().saturating_sub(STDERR_LINES)..].iter();
    Failure {
        verdict,
        faults: Vec::new(),
        message,
        stderr: last.map(|line| text::shorten(line, 160) + "\n").collect(),
        case: case.clone(),
        needs_earlier_calls: false,
        printed_nothing: run.stdout.is_empty(),
    }
}
