//! `shrink`. Budgets here are generous, since a search ends when it has nothing left to try.

mod handing_back;
mod pasted;
mod rewrites;
mod verification;

use crate::support::{Project, Ran};

/// Bash starts much faster than Python, so tests use it where the language does not matter.
const PLAIN_BASH: &str = "# Doubles a number.\nread n\necho $((n*2))\n";

/// Doubling, for inputs up to `last`, which are all that there are.
fn ranged(last: usize) -> Project {
    let project = Project::doubling(last);
    project.write(
        "cases/double/puzzle.toml",
        format!(
            "range = [1, {last}]\n{}",
            project.read("cases/double/puzzle.toml")
        ),
    );
    project
}

fn shrunk(project: &Project, path: &str, source: &str, options: &str) -> Ran {
    project.write(path, source);
    let ran = project
        .run(&format!("shrink {path} --budget 10m {options}"))
        .exits(0);
    assert_eq!(project.read(path), source);
    project.expect(
        "accepted",
        path,
        &ran.stdout,
        options
            .trim_start_matches("--cases-only")
            .trim_start_matches("--keep-convention"),
    );
    ran
}

/// For a search that takes long to run out of things to try. It gets a small budget, and more
/// only where a busy machine needs it to reach `most_bytes`.
fn shrunk_to(most_bytes: usize, project: &Project, path: &str, source: &str) -> Ran {
    project.write(path, source);
    let ran = ["6s", "30s", "5m"]
        .into_iter()
        .map(|budget| project.run(&format!("shrink {path} --budget {budget}")))
        .find(|ran| (1..=most_bytes).contains(&ran.stdout.len()))
        .unwrap_or_else(|| panic!("{source} stays over {most_bytes} bytes"));
    assert_eq!(project.read(path), source);
    project.accepts(path, &ran.stdout);
    ran.exits(0)
}
