//! Every command, flag, exit status and JSON field of release 1.

use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::{Project, assert_includes};

#[test]
fn every_stored_answer_is_accepted() {
    let project = Project::copy();
    let report = project.json(0, "run --json --strict --junit report.xml");
    let expected = [
        ("2178.built", "double", "built", 40),
        ("area.posix", "area", "posix", 2),
        ("double.fn.posix", "double", "posix", 40),
        ("double.fn.rsd", "double", "debugrust", 40),
        ("double.posix", "double", "posix", 40),
        ("join.posix", "join", "posix", 1),
        ("mean.posix", "mean", "posix", 1),
        ("pair.fn.posix", "pair", "posix", 1),
        ("shout.classes", "shout", "classes", 1),
        ("split.posix", "split", "posix", 32),
        ("sum.posix", "sum", "posix", 2),
    ];
    let answers: Vec<Value> = expected
        .iter()
        .map(|(file, puzzle, language, cases)| {
            json!({
                "path": format!("golf/{file}"), "puzzle": puzzle, "language": language,
                "function": file.contains(".fn."), "verdict": "accepted", "cases": cases,
                "passed": cases, "complete": true, "failures": [], "outputs": [],
            })
        })
        .collect();
    assert_includes(&report, &json!({"answers": answers, "errors": []}));

    let junit = fs::read_to_string(project.path("report.xml")).unwrap();
    assert!(
        junit.contains(r#"<testsuite name="double" tests="4""#),
        "{junit}"
    );
    assert!(
        junit.contains(r#"<property name="language" value="posix"/>"#),
        "{junit}"
    );
    assert!(
        junit.contains(r#"<property name="bytes" value="25"/>"#),
        "{junit}"
    );
}

#[test]
fn a_rejection_has_every_field() {
    let project = Project::copy();
    project.write("sum.posix", "echo 3;echo why >&2");
    let report = project.json(1, "run sum.posix --json --flags=-u");
    let fault = json!({"rule": "output", "line": 1, "column": 1});
    let failure = json!({
        "case": "test/2", "input": "4 5\n", "verdict": "wrong-answer", "message": null,
        "faults": [fault], "stderr": "why\n",
    });
    let expected = json!({
        "flags": "-u", "bytes": 19, "verdict": "wrong-answer", "cases": 2, "passed": 1,
        "message": null, "notes": [], "failures": [failure],
    });
    let answer = &report["answers"][0];
    assert_includes(answer, &expected);
    assert!(answer["seconds"].is_number());
    assert!(answer["failures"][0]["faults"][0]["message"].is_string());
    assert!(project.json(2, "run gone/sum.posix --json")["errors"][0].is_string());
}

#[test]
fn every_verdict_keeps_its_name() {
    let project = Project::copy();
    for (file, source, options, verdict) in [
        ("double.posix", "if", "", "compile-error"),
        ("double.fn.posix", "g(){ :;}", "", "compile-error"),
        ("double.posix", "echo 6;exit 3", "", "runtime-error"),
        ("double.fn.posix", "f(){ false;}", "", "runtime-error"),
        ("sum.posix", "sleep 9", "--time-limit 10ms", "time-limit"),
        (
            "sum.posix",
            "a=$(seq 2000000)",
            "--memory-limit 8MB",
            "memory-limit",
        ),
        (
            "sum.posix",
            "head -c 70000000 /dev/zero",
            "",
            "output-limit",
        ),
    ] {
        project.write(file, source);
        let report = project.json(1, &format!("run {file} --json {options}"));
        assert_eq!(report["answers"][0]["verdict"], verdict, "{source}");
    }
}

#[test]
fn every_flag_of_run_is_taken() {
    let project = Project::copy();
    project.write("in.txt", "5\n");
    project.write("a.shell", "f(){ echo $(($1*2));}\n");
    let line = "run a.shell --json --puzzle cases/double --lang dash --function --raw --jobs 1 \
                --input 4 --input-file in.txt --case sample --no-sandbox";
    let outputs = json!([
        {"case": "4", "output": "8\n"},
        {"input": "5\n", "output": "10\n"},
        {"case": "sample", "input": "3\n", "output": "6\n"},
    ]);
    let expected = json!({"bytes": 22, "complete": false, "outputs": outputs});
    assert_includes(&project.json(0, line)["answers"][0], &expected);

    let line = "run golf/split.posix --json --all -j 2 --seed 5 --random 3 --command 'echo 0 0'";
    let expected = json!({"cases": 5, "passed": 0, "failures": [{}, {}, {}, {}, {}]});
    assert_includes(&project.json(1, line)["answers"][0], &expected);

    let report = project.json(0, "run golf --json --exclude '*.{posix,rsd,built}'");
    assert_includes(&report["answers"], &json!([{"puzzle": "shout"}]));
    project.pipe(0, "run - --puzzle sum --lang posix", "echo $(($1+$2))");
}

#[cfg(target_os = "linux")]
#[test]
fn a_rows_own_server_forks_and_its_paths_are_readable() {
    let project = Project::copy();
    let library = project.path("library/twice.posix");
    project.write(
        "double.posix",
        &format!(". '{}';read n;twice $n", library.display()),
    );
    project.run(0, "run double.posix");

    let log = project.path("log");
    let source = format!("echo $FORKED >>'{}';read n;echo $((n*2))", log.display());
    project.write("double.posix", &source);
    project.run(0, "run double.posix --no-sandbox --plain-starts");
    assert!(!fs::read_to_string(&log).unwrap().contains("yes"));
    project.run(0, "run double.posix --no-sandbox");
    assert!(fs::read_to_string(&log).unwrap().contains("yes"));
}

#[test]
fn watch_judges_at_once() {
    let project = Project::copy();
    let mut child = project
        .command("run golf/sum.posix --watch")
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let accepted = lines.any(|line| line.unwrap().contains("accepted"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(accepted);
}

#[test]
fn validate_and_show_take_an_input_in_three_ways() {
    let project = Project::copy();
    project.write("in.txt", "3\n");
    project.write("out.txt", "6\n");
    for input in ["3", "--input-file in.txt", "--case sample"] {
        assert_eq!(
            project.run(0, &format!("show double {input} --no-sandbox")),
            "6"
        );
        project.run(
            0,
            &format!("validate 2178 {input} --output out.txt --no-sandbox"),
        );
    }
    for (line, reason) in [
        ("split 7", "not a split"),
        ("join --case case-1", "not joined"),
    ] {
        let report = project.pipe(1, &format!("validate {line} --json"), "1 1");
        let fault = json!({"rule": "checker", "message": reason, "line": null, "column": null});
        let puzzle = line.split(' ').next();
        let expected = json!({"puzzle": puzzle, "valid": false, "faults": [fault]});
        assert_includes(&serde_json::from_str(&report).unwrap(), &expected);
    }
    project.run(2, "validate double 41");
    assert!(project.run(0, "show").contains("Double a number"));
    assert!(project.run(0, "show area").contains("3 s and 512 MB"));
    assert!(
        project
            .run(0, "show vortex --case '7 7 9 9'")
            .starts_with("225 226 291\n")
    );
}

#[test]
fn score_has_every_field() {
    let project = Project::copy();
    project.write("x.built", "Ḥ\n");
    let report = project.json(0, "score golf/double.posix x.built --json --exclude none");
    let answers = json!([
        {"path": "golf/double.posix", "puzzle": "double", "language": "posix", "bytes": 25,
         "chars": 25, "utf8_bytes": 25, "record": 52, "notes": []},
        {"puzzle": null, "bytes": 1, "chars": 1, "utf8_bytes": 3, "record": null},
    ]);
    assert_includes(
        &report,
        &json!({"answers": answers, "judged": false, "errors": []}),
    );
    let report = project.json(
        0,
        "score x.built --json --raw --lang posix --puzzle sum --function",
    );
    assert_includes(&report["answers"], &json!([{"puzzle": "sum", "bytes": 4}]));
}

#[test]
fn post_and_shrink_take_every_flag() {
    let project = Project::copy();
    let shared = "--puzzle sum --lang posix --raw --flags=-u --time-limit 5s --memory-limit 1GB \
                  --jobs 2 --seed 2 --random 1 --plain-starts --command 'sh {flags} {source} {args}'";
    let post = project.run(0, &format!("post golf/sum.posix --no-sandbox {shared}"));
    assert!(post.starts_with("# POSIX shell `-u`, 15 bytes\n"), "{post}");
    project.run(0, "post golf/pair.fn.posix --function");
    project.run(1, "post golf/mean.posix --puzzle sum");

    let original = "# Adds.\necho $(($1+$2))";
    project.write("long", original);
    let shorter = project.run(
        0,
        &format!("shrink long --budget 5m --write --cases-only {shared}"),
    );
    assert!(shorter.len() <= 15, "{shorter}");
    assert_eq!(fs::read_to_string(project.path("long")).unwrap(), shorter);
    assert_eq!(
        fs::read_to_string(project.path("long.orig")).unwrap(),
        original
    );
    project.run(1, "shrink golf/pair.fn.posix --function --puzzle double");
}

#[test]
fn the_small_commands_are_there() {
    let project = Project::copy();
    assert!(project.run(0, "languages").contains("1.2.3"));
    assert!(project.run(0, "completions bash").contains("golfcheck"));
    assert!(project.run(0, "--version").starts_with("golfcheck "));
    assert!(project.run(0, "--help").contains("validate"));
    project.run(0, "new fresh");
    assert!(project.path("cases/fresh/puzzle.toml").exists());
    project.run(2, "no-such-command");
}
