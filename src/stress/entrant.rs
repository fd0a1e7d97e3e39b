//! Which answers take part, under which convention, and how much time each gets for an input.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use crate::answer::Answer;
use crate::convention::{Convention, Reading};
use crate::domain::{Domain, Size};
use crate::executor::Response;
use crate::judge::{Contestant, JudgeContext, Judgement, Settings, Verdict};
use crate::process::NEVER;
use crate::puzzle::{Case, Freedom};

/// With no stored cases, an answer's convention is found on this many of the domain's inputs.
const INPUTS_THAT_CHOOSE: usize = 8;
/// An answer is timed on this many of the longest stored inputs.
const CASES_TIMED: usize = 4;

/// What interpreters say when an answer needs more stack or memory than they give it.
const SIGNS_OF_EXHAUSTION: [&str; 8] = [
    "maximum recursion depth",
    "Maximum call stack",
    "stack level too deep",
    "stack overflow",
    "StackOverflow",
    "nested too deeply",
    "MemoryError",
    "Invalid string length",
];

/// A time limit, from what the slowest stored case took.
struct Allowance {
    least: Duration,
    factor: u32,
}

const WHILE_SEARCHING: Allowance = Allowance {
    least: Duration::from_millis(200),
    factor: 4,
};
const FOR_A_HANG: Allowance = Allowance {
    least: Duration::from_millis(1500),
    factor: 30,
};

/// An answer that passes the stored cases.
pub struct Entrant<'a> {
    pub contestant: Contestant<'a>,
    /// The convention that `run` finds. The contestant's may read its results more widely.
    pub stated_convention: Convention,
    /// Whether it crashes on a stored case, which golf rules forgave.
    pub crashes_by_design: bool,
    /// `None` where the puzzle's own limit holds, since the puzzle says which inputs there are.
    slowest_stored: Option<Duration>,
    has_chosen_time_limit: bool,
    /// The sizes of inputs that took too much. Larger ones are spared it.
    too_hard: Mutex<Vec<Size>>,
    /// The largest input of one number on which it ended in time, and not in an error.
    largest_managed: AtomicU64,
}

/// Whether an answer takes part.
pub enum Admission<'a> {
    Admitted(Box<Entrant<'a>>),
    Rejected(Box<Judgement>),
}

