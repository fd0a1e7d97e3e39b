//! The ladybug checker: the example drawings, random layouts, and how a rejection reads.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;

use crate::support::{Project, shipped};

type Bug = [[u8; 11]; 6];

const EMPTY: Bug = [
    *b"    _V_    ",
    *b"  /(@I@)\\  ",
    *b" /   |   \\ ",
    *b"|    |    |",
    *b" \\   |   / ",
    *b"  ''-!-''  ",
];
const LEFT_WING: [(usize, usize); 10] = [
    (2, 2),
    (2, 3),
    (2, 4),
    (3, 1),
    (3, 2),
    (3, 3),
    (3, 4),
    (4, 2),
    (4, 3),
    (4, 4),
];

fn broken_rules(n: usize, drawing: impl AsRef<[u8]>) -> BTreeSet<String> {
    let ran = Project::new().pipe(&format!("validate ladybug {n} --json"), drawing);
    let report = ran.json();
    let faults = report["faults"].as_array().unwrap();
    assert_eq!(report["valid"], faults.is_empty());
    ran.exits(i32::from(!faults.is_empty()));
    faults
        .iter()
        .map(|fault| fault["rule"].as_str().unwrap().to_owned())
        .collect()
}

fn random_bug(spots: usize, rng: &mut Rng) -> Bug {
    let fits = |&centres: &usize| {
        centres <= spots && (spots - centres).is_multiple_of(2) && spots - centres <= 20
    };
    let centres = rng
        .choice((0..=3).filter(fits).collect::<Vec<_>>())
        .unwrap();
    let mut bug = EMPTY;
    for row in rng.choose_multiple(2..=4, centres) {
        bug[row][5] = b'O';
    }
    for (row, column) in rng.choose_multiple(LEFT_WING, (spots - centres) / 2) {
        (bug[row][column], bug[row][10 - column]) = (b'o', b'o');
    }
    bug
}

fn even_split(spots: usize, bugs: usize) -> Vec<usize> {
    (0..bugs)
        .map(|index| spots / bugs + usize::from(index < spots % bugs))
        .collect()
}

fn random_bugs(mut spots: Vec<usize>, rng: &mut Rng) -> Vec<Bug> {
    rng.shuffle(&mut spots);
    spots
        .into_iter()
        .map(|spots| random_bug(spots, rng))
        .collect()
}

/// Makes every free choice of the layout at random.
fn lay_out(mut bugs: &[Bug], rng: &mut Rng) -> String {
    let mut lines: Vec<String> = Vec::new();
    while !bugs.is_empty() {
        if !lines.is_empty() && rng.bool() {
            lines.push(String::new());
        }
        let (band, rest) = bugs.split_at(rng.usize(1..=bugs.len().min(9)));
        let gaps: Vec<&str> = band.iter().map(|_| ["", " "][rng.usize(..2)]).collect();
        for row in 0..6 {
            let cells = band
                .iter()
                .zip(&gaps)
                .map(|(bug, gap)| format!("{}{gap}", str::from_utf8(&bug[row]).unwrap()));
            lines.push(cells.collect());
        }
        bugs = rest;
    }
    let newline = ["\n", "\r\n"][rng.usize(..2)];
    let padded: Vec<String> = lines
        .iter()
        .map(|line| line.trim_end_matches(' ').to_owned() + &" ".repeat(rng.usize(..4)))
        .collect();
    padded.join(newline) + ["", newline, &format!("{newline}  ")][rng.usize(..3)]
}

#[test]
fn each_example_drawing_breaks_the_rules_in_its_name() {
    let mut covered = BTreeSet::new();
    for entry in fs::read_dir("cases/ladybug/drawings").unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let [n, rules, _, "txt"] = name.split('.').collect::<Vec<_>>()[..] else {
            continue;
        };
        let expected = rules
            .split('+')
            .filter(|rule| *rule != "valid")
            .map(str::to_owned)
            .collect();
        assert_eq!(
            broken_rules(n.parse().unwrap(), fs::read(&path).unwrap()),
            expected,
            "{name}"
        );
        covered.insert(rules.to_owned());
    }
    for rule in ["valid", "drawing", "symmetry", "total", "count", "split"] {
        assert!(covered.contains(rule), "no example for {rule}");
    }
}

#[test]
fn random_valid_drawings_pass() {
    let mut rng = Rng::with_seed(1);
    for round in 0..150 {
        let n = if round < 50 {
            round
        } else {
            rng.usize(..=1000)
        };
        let drawing = lay_out(
            &random_bugs(even_split(n, n.div_ceil(23).max(1)), &mut rng),
            &mut rng,
        );
        assert_eq!(
            broken_rules(n, &drawing),
            BTreeSet::new(),
            "n = {n}:\n{drawing}"
        );
    }
}

