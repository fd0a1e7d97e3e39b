//! Files of pasted cases: how they are found, shown, refused, and joined to a folder.

use serde_json::json;

use crate::support::{Project, mentions};

const DOUBLE: &str = "Test cases:\n1 -> 2\n2 -> 4\n7 -> 14\n10 -> 20\n-3 -> -6\n";

#[test]
fn the_file_is_found_beside_the_answer_or_in_cases_however_it_was_saved() {
    needs!("python");
    let windows = format!("\u{feff}{}", DOUBLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, contents) in [
        ("golf/twice.tests", DOUBLE.as_bytes()),
        ("cases/twice.tests", windows.as_bytes()),
        ("Twice.TESTS", &utf16),
        ("twice.tests.txt", DOUBLE.as_bytes()),
    ] {
        let answer = Project::new()
            .with(name, contents)
            .accepts("golf/twice.py", "lambda n:n*2");
        assert_eq!(answer["cases"], 5);
    }
    let project = Project::new()
        .with("my cases.txt", DOUBLE)
        .with("snail.tests", DOUBLE);
    project.expect(
        "accepted",
        "a.py",
        "lambda n:n*2",
        "--puzzle 'my cases.txt'",
    );
    project.accepts("snail.py", "lambda n:n*2");
    project
        .run("run a.py")
        .refuses("save its test cases beside it as a.tests");
}

#[test]
fn the_first_report_says_how_the_file_was_read_and_show_lays_it_out() {
    needs!("python");
    let project = Project::new()
        .with("twice.tests", DOUBLE)
        .with("twice-a.py", "lambda n:n*2")
        .with("twice-b.py", "lambda n:n");
    let ran = project
        .run("run .")
        .exits(1)
        .prints("read twice.tests as arrows (->): 5 cases, the first being 1 -> 2; 1 line skipped");
    assert_eq!(ran.stdout.matches("read twice.tests").count(), 1);
    project
        .run("show twice")
        .exits(0)
        .prints("line 4  7 -> 14")
        .prints("line 1 is skipped as a heading");
    project.write(
        "big.txt",
        "[1, .5], 'a' => 123456789012345678901234567890\n",
    );
    let ran = project
        .run("show big.txt --json")
        .prints("123456789012345678901234567890");
    assert_eq!(ran.json()["cases"][0]["arguments"], json!([[1, 0.5], "a"]));
    project.run("show snail --json").refuses("has none");
    project.pipe("validate twice.tests 7", "14.0\n").exits(0);
    project.pipe("validate twice.tests 7", "15\n").exits(1);
}

#[test]
fn a_file_that_cannot_be_read_is_refused_at_its_line() {
    for (contents, words) in [
        (&b""[..], "there are no test cases"),
        (b"golfcheck: --unordered\n1 -> 2\n3 -> 2 or 7\n", "line 3"),
        (b"Input:\ra\rOutput:\rb\r", "line 1 has a carriage return"),
        (b"1 -> 2\ncaf\xe9 -> 3\n", "line 2 is not UTF-8"),
        (
            b"1 -> 2\n# golfcheck: --no-sandbox\n",
            "line 2: a `golfcheck:` line here cannot have `--no-sandbox`",
        ),
        (b"golfcheck: --forbid (\n1 -> 2\n", "no regular expression"),
        (b"golfcheck: --quine\n1 -> 2\n", "`quine`"),
        (format!("{} -> 1", "[".repeat(100_000)).as_bytes(), "line 1"),
        (&vec![b'1'; (16 << 20) + 1], "over the limit of 16 MB"),
    ] {
        let project = Project::new()
            .with("task.tests", contents)
            .with("task.sh", "echo");
        project.run("run task.sh").refuses(words);
    }
}

#[test]
fn too_few_cases_are_pointed_out() {
    needs!("python");
    for (tests, source, words) in [
        ("1 -> 2\n2 -> 4\n", "lambda n:n*2", "only 2 cases"),
        (
            "1 -> 1\n2 -> 1\n3 -> 1\n4 -> 1\n5 -> 1\n",
            "lambda n:1",
            "the same result",
        ),
        (
            "Truthy\n1\n3\n5\n7\nFalsy\n2\n",
            "lambda n:n%2",
            "4 true and 1 false",
        ),
    ] {
        mentions(
            &Project::new()
                .with("task.tests", tests)
                .accepts("task.py", source)["notes"],
            words,
        );
    }
    let notes = &Project::new()
        .with("task.tests", DOUBLE)
        .accepts("task.py", "lambda n:n*2")["notes"];
    assert!(!notes.to_string().contains("too few"));
}

#[test]
fn a_folder_can_have_pasted_cases_with_a_reference_or_a_checker() {
    needs!("python");
    let project = Project::new()
        .with("cases/twice/some.txt", DOUBLE)
        .with("cases/twice/solve.py", "print(int(input())*2)");
    let settings = |keys: &str| {
        project.write(
            "cases/twice/puzzle.toml",
            format!("tests = 'some.txt'\n{keys}"),
        )
    };
    let wrong_for_five = "lambda n:n*2*(n!=5)";
    settings("");
    project.accepts("twice.py", wrong_for_five);
    settings("reference = 'solve.py'\nrange = [3, 6]");
    mentions(
        &project.expect("wrong-answer", "twice.py", wrong_for_five, "")["failures"],
        "expected 10",
    );
    project.expect("accepted", "twice.py", "lambda n:str(n*2)", "--input 4");

    project.write(
        "cases/twice/even.py",
        "import sys;sys.exit(int(open(sys.argv[2]).read())%2)",
    );
    settings("[checker]\nsource = 'even.py'");
    project.accepts("twice.py", "lambda n:8");
    project.expect("wrong-answer", "twice.py", "print(7)", "");

    settings("compare = 'exact'");
    project
        .run("run twice.py")
        .refuses("take `compare` and `arguments` out");
    settings("[[case]]\ninput = '1'\noutput = '2'");
    project
        .run("run twice.py")
        .refuses("move that into the file of tests");
    project
        .run("run twice.py --puzzle snail --unordered")
        .refuses("`unordered` needs");
}

#[test]
fn an_input_is_run_even_where_nothing_can_judge_it() {
    needs!("python");
    let project = Project::new().with("twice.tests", DOUBLE).with(
        "twice.py",
        "import sys\nlambda n:sys.stderr.write('seen\\n')and n*2",
    );
    project
        .run("run twice.py --input 7")
        .exits(0)
        .prints("accepted")
        .prints("standard error\n   | seen");
    project
        .run("run twice.py --input 21")
        .exits(0)
        .prints("   | 42")
        .prints("not-judged");
    project.write("scratch.py", "print(input()[::-1]);1/0");
    project
        .run("run scratch.py --input abc")
        .exits(0)
        .prints("   | cba")
        .prints("ZeroDivisionError")
        .prints("not-judged");
    project.write("scratch.py", "lambda l:lambda n:l*n");
    let report = project
        .run("run scratch.py --input '[1], 2' --json")
        .exits(0)
        .json();
    assert_eq!(report["answers"][0]["verdict"], "not-judged");
    assert_eq!(report["answers"][0]["outputs"][0]["output"], "[1,1]");
}
