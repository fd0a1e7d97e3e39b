//! `golfcheck stress`. Each search ends by a finding or with its domain, and never by its budget.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Project, Ran, changed, mentions, shipped, signal};

const SORT: &str = "[3,1,2] -> [1,2,3]\n[5,4,1,9] -> [1,4,5,9]\n[2,1] -> [1,2]\n";
const DOUBLE: &str = "1 -> 2\n4 -> 8\n20 -> 40\n";

fn sorting() -> Project {
    Project::new()
        .with("sort.tests", SORT)
        .with("sort-a.py", "sorted")
        .with("sort-b.py", "print(*sorted(map(int,input().split())))")
        .with("sort-c.js", "a=>a.sort()")
}

/// The puzzle `p`, with these Python answers as `p-0.py` and so on.
fn with_answers(tests: &str, sources: &[&str]) -> Project {
    let project = Project::new().with("p.tests", tests);
    for (index, source) in sources.iter().enumerate() {
        project.write(&format!("p-{index}.py"), source);
    }
    project
}

fn stress(project: &Project, line: &str) -> Ran {
    project.run(&format!("stress --budget 10m {line}"))
}

#[track_caller]
fn only_disagreement(project: &Project, line: &str) -> Value {
    let report = stress(project, &format!("--json {line}")).exits(1).json();
    assert_eq!(report["left_out"], json!([]));
    assert_eq!(report["disagreements"][1], Value::Null, "{report:#}");
    report["disagreements"][0].clone()
}

#[track_caller]
fn agree(project: &Project, line: &str) -> Value {
    let report = stress(project, &format!("--json {line}")).exits(0).json();
    assert_eq!(report["left_out"], json!([]));
    assert_eq!(report["ended_by"], "inputs");
    report
}

#[test]
fn the_answer_outside_the_majority_is_shown_on_a_small_input() {
    needs!("python", "javascript");
    let project = sorting();
    let found = only_disagreement(&project, ".");
    assert_eq!(found["suspects"], json!(["./sort-c.js"]));
    assert!(found["input"] == "[10,2]" || found["input"] == "[2,10]");
    let results: Vec<&Value> = (0..3)
        .map(|index| &found["results"][index]["result"])
        .collect();
    assert_eq!(results, ["[2,10]", "[2,10]", "[10,2]"]);
    stress(&project, ".")
        .prints("assumed inputs: lists of 2 to 8 integers from 1 to 10")
        .prints("] -> [2,10]")
        .prints("may lie outside the challenge");
    assert_eq!(project.read("sort.tests"), SORT);
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    needs!("python");
    let project = with_answers(
        "1 -> 1\n900000 -> 900000\n",
        &["abs", "lambda n:n-(n%97==5)"],
    );
    let report = |jobs: usize| {
        let mut report = stress(&project, &format!(". --json --seed 3 -j{jobs}"))
            .exits(1)
            .json();
        report["seconds"].take();
        report
    };
    assert_eq!(report(1), report(4));
}

#[test]
fn with_no_majority_none_is_accused_and_nothing_is_saved() {
    needs!("python");
    let project = with_answers(DOUBLE, &["lambda n:2*n", "lambda n:2*n+(n>24)"]);
    let found = only_disagreement(&project, ". p-0.py");
    assert_eq!(
        (&found["input"], &found["suspects"]),
        (&json!("25"), &json!([]))
    );
    stress(&project, ". --save")
        .exits(1)
        .prints("no answer is accused")
        .warns("not saved");
    assert_eq!(project.read("p.tests"), DOUBLE);
}

#[test]
fn each_wrong_answer_gets_its_own_input() {
    needs!("python");
    let right = "lambda n:2*n";
    let project = with_answers(
        DOUBLE,
        &[right, right, "lambda n:2*n+(n==7)", "lambda n:2*n+(n==33)"],
    );
    stress(&project, ".")
        .exits(1)
        .prints("7 -> 14")
        .prints("33 -> 66");
}

