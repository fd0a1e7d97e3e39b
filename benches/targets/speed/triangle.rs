//! A puzzle that is easy to answer in any language: the sum of the numbers from 1 to `n`.

use std::fs;
use std::path::Path;

/// Makes `folder` a puzzle whose cases, from 1 to `cases`, are stored as files.
pub fn store(folder: &Path, cases: usize) {
    fs::create_dir_all(folder).unwrap();
    for n in 1..=cases {
        let sum = n * (n + 1) / 2;
        fs::write(folder.join(format!("{n}.in")), format!("{n}\n")).unwrap();
        fs::write(folder.join(format!("{n}.out")), format!("{sum}\n")).unwrap();
    }
}

/// Makes `folder` a puzzle with the same cases, which a reference in Python solves.
pub fn with_reference(folder: &Path, cases: usize) {
    fs::create_dir_all(folder).unwrap();
    fs::copy("benches/answers/triangle.py", folder.join("solve.py")).unwrap();
    let settings = format!("reference = \"solve.py\"\nrange = [1, {cases}]\n");
    fs::write(folder.join("puzzle.toml"), settings).unwrap();
}
