//! Judging 1001 cases, with the sandbox on, a warm build cache and two jobs.

mod caches;
mod interpreters;
mod triangle;

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::measure::{
    GOLFCHECK, built_binary, heading, judge, only_spawn, ordinary_answer, race, row, run,
};

const ROUNDS: usize = 5;
const MOST_MEGABYTES: f64 = 64.0;

/// An answer to ladybug, and the highest ratio that meets its target.
struct Target {
    title: &'static str,
    answer: &'static str,
    ratio: f64,
}

/// Each is held against the very binary that golfcheck built from it.
const NATIVE_PROGRAMS: [Target; 2] = [
    Target {
        title: "Rust program",
        answer: "golf/ladybug.rs",
        ratio: 0.7,
    },
    Target {
        title: "C program",
        answer: "benches/answers/ladybug.c",
        ratio: 0.7,
    },
];

/// Each is held against the Rust program, ordinarily linked.
const FUNCTIONS: [Target; 4] = [
    Target {
        title: "JavaScript function",
        answer: "golf/ladybug.fn.js",
        ratio: 0.4,
    },
    Target {
        title: "Python function",
        answer: "benches/answers/ladybug.fn.py",
        ratio: 0.4,
    },
    Target {
        title: "Ruby function",
        answer: "golf/ladybug.fn.rb",
        ratio: 0.4,
    },
    Target {
        title: "Rust function",
        answer: "golf/ladybug.fn.rs",
        ratio: 0.4,
    },
];

pub fn judging() {
    native_programs();
    println!();
    functions();
    println!();
    validating();
    println!();
    caches::compare();
    println!();
    own_memory();
}

pub fn interpreters() {
    interpreters::compare();
}

fn native_programs() {
    heading("Floor, on the same binary");
    for target in NATIVE_PROGRAMS {
        let binary = built_binary(target.answer);
        let times = race(ROUNDS, || judge(target.answer), || only_spawn(&binary, &[]));
        row(target.title, times, Some(target.ratio));
    }
}

fn functions() {
    let folder = tempfile::tempdir().unwrap();
    let ordinary = ordinary_answer(folder.path(), "golf/ladybug.rs");
    heading("Floor");
    for target in FUNCTIONS {
        let times = race(
            ROUNDS,
            || judge(target.answer),
            || only_spawn(&ordinary, &[]),
        );
        row(target.title, times, Some(target.ratio));
    }
}

fn validating() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("snail.txt");
    run(Command::new(GOLFCHECK)
        .args(["show", "snail", "999", "1"])
        .stdout(File::create(&saved).unwrap()));
    let shell = |script: &str| {
        run(Command::new("sh")
            .args(["-c", script, GOLFCHECK])
            .arg(&saved));
    };
    let times = race(
        9,
        || shell(r#""$0" show snail 999 1 | "$0" validate snail 999 1"#),
        || shell(r#""$0" show snail 999 1 | cmp - "$1""#),
    );
    heading("`show` into `cmp`");
    let what = "`show` into `validate`, snail's largest output";
    row(what, times, Some(3.0));
}

fn own_memory() {
    judge("golf");
    let megabytes = peak_kilobytes() as f64 / 1024.0;
    let verdict = if megabytes < MOST_MEGABYTES {
        "met"
    } else {
        "missed"
    };
    println!(
        "golfcheck's own peak on `run golf`: {megabytes:.0} MB (target {MOST_MEGABYTES} MB: {verdict})"
    );
}

/// The last `VmHWM` before the process ends. Its `ru_maxrss` would count the answers too.
fn peak_kilobytes() -> u64 {
    let mut command = Command::new(GOLFCHECK);
    command.args(["run", "golf", "--jobs", "2"]);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find(|line| line.starts_with("VmHWM:"));
        if let Some(kilobytes) = line.and_then(|line| line.split_whitespace().nth(1)) {
            peak = kilobytes.parse().unwrap();
        }
        thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success());
    peak
}
