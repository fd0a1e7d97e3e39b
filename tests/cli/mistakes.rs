//! The corpus bites: a right answer with one common mistake is always caught by the stored cases.

use crate::support::{Project, changed, shipped};

/// Each mistake is what to replace, with what, and the rule that it must break.
fn catches(puzzle: &str, mistakes: &[(&str, &str, &str)]) {
    let (project, path) = (Project::new(), format!("{puzzle}.rs"));
    let right = shipped(&format!("benches/readable/{path}"));
    project.accepts(&path, &right);
    for (from, to, rule) in mistakes {
        let answer = project.expect(
            "wrong-answer",
            &path,
            changed(&right, from, to),
            "--random 0",
        );
        assert_eq!(answer["failures"][0]["faults"][0]["rule"], *rule, "{to}");
    }
}

#[test]
fn ladybug_mistakes() {
    catches(
        "ladybug",
        &[
            (".max(1)", "", "drawing"),
            (
                "total.div_ceil(MAX_SPOTS).max(1)",
                "total / MAX_SPOTS + 1",
                "count",
            ),
            (
                "total.div_ceil(MAX_SPOTS).max(1)",
                "total * 44 / 1000 + 1",
                "count",
            ),
            ("(total + index) / bug_count", "total / bug_count", "total"),
            (
                "(total + index) / bug_count",
                "(total - index * 23).min(23)",
                "split",
            ),
            (
                "(total + index) / bug_count",
                "total / bug_count + if index == 0 { total % bug_count } else { 0 }",
                "split",
            ),
            ("{ \"O\" }", "{ \"o\" }", "drawing"),
            (
                "\"{}{}{}\", wing, centre, wing",
                "\"{} {}{} \", wing, centre, wing",
                "symmetry",
            ),
            ("''-!-''\")", "''-!-''\\n\")", "drawing"),
        ],
    );
}

#[test]
fn vortex_mistakes() {
    let width = "number_at(row, column).to_string().len()";
    catches(
        "vortex",
        &[
            (
                width,
                "(number_at(row, column) + 1).to_string().len()",
                "output",
            ),
            (
                width,
                "(number_at(row, column) as f64).log10().ceil() as usize",
                "output",
            ),
            (
                width,
                "(number_at(row, column) as f32).log10() as usize + 1",
                "output",
            ),
            (
                width,
                "number_at(bottom, right).to_string().len()",
                "output",
            ),
            (
                width,
                "number_at(top, left).max(number_at(bottom, right)).to_string().len()",
                "output",
            ),
            (
                width,
                "(2 * row.abs().max(column.abs()) + 1).pow(2).to_string().len()",
                "output",
            ),
            ("{:1$} ", "{:<1$} ", "output"),
            (
                "if row == ring {",
                "if row == ring && column != ring {",
                "output",
            ),
            (
                "(2 * ring + 1).pow(2)",
                "((2 * ring + 1) as f32).powi(2) as i32",
                "output",
            ),
        ],
    );
}

#[test]
fn snail_mistakes() {
    catches(
        "snail",
        &[
            (
                "if number == wanted",
                "if number == wanted && number > 1",
                "output",
            ),
            (
                "if number == wanted",
                "if number == wanted && number < size * size",
                "output",
            ),
            (
                "if number == wanted",
                "if number as u16 == wanted as u16",
                "output",
            ),
            ("place = (row, column)", "place = (column, row)", "output"),
            (
                "place = (row, column)",
                "place = (row - 1, column - 1)",
                "output",
            ),
            (
                "row - centre, column - centre",
                "column - centre, row - centre",
                "output",
            ),
            (
                "print!(\"{} \", number)",
                "print!(\"{:2} \", number)",
                "output",
            ),
            (
                "for row in 1..=size",
                "for row in (1..=size).take(998)",
                "output",
            ),
        ],
    );
}
