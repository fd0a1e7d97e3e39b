//! A program that uses each public item of release 1.

use std::fmt::Debug;

use golfcheck::{CodePage, Error, Failure, Fault, Judge, Judgement, OffPage, Score, Verdict};
use serde_json::json;

use crate::{Project, assert_includes};

fn is_plain_data<T: Debug + Clone + Send + Sync + 'static>() {}
fn is_comparable<T: Copy + Eq>() {}
fn is_error<T: std::error::Error + Send + Sync + 'static>() {}

#[test]
fn validate_returns_faults_or_an_error() {
    is_plain_data::<Fault>();
    is_error::<Error>();
    let validated: Result<Vec<Fault>, Error> = golfcheck::validate("vortex", "0 0 0 0", b"2");
    let fault = validated.unwrap().remove(0);
    let expected = json!({"rule": "output", "message": fault.message, "line": 1, "column": 1});
    assert_includes(&json!(fault), &expected);
    let fields: (&'static str, String, Option<usize>, Option<usize>) =
        (fault.rule, fault.message, fault.line, fault.column);
    assert_eq!(fields.0, "output");
    let error = golfcheck::validate("vortex", "0", b"").unwrap_err();
    assert!(error.to_string().contains("4 integers"));
}

#[test]
fn a_judge_returns_a_judgement() {
    is_plain_data::<Judge>();
    is_plain_data::<Judgement>();
    is_plain_data::<Failure>();
    let project = Project::copy();
    project.write("answer", "|a,b|a*b");
    let puzzle = project.path("cases/sum");
    let judge = Judge::new()
        .puzzle(puzzle.to_str().unwrap())
        .language("rust")
        .function()
        .all();
    let judgement: Judgement = judge.file(project.path("answer")).unwrap();
    assert_eq!(judgement.verdict, Verdict::WrongAnswer);
    let counts: [usize; 3] = [judgement.bytes, judgement.cases, judgement.passed];
    assert_eq!(counts, [8, 2, 0]);
    assert_eq!(judgement.message, None::<String>);
    assert_eq!(judgement.notes, Vec::<String>::new());

    let failures: Vec<Failure> = judgement.failures;
    assert_eq!(failures[1].input(), "4 5\n");
    assert_eq!(failures[1].verdict, Verdict::WrongAnswer);
    assert_eq!(failures[1].faults[0].rule, "output");
    assert_eq!(failures[1].message, None::<String>);
    assert_eq!(failures[1].stderr, String::new());
    assert!(Judge::default().file("no-such-file").is_err());
}

#[test]
fn verdicts_keep_their_names() {
    is_plain_data::<Verdict>();
    is_comparable::<Verdict>();
    for (verdict, name) in [
        (Verdict::Accepted, "accepted"),
        (Verdict::WrongAnswer, "wrong-answer"),
        (Verdict::CompileError, "compile-error"),
        (Verdict::RuntimeError, "runtime-error"),
        (Verdict::TimeLimit, "time-limit"),
        (Verdict::MemoryLimit, "memory-limit"),
        (Verdict::OutputLimit, "output-limit"),
        (Verdict::Skipped, "skipped"),
    ] {
        assert_eq!(verdict.to_string(), name);
        assert_eq!(json!(verdict), name);
    }
}

#[test]
fn score_counts_in_each_code_page() {
    is_plain_data::<Score>();
    is_comparable::<CodePage>();
    is_comparable::<OffPage>();
    for (page, name) in [
        (CodePage::Charcoal, "charcoal"),
        (CodePage::Jelly, "jelly"),
        (CodePage::Osabie, "05ab1e"),
        (CodePage::Vyxal2, "vyxal2"),
    ] {
        assert_eq!(
            serde_json::from_value::<CodePage>(json!(name)).unwrap(),
            page
        );
        assert_eq!(golfcheck::score("«»".as_bytes(), Some(page)).bytes, 2);
    }
    let score: Score = golfcheck::score("a가".as_bytes(), Some(CodePage::Jelly));
    assert_eq!(
        [score.bytes, score.chars, score.utf8_bytes],
        [4_usize, 2, 4]
    );
    assert_ne!(score, golfcheck::score(b"a", None));
    let off_page: OffPage = score.off_page.unwrap();
    assert_eq!(off_page.character, '가');
    assert_eq!([off_page.line, off_page.column], [1_usize, 2]);
}
