//! JUnit XML for CI: a suite for each puzzle, and a test for each answer.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{AnswerReport, rejection, visible_lines};
use crate::judge::Verdict;

pub fn write(path: &Path, reports: &[AnswerReport], errors: &[Error]) -> Result<()> {
    let mut suites: BTreeMap<&str, Vec<TestCase>> = BTreeMap::new();
    for answer_report in reports {
        suites
            .entry(&answer_report.answer.puzzle.name)
            .or_default()
            .push(test(answer_report));
    }
    for error in errors {
        let message = xml_text(&format!("{error:#}"));
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(&message);
        let name = message.lines().next().unwrap_or_default();
        suites
            .entry("golfcheck")
            .or_default()
            .push(TestCase::new(name, status));
    }
    let mut report = Report::new("golfcheck");
    for (name, tests) in suites {
        let mut suite = TestSuite::new(xml_text(name));
        suite.add_test_cases(tests);
        report.add_test_suite(suite);
    }
    fs::write(path, report.to_string()?).with_context(|| format!("cannot write {}", path.display()))
}

fn test(answer_report: &AnswerReport) -> TestCase {
    let AnswerReport {
        answer, judgement, ..
    } = answer_report;
    let mut status = match judgement.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::Skipped | Verdict::NotJudged => TestCaseStatus::skipped(),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    if judgement.verdict == Verdict::Skipped {
        status.set_message(xml_text(judgement.message.as_deref().unwrap_or_default()));
    } else if judgement.verdict.is_rejection() {
        let explanation =
            anstream::adapter::strip_str(&rejection::explain(answer_report)).to_string();
        let verdict = judgement.verdict.to_string();
        status
            .set_type(&verdict)
            .set_message(verdict)
            .set_description(xml_text(&explanation));
    }
    let mut test = TestCase::new(xml_text(&answer.path.to_string_lossy()), status);
    test.set_classname(xml_text(&answer.puzzle.name))
        .set_time(judgement.elapsed);
    test.add_property(("bytes", judgement.bytes.to_string().as_str()));
    test.add_property(("language", xml_text(&answer.language.name).as_str()));
    test
}

/// XML 1.0 has no way to write most controls, nor these two code points.
fn xml_text(text: &str) -> String {
    visible_lines(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
