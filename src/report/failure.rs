//! Why an answer was rejected, on one screen.

use super::run::AnswerReport;
use super::{BAD, BOLD, MARGIN, fault, note, paint, visible, visible_lines};
use crate::judge::{Failure, Verdict};
use crate::puzzle::Puzzle;
use crate::text;

const COMPILER_LINES: usize = 20;
const INPUT_LINES: usize = 5;
const LISTED_FAILURES: usize = 20;

pub fn explain(judged: &AnswerReport) -> String {
    let AnswerReport {
        answer, judgement, ..
    } = judged;
    let (verdict, path) = (
        paint(BAD, judgement.verdict),
        visible(&answer.path.to_string_lossy()),
    );
    let mut report = format!("{verdict}: {}", paint(BOLD, path));
    match judgement.failures.first() {
        None => {
            let said = judgement.message.as_deref().unwrap_or_default();
            report += &format!("\n{}", quote(said.trim_end(), COMPILER_LINES, 160));
        }
        Some(failure) => report += &case(failure, &answer.puzzle),
    }
    if judgement.failures.len() > 1 {
        report += &summary(&judgement.failures, &answer.puzzle);
    }
    report.extend(judgement.notes.iter().map(|message| note(message)));
    if let Some(command) = &judged.repeat {
        report += &format!("{}: {}\n", paint(MARGIN, "repeat"), visible(command));
    }
    report
}

fn case(failure: &Failure, puzzle: &Puzzle) -> String {
    let mut report = if puzzle.is_built_in() {
        format!(", on input {}\n", paint(BOLD, label(failure, puzzle)))
    } else {
        let input = failure.input();
        let input = if input.is_empty() {
            "no input\n".into()
        } else {
            format!("input:\n{}", quote(&input, INPUT_LINES, 100))
        };
        format!(
            ", on case {}, with {input}",
            paint(BOLD, visible(&failure.case.name))
        )
    };
    if let Some(message) = &failure.message {
        report += &format!(
            "{}: {}\n",
            paint(BAD, "error"),
            paint(BOLD, visible(message))
        );
    }
    report += &fault::all(&failure.faults);
    if !failure.stderr.is_empty() {
        report += &format!(
            "standard error ends with:\n{}",
            quote(&failure.stderr, usize::MAX, usize::MAX)
        );
    }
    report
}

/// Users' text, set off by a margin and cut to size.
pub fn quote(text: &str, most_lines: usize, most_columns: usize) -> String {
    let margin = paint(MARGIN, "   |");
    let mut lines = text.split_terminator('\n');
    let line = |line| {
        format!(
            "{margin} {}",
            visible_lines(&text::shorten(line, most_columns))
        )
    };
    let mut quoted: String = lines
        .by_ref()
        .take(most_lines)
        .map(|it| line(it).trim_end().to_owned() + "\n")
        .collect();
    if lines.next().is_some() {
        quoted += &format!("{margin} …\n");
    }
    quoted
}

fn label(failure: &Failure, puzzle: &Puzzle) -> String {
    if puzzle.is_built_in() {
        failure
            .input()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    } else {
        failure.case.name.clone()
    }
}

/// For each verdict, the cases that got it.
fn summary(failures: &[Failure], puzzle: &Puzzle) -> String {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for failure in failures {
        if !verdicts.contains(&failure.verdict) {
            verdicts.push(failure.verdict);
        }
    }
    let line = |verdict: Verdict| {
        let labels: Vec<String> = failures
            .iter()
            .filter(|it| it.verdict == verdict)
            .map(|it| label(it, puzzle))
            .collect();
        let numbers: Option<Vec<i64>> = labels.iter().map(|label| label.parse().ok()).collect();
        let count = text::count(labels.len(), "case");
        let (lead, mut items) = match numbers {
            Some(numbers) if puzzle.is_built_in() => ("n = ", ranges(numbers)),
            Some(numbers) => ("", ranges(numbers)),
            None => ("", labels),
        };
        if items.len() > LISTED_FAILURES {
            items.splice(LISTED_FAILURES.., ["…".to_owned()]);
        }
        format!(
            "{} on {count}: {lead}{}\n",
            paint(BAD, verdict),
            visible(&items.join(", "))
        )
    };
    verdicts.into_iter().map(line).collect()
}

fn ranges(mut numbers: Vec<i64>) -> Vec<String> {
    numbers.sort_unstable();
    let range = |run: &[i64]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    numbers
        .chunk_by(|a, b| a.checked_add(1) == Some(*b))
        .map(range)
        .collect()
}
