//! Timing, and the floor that other times are held against.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

pub const GOLFCHECK: &str = env!("CARGO_BIN_EXE_golfcheck");
pub const CASES: usize = 1001;

/// Runs a command that must succeed, and returns what it printed.
pub fn run(command: &mut Command) -> Vec<u8> {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

pub fn works(argv: &[&str]) -> bool {
    Command::new(argv[0])
        .args(&argv[1..])
        .output()
        .is_ok_and(|output| output.status.success())
}

pub fn judge(answer: &str) {
    run(Command::new(GOLFCHECK).args(["run", answer, "--jobs", "2"]));
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The median times of two jobs. They take turns, so that a noisy machine slows both alike.
pub fn race(rounds: usize, ours: impl Fn(), base: impl Fn()) -> (f64, f64) {
    ours();
    let (mut a, mut b): (Vec<f64>, Vec<f64>) = (0..rounds)
        .map(|_| (seconds(&ours), seconds(&base)))
        .unzip();
    a.sort_by(f64::total_cmp);
    b.sort_by(f64::total_cmp);
    (a[rounds / 2], b[rounds / 2])
}

pub fn heading(base: &str) {
    println!("| What | Time | {base} | Ratio | Target |\n| --- | --- | --- | --- | --- |");
}

pub fn row(what: &str, (ours, base): (f64, f64), target: Option<f64>) {
    let ratio = ours / base;
    let verdict = |most: f64| format!("{most}: {}", if ratio <= most { "met" } else { "missed" });
    let target = target.map_or(String::new(), verdict);
    println!("| {what} | {ours:.3} s | {base:.3} s | {ratio:.2} | {target} |");
}

/// A Rust answer, ordinarily linked.
pub fn ordinary_answer(folder: &Path, source: &str) -> PathBuf {
    let answer = folder.join("ladybug");
    run(Command::new("rustc")
        .args(["--edition", "2021", "-O", source, "-o"])
        .arg(&answer));
    answer
}

/// Two threads that only start a program on each ladybug input, and read its output.
pub fn only_spawn(program: &Path, arguments: &[&str]) {
    let next = AtomicUsize::new(0);
    let worker = || {
        while let n @ ..CASES = next.fetch_add(1, Ordering::Relaxed) {
            let mut command = Command::new(program);
            command
                .args(arguments)
                .env_clear()
                .stdin(Stdio::piped())
                .stdout(Stdio::piped());
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            child
                .stdin
                .take()
                .unwrap()
                .write_all(format!("{n}\n").as_bytes())
                .unwrap();
            assert!(!child.wait_with_output().unwrap().stdout.is_empty());
        }
    };
    thread::scope(|scope| {
        scope.spawn(worker);
        scope.spawn(worker);
    });
}
