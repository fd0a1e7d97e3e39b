//! `golfcheck.toml`

use crate::support::{Project, Ran};

const SHELL_ROW: &str = "[languages.posix]\nextensions = [\".dash\"]\nrun = \"sh {source}\"\n";
const DOUBLER: &str = "read n;echo $((2*n))";

#[test]
fn a_row_adds_a_language_and_is_found_upward() {
    let project = Project::doubling(2).with("a/b/double.DASH", DOUBLER);
    project.write(
        "golfcheck.toml",
        format!("\u{feff}version = 1\n{SHELL_ROW}").replace('\n', "\r\n"),
    );
    let ran = Ran::of(
        project
            .command("run double.DASH")
            .current_dir(project.path("a/b")),
    );
    ran.exits(0)
        .prints("posix")
        .warns("using ")
        .warns("golfcheck.toml");
}

#[test]
fn a_row_overrides_only_its_own_keys() {
    needs!("python");
    let project = Project::doubling(2).with(
        "golfcheck.toml",
        "[languages.python]\nenv = { FACTOR = \"2\" }",
    );
    project.accepts(
        "double.fn.py",
        "import os\nlambda n:n*int(os.environ['FACTOR'])",
    );
}

#[test]
fn one_in_a_searched_folder_is_never_taken() {
    let project = Project::doubling(2)
        .with("theirs/golfcheck.toml", SHELL_ROW)
        .with("theirs/double.dash", DOUBLER);
    project.run("run theirs").refuses("found no answers");
    project
        .run("run theirs/double.dash")
        .refuses("cannot tell the language");
}

#[test]
fn a_mistake_names_its_line() {
    for (text, told) in [
        (
            "[languages.x]\nrun = \"x\"\nextension = [\"x\"]",
            "line 3: unknown field `extension`",
        ),
        ("\n[languages.x]\nrun = 5", "line 3: invalid type"),
        (
            "[languages.x]\nrun = \"x 'y\"",
            "line 2: the command has a quote that is not closed",
        ),
        (
            "\n\n[languages.pyton]\nextensions = []",
            "line 3: a new language needs `run`; did you mean `python`?",
        ),
        ("[language.x]", "line 1: unknown field `language`"),
        (
            "[languages.c]\nsyntax.comments = '('",
            "line 2: regex parse error",
        ),
        (
            "[languages.c]\nidioms = [['a', '$term']]",
            "line 2: $term is in the replacement",
        ),
        (
            "version = 2\nnew_key = 1",
            "line 1: this golfcheck reads version 1",
        ),
        ("[languages.x\n", "line 1"),
    ] {
        Project::new()
            .with("golfcheck.toml", text)
            .run("languages")
            .refuses("golfcheck.toml")
            .warns(told);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_row_can_name_further_paths_to_read() {
    let project = Project::doubling(2)
        .with("library/double.sh", DOUBLER)
        .with("golfcheck.toml", SHELL_ROW);
    let source = format!(". {}", project.path("library/double.sh").display());
    crate::support::mentions(
        &project.expect("runtime-error", "double.dash", &source, "")["notes"],
        "`reads`",
    );
    project.write(
        "golfcheck.toml",
        format!("{SHELL_ROW}reads = [\"library\"]"),
    );
    project.accepts("double.dash", &source);
}
