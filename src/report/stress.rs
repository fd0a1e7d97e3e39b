//! What `stress` assumed, and what it found.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::json::document;
use super::quote::{Extent, quote};
use super::table::{Table, TableCell};
use super::{BAD, BOLD, GOOD, note, paint, visible};
use crate::domain::Domain;
use crate::pasted::{write_input, write_value};
use crate::puzzle::{Case, Puzzle};
use crate::stress::{AnswerResult, Basis, Disagreement, Ending, Findings};
use crate::text;

/// A longer result, or one of several lines, is shown below the table and not in it.
const LONGEST_IN_TABLE: usize = 120;
const LONGEST_DOMAIN: usize = 400;
const QUOTED: Extent = Extent {
    lines: 20,
    columns: 400,
};

/// An answer that took no part.
pub struct LeftOut {
    pub path: PathBuf,
    pub reason: String,
}

/// All that is told at the end of a search.
pub struct StressReport<'a> {
    pub domain: &'a Domain<'a>,
    pub findings: &'a Findings,
    /// For each disagreement, its case in the layout of the puzzle's file, if it can be written so.
    pub pastes: Vec<Option<String>>,
    pub left_out: &'a [LeftOut],
}

/// What is told before the search starts.
pub fn opening(domain: &Domain, puzzle: &Puzzle, answers: usize) -> String {
    let heading = if domain.is_guessed() {
        "assumed inputs"
    } else {
        "inputs"
    };
    let described = visible(&text::shorten(&domain.describe(), LONGEST_DOMAIN));
    let mut report = format!("{}: {described}\n", paint(BOLD, heading));
    if answers == 1 && !puzzle.judges_any_input() {
        report += &note(
            "one answer alone can only be caught crashing or hanging; add others to compare it with",
        );
    }
    report
}

impl StressReport<'_> {
    pub fn text(&self) -> String {
        let mut report = String::new();
        for (disagreement, paste) in self.findings.disagreements.iter().zip(&self.pastes) {
            report += &details(disagreement, paste.as_deref());
        }
        report += &self.summary();
        for message in self.notes() {
            report += &note(&message);
        }
        report
    }

    fn summary(&self) -> String {
        let findings = self.findings;
        let found = match findings.disagreements.len() {
            0 => paint(GOOD, "no disagreement"),
            count => paint(BAD, text::count(count, "disagreement")),
        };
        let ending = match findings.ending {
            Ending::OutOfInputs if self.domain.is_small() => ", which is all of them",
            Ending::OutOfInputs => ", and no more could be made",
            Ending::Interrupted => ", until Ctrl-C",
            Ending::OutOfTime | Ending::Found => "",
        };
        let tried = text::count(findings.tried, "new input");
        let seconds = findings.elapsed.as_secs_f64();
        format!("\n{found} in {tried}{ending} ({seconds:.1} s)\n")
    }

    fn notes(&self) -> Vec<String> {
        let passed_over = self.findings.passed_over;
        let counted = [
            (
                passed_over.too_large,
                "the results differ, but are too large for types that hold every stored case",
            ),
            (
                passed_over.too_hard,
                "an answer was excused, since it needs too much time, memory or stack at that size",
            ),
            (
                passed_over.without_result,
                "there was no result to compare with",
            ),
            (
                passed_over.unconfirmed,
                "a disagreement did not show again in new processes",
            ),
        ];
        let mut notes = Vec::new();
        for (count, reason) in counted.into_iter().filter(|(count, _)| *count > 0) {
            notes.push(format!("on {}, {reason}", text::count(count, "input")));
        }
        if self.domain.is_guessed() && !self.findings.disagreements.is_empty() {
            notes.push(
                "a disagreement is no verdict: its input may lie outside the challenge".to_owned(),
            );
        }
        notes
    }

    pub fn json(&self) -> String {
        let findings = self.findings;
        let pairs = findings.disagreements.iter().zip(&self.pastes);
        let disagreements: Value = pairs
            .map(|(found, paste)| as_json(found, paste.as_deref()))
            .collect();
        let left_out = |answer: &LeftOut| json!({"path": answer.path.to_string_lossy(), "reason": answer.reason});
        let ending = match findings.ending {
            Ending::OutOfTime => "budget",
            Ending::OutOfInputs => "inputs",
            Ending::Found => "found",
            Ending::Interrupted => "interrupt",
        };
        document(&json!({
            "tried": findings.tried,
            "disagreements": disagreements,
            "domain": self.domain.describe(),
            "assumed": self.domain.is_guessed(),
            "ended_by": ending,
            "seconds": findings.elapsed.as_millis() as f64 / 1000.0,
            "left_out": self.left_out.iter().map(left_out).collect::<Value>(),
            "notes": self.notes(),
        }))
    }
}

