//! No answer passes by luck.

use crate::support::{Project, mentions};

#[test]
fn an_answer_that_leans_on_a_sets_order_is_caught_however_slow_it_is() {
    needs!("python");
    for word in ["a", "b"] {
        let source = format!("print(int(input())*(1+([*{{'a','b'}}][0]=='{word}')))");
        Project::doubling(32).expect("wrong-answer", "double.py", &source, "");
        let slow = format!("import time;time.sleep(1.1);{source}");
        Project::doubling(1).expect("wrong-answer", "double.py", slow, "");
    }
}

#[test]
fn the_repeat_command_meets_the_seed_that_failed() {
    needs!("python");
    let project = Project::doubling(40).with(
        "double.py",
        "import os;print(int(input())*(2+(os.environ['PYTHONHASHSEED']=='7')))",
    );
    project.run("run double.py").exits(1).prints("--case 31");
    project
        .run("run double.py --case 31")
        .exits(1)
        .prints("hash seed 7");
}

/// Each run is right one time in four, so the test itself fails once in 4^16.
#[test]
fn one_case_is_repeated_in_every_language() {
    needs!("ruby", "bash", "javascript");
    for (path, source) in [
        ("double.rb", "p 'a'.hash%4"),
        ("double.sh", "echo $[RANDOM%4]"),
        ("double.fn.js", "r=Math.random()*4|0;n=>r"),
    ] {
        Project::doubling(1).expect("wrong-answer", path, source, "");
    }
}

#[test]
fn a_seed_in_a_rows_command_changes_from_run_to_run() {
    let row = "[languages.x]\nextensions = ['x']\nrun = 'sh {source} {seed}'";
    let project = Project::doubling(1).with("golfcheck.toml", row);
    mentions(
        &project.expect("wrong-answer", "double.x", "echo $((2+$1/5))", ""),
        "hash seed 5",
    );
}
