//! The guards that keep a fork from changing a verdict, and the cases that are not forked at all.

use crate::support::{Project, Ran};

/// An interpreter in Python. Its first argument holds its flags, and the answer is Python code.
const INTERPRETER: &str = "#!/usr/bin/env python3
import sys
import start_up
flags, path, *words = sys.argv[1:]
exec(open(path).read())
";

const INTERPRETERS_ROW: &str = r#"[languages.toy]
extensions = ["toy"]
run = "./toy/toy -{flags} {source} {args}"
reads = ["toy"]
warm.python.imports = ["start_up"]
"#;

/// With the language `toy`, whose interpreter runs `start_up` when it is imported.
fn toy_project(start_up: &str) -> Project {
    let project = Project::doubling(32)
        .with("golfcheck.toml", INTERPRETERS_ROW)
        .with("toy/toy", INTERPRETER)
        .with("toy/start_up.py", start_up);
    Ran::of(&mut project.program("chmod", "+x toy/toy")).exits(0);
    project
}

fn judge(project: &Project, path: &str, source: &str, options: &str) -> Ran {
    project.write(path, source);
    project.run(&format!("run {path} --json --verbose --jobs 1 {options}"))
}

fn servers(ran: &Ran) -> usize {
    ran.stderr.matches("log: a fork server is ready").count()
}

#[track_caller]
fn assert_fails_case(ran: Ran, verdict: &str, case: usize) {
    let answer = ran.answer();
    assert_eq!(answer["verdict"], verdict, "{answer:#}");
    assert_eq!(answer["passed"], case - 1, "{answer:#}");
}

#[test]
fn an_answer_that_passes_only_when_forked_is_found_in_the_sample() {
    needs!("python");
    let source = "import sys;n=int(input());print(2*n+(n>20 and not sys._getframe().f_back))";
    let ran = judge(&Project::doubling(32), "double.py", source, "");
    assert_fails_case(ran.warns("disagree"), "wrong-answer", 21);
}

#[test]
fn a_language_without_a_seed_has_several_servers_too() {
    needs!("awk");
    let ran = judge(&Project::doubling(32), "double.awk", "$0*=2", "").exits(0);
    assert!(servers(&ran) >= 8, "{}", ran.stderr);
}

#[test]
fn a_script_gets_the_words_and_flags_of_each_case() {
    needs!("python");
    let source = "print(int(words[0])*len(flags)//2*(flags=='-é x'and len(words)))";
    let ran = judge(&toy_project(""), "double.toy", source, "--flags='é x'").exits(0);
    assert!(servers(&ran) > 0, "{}", ran.stderr);
    assert!(!ran.stderr.contains("from here on"), "{}", ran.stderr);
    assert!(!ran.stderr.contains("disagree"), "{}", ran.stderr);
}

#[test]
fn time_before_the_fork_is_charged_to_each_case() {
    needs!("python");
    let start_up = "import time
def work(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
work(0.6)";
    let source = "n=int(words[0]);start_up.work(0.45*(n==2));print(2*n)";
    let project = toy_project(start_up);
    let ran = judge(&project, "double.toy", source, "--time-limit 1s");
    assert_fails_case(ran.warns("much of the time limit"), "time-limit", 2);
}

#[test]
fn memory_before_the_fork_is_charged_to_each_case() {
    needs!("python");
    let project = toy_project("held = b'x' * (40 << 20)");
    let source = "n=int(words[0]);more=b'x'*((n==2)*90<<20);print(2*n)";
    let ran = judge(&project, "double.toy", source, "--memory-limit 128MB");
    assert!(servers(&ran) > 0, "{}", ran.stderr);
    assert_fails_case(ran, "memory-limit", 2);
}

#[test]
fn a_server_that_prints_or_fails_to_start_is_tried_once() {
    needs!("python");
    let in_server = "import sys\nif sys.argv[1:] == []:";
    for (deed, reason) in [
        ("print(flush=True)", "printed before"),
        ("1/0", "exit status 1"),
    ] {
        let project = toy_project(&format!("{in_server}{deed}"));
        let ran = judge(&project, "double.toy", "print(2+(words>['1']))", "").warns(reason);
        assert_eq!(ran.stderr.matches(reason).count(), 1, "{}", ran.stderr);
        assert_fails_case(ran, "wrong-answer", 2);
    }
}

#[test]
fn a_case_that_signals_the_server_starts_plainly() {
    needs!("python", "ruby", "perl");
    // Each sends its own process group a signal that does nothing by default.
    for (path, source) in [
        (
            "double.py",
            "import os;n=int(input());n==2and os.kill(0,28);print(2*n*(n<3))",
        ),
        (
            "double.rb",
            "n=gets.to_i;n==2&&Process.kill(:WINCH,0);p n<3?2*n:0",
        ),
        ("double.pl", "$n=<>;kill WINCH,0 if$n==2;print 2*$n*($n<3)"),
    ] {
        let ran = judge(&Project::doubling(32), path, source, "");
        assert_fails_case(ran.warns("signalled the server"), "wrong-answer", 3);
    }
}

#[test]
fn an_answer_that_ends_itself_by_the_servers_number_gets_a_plain_verdict() {
    needs!("awk");
    // gawk learns its number before the fork.
    let source = r#"$1==2{system("kill "PROCINFO["pid"]";sleep 1")}$0*=2"#;
    let ran = judge(&Project::doubling(32), "double.awk", source, "");
    assert_fails_case(ran, "runtime-error", 2);
}

#[test]
fn a_case_that_leaves_a_process_behind_starts_plainly() {
    needs!("perl");
    let source = "$n=<>;if($n==2&&!fork){sleep 2;exit}print 2*$n";
    judge(&Project::doubling(32), "double.pl", source, "")
        .exits(0)
        .warns("left a process behind");
}

#[test]
fn a_static_binary_starts_plainly() {
    needs!("c");
    let source = r#"main(n){scanf("%d",&n);printf("%d",2*n);}"#;
    let ran = judge(
        &Project::doubling(32),
        "double.c",
        source,
        "--flags=-static",
    )
    .exits(0)
    .warns("not linked dynamically");
    assert_eq!(servers(&ran), 0);
}

#[test]
fn lua_that_draws_random_numbers_starts_plainly() {
    needs!("lua");
    let source = "print(math.random(2,2)*io.read'n')";
    let ran = judge(&Project::doubling(32), "double.lua", source, "").exits(0);
    assert_eq!(servers(&ran), 0);
}

#[test]
fn a_users_server_is_not_given_one_cases_input_for_another() {
    let row = r#"[languages.toy]
extensions = ["toy"]
run = "sh {source} {input}"
warm = { run = "sh {server} {source} {input}", server = "server" }
"#;
    let server = r#"reply=ready
while echo "$reply" >&3 && read -r _ <&3; do sh "$@"; reply=$(($? * 256)); done"#;
    let project = Project::doubling(32)
        .with("golfcheck.toml", row)
        .with("server", server);
    let ran = judge(&project, "double.toy", "echo $((2*$1))", "")
        .exits(0)
        .warns("changes the server's command");
    assert!(!ran.stderr.contains("disagree"), "{}", ran.stderr);
}
