//! The report of `run`: what went wrong with each answer, then one table.

use std::cmp::Ordering;

use anstyle::Style;

use super::table::{Table, plain};
use super::{BAD, BOLD, DIM, GOOD, WARNING, failure, note, paint, score, visible};
use crate::answer::Answer;
use crate::judge::{Judgement, Printed, Verdict};
use crate::text;

/// How many lines of a right output are shown, and of a wrong one, whose faults come after it.
const PRINTED_LINES: (usize, usize) = (400, 12);

pub struct AnswerReport {
    pub answer: Answer,
    pub judgement: Judgement,
    pub flags: Vec<String>,
    /// The command that shows the failure again.
    pub repeat: Option<String>,
}

/// What the answer printed for chosen inputs, and why it was rejected. Often nothing.
pub fn details(judged: &AnswerReport) -> String {
    let printed = |Printed {
                       case,
                       output,
                       passed,
                   }: &Printed| {
        let path = visible(&judged.answer.path.to_string_lossy());
        let lines = if *passed {
            PRINTED_LINES.0
        } else {
            PRINTED_LINES.1
        };
        let what = if output.is_empty() {
            "no output"
        } else {
            "output"
        };
        let input = if case.name.is_empty() {
            "no input".into()
        } else {
            visible(&case.name)
        };
        let quoted = failure::quote(&text::lossy(output), lines, if *passed { 600 } else { 100 });
        format!("{what} of {path} for {}\n{quoted}\n", paint(BOLD, input))
    };
    let mut report: String = judged.judgement.printed.iter().map(printed).collect();
    if !matches!(
        judged.judgement.verdict,
        Verdict::Accepted | Verdict::Skipped
    ) {
        report += &(failure::explain(judged) + "\n");
    }
    report
}

pub fn table(all: &[AnswerReport]) -> String {
    let mut table = Table::new(&[
        "puzzle", "language", ">bytes", "verdict", ">passed", ">time", "answer",
    ]);
    let mut notes = Vec::new();
    for AnswerReport {
        answer, judgement, ..
    } in all
    {
        let unless_skipped = |text: String| {
            if judgement.verdict == Verdict::Skipped {
                String::new()
            } else {
                text
            }
        };
        table.row([
            plain(&answer.puzzle.name),
            plain(&answer.language.name),
            (BOLD, judgement.bytes.to_string()),
            (style(judgement.verdict), judgement.verdict.to_string()),
            plain(unless_skipped(format!(
                "{}/{}",
                judgement.passed, judgement.cases
            ))),
            plain(unless_skipped(format!(
                "{:.2} s",
                judgement.elapsed.as_secs_f64()
            ))),
            (DIM, answer.path.to_string_lossy().into_owned()),
        ]);
        match (judgement.verdict, &judgement.message) {
            (Verdict::Skipped, Some(why)) => {
                notes.push(format!("{} is skipped: {why}", answer.language.title))
            }
            (Verdict::Accepted, _) => notes.extend(judgement.notes.clone()),
            _ => {}
        }
        if !judgement.complete {
            notes.push("only the chosen inputs were run, and not the whole corpus".to_owned());
        }
    }
    let mut seen = std::collections::HashSet::new();
    notes.retain(|message| seen.insert(message.clone()));
    let sources = all.iter().map(|AnswerReport { answer: it, .. }| {
        (&*it.path, &it.source, it.score(), Some(&*it.language))
    });
    table.render()
        + &score::notes(sources)
        + &notes
            .iter()
            .map(|message| note(message))
            .collect::<String>()
}

/// For `--watch`: the score against the best accepted one so far.
pub fn against_best(judgement: &Judgement, best: Option<usize>) -> String {
    let bytes = judgement.bytes;
    let counts = judgement.verdict == Verdict::Accepted && judgement.complete;
    let Some(best) = best else {
        let standing = if counts {
            "the best so far"
        } else {
            "and none accepted yet"
        };
        return format!("{}, {standing}\n\n", text::count(bytes, "byte"));
    };
    let change = match bytes.cmp(&best) {
        Ordering::Less => paint(
            if counts { GOOD } else { DIM },
            format_args!("-{}", best - bytes),
        ),
        Ordering::Equal => "+0".to_owned(),
        Ordering::Greater => paint(WARNING, format_args!("+{}", bytes - best)),
    };
    let record = if counts && bytes < best {
        ": a new best"
    } else {
        ""
    };
    format!(
        "{}, {change} against the best accepted ({best}){record}\n\n",
        text::count(bytes, "byte")
    )
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Skipped => WARNING,
        _ => BAD,
    }
}
