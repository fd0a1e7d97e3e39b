//! `shrink`: how far it gets with plainly written answers, and how fast it rejects candidates.

use std::ffi::OsStr;
use std::fs;
use std::process::Command;

use crate::measure::{GOLFCHECK, run, seconds, verdict, works};

/// The seconds that an answer in each language gets.
const BUDGETS: [(&str, u32); 3] = [("py", 20), ("fn.js", 20), ("rs", 120)];
const DEFAULT_BUDGET: u32 = 60;
/// A result may have this many times the bytes of our answer in `golf/`.
const MOST_OVER_GOLFED: f64 = 1.3;
const FEWEST_REJECTED_A_SECOND: f64 = 1000.0;

/// A challenge and its golfed answers, for which nearly every candidate is wrong.
const RUNS: &str = r#"
"aab" -> [2, 1]
"abc" -> [1, 1, 1]
"bbbaab" -> [3, 2, 1]
"cc" -> [2]
"#;
const RUNS_ANSWERS: [(&str, &str, &str); 4] = [
    (
        "Python",
        "py",
        r"lambda s,r=__import__('re'):[len(m[0])for m in r.finditer(r'(.)\1*',s)]",
    ),
    (
        "Python, recursive",
        "py",
        "f=lambda s,n=1:s and(f(s[1:],n+1)if s[1:2]==s[0]else[n,*f(s[1:])])",
    ),
    (
        "JavaScript",
        "js",
        r"s=>s.match(/(.)\1*/g).map((r,i)=>r.length)",
    ),
    (
        "JavaScript, recursive",
        "js",
        "f=([c,...s],n=1)=>c?c==s[0]?f(s,n+1):[n,...f(s)]:s",
    ),
];

pub fn measure() {
    println!("| Answer | Bytes | Shrunk | Ratio | Time | Minifier | Target | In `golf/` |");
    println!("{}|", "| --- ".repeat(8));
    for (extension, budget) in BUDGETS {
        for puzzle in ["ladybug", "vortex", "snail"] {
            beside_minifier(&format!("{puzzle}.{extension}"), budget);
        }
    }
    println!("\n| Answer | Shrunk | In `golf/` | Ratio | Target |");
    println!("{}|", "| --- ".repeat(5));
    for name in ["ladybug.py", "ladybug.fn.js"] {
        beside_golfed(name);
    }
    println!("\n| Function in | Rejected | Time of the search | A second | Target |");
    println!("{}|", "| --- ".repeat(5));
    for (language, extension, source) in RUNS_ANSWERS {
        rejections(language, extension, source);
    }
}

fn shrink_command(path: impl AsRef<OsStr>, budget: u32) -> Command {
    let mut command = Command::new(GOLFCHECK);
    command.arg("shrink").arg(path);
    command.args(["--jobs", "2", "--budget", &format!("{budget}s")]);
    command
}

fn beside_minifier(name: &str, budget: u32) {
    let path = format!("benches/readable/{name}");
    let source = fs::read_to_string(&path).unwrap();
    let bytes = source.trim_end().len();
    let mut shrunk = 0;
    let time = seconds(|| shrunk = run(&mut shrink_command(&path, budget)).len());
    let ratio = shrunk as f64 / bytes as f64;

    let minified = minified(&path, &source);
    let has_rival = !name.ends_with(".rs");
    let is_met = shrunk * 2 <= bytes
        && time <= f64::from(budget)
        && minified.is_none_or(|minified| shrunk < minified);
    let target = match minified {
        None if is_met && has_rival => "the minifier is not installed",
        _ => verdict(is_met),
    };
    let cell = |bytes: Option<usize>| bytes.map_or(String::new(), |bytes| bytes.to_string());
    let minified = cell(minified);
    let golfed = cell(golfed_bytes(name));
    println!(
        "| `{name}` | {bytes} | {shrunk} | {ratio:.2} | {time:.1} s | {minified} | {target} | {golfed} |"
    );
}

fn golfed_bytes(name: &str) -> Option<usize> {
    Some(fs::read(format!("golf/{name}")).ok()?.len())
}

fn beside_golfed(name: &str) {
    let path = format!("benches/readable/{name}");
    let shrunk = run(&mut shrink_command(path, DEFAULT_BUDGET)).len();
    let golfed = golfed_bytes(name).unwrap();
    let ratio = shrunk as f64 / golfed as f64;
    let met = verdict(ratio <= MOST_OVER_GOLFED);
    println!("| `{name}` | {shrunk} | {golfed} | {ratio:.2} | {MOST_OVER_GOLFED}: {met} |");
}

/// All of it runs on one core, so the time of the search is no less than its CPU time.
fn rejections(language: &str, extension: &str, source: &str) {
    let folder = tempfile::tempdir().unwrap();
    let answer = folder.path().join(format!("runs.{extension}"));
    fs::write(folder.path().join("runs.tests"), RUNS).unwrap();
    fs::write(&answer, source).unwrap();
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", "0", GOLFCHECK, "shrink"]);
    command.args(["--jobs", "1", "--budget", "30s", "--verbose"]);
    let output = command.arg(answer).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}");

    let sum_of = |label: &str| -> f64 {
        let numbers = log.lines().filter_map(|line| line.strip_prefix(label));
        numbers.map(|number| number.parse::<f64>().unwrap()).sum()
    };
    let rejected = sum_of("log: rejected candidates: ");
    let time = sum_of("log: seconds of search: ");
    let rate = rejected / time;
    let met = verdict(rate >= FEWEST_REJECTED_A_SECOND);
    println!(
        "| {language} | {rejected} | {time:.1} s | {rate:.0} | {FEWEST_REJECTED_A_SECOND}: {met} |"
    );
}

/// The minifier's bytes at its strongest settings, where there is one and it is installed.
fn minified(path: &str, source: &str) -> Option<usize> {
    if path.ends_with(".py") && works(&["pyminify", "--version"]) {
        let flags = ["--rename-globals", "--remove-literal-statements"];
        return Some(
            run(Command::new("pyminify").args(flags).arg(path))
                .trim_ascii_end()
                .len(),
        );
    }
    if !path.ends_with(".js") || !works(&["terser", "--version"]) {
        return None;
    }
    // terser would delete a function that nothing uses. It is exported, and that is not counted.
    let name = source.split_once("\nfunction ")?.1.split_once('(')?.0;
    let exported = tempfile::NamedTempFile::new().unwrap();
    fs::write(&exported, format!("{source}\nexport default {name};")).unwrap();
    let flags = [
        "--module",
        "--mangle",
        "--compress",
        "passes=3,ecma=2020,unsafe,unsafe_arrows",
    ];
    let output = run(Command::new("terser").arg(exported.path()).args(flags));
    let output = String::from_utf8(output).unwrap();
    Some(
        output
            .replace("export default", "")
            .trim()
            .trim_end_matches(';')
            .len(),
    )
}
