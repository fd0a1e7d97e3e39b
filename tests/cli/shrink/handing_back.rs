//! `--write` and Ctrl-C.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::process::Stdio;

use super::{PLAIN_BASH, ranged};
use crate::support::{Project, Ran, eventually, shipped, signal};

#[test]
fn write_keeps_every_original() {
    needs!("bash");
    let project = ranged(3)
        .with("double.sh", PLAIN_BASH)
        .with("double.sh.orig", "older");
    let ran = project
        .run("shrink double.sh --write --budget 10m")
        .exits(0);
    assert_eq!(project.read("double.sh"), ran.stdout);
    assert_eq!(
        (
            project.read("double.sh.orig"),
            project.read("double.sh.orig2")
        ),
        ("older".into(), PLAIN_BASH.into())
    );
}

#[test]
fn ctrl_c_gives_the_best_so_far() {
    // Each candidate is a build of its own, so the cache shows how far the search has come.
    let source = shipped("benches/readable/vortex.rs");
    let project = Project::new().with("vortex.rs", &source);
    let child = project
        .command("shrink vortex.rs --budget 10m")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("the comments are gone", || {
        let mut builds = fs::read_dir(project.path(".cache/golfcheck"))
            .into_iter()
            .flatten()
            .flatten();
        builds.any(|build| {
            fs::read(build.path().join("answer.rs"))
                .is_ok_and(|source| (1..600).contains(&source.len()))
        })
    });
    signal(&child, libc::SIGINT);
    let ran = Ran::from(child.wait_with_output().unwrap())
        .exits(0)
        .warns("cut short");
    assert!(ran.stdout.len() < source.len() - 100);
    project.accepts("vortex.rs", &ran.stdout);
    assert_eq!(project.scratch_folders(), 0);
}

#[test]
fn write_keeps_the_mode_and_the_owner_on_both_files() {
    needs!("bash");
    let project = Project::new()
        .with("cases/ok/1.out", "ok")
        .with("ok.sh", "echo ok # fine");
    let path = project.path("ok.sh");
    fs::set_permissions(&path, Permissions::from_mode(0o750)).unwrap();
    let is_root = path.metadata().unwrap().uid() == 0;
    if is_root {
        chown(&path, Some(1234), Some(5678)).unwrap();
    }
    let before = path.metadata().unwrap();

    project.run("shrink ok.sh --write --budget 10m").exits(0);
    assert_eq!(project.read("ok.sh"), "echo ok");
    for name in ["ok.sh", "ok.sh.orig"] {
        let after = project.path(name).metadata().unwrap();
        assert_eq!(after.mode(), before.mode(), "{name}");
        assert_eq!(after.uid(), before.uid(), "{name}");
        assert_eq!(after.gid(), before.gid(), "{name}");
    }
}
