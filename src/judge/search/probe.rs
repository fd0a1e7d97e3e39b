//! Tries one way to pass values on a few cases. All ways to read the result share those runs.

use std::sync::Arc;

use anyhow::{Error, Result};

use crate::build::Build;
use crate::convention::{self, Convention, Passing, Reading};
use crate::executor::{self, Executor, Forking, Response, Returned};
use crate::judge::attempt::{self, Attempt};
use crate::judge::grade::{self, Grader};
use crate::judge::{Failure, Settings, Verdict};
use crate::language::Unwritable;
use crate::language::warm::{Warm, WarmMethod};
use crate::process::Limits;
use crate::program::{Form, Invocation, Program, Untypable};
use crate::puzzle::{Case, Freedom};
use crate::value::Shape;

/// More executors than this would hold too many processes and descriptors.
const MOST_EXECUTORS: usize = 32;

/// Builds an answer as each convention needs it, and keeps the builds for the next ones.
pub struct Prober<'a> {
    attempt: &'a Attempt<'a>,
    settings: Settings,
    readings: Vec<Reading>,
    /// The shapes of a function's arguments under each passing that has been tried.
    shapes: Vec<(Option<Passing>, Vec<Shape>)>,
    builds: Vec<KeptBuild>,
    /// The one that was used last is last.
    executors: Vec<KeptExecutor>,
    /// The keys of those that found no function.
    refused: Vec<String>,
    /// Why the values could not be given to a function in the plainest way.
    pub refusal: Option<Error>,
}

/// What a build depends on, and what came of it.
struct KeptBuild {
    form: Form,
    added_flag: Option<String>,
    shapes: Vec<Shape>,
    /// `None` where the source does not compile.
    program: Option<Arc<Program>>,
    is_syntax_checked: bool,
}

/// An executor, and what it starts.
struct KeptExecutor {
    /// A function's command, which names its build and its styles. A program's build.
    key: String,
    form: Form,
    executor: Box<dyn Executor>,
}

/// How a convention did on the cases.
#[derive(Clone)]
pub struct Trial {
    pub convention: Convention,
    pub passed: usize,
    /// Of the run that failed. `None` if all passed.
    pub symptoms: Option<Symptoms>,
}

/// How promising a failed run looks. The fields compare in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symptoms {
    pub was_built: bool,
    pub took_its_arguments: bool,
    pub gave_a_result: bool,
    /// It went on until some limit stopped it.
    pub was_too_slow: bool,
    /// An error says more than silence does.
    pub gave_only_an_error: bool,
}

/// What the runs of one convention have shown.
#[derive(Default)]
struct Seen {
    printing: bool,
    error: bool,
    success: bool,
    /// Some result was not just the input.
    change: bool,
}

/// The first `count` cases, and the first true and the first false one of a decision.
pub fn first_cases(cases: &[Case], count: usize) -> Vec<Case> {
    let decision = |case: &Case| case.values.as_ref()?.decision();
    let mut first: Vec<Case> = cases.iter().take(count).cloned().collect();
    for kind in [Some(true), Some(false)] {
        if first.iter().all(|case| decision(case) != kind) {
            first.extend(cases.iter().find(|case| decision(case) == kind).cloned());
        }
    }
    first
}

