//! Tries each convention for a puzzle of values on a few cases, and drops it at its first failure.
//! One that passes them is then judged in full, which runs those cases a second time.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::Nearness;
use super::probe::{self, Prober, Symptoms, Trial};
use crate::convention::{self, Convention, Passing, SequenceForm};
use crate::judge::attempt::Attempt;
use crate::judge::{Judgement, Verdict, grade};
use crate::language::Channel;
use crate::process::Limits;
use crate::program::Form;
use crate::puzzle::{Case, Currying};

/// A convention is first tried on this many cases.
const PROBES: usize = 4;
/// A wrong convention passes a case of a decision half the time, so it takes more of those.
const PROBES_FOR_DECISION: usize = 12;
/// A wrong spelling often loops for ever, so the first sweep gives each run only this long.
const SHORT_TIME_LIMIT: Duration = Duration::from_millis(500);
/// A route is given up after this many runs were too slow.
const MOST_TIMEOUTS: usize = 3;
/// The whole sweep is, after this many.
const MOST_TIMEOUTS_IN_ALL: usize = 15;
/// So many of the conventions that were too slow get the whole time limit, to see if they end.
const MOST_SECOND_CHANCES: usize = 2;

/// One search through the conventions.
struct Sweep<'a> {
    attempt: &'a Attempt<'a>,
    prober: Prober<'a>,
    /// The cases that each convention is tried on, in that order.
    probes: Vec<Case>,
    /// The conventions that failed on the probes, in the order that they were tried.
    failed: Vec<Trial>,
    /// The best of those that were judged in full.
    nearest_judged: Option<Judgement>,
}

/// The way by which a convention's input arrives, whatever its spelling.
#[derive(PartialEq)]
struct Route {
    form: Form,
    added_flag: Option<String>,
    currying: Currying,
    channel: Option<Channel>,
    sequence: Option<SequenceForm>,
}

pub fn judge(attempt: &Attempt) -> Result<Judgement> {
    let is_decision = attempt
        .answer
        .puzzle
        .first_values()
        .is_some_and(|values| values.decision().is_some());
    let probes = probe::first_cases(
        attempt.cases,
        if is_decision {
            PROBES_FOR_DECISION
        } else {
            PROBES
        },
    );
    let mut sweep = Sweep {
        attempt,
        prober: Prober::new(attempt),
        probes,
        failed: Vec::new(),
        nearest_judged: None,
    };
    let limits = grade::limits(attempt.answer, attempt.context.settings);
    sweep.try_each(limits.with_time_at_most(SHORT_TIME_LIMIT))?;
    if limits.time > SHORT_TIME_LIMIT && !sweep.has_accepted() && sweep.is_merely_slow()? {
        tracing::debug!(
            "fallback: the answer is slow, so each convention gets the whole time limit"
        );
        sweep.failed.clear();
        sweep.try_each(limits)?;
    }
    // A function that could not be given its values has not been shown to be wrong.
    let answer = attempt.answer;
    let is_function =
        answer.form == Form::Function || answer.language.is_probably_function(&answer.source.bytes);
    match sweep.prober.refusal.take() {
        Some(refusal) if is_function && !sweep.has_accepted() => Err(refusal),
        _ => sweep.into_nearest(),
    }
}