impl<'a> Entrant<'a> {
    pub fn admit(
        answer: &'a Answer,
        domain: &Domain,
        settings: &'a Settings,
    ) -> Result<Admission<'a>> {
        let puzzle = &answer.puzzle;
        puzzle.prepare()?;
        let mut cases: Vec<Case> = puzzle.stored_cases().cloned().collect();
        let has_stored_cases = !cases.is_empty();
        if !has_stored_cases {
            let first_inputs = domain
                .inputs(settings.sampling.seed)
                .take(INPUTS_THAT_CHOOSE);
            cases = first_inputs.collect::<Result<_>>()?;
        }
        let judgement = judge(answer, settings, &cases)?;
        // An answer that fails one of the domain's inputs is what the search is there to show.
        let can_run = judgement.verdict != Verdict::CompileError && !has_stored_cases;
        let convention = match &judgement.convention {
            Some(convention) if can_run || !judgement.verdict.is_rejection() => convention.clone(),
            _ => return Ok(Admission::Rejected(Box::new(judgement))),
        };
        let stated_convention = convention.clone();
        let convention = with_widest_reading(answer, settings, &cases, convention)?;
        cases.extend(puzzle.generate(settings.sampling)?);
        let contestant = Contestant::build(answer, settings, convention, &cases, NEVER)?;
        let slowest_stored = domain.is_guessed().then(|| slowest(&contestant, cases));
        Ok(Admission::Admitted(Box::new(Entrant {
            slowest_stored: slowest_stored.transpose()?,
            contestant,
            stated_convention,
            crashes_by_design: judgement.forgiven.is_some(),
            has_chosen_time_limit: settings.time_limit.is_some(),
            too_hard: Mutex::default(),
            largest_managed: AtomicU64::new(0),
        })))
    }

    pub(super) fn time_while_searching(&self) -> Option<Duration> {
        self.allow(&WHILE_SEARCHING)
    }

    /// An answer that takes longer than this on a small input is taken to hang.
    pub(super) fn time_for_a_hang(&self) -> Option<Duration> {
        if self.has_chosen_time_limit {
            return None;
        }
        self.allow(&FOR_A_HANG)
    }

    fn allow(&self, allowance: &Allowance) -> Option<Duration> {
        Some(allowance.least + self.slowest_stored? * allowance.factor)
    }

    /// Whether it ran out of stack or memory by its interpreter's own account. Some answers do so
    /// on purpose: to mean false, or to stop once they have printed.
    pub(super) fn is_exhausted(&self, response: &Response) -> bool {
        let execution = &response.execution;
        let is_meant = self.contestant.convention.reading.reads_errors()
            || (self.crashes_by_design && !execution.stdout.is_empty());
        let is_said = |sign: &&str| execution.stderr.contains(sign);
        response.is_error() && !is_meant && SIGNS_OF_EXHAUSTION.iter().any(is_said)
    }

    pub(super) fn note_managed(&self, size: &Size) {
        let number = size.sole_number().unwrap_or_default();
        self.largest_managed.fetch_max(number as u64, Relaxed);
    }

    /// Whether the input is one number, and the answer has coped with a larger one.
    pub(super) fn has_managed_more_than(&self, size: &Size) -> bool {
        let largest = self.largest_managed.load(Relaxed) as f64;
        size.sole_number().is_some_and(|number| number < largest)
    }

    pub(super) fn is_spared(&self, size: &Size) -> bool {
        let too_hard = self.too_hard.lock().expect("no holder panics");
        too_hard.iter().any(|hard| hard.fits_in(size))
    }

    pub(super) fn spare_from(&self, size: &Size) {
        let mut too_hard = self.too_hard.lock().expect("no holder panics");
        too_hard.push(size.clone());
    }
}

fn judge(answer: &Answer, settings: &Settings, cases: &[Case]) -> Result<Judgement> {
    let solved = cases
        .iter()
        .map(|case| answer.puzzle.with_expected(case.clone()));
    let context = JudgeContext {
        settings,
        observer: &|_| {},
        stop: NEVER,
    };
    context.on(answer, &solved.collect::<Result<Vec<_>>>()?)
}

/// An answer that gives 1 and 0 for the stored cases of a decision may well give 2 for another.
/// So it is read as truthy or falsy, if it passes that way too.
pub fn with_widest_reading(
    answer: &Answer,
    settings: &Settings,
    cases: &[Case],
    convention: Convention,
) -> Result<Convention> {
    let is_decision = |case: &Case| {
        case.values
            .as_ref()
            .is_some_and(|values| values.decision().is_some())
    };
    let swaps: &[bool] = match convention.reading {
        _ if answer.puzzle.freedom != Freedom::InputAndResult => &[],
        _ if !cases.iter().all(is_decision) => &[],
        Reading::Value => &[false],
        Reading::Fixed { .. } => &[false, true],
        _ => &[],
    };
    for &swapped in swaps {
        let mut wider = convention.clone();
        wider.reading = Reading::Truthy { swapped };
        let settings = Settings {
            convention: Some(wider.clone()),
            ..settings.clone()
        };
        if judge(answer, &settings, cases)?.verdict == Verdict::Accepted {
            return Ok(wider);
        }
    }
    Ok(convention)
}

fn slowest(contestant: &Contestant, mut cases: Vec<Case>) -> Result<Duration> {
    cases.sort_by_cached_key(|case| case.input.read().map_or(0, |input| input.len()));
    let mut executor = contestant.executor()?;
    let mut slowest = Duration::ZERO;
    for case in cases.iter().rev().take(CASES_TIMED) {
        let response = executor.execute(&contestant.invocation(case, None)?, NEVER)?;
        slowest = slowest.max(response.execution.cpu);
    }
    Ok(slowest)
}
