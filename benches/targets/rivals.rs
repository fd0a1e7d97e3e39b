//! Other ways to run the same Rust answer on the same cases. They only compare with a saved
//! output, where golfcheck checks the rules and confines the answer.

use std::fs::{self, File};
use std::process::Command;

use crate::measure::{CASES, heading, only_spawn, ordinary_answer, race, row, run, works};

/// `oj`, without its check for updates.
const OJ: &str =
    "from onlinejudge_command import main, update_checking as u; u.run = lambda: True; main.main()";
const XARGS: &str = r#"ls test/*.in | xargs -P2 -n501 sh -c \
    'for f; do ./ladybug <$f 2>/dev/null | cmp - ${f%.in}.out || exit 1; done' sh"#;

pub fn compare() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    // `oj` takes an exit status other than 0 for a failure, so this answer must end well.
    let answer = ordinary_answer(here, "benches/readable/ladybug.rs");
    fs::create_dir(here.join("test")).unwrap();
    for n in 0..CASES {
        let input = here.join(format!("test/{n}.in"));
        fs::write(&input, format!("{n}\n")).unwrap();
        let output = run(Command::new(&answer).stdin(File::open(&input).unwrap()));
        fs::write(input.with_extension("out"), output).unwrap();
    }
    let floor = || only_spawn(&answer, &[]);
    let measure = |what: &str, argv: &[&str]| {
        let rival = || {
            drop(run(Command::new(argv[0])
                .args(&argv[1..])
                .current_dir(here)))
        };
        row(what, race(3, rival, floor), None);
    };
    heading("Floor");
    row(
        "golfcheck",
        race(
            3,
            || crate::measure::judge("benches/readable/ladybug.rs"),
            floor,
        ),
        None,
    );
    measure("`xargs -P2` with `cmp`", &["sh", "-c", XARGS]);
    if !works(&["python3", "-c", "import onlinejudge_command.main"])
        || !works(&["time", "--version"])
    {
        return println!("\nskipped `oj`: it needs `pip install online-judge-tools`, and GNU time");
    }
    let oj = [
        "python3",
        "-c",
        OJ,
        "test",
        "-j",
        "2",
        "-c",
        "./ladybug",
        "--gnu-time",
    ];
    measure("`oj test -j 2`", &[&oj[..], &["time"]].concat());
    measure(
        "`oj test -j 2` without GNU time",
        &[&oj[..], &["false"]].concat(),
    );
}
