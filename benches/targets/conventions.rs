//! What the search for an answer's convention costs.

use std::fs;
use std::path::Path;

use crate::measure::{heading, judge_command, race, row};

const CASES: i64 = 10;
const ROUNDS: usize = 5;
const TARGET_FOR_ACCEPTANCE: f64 = 3.0;
const TARGET_FOR_REJECTION: f64 = 10.0;

/// Answers that give the item of a list at an index.
struct Answers {
    what: &'static str,
    /// With `.fn` for a function, which only the puzzle of text needs.
    ending: &'static str,
    plain: &'static str,
    /// It takes the index first, and in another spelling.
    unusual: &'static str,
    wrong: &'static str,
}

const ANSWERS: [Answers; 4] = [
    Answers {
        what: "JavaScript function",
        ending: "fn.js",
        plain: "(a,i)=>a[i]",
        unusual: "i=>a=>a[i]",
        wrong: "(a,i)=>a.at(~i)",
    },
    Answers {
        what: "Python function",
        ending: "fn.py",
        plain: "lambda a,i:a[i]",
        unusual: "lambda i,*a:a[i]",
        wrong: "lambda a,i:a[~i]",
    },
    Answers {
        what: "JavaScript program",
        ending: "js",
        plain: "[a,i]=`${require('fs').readFileSync(0)}`.split`\n`;console.log(eval(a)[i])",
        unusual: "i=prompt();alert(eval(prompt())[i])",
        wrong: "alert(eval(prompt()).at(~prompt()))",
    },
    Answers {
        what: "Python program",
        ending: "py",
        plain: "print(eval(input())[int(input())])",
        unusual: "i=int(input());print(input().split()[i])",
        wrong: "print(eval(input())[~int(input())])",
    },
];

pub fn search() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write_puzzles(here);
    heading("A puzzle of text");
    for answers in ANSWERS {
        let for_text = format!("text.{}", answers.ending);
        fs::write(here.join(&for_text), answers.plain).unwrap();
        let for_pasted = format!("pasted.{}", answers.ending.trim_start_matches("fn."));
        let measure = |kind: &str, source: &str, status: i32, target: f64| {
            fs::write(here.join(&for_pasted), source).unwrap();
            let times = race(
                ROUNDS,
                || judge_in(here, &for_pasted, status),
                || judge_in(here, &for_text, 0),
            );
            row(&format!("{}, {kind}", answers.what), times, Some(target));
        };
        measure("plain", answers.plain, 0, TARGET_FOR_ACCEPTANCE);
        measure("unusual", answers.unusual, 0, TARGET_FOR_ACCEPTANCE);
        measure("wrong", answers.wrong, 1, TARGET_FOR_REJECTION);
    }
}

/// The same cases, as `pasted.tests` and as the folder `cases/text`.
fn write_puzzles(here: &Path) {
    let mut pasted = String::new();
    let mut text = "arguments = 'json'\n".to_owned();
    for number in 0..CASES {
        let list: Vec<i64> = (0..4 + number % 2 * 2)
            .map(|place| 10 * number + place * place + 7)
            .collect();
        let index = number as usize % 4;
        pasted += &format!("{list:?}, {index} -> {}\n", list[index]);
        text += &format!(
            "[[case]]\ninput = \"{list:?}\\n{index}\\n\"\noutput = '{}'\n",
            list[index]
        );
    }
    fs::write(here.join("pasted.tests"), pasted).unwrap();
    fs::create_dir_all(here.join("cases/text")).unwrap();
    fs::write(here.join("cases/text/puzzle.toml"), text).unwrap();
}

/// Judges an answer. The command must end with this exit status.
pub fn judge_in(here: &Path, answer: &str, status: i32) {
    let output = judge_command(answer).current_dir(here).output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(status),
        "{}",
        String::from_utf8_lossy(&output.stdout)
    );
}
