//! What judging an answer comes to.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::convention::Convention;
use crate::puzzle::{Case, Fault};
use crate::text;

/// How an answer, or one of its cases, was judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Every case passed.
    Accepted,
    /// The output is wrong, or the function fails when it is called again.
    WrongAnswer,
    /// The source does not compile or parse, or holds no function.
    CompileError,
    /// The answer crashed.
    RuntimeError,
    /// It used too much CPU time, or waited too long.
    TimeLimit,
    /// One of its processes grew too large.
    MemoryLimit,
    /// It wrote too much to one stream or file.
    OutputLimit,
    /// It was found in a folder, and its toolchain is not installed.
    Skipped,
    /// It ran on a chosen input for which no right output is known.
    NotJudged,
}

impl Verdict {
    pub(crate) fn is_exceeded_limit(self) -> bool {
        matches!(
            self,
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
        )
    }

    pub(crate) fn is_rejection(self) -> bool {
        !matches!(
            self,
            Verdict::Accepted | Verdict::Skipped | Verdict::NotJudged
        )
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::CompileError => "compile-error",
            Verdict::RuntimeError => "runtime-error",
            Verdict::TimeLimit => "time-limit",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::OutputLimit => "output-limit",
            Verdict::Skipped => "skipped",
            Verdict::NotJudged => "not-judged",
        })
    }
}

/// The result for one answer.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Judgement {
    /// That of the first failing case, in the corpus's order.
    pub verdict: Verdict,
    /// The answer's score.
    pub bytes: usize,
    /// How many cases there are.
    pub cases: usize,
    /// The cases before the first failure, or all that passed where judging went on after it.
    pub passed: usize,
    /// The first failing case, or all of them where judging went on.
    pub failures: Vec<Failure>,
    /// What the compiler said, or why the answer was skipped.
    pub message: Option<String>,
    /// Likely causes, and what to try.
    pub notes: Vec<String>,
    /// Whether the whole corpus was run, and not only chosen inputs.
    pub(crate) complete: bool,
    pub(crate) elapsed: Duration,
    /// What the answer printed for chosen inputs.
    pub(crate) outputs: Vec<CaseOutput>,
    /// The convention that passed, or else the one that came nearest. `None` if none was tried.
    pub(crate) convention: Option<Convention>,
    /// The first crash that golf rules forgave.
    pub(crate) forgiven: Option<String>,
}

/// One failing case.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Failure {
    /// How it failed.
    pub verdict: Verdict,
    /// What is wrong with the output, where that was looked at.
    pub faults: Vec<Fault>,
    /// What happened, where the faults do not tell it all.
    pub message: Option<String>,
    /// The end of standard error.
    pub stderr: String,
    pub(crate) case: Case,
    /// The case's place among those that were run.
    pub(crate) index: usize,
    /// Trouble of the machine that may be the real cause.
    pub(crate) interference: Option<String>,
    /// Whether a function did not take its arguments as they were grouped.
    pub(crate) is_unfit: bool,
    /// Whether the case passes when it is the first call, so that running it alone shows nothing.
    pub(crate) needs_other_cases: bool,
    pub(crate) printed_nothing: bool,
    /// Whether it neither printed nor returned anything.
    pub(crate) gave_nothing: bool,
    /// Whether the fault is in the source, so that the case was not even run.
    pub(crate) is_in_source: bool,
}

/// What an answer printed or returned for a case that the user chose.
#[derive(Debug, Clone)]
pub struct CaseOutput {
    pub case: Case,
    pub output: Vec<u8>,
    /// Whether `output` is only the start.
    pub is_cut: bool,
    pub passed: bool,
    /// The start and the end of standard error.
    pub stderr: String,
    /// How a run that was not judged ended, if that was not well.
    pub ending: Option<String>,
}

impl Judgement {
    pub(crate) fn without_cases(verdict: Verdict, bytes: usize) -> Judgement {
        Judgement {
            verdict,
            bytes,
            cases: 0,
            passed: 0,
            failures: Vec::new(),
            message: None,
            notes: Vec::new(),
            complete: true,
            elapsed: Duration::ZERO,
            outputs: Vec::new(),
            convention: None,
            forgiven: None,
        }
    }

    pub(super) fn into_compile_error(self, message: String) -> Judgement {
        Judgement {
            verdict: Verdict::CompileError,
            message: Some(message),
            ..self
        }
    }
}

impl Failure {
    pub(super) fn new(verdict: Verdict, case: &Case) -> Failure {
        Failure {
            verdict,
            faults: Vec::new(),
            message: None,
            stderr: String::new(),
            case: case.clone(),
            index: 0,
            interference: None,
            is_unfit: false,
            needs_other_cases: false,
            printed_nothing: false,
            gave_nothing: false,
            is_in_source: false,
        }
    }

    /// The input of the case.
    pub fn input(&self) -> String {
        text::lossy(&self.case.input.read().unwrap_or_default())
    }

    /// Puts `cause` before what the message says already.
    pub(super) fn add_cause(&mut self, cause: &str) {
        self.message = Some(match &self.message {
            Some(message) => format!("{cause} ({message})"),
            None => cause.to_owned(),
        });
    }
}
