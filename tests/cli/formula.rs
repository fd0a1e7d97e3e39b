//! `formula`, and that each language's operators are as its data says.

use fastrand::Rng;

use crate::support::{Project, Ran};

fn table(rows: impl IntoIterator<Item = (String, impl ToString)>) -> String {
    rows.into_iter()
        .map(|(input, result)| format!("{input} -> {}\n", result.to_string()))
        .collect()
}

fn formulas(tests: &str, options: &str) -> Vec<String> {
    let project = Project::new().with("f.tests", tests);
    let ran = project
        .run(&format!("formula f.tests --budget 10m {options}"))
        .exits(0);
    ran.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn the_shortest_expressions_are_printed() {
    let triangular = table((0..40).map(|n| (n.to_string(), n * (n + 1))));
    assert!(formulas(&triangular, "--lang python").contains(&"n*n+n".to_owned()));
    let pairs =
        table([(3, 4), (-2, 9), (7, 1), (20, 6)].map(|(x, y)| (format!("{x}, {y}"), x - 33 * y)));
    assert!(
        formulas(&pairs, "--lang c --names x,yy")
            .iter()
            .any(|formula| formula == "x-33*yy" || formula == "x-yy*33")
    );
}

#[test]
fn a_decision_is_matched_as_the_language_tests_it() {
    let tests = table((1..30).map(|n| (n.to_string(), n % 7 != 0)));
    assert_eq!(formulas(&tests, "--lang python"), ["n%7"]);
    assert!(formulas(&tests, "--lang ruby").contains(&"n%7>0".to_owned()));
}

#[test]
fn a_table_that_is_no_function_of_integers_is_refused_at_its_line() {
    for (tests, words) in [
        ("1 -> 2\n2 -> 2.5\n", "line 2: 2.5 is no integer"),
        (
            "1 -> 2\n2 -> 3\n1 -> 4\n",
            "line 3: line 1 has the same input",
        ),
        ("1 -> 4294967296\n", "line 1: 4294967296 does not fit"),
        ("1, 2, 3, 4 -> 5\n", "at most 3"),
    ] {
        Project::new()
            .with("f.tests", tests)
            .run("formula f.tests --lang c")
            .refuses(words);
    }
    let project = Project::new().with("f.tests", "1 -> 1000003\n2 -> -77777\n3 -> 5\n4 -> 90001\n");
    project
        .run("formula f.tests --lang bash")
        .refuses("the languages are");
    project
        .run("formula f.tests --lang c --names a,b")
        .refuses("--names needs 1");
    assert_eq!(
        project
            .run("formula f.tests --lang c --budget 50ms")
            .exits(1)
            .stdout,
        ""
    );
}

/// Rows of `a`, `b` and a result. Small random tables call for all the usual operators. The others
/// are for shifts, comparisons, a conditional, and a lookup of each kind.
fn tables() -> Vec<Vec<[i32; 3]>> {
    let mut random = Rng::with_seed(1);
    let mut tables: Vec<Vec<[i32; 3]>> = Vec::new();
    for _ in 0..20 {
        tables.push(
            [-7, 2, 5]
                .map(|a| [a + random.i32(0..3), random.i32(-9..9), random.i32(-5..6)])
                .into(),
        );
    }
    let results: [fn(i32, i32) -> i32; 3] = [
        |a, b| a << b,
        |a, b| a >> b,
        |a, b| if a > b { a * a } else { b - 9 },
    ];
    for result in results {
        let row = |a| {
            let b = random.i32(0..9);
            [a, b, result(a, b)]
        };
        tables.push((-40..40).step_by(5).map(row).collect());
    }
    for range in [4..8, -9..40] {
        tables.push((0..15).map(|a| [a, 0, random.i32(range.clone())]).collect());
    }
    tables
}

/// Finds formulas for the tables, and has the real language evaluate them. Whatever the budget lets
/// the search find must be right.
fn holds_in(language: &str, file: &str, command: &str, line: &str, program: &str) {
    needs!(language);
    let mut found = String::new();
    let mut lines = String::new();
    let mut expected = String::new();
    for rows in tables() {
        let tests = table(
            rows.iter()
                .map(|[a, b, result]| (format!("{a}, {b}"), result)),
        );
        let ran = Project::new()
            .with("f.tests", tests)
            .run(&format!("formula f.tests --lang {language} --budget 2s"));
        found += &ran.stdout;
        for formula in ran.stdout.lines().take(8) {
            for [a, b, result] in &rows {
                lines += &line
                    .replace("FORMULA", formula)
                    .replace("$A", &a.to_string())
                    .replace("$B", &b.to_string());
                expected += &format!("{result}\n");
            }
        }
    }
    for sign in ["%", "/", "<<", ">>", "^", "&", "|", "*", "\""] {
        assert!(found.contains(sign), "no formula has {sign}:\n{found}");
    }
    let project = Project::new().with(file, program.replace("LINES", &lines));
    assert_eq!(
        Ran::of(project.program("sh", "-c").arg(command))
            .exits(0)
            .stdout,
        expected
    );
}

#[test]
fn python_agrees() {
    holds_in(
        "python",
        "f.py",
        "python3 f.py",
        "a=$A;b=$B;print(int(FORMULA))\n",
        "LINES",
    );
}

#[test]
fn javascript_agrees() {
    holds_in(
        "javascript",
        "f.js",
        "node f.js",
        "a=$A;b=$B;console.log(String(+(FORMULA)));\n",
        "LINES",
    );
}

#[test]
fn ruby_agrees() {
    holds_in(
        "ruby",
        "f.rb",
        "ruby f.rb",
        "a=$A;b=$B;p(FORMULA)\n",
        "LINES",
    );
}

#[test]
fn c_agrees() {
    let program = "int printf(const char*,...),a,b;int main(){LINES}";
    holds_in(
        "c",
        "f.c",
        "gcc f.c && ./a.out",
        "a=$A;b=$B;printf(\"%d\\n\",FORMULA);\n",
        program,
    );
}

#[test]
fn rust_agrees() {
    let line = "let f=|a:i32,b:i32|FORMULA;println!(\"{}\",f($A,$B));\n";
    holds_in(
        "rust",
        "f.rs",
        "rustc -A warnings f.rs && ./f",
        line,
        "fn main(){LINES}",
    );
}
