//! Kattis packages: each setting is honoured, or refused by name.

use crate::support::{Project, mentions};

/// The package `p`, whose one case wants `Pi 3.14159`.
fn package(problem: &str) -> Project {
    Project::new()
        .with("p/problem.yaml", problem)
        .with("p/data/secret/a/1.in", "\n")
        .with("p/data/secret/a/1.ans", "Pi 3.14159\n")
}

fn accepts_output(project: &Project, case: &str, output: &str) -> bool {
    let ran = project.pipe(&format!("validate p --case {case}"), output);
    assert!(ran.status < Some(2), "{ran:?}");
    ran.status == Some(0)
}

#[test]
fn the_default_validator_takes_its_arguments_from_the_nearest_group() {
    let project = package("validator_flags: >\n  space_change_sensitive\nname: Pi");
    project.write("p/data/invalid_input/1.in", "no answer here");
    for case in ["secret/b/1", "secret/a/2"] {
        project.write(&format!("p/data/{case}.in"), "\n");
        project.write(&format!("p/data/{case}.ans"), "Pi 3.14159\n");
    }
    project.write(
        "p/data/secret/a/testdata.yaml",
        "output_validator_flags: float_tolerance 1e-2 # loose",
    );
    project.write(
        "p/data/secret/a/2.yaml",
        "output_validator_args:\n- case_sensitive",
    );
    assert!(accepts_output(&project, "a/1", "PI 3.14\n"));
    assert!(!accepts_output(&project, "a/1", "PI  3.14\n"));
    assert!(!accepts_output(&project, "b/1", "PI 3.14\n"));
    assert!(accepts_output(&project, "b/1", "PI 3.14159\n"));
    assert!(!accepts_output(&project, "a/2", "PI 3.14159\n"));
}

#[test]
fn limits_hold_in_any_yaml_style_and_with_no_allowance() {
    needs!("python");
    let right = "print('Pi 3.14159')";
    for (limits, verdict, source) in [
        ("limits: {memory: 64}", "memory-limit", "a=b'x'*(120<<20)"),
        (
            "\"limits\":\n  'output': 1",
            "output-limit",
            "print(' '*2**21)",
        ),
        (
            "limits:\n  time_limit: 0.2",
            "time-limit",
            "import time\nwhile time.process_time()<1:0",
        ),
        ("limits:\n  code: 1", "compile-error", &"#".repeat(1024)),
        (
            "name: Pi",
            "runtime-error",
            "import atexit,os;atexit.register(os._exit,1)",
        ),
    ] {
        package(limits).expect(verdict, "a.py", format!("{source}\n{right}"), "--puzzle p");
    }
    package("name: Pi")
        .with("p/.timelimit", "7\n")
        .run("show p")
        .prints("7 s");
    package("name: Pi")
        .run("show p")
        .warns("states no time limit");
}

#[test]
fn a_run_script_validates_and_its_arguments_arrive_whole() {
    needs!("bash");
    let project = package("problem_format_version: 2025-09");
    project.write(
        "p/data/secret/test_group.yaml",
        r#"output_validator_args: ["--sep", ",", "two words"]"#,
    );
    project.write(
        "p/output_validator/run",
        "#!/bin/sh\nexec \"$(dirname \"$0\")/check\" \"$@\"",
    );
    project.write(
        "p/output_validator/check",
        "#!/bin/sh\n[ \"$(cat)\" = \"$4|$5|$6\" ] && exit 42\nexit 43",
    );
    assert!(accepts_output(&project, "1", "--sep|,|two words"));
    assert!(!accepts_output(&project, "1", "Pi 3.14159"));
}

#[test]
fn a_case_gives_its_args_to_the_answer() {
    needs!("bash");
    let project = package("name: Pi").with("p/data/secret/a/1.yaml", "args: [Pi 3.14159]");
    project.expect("accepted", "a.sh", "echo \"$1\"", "--puzzle p");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (problem, file, contents, name) in [
        (
            "validation: custom interactive",
            "README",
            "",
            "interactive",
        ),
        ("type: [scoring, multi-pass]", "README", "", "multi-pass"),
        (
            "validator_flags: float_tolerence 1",
            "README",
            "",
            "float_tolerence",
        ),
        (
            "limits: {memroy: 1}",
            "README",
            "",
            "did you mean `memory`?",
        ),
        (
            "limits: {compilation_time: 600}",
            "README",
            "",
            "compilation_time",
        ),
        ("limits: [", "README", "", "not valid YAML"),
        ("languages: [python3, cpp]", "README", "", "`languages`"),
        ("constants: {N: 5}", "README", "", "`constants`"),
        (
            "constants: {K: 5}",
            "output_validator/v.py",
            "{{K}}",
            "`constants`",
        ),
        (
            "validation: custom",
            "README",
            "",
            "no single output validator",
        ),
        ("name: Pi", "output_validator/build", "", "build"),
        ("name: Pi", "include/default/lib.sh", "", "include/default"),
        ("name: Pi", "data/secret/a/1.files/f", "", "1.files"),
        (
            "name: Pi",
            "data/testdata.yaml",
            "grader_flags: always_accept",
            "always_accept",
        ),
        ("name: Pi", "static_validator/v.py", "", "static_validator"),
        (
            "name: Pi",
            "submissions/accepted/a/lib.sh",
            "",
            "several files",
        ),
    ] {
        let project = package(problem).with(&format!("p/{file}"), contents);
        project.write("p/submissions/accepted/a/a.sh", "echo Pi 3.14159 # {{N}}");
        project
            .run("run p/submissions/accepted/a/a.sh --puzzle p")
            .refuses(name);
    }
}

#[test]
fn what_does_not_matter_is_no_obstacle() {
    needs!("bash");
    let project =
        package("type: scoring\nconstants: {N: 5}\ncolour: red").with("p/include/java/A.java", "");
    std::os::unix::fs::symlink("gone", project.path("p/problem.pdf")).unwrap();
    let answer = project.expect(
        "accepted",
        "p/submissions/accepted/a/a.sh",
        "echo Pi 3.14159",
        "--puzzle p",
    );
    mentions(&answer["notes"], "pass or fail");
    mentions(&answer["notes"], "`colour` is unknown");

    std::os::unix::fs::symlink("gone", project.path("p/data/secret/2.in")).unwrap();
    project.run("show p").refuses("2.in");
}
