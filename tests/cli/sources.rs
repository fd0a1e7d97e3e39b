//! What an answer's file says of itself, and what a puzzle asks of its source.

use crate::support::{Project, mentions};

const DOUBLE: &str = "1 -> 2\n2 -> 4\n7 -> 14\n10 -> 20\n-3 -> -6\n";

fn twice() -> Project {
    Project::new().with("twice.tests", DOUBLE)
}

#[test]
fn answers_with_their_own_flags_are_judged_and_ranked_in_one_run() {
    needs!("perl", "ruby", "python");
    let project = twice()
        .with("twice-a.py", "lambda n:n*2\n")
        .with("twice-b.rb", "# golfcheck: --flags=-n\r\np$_.to_i*2\r\n")
        .with("twice-c.pl", "$_*=2\n# golfcheck: --flags -p\n");
    let ran = project.run("run . --json").exits(0);
    assert_eq!(ran.column("bytes"), [12, 10, 5]);
    assert_eq!(ran.column("flags"), ["", "-n", "-p"]);
    let table = project.run("run .").stdout;
    assert!(
        table.find(" perl ") < table.find(" ruby ")
            && table.find(" ruby ") < table.find(" python ")
    );
    let post = project
        .run("post twice-c.pl")
        .exits(0)
        .prints("# Perl `-p`, 5 bytes")
        .prints("A program that takes");
    assert!(!post.stdout.contains("golfcheck:"));
    project.expect(
        "accepted",
        "twice.txt",
        "golfcheck: --lang ruby --function\n->n{n*2}",
        "",
    );
}

#[test]
fn a_header_and_a_footer_run_but_are_not_counted() {
    needs!("c");
    let source = "// golfcheck: header\n#define TWO 2\n// golfcheck: code\nf(n){n*=TWO;}\n/* golfcheck: footer */\nmain(n){scanf(\"%d\",&n);printf(\"%d\",g(n));}g(n){return n*TWO;}\n";
    let project = twice();
    let answer = project.accepts("twice.c", source);
    assert_eq!(answer["bytes"], 13);
    mentions(
        &answer["notes"],
        "of header and footer, which are not counted",
    );
    assert_eq!(project.run("score twice.c --json").column("bytes"), [13]);
}

#[test]
fn an_answer_cannot_loosen_its_own_judge() {
    for option in [
        "--tolerance 9",
        "--no-sandbox",
        "--command true",
        "--puzzle snail",
        "--time-limit=9s",
    ] {
        let project = twice().with("twice.sh", format!("echo 0\n# golfcheck: {option}\n"));
        project
            .run("run twice.sh")
            .refuses("line 2: a `golfcheck:` line here cannot have");
        project.run("score twice.sh").refuses("line 2");
    }
}

#[test]
fn what_is_forbidden_is_marked() {
    needs!("python");
    let project = Project::new().with(
        "twice.tests",
        format!("golfcheck: --forbid '[*]'\n{DOUBLE}"),
    );
    let answer = project.expect(
        "wrong-answer",
        "twice.py",
        "# golfcheck: --flags=-B\nlambda n:n*2",
        "",
    );
    assert_eq!(answer["failures"][0]["faults"][0]["column"], 11);
    project.run("run twice.py").prints("^ forbidden");
    project.accepts("twice.py", "lambda n:n+n");
    project.expect("wrong-answer", "twice.py", "lambda n:n+n", r"--forbid '\+'");
}

#[test]
fn a_function_may_have_to_bear_a_name() {
    for (language, right, wrong) in [
        ("python", "f=abs;p=lambda n:n*2", "lambda n:n*2"),
        ("javascript", "f=n=>0;p=n=>n*2", "f=n=>n*2"),
        ("ruby", "f=->n{0};p=->n{n*2}", "->n{n*2}"),
        ("rust", "fn f(){}fn p(n:i8)->i8{n*2}", "|n|n*2"),
    ] {
        needs!(language);
        let options = format!("--lang {language} --entry p");
        twice().expect("accepted", "twice.x", right, &options);
        mentions(
            &twice().expect("compile-error", "twice.x", wrong, &options)["message"],
            "no function named p",
        );
    }
}

#[test]
fn a_quine_needs_no_cases() {
    needs!("python", "javascript");
    let project = Project::new();
    project.expect(
        "accepted",
        "a.py",
        "s='s=%r;print(s%%s)';print(s%s)\n",
        "--quine",
    );
    project.expect("accepted", "a.fn.js", "f=_=>'f='+f", "--quine");
    for source in ["s='s=%r;print(s%%s)';print(s%s,'')", ""] {
        project.expect("wrong-answer", "a.py", source, "--quine");
    }
    project.write("self.tests", "golfcheck: --quine --forbid open\n");
    project.expect(
        "wrong-answer",
        "self.py",
        "print(open(__file__).read())",
        "",
    );
}

#[test]
fn a_checker_can_read_the_source() {
    needs!("python");
    let checker = "import os,sys\nsize=os.path.getsize(os.environ['GOLFCHECK_SOURCE'])\nif int(open(sys.argv[2]).read())!=size:sys.exit(f'it has {size} bytes')";
    let project = Project::new()
        .with(
            "cases/size/puzzle.toml",
            "inputs = ['']\n[checker]\nsource = 'check.py'",
        )
        .with("cases/size/check.py", checker);
    project.accepts("size.py", "print(8)\n");
    mentions(
        &project.expect("wrong-answer", "size.py", "print(10)", ""),
        "it has 9 bytes",
    );
}

#[test]
fn shrink_keeps_the_frame_and_the_name_and_obeys_what_is_forbidden() {
    needs!("python");
    let frame = "# golfcheck: header\nTWO = 2\n# golfcheck: code\n";
    let project = twice().with(
        "twice.py",
        format!("{frame}def double(number):\n    return number * TWO\n"),
    );
    project
        .run("shrink twice.py --entry double --forbid lambda --cases-only --budget 8s --write")
        .exits(0);
    let shrunk = project.read("twice.py");
    assert!(
        shrunk.starts_with(&format!("{frame}def double(")) && !shrunk.contains("number"),
        "{shrunk}"
    );
}
