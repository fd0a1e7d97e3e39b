//! Finding answers, and their puzzles, in a real repository.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::support::{Project, Ran, shipped};

#[test]
fn the_puzzle_is_read_from_the_path() {
    for (path, puzzle) in [
        ("MyLadyBug.PY", "ladybug"),
        ("백준/Silver/1913.\u{2005}달팽이/달팽이.py", "snail"),
        ("1022. 2048 (Easy)/2048 (Easy).sh", "vortex"),
        ("1022/2178.py", ""),
    ] {
        let project = Project::new().with(path, "");
        let found = Ran::of(project.command("score --json").arg(path)).column("puzzle");
        assert_eq!(
            found,
            [if puzzle.is_empty() {
                Value::Null
            } else {
                json!(puzzle)
            }],
            "{path}"
        );
    }
}

#[test]
fn a_search_passes_over_what_is_no_answer() {
    let project = Project::new();
    for number in 0..10_000 {
        project.write(&format!("boj/{}/{}.py", number / 100, 2000 + number), "");
    }
    for noise in [
        ".git/1913.py",
        "target/1913.rs",
        "node_modules/snail/a.js",
        "out/1022.java",
        "1913/README.md",
        "old/1022.c",
    ] {
        project.write(noise, "");
    }
    let ran = project
        .with("1913/a.py", "")
        .with("boj/1022.c", "")
        .run("score . --json --exclude old");
    assert_eq!(ran.exits(0).column("path"), ["./1913/a.py", "./boj/1022.c"]);
}

#[test]
fn one_broken_answer_never_stops_the_others() {
    let project = Project::new()
        .with("a/1022_1913.rs", "")
        .with("b/1022.rs", "oops")
        .with("c/1022.rs", shipped("golf/vortex.rs"));
    let ran = project
        .run("run . --json")
        .refuses("names two puzzles, vortex and snail");
    assert_eq!(ran.column("verdict"), ["compile-error", "accepted"]);
}

#[test]
fn a_missing_toolchain_skips_only_what_was_found() {
    // A version manager's shim that has no version to start.
    let project = Project::new().with(
        "shims/node",
        "#!/bin/sh\necho 'no version is set' >&2; exit 127",
    );
    std::fs::set_permissions(project.path("shims/node"), PermissionsExt::from_mode(0o755)).unwrap();
    project.write(
        "golfcheck.toml",
        "[languages.javascript]\nrun = \"./shims/node {source}\"\nversion = \"-v\"",
    );
    project.write("golf/vortex.js", "");
    project.run("run").refuses("no answer could be judged");
    project.write("golf/vortex.rs", shipped("golf/vortex.rs"));
    assert_eq!(
        project.run("run --json").exits(0).column("verdict"),
        ["skipped", "accepted"]
    );
    project.run("run --strict").refuses("--strict");
    project
        .run("run golf/vortex.js")
        .refuses("cannot run (no version is set)");
    let listing = project.run("languages").exits(0).stdout;
    assert!(
        listing
            .lines()
            .any(|row| row.starts_with("javascript") && row.contains("missing"))
    );
}
