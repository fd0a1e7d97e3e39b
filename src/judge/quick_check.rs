//! A quick look at many versions of one answer. It can reject a version, but only a full judging
//! accepts one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::attempt::{recipe, shapes};
use super::grade::{self, Grader};
use super::{Settings, Verdict};
use crate::answer::Answer;
use crate::build::Build;
use crate::convention::Convention;
use crate::executor::{self, Executor, Response, Returned};
use crate::language::Unwritable;
use crate::process::ShouldStop;
use crate::program::{Form, Recipe, Untypable};
use crate::puzzle::Case;
use crate::value::Shape;

/// A process is ended from outside only this long after a probe's time, since its clock is coarse.
const TIME_LIMIT_MARGIN: Duration = Duration::from_millis(25);
/// A probe that is tried again gets this many times its time.
const SECOND_TRY_FACTOR: u32 = 4;

/// A case, and how much time a version may take over it.
#[derive(Debug, Clone)]
pub struct Probe {
    pub case: Case,
    pub time_limit: Option<Duration>,
}

impl Probe {
    fn is_overrun_by(&self, time: Duration) -> bool {
        // A wrapper counts in whole milliseconds.
        self.time_limit
            .is_some_and(|limit| time.as_millis() >= limit.as_millis())
    }
}

/// How a version did on some probes.
pub enum QuickResult {
    Passed {
        /// The first of the conventions that passed.
        convention: Arc<Convention>,
        /// The time that each probe took.
        times: Vec<Duration>,
    },
    /// With the index of the probe.
    FailedAt(usize),
    /// It exceeded a limit on the probe with this index.
    ExceededAt(usize),
    /// It does not compile, holds no function, or is forbidden.
    Unbuilt,
}

/// Runs versions of an answer on probes.
pub struct QuickCheck<'a> {
    answer: &'a Answer,
    settings: Settings,
    /// The types of a compiled function are made to fit these.
    cases: Vec<Case>,
    /// The latest convention, and what it asks of a build.
    latest: Option<(Arc<Convention>, BuildKind)>,
    /// One for each kind of build. Many of them can go on with the next version.
    loaded: Vec<Loaded>,
}

/// What two conventions must share for one build to serve both.
#[derive(Clone, PartialEq)]
struct BuildKind {
    form: Form,
    added_flag: Option<String>,
    shapes: Vec<Shape>,
}

/// A version that is ready to run.
struct Loaded {
    kind: BuildKind,
    source: Vec<u8>,
    executor: Box<dyn Executor>,
}

