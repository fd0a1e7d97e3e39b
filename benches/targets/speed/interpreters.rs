//! Forking each case, against only starting the interpreter for each.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::triangle;
use crate::measure::{
    CASES, Toolchains, heading, judge_command, missing_row, row, run, seconds, start_on_each,
};

const PYTHONS_PATH: &[&str] = &["-c", "import sys; print(sys.executable)"];
const RUBYS_PATH: &[&str] = &["-e", "puts RbConfig.ruby"];

/// One row of the table.
struct Interpreter {
    title: &'static str,
    language: &'static str,
    /// Its name starts with its puzzle's.
    answer: &'static str,
    toolchains: Toolchains,
    program: &'static str,
    /// Arguments that make it print its real path. A version manager would flatter the ratio.
    locate: Option<&'static [&'static str]>,
    /// `{source}` is the answer, and `{n}` the input.
    arguments: &'static [&'static str],
    /// The rival runs this many cases, spread evenly, and its time is scaled to all of them.
    sample: usize,
    target: f64,
}

/// What most rows share.
const USUAL: Interpreter = Interpreter {
    title: "",
    language: "",
    answer: "",
    toolchains: Toolchains::OnPath,
    program: "",
    locate: None,
    arguments: &["{source}"],
    sample: 200,
    target: 0.6,
};

const RUBY: Interpreter = Interpreter {
    title: "Ruby",
    language: "ruby",
    answer: "benches/answers/ladybug.rb",
    program: "ruby",
    locate: Some(RUBYS_PATH),
    sample: 100,
    target: 0.15,
    ..USUAL
};

const INTERPRETERS: [Interpreter; 12] = [
    Interpreter {
        title: "Charcoal",
        language: "charcoal",
        answer: "benches/answers/triangle.charcoal",
        program: "charcoal",
        arguments: &["{source}", "--input={n}"],
        sample: 20,
        target: 0.2,
        ..USUAL
    },
    Interpreter {
        title: "Jelly",
        language: "jelly",
        answer: "benches/answers/triangle.jelly",
        program: "jelly",
        arguments: &["fu", "{source}", "{n}"],
        sample: 40,
        target: 0.2,
        ..USUAL
    },
    Interpreter {
        title: "Vyxal 2",
        language: "vyxal2",
        answer: "benches/answers/triangle.vy",
        program: "vyxal",
        arguments: &["{source}", "-", "{n}"],
        sample: 10,
        target: 0.2,
        ..USUAL
    },
    Interpreter {
        title: "Python 3",
        language: "python",
        answer: "golf/ladybug.py",
        program: "python3",
        locate: Some(PYTHONS_PATH),
        target: 0.25,
        ..USUAL
    },
    RUBY,
    Interpreter {
        title: "The newest Ruby",
        toolchains: Toolchains::Newest,
        ..RUBY
    },
    Interpreter {
        title: "Perl",
        language: "perl",
        answer: "benches/answers/triangle.pl",
        program: "perl",
        sample: CASES,
        ..USUAL
    },
    Interpreter {
        title: "PHP",
        language: "php",
        answer: "benches/answers/triangle.php",
        program: "php",
        ..USUAL
    },
    Interpreter {
        title: "Lua",
        language: "lua",
        answer: "benches/answers/triangle.lua",
        program: "lua",
        sample: CASES,
        ..USUAL
    },
    Interpreter {
        title: "AWK",
        language: "awk",
        answer: "benches/answers/triangle.awk",
        program: "gawk",
        arguments: &["-f", "{source}"],
        sample: CASES,
        ..USUAL
    },
    Interpreter {
        title: "Python 2",
        language: "python2",
        answer: "benches/answers/triangle.py2",
        program: "python2",
        locate: Some(PYTHONS_PATH),
        ..USUAL
    },
    Interpreter {
        title: "PyPy",
        language: "pypy",
        answer: "benches/answers/triangle.py",
        program: "pypy3",
        locate: Some(PYTHONS_PATH),
        sample: 100,
        ..USUAL
    },
];

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = folder.path().join("triangle");
    triangle::store(&puzzle, CASES);
    heading("A start for each case");
    for interpreter in INTERPRETERS {
        interpreter.measure(&puzzle);
    }
}

impl Interpreter {
    fn measure(&self, triangle: &Path) {
        let Some(program) = self.real_program() else {
            let reason = self.toolchains.explain_missing(self.program);
            return missing_row(self.title, &reason);
        };
        let mut judge = judge_command(self.answer);
        judge.args(["--lang", self.language]);
        judge.env("PATH", self.toolchains.path());
        if self.answer.contains("triangle") {
            judge.arg("--puzzle").arg(triangle);
        }
        // This finds the toolchain and reads its files, which neither side is timed for.
        run(Command::new(judge.get_program())
            .args(judge.get_args())
            .args(["--input", "1"])
            .env("PATH", self.toolchains.path()));

        let ours = seconds(|| drop(run(&mut judge)));
        let inputs: Vec<usize> = (0..self.sample)
            .map(|index| 1 + index * CASES / self.sample)
            .collect();
        let sampled = seconds(|| start_on_each(&inputs, |n| self.plain_start(&program, n)));
        let rival = sampled * CASES as f64 / self.sample as f64;
        let what = format!("{} ({} starts timed)", self.title, self.sample);
        row(&what, (ours, rival), Some(self.target));
    }

    fn real_program(&self) -> Option<PathBuf> {
        let found = self.toolchains.find(self.program)?;
        let Some(question) = self.locate else {
            return Some(found);
        };
        let reply = Command::new(found).args(question).output().ok()?;
        let path = String::from_utf8_lossy(&reply.stdout);
        reply.status.success().then(|| path.trim().into())
    }

    fn plain_start(&self, program: &Path, n: usize) -> Command {
        let mut command = Command::new(program);
        for argument in self.arguments {
            let argument = argument.replace("{source}", self.answer);
            command.arg(argument.replace("{n}", &n.to_string()));
        }
        command.env_clear();
        command.env("PATH", self.toolchains.path());
        command.env("LANG", "C.UTF-8");
        command
    }
}
