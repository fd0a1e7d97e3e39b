//! A quick look at many versions of one answer. It can reject one, but only a [`JudgeContext`](super::Judge)
//! accepts.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::grade::Grader;
use super::{Settings, parameters, recipe};
use crate::answer::Answer;
use crate::process::{Limits, ShouldStop};
use crate::program::{Caller, Invocation, Program, Recipe, Returned, Shape, WarmStart};
use crate::puzzle::Case;

/// A case, and how much CPU time a version may take over it.
#[derive(Debug, Clone)]
pub struct Probe {
    pub case: Case,
    pub time_limit: Option<Duration>,
}

pub enum QuickResult {
    /// With the time that each probe took.
    Passed(Vec<Duration>),
    FailedAt(usize),
    Unbuilt,
}

pub struct QuickCheck<'a> {
    answer: &'a Answer,
    settings: &'a Settings,
    grader: Grader<'a>,
    parameters: Vec<Shape>,
    /// One interpreter serves every version, where the language can start warm.
    warm: Option<(WarmStart, Program)>,
}

impl<'a> QuickCheck<'a> {
    pub fn new(
        answer: &'a Answer,
        settings: &'a Settings,
        cases: &[Case],
    ) -> Result<QuickCheck<'a>> {
        let (grader, parameters) = (Grader::new(answer, settings), parameters(answer, cases)?);
        Ok(QuickCheck {
            answer,
            settings,
            grader,
            parameters,
            warm: None,
        })
    }

    /// Runs `probes` in order, up to the first that fails.
    pub fn run(
        &mut self,
        source: &[u8],
        probes: &[Probe],
        stop: ShouldStop,
    ) -> Result<QuickResult> {
        let grader = self.grader;
        if self.warm.is_none() {
            let recipe = recipe(self.answer, &self.parameters, self.settings);
            let Ok(program) = (Recipe {
                source,
                cached: false,
                ..recipe
            })
            .prepare(stop)?
            else {
                return Ok(QuickResult::Unbuilt);
            };
            if self.answer.function {
                return calls(&program, grader, probes, stop);
            }
            if !program.can_start_warm || !self.settings.warm {
                return starts(&program, grader, probes, stop);
            }
            self.warm = Some((WarmStart::default(), program));
        }
        let Some((warm, program)) = &mut self.warm else {
            return Ok(QuickResult::Unbuilt);
        };
        program.rewrite(source)?;
        each(probes, grader, |case, limits| {
            let input = case.input.read()?;
            let run = warm.fork(
                program,
                Invocation::new(&input, &grader.limits),
                limits,
                stop,
            )?;
            Ok(run.is_some_and(|run| matches!(grader.program(case, &run), Ok(None))))
        })
    }
}

fn starts(
    program: &Program,
    grader: Grader,
    probes: &[Probe],
    stop: ShouldStop,
) -> Result<QuickResult> {
    let sandbox = program.sandbox()?;
    each(probes, grader, |case, limits| {
        let input = case.input.read()?;
        let values = grader
            .puzzle
            .arguments
            .words_if(program.takes_values(), &input);
        let run = program.run(
            &sandbox,
            Invocation {
                values: &values,
                ..Invocation::new(&input, limits)
            },
            stop,
        )?;
        Ok(matches!(grader.program(case, &run), Ok(None)))
    })
}

fn calls(
    program: &Program,
    grader: Grader,
    probes: &[Probe],
    stop: ShouldStop,
) -> Result<QuickResult> {
    let Ok(mut caller) = Caller::start(program, Invocation::new(b"", &grader.limits), stop)? else {
        return Ok(QuickResult::Unbuilt);
    };
    each(probes, grader, |case, limits| {
        let call = caller.call(
            &grader.puzzle.arguments.json(&case.input.read()?)?,
            limits,
            stop,
        )?;
        let lives = !matches!(call.returned, Returned::Died);
        Ok(lives
            && grader
                .call(case, call)
                .is_ok_and(|outcome| outcome.failure.is_none()))
    })
}

/// A checker that chokes on a mangled version's output counts as a failure, and is no error here.
fn each(
    probes: &[Probe],
    grader: Grader,
    mut passes: impl FnMut(&Case, &Limits) -> Result<bool>,
) -> Result<QuickResult> {
    let mut times = Vec::new();
    for (index, Probe { case, time_limit }) in probes.iter().enumerate() {
        let usual = grader.limits;
        let limits = time_limit.map_or(usual, |time| {
            Limits::new(time.min(usual.time), usual.memory)
        });
        let started = Instant::now();
        if !passes(case, &limits)? {
            return Ok(QuickResult::FailedAt(index));
        }
        times.push(started.elapsed());
    }
    Ok(QuickResult::Passed(times))
}
