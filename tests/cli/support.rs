//! A folder to work in, and ways to look at what golfcheck did there.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const GOLFCHECK: &str = env!("CARGO_BIN_EXE_golfcheck");

pub const FUNCTION_LANGUAGES: [&str; 6] =
    ["javascript", "pypy", "python", "python2", "ruby", "rust"];

/// No package registry has their makers' builds, so CI cannot insist on them.
const IN_NO_REGISTRY: [&str; 1] = ["j"];

/// Ends the test where a toolchain is missing. Under `CI=true` that is a failure.
macro_rules! needs {
    ($($language:expr),+) => {
        if !($(crate::support::is_installed($language))&&+) {
            return;
        }
    };
}

pub fn is_installed(language: &str) -> bool {
    static LISTING: LazyLock<String> = LazyLock::new(|| Project::new().run("languages").stdout);
    let row = LISTING
        .lines()
        .find(|row| row.split(' ').next() == Some(language))
        .unwrap();
    let installed = row.contains(" installed");
    if !installed {
        let is_required =
            std::env::var("CI").as_deref() == Ok("true") && !IN_NO_REGISTRY.contains(&language);
        assert!(!is_required, "CI must install {language}");
        skip(&format!("{language} is not installed"));
    }
    installed
}

/// Says so past the test harness, which would swallow `eprintln!`.
pub fn skip(reason: &str) {
    let test = thread::current().name().unwrap_or_default().to_owned();
    let message = format!("skipped in {test}: {reason}\n");
    std::io::stderr().write_all(message.as_bytes()).unwrap();
}

/// Whether [`Project::with_tmpfs`] works here. Where it does not, the test says that it skipped.
pub fn can_mount() -> bool {
    let mut mount = Project::new().program("unshare", "-Urm mount -t tmpfs tmpfs /tmp");
    let works = mount
        .current_dir("/")
        .output()
        .is_ok_and(|output| output.status.success());
    if !works {
        skip("a tmpfs cannot be mounted");
    }
    works
}

pub fn shipped(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The shell command for a language in the manual's table of plain commands.
pub fn plain_command(title: &str) -> String {
    let page = shipped("docs/languages.md");
    let start = format!("| {title} | `");
    let row = page.lines().find_map(|line| line.strip_prefix(&start));
    row.unwrap().split('`').next().unwrap().replace("\\|", "|")
}

/// `text` with one change, which must apply.
pub fn changed(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} in {text}");
    text.replacen(from, to, 1)
}

/// Waits for something that another process brings about.
pub fn eventually(what: &str, happened: impl Fn() -> bool) {
    let started = Instant::now();
    while !happened() {
        assert!(
            started.elapsed() < Duration::from_secs(90),
            "gave up waiting until {what}"
        );
        thread::sleep(Duration::from_millis(20));
    }
}

pub fn signal(child: &Child, signal: i32) {
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Project {
        // No random digits, which could spell a puzzle's number.
        static NEXT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
        let number = NEXT.fetch_add(1, std::sync::atomic::Ordering::SeqCst);
        let prefix = format!("test-9{:09}{number:06}", std::process::id());
        let project = Project(
            tempfile::Builder::new()
                .prefix(&prefix)
                .rand_bytes(0)
                .tempdir()
                .unwrap(),
        );
        fs::create_dir(project.path(".tmp")).unwrap();
        project
    }

    /// With the puzzle `double`, whose inputs are 1 up to `cases`.
    pub fn doubling(cases: usize) -> Project {
        let case = |n| {
            format!(
                "[[case]]\nname = \"{n}\"\ninput = \"{n}\\n\"\noutput = \"{}\"\n",
                2 * n
            )
        };
        Project::new().with(
            "cases/double/puzzle.toml",
            (1..=cases).map(case).collect::<String>(),
        )
    }

    pub fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Project {
        self.write(path, contents);
        self
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_default()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn program(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command
            .env("XDG_CACHE_HOME", self.path(".cache"))
            .env("TMPDIR", self.path(".tmp"));
        command
    }

    /// `line` is split as by a shell.
    pub fn command(&self, line: &str) -> Command {
        self.program(GOLFCHECK, line)
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Runs golfcheck from a shell, after a command such as `ulimit`.
    pub fn run_after(&self, command: &str, line: &str) -> Ran {
        let script = format!("{command} && exec \"$0\" {line}");
        Ran::of(self.program("bash", "-c").args([&script, GOLFCHECK]))
    }

    /// Runs a script in which `$0` is golfcheck, with a small file system on `folder`. The mount
    /// is in a namespace of its own, so it ends with the script.
    pub fn with_tmpfs(&self, folder: &str, mount_options: &str, script: &str) -> Ran {
        fs::create_dir_all(self.path(folder)).unwrap();
        let script = format!("mount -t tmpfs -o {mount_options} tmpfs {folder} && {script}");
        Ran::of(
            self.program("unshare", "-Urm sh -c")
                .args([&script, GOLFCHECK]),
        )
    }

    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        self.write(".stdin", input);
        Ran::of(
            self.command(line)
                .stdin(fs::File::open(self.path(".stdin")).unwrap()),
        )
    }

    /// Saves an answer, judges it, and returns its part of the JSON report.
    pub fn judge(&self, path: &str, source: impl AsRef<[u8]>, options: &str) -> Value {
        self.write(path, source);
        Ran::of(self.command(&format!("run --json {options} --")).arg(path)).answer()
    }

    #[track_caller]
    pub fn expect(
        &self,
        verdict: &str,
        path: &str,
        source: impl AsRef<[u8]>,
        options: &str,
    ) -> Value {
        let answer = self.judge(path, &source, options);
        assert_eq!(
            answer["verdict"],
            verdict,
            "{}\n{answer:#}",
            String::from_utf8_lossy(source.as_ref())
        );
        answer
    }

    #[track_caller]
    pub fn accepts(&self, path: &str, source: impl AsRef<[u8]>) -> Value {
        self.expect("accepted", path, source, "")
    }

    pub fn scratch_folders(&self) -> usize {
        fs::read_dir(self.path(".tmp")).unwrap().count()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        Ran::from(command.output().unwrap())
    }

    pub fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let ran = Ran {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        };
        assert!(!ran.stderr.contains("panicked at src"), "{}", ran.stderr);
        ran
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Ran {
        assert!(
            self.stdout.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Ran {
        assert!(
            self.stderr.contains(text),
            "no {text:?} in:\n{}",
            self.stderr
        );
        self
    }

    /// golfcheck could not do its job, and says why.
    #[track_caller]
    pub fn refuses(self, text: &str) -> Ran {
        self.exits(2).warns(text)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {self:#?}"))
    }

    /// The one answer in a report of `run`, whose verdict must match the exit status.
    #[track_caller]
    pub fn answer(self) -> Value {
        let answer = self.json()["answers"][0].clone();
        self.exits(i32::from(answer["verdict"] != "accepted"));
        answer
    }

    /// One field of each answer.
    pub fn column(&self, field: &str) -> Vec<Value> {
        self.json()["answers"]
            .as_array()
            .unwrap()
            .iter()
            .map(|answer| answer[field].clone())
            .collect()
    }
}

#[track_caller]
pub fn mentions(value: &Value, text: &str) {
    assert!(value.to_string().contains(text), "no {text:?} in {value:#}");
}