#[test]
fn saving_keeps_the_layout_the_line_ends_and_the_mode() {
    needs!("python");
    let before = "\u{feff}f(1) = 2\r\nf(4) = 8\r\nf(20) = 40\r\n";
    let project = with_answers(
        before,
        &["lambda n:2*n", "lambda n:n+n", "lambda n:2*n+(n==7)"],
    );
    let file = project.path("p.tests");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    stress(&project, ". --save")
        .exits(1)
        .warns("added the case `7`");
    assert_eq!(project.read("p.tests"), format!("{before}f(7) = 14\r\n"));
    assert_eq!(
        fs::metadata(&file).unwrap().permissions().mode() & 0o777,
        0o640
    );
    stress(&project, ".")
        .exits(0)
        .warns("p-2.py is left out")
        .prints("which is all of them");
}

#[test]
fn a_decision_is_compared_under_each_answers_own_reading() {
    needs!("python");
    let tests = "3 -> false\n4 -> true\n9 -> false\n12 -> false\n10 -> true\n7 -> true\n";
    let right = [
        "lambda n:n%3>0",
        "lambda n:n%3",
        "lambda n:'no'if n%3<1 else'yes'",
        "print(1/(int(input())%3))",
    ];
    let project = with_answers(tests, &right);
    project.write("p-4.py", "lambda n:n%3==1");
    let found = only_disagreement(&project, ".");
    assert_eq!(
        (&found["input"], &found["expected"]),
        (&json!("2"), &json!("true"))
    );
    assert_eq!(found["suspects"], json!(["./p-4.py"]));
}

#[test]
fn a_sequence_is_compared_in_all_its_forms() {
    needs!("python");
    let right = [
        "lambda n:n*n+2*n+1",
        "lambda n:n*n",
        "lambda n:[~i*~i for i in range(n)]",
    ];
    let project = with_answers("1, 4, 9, 16\n", &right);
    project.write("p-3.py", "lambda n:n*n%20");
    stress(&project, ". --save")
        .exits(1)
        .prints("term 4")
        .prints("1 disagreement in 8 new inputs, which is all of them");
    assert_eq!(project.read("p.tests"), "1, 4, 9, 16, 25\n");
}

#[test]
fn order_and_float_noise_raise_no_alarm() {
    needs!("python");
    let tests = "golfcheck: --unordered\n2 -> [0,1]\n3 -> [2,1,0]\n";
    agree(
        &with_answers(
            tests,
            &["lambda n:[*range(n)]", "lambda n:[*range(n)][::-1]"],
        ),
        ".",
    );
    let project = with_answers("10 -> 1\n20 -> 2\n", &["lambda n:n/10", "lambda n:n*.1"]);
    agree(&project, ".");
}

#[test]
fn overflow_and_slowness_past_the_stored_cases_raise_no_alarm() {
    needs!("python", "javascript");
    let project = with_answers(
        "0 -> 1\n5 -> 120\n12 -> 479001600\n",
        &["f=lambda n:n<1or n*f(n-1)"],
    )
    .with("p-1.js", "f=n=>n?n*f(n-1)|0:1")
    .with("p-2.js", "f=n=>n?Math.imul(n,f(n-1)):1");
    mentions(&agree(&project, ".")["notes"], "too large");
    let slow = "lambda n:2*n if n<30 else sum(0for _ in range(10**9))";
    let deep = "f=lambda n:2*n if n<35 else f(n)";
    let project = with_answers(DOUBLE, &["lambda n:2*n", slow, deep]);
    mentions(&agree(&project, ".")["notes"], "excused");
    let counts = "f=lambda n,k=0:k*(k==n%10*200)or f(n,k+1)if n%10 else 0";
    let project = with_answers("1 -> 200\n12 -> 400\n", &["lambda n:n%10*200", counts]);
    mentions(&agree(&project, ".")["notes"], "excused");
}

#[test]
fn one_answer_alone_can_crash_or_hang() {
    needs!("python");
    let project = with_answers(DOUBLE, &["lambda n:2*n+0//(n-6)"]);
    let found = only_disagreement(&project, ".");
    assert_eq!(
        (&found["input"], &found["suspects"]),
        (&json!("6"), &json!(["./p-0.py"]))
    );
    mentions(&found["results"][0]["result"], "ZeroDivisionError");
    project.write("p-0.py", "lambda n:2*n+sum(0for _ in range(10**9*(n==27)))");
    let found = only_disagreement(&project, ". -j1");
    assert_eq!(found["results"][0]["result"], "it runs out of time");
}

#[test]
fn what_only_shows_after_other_calls_is_not_shown() {
    needs!("python");
    let tires = "def f(n,calls=[]):calls+=[n];return 2*n+(len(calls)>20)";
    let report = agree(&with_answers(DOUBLE, &["lambda n:2*n", tires]), ". -j1");
    mentions(&report["notes"], "did not show again");
}

