//! Builds are cached, and the cache survives rough use.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use crate::support::{Project, Ran, eventually, signal};

/// A language whose compiler takes `seconds`, and whose program prints the source.
fn project(seconds: f32) -> Project {
    let row = format!(
        "[languages.x]\nextensions = [\"x\"]\nrun = \"cat {{folder}}/made\"\n\
         build = \"sh -c 'printf partial >made; sleep {seconds}; cat $0 >made; mkdir $$' {{source}} {{flags}}\""
    );
    Project::doubling(1)
        .with("golfcheck.toml", row)
        .with("double.x", "2")
}

/// The cache's folders that hold a build, finished or not.
fn builds(project: &Project) -> Vec<std::path::PathBuf> {
    let entries = fs::read_dir(project.path(".cache/golfcheck"))
        .into_iter()
        .flatten()
        .flatten();
    let mut builds: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| path.join("made").exists())
        .collect();
    builds.sort();
    builds
}

#[test]
fn a_build_is_reused_until_its_source_or_command_changes() {
    let project = project(0.0);
    project.accepts("double.x", "2");
    fs::write(builds(&project)[0].join("made"), "cached").unwrap();
    project.expect("wrong-answer", "double.x", "2", "");
    project.expect("accepted", "double.x", "2", "--flags=-v");
    project.accepts("double.x", "2 ");
    assert_eq!(builds(&project).len(), 3);
}

#[test]
fn two_runs_at_once_share_the_cache() {
    let project = project(0.5);
    let runs = [(); 3].map(|()| {
        project
            .command("run double.x")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    });
    for run in runs {
        Ran::from(run.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(builds(&project).len(), 1);
}

#[test]
fn a_kill_in_mid_build_leaves_nothing_that_is_used_or_kept() {
    let project = project(2.0);
    let mut child = project
        .command("run double.x")
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the build has begun", || builds(&project).len() == 1);
    signal(&child, libc::SIGKILL);
    child.wait().unwrap();
    let wreck = builds(&project).remove(0);
    fs::File::open(&wreck)
        .unwrap()
        .set_modified(SystemTime::now() - Duration::from_secs(60))
        .unwrap();
    project.accepts("double.x", "2");
    assert!(!wreck.exists());
}

#[test]
fn the_cache_is_bounded() {
    let project = project(0.0);
    for old in 0..4 {
        project.write(&format!(".cache/golfcheck/old{old}/made"), "");
        let file =
            fs::File::create(project.path(&format!(".cache/golfcheck/old{old}/made"))).unwrap();
        file.set_len(100 << 20).unwrap();
    }
    project.accepts("double.x", "2");
    assert_eq!(builds(&project).len(), 1 + 2);
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    project(0.0)
        .with(".cache", "a file")
        .accepts("double.x", "2");
}
