//! The ways in which an answer may be built and called, and the search for its own.

use std::fmt;

use anyhow::Result;

use super::attempt::Attempt;
use super::{JudgeContext, Judgement, Settings, Verdict};
use crate::puzzle::Currying;

/// One way to build and call an answer. The default is the plainest.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Convention {
    /// A flag from the row's `also_try`, which goes before the user's.
    pub added_flag: Option<String>,
    pub currying: Currying,
}

impl Convention {
    /// All the flags that an answer is built and run with.
    pub fn flags(&self, settings: &Settings) -> Vec<String> {
        self.added_flag
            .iter()
            .chain(&settings.flags)
            .cloned()
            .collect()
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.added_flag {
            Some(flag) => write!(formatter, "the flag {flag}"),
            None => write!(formatter, "currying {:?}", self.currying),
        }
    }
}

/// Judges under the first convention that passes every case, or else under the one that came nearest.
pub fn search(attempt: &Attempt) -> Result<Judgement> {
    let mut nearest = attempt.judge(&Convention::default())?;
    if nearest.verdict == Verdict::Accepted {
        return Ok(nearest);
    }
    let settings = attempt.context.settings;
    let until_failure = Settings {
        all: false,
        ..settings.clone()
    };
    let context = JudgeContext {
        settings: &until_failure,
        ..attempt.context
    };
    let trial = Attempt {
        context,
        ..*attempt
    };
    for convention in alternatives(attempt, &nearest)? {
        tracing::debug!("fallback: judge again with {convention}");
        let judgement = trial.judge(&convention)?;
        if judgement.verdict == Verdict::Accepted {
            return Ok(judgement);
        }
        if Nearness::of(&judgement) > Nearness::of(&nearest) {
            nearest = judgement;
        }
    }
    if settings.all && nearest.convention != Convention::default() {
        return attempt.judge(&nearest.convention);
    }
    Ok(nearest)
}

/// The conventions that could mend what went wrong under the plainest one.
fn alternatives(attempt: &Attempt, rejected: &Judgement) -> Result<Vec<Convention>> {
    let answer = attempt.answer;
    let mut conventions = Vec::new();
    if answer.puzzle.rules.is_golf() {
        for flag in &answer.language.golf.also_try {
            conventions.push(Convention {
                added_flag: Some(flag.clone()),
                ..Convention::default()
            });
        }
    }
    if let Some(failure) = rejected.failures.first()
        && failure.is_unfit
    {
        let count = answer
            .puzzle
            .arguments
            .values(&failure.case.input.read()?)?
            .len();
        for currying in Currying::alternatives(count) {
            conventions.push(Convention {
                currying,
                ..Convention::default()
            });
        }
    }
    Ok(conventions)
}

/// How far a rejected answer got. The fields compare in this order.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Nearness {
    was_built: bool,
    first_failing_case: usize,
    took_its_arguments: bool,
}

impl Nearness {
    fn of(judgement: &Judgement) -> Nearness {
        match judgement.failures.first() {
            Some(failure) => Nearness {
                was_built: true,
                first_failing_case: failure.index,
                took_its_arguments: !failure.is_unfit,
            },
            None => Nearness::default(),
        }
    }
}