impl<'a> Prober<'a> {
    pub fn new(attempt: &'a Attempt<'a>) -> Prober<'a> {
        let answer = attempt.answer;
        Prober {
            attempt,
            // A checker need not cope with what a wrong convention makes an answer print.
            settings: Settings {
                checker_failure_rejects: true,
                ..attempt.context.settings.clone()
            },
            readings: convention::readings(answer, answer.puzzle.listed_cases()),
            shapes: Vec::new(),
            builds: Vec::new(),
            executors: Vec::new(),
            refused: Vec::new(),
            refusal: None,
        }
    }

    pub fn has_loaded_a_function(&self) -> bool {
        self.executors
            .iter()
            .any(|kept| kept.form == Form::Function)
    }

    /// Runs the cases until no reading is left. Gives the strictest that passed, or else the likeliest.
    pub fn probe(
        &mut self,
        convention: &Convention,
        cases: &[Case],
        limits: Limits,
    ) -> Result<Trial> {
        let answer = self.attempt.answer;
        let mut trials = self.trials(convention);
        let mut seen = Seen::default();
        for case in cases {
            let invocation = convention.invocation(answer, case, limits)?;
            let response = match self.execute(convention, &invocation) {
                Err(error) if error.is::<Untypable>() || error.is::<Unwritable>() => {
                    if convention.passing.as_ref().is_some_and(Passing::is_plain) {
                        self.refusal.get_or_insert(error);
                    }
                    None
                }
                response => response?,
            };
            let Some(response) = response else {
                return Ok(Trial::ruled_out(convention));
            };
            seen.add(&response);
            seen.change |= !convention::is_echo(&invocation, &response);
            for trial in trials.iter_mut().filter(|trial| trial.symptoms.is_none()) {
                if let Some(values) = &case.values {
                    let outcome = trial.convention.result(&response);
                    trial.convention.reading.learn(values, outcome);
                }
                match Grader::new(answer, &self.settings, &trial.convention)
                    .find_failure(case, &response)?
                {
                    Some(failure) => trial.symptoms = Some(Symptoms::of(&failure)),
                    None => trial.passed += 1,
                }
            }
            if trials.iter().all(|trial| trial.symptoms.is_some()) {
                break;
            }
        }
        let rank = |trial: &Trial| {
            (
                trial.symptoms.is_none(),
                seen.fits(&trial.convention),
                trial.passed,
            )
        };
        let best = trials
            .into_iter()
            .rev()
            .max_by_key(rank)
            .expect("there is a reading");
        let is_work_of_spelling = best.symptoms.is_none()
            && !seen.change
            && best.convention.reading == Reading::Value
            && answer.puzzle.freedom == Freedom::InputAndResult
            && !convention::wants_echo(&answer.puzzle, cases);
        Ok(if is_work_of_spelling {
            Trial::ruled_out(convention)
        } else {
            best
        })
    }

    /// One for each way to read the result, the strictest first.
    fn trials(&self, convention: &Convention) -> Vec<Trial> {
        let mut trials = Vec::new();
        for reading in &self.readings {
            for prints in [false, true] {
                if !prints || convention.form == Form::Function {
                    let convention = Convention {
                        reading: reading.clone(),
                        prints,
                        ..convention.clone()
                    };
                    trials.push(Trial {
                        convention,
                        passed: 0,
                        symptoms: None,
                    });
                }
            }
        }
        trials
    }

    /// `None` where the answer cannot be built or loaded for this convention.
    fn execute(
        &mut self,
        convention: &Convention,
        invocation: &Invocation,
    ) -> Result<Option<Response>> {
        let stop = self.attempt.context.stop;
        let build = self.build(convention)?;
        let Some(program) = self.builds[build].program.clone() else {
            return Ok(None);
        };
        let key = match program.form {
            Form::Function => format!("{:?}", program.command(invocation)),
            Form::Program => build.to_string(),
        };
        if self.refused.contains(&key) {
            return Ok(None);
        }
        let mut kept = self.take_executor(key, &program)?;
        let response = kept.executor.execute(invocation, stop)?;
        match response.returned {
            Returned::NoFunction | Returned::NeverCalled => {
                self.refused.push(kept.key);
                return Ok(None);
            }
            // A call that was cut short may have left its state half changed.
            Returned::Threw => kept.executor.forget_earlier_calls(),
            _ => {}
        }
        let died_silently = program.form == Form::Program
            && response.is_error()
            && response.execution.stdout.is_empty();
        let build = &mut self.builds[build];
        if died_silently && !build.is_syntax_checked {
            build.is_syntax_checked = true;
            if program.syntax_error(stop)?.is_some() {
                build.program = None;
                return Ok(None);
            }
        }
        self.executors.push(kept);
        Ok(Some(response))
    }

    fn take_executor(&mut self, key: String, program: &Arc<Program>) -> Result<KeptExecutor> {
        if let Some(index) = self.executors.iter().position(|kept| kept.key == key) {
            return Ok(self.executors.remove(index));
        }
        if self.executors.len() == MOST_EXECUTORS {
            self.executors.remove(0);
        }
        // A failure here is not run again, so only an interpreter that is slow to start is forked.
        let is_preloaded = matches!(
            &program.language.warm,
            Some(Warm {
                method: WarmMethod::Preload(_),
                ..
            })
        );
        let forking = if is_preloaded {
            Forking::Never
        } else {
            self.settings.forking()
        };
        let limits = grade::limits(self.attempt.answer, &self.settings);
        Ok(KeptExecutor {
            key,
            form: program.form,
            executor: executor::for_program(program, forking, limits)?,
        })
    }

    /// The index of the build for a convention.
    fn build(&mut self, convention: &Convention) -> Result<usize> {
        let shapes = self.shapes(convention)?;
        let fits = |kept: &KeptBuild| {
            kept.form == convention.form
                && kept.added_flag == convention.added_flag
                && kept.shapes == shapes
        };
        let index = self
            .builds
            .iter()
            .position(fits)
            .unwrap_or(self.builds.len());
        if index == self.builds.len() {
            let program = self.prepare(convention, &shapes)?;
            self.builds.push(KeptBuild {
                form: convention.form,
                added_flag: convention.added_flag.clone(),
                shapes,
                program,
                is_syntax_checked: false,
            });
        }
        Ok(index)
    }

    /// They take a look at every case, and only the passing changes them.
    fn shapes(&mut self, convention: &Convention) -> Result<Vec<Shape>> {
        if convention.form == Form::Program {
            return Ok(Vec::new());
        }
        for (passing, shapes) in &self.shapes {
            if *passing == convention.passing {
                return Ok(shapes.clone());
            }
        }
        let shapes = attempt::shapes(self.attempt.answer, convention, self.attempt.cases)?;
        self.shapes
            .push((convention.passing.clone(), shapes.clone()));
        Ok(shapes)
    }

    fn prepare(&self, convention: &Convention, shapes: &[Shape]) -> Result<Option<Arc<Program>>> {
        let Attempt {
            answer, context, ..
        } = *self.attempt;
        let source = answer.source.program();
        let recipe = attempt::recipe(answer, &source, shapes, context.settings, convention);
        Ok(match recipe.prepare(context.stop)? {
            Build::Ready(program) => Some(Arc::new(program)),
            Build::Failed(_) => None,
        })
    }
}

