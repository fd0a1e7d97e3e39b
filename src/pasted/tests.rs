//! Whole files, and how each is read or where it is refused.

use std::fs;
use std::path::Path;

use super::literal::DEEPEST_NESTING;
use super::*;

/// The cases of a file as `1, 2 -> 3; 4, 5 -> 9`, or the line at which it is refused.
fn reading(file: &str) -> String {
    match read(file) {
        Ok(pasted) => {
            let written = pasted.cases.iter().map(|case| {
                let expected = std::slice::from_ref(&case.expected);
                format!(
                    "{} -> {}",
                    write_input(&case.arguments),
                    write_input(expected)
                )
            });
            written.collect::<Vec<_>>().join("; ")
        }
        Err(refusal) => format!("refused at line {}", refusal.line),
    }
}

fn fixtures() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/pasted")
}

fn as_json(result: Result<Pasted, Refusal>) -> Value {
    let json = match result {
        Err(refusal) => format!(r#"{{"refused_at_line":{}}}"#, refusal.line),
        Ok(pasted) => {
            let mut cases = Vec::new();
            for case in pasted.cases {
                let arguments = text::lossy(&Value::List(case.arguments).to_json());
                let expected = text::lossy(&case.expected.to_json());
                cases.push(format!(
                    r#"{{"arguments":{arguments},"expected":{expected}}}"#
                ));
            }
            format!(r#"{{"cases":[{}]}}"#, cases.join(","))
        }
    };
    Value::from_json(json.as_bytes()).unwrap()
}

#[test]
fn each_example_is_read_as_its_json_says() {
    let mut example_count = 0;
    for entry in fs::read_dir(fixtures()).unwrap() {
        let path = entry.unwrap().path();
        if path
            .extension()
            .is_some_and(|extension| extension == "json")
        {
            let file = fs::read_to_string(path.with_extension("txt")).unwrap();
            let expected = Value::from_json(&fs::read(&path).unwrap()).unwrap();
            assert_eq!(as_json(read(&file)), expected, "{}", path.display());
            example_count += 1;
        }
    }
    assert!(example_count > 0);
}

/// Each entry of `readings.txt` is a line of `@@ ` and the reading, and then the file.
#[test]
fn each_small_file_is_read_as_noted() {
    let entries = fs::read_to_string(fixtures().join("readings.txt")).unwrap();
    let mut faults = Vec::new();
    for entry in entries.split("@@ ").skip(1) {
        let (expected, file) = entry.split_once('\n').unwrap();
        if reading(file) != expected {
            faults.push(format!(
                "{file}wanted {expected}\nfound  {}\n",
                reading(file)
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn unusual_spaces_and_signs_are_read_as_plain_ones() {
    assert_eq!(
        reading("\u{2212}1,\u{a0}2\u{a0}->\u{a0}\u{2212}.5  \n"),
        "-1, 2 -> -0.5"
    );
    assert_eq!(reading("a\u{a0}b\t1\nc\t\t2\n"), r#""a b" -> 1; "c" -> 2"#);
}

#[test]
fn absent_and_skipped_lines_keep_their_numbers() {
    assert_eq!(reading("\0\n1 --> 2\n\0\n--> 3\n"), "refused at line 4");
    let pasted = read("\0\n```text\nInput ==> Output\n---\n\n1\n\0\n==> 2\n").unwrap();
    assert_eq!(pasted.layout.to_string(), "arrows (=>)");
    assert_eq!(pasted.cases[0].line, 6);
    let skipped: Vec<String> = pasted
        .skipped
        .iter()
        .map(|line| format!("{} {}", line.line, line.reason))
        .collect();
    assert_eq!(skipped, ["2 a code fence", "3 column names", "4 a rule"]);
    assert_eq!(reading("1:\na\n\0\nb\n"), r#"1 -> "a\nb""#);
}

#[test]
fn a_refusal_quotes_its_line_and_gives_the_edit() {
    assert_eq!(
        read("1 -> 2\n3 -> 4 or 5\n").unwrap_err().to_string(),
        "line 2: this gives a choice of values\n    3 -> 4 or 5\nTo settle it, keep one of them, or delete the case."
    );
}

#[test]
fn a_file_with_no_cases_is_refused() {
    for file in [
        "",
        "\n \n",
        "\0\n",
        "```\n```\n",
        "Test cases:\n",
        "Input -> Output\n",
    ] {
        assert_eq!(
            read(file).unwrap_err().problem,
            "there are no test cases",
            "{file:?}"
        );
    }
}

#[test]
fn nesting_stops_at_the_limit() {
    let nested = |depth: usize| format!("1 -> {}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(read(&nested(DEEPEST_NESTING)).is_ok());
    for depth in [DEEPEST_NESTING + 1, 100_000] {
        assert!(read(&nested(depth)).unwrap_err().problem.contains("nest"));
    }
    assert!(read_input(&"[".repeat(100_000), &[]).is_err());
}

#[test]
fn typed_input_takes_the_types_of_the_example() {
    let typed_like = |typed: &str, example: &str| {
        let like = if example.is_empty() {
            Vec::new()
        } else {
            read_input(example, &[]).unwrap()
        };
        read_input(typed, &like).map_or("refused".to_owned(), |arguments| write_input(&arguments))
    };
    assert_eq!(typed_like("1 2 3", "[5]"), "[1,2,3]");
    assert_eq!(typed_like("7", "[5]"), "[7]");
    assert_eq!(typed_like("", "[5]"), "[]");
    assert_eq!(typed_like("[1, 2]", "[5]"), "[1,2]");
    assert_eq!(typed_like("1 2", "5, 6"), "1, 2");
    assert_eq!(typed_like("1 2", "'a'"), r#""1 2""#);
    assert_eq!(typed_like("'x y'", "'a'"), r#""x y""#);
    assert_eq!(typed_like("007, 2", "'a', 1"), r#""007", 2"#);
    assert_eq!(typed_like("1", "5, 6"), "refused");
    assert_eq!(typed_like("abc", "5"), "refused");
    assert_eq!(typed_like("[1,", "[5]"), "refused");
    assert_eq!(typed_like("[10, 9] 'a'", ""), r#"[10,9], "a""#);
    assert_eq!(typed_like("two words", ""), r#""two words""#);
}
