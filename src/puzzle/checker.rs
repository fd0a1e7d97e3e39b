//! What judges an output where many are right.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::builtin::{Check, Native};
use super::{Case, Fault, Helper};
use crate::process::{End, Execution, NEVER, OUTPUT_LIMIT};
use crate::program::Invocation;
use crate::text;

const RULE: &str = "checker";
/// It holds the path of a file with the answer's source.
const SOURCE_VARIABLE: &str = "GOLFCHECK_SOURCE";
const REASON_LINES: usize = 10;
const REASON_CHARACTERS: usize = 600;

/// How testlib starts its message for a partial score. A score of 0 exits with 0.
const TESTLIB_PARTIAL: &str = "partially correct (";
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;
const KATTIS_MESSAGES: [&str; 2] = ["judgemessage.txt", "judgeerror.txt"];

/// How a checker program is called, and how it answers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `checker INPUT OUTPUT ANSWER`: 0 accepts, 1 and 2 reject, standard error says why.
    #[default]
    Testlib,
    /// `checker INPUT ANSWER FEEDBACK/ < OUTPUT`: 42 accepts, 43 rejects, a file says why.
    Kattis,
}

/// A judge of outputs that takes the place of a comparison.
#[derive(Debug)]
pub enum Checker {
    Native {
        puzzle: &'static Native,
        check: Check,
    },
    Program {
        helper: Box<Helper>,
        protocol: Protocol,
    },
}

/// The error of a checker program that gave no verdict on an output.
#[derive(Debug)]
pub struct CheckerFailed(String);

impl fmt::Display for CheckerFailed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CheckerFailed {}

/// One run of a checker program.
struct CheckerRun {
    execution: Execution,
    /// What a Kattis validator wrote to its feedback files.
    feedback: String,
}

impl Checker {
    pub fn helper(&self) -> Option<&Helper> {
        match self {
            Checker::Native { .. } => None,
            Checker::Program { helper, .. } => Some(helper),
        }
    }

    /// `expected` is called only if the checker wants the expected output.
    pub fn check<'a>(
        &self,
        case: &Case,
        output: &[u8],
        source: &[u8],
        expected: impl FnOnce() -> Result<Option<Cow<'a, [u8]>>>,
    ) -> Result<Vec<Fault>> {
        match self {
            Checker::Native { puzzle, check } => {
                Ok(check(&puzzle.parse(&case.input.read()?)?, output))
            }
            Checker::Program { helper, protocol } => {
                let expected = expected()?.unwrap_or_default();
                let run = run(helper, *protocol, case, output, source, &expected)?;
                Ok(read_verdict(helper, *protocol, &run)?.into_iter().collect())
            }
        }
    }
}

fn run(
    helper: &Helper,
    protocol: Protocol,
    case: &Case,
    output: &[u8],
    source: &[u8],
    expected: &[u8],
) -> Result<CheckerRun> {
    let program = helper.program()?;
    let sandbox = program.sandbox()?;
    let save = |name: &str, bytes: &[u8]| -> Result<OsString> {
        let path = sandbox.path().join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path.into())
    };
    let feedback_folder = sandbox.path().join("feedback/");
    let input_file = save("input", &case.input.read()?)?;
    let answer_file = save("answer", expected)?;
    let mut invocation = Invocation::without_input(helper.limits);
    match protocol {
        Protocol::Testlib => {
            invocation.arguments = vec![input_file, save("output", output)?, answer_file]
        }
        Protocol::Kattis => {
            fs::create_dir(&feedback_folder)?;
            invocation.arguments = vec![input_file, answer_file, feedback_folder.clone().into()];
            invocation
                .arguments
                .extend(case.validator_arguments.iter().map(OsString::from));
            invocation.stdin = output.to_vec();
        }
    }
    let mut command = program.command(&invocation);
    command
        .env
        .push((SOURCE_VARIABLE.into(), save("source", source)?));
    let read = || read_feedback(&feedback_folder);
    let (mut execution, feedback) =
        sandbox.run_then(&command, &invocation.stdin, &helper.limits, NEVER, read)?;
    execution.stderr = program.hide_folder(execution.stderr);
    Ok(CheckerRun {
        execution,
        feedback,
    })
}

fn read_feedback(folder: &Path) -> String {
    let mut feedback = String::new();
    for path in KATTIS_MESSAGES.map(|name| folder.join(name)) {
        // Anything but a plain file could block the read.
        if path.is_file()
            && let Ok(bytes) = text::read_file(&path, OUTPUT_LIMIT)
        {
            feedback += &text::lossy(&bytes);
        }
    }
    feedback
}

fn read_verdict(
    helper: &Helper,
    protocol: Protocol,
    run: &CheckerRun,
) -> Result<Option<Fault>, CheckerFailed> {
    let CheckerRun {
        execution,
        feedback,
    } = run;
    let stderr = execution.stderr.trim();
    // Many runtimes end with 1 or 2 after an uncaught error, just as a rejection does.
    let has_crashed = helper
        .language
        .crash
        .as_ref()
        .is_some_and(|sign| stderr.lines().any(|line| sign.matches_start(line)));
    let is_partial = stderr.lines().any(|line| line.starts_with(TESTLIB_PARTIAL));
    let reason = match (protocol, execution.end) {
        (Protocol::Testlib, End::Exit(_)) if is_partial => stderr,
        (Protocol::Testlib, End::Exit(0)) | (Protocol::Kattis, End::Exit(KATTIS_ACCEPTED)) => {
            return Ok(None);
        }
        (Protocol::Testlib, End::Exit(1 | 2)) if !has_crashed => stderr,
        (Protocol::Kattis, End::Exit(KATTIS_REJECTED)) => feedback.trim(),
        (_, end) => {
            return Err(CheckerFailed(helper.explain_failure(
                &end.to_string(),
                execution,
                feedback,
            )));
        }
    };
    if reason.is_empty() {
        return Ok(Some(Fault::new(RULE, "the checker rejects the output")));
    }
    let lines: Vec<&str> = reason.lines().take(REASON_LINES).collect();
    Ok(Some(Fault::new(
        RULE,
        text::shorten(&lines.join("\n"), REASON_CHARACTERS),
    )))
}
