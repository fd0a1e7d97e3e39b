//! Vortex and snail: the references against a plain walk, the corpus, and how a mismatch reads.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::{Project, changed};

type Step = (i64, i64);

/// Walks out from the centre, and keeps the cells that `wanted` picks.
fn walk(
    first: Step,
    turn: fn(Step) -> Step,
    last: i64,
    wanted: impl Fn(Step) -> bool,
) -> HashMap<Step, i64> {
    let (mut cells, mut at, mut step, mut number) = (HashMap::new(), (0, 0), first, 1);
    for leg in 2.. {
        for _ in 0..leg / 2 {
            if number > last {
                return cells;
            }
            if wanted(at) {
                cells.insert(at, number);
            }
            (at, number) = ((at.0 + step.0, at.1 + step.1), number + 1);
        }
        step = turn(step);
    }
    unreachable!()
}

/// Every input of a puzzle, in order, as an answer that fails them all reveals it.
fn corpus(puzzle: &str, options: &str) -> Vec<Vec<i64>> {
    let answer = Project::new().judge(puzzle, "", &format!("--command true --all {options}"));
    let numbers = |failure: &Value| {
        failure["input"]
            .as_str()
            .unwrap()
            .split_whitespace()
            .map(|it| it.parse().unwrap())
            .collect()
    };
    answer["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(numbers)
        .collect()
}

fn show(puzzle: &str, input: &[i64]) -> String {
    let words: Vec<String> = input.iter().map(i64::to_string).collect();
    Project::new()
        .run(&format!("show {puzzle} {}", words.join(" ")))
        .exits(0)
        .stdout
}

#[test]
fn vortex_matches_a_walk_on_its_whole_corpus() {
    let windows = corpus("vortex", "");
    let mut wanted = vec![Vec::new(); 10001];
    for window in &windows {
        (window[0]..=window[2])
            .for_each(|row| wanted[(row + 5000) as usize].extend(window[1]..=window[3]));
    }
    let near: Vec<bool> = (-5000..=5000)
        .map(|column| wanted.iter().any(|row| row.contains(&column)))
        .collect();
    let is_wanted = |(row, column): Step| {
        near[(column + 5000) as usize] && wanted[(row + 5000) as usize].contains(&column)
    };
    let cells = walk(
        (0, 1),
        |(row, column)| (-column, row),
        10001 * 10001,
        is_wanted,
    );

    let mut largest = Vec::new();
    for window in &windows {
        let row = |row| {
            (window[1]..=window[3])
                .map(|column| cells[&(row, column)])
                .collect()
        };
        let rows: Vec<Vec<i64>> = (window[0]..=window[2]).map(row).collect();
        let most = *rows.iter().flatten().max().unwrap();
        let width = most.to_string().len();
        let line = |row: &Vec<i64>| {
            row.iter()
                .map(|it| format!("{it:width$}"))
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        };
        assert_eq!(
            show("vortex", window),
            rows.iter().map(line).collect::<String>(),
            "{window:?}"
        );
        if rows[0].len() > 1 && (rows.len() > 1 || most == 10) {
            largest.push(most);
        }
    }
    for power in (1..=8).map(|exponent| 10_i64.pow(exponent)) {
        assert!(
            largest.contains(&power) && largest.contains(&(power - 1)),
            "no window at {power}"
        );
    }
}

#[test]
fn snail_matches_a_walk() {
    for (side, k) in [
        (3, 1),
        (3, 9),
        (5, 6),
        (7, 35),
        (11, 82),
        (101, 5000),
        (999, 997002),
    ] {
        let cells = walk(
            (-1, 0),
            |(row, column)| (column, -row),
            side * side,
            |_| true,
        );
        let span = || -side / 2..=side / 2;
        let line = |row| {
            span()
                .map(|column| cells[&(row, column)].to_string())
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        };
        let (row, column) = *cells.iter().find(|(_, number)| **number == k).unwrap().0;
        let table: String = span().map(line).collect();
        assert!(
            show("snail", &[side, k])
                == format!("{table}{} {}\n", row + side / 2 + 1, column + side / 2 + 1)
        );
    }
}

#[test]
fn the_published_samples_hold() {
    let vortex = "37 36 35 34\n38 17 16 15\n39 18  5  4\n40 19  6  1\n41 20  7  8\n42 21 22 23\n";
    assert_eq!(show("vortex", &[-3, -3, 2, 0]), vortex);
    assert_eq!(show("vortex", &[-2, 2, 0, 3]), "13 30\n12 29\n11 28\n");
    assert!(show("vortex", &[-8, 5, -5, 7]).starts_with("244 "));
    let snail = show("snail", &[7, 35]);
    assert!(snail.starts_with("49 26 27 28 29 30 31\n") && snail.ends_with("\n5 7\n"));
}

#[test]
fn corpora_are_large_seeded_and_start_small() {
    assert!(corpus("vortex", "--random 0").len() >= 100);
    let stored = corpus("snail", "--random 0");
    assert!(stored.len() >= 40 && stored.is_sorted_by_key(|input| input[0]));
    assert_eq!(stored.iter().filter(|input| input[0] <= 5).count(), 9 + 25);
    assert_eq!(corpus("vortex", "--jobs 1"), corpus("vortex", "--jobs 3"));
    assert_ne!(corpus("vortex", ""), corpus("vortex", "--seed 2"));
}

#[test]
fn an_input_out_of_range_is_refused_by_its_bound() {
    for (input, bound) in [
        ("ladybug 1001", "n must be from 0 to 1000"),
        ("ladybug -1", "n must be from 0 to 1000"),
        ("ladybug five", "n must be an integer"),
        ("ladybug 99999999999999999999", "n must be an integer"),
        ("vortex -5001 0 -5000 0", "r1 must be from -5000 to 5000"),
        ("vortex 0 0 50 0", "r2 - r1 must be from 0 to 49"),
        ("vortex 0 0 0 -1", "c2 - c1 must be from 0 to 4"),
        ("vortex 0 0 0", "takes 4 integers (r1 c1 r2 c2)"),
        ("snail 4 1", "N must be odd"),
        ("snail 1001 1", "N must be from 3 to 999"),
        ("snail 3 10", "k must be from 1 to 9"),
    ] {
        Project::new()
            .run(&format!("validate {input}"))
            .refuses(bound);
    }
}

#[test]
fn only_trailing_whitespace_is_ignored() {
    let project = Project::new();
    let status = |output: &str| {
        project
            .pipe("validate vortex 0 0 1 2", output)
            .status
            .unwrap()
    };
    for right in [" 1  2 11\n 8  9 10", " 1  2 11 \t\r\n 8  9 10 \n\n \n"] {
        assert_eq!(status(right), 0, "{right:?}");
    }
    for wrong in [
        "1  2 11\n 8  9 10\n",
        "\n 1  2 11\n 8  9 10\n",
        " 1  2 11\n\n 8  9 10\n",
        " 1  2 11\n",
        " 1  2 11\n 8  9 10\n0",
    ] {
        assert_eq!(status(wrong), 1, "{wrong:?}");
    }
}

#[test]
fn a_mismatch_shows_its_place_and_invisible_characters() {
    let expected = "error[output]: line 2 differs at column 2: expected a space, found a tab
  --> line 2, column 2
         1 | 9·2·3
expected 2 | 8·1·4
   found 2 | 8␉1·4
           |  ^
         3 | 7·6·5
invalid: not a right output for snail 3 1
";
    assert_eq!(
        Project::new()
            .pipe("validate snail 3 1", "9 2 3\n8\t1 4\n7 6 5\n2 2\n")
            .stdout,
        expected
    );
}

#[test]
fn a_mismatch_in_the_largest_output_stays_short() {
    let right = show("snail", &[999, 1]);
    for (wrong, place) in [
        (changed(&right, " 1 4 ", " 1 5 "), "line 500,"),
        (right.replace('\n', " "), "line 1,"),
    ] {
        let ran = Project::new()
            .pipe("validate snail 999 1", wrong)
            .exits(1)
            .prints(place);
        assert!(ran.stdout.len() < 1500, "{}", ran.stdout);
    }
}
