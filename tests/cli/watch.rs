//! `run --watch`

use std::fs;

use crate::support::{Project, eventually, signal};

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
    signal(&child, libc::SIGINT);
    child.wait().unwrap();
    assert_eq!(project.scratch_folders(), 0);
}
