//! Looks for the convention under which an answer passes, or else for the one that comes nearest.

mod probe;
mod sweep;

use anyhow::Result;

use super::attempt::Attempt;
use super::{JudgeContext, Judgement, Purpose, Settings, Verdict};
use crate::convention::Convention;
use crate::program::Form;
use crate::puzzle::{Currying, Freedom};

/// An answer that passes this many cases takes its input in the right way, whatever else is wrong.
const CASES_THAT_SHOW_A_CONVENTION: usize = 3;
/// The convention for a chosen input is found on this many cases of the corpus.
const CASES_THAT_CHOOSE: usize = 16;

pub fn judge(attempt: &Attempt) -> Result<Judgement> {
    let puzzle = &attempt.answer.puzzle;
    if puzzle.freedom == Freedom::None {
        return judge_on_text(attempt);
    }
    if attempt.purpose == Purpose::Verdict {
        return judge_on_values(attempt);
    }
    if puzzle.pasted.is_none() {
        let plain = judge_on_text(attempt)?;
        if plain.verdict == Verdict::Accepted {
            return Ok(plain);
        }
    }
    // A few chosen cases could pass under a wrong convention, so the corpus chooses it.
    let cases = probe::first_cases(
        &puzzle.corpus(attempt.context.settings.sampling)?,
        CASES_THAT_CHOOSE,
    );
    let on_corpus = judge_on_values(&Attempt {
        cases: &cases,
        purpose: Purpose::Verdict,
        ..*attempt
    })?;
    attempt.judge(
        &on_corpus
            .convention
            .unwrap_or_else(|| Convention::plainest(attempt.answer)),
    )
}

fn judge_on_values(attempt: &Attempt) -> Result<Judgement> {
    if attempt.answer.puzzle.pasted.is_some() {
        return sweep::judge(attempt);
    }
    // Nearly every answer takes a built-in puzzle's input as it is, and needs no search.
    let plain = judge_on_text(attempt)?;
    if plain.verdict == Verdict::Accepted
        || Nearness::of(&plain).first_failing_case >= CASES_THAT_SHOW_A_CONVENTION
    {
        return Ok(plain);
    }
    let found = sweep::judge(attempt)?;
    let is_better =
        found.verdict == Verdict::Accepted || Nearness::of(&found) > Nearness::of(&plain);
    Ok(if is_better { found } else { plain })
}

/// The input is fixed, so only a flag or the grouping of a function's arguments can vary.
fn judge_on_text(attempt: &Attempt) -> Result<Judgement> {
    let plainest = Convention::plainest(attempt.answer);
    let mut nearest = attempt.judge(&plainest)?;
    if nearest.verdict == Verdict::NotJudged {
        return show_as_function_if_silent(attempt, nearest);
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
        tracing::debug!("fallback: judge again under {convention:?}");
        let judgement = trial.judge(&convention)?;
        if !judgement.verdict.is_rejection() {
            return Ok(judgement);
        }
        if Nearness::of(&judgement) > Nearness::of(&nearest) {
            nearest = judgement;
        }
    }
    match &nearest.convention {
        Some(convention) if settings.all && *convention != plainest => attempt.judge(convention),
        _ => Ok(nearest),
    }
}

/// With no puzzle, a source that prints nothing as a program is called as a function.
fn show_as_function_if_silent(attempt: &Attempt, as_program: Judgement) -> Result<Judgement> {
    let answer = attempt.answer;
    let is_silent = as_program
        .outputs
        .iter()
        .all(|shown| shown.output.is_empty());
    if answer.form == Form::Function
        || !answer.puzzle.is_no_puzzle()
        || !is_silent
        || !answer.language.is_probably_function(&answer.source.bytes)
    {
        return Ok(as_program);
    }
    let mut function = answer.clone();
    function.form = Form::Function;
    let as_function = judge_on_text(&Attempt {
        answer: &function,
        ..*attempt
    })?;
    let has_failed =
        |judgement: &Judgement| judgement.outputs.iter().any(|shown| shown.ending.is_some());
    let has_output = as_function
        .outputs
        .iter()
        .any(|shown| !shown.output.is_empty());
    let says_more =
        has_output || (as_function.verdict == Verdict::NotJudged && !has_failed(&as_program));
    Ok(if says_more { as_function } else { as_program })
}

/// The conventions that could mend what went wrong under the plainest one.
fn alternatives(attempt: &Attempt, judgement: &Judgement) -> Result<Vec<Convention>> {
    let answer = attempt.answer;
    let plainest = || Convention::plainest(answer);
    let mut conventions = Vec::new();
    if judgement.verdict.is_rejection() && answer.puzzle.rules.is_golf() {
        for flag in &answer.language.golf.also_try {
            conventions.push(Convention {
                added_flag: Some(flag.clone()),
                ..plainest()
            });
        }
    }
    if let Some(failure) = judgement.failures.first()
        && failure.is_unfit
    {
        let count = answer.puzzle.arguments.values_of(&failure.case)?.len();
        for currying in Currying::alternatives(count) {
            conventions.push(Convention {
                currying,
                ..plainest()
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
    gave_a_result: bool,
}

impl Nearness {
    fn of(judgement: &Judgement) -> Nearness {
        let Some(failure) = judgement.failures.first() else {
            return Nearness::default();
        };
        Nearness {
            was_built: true,
            first_failing_case: failure.index,
            took_its_arguments: !failure.is_unfit,
            gave_a_result: !failure.gave_nothing,
        }
    }
}
