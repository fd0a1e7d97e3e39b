//! Bytes, code pages and the leaderboard.

use serde_json::{Value, json};

use crate::support::{Project, mentions};

fn scored(path: &str, source: impl AsRef<[u8]>, options: &str) -> Value {
    Project::new()
        .with(path, source)
        .run(&format!("score {path} --json {options}"))
        .exits(0)
        .json()["answers"][0]
        .clone()
}

#[test]
fn golfing_languages_count_in_their_code_pages() {
    for (path, source, bytes) in [
        ("snail.jelly", "Ḥ‘\n¶", 4),
        ("snail.jelly", "H\u{323}", 3),
        ("snail.osabie", "·₁\nλ", 4),
        ("snail.vy", "₁ɾ\n⟨", 4),
        ("snail.vy", "₁ɾ€가", 11),
        ("snail.charcoal", "Ｉ⊗\nＮ", 4),
        (
            "snail.charcoal",
            "\u{ff}\u{100}\u{407f}\u{4080}",
            1 + 3 + 3 + 4,
        ),
        ("snail.py", "'é'", 4),
    ] {
        let row = scored(path, source, "");
        let counts = (&row["bytes"], &row["chars"], &row["utf8_bytes"]);
        assert_eq!(
            counts,
            (
                &json!(bytes),
                &json!(source.chars().count()),
                &json!(source.len())
            ),
            "{source}"
        );
    }
    assert_eq!(scored("snail.jelly", b"\xaf\xfc\x7f", "")["bytes"], 3);
}

#[test]
fn the_character_off_the_page_is_pointed_at() {
    mentions(
        &scored("snail.jelly", "Ḥ\n‘é", "")["notes"],
        "`é` (U+00E9) at line 2, column 2",
    );
}

#[test]
fn what_editors_add_is_not_counted_unless_raw() {
    let file = "\u{feff}a\r\nb\rc\r\n\r\n";
    let row = scored("snail.py", file, "");
    assert_eq!(row["bytes"], "a\nb\rc\n".len());
    mentions(
        &row["notes"],
        "without a byte-order mark, the CR of 3 CRLFs and the final newline",
    );
    assert_eq!(scored("snail.py", file, "--raw")["bytes"], file.len());
}

#[test]
fn the_source_that_is_scored_is_the_source_that_runs() {
    needs!("python");
    let source = "print(len(open(__file__,'rb').read()))\n";
    let project = Project::new().with("cases/size/1.out", source.len().to_string());
    mentions(
        &project.expect("wrong-answer", "size.py", source, "")["notes"],
        "--raw",
    );
    project.expect("accepted", "size.py", source, "--raw");
}

#[test]
fn a_leaderboard_is_sorted_and_shows_the_record() {
    let project = Project::new()
        .with("a/ladybug.js", "12345")
        .with("b/ladybug.rs", "123")
        .with("snail.c", "1");
    let board = "ladybug\nbytes  language    record  answer\n    3  rust                ./b/ladybug.rs\n    5  javascript     186  ./a/ladybug.js\n";
    project
        .run("score .")
        .exits(0)
        .prints(board)
        .prints("not judged");
}

#[test]
fn an_unknown_file_is_still_counted() {
    let row = scored("mystery.xyz", "abc", "");
    assert_eq!(
        (&row["puzzle"], &row["language"], &row["bytes"]),
        (&Value::Null, &Value::Null, &json!(3))
    );
}
