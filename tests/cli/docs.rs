//! The manual stays true.

use std::fs;
use std::path::Path;

use crate::support::{GOLFCHECK, Project, Ran, shipped};

fn blocks<'a>(page: &'a str, kind: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(kind)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn the_readme_has_the_bytes_of_every_answer() {
    let readme = shipped("README.md");
    for entry in fs::read_dir("golf").unwrap() {
        let entry = entry.unwrap();
        let (name, bytes) = (
            entry.file_name().into_string().unwrap(),
            entry.metadata().unwrap().len(),
        );
        assert!(
            readme.contains(&format!("(golf/{name}) | {bytes} |")),
            "{name} has {bytes} bytes"
        );
    }
}

#[test]
fn the_readmes_rejection_is_real() {
    let readme = shipped("README.md");
    let session = blocks(&readme, "console")
        .into_iter()
        .find(|block| block.starts_with("$ golfcheck validate"))
        .unwrap();
    let (command, output) = session.split_once('\n').unwrap();
    let mut command = Project::new().command(command.strip_prefix("$ golfcheck ").unwrap());
    assert_eq!(
        Ran::of(command.current_dir(env!("CARGO_MANIFEST_DIR"))).stdout,
        output
    );
}

#[test]
fn the_readmes_first_example_is_real() {
    needs!("python");
    let readme = shipped("README.md");
    let commands: Vec<&str> = blocks(&readme, "console")[0].split("$ ").collect();
    let [_, cases, save, run] = commands[..] else {
        panic!("{commands:?}")
    };
    let project = Project::new().with("median.tests", cases.split_once('\n').unwrap().1);
    let (command, output) = run.split_once('\n').unwrap();
    project
        .run_after(save.trim(), command.strip_prefix("golfcheck ").unwrap())
        .exits(1)
        .prints(output);
}

/// Runs the page's `sh` blocks in turn. A `text` block holds lines that they must have printed.
#[test]
fn the_tutorial_works_as_written() {
    needs!("python");
    let (page, project) = (shipped("docs/tutorial.md"), Project::new());
    let path = format!(
        "{}:{}",
        Path::new(GOLFCHECK).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let ran = Ran::of(
        project
            .program("sh", "-c")
            .arg(blocks(&page, "sh").concat())
            .env("PATH", path),
    )
    .exits(0);
    assert_eq!(ran.stderr, "");
    let expected = blocks(&page, "text").concat();
    assert!(expected.contains("wrong-answer") && expected.contains("accepted"));
    for line in expected.lines() {
        // A row of the table ends with a time.
        let steady = line
            .split_once(" s  ")
            .map_or(line, |(start, _)| start.rsplit_once("  ").unwrap().0);
        assert!(
            ran.stdout.contains(steady),
            "no {steady:?} in:\n{}",
            ran.stdout
        );
    }
}

#[test]
fn the_settings_files_in_the_manual_are_read_whole() {
    let rows = shipped("docs/rows.md");
    let puzzles = shipped("docs/puzzles.md");
    Project::new()
        .with("golfcheck.toml", blocks(&rows, "toml")[0])
        .run("languages")
        .exits(0)
        .prints("scheme");
    let project = Project::new().with("task/puzzle.toml", blocks(&puzzles, "toml")[0]);
    for helper in ["solve.py", "make.py", "check.py"] {
        project.write(&format!("task/{helper}"), "");
    }
    project.run("show task").exits(0);
}
