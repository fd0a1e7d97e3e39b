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
    if report.judgement.verdict.is_rejection() {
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
    let mut text = format!(
        "{what} of {path} for {}\n{quoted}",
        paint(BOLD, visible(case))
    );
    if !shown.stderr.is_empty() {
        text += &format!("standard error\n{}", quote(&shown.stderr, RIGHT_OUTPUT));
    }
    if let Some(ending) = &shown.ending {
        text += &note(ending);
    }
    text + "\n"
}

/// Each puzzle's answers together, with the accepted ones first and the shortest at the top.
fn ranked(reports: &[AnswerReport]) -> Vec<&AnswerReport> {
    let mut ranked: Vec<&AnswerReport> = reports.iter().collect();
    ranked.sort_by_key(|report| {
        let judgement = &report.judgement;
        (
            &report.answer.puzzle.name,
            judgement.verdict != Verdict::Accepted,
            judgement.bytes,
        )
    });
    ranked
}

pub fn table(reports: &[AnswerReport]) -> String {
    let mut table = Table::new(&[
        "puzzle", "language", ">bytes", "verdict", ">passed", ">time", "answer",
    ]);
    for AnswerReport {
        answer, judgement, ..
    } in ranked(reports)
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
    for message in ranked(reports).into_iter().flat_map(notes_under_table) {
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
        (Verdict::Accepted | Verdict::NotJudged, _) => {
            let path = report.answer.path.display();
            notes.extend(
                report
                    .chosen_convention()
                    .map(|convention| format!("{path}: {convention}")),
            );
            notes.extend(judgement.notes.clone());
        }
        _ => {}
    }
    if judgement.verdict == Verdict::NotJudged {
        notes.push(
            "the output is not judged, since no right one is known for this input".to_owned(),
        );
    } else if !judgement.complete {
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
        return format!("{size}, {standing}\n");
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
    format!("{size}, {change} against the best accepted ({best}){record}\n")
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Skipped | Verdict::NotJudged => WARNING,
        _ => BAD,
    }
}
