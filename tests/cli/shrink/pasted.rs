//! Pasted challenges, where the original is the reference.

use super::{shrunk, shrunk_to};
use crate::support::Project;

const HALVES: &str = "4 -> 2\n5 -> 2\n9 -> 4\n";

fn with_cases(cases: &str) -> Project {
    Project::new().with("a.tests", cases)
}

#[test]
fn the_result_cannot_just_fit_the_cases_and_the_domain_is_named() {
    needs!("javascript");
    // No case is a multiple of 7.
    let cases = "1 -> 1\n2 -> 2\n30 -> 30\n";
    let project = with_cases(cases);
    let ran = shrunk_to("n=>n%7&&n".len(), &project, "a.js", "n => n % 7 ? n : 0")
        .warns("60 inputs, the whole of the assumed domain: integers from 1 to 60");
    project.write("a.tests", format!("{cases}7 -> 0\n56 -> 0\n57 -> 57\n"));
    project.accepts("a.js", &ran.stdout);
}

#[test]
fn a_program_becomes_a_function_unless_it_must_keep_its_convention() {
    needs!("python");
    let source = "n=int(input());print(n//2)";
    let ran = shrunk(&with_cases(HALVES), "a.py", source, "");
    let ran = ran.warns("another convention");
    assert!(ran.stdout.starts_with("lambda"), "{}", ran.stdout);

    let ran = shrunk(&with_cases(HALVES), "a.py", source, "--keep-convention");
    assert!(
        ran.stdout.starts_with("print(int(input())"),
        "{}",
        ran.stdout
    );
    assert!(!ran.stderr.contains("another convention"), "{}", ran.stderr);
}

#[test]
fn forbid_and_entry_are_obeyed() {
    needs!("python");
    let source = "def half(n):return int(n/2)";
    let ran = shrunk(
        &with_cases(HALVES),
        "a.py",
        source,
        "--entry half --forbid //",
    );
    assert_eq!(ran.stdout, "half=lambda n:n>>1");
}

#[test]
fn an_expression_gives_way_to_a_formula_for_the_values_that_it_sees() {
    needs!("python");
    let cases = "[4, 2, 9] -> [2, 0, 2]\n[5, 1] -> [2, 0]\n[3, 2, 4, 7] -> [0, 0, 2, 2]\n";
    let source = "lambda l:[(s>3)*2for s in l]";
    let project = with_cases(cases);
    shrunk_to(source.len() - 1, &project, "a.py", source).warns("formulas");
}

#[test]
fn a_whole_body_gives_way_to_a_formula() {
    needs!("javascript");
    let cases = "1 -> 3\n2 -> 8\n3 -> 15\n20 -> 440\n";
    let source = "f=n=>n&&f(n-1)+n+n+1";
    let project = with_cases(cases);
    shrunk_to("n=>n*n+n*2".len(), &project, "a.js", source).warns("formulas");
}

#[test]
fn a_sequence_is_checked_on_further_terms() {
    needs!("javascript");
    // The stored terms are just 0 to 7.
    let project = with_cases("0, 1, 2, 3, 4, 5, 6, 7");
    let ran = shrunk(&project, "a.js", "n => n % 12", "");
    project.write("a.tests", "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 1");
    project.accepts("a.js", &ran.stdout);
    assert_eq!(ran.stdout.len(), "n=>n%12".len());
}
