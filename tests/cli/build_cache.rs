//! Builds are cached, and the cache survives rough use.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::support::{Project, Ran, can_mount, eventually, signal};

/// A language whose program prints the source. Its compiler fails while the project has a file
/// `broken`, and waits halfway, for up to 100 s, while it has a file `hold`.
fn project() -> Project {
    let project = Project::doubling(1).with("double.x", "2");
    let compiler = format!(
        "[ ! -e {broken} ] || exit 1; printf partial >made; \
         for _ in $(seq 1000); do [ ! -e {hold} ] || sleep 0.1; done; cat $0 >made",
        broken = project.path("broken").display(),
        hold = project.path("hold").display(),
    );
    let row = format!(
        "[languages.x]\nextensions = [\"x\"]\nrun = \"cat {{folder}}/made\"\n\
         build = \"sh -c '{compiler}' {{source}} {{flags}}\""
    );
    project.with("golfcheck.toml", row)
}

/// The cache's folders that hold a build, finished or not.
fn builds(project: &Project) -> Vec<PathBuf> {
    let entries = fs::read_dir(project.path(".cache/golfcheck"))
        .into_iter()
        .flatten()
        .flatten();
    let mut builds: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| path.join("made").exists())
        .collect();
    builds.sort();
    builds
}

#[test]
fn a_build_is_reused_until_its_source_or_command_changes() {
    let project = project();
    project.accepts("double.x", "2");
    project.write("broken", "");
    project.accepts("double.x", "2");
    project.expect("compile-error", "double.x", "2", "--flags=-v");
    project.expect("compile-error", "double.x", "2 ", "");
}

#[test]
fn a_damaged_build_is_made_again_and_kept() {
    let damages: [fn(&Path) -> std::io::Result<()>; 4] = [
        |file| fs::write(file, ""),
        |file| fs::write(file, "3"),
        |file| fs::remove_file(file),
        |file| fs::set_permissions(file, fs::Permissions::from_mode(0o000)),
    ];
    for damage in damages {
        let project = project();
        project.accepts("double.x", "2");
        let made = builds(&project)[0].join("made");
        let permissions = made.metadata().unwrap().permissions();
        damage(&made).unwrap();
        project.accepts("double.x", "2");
        assert_eq!(made.metadata().unwrap().permissions(), permissions);
        project.write("broken", "");
        project.accepts("double.x", "2");
    }
}

#[test]
fn a_nearly_full_cache_is_done_without() {
    let project = project().with("double.x", format!("2{}", " ".repeat(100_000)));
    if !can_mount() {
        return;
    }
    let judge = "\"$0\" run double.x && find .cache -name made | sed s/.*/cached/";
    let is_cached = |mount_options, script: &str| {
        let ran = project.with_tmpfs(".cache", mount_options, script).exits(0);
        ran.stdout.ends_with("cached\n")
    };
    assert!(is_cached("size=100m", judge));
    assert!(!is_cached("size=160k", judge));
    assert!(!is_cached("size=100m,nr_inodes=4", judge));
    let after_filling = format!("head -c 65536 /dev/zero >.cache/filler && {judge}");
    assert!(!is_cached("size=64k", &after_filling));
}

