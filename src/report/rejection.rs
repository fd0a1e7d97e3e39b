//! Why an answer was rejected, on one screen.

use super::quote::{Extent, quote};
use super::{AnswerReport, BAD, BOLD, MARGIN, fault, note, paint, visible};
use crate::judge::{Failure, Verdict};
use crate::puzzle::Puzzle;
use crate::text;

const COMPILER_MESSAGE: Extent = Extent {
    lines: 20,
    columns: 160,
};
const INPUT: Extent = Extent {
    lines: 5,
    columns: 100,
};
const MOST_LISTED_FAILURES: usize = 20;

pub fn explain(report: &AnswerReport) -> String {
    let AnswerReport {
        answer, judgement, ..
    } = report;
    let verdict = paint(BAD, judgement.verdict);
    let path = paint(BOLD, visible(&answer.path.to_string_lossy()));
    let mut text = format!("{verdict}: {path}");
    if let Some(failure) = judgement.failures.first() {
        text += &explain_failure(failure, judgement.outputs.is_empty());
    } else {
        let message = judgement.message.as_deref().unwrap_or_default();
        text += &format!("\n{}", quote(message.trim_end(), COMPILER_MESSAGE));
    }
    if judgement.failures.len() > 1 {
        text += &summary(&judgement.failures, &answer.puzzle);
    }
    if let Some(convention) = report.chosen_convention()
        && judgement.verdict != Verdict::CompileError
    {
        text += &note(&format!(
            "no convention passes, and this one came nearest: {convention}"
        ));
    }
    text.extend(judgement.notes.iter().map(|message| note(message)));
    if let Some(command) = &report.repeat {
        text += &format!("{}: {}\n", paint(MARGIN, "repeat"), visible(command));
    }
    text
}

/// For a chosen input, standard error has been shown with the output.
fn explain_failure(failure: &Failure, shows_stderr: bool) -> String {
    let mut text = name_case(failure);
    if let Some(message) = &failure.message {
        text += &format!(
            "{}: {}\n",
            paint(BAD, "error"),
            paint(BOLD, visible(message))
        );
    }
    text += &fault::all(&failure.faults);
    if shows_stderr && !failure.stderr.is_empty() {
        text += "standard error ends with:\n";
        text += &quote(&failure.stderr, Extent::WHOLE);
    }
    text
}

fn name_case(failure: &Failure) -> String {
    if failure.is_in_source {
        return "\n".to_owned();
    }
    if let Some(typed) = &failure.case.typed_input {
        return format!(", on input {}\n", paint(BOLD, visible(typed)));
    }
    if let Some(term) = failure
        .case
        .values
        .as_ref()
        .and_then(|values| values.term.as_ref())
    {
        return format!(
            ", on term {} of the sequence\n",
            paint(BOLD, term.index + 1)
        );
    }
    let name = paint(BOLD, visible(&failure.case.name));
    let input = failure.input();
    if input.is_empty() {
        return format!(", on case {name}, with no input\n");
    }
    format!(", on case {name}, with input:\n{}", quote(&input, INPUT))
}

/// For each verdict, the cases that got it.
fn summary(failures: &[Failure], puzzle: &Puzzle) -> String {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for failure in failures {
        if !verdicts.contains(&failure.verdict) {
            verdicts.push(failure.verdict);
        }
    }
    let mut text = String::new();
    for verdict in verdicts {
        let cases = failures
            .iter()
            .filter(|failure| failure.verdict == verdict)
            .map(|failure| &failure.case);
        let labels: Vec<String> = cases
            .map(|case| case.typed_input.as_ref().unwrap_or(&case.name).clone())
            .collect();
        let count = text::count(labels.len(), "case");
        let lead = puzzle
            .sole_parameter()
            .map(|name| format!("{name} = "))
            .unwrap_or_default();
        text += &format!(
            "{} on {count}: {lead}{}\n",
            paint(BAD, verdict),
            visible(&list(labels))
        );
    }
    text
}

/// The first few labels, with numbers in a row written as a range.
fn list(mut labels: Vec<String>) -> String {
    let numbers: Option<Vec<i64>> = labels.iter().map(|label| label.parse().ok()).collect();
    if let Some(mut numbers) = numbers {
        numbers.sort_unstable();
        let runs = numbers.chunk_by(|left, right| left.checked_add(1) == Some(*right));
        labels = runs.map(range).collect();
    }
    if labels.len() > MOST_LISTED_FAILURES {
        labels.truncate(MOST_LISTED_FAILURES);
        labels.push("…".to_owned());
    }
    labels.join(", ")
}

fn range(run: &[i64]) -> String {
    match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    }
}
