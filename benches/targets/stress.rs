//! `stress`: the mistakes that it catches, its false alarms, and its speed beside `run`.
//!
//! Each folder of `benches/stress` has a file of tests, two right answers, and some wrong ones.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::measure::{GOLFCHECK, run, seconds, verdict};

const FOLDER: &str = "benches/stress";
const SECONDS_TO_CATCH: f64 = 5.0;
const FEWEST_CAUGHT: usize = 18;
const LEAST_SPEED_RATIO: f64 = 0.5;
const STORED_CASES: usize = 20_000;

/// The answers to one challenge.
struct Challenge {
    right: Vec<PathBuf>,
    wrong: Vec<PathBuf>,
}

pub fn measure() {
    let challenges: Vec<Challenge> = entries(Path::new(FOLDER))
        .iter()
        .map(|folder| challenge(folder))
        .collect();
    mistakes(&challenges);
    false_alarms(&challenges);
    speed();
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    paths
}

fn challenge(folder: &Path) -> Challenge {
    let answers = entries(folder)
        .into_iter()
        .filter(|path| name(path).contains(".fn."));
    let (right, wrong) = answers.partition(|path| name(path).contains("-right."));
    Challenge { right, wrong }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().into_owned()
}

/// The report, and the time of the whole command.
fn stress(answers: &[PathBuf], budget: &str) -> (Value, f64) {
    let mut command = Command::new(GOLFCHECK);
    command
        .args(["stress", "--json", "--jobs", "2", "--budget", budget])
        .args(answers);
    let mut report = Value::Null;
    let time =
        seconds(|| report = serde_json::from_slice(&command.output().unwrap().stdout).unwrap());
    assert_eq!(report["left_out"][0], Value::Null, "{command:?}");
    (report, time)
}

fn mistakes(challenges: &[Challenge]) {
    println!("| Wrong answer | Input shown | Inputs tried | Time |\n| --- | --- | --- | --- |");
    let mut caught = 0;
    let mut count = 0;
    for challenge in challenges {
        for wrong in &challenge.wrong {
            let answers = [&challenge.right[..], std::slice::from_ref(wrong)].concat();
            let (report, time) = stress(&answers, "5s");
            let found = &report["disagreements"][0];
            let is_accused = found["suspects"] == serde_json::json!([wrong]);
            let input = found["input"]
                .as_str()
                .filter(|_| is_accused)
                .unwrap_or("not caught");
            println!(
                "| {} | `{input}` | {} | {time:.2} s |",
                name(wrong),
                report["tried"]
            );
            caught += usize::from(is_accused && time <= SECONDS_TO_CATCH);
            count += 1;
        }
    }
    let met = verdict(caught >= FEWEST_CAUGHT);
    println!(
        "\nCaught within {SECONDS_TO_CATCH} s: {caught} of {count}. Target {FEWEST_CAUGHT}: {met}."
    );
}

fn false_alarms(challenges: &[Challenge]) {
    let mut alarms = 0;
    let mut tried = 0;
    for challenge in challenges {
        let (report, _) = stress(&challenge.right, "3s");
        tried += report["tried"].as_u64().unwrap();
        if let Some(input) = report["disagreements"][0]["input"].as_str() {
            println!("False alarm: {} on `{input}`", name(&challenge.right[0]));
            alarms += 1;
        }
    }
    println!(
        "Alarms on right answers: {alarms} in {} challenges and {tried} inputs. Target 0: {}.\n",
        challenges.len(),
        verdict(alarms == 0)
    );
}

/// Both commands get the same two functions, and each is timed from its start to its end.
fn speed() {
    println!(
        "| Two functions in | `stress`, inputs a second | `run`, cases a second | Ratio | Target |"
    );
    println!("| --- | --- | --- | --- | --- |");
    let case = |n: usize| format!("{}, {} -> {}\n", n * 7919 % 10007, n, n * 7919 % 10007 + n);
    for (language, extension, source) in [
        ("JavaScript", "js", "(a,b)=>a+b"),
        ("Python", "py", "lambda a,b:a+b"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let tests = folder.path().join("add.tests");
        let answers =
            ["a", "b"].map(|letter| folder.path().join(format!("add-{letter}.fn.{extension}")));
        for answer in &answers {
            fs::write(answer, source).unwrap();
        }
        fs::write(&tests, (0..STORED_CASES).map(case).collect::<String>()).unwrap();
        let mut command = Command::new(GOLFCHECK);
        command.args(["run", "--jobs", "2"]).args(&answers);
        let judged = STORED_CASES as f64 / seconds(|| drop(run(&mut command)));
        let few = (0..STORED_CASES).step_by(STORED_CASES / 8);
        fs::write(&tests, few.map(case).collect::<String>()).unwrap();
        let (report, time) = stress(&answers, "4s");
        let tried = report["tried"].as_f64().unwrap() / time;
        let ratio = tried / judged;
        let met = verdict(ratio >= LEAST_SPEED_RATIO);
        println!(
            "| {language} | {tried:.0} | {judged:.0} | {ratio:.2} | {LEAST_SPEED_RATIO}: {met} |"
        );
    }
}
