//! `shrink` on plainly written answers, beside each language's usual minifier.

use std::fs;
use std::process::Command;

use crate::measure::{GOLFCHECK, run, seconds, works};

/// The seconds that an answer in each language gets.
const BUDGETS: [(&str, u32); 3] = [("py", 20), ("fn.js", 20), ("rs", 120)];

pub fn compare() {
    println!("| Answer | Bytes | Shrunk | Ratio | Time | Minifier | Target |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (extension, budget) in BUDGETS {
        for puzzle in ["ladybug", "vortex", "snail"] {
            measure(&format!("{puzzle}.{extension}"), budget);
        }
    }
}

fn measure(name: &str, budget: u32) {
    let path = format!("benches/readable/{name}");
    let source = fs::read_to_string(&path).unwrap();
    let bytes = source.trim_end().len();
    let mut command = Command::new(GOLFCHECK);
    command.args([
        "shrink",
        &path,
        "--jobs",
        "2",
        "--budget",
        &format!("{budget}s"),
    ]);
    let mut shrunk = 0;
    let time = seconds(|| shrunk = run(&mut command).len());
    let ratio = shrunk as f64 / bytes as f64;

    let minified = minified(&path, &source);
    let has_rival = !name.ends_with(".rs");
    let is_met = shrunk * 2 <= bytes
        && time <= f64::from(budget)
        && minified.is_none_or(|minified| shrunk < minified);
    let target = match minified {
        _ if !is_met => "missed",
        None if has_rival => "the minifier is not installed",
        _ => "met",
    };
    let minified = minified.map_or(String::new(), |bytes| bytes.to_string());
    println!(
        "| `{name}` | {bytes} | {shrunk} | {ratio:.2} | {time:.1} s | {minified} | {target} |"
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
