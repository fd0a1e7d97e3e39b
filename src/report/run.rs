//! The report of `run`: what went wrong with each answer, then one table.

use std::cmp::Ordering;
use std::collections::HashSet;

use anstyle::Style;

use super::quote::{Extent, quote};
use super::score::{self, ScoredAnswer};
use super::table::{Table, TableCell};
use super::{AnswerReport, BAD, BOLD, DIM, GOOD, WARNING, note, paint, rejection, visible};
use crate::answer::Answer;
use crate::judge::{CaseOutput, Judgement, Verdict};
use crate::text;

const RIGHT_OUTPUT: Extent = Extent {
    lines: 400,
    columns: 600,
};
/// Less is shown of a wrong output, since its faults come after it.
const WRONG_OUTPUT: Extent = Extent {
    lines: 12,
    columns: 100,
};

/// What the answer printed for chosen inputs, and why it was rejected. Often nothing.
pub fn details(report: &AnswerReport) -> String {
    let outputs = report.judgement.outputs.iter();
    let mut text: String = outputs
        .map(|output| show_output(&report.answer, output))
        .collect();
    if !matches!(
        report.judgement.verdict,
        Verdict::Accepted | Verdict::Skipped
    ) {
        text += &rejection::explain(report);
        text.push('\n');
    }
    text
}

fn show_output(answer: &Answer, shown: &CaseOutput) -> String {
    let path = visible(&answer.path.to_string_lossy());
    let what = if shown.output.is_empty() {
        "no output"
    } else {
        "output"
    };
    let case = if shown.case.name.is_empty() {
        "no input"
    } else {
        &shown.case.name
    };
    let extent = if shown.passed {
        RIGHT_OUTPUT
    } else {
        WRONG_OUTPUT
    };
    let quoted = quote(&text::lossy(&shown.output), extent);
    format!(
        "{what} of {path} for {}\n{quoted}\n",
        paint(BOLD, visible(case))
    )
}

pub fn table(reports: &[AnswerReport]) -> String {
    let mut table = Table::new(&[
        "puzzle", "language", ">bytes", "verdict", ">passed", ">time", "answer",
    ]);
    for AnswerReport {
        answer, judgement, ..
    } in reports
    {
        let mut passed = String::new();
        let mut time = String::new();
        if judgement.verdict != Verdict::Skipped {
            passed = format!("{}/{}", judgement.passed, judgement.cases);
            time = format!("{:.2} s", judgement.elapsed.as_secs_f64());
        }
        table.row([
            TableCell::plain(&answer.puzzle.name),
            TableCell::plain(&answer.language.name),
            TableCell::styled(BOLD, judgement.bytes),
            TableCell::styled(style(judgement.verdict), judgement.verdict),
            TableCell::plain(passed),
            TableCell::plain(time),
            TableCell::styled(DIM, answer.path.display()),
        ]);
    }
    let scored: Vec<ScoredAnswer> = reports
        .iter()
        .map(|report| ScoredAnswer::of(&report.answer))
        .collect();
    let mut text = table.render() + &score::notes(&scored);
    let mut seen = HashSet::new();
    for message in reports.iter().flat_map(notes_under_table) {
        if seen.insert(message.clone()) {
            text += &note(&message);
        }
    }
    text
}

/// The notes of a rejected answer stand with its explanation, and are not among these.
fn notes_under_table(report: &AnswerReport) -> Vec<String> {
    let judgement = &report.judgement;
    let mut notes = Vec::new();
    match (judgement.verdict, &judgement.message) {
        (Verdict::Skipped, Some(why)) => notes.push(format!(
            "{} is skipped: {why}",
            report.answer.language.title
        )),
        (Verdict::Accepted, _) => notes.extend(judgement.notes.clone()),
        _ => {}
    }
    if !judgement.complete {
        notes.push("only the chosen inputs were run, and not the whole corpus".to_owned());
    }
    notes
}

/// For `--watch`: the score against the best accepted one so far.
pub fn against_best(judgement: &Judgement, best: Option<usize>) -> String {
    let bytes = judgement.bytes;
    let size = text::count(bytes, "byte");
    let counts = judgement.verdict == Verdict::Accepted && judgement.complete;
    let Some(best) = best else {
        let standing = if counts {
            "the best so far"
        } else {
            "and none accepted yet"
        };
        return format!("{size}, {standing}\n\n");
    };
    let change = match bytes.cmp(&best) {
        Ordering::Less if counts => paint(GOOD, format_args!("-{}", best - bytes)),
        Ordering::Less => paint(DIM, format_args!("-{}", best - bytes)),
        Ordering::Equal => "+0".to_owned(),
        Ordering::Greater => paint(WARNING, format_args!("+{}", bytes - best)),
    };
    let record = if counts && bytes < best {
        ": a new best"
    } else {
        ""
    };
    format!("{size}, {change} against the best accepted ({best}){record}\n\n")
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Skipped => WARNING,
        _ => BAD,
    }
}
