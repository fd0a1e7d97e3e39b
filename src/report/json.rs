//! Reports for programs. `docs/json.md` describes them, and fields may only be added.

use anyhow::Error;
use serde_json::{Value, json};

use super::AnswerReport;
use super::score::ScoredAnswer;
use crate::judge::{CaseOutput, Failure};
use crate::pasted::PastedCase;
use crate::program::Form;
use crate::puzzle::{Case, Fault, PastedFile, Puzzle};
use crate::text;

/// A report holds this many bytes of an input.
const LONGEST_INPUT: usize = 256 << 10;

pub fn validation(puzzle: &Puzzle, faults: &[Fault]) -> String {
    document(&json!({"puzzle": puzzle.name, "valid": faults.is_empty(), "faults": faults}))
}

pub fn run(reports: &[AnswerReport], errors: &[Error]) -> String {
    let answers: Value = reports.iter().map(judged_answer).collect();
    document(&json!({"answers": answers, "errors": messages(errors)}))
}

pub fn scores(answers: &[ScoredAnswer], errors: &[Error]) -> String {
    let answers: Value = answers.iter().map(scored_answer).collect();
    document(&json!({"answers": answers, "judged": false, "errors": messages(errors)}))
}

/// Written as text, since numbers of any size must keep their digits.
pub fn pasted_cases(file: &PastedFile) -> String {
    let line = |case: &PastedCase| {
        let arguments = text::lossy(&crate::value::Value::List(case.arguments.clone()).to_json());
        let expected = text::lossy(&case.expected.to_json());
        format!("  {{\"arguments\": {arguments}, \"expected\": {expected}}}")
    };
    let lines: Vec<String> = file.contents.cases.iter().map(line).collect();
    without_controls(&format!("{{\"cases\": [\n{}\n]}}\n", lines.join(",\n")))
}

fn judged_answer(report: &AnswerReport) -> Value {
    let AnswerReport {
        answer, judgement, ..
    } = report;
    let mut notes = ScoredAnswer::of(answer).explanations();
    notes.extend(judgement.notes.clone());
    json!({
        "path": answer.typed_path(),
        "puzzle": (!answer.puzzle.is_no_puzzle()).then_some(&answer.puzzle.name),
        "language": answer.language.name,
        "function": answer.form == Form::Function,
        "flags": shlex::try_join(answer.flags.iter().map(String::as_str)).unwrap_or_default(),
        "convention": report.convention(),
        "bytes": judgement.bytes,
        "verdict": judgement.verdict,
        "cases": judgement.cases,
        "passed": judgement.passed,
        "complete": judgement.complete,
        "seconds": judgement.elapsed.as_millis() as f64 / 1000.0,
        "message": judgement.message,
        "notes": notes,
        "failures": judgement.failures.iter().map(failure).collect::<Value>(),
        "outputs": judgement.outputs.iter().map(output).collect::<Value>(),
    })
}

fn failure(failure: &Failure) -> Value {
    let mut fields = case(&failure.case);
    fields["verdict"] = json!(failure.verdict);
    fields["message"] = json!(failure.message);
    fields["faults"] = json!(failure.faults);
    fields["stderr"] = json!(failure.stderr);
    fields
}

fn output(shown: &CaseOutput) -> Value {
    let mut fields = case(&shown.case);
    fields["output"] = json!(text::lossy(&shown.output));
    fields["output_cut"] = json!(shown.is_cut);
    fields["stderr"] = json!(shown.stderr);
    fields["ending"] = json!(shown.ending);
    fields
}

fn case(case: &Case) -> Value {
    let input = case.input.read().unwrap_or_default();
    json!({
        "case": case.name,
        "input": text::lossy(&input[..input.len().min(LONGEST_INPUT)]),
        "input_cut": input.len() > LONGEST_INPUT,
    })
}

fn scored_answer(answer: &ScoredAnswer) -> Value {
    json!({
        "path": answer.path.to_string_lossy(),
        "puzzle": answer.puzzle,
        "language": answer.language.as_ref().map(|language| &language.name),
        "bytes": answer.score.bytes,
        "chars": answer.score.chars,
        "utf8_bytes": answer.score.utf8_bytes,
        "record": answer.record,
        "notes": answer.explanations(),
    })
}

fn messages(errors: &[Error]) -> Value {
    errors.iter().map(|error| format!("{error:#}")).collect()
}

fn document(value: &Value) -> String {
    without_controls(&format!("{value:#}\n"))
}

/// JSON only has to escape the first 32 controls, but terminals obey later ones too.
fn without_controls(json: &str) -> String {
    let mut escaped = String::new();
    for character in json.chars() {
        match character {
            '\x7f'..='\u{9f}' => escaped += &format!("\\u{:04x}", character as u32),
            _ => escaped.push(character),
        }
    }
    escaped
}
