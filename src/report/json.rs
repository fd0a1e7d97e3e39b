//! Reports for programs. `docs/json.md` describes them, and fields may only be added.

use anyhow::Error;
use serde_json::{Value, json};

use super::run::AnswerReport;
use super::score::{self, Scored};
use crate::judge::{Failure, Printed};
use crate::puzzle::{Fault, Puzzle};
use crate::text;

pub fn validation(puzzle: &Puzzle, faults: &[Fault]) -> String {
    document(&json!({"puzzle": puzzle.name, "valid": faults.is_empty(), "faults": faults}))
}

pub fn run(all: &[AnswerReport], errors: &[Error]) -> String {
    let failure = |failure: &Failure| {
        json!({
            "case": failure.case.name,
            "input": failure.input(),
            "verdict": failure.verdict,
            "message": failure.message,
            "faults": failure.faults,
            "stderr": failure.stderr,
        })
    };
    let printed = |Printed { case, output, .. }: &Printed| {
        let input = text::lossy(&case.input.read().unwrap_or_default());
        json!({"case": case.name, "input": input, "output": text::lossy(output)})
    };
    let answer = |AnswerReport {
                      answer,
                      judgement,
                      flags,
                      ..
                  }: &AnswerReport| {
        let mut notes =
            score::explanations(&answer.source, &answer.score(), Some(&answer.language));
        notes.extend(judgement.notes.clone());
        json!({
            "path": answer.path.to_string_lossy(),
            "puzzle": answer.puzzle.name,
            "language": answer.language.name,
            "function": answer.function,
            "flags": shlex::try_join(flags.iter().map(String::as_str)).unwrap_or_default(),
            "bytes": judgement.bytes,
            "verdict": judgement.verdict,
            "cases": judgement.cases,
            "passed": judgement.passed,
            "complete": judgement.complete,
            "seconds": judgement.elapsed.as_millis() as f64 / 1000.0,
            "message": judgement.message,
            "notes": notes,
            "failures": judgement.failures.iter().map(failure).collect::<Value>(),
            "outputs": judgement.printed.iter().map(printed).collect::<Value>(),
        })
    };
    document(
        &json!({"answers": all.iter().map(answer).collect::<Value>(), "errors": messages(errors)}),
    )
}

pub fn scores(all: &[Scored], errors: &[Error]) -> String {
    let answer = |row: &Scored| {
        json!({
            "path": row.path.to_string_lossy(),
            "puzzle": row.puzzle,
            "language": row.language.as_ref().map(|language| &language.name),
            "bytes": row.score.bytes,
            "chars": row.score.chars,
            "utf8_bytes": row.score.utf8_bytes,
            "record": row.record,
            "notes": score::explanations(&row.source, &row.score, row.language.as_deref()),
        })
    };
    let answers: Value = all.iter().map(answer).collect();
    document(&json!({"answers": answers, "judged": false, "errors": messages(errors)}))
}

fn messages(errors: &[Error]) -> Value {
    errors.iter().map(|error| format!("{error:#}")).collect()
}

/// JSON only has to escape the first 32 controls, but terminals obey later ones too.
fn document(value: &Value) -> String {
    let mut escaped = String::new();
    for c in format!("{value:#}\n").chars() {
        match c {
            '\x7f'..='\u{9f}' => escaped += &format!("\\u{:04x}", c as u32),
            _ => escaped.push(c),
        }
    }
    escaped
}