impl Sweep<'_> {
    fn has_accepted(&self) -> bool {
        self.nearest_judged
            .as_ref()
            .is_some_and(|judgement| judgement.verdict == Verdict::Accepted)
    }

    fn try_each(&mut self, limits: Limits) -> Result<()> {
        let answer = self.attempt.answer;
        let mut tried = HashSet::new();
        for convention in convention::candidates(answer, answer.puzzle.listed_cases()) {
            let timeouts = self
                .failed
                .iter()
                .filter(|trial| was_too_slow(trial))
                .count();
            if self.has_accepted() || timeouts >= MOST_TIMEOUTS_IN_ALL {
                break;
            }
            if !self.is_given_up(&convention)
                && !self.contradicts_its_types(&convention)
                && tried.insert(self.fingerprint(&convention, limits)?)
            {
                self.try_one(&convention, limits)?;
            }
        }
        Ok(())
    }

    fn try_one(&mut self, convention: &Convention, limits: Limits) -> Result<()> {
        if let Some(values) = &self.probes[0].values {
            tracing::debug!("try: {}", convention.describe(values));
        }
        let mut trial = self.prober.probe(convention, &self.probes, limits)?;
        if let Some(symptoms) = &mut trial.symptoms {
            // A source that only defines a function does nothing as a program.
            if convention.form == Form::Program
                && symptoms.is_silence()
                && self.prober.has_loaded_a_function()
            {
                symptoms.took_its_arguments = false;
            }
            self.failed.push(trial);
            return Ok(());
        }
        let judgement = self.attempt.judge(&trial.convention)?;
        let failing_case = judgement
            .failures
            .first()
            .map(|failure| failure.case.clone());
        self.keep_if_nearest(judgement);
        match failing_case {
            // Another reading may pass that case, and no later convention should get past it.
            Some(case) if self.probes.iter().all(|probe| probe.name != case.name) => {
                self.probes.insert(0, case);
                self.try_one(convention, limits)
            }
            _ => Ok(()),
        }
    }

    fn is_given_up(&self, convention: &Convention) -> bool {
        let route = Route::of(convention);
        let on_route = || {
            self.failed
                .iter()
                .filter(|trial| Route::of(&trial.convention) == route)
        };
        let is_idle = |trial: &Trial| {
            route.form == Form::Program
                && trial
                    .symptoms
                    .is_some_and(|symptoms| symptoms.was_built && !symptoms.took_its_arguments)
        };
        on_route().filter(|trial| was_too_slow(trial)).count() >= MOST_TIMEOUTS
            || on_route().any(is_idle)
    }

    /// A typed function that has taken its arguments has shown how it groups them. It has shown
    /// their types too, unless one build serves for others, which then cost little to try.
    fn contradicts_its_types(&self, convention: &Convention) -> bool {
        let language = &self.attempt.answer.language;
        if convention.form == Form::Program || language.adapter.is_none() {
            return false;
        }
        let has_fitted = |trial: &&Trial| {
            trial
                .symptoms
                .is_some_and(|symptoms| symptoms.took_its_arguments && !symptoms.gave_only_an_error)
        };
        let is_respelled =
            |convention: &Convention| convention.passing.as_ref().is_some_and(Passing::respells);
        self.failed.iter().filter(has_fitted).any(|trial| {
            let fitted = &trial.convention;
            let needs_other_types = is_respelled(convention) && !is_respelled(fitted);
            let is_regrouped = fitted.currying != convention.currying && !is_respelled(fitted);
            is_regrouped || (needs_other_types && !language.posted.has_one_build)
        })
    }

    /// The same for two conventions that the probes cannot tell apart.
    fn fingerprint(&self, convention: &Convention, limits: Limits) -> Result<String> {
        let Route {
            form,
            added_flag,
            sequence,
            ..
        } = Route::of(convention);
        let mut fingerprint = format!("{form:?} {added_flag:?} {sequence:?}");
        for case in &self.probes {
            fingerprint += &format!(
                "{:?}",
                convention.invocation(self.attempt.answer, case, limits)?
            );
        }
        Ok(fingerprint)
    }

    /// Whether a convention that was too slow for the first sweep ends within the whole time limit.
    fn is_merely_slow(&mut self) -> Result<bool> {
        let mut suspects: Vec<Trial> = self
            .failed
            .iter()
            .filter(|trial| was_too_slow(trial))
            .cloned()
            .collect();
        suspects.sort_by_key(|trial| Reverse(trial.passed));
        suspects.dedup_by_key(|trial| Route::of(&trial.convention));
        for suspect in suspects.iter().take(MOST_SECOND_CHANCES) {
            let judgement = self.attempt.judge(&suspect.convention)?;
            let has_ended = !judgement.verdict.is_exceeded_limit();
            self.keep_if_nearest(judgement);
            // One that passed some cases has shown its convention, so the limit is the verdict.
            if has_ended || suspect.passed > 1 {
                return Ok(has_ended);
            }
        }
        Ok(false)
    }

    fn keep_if_nearest(&mut self, judgement: Judgement) {
        let is_nearer = |nearest: &Judgement| Nearness::of(&judgement) > Nearness::of(nearest);
        if judgement.verdict == Verdict::Accepted
            || self.nearest_judged.as_ref().is_none_or(is_nearer)
        {
            self.nearest_judged = Some(judgement);
        }
    }

    /// The acceptance, or else the rejection under the convention that got furthest.
    fn into_nearest(mut self) -> Result<Judgement> {
        let furthest = self
            .failed
            .iter()
            .rev()
            .max_by_key(|trial| (trial.passed, trial.symptoms))
            .cloned();
        let is_further = |trial: &Trial| {
            self.nearest_judged.as_ref().is_none_or(|judged| {
                judged.verdict != Verdict::Accepted && trial.passed > judged.passed
            })
        };
        if let Some(trial) = furthest.filter(is_further) {
            self.keep_if_nearest(self.attempt.judge(&trial.convention)?);
        }
        Ok(self.nearest_judged.expect("some convention was tried"))
    }
}

fn was_too_slow(trial: &Trial) -> bool {
    matches!(
        trial.symptoms,
        Some(Symptoms {
            was_too_slow: true,
            ..
        })
    )
}

impl Route {
    fn of(convention: &Convention) -> Route {
        let passing = convention.passing.as_ref();
        Route {
            form: convention.form,
            added_flag: convention.added_flag.clone(),
            currying: convention.currying.clone(),
            channel: passing.map(|passing| passing.channel),
            sequence: passing.and_then(|passing| passing.sequence),
        }
    }
}