#[test]
fn breaking_one_rule_names_that_rule_alone() {
    let mut rng = Rng::with_seed(2);
    for rule in ["drawing", "symmetry", "total", "count", "split"].repeat(25) {
        // From 13 to 18 spots for each bug leaves room for every change below.
        let n = [rng.usize(26..=36), rng.usize(47..=54), rng.usize(70..=72)][rng.usize(..3)];
        let mut spots = even_split(n, n.div_ceil(23));
        match rule {
            "total" => spots = even_split(n + 1, spots.len()),
            "count" => spots = even_split(n, spots.len() + 1),
            "split" => (spots[0], spots[1]) = (spots[0] + 1, spots[1] - 1),
            _ => {}
        }
        let mut bugs = random_bugs(spots, &mut rng);
        let bug = &mut bugs[rng.usize(..2)];
        if rule == "symmetry" {
            let mut cell = |byte| {
                rng.choice(
                    LEFT_WING
                        .iter()
                        .filter(|(r, c)| bug[*r][*c] == byte)
                        .collect::<Vec<_>>(),
                )
            };
            let (&from, &to) = (cell(b'o').unwrap(), cell(b' ').unwrap());
            (bug[from.0][from.1], bug[to.0][to.1]) = (b' ', b'o');
        } else if rule == "drawing" {
            bug[[0, 1, 5][rng.usize(..3)]][rng.usize(..11)] = b"oO#\t"[rng.usize(..4)];
        }
        let drawing = lay_out(&bugs, &mut rng);
        assert_eq!(
            broken_rules(n, &drawing),
            BTreeSet::from([rule.to_owned()]),
            "n = {n}:\n{drawing}"
        );
    }
}

#[test]
fn no_inserted_or_deleted_mark_goes_unnoticed() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..600 {
        let n = rng.usize(..80);
        let bugs = random_bugs(even_split(n, n.div_ceil(23).max(1)), &mut rng);
        let mut drawing = lay_out(&bugs, &mut rng).into_bytes();
        let at = rng.usize(..drawing.len());
        if drawing[at].is_ascii_graphic() && rng.bool() {
            drawing.remove(at);
        } else {
            let marks = ["o", "O", "|", "/", "\t", "é", "\0", "_V_", "(@I@)"];
            drawing.splice(at..at, marks[rng.usize(..marks.len())].bytes());
        }
        let faults = golfcheck::validate("ladybug", &n.to_string(), &drawing).unwrap();
        assert!(
            !faults.is_empty(),
            "n = {n}:\n{}",
            String::from_utf8_lossy(&drawing)
        );
    }
}

#[test]
fn a_lone_spot_and_its_missing_mirror_are_marked() {
    let drawing = shipped("cases/ladybug/drawings/3.symmetry.lone-spot.txt");
    let expected = r"error[symmetry]: bug 1 has 1 spot with no mirror image
  --> line 3, column 4
 1 |     _V_
 2 |   /(@I@)\
 3 |  / o |   \
   |    ^   - needs a spot here
   |    this spot
 4 | |   o|o   |
 5 |  \   |   /
 6 |   ''-!-''
invalid: not a right output for ladybug 3
";
    assert_eq!(
        Project::new()
            .pipe("validate ladybug 3", drawing)
            .exits(1)
            .stdout,
        expected
    );
}

#[test]
fn an_uneven_split_gives_the_numbers() {
    let drawing = shipped("cases/ladybug/drawings/24.split.fill-the-first.txt");
    let ran = Project::new().pipe("validate ladybug 24", drawing);
    ran.prints("bug 1 has 23 spots and bug 2 has 1; 24 spots split as 12 and 12");
}

#[test]
fn many_faults_of_one_kind_are_summed_up() {
    let project = Project::new();
    let lopsided = project
        .run("show ladybug 1000")
        .stdout
        .replace("|ooooO", "| oooO")
        .replace("|oooo|", "| ooo|");
    let ran = project
        .pipe("validate ladybug 1000", lopsided)
        .prints("and 42 more faults of this kind");
    assert!(ran.stdout.lines().count() < 40, "{}", ran.stdout);
    let ran = project
        .pipe("validate ladybug 5", "y\n".repeat(2_000_000))
        .prints("at least");
    assert!(ran.stdout.lines().count() < 20, "{}", ran.stdout);
}

#[test]
fn show_draws_every_n_rightly() {
    let project = Project::new();
    for n in (0..=48).chain([989, 990, 1000]) {
        assert!(broken_rules(n, project.run(&format!("show ladybug {n}")).stdout).is_empty());
    }
}
