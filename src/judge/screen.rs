//! A quick look at many versions of one answer. It can reject one, but only a [`Judge`](super::Judge)
//! accepts.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::grade::Grader;
use super::{Settings, parameters, recipe};
use crate::answer::Answer;
use crate::process::{Limits, Stop};
use crate::program::{Caller, Program, Recipe, Returned, Shape, Start, WarmStart};
use crate::puzzle::Case;

/// A case, and how much CPU time a version may take over it.
#[derive(Debug, Clone)]
pub struct Probe {
    pub case: Case,
    pub patience: Option<Duration>,
}

pub enum Screened {
    /// With the time that each probe took.
    Passed(Vec<Duration>),
    FailedAt(usize),
    Unbuilt,
}

pub struct Screen<'a> {
    answer: &'a Answer,
    settings: &'a Settings,
    grader: Grader<'a>,
    parameters: Vec<Shape>,
    /// One interpreter serves every version, where the language can start warm.
    warm: Option<(WarmStart, Program)>,
}

impl<'a> Screen<'a> {
    pub fn new(answer: &'a Answer, settings: &'a Settings, cases: &[Case]) -> Result<Screen<'a>> {
        let (grader, parameters) = (Grader::new(answer, settings), parameters(answer, cases)?);
        Ok(Screen {
            answer,
            settings,
            grader,
            parameters,
            warm: None,
        })
    }

    /// Runs `probes` in order, up to the first that fails.
    pub fn look(&mut self, source: &[u8], probes: &[Probe], stop: Stop) -> Result<Screened> {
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
                return Ok(Screened::Unbuilt);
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
            return Ok(Screened::Unbuilt);
        };
        program.rewrite(source)?;
        each(probes, grader, |case, limits| {
            let input = case.input.read()?;
            let run = warm.fork(program, Start::new(&input, &grader.limits), limits, stop)?;
            Ok(run.is_some_and(|run| matches!(grader.program(case, &run), Ok(None))))
        })
    }
}

fn starts(program: &Program, grader: Grader, probes: &[Probe], stop: Stop) -> Result<Screened> {
    let cell = program.cell()?;
    each(probes, grader, |case, limits| {
        let input = case.input.read()?;
        let values = grader
            .puzzle
            .arguments
            .words_if(program.takes_values(), &input);
        let run = program.run(
            &cell,
            Start {
                values: &values,
                ..Start::new(&input, limits)
            },
            stop,
        )?;
        Ok(matches!(grader.program(case, &run), Ok(None)))
    })
}

fn calls(program: &Program, grader: Grader, probes: &[Probe], stop: Stop) -> Result<Screened> {
    let Ok(mut caller) = Caller::start(program, Start::new(b"", &grader.limits), stop)? else {
        return Ok(Screened::Unbuilt);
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
) -> Result<Screened> {
    let mut times = Vec::new();
    for (index, Probe { case, patience }) in probes.iter().enumerate() {
        let usual = grader.limits;
        let limits = patience.map_or(usual, |time| {
            Limits::new(time.min(usual.time), usual.memory)
        });
        let started = Instant::now();
        if !passes(case, &limits)? {
            return Ok(Screened::FailedAt(index));
        }
        times.push(started.elapsed());
    }
    Ok(Screened::Passed(times))
}
