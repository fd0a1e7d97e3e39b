//! Users' puzzle folders, and every key of `puzzle.toml`.

use serde_json::json;

use crate::support::{Project, mentions, shipped};

const SH: &str = "--command 'sh {source}'";

fn puzzle(manifest: &str) -> Project {
    Project::new().with("cases/task/puzzle.toml", manifest)
}

#[test]
fn a_folder_of_online_judge_tools_works_unchanged_and_in_natural_order() {
    let project = Project::new().with("a.out", b"\x7fELF...");
    for n in [10, 2, 1] {
        project.write(&format!("test/sample-{n}.in"), format!("\u{feff}{n}\r\n"));
        project.write(
            &format!("test/sample-{n}.OUT"),
            format!("\u{feff}{}\r\n", 2 * n),
        );
    }
    for folder in ["test", "."] {
        project.expect(
            "accepted",
            "main.x",
            "read n;echo $((2*n))",
            &format!("{SH} --puzzle {folder}"),
        );
    }
    let answer = project.judge("main.x", "", &format!("{SH} --puzzle test --all"));
    let cases: Vec<_> = answer["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["case"].clone())
        .collect();
    assert_eq!(cases, ["sample-1", "sample-2", "sample-10"]);
    project.pipe("validate test 2", "4").exits(0);
    project.pipe("validate test --case sample-10", "4").exits(1);
    assert_eq!(project.run("show test 10").stdout, "20\n");
    project
        .run("show test 11")
        .refuses("no expected output for the input `11`");
}

#[test]
fn a_puzzle_is_found_upward_from_the_answer_by_any_of_its_names() {
    let manifest = "aliases = [\"2178\"]\n[[case]]\noutput = \"hi\"";
    let project = Project::new()
        .with("far/cases/snail-trail/puzzle.toml", manifest)
        .with("far/cases/snail-trail/README.md", "Say hi.");
    for path in ["far/deep/SnailTrail.x", "far/BOJ2178/main.x"] {
        assert_eq!(
            project.expect("accepted", path, "echo hi", SH)["puzzle"],
            "snail-trail"
        );
    }
    project.expect(
        "accepted",
        "far/snail_trail.x",
        "echo hi",
        &format!("{SH} --input ''"),
    );
    project
        .run("show far/cases/snail-trail")
        .exits(0)
        .prints("Say hi.");
}

#[test]
fn a_built_in_puzzles_name_adds_cases() {
    let project = Project::new().with("vortex.rs", shipped("golf/vortex.rs"));
    let cases = || {
        project.run("run vortex.rs --json").answer()["cases"]
            .as_u64()
            .unwrap()
    };
    let before = cases();
    project.write("cases/vortex/mine.in", "123 456\r\n125 457\r\n");
    project.write(
        "cases/vortex/puzzle.toml",
        "inputs = [\"7 7 9 9\", \"0 0 0 0\"]",
    );
    assert_eq!(cases(), before + 2);
    project.write("cases/vortex/puzzle.toml", "\ninputs = [\"0 0 99 0\"]");
    project
        .run("run vortex.rs")
        .refuses("line 2")
        .warns("r2 - r1 must be");
    project.write("cases/vortex/puzzle.toml", "compare = \"tokens\"");
    project
        .run("run vortex.rs")
        .refuses("can add cases but not change");
}

#[test]
fn each_way_to_compare() {
    for (keys, expected, right, wrong) in [
        (
            "",
            "a b\n",
            &["a b", "a b \r\n\n"][..],
            &["a  b", " a b", "\na b"][..],
        ),
        (
            "compare = 'exact'",
            "a\n",
            &["a\n"],
            &["a", "a \n", "a\n\n"],
        ),
        (
            "compare = 'tokens'",
            "a 1\n",
            &[" a\n1 "],
            &["A 1", "a 1.0", "a", "a 1 1"],
        ),
        (
            "compare = 'tokens'\ntolerance = 1e-3",
            "0 5000 x",
            &["0.001 5004.9 x", "-1e-4 5e3 x"],
            &["0.0011 5000 x", "nan 5000 x", "0 inf x"],
        ),
        (
            "compare = 'json'",
            r#"{"a":[1,"é"],"b":null}"#,
            &[r#"{"b": null, "a": [1.0, "\u00e9"]}"#],
            &[r#"{"a":[1,"é"]}"#, "{", r#"{"a":["1","é"],"b":null}"#],
        ),
        (
            "compare = 'json'",
            "123456789012345678901234567890",
            &["123456789012345678901234567890\n"],
            &["123456789012345678901234567891", "1.2345678901234568e29"],
        ),
    ] {
        let project = puzzle(keys).with("cases/task/1.out", expected);
        for (outputs, status) in [(right, 0), (wrong, 1)] {
            for output in outputs {
                assert_eq!(
                    project.pipe("validate task", output).status,
                    Some(status),
                    "{keys}: {output:?}"
                );
            }
        }
    }
}

#[test]
fn functions_take_strings_and_lists_and_return_any_value() {
    needs!("javascript", "python", "ruby");
    let text = (
        "arguments = 'text'",
        " a#{1}\"\\\té\nb\n",
        "b\né\t\\\"}1{#a \n",
    );
    let lines = ("arguments = 'lines'", "a b\nc\n", "ca b");
    let json = (
        "arguments = 'json'\ncompare = 'json'",
        "[3, -1]\n\"a:\\u0022\"\ntrue\n",
        r#"[2, ["a:\"", true]]"#,
    );
    for ((keys, input, output), sources) in [
        (
            text,
            [
                "s=>[...s].reverse().join``",
                "lambda s:s[::-1]",
                "->s{s.reverse}",
                "|s|s.chars().rev().collect::<String>()",
            ],
        ),
        (
            lines,
            ["(a,b)=>b+a", "lambda a,b:b+a", "->a,b{b+a}", "|a,b|b+&a"],
        ),
        (
            json,
            [
                "(l,s,b)=>[l[0]+l[1],[s,b]]",
                "lambda l,*r:(sum(l),r)",
                "->l,*r{[l.sum,r]}",
                "|l,s,b|(l[0]+l[1],(s,b))",
            ],
        ),
    ] {
        let project = puzzle(keys)
            .with("cases/task/1.in", input)
            .with("cases/task/1.out", output);
        for (extension, source) in ["js", "py", "rb", "rs"].iter().zip(sources) {
            project.accepts(&format!("task.fn.{extension}"), source);
        }
    }
    let project =
        puzzle("[[case]]\ninput = 'abc'\noutput = 'abc'").with("task.fn.py", "lambda s:s");
    project
        .run("run task.fn.py")
        .refuses("set `arguments` in puzzle.toml");
}

#[test]
fn a_reference_supplies_outputs_for_a_range_and_a_generator() {
    needs!("bash");
    let project = puzzle("range = [-2, 2]\nreference = 'solve.sh'")
        .with("cases/task/solve.sh", "read n;echo $((n*n))");
    assert_eq!(
        project.accepts("golf/task.sh", "read n;echo $[n**2]")["cases"],
        5
    );
    assert_eq!(project.run("show task -2").stdout, "4\n");
    project.run("show task 3").refuses("from -2 to 2");

    project.write(
        "cases/task/puzzle.toml",
        "generator = 'make.sh'\nreference = 'solve.sh'",
    );
    project.write("cases/task/make.sh", "echo $(($1 % 1000))");
    assert_eq!(
        project
            .run("run . --json --random 4")
            .exits(0)
            .column("cases"),
        [4]
    );
    let failure =
        project.expect("wrong-answer", "task.sh", "echo 1", "--random 4")["failures"][0].clone();
    assert_eq!(
        project.judge("task.sh", "echo 1", &format!("--case {}", failure["case"]))["failures"][0],
        failure
    );

    project.write("cases/task/solve.sh", "echo oops >&2; exit 3");
    project
        .run("run golf --random 1")
        .refuses("the reference")
        .warns("oops");
}

#[test]
fn a_mistake_in_a_puzzle_names_its_place() {
    for (manifest, told) in [
        (
            "\ntimelimit = '1s'",
            "puzzle.toml, line 2: unknown field `timelimit`",
        ),
        ("time_limit = '1'", "line 1: `1` is no time"),
        ("\n\nmemory_limit = 'lots'", "line 3"),
        ("compare = 'fuzzy'", "line 1: unknown variant `fuzzy`"),
        ("tolerance = 0.1", "line 1: `tolerance` needs"),
        ("range = [1, 2, 3]", "line 1: a range is two integers"),
        ("range = [0, 9999999999]", "line 1: a range holds at most"),
        ("\nreference = 'gone.py'", "line 2: cannot find"),
        (
            "[[case]]\ninput = '1'\nouput = '1'",
            "line 3: unknown field `ouput`",
        ),
        (
            "[[case]]\noutput = '1'\n[[case]]\ninput = '1'",
            "line 3: this case has no expected output; it needs an `output`",
        ),
        ("range = [1, 2]", "has no expected output"),
        ("", "has no cases"),
    ] {
        puzzle(manifest)
            .with("task.x", "")
            .run("run task.x --command true")
            .refuses(told);
    }
    let project = puzzle("")
        .with("cases/task/deep/7.in", "7")
        .with("task.x", "");
    project
        .run("run task.x --command true")
        .refuses("cases/task/deep/7.in: this case has no expected output");
}

#[test]
fn ten_thousand_cases_are_all_run() {
    let project = Project::new();
    for n in 0..10_000 {
        project.write(&format!("cases/same/{n}.in"), n.to_string());
        project.write(&format!("cases/same/{n}.out"), (n + n / 9999).to_string());
    }
    let answer = project.expect("wrong-answer", "same.fn.rs", "|n|n", "");
    assert_eq!(
        (&answer["cases"], &answer["passed"]),
        (&json!(10_000), &json!(9999))
    );
}

#[test]
fn new_makes_a_puzzle_that_works_and_overwrites_nothing() {
    needs!("python");
    let project = Project::new().with("golf/taken.py", "mine");
    project.run("new two-fold").exits(0);
    project.run("run golf/two-fold.py").exits(0);
    project
        .run("post golf/two-fold.py")
        .exits(0)
        .prints("# Python 3, 21 bytes");
    project.run("new two-fold").refuses("exists already");
    project.run("new taken").refuses("exists already");
    project.run("new 1913").refuses("taken by the puzzle snail");
    project.run("new ../up").refuses("cannot name a puzzle");
    assert!(project.read("golf/taken.py") == "mine" && !project.path("cases/taken").exists());
    mentions(&project.run("score --json").json(), "two-fold");
}

#[test]
fn a_typed_input_is_given_as_the_stored_ones_are() {
    let project = puzzle("reference = 'solve.sh'\n[[case]]\ninput = \"abc\\n\"")
        .with("cases/task/solve.sh", "wc -c");
    for input in ["abc", "xyz"] {
        project.expect(
            "accepted",
            "task.x",
            "read s && echo 4",
            &format!("{SH} --input {input}"),
        );
    }
}

#[test]
fn the_repeat_command_picks_the_failing_one_of_two_cases_with_one_name() {
    let long = "x".repeat(50);
    for cases in [
        "[[case]]\nname = 'a'\ninput = '1'\n[[case]]\nname = 'a'\ninput = '2'".to_owned(),
        format!("inputs = ['{long}1', '{long}2']"),
    ] {
        let project =
            puzzle(&format!("reference = 'solve.sh'\n{cases}")).with("cases/task/solve.sh", "cat");
        let project = project.with("task.sh", "tr 2 3");
        let first = project.run("run task.sh").exits(1).stdout;
        let repeat = first
            .lines()
            .find_map(|line| line.strip_prefix("repeat: golfcheck "));
        project.run(repeat.unwrap()).exits(1);
    }
}

#[test]
fn options_override_a_puzzles_rules_and_tolerance() {
    let project = puzzle("[[case]]\noutput = '0.5'");
    mentions(
        &project.expect("accepted", "task.x", "echo 0.5;exit 3", SH),
        "golf rules forgave a crash",
    );
    project.expect(
        "runtime-error",
        "task.x",
        "echo 0.5;exit 3",
        &format!("{SH} --rules baekjoon"),
    );
    project.expect(
        "accepted",
        "task.x",
        "echo 0.5001",
        &format!("{SH} --tolerance 1e-3"),
    );
    project
        .pipe("validate task --tolerance 1e-5", "0.5001")
        .exits(1);
}

#[test]
fn a_setting_that_does_not_do_what_it_seems_to_is_pointed_out() {
    for (keys, note) in [
        ("tolerance = 1e6", "a small one is written as 1e-6"),
        (
            "tolerance = 0.1\nchecker.source = 'check.sh'",
            "the tolerance is not used",
        ),
    ] {
        let project = puzzle(&format!("compare = 'tokens'\n{keys}")).with("cases/task/1.out", "1");
        project
            .with("cases/task/check.sh", "")
            .pipe("validate task", "5")
            .exits(0)
            .warns(note);
    }
}
