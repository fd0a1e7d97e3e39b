//! What all commands share: help, exit status, and input as users really give it.

use std::os::fd::{FromRawFd, OwnedFd};
use std::process::Stdio;
use std::ptr::null_mut;
use std::{fs, io};

use crate::support::{Project, Ran, eventually};

#[test]
fn every_command_has_an_example_and_completions() {
    let project = Project::new();
    let script = project.run("completions bash").exits(0).stdout;
    for command in [
        "run",
        "validate",
        "score",
        "show",
        "languages",
        "post",
        "shrink",
        "new",
        "completions",
    ] {
        project
            .run(&format!("{command} --help"))
            .exits(0)
            .prints("Example")
            .prints(&format!("  golfcheck {command}"));
        assert!(script.contains(command));
    }
}

#[test]
fn an_output_is_judged_the_same_however_it_was_saved() {
    let project = Project::new();
    for puzzle in ["ladybug 50", "vortex -3 -3 2 0", "1913 5 6"] {
        let windows = project
            .run(&format!("show {puzzle}"))
            .stdout
            .replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [windows.into_bytes(), marked.into_bytes(), little, big] {
            project.write("out.txt", &saved);
            project
                .run(&format!("validate {puzzle} --output out.txt"))
                .exits(0);
            project.pipe(&format!("validate {puzzle}"), saved).exits(0);
        }
    }
}

#[test]
fn an_empty_or_binary_output_is_a_fault() {
    for puzzle in ["ladybug 1", "snail 3 1"] {
        let validate = |output: &[u8]| {
            Project::new()
                .pipe(&format!("validate {puzzle}"), output)
                .exits(1)
        };
        validate(b"").prints("the output is empty");
        validate(b"\x7fELF\x02\0\xff").prints("binary data");
    }
}

#[test]
fn what_cannot_be_judged_is_exit_2_with_the_fix() {
    let project = Project::new()
        .with("notes.py", "")
        .with("snail.xyz", "")
        .with("snail.bf", "")
        .with("empty/a.txt", "");
    for (line, fix) in [
        ("validate ladybird 1", "did you mean `ladybug`?"),
        (
            "validate snail 3 1 --output gone.txt",
            "cannot read gone.txt",
        ),
        ("run gone/snail.py", "cannot read gone/snail.py"),
        ("run notes.py", "pass --puzzle"),
        ("run snail.xyz", "pass --lang"),
        ("run snail.bf", ".bf is ambiguous; pass --lang befunge93"),
        ("run snail.xyz --lang pyhton", "did you mean `python`?"),
        ("run empty", "found no answers in empty"),
        ("run", "there is no golf folder"),
        ("run snail.bf --time-limit 2", "like 2s"),
        ("run snail.bf --memory-limit 128", "like 128MB"),
        ("run snail.bf --jobs 0", "--jobs"),
        ("run snail.bf --command \"a 'b\"", "not closed"),
        (
            "run snail.bf --command no-such-program",
            "`no-such-program` is not installed",
        ),
        ("run snail.bf --command {flags}", "the command is empty"),
        ("run snail.bf --command true --input '4 1'", "N must be odd"),
    ] {
        project.run(line).refuses(fix);
    }
}

#[test]
fn input_past_a_limit_is_refused_without_reading_it_all() {
    let project = Project::new();
    fs::File::create(project.path("snail.py"))
        .unwrap()
        .set_len(1 << 40)
        .unwrap();
    project
        .run("score snail.py")
        .refuses("over the limit of 1 MB");
    project
        .run("validate snail 3 1 --output snail.py")
        .refuses("over the limit of 64 MB");
    project
        .run("validate snail 3 1 --output /dev/zero")
        .refuses("over the limit of 64 MB");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in [
        "show snail 999 1",
        "show",
        "show ladybug",
        "completions zsh",
        "--help",
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Ran::of(Project::new().command(line).stdout(writer))
                .exits(0)
                .stderr,
            ""
        );
    }
}

#[test]
fn validate_says_what_it_waits_for_at_a_terminal() {
    let (mut keyboard, mut terminal) = (0, 0);
    assert_eq!(
        unsafe {
            libc::openpty(
                &mut keyboard,
                &mut terminal,
                null_mut(),
                null_mut(),
                null_mut(),
            )
        },
        0
    );
    let [keyboard, terminal] = [keyboard, terminal].map(|fd| unsafe { OwnedFd::from_raw_fd(fd) });
    let project = Project::new();
    let log = fs::File::create(project.path("log")).unwrap();
    let mut command = project.command("validate vortex 0 0 0 0");
    let mut child = command
        .stdin(terminal)
        .stdout(Stdio::null())
        .stderr(log)
        .spawn()
        .unwrap();
    eventually("it asks", || {
        project.read("log").contains("waiting for the output")
    });
    let mut keyboard = fs::File::from(keyboard);
    io::Write::write_all(&mut keyboard, b"1\n\x04").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn show_lists_the_puzzles_and_prints_their_rules() {
    let project = Project::doubling(1);
    project
        .run("show")
        .exits(0)
        .prints("vortex   1022")
        .prints("double");
    project
        .run("show SNAIL")
        .exits(0)
        .prints("Limits: 2 s and 128 MB");
}

#[test]
fn verbose_logs_each_start_and_each_fallback_and_nothing_else_changes() {
    let row = "[languages.x]\nextensions = ['x']\nrun = 'cat {folder}/{input}'\nretry = 'ok'\n\
               build = \"sh -c 'echo 2 >1; [ $0 = ok ]' {retry}\"";
    let project = Project::doubling(1)
        .with("golfcheck.toml", row)
        .with("double.x", "");
    let ran = project
        .run("run double.x --verbose --json")
        .warns("log: fallback: build again with ok");
    assert_eq!(ran.stderr.matches("log: start ").count(), 2 + 16);
    assert_eq!(ran.answer()["verdict"], "accepted");
    assert!(!project.run("run double.x").exits(0).stderr.contains("log:"));
    project.run("--verbose show").exits(0);
}