impl Trial {
    /// For a convention that is not worth explaining a rejection under.
    fn ruled_out(convention: &Convention) -> Trial {
        Trial {
            convention: convention.clone(),
            passed: 0,
            symptoms: Some(Symptoms::default()),
        }
    }
}

impl Symptoms {
    fn of(failure: &Failure) -> Symptoms {
        Symptoms {
            was_built: true,
            took_its_arguments: !failure.is_unfit,
            gave_a_result: !failure.gave_nothing,
            was_too_slow: failure.verdict.is_exceeded_limit(),
            gave_only_an_error: failure.gave_nothing && failure.verdict != Verdict::WrongAnswer,
        }
    }

    /// It ended well, and gave nothing.
    pub fn is_silence(self) -> bool {
        self.was_built && !self.gave_a_result && !self.gave_only_an_error
    }
}

impl Seen {
    fn add(&mut self, response: &Response) {
        self.printing |= !response.execution.stdout.is_empty();
        self.error |= response.is_error();
        self.success |= !response.is_error();
    }

    /// Whether the answer seems to mean this reading. A loose one passes a few cases by chance, and
    /// would explain a rejection badly.
    fn fits(&self, convention: &Convention) -> bool {
        let is_on_channel = convention.form == Form::Program || convention.prints == self.printing;
        is_on_channel
            && match convention.reading {
                Reading::Value | Reading::Truthy { swapped: false } => true,
                Reading::Error { swapped: false } => self.error && self.success && !self.printing,
                _ => false,
            }
    }
}