#[test]
fn a_reference_decides_and_may_refuse_a_guessed_input() {
    needs!("python");
    let project = Project::new()
        .with(
            "cases/twice/puzzle.toml",
            "tests = 'twice.tests'\nreference = 'solve.fn.py'",
        )
        .with("cases/twice/twice.tests", DOUBLE)
        .with("cases/twice/solve.fn.py", "lambda n:2*n+0//(n-2)")
        .with("twice.py", "lambda n:2*n+(n in(2,9))");
    let found = only_disagreement(&project, "twice.py --save");
    assert_eq!(
        (&found["input"], &found["decided_by"]),
        (&json!("9"), &json!("puzzle"))
    );
    assert_eq!(
        project.read("cases/twice/twice.tests"),
        format!("{DOUBLE}9 -> 18\n")
    );
}

#[test]
fn a_puzzle_of_text_is_stressed_on_its_range_or_its_generator() {
    needs!("python");
    let manifest = "reference = 'solve.py'\ninputs = ['1']\n";
    let project = Project::new()
        .with(
            "cases/twice/puzzle.toml",
            format!("{manifest}range = [1, 9]"),
        )
        .with("cases/twice/solve.py", "print(2*int(input()))")
        .with(
            "cases/twice/make.py",
            "import sys;print(int(sys.argv[1])%7+10)",
        )
        .with("twice.py", "n=int(input());print(2*n+(n%10>4))");
    assert_eq!(only_disagreement(&project, "twice.py")["input"], "5");
    project.write(
        "cases/twice/puzzle.toml",
        format!("{manifest}generator = 'make.py'"),
    );
    let found = only_disagreement(&project, "twice.py --random 1");
    assert!(found["input"] == "15" || found["input"] == "16");
    assert_eq!(found["results"][0]["faults"][0]["rule"], "output");
}

#[test]
fn the_built_in_puzzles_use_their_own_inputs() {
    needs!("javascript");
    let ladybug = shipped("golf/ladybug.fn.js");
    let project = Project::new()
        .with(
            "ladybug.fn.js",
            format!("right={ladybug};m=>right(m+(m==77))"),
        )
        .with("snail.fn.js", shipped("benches/readable/snail.fn.js"));
    assert_eq!(only_disagreement(&project, "ladybug.fn.js")["input"], "77");
    let snail = project.read("snail.fn.js");
    project.write(
        "snail.fn.js",
        changed(&snail, "return", "if(arguments[0]==13)return'';return"),
    );
    assert_eq!(only_disagreement(&project, "snail.fn.js")["input"], "13 1");
}

#[test]
fn bad_input_is_refused_with_the_fix() {
    needs!("python");
    let project = Project::doubling(2)
        .with("double.py", "print(2*int(input()))")
        .with("p.tests", DOUBLE)
        .with("p.py", "lambda n:n");
    stress(&project, "double.py p.py").refuses("several puzzles");
    stress(&project, "double.py").refuses("a `range` or a `generator`");
    stress(&project, "p.py").refuses("no answer passes the stored cases");
}

#[test]
fn an_answers_text_cannot_steer_the_terminal() {
    needs!("python");
    let project = with_answers(
        DOUBLE,
        &[
            "lambda n:2*n",
            "lambda n:print([2*n,'\\x1b[2J\\x9b'][n==7])",
        ],
    );
    for options in [".", ". --json"] {
        let ran = stress(&project, options).exits(1).prints("[2J");
        assert!(!ran.stdout.contains(['\x1b', '\u{9b}']));
    }
}

#[test]
fn ctrl_c_shows_what_was_found_so_far() {
    needs!("python");
    let tests = "1 -> 1\n900000000 -> 900000000\n";
    let project = with_answers(tests, &["abs", "abs", "abs", "lambda n:n+(n==2)"]);
    let mut command = project.command("stress . --budget 10m --verbose");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap());
    assert!(
        log.by_ref()
            .lines()
            .any(|line| line.unwrap().contains("found a disagreement"))
    );
    signal(&child, libc::SIGINT);
    log.read_to_end(&mut Vec::new()).unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    ran.exits(1).prints("2 -> 2").prints("until Ctrl-C");
    assert_eq!(project.scratch_folders(), 0);
}
