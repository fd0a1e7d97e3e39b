//! Judges an answer under one convention: builds it, and runs the plan for its cases.

use std::sync::Arc;

use anyhow::Result;

use super::grade::Grader;
use super::plan::Plan;
use super::runner::{CaseResults, Runner};
use super::scheduler::Scheduler;
use super::{Failure, JudgeContext, Judgement, Purpose, Settings, Verdict, notes};
use crate::answer::Answer;
use crate::build::Build;
use crate::convention::Convention;
use crate::executor::{self, Forking};
use crate::program::{self, Form, Program, Recipe};
use crate::puzzle::{Case, Fault};
use crate::text;
use crate::value::Shape;

/// An answer, and the cases to judge it on.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub context: JudgeContext<'a>,
    pub answer: &'a Answer,
    pub cases: &'a [Case],
    pub purpose: Purpose,
}

impl Attempt<'_> {
    pub fn judge(&self, convention: &Convention) -> Result<Judgement> {
        let mut judgement = Judgement::without_cases(Verdict::Accepted, self.answer.score().bytes);
        judgement.cases = self.cases.len();
        judgement.convention = Some(convention.clone());
        let program = match self.build(convention)? {
            Build::Ready(program) => Arc::new(program),
            Build::Failed(message) => return Ok(judgement.into_compile_error(message)),
        };
        judgement
            .notes
            .extend(notes::exposed_cases(self.answer, &program.access));

        let results = self.run(&program, convention)?;
        let unjudged = self
            .cases
            .iter()
            .filter(|case| !self.answer.puzzle.can_judge(case))
            .count();
        if let Some(first) = results.failures.values().next() {
            if let Some(message) = self.compile_error(&program, first)? {
                return Ok(judgement.into_compile_error(message));
            }
            judgement.verdict = first.verdict;
        } else if unjudged > 0 {
            judgement.verdict = Verdict::NotJudged;
        }
        judgement.passed = match results.failures.keys().next() {
            Some(&first) if !self.context.settings.all => first,
            _ => (self.cases.len() - results.failures.len()).saturating_sub(unjudged),
        };
        judgement.forgiven = results.forgiven;
        judgement.failures = results.failures.into_values().collect();
        judgement.outputs = results.outputs.into_values().collect();
        Ok(judgement)
    }

    /// The judgement on a source that breaks a rule, and so is not run.
    pub fn reject_source(&self, fault: Fault) -> Judgement {
        let mut failure = Failure::new(Verdict::WrongAnswer, &self.cases[0]);
        failure.faults.push(fault);
        failure.is_in_source = true;
        let mut judgement = Judgement::without_cases(failure.verdict, self.answer.score().bytes);
        judgement.cases = self.cases.len();
        judgement.failures.push(failure);
        judgement
    }

    fn build(&self, convention: &Convention) -> Result<Build<Program>> {
        let answer = self.answer;
        if let Some(limit) = answer.puzzle.limits.source
            && answer.source.bytes.len() as u64 > limit
        {
            let message = format!(
                "the source is over the puzzle's limit of {}",
                text::size(limit)
            );
            return Ok(Build::Failed(message));
        }
        let shapes = shapes(answer, convention, self.cases)?;
        let source = answer.source.program();
        recipe(answer, &source, &shapes, self.context.settings, convention)
            .prepare(self.context.stop)
    }

    fn run(&self, program: &Arc<Program>, convention: &Convention) -> Result<CaseResults> {
        let settings = self.context.settings;
        let plan = Plan {
            cases: self.cases.len(),
            form: program.form,
            first_seed: settings.first_seed,
            takes_seed: program.language.takes_seed(),
        };
        let grader = Grader::new(self.answer, settings, convention);
        let run_plan = |forking| {
            let runner = Runner::new(&grader, self.cases, self.purpose, self.context);
            let new_executor = || executor::for_program(program, forking, grader.limits);
            let scheduler = Scheduler {
                context: self.context,
                runner: &runner,
                new_executor: &new_executor,
            };
            scheduler.run(&plan)
        };
        if settings.may_fork && program.form == Form::Program && plan.is_worth_forking() {
            let results = run_plan(Forking::WellWithinLimits)?;
            if !results.fork_disagreed {
                return Ok(results);
            }
            tracing::debug!(
                "fallback: a fork and a plain start disagree, so every case starts plainly"
            );
        }
        run_plan(Forking::Never)
    }

    /// The message for a failure that shows the source itself to be at fault.
    fn compile_error(&self, program: &Program, first: &Failure) -> Result<Option<String>> {
        if first.verdict == Verdict::CompileError {
            return Ok(first.message.clone());
        }
        // An interpreter reports a syntax error as it does a crash.
        let died_at_once =
            first.index == 0 && first.verdict == Verdict::RuntimeError && first.printed_nothing;
        if died_at_once && program.form == Form::Program {
            return program.syntax_error(self.context.stop);
        }
        Ok(None)
    }
}

pub fn recipe<'a>(
    answer: &'a Answer,
    source: &'a [u8],
    shapes: &'a [Shape],
    settings: &Settings,
    convention: &Convention,
) -> Recipe<'a> {
    Recipe {
        language: &answer.language,
        source,
        path: &answer.path,
        form: convention.form,
        shapes,
        companions: &[],
        flags: convention.flags(answer),
        golf_rules: answer.puzzle.rules.is_golf(),
        is_posted: convention.passing.is_some(),
        function_name: answer.puzzle.source_rules.entry.as_deref(),
        confined: settings.confined,
        cached: true,
    }
}

/// What the arguments of a compiled function look like. The stored cases count too, so that its
/// types do not depend on which cases are run.
pub fn shapes(answer: &Answer, convention: &Convention, cases: &[Case]) -> Result<Vec<Shape>> {
    if !program::needs_shapes(&answer.language, convention.form) {
        return Ok(Vec::new());
    }
    let arguments = |case| Ok(convention.call(answer, case)?.arguments());
    let stored = answer.puzzle.listed_cases();
    Shape::of_columns(stored.iter().chain(cases).map(arguments))
}
