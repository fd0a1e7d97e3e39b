//! `run --watch`

use std::fs;
use std::process::Stdio;

use crate::support::{GOLFCHECK, Project, eventually, signal};

#[test]
fn each_save_is_judged_against_the_best_accepted() {
    let project = Project::doubling(2).with("double.x", "read n;  echo $((n*2))");
    let log = fs::File::create(project.path("log")).unwrap();
    let mut command =
        project.command("run double.x --watch --command 'sh {source}' --time-limit 100s");
    let mut child = command
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    let shows = |text: &str| eventually(text, || project.read("log").contains(text));
    shows("22 bytes, the best so far");

    project.write("double.x", "echo 2");
    shows("6 bytes, -16 against the best accepted (22)\n");

    // A save cuts the judging of the last one short.
    project.write("double.x", "sleep 100");
    eventually("the answer runs", || project.scratch_folders() > 1);
    project.write("new", "read n;echo $((n*2))");
    fs::rename(project.path("new"), project.path("double.x")).unwrap();
    shows("20 bytes, -2 against the best accepted (22): a new best");

    project.write("double.x", "read n; echo $((n*2))");
    shows("21 bytes, +1 against the best accepted (20)");
    shows("to get it back: cp -- .golfcheck/double.x/20 double.x");
    assert_eq!(
        project.read(".golfcheck/double.x/20"),
        "read n;echo $((n*2))"
    );
    assert_eq!(
        project.read(".golfcheck/double.x/22"),
        "read n;  echo $((n*2))"
    );
    signal(&child, libc::SIGINT);
    child.wait().unwrap();
    assert_eq!(project.scratch_folders(), 0);
}

#[test]
fn watching_ends_when_nobody_reads_the_reports() {
    let project = Project::doubling(1).with("double.x", "echo 2");
    let script = "\"$0\" run double.x --watch --command 'sh {source}' | head -1; echo ended >log";
    let mut shell = project
        .program("sh", "-c")
        .args([script, GOLFCHECK])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the pipeline ends", || project.read("log") == "ended\n");
    shell.wait().unwrap();
}

#[test]
fn a_pasted_case_that_is_added_is_judged_at_once() {
    needs!("bash");
    let project = Project::new()
        .with("twice.tests", "2 -> 4\n")
        .with("twice.sh", "echo $[$1*$1]");
    let log = fs::File::create(project.path("log")).unwrap();
    let mut child = project
        .command("run twice.sh --watch")
        .stdout(log)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let shows = |text: &str| eventually(text, || project.read("log").contains(text));
    shows("the best so far");
    project.write("twice.tests", "2 -> 4\n3 -> 6\n");
    shows("expected 6");
    signal(&child, libc::SIGINT);
    child.wait().unwrap();
}