#[test]
fn two_runs_at_once_share_the_cache() {
    let project = project().with("hold", "");
    let runs = [(); 3].map(|()| {
        project
            .command("run double.x")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    });
    eventually("all three are building", || {
        builds(&project).len() == runs.len()
    });
    fs::remove_file(project.path("hold")).unwrap();
    for run in runs {
        Ran::from(run.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(builds(&project).len(), 1);
}

#[test]
fn a_kill_in_mid_build_leaves_nothing_that_is_used_or_kept() {
    let project = project().with("hold", "");
    let mut child = project
        .command("run double.x")
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the build has begun", || builds(&project).len() == 1);
    signal(&child, libc::SIGKILL);
    child.wait().unwrap();
    fs::remove_file(project.path("hold")).unwrap();
    let wreck = builds(&project).remove(0);
    fs::File::open(&wreck)
        .unwrap()
        .set_modified(SystemTime::now() - Duration::from_secs(60))
        .unwrap();
    project.accepts("double.x", "2");
    assert!(!wreck.exists());
}

#[test]
fn the_cache_is_bounded() {
    let project = project();
    for old in 0..4 {
        project.write(&format!(".cache/golfcheck/old{old}/made"), "");
        let file =
            fs::File::create(project.path(&format!(".cache/golfcheck/old{old}/made"))).unwrap();
        file.set_len(100 << 20).unwrap();
    }
    project.accepts("double.x", "2");
    assert_eq!(builds(&project).len(), 1 + 2);
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    project().with(".cache", "a file").accepts("double.x", "2");
}

/// A puzzle of two cases, whose reference is a script for an interpreter of the project's own.
fn project_with_reference() -> Project {
    let row = "[languages.x]\nextensions = [\"x\"]\nrun = \"sh tools/run.sh {source} {folder}\"";
    Project::new()
        .with("golfcheck.toml", row)
        .with("tools/run.sh", "cd \"$2\"; . \"$1\"")
        .with(
            "cases/double/puzzle.toml",
            "reference = 'solve.x'\nrange = [1, 2]",
        )
        .with(
            "cases/double/solve.x",
            ". ./factor.x; read n; echo $((factor * n))",
        )
        .with("cases/double/factor.x", "factor=2")
        .with("double.sh", "read n; echo $((2 * n))")
}

/// Judges the doubling answer, and counts the starts of the reference.
#[track_caller]
fn reference_runs(project: &Project, status: i32, options: &str) -> usize {
    let ran = project.run(&format!("run double.sh --verbose --jobs 1 {options}"));
    let log = ran.exits(status).stderr;
    log.matches("tools/run.sh").count()
}

#[test]
fn a_reference_solves_each_input_once() {
    let project = project_with_reference();
    assert_eq!(reference_runs(&project, 0, ""), 2);
    assert_eq!(reference_runs(&project, 0, ""), 0);
    project.write(
        "cases/double/puzzle.toml",
        "reference = 'solve.x'\nrange = [1, 3]",
    );
    assert_eq!(reference_runs(&project, 0, ""), 1);
}

#[test]
fn a_kept_output_is_dropped_when_what_gave_it_changes() {
    let new_row =
        "[languages.x]\nextensions = [\"x\"]\nrun = \"sh tools/run.sh /dev/null {folder}\"";
    for (path, contents) in [
        ("cases/double/solve.x", "echo 0"),
        ("cases/double/factor.x", "factor=3"),
        ("tools/run.sh", "echo 0"),
        ("golfcheck.toml", new_row),
    ] {
        let project = project_with_reference();
        reference_runs(&project, 0, "");
        project.write(path, contents);
        assert!(reference_runs(&project, 1, "") > 0, "{path}");
    }
}

#[test]
fn a_damaged_output_is_solved_again() {
    let project = project_with_reference();
    reference_runs(&project, 0, "");
    for entry in WalkDir::new(project.path(".cache")).into_iter().flatten() {
        let mut contents = fs::read(entry.path()).unwrap_or_default();
        if contents.ends_with(b"4\n") && entry.file_name() != ".golfcheck-manifest" {
            contents.truncate(contents.len() - 2);
            contents.extend(b"5\n");
            fs::write(entry.path(), contents).unwrap();
        }
    }
    assert_eq!(reference_runs(&project, 0, ""), 1);
}

#[test]
fn an_unconfined_references_outputs_are_not_kept() {
    let project = project_with_reference();
    reference_runs(&project, 0, "--no-sandbox");
    assert!(reference_runs(&project, 0, "--no-sandbox") >= 2);
}

#[test]
fn an_answers_build_cannot_change_the_packages_of_later_builds() {
    // The compiler's package holds `2`. It runs an answer's source, which then spoils the package.
    let compiler = r#"mkdir -p "$GOCACHE/aa"; package=$GOCACHE/aa/package
        if grep -q ^package "$0"; then echo 2 >"$package"; else cp "$package" made; . "./$0"; fi"#;
    let row = format!(
        "[languages.x]\nextensions = [\"x\"]\nrun = \"cat {{folder}}/made\"\n\
         build = '''sh -c '{compiler}' {{source}}'''\nwarm.go_cache = true"
    );
    let project = Project::doubling(1).with("golfcheck.toml", row);
    for options in ["", "--no-sandbox"] {
        for spoiled in [3, 4] {
            project.write("double.x", format!("echo {spoiled} >\"$package\""));
            let ran = project.run(&format!("run double.x --verbose {options}"));
            let log = ran.exits(0).stderr;
            assert_eq!(
                log.contains("compile the Go package"),
                spoiled == 3,
                "{log}"
            );
        }
    }
}