fn as_json(disagreement: &Disagreement, paste: Option<&str>) -> Value {
    let path = |result: &AnswerResult| result.path.to_string_lossy().into_owned();
    let entry =
        |result| json!({"path": path(result), "result": result.shown, "faults": result.faults});
    let suspects = disagreement
        .results
        .iter()
        .filter(|result| result.is_suspect);
    let basis = match disagreement.basis {
        Basis::Puzzle => Some("puzzle"),
        Basis::Majority => Some("majority"),
        Basis::Alone => Some("failure"),
        Basis::NoMajority => None,
    };
    json!({
        "input": input(&disagreement.case),
        "suspects": suspects.map(path).collect::<Value>(),
        "results": disagreement.results.iter().map(entry).collect::<Value>(),
        "decided_by": basis,
        "expected": expected(disagreement),
        "paste": paste,
    })
}

/// As in a file of tests, or as `--input` takes it.
fn input(case: &Case) -> String {
    match (&case.typed_input, &case.values) {
        (Some(typed), _) => typed.clone(),
        (None, Some(values)) => write_input(&values.arguments),
        (None, None) => text::lossy(text::without_final_newline(
            &case.input.read().unwrap_or_default(),
        )),
    }
}

fn expected(disagreement: &Disagreement) -> Option<String> {
    disagreement.expected.as_ref().map(write_value)
}

fn details(disagreement: &Disagreement, paste: Option<&str>) -> String {
    let input = input(&disagreement.case);
    let is_term = disagreement
        .case
        .values
        .as_ref()
        .is_some_and(|values| values.term.is_some());
    let mut report = format!("\n{} on ", paint(BAD, "disagreement"));
    if is_term {
        report += &format!("term {input}, counted from 0\n");
    } else if fits_in_table(&input) {
        report += &format!("the input {}\n", paint(BOLD, visible(&input)));
    } else {
        report += &format!("the input\n{}", quote(&input, QUOTED));
    }
    report += &results(&disagreement.results);
    let expected = expected(disagreement);
    let decider = match disagreement.basis {
        Basis::Puzzle => "the reference",
        Basis::Majority => "the majority",
        Basis::Alone => return report,
        Basis::NoMajority => return report + "no result has a majority, so no answer is accused\n",
    };
    match (paste, expected) {
        (Some(paste), _) => {
            report += &format!("the case to paste, with the result of {decider}:\n");
            report += &quote(paste, Extent::WHOLE);
        }
        (None, Some(expected)) => {
            report += &format!("the case, with the result of {decider}:\n");
            report += &quote(&format!("{input} -> {expected}"), Extent::WHOLE);
        }
        (None, None) => {}
    }
    report
}

fn results(results: &[AnswerResult]) -> String {
    let mut table = Table::new(&["answer", "", "result"]);
    let mut below = String::new();
    for result in results {
        let mut shown = result.shown.as_str();
        let path = visible(&result.path.to_string_lossy());
        if !fits_in_table(shown) {
            below += &format!("{path} gives\n{}", quote(shown, QUOTED));
            shown = "see below";
        }
        for fault in &result.faults {
            below += &format!(
                "{path} breaks the rule `{}`: {}\n",
                fault.rule,
                visible(&fault.message)
            );
        }
        table.row([
            TableCell::plain(result.path.display()),
            TableCell::styled(BAD, if result.is_suspect { "suspect" } else { "" }),
            TableCell::plain(shown),
        ]);
    }
    table.render() + &below
}

fn fits_in_table(text: &str) -> bool {
    !text.contains('\n') && text.chars().count() <= LONGEST_IN_TABLE
}
