//! Other ways to run the same binary on the same cases. They only compare with a saved output,
//! where golfcheck checks the rules and confines the answer.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::measure::{
    CASES, built_binary, heading, judge, missing_row, only_spawn, race, row, run, works,
};

/// `oj` takes an exit status other than 0 for a failure, so this answer must end well.
const ANSWER: &str = "benches/readable/ladybug.rs";
const ROUNDS: usize = 3;

/// `oj`, without its check for updates.
const OJ: &str =
    "from onlinejudge_command import main, update_checking as u; u.run = lambda: True; main.main()";
const OJ_ARGUMENTS: [&str; 6] = ["test", "-j", "2", "-c", "./ladybug", "--gnu-time"];
const XARGS: &str = r#"ls test/*.in | xargs -P2 -n501 sh -c \
    'for f; do ./ladybug <$f 2>/dev/null | cmp - ${f%.in}.out || exit 1; done' sh"#;

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let binary = here.join("ladybug");
    fs::copy(built_binary(ANSWER), &binary).unwrap();
    save_cases(&binary, &here.join("test"));

    let floor = || only_spawn(&binary, &[]);
    let measure = |what: &str, program: &str, arguments: &[&str]| {
        let rival = || {
            run(Command::new(program).args(arguments).current_dir(here));
        };
        row(what, race(ROUNDS, rival, floor), None);
    };
    let measure_oj = |what: &str, timer: &str| {
        let arguments = [&["-c", OJ][..], &OJ_ARGUMENTS, &[timer]].concat();
        if !works(&["python3", "-c", "import onlinejudge_command.main"]) {
            missing_row(what, "it needs `pip install online-judge-tools`");
        } else if timer == "time" && !works(&["time", "--version"]) {
            missing_row(what, "it needs GNU time");
        } else {
            measure(what, "python3", &arguments);
        }
    };
    heading("Floor");
    row("golfcheck", race(ROUNDS, || judge(ANSWER), floor), None);
    measure("`xargs -P2` with `cmp`", "sh", &["-c", XARGS]);
    measure_oj("`oj test -j 2`", "time");
    measure_oj("`oj test -j 2` without GNU time", "false");
}

fn save_cases(binary: &Path, folder: &Path) {
    fs::create_dir(folder).unwrap();
    for n in 0..CASES {
        let input = folder.join(format!("{n}.in"));
        fs::write(&input, format!("{n}\n")).unwrap();
        let output = run(Command::new(binary).stdin(File::open(&input).unwrap()));
        fs::write(input.with_extension("out"), output).unwrap();
    }
}
