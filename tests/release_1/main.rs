//! What a user of release 1 stored and wrote must keep working.
//!
//! `project` is such a user's folder. Never edit this folder to make a change pass: the change
//! breaks a promise. These tests share no code with the others, so that nothing else edits them.

mod commands;
mod library;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A copy of the stored project.
struct Project(TempDir);

impl Project {
    fn copy() -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_1/project");
        let mut copy = Command::new("cp");
        copy.arg("-R").arg(stored).arg(project.path(""));
        assert!(copy.status().unwrap().success());
        project
    }

    fn path(&self, within: &str) -> PathBuf {
        self.0.path().join("project").join(within)
    }

    fn write(&self, within: &str, contents: &str) {
        fs::write(self.path(within), contents).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_golfcheck"));
        command.args(shlex::split(line).unwrap());
        command.current_dir(self.path(""));
        command.env("XDG_CACHE_HOME", self.0.path().join("cache"));
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped());
        command.stderr(Stdio::piped());
        command
    }

    /// Runs a command that must end with `status`, and returns its standard output.
    #[track_caller]
    fn pipe(&self, status: i32, line: &str, input: &str) -> String {
        let mut child = self.command(line).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        drop(stdin);
        let output = child.wait_with_output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{line}\n{stdout}{stderr}"
        );
        stdout
    }

    #[track_caller]
    fn run(&self, status: i32, line: &str) -> String {
        self.pipe(status, line, "")
    }

    #[track_caller]
    fn json(&self, status: i32, line: &str) -> Value {
        serde_json::from_str(&self.run(status, line)).unwrap()
    }
}

/// Asserts that `found` has all that `wanted` has. Objects may have gained fields.
#[track_caller]
fn assert_includes(found: &Value, wanted: &Value) {
    match (found, wanted) {
        (Value::Object(fields), Value::Object(wanted_fields)) => {
            for (name, wanted_field) in wanted_fields {
                assert!(fields.contains_key(name), "no {name} in {found:#}");
                assert_includes(&fields[name], wanted_field);
            }
        }
        (Value::Array(items), Value::Array(wanted_items)) => {
            assert_eq!(items.len(), wanted_items.len(), "{found:#}");
            for (item, wanted_item) in items.iter().zip(wanted_items) {
                assert_includes(item, wanted_item);
            }
        }
        _ => assert_eq!(found, wanted),
    }
}
