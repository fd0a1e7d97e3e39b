//! Work that golfcheck keeps between runs: Go's standard packages, and a reference's outputs.

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::triangle;
use crate::measure::{CASES, Toolchains, heading, judge_command, missing_row, race, row, run};

const GO_TITLE: &str = "A Go answer after an edit, on the newest Go, against `go build`";
/// The row is about the build, so its puzzle is small.
const GO_CASES: usize = 16;

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    heading("Rival");
    edit_go(folder.path());
    reuse_reference(folder.path());
}

fn edit_go(folder: &Path) {
    let Some(go) = Toolchains::Newest.find("go") else {
        return missing_row(GO_TITLE, &Toolchains::Newest.explain_missing("go"));
    };
    let puzzle = folder.join("small");
    triangle::store(&puzzle, GO_CASES);
    let original = fs::read_to_string("benches/answers/triangle.go").unwrap();
    let answer = folder.join("triangle.go");
    // Go would not link again after a change to a comment, and earlier runs have filled its cache.
    let version = Cell::new(fastrand::u32(..u32::MAX / 2));
    let edit = || {
        version.set(version.get() + 1);
        let source = format!("{original}\nvar Version = {}\n", version.get());
        fs::write(&answer, source).unwrap();
    };
    let ours = || {
        edit();
        let mut judge = judge_command(&answer);
        judge.arg("--puzzle").arg(&puzzle);
        run(judge.env("PATH", Toolchains::Newest.path()));
    };
    let rival = || {
        edit();
        let mut build = Command::new(&go);
        build.args(["build", "-o", "triangle", "triangle.go"]);
        build.env("CGO_ENABLED", "0").env("GO111MODULE", "off");
        run(build.current_dir(folder));
    };
    rival();
    row(GO_TITLE, race(5, ours, rival), Some(2.0));
}

fn reuse_reference(folder: &Path) {
    let stored = folder.join("stored");
    triangle::store(&stored, CASES);
    let solved = folder.join("solved");
    triangle::with_reference(&solved, CASES);
    let judge = |puzzle: &Path| {
        let mut command = judge_command("benches/answers/triangle.pl");
        run(command.arg("--puzzle").arg(puzzle));
    };
    let times = race(5, || judge(&solved), || judge(&stored));
    let what = "A puzzle with a `reference`, the second time, against stored files";
    row(what, times, Some(1.5));
}
