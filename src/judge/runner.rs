//! Runs the cases of one task, and makes sure of each failure before it counts.
//!
//! A case can fail because of where it ran: in a fork, after other calls, or beside other cases on
//! a busy machine. It is then run again in a new process, and the two results tell the cause.

use std::collections::BTreeMap;
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use anyhow::Result;

use super::grade::{Graded, Grader};
use super::plan::{self, Pass, Task};
use super::{CaseOutput, Failure, JudgeContext, JudgeEvent, Purpose, Verdict};
use crate::executor::{Executor, Origin, Response};
use crate::process::{End, Limit, ShouldStop};
use crate::program::{Form, Invocation};
use crate::puzzle::Case;
use crate::text;

/// What some tasks showed. Cases go by their index in the corpus.
#[derive(Default)]
pub struct CaseResults {
    pub failures: BTreeMap<usize, Failure>,
    /// Kept only for cases that the user chose.
    pub outputs: BTreeMap<usize, CaseOutput>,
    /// The first error that golf rules forgave.
    pub forgiven: Option<String>,
    /// A fork and a plain start gave different verdicts, so no fork can be trusted.
    pub fork_disagreed: bool,
}

impl CaseResults {
    pub fn is_empty(&self) -> bool {
        self.failures.is_empty()
            && self.outputs.is_empty()
            && self.forgiven.is_none()
            && !self.fork_disagreed
    }

    /// Adds the results of later tasks. For each case, the earliest failure stands.
    pub fn append(&mut self, later: CaseResults) {
        for (index, output) in later.outputs {
            if !self.failures.contains_key(&index) {
                self.outputs.insert(index, output);
            }
        }
        for (index, failure) in later.failures {
            self.failures.entry(index).or_insert(failure);
        }
        self.forgiven = self.forgiven.take().or(later.forgiven);
        self.fork_disagreed |= later.fork_disagreed;
    }
}

/// What the workers share while they run one answer's cases.
pub struct Runner<'a> {
    grader: &'a Grader<'a>,
    cases: &'a [Case],
    pub purpose: Purpose,
    context: JudgeContext<'a>,
    /// Ordinary runs share this lock. A run that must have the machine to itself holds it alone.
    machine: RwLock<()>,
    /// The first case that was too slow even then. Later cases are not given that chance.
    first_too_slow: AtomicUsize,
}

/// One case of a task, ready to run as often as it takes.
struct CaseRun<'a> {
    runner: &'a Runner<'a>,
    executor: &'a mut dyn Executor,
    index: usize,
    invocation: Invocation,
    stop: ShouldStop<'a>,
}

/// What a case comes to once it has been made sure of.
enum Confirmed {
    Graded(Box<Graded>),
    ForkDisagrees,
}

impl<'a> Runner<'a> {
    pub fn new(
        grader: &'a Grader,
        cases: &'a [Case],
        purpose: Purpose,
        context: JudgeContext<'a>,
    ) -> Runner<'a> {
        Runner {
            grader,
            cases,
            purpose,
            context,
            machine: RwLock::new(()),
            first_too_slow: AtomicUsize::new(usize::MAX),
        }
    }

    pub fn can_judge(&self, index: usize) -> bool {
        self.grader.answer.puzzle.can_judge(&self.cases[index])
    }

    pub fn run_task(
        &self,
        executor: &mut dyn Executor,
        task: &Task,
        stop: ShouldStop,
    ) -> Result<CaseResults> {
        executor.forget_earlier_calls();
        let mut results = CaseResults::default();
        for &index in &task.cases {
            let is_shown_already = !self.can_judge(index) && results.outputs.contains_key(&index);
            if results.failures.contains_key(&index) || is_shown_already {
                continue;
            }
            let case = &self.cases[index];
            let invocation = self.grader.invocation(case, task.seed)?;
            let mut run = CaseRun {
                runner: self,
                executor,
                index,
                invocation,
                stop,
            };
            let first = run.in_usual_way()?;
            // One wrong output tells enough about the others, and a new process is slow.
            let is_more_of_the_same = !results.failures.is_empty()
                && first.verdict() == Verdict::WrongAnswer
                && index != task.cases[0];
            let mut graded = if is_more_of_the_same {
                first
            } else if let Confirmed::Graded(graded) = run.confirm(first)? {
                *graded
            } else {
                results.fork_disagreed = true;
                break;
            };
            (self.context.observer)(JudgeEvent::RunDone);

            if self.purpose == Purpose::ShowOutputs {
                results
                    .outputs
                    .insert(index, self.grader.output(case, &graded));
            }
            results.forgiven = results.forgiven.or(graded.forgiven.take());
            if let Some(mut failure) = graded.failure {
                if task.pass == Pass::Second && !failure.needs_other_cases {
                    failure.add_cause(&self.explain_late_failure(task));
                }
                failure.index = index;
                results.failures.insert(index, failure);
                if !self.context.settings.all {
                    break;
                }
            }
        }
        Ok(results)
    }

    /// Why a case that passed in the first pass may fail in the second.
    fn explain_late_failure(&self, task: &Task) -> String {
        let answer = self.grader.answer;
        let mut cause = "this input passed before, but fails".to_owned();
        cause += match self.grader.convention.form {
            Form::Program => " when it is run again",
            Form::Function => " as a first call",
        };
        if answer.language.takes_seed() {
            cause += &format!(" with hash seed {}", task.seed);
        }
        cause
            + match self.grader.convention.form {
                Form::Program => ", so the answer is right only by luck",
                Form::Function => ", so the function leans on earlier calls or on luck",
            }
    }
}

