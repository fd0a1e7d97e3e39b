//! `run`: verdicts, which cases it takes, and what it says of a failure.

use serde_json::json;

use crate::support::{Project, Ran, changed, mentions, shipped};

fn rust(body: &str) -> String {
    format!(
        "fn main(){{let n:u32=std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();{body}}}"
    )
}

#[test]
fn the_shipped_answers_are_accepted() {
    let project = Project::new();
    let ran = Ran::of(
        project
            .command("run --json")
            .current_dir(env!("CARGO_MANIFEST_DIR")),
    )
    .exits(0);
    for answer in ran.json()["answers"].as_array().unwrap() {
        if crate::support::is_installed(answer["language"].as_str().unwrap()) {
            assert_eq!(
                (&answer["verdict"], &answer["passed"]),
                (&json!("accepted"), &answer["cases"])
            );
        }
    }
    assert_eq!(
        ran.column("language")
            .iter()
            .filter(|it| *it == "rust")
            .count(),
        6
    );
}

#[test]
fn each_kind_of_failure_has_its_verdict() {
    let project = Project::doubling(5);
    for (verdict, body, passed, told) in [
        ("compile-error", "nope", 0, "cannot find value `nope`"),
        (
            "runtime-error",
            "assert!(n<3,\"three\");print!(\"{}\",2*n)",
            2,
            "three",
        ),
        (
            "time-limit",
            "let t=std::time::Instant::now();while n==4&&t.elapsed().as_secs()<20{}print!(\"{}\",2*n)",
            3,
            "CPU time",
        ),
        (
            "wrong-answer",
            "print!(\"{}\",2*n%10)",
            4,
            "expected `1`, found `0`",
        ),
    ] {
        let answer = project.expect(verdict, "double.rs", rust(body), "--time-limit 300ms");
        assert_eq!(
            (&answer["passed"], &answer["cases"]),
            (&json!(passed), &json!(5))
        );
        mentions(&answer, told);
    }
}

#[test]
fn only_golf_rules_forgive_an_error_after_the_right_output() {
    let (project, source) = (Project::doubling(2), rust("println!(\"{}\",2*n);panic!()"));
    project.accepts("double.rs", &source);
    project.write(
        "cases/double/puzzle.toml",
        format!(
            "rules = \"baekjoon\"\n{}",
            project.read("cases/double/puzzle.toml")
        ),
    );
    project.expect("runtime-error", "double.rs", &source, "");
}

#[test]
fn the_first_failure_is_the_same_for_any_number_of_jobs() {
    let project = Project::doubling(40);
    let source = rust("if n<7{print!(\"{}\",2*n)}");
    for jobs in [1, 2, 16] {
        let answer = project.expect(
            "wrong-answer",
            "double.rs",
            &source,
            &format!("--jobs {jobs}"),
        );
        assert_eq!(answer["passed"], 6);
        assert_eq!(answer["failures"].as_array().unwrap().len(), 1);
        assert_eq!(answer["failures"][0]["input"], "7\n");
    }
}

#[test]
fn all_sums_failures_up_as_ranges() {
    let right = shipped("benches/readable/ladybug.rs");
    let wrong = changed(
        &right,
        "    for index",
        "if let 23 | 46 | 69..=91 = total { return } for index",
    );
    let ran = Project::new()
        .with("ladybug.rs", wrong)
        .run("run ladybug.rs --all")
        .exits(1);
    ran.prints("wrong-answer on 25 cases: n = 23, 46, 69–91")
        .prints("976/1001");
}

#[test]
fn the_printed_command_repeats_the_failure() {
    let wrong = changed(
        &shipped("benches/readable/vortex.rs"),
        "5 * ring + column",
        "5 * ring",
    );
    let project = Project::doubling(3)
        .with("-it's 소용돌이.rs", wrong)
        .with("double.rs", rust("print!(\"2\")"));
    for line in [
        "run --puzzle vortex -- \"-it's 소용돌이.rs\"",
        "run double.rs",
    ] {
        let first = project.run(line).exits(1).stdout;
        let repeat = first
            .lines()
            .find_map(|line| line.strip_prefix("repeat: golfcheck "))
            .unwrap();
        let fault = first
            .lines()
            .find(|line| line.starts_with("error["))
            .unwrap();
        project.run(repeat).exits(1).prints(fault).prints("0/1");
    }
}

#[test]
fn chosen_inputs_show_the_output_and_are_not_complete() {
    let project = Project::new()
        .with("snail.rs", shipped("golf/snail.rs"))
        .with("in.txt", "\u{feff}3\r\n9\r\n");
    project
        .run("run snail.rs --input '5 6'")
        .exits(0)
        .prints("25 10 11 12 13")
        .prints("only the chosen inputs");
    let answer = project
        .run("run snail.rs --json --input '5 6' --input-file in.txt --case '7 35'")
        .answer();
    assert_eq!(
        (&answer["complete"], &answer["cases"]),
        (&json!(false), &json!(3))
    );
    assert_eq!(answer["outputs"][0]["input"], "5\n6\n");
}

#[test]
fn a_source_may_come_on_standard_input() {
    let ran = Project::new().pipe(
        "run - --puzzle vortex --lang rust",
        shipped("golf/vortex.rs"),
    );
    ran.exits(0).prints("accepted");
}

#[test]
fn a_library_is_a_compile_error() {
    Project::new().expect("compile-error", "snail.rs", "#![crate_type=\"lib\"]", "");
}

#[test]
fn an_empty_file_is_judged_like_any_other() {
    let project = Project::new();
    assert_eq!(
        project.expect("compile-error", "snail.rs", "", "")["bytes"],
        0
    );
    needs!("python");
    project.expect("wrong-answer", "snail.py", "", "");
}