impl<'a> QuickCheck<'a> {
    pub fn new(answer: &'a Answer, settings: &Settings, cases: &[Case]) -> QuickCheck<'a> {
        QuickCheck {
            answer,
            settings: Settings {
                checker_failure_rejects: true,
                ..settings.clone()
            },
            cases: cases.to_vec(),
            latest: None,
            loaded: Vec::new(),
        }
    }

    /// Runs `probes` in order, up to the first that fails under all the `conventions`. These differ
    /// only in how they read a result, so that they can share each run.
    pub fn run(
        &mut self,
        source: &[u8],
        conventions: &[Arc<Convention>],
        probes: &[Arc<Probe>],
        stop: ShouldStop,
    ) -> Result<QuickResult> {
        let source_rules = &self.answer.puzzle.source_rules;
        if source_rules.find_forbidden(source).is_some() {
            return Ok(QuickResult::Unbuilt);
        }
        let version = self.answer.with_code(source);
        let mut passing = conventions.to_vec();
        let mut times = Vec::new();
        for (index, probe) in probes.iter().enumerate() {
            let mut outcome = self.execute(&version, &conventions[0], probe, stop)?;
            // A version that hangs mostly does so at once. Later on, a pause of the machine is as likely.
            if index > 0
                && outcome
                    .as_ref()
                    .is_some_and(|(_, time)| probe.is_overrun_by(*time))
            {
                let time_limit = probe.time_limit.map(|time| time * SECOND_TRY_FACTOR);
                let case = probe.case.clone();
                outcome =
                    self.execute(&version, &conventions[0], &Probe { case, time_limit }, stop)?;
            }
            let Some((response, time)) = outcome else {
                return Ok(QuickResult::Unbuilt);
            };
            times.push(time);
            let mut verdict = Verdict::Accepted;
            for convention in std::mem::take(&mut passing) {
                let grader = Grader::new(&version, &self.settings, &convention);
                match grader.find_failure(&probe.case, &response)? {
                    Some(failure) => verdict = failure.verdict,
                    None => passing.push(convention),
                }
            }
            match verdict {
                _ if !passing.is_empty() => {}
                Verdict::WrongAnswer | Verdict::RuntimeError => {
                    return Ok(QuickResult::FailedAt(index));
                }
                _ => return Ok(QuickResult::ExceededAt(index)),
            }
        }
        Ok(QuickResult::Passed {
            convention: passing.swap_remove(0),
            times,
        })
    }

    /// What a version writes to standard error on each probe, right or wrong, until it takes too long.
    pub fn standard_errors(
        &mut self,
        source: &[u8],
        convention: &Arc<Convention>,
        probes: &[Arc<Probe>],
        stop: ShouldStop,
    ) -> Result<Vec<String>> {
        let version = self.answer.with_code(source);
        let mut errors = Vec::new();
        for probe in probes {
            let Some((response, time)) = self.execute(&version, convention, probe, stop)? else {
                break;
            };
            errors.push(response.execution.stderr);
            if errors.len() > 1 && probe.is_overrun_by(time) {
                break;
            }
        }
        Ok(errors)
    }

    /// Whether one build of a version serves both conventions.
    pub fn shares_build(&self, first: &Convention, second: &Convention) -> Result<bool> {
        let shapes_of = |convention| shapes(self.answer, convention, &[]);
        Ok(first.added_flag == second.added_flag && shapes_of(first)? == shapes_of(second)?)
    }

    /// The response to one probe and the time that it took. `None` if the version cannot be run.
    fn execute(
        &mut self,
        version: &Answer,
        convention: &Arc<Convention>,
        probe: &Probe,
        stop: ShouldStop,
    ) -> Result<Option<(Response, Duration)>> {
        let grader = Grader::new(version, &self.settings, convention);
        let mut invocation = grader.invocation(&probe.case, self.settings.first_seed)?;
        if let Some(time) = probe.time_limit {
            invocation.give_up_after = Some(time);
            let limits = invocation.limits;
            invocation.limits = limits.with_time_at_most(time + TIME_LIMIT_MARGIN);
        }
        let Some(executor) = self.load(version, convention, stop)? else {
            return Ok(None);
        };
        let started = Instant::now();
        let response = match executor.execute(&invocation, stop) {
            Err(error) if error.is::<Unwritable>() => return Ok(None),
            response => response?,
        };
        let has_loaded = !matches!(
            response.returned,
            Returned::NoFunction | Returned::NeverCalled
        );
        Ok(has_loaded.then(|| (response, started.elapsed())))
    }

    fn load(
        &mut self,
        version: &Answer,
        convention: &Arc<Convention>,
        stop: ShouldStop,
    ) -> Result<Option<&mut Box<dyn Executor>>> {
        let kind = self.build_kind(convention)?;
        let source = version.source.program();
        let place = self.loaded.iter().position(|loaded| loaded.kind == kind);
        let mut executor = None;
        if let Some(mut loaded) = place.map(|place| self.loaded.swap_remove(place))
            && (loaded.source == source || loaded.executor.replace_source(&source)?)
        {
            executor = Some(loaded.executor);
        }
        if executor.is_none() {
            executor = self.build(&source, convention, &kind.shapes, stop)?;
        }
        let Some(executor) = executor else {
            return Ok(None);
        };
        self.loaded.push(Loaded {
            kind,
            source,
            executor,
        });
        Ok(self.loaded.last_mut().map(|loaded| &mut loaded.executor))
    }

    fn build_kind(&mut self, convention: &Arc<Convention>) -> Result<BuildKind> {
        if let Some((latest, kind)) = &self.latest
            && latest == convention
        {
            return Ok(kind.clone());
        }
        let kind = BuildKind {
            form: convention.form,
            added_flag: convention.added_flag.clone(),
            shapes: shapes(self.answer, convention, &self.cases)?,
        };
        self.latest = Some((convention.clone(), kind.clone()));
        Ok(kind)
    }

    fn build(
        &self,
        source: &[u8],
        convention: &Convention,
        shapes: &[Shape],
        stop: ShouldStop,
    ) -> Result<Option<Box<dyn Executor>>> {
        let recipe = Recipe {
            cached: false,
            ..recipe(self.answer, source, shapes, &self.settings, convention)
        };
        let program = match recipe.prepare(stop) {
            Ok(Build::Ready(program)) => Arc::new(program),
            Ok(Build::Failed(_)) => return Ok(None),
            Err(error) if error.is::<Untypable>() => return Ok(None),
            Err(error) => return Err(error),
        };
        let limits = grade::limits(self.answer, &self.settings);
        executor::for_trials(&program, self.settings.forking(), limits, source).map(Some)
    }
}