impl CaseRun<'_> {
    fn confirm(&mut self, first: Graded) -> Result<Confirmed> {
        let has_passed = first.failure.is_none();
        let is_in_sample = plan::is_in_plain_sample(self.index, self.runner.cases.len());
        let graded = match first.response.origin {
            Origin::Fork if !has_passed || is_in_sample => {
                let mut plain = self.in_new_process()?;
                if self.is_borderline(&plain) {
                    plain = self.alone()?;
                }
                if plain.failure.is_none() != has_passed {
                    return Ok(Confirmed::ForkDisagrees);
                }
                plain
            }
            Origin::AfterCalls(calls) if !has_passed => {
                let fresh = if self.is_borderline(&first) {
                    self.alone()?
                } else {
                    self.in_new_process()?
                };
                self.blame_earlier_calls(first, fresh, calls)
            }
            Origin::NewProcess if self.is_borderline(&first) => self.alone()?,
            _ => first,
        };
        Ok(Confirmed::Graded(Box::new(graded)))
    }

    /// Compares a call that failed after other `calls` with the same call in a new process.
    fn blame_earlier_calls(&self, mut reused: Graded, fresh: Graded, calls: usize) -> Graded {
        // Garbage from earlier calls, or a busy machine, is not the function's fault.
        let is_slow_anyway = fresh.response.execution.cpu > self.invocation.limits.time / 2;
        let is_excused = match reused.verdict() {
            Verdict::MemoryLimit => true,
            Verdict::TimeLimit => is_slow_anyway,
            _ => false,
        };
        let Some(failure) = &mut reused.failure else {
            return fresh;
        };
        if fresh.failure.is_some() || is_excused {
            return fresh;
        }
        failure.add_cause(&format!(
            "the function is not reusable: this input passes as a first call, but fails after {}",
            text::count(calls, "earlier call")
        ));
        failure.verdict = Verdict::WrongAnswer;
        failure.needs_other_cases = true;
        reused
    }

    /// Whether running beside other cases could be what made this one too slow.
    fn is_borderline(&self, graded: &Graded) -> bool {
        let execution = &graded.response.execution;
        execution.end == End::LimitExceeded(Limit::Time)
            && execution.cpu < self.invocation.limits.kill_after()
            && self.index < self.runner.first_too_slow.load(SeqCst)
    }

    fn in_usual_way(&mut self) -> Result<Graded> {
        let shared = self.runner.machine.read();
        let response = self.executor.execute(&self.invocation, self.stop)?;
        drop(shared);
        self.grade(response)
    }

    fn in_new_process(&mut self) -> Result<Graded> {
        tracing::debug!(
            "check case {} in a new process",
            self.runner.cases[self.index].name
        );
        let shared = self.runner.machine.read();
        let response = self
            .executor
            .execute_in_new_process(&self.invocation, self.stop)?;
        drop(shared);
        self.grade(response)
    }

    fn alone(&mut self) -> Result<Graded> {
        tracing::debug!(
            "fallback: case {} was slow, so it runs again alone",
            self.runner.cases[self.index].name
        );
        let exclusive = self.runner.machine.write();
        let response = self
            .executor
            .execute_in_new_process(&self.invocation, self.stop)?;
        drop(exclusive);
        if response.execution.end == End::LimitExceeded(Limit::Time) {
            self.runner.first_too_slow.fetch_min(self.index, SeqCst);
        }
        self.grade(response)
    }

    fn grade(&self, response: Response) -> Result<Graded> {
        self.runner
            .grader
            .grade(&self.runner.cases[self.index], response)
    }
}
