//! Judging all of ladybug, with the sandbox on, a warm build cache and two jobs.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crate::measure::{GOLFCHECK, heading, judge, only_spawn, ordinary_answer, race, row, run};

pub fn judging() {
    let folder = tempfile::tempdir().unwrap();
    let ordinary = ordinary_answer(folder.path(), "golf/ladybug.rs");
    heading("Floor");
    for (what, answer, target) in [
        ("Rust program", "golf/ladybug.rs", 0.8),
        ("C program", "benches/answers/ladybug.c", 0.8),
        ("JavaScript function", "golf/ladybug.fn.js", 0.4),
        ("Python function", "benches/answers/ladybug.fn.py", 0.4),
        ("Ruby function", "golf/ladybug.fn.rb", 0.4),
        ("Rust function", "golf/ladybug.fn.rs", 0.4),
    ] {
        row(
            what,
            race(9, || judge(answer), || only_spawn(&ordinary, &[])),
            Some(target),
        );
    }

    println!();
    heading("`show` into `cmp`");
    let saved = folder.path().join("snail.txt");
    run(Command::new(GOLFCHECK)
        .args(["show", "snail", "999", "1"])
        .stdout(File::create(&saved).unwrap()));
    let shell = |script: &str| {
        drop(run(Command::new("sh")
            .args(["-c", script, GOLFCHECK])
            .arg(&saved)))
    };
    let times = race(
        9,
        || shell(r#""$0" show snail 999 1 | "$0" validate snail 999 1"#),
        || shell(r#""$0" show snail 999 1 | cmp - "$1""#),
    );
    row(
        "`show` into `validate`, snail's largest output",
        times,
        Some(3.0),
    );

    judge("golf");
    let megabytes = peak_kilobytes() as f64 / 1024.0;
    let verdict = if megabytes < 64.0 { "met" } else { "missed" };
    println!("\ngolfcheck's own peak on `run golf`: {megabytes:.0} MB (target 64 MB: {verdict})");
}

pub fn interpreters() {
    heading("A start for each case");
    for (what, answer, locate) in [
        (
            "Python program",
            "golf/ladybug.py",
            ["python3", "-c", "import sys; print(sys.executable)"],
        ),
        (
            "Ruby program",
            "benches/answers/ladybug.rb",
            ["ruby", "-e", "puts RbConfig.ruby"],
        ),
    ] {
        // A version manager's shim would flatter the ratio.
        let real = String::from_utf8(run(Command::new(locate[0]).args(&locate[1..]))).unwrap();
        row(
            what,
            race(
                1,
                || judge(answer),
                || only_spawn(Path::new(real.trim()), &[answer]),
            ),
            Some(0.25),
        );
    }
}

/// The last `VmHWM` before the process ends. Its `ru_maxrss` would count the answers too.
fn peak_kilobytes() -> u64 {
    let mut command = Command::new(GOLFCHECK);
    command
        .args(["run", "golf", "--jobs", "2"])
        .stdout(std::process::Stdio::null());
    let (mut child, mut peak) = (command.spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let field = status
            .split_once("VmHWM:")
            .and_then(|(_, rest)| rest.split_whitespace().next());
        peak = field.map_or(peak, |kilobytes| kilobytes.parse().unwrap());
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success());
    peak
}
