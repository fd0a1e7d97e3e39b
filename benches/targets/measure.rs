//! Timing, and the floor that other times are held against.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{env, thread};

pub const GOLFCHECK: &str = env!("CARGO_BIN_EXE_golfcheck");
pub const CASES: usize = 1001;
/// Names a folder that holds the newest `ruby` and `go`.
const NEWEST_VARIABLE: &str = "GOLFCHECK_BENCH_NEWEST";

/// Which installed programs a row uses.
#[derive(Clone, Copy)]
pub enum Toolchains {
    OnPath,
    /// Those in the folder that [`NEWEST_VARIABLE`] names.
    Newest,
}

impl Toolchains {
    pub fn find(self, program: &str) -> Option<PathBuf> {
        let folders = match self {
            Toolchains::OnPath => env::var_os("PATH"),
            Toolchains::Newest => env::var_os(NEWEST_VARIABLE),
        };
        which::which_in(program, folders, ".").ok()
    }

    /// The `PATH` under which golfcheck finds the same programs.
    pub fn path(self) -> OsString {
        let usual = env::var_os("PATH").unwrap_or_default();
        match (self, env::var_os(NEWEST_VARIABLE)) {
            (Toolchains::Newest, Some(newest)) => [newest, usual].join(OsStr::new(":")),
            _ => usual,
        }
    }

    pub fn explain_missing(self, program: &str) -> String {
        match self {
            Toolchains::OnPath => format!("`{program}` is not installed"),
            Toolchains::Newest => format!("`{NEWEST_VARIABLE}` names no folder with `{program}`"),
        }
    }
}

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
    run(&mut judge_command(answer));
}

pub fn judge_command(answer: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(GOLFCHECK);
    command.arg("run").arg(answer).args(["--jobs", "2"]);
    command
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The median times of two jobs. They take turns, so that a noisy machine slows both alike.
pub fn race(rounds: usize, ours: impl Fn(), base: impl Fn()) -> (f64, f64) {
    ours();
    let mut our_times = Vec::new();
    let mut base_times = Vec::new();
    for _ in 0..rounds {
        our_times.push(seconds(&ours));
        base_times.push(seconds(&base));
    }
    (median(our_times), median(base_times))
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "missed" }
}

pub fn heading(base: &str) {
    println!("| What | Time | {base} | Ratio | Target |\n| --- | --- | --- | --- | --- |");
}

pub fn row(what: &str, (ours, base): (f64, f64), target: Option<f64>) {
    let ratio = ours / base;
    let against = |most: f64| format!("{most}: {}", verdict(ratio <= most));
    let target = target.map_or(String::new(), against);
    println!("| {what} | {ours:.3} s | {base:.3} s | {ratio:.2} | {target} |");
}

/// A row that could not be measured, which neither meets nor misses its target.
pub fn missing_row(what: &str, reason: &str) {
    println!("| {what} | | | | not measured: {reason} |");
}

/// A Rust answer, ordinarily linked.
pub fn ordinary_answer(folder: &Path, source: &str) -> PathBuf {
    let answer = folder.join("ladybug");
    run(Command::new("rustc")
        .args(["--edition", "2021", "-O", source, "-o"])
        .arg(&answer));
    answer
}

/// The executable that golfcheck builds from a ladybug answer, in its cache.
pub fn built_binary(answer: &str) -> PathBuf {
    let mut command = judge_command(answer);
    let output = command.args(["--input", "1", "--verbose"]).output();
    let log = String::from_utf8(output.unwrap().stderr).unwrap();
    let mut starts = log
        .lines()
        .filter_map(|line| line.strip_prefix("log: start "));
    let last_start = starts.next_back().expect("the answer was started");
    let mut words = shlex::split(last_start).unwrap();
    words.remove(0).into()
}

/// Two threads that only start a program on each ladybug input, and read its output.
pub fn only_spawn(program: &Path, arguments: &[&str]) {
    let inputs: Vec<usize> = (0..CASES).collect();
    start_on_each(&inputs, |_| {
        let mut command = Command::new(program);
        command.args(arguments).env_clear();
        command
    });
}

/// Two threads that start a command for each input, give it that on a line, and read its output.
pub fn start_on_each(inputs: &[usize], command_for: impl Fn(usize) -> Command + Sync) {
    let next = AtomicUsize::new(0);
    let worker = || {
        while let Some(&n) = inputs.get(next.fetch_add(1, Ordering::Relaxed)) {
            let mut command = command_for(n);
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            stdin.write_all(format!("{n}\n").as_bytes()).unwrap();
            drop(stdin);
            assert!(!child.wait_with_output().unwrap().stdout.is_empty());
        }
    };
    thread::scope(|scope| {
        scope.spawn(worker);
        scope.spawn(worker);
    });
}
