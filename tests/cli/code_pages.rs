//! The pages of later rows, a user's own page, and ranking by characters.

use serde_json::{Value, json};

use crate::support::{Project, Ran, mentions};

/// `PATH` is empty, so no language is installed.
fn scored(project: &Project, path: &str, source: impl AsRef<[u8]>) -> Value {
    project.write(path, source);
    let mut command = project.command(&format!("score {path} --json"));
    Ran::of(command.env("PATH", "")).exits(0).json()["answers"][0].clone()
}

/// With a language whose extension is `x`.
fn with_page(page: &str) -> Project {
    let row = format!(
        "[languages.x]\nextensions = ['x']\nrun = 'x'\ncode_page = {}",
        json!(page)
    );
    Project::new().with("golfcheck.toml", row)
}

#[test]
fn a_source_on_its_page_has_a_byte_for_each_character() {
    for (path, source) in [
        ("a.apl", "{+/⍸⍵⊆⍨2|⍵}\n⌸⍤⍥"),
        ("a.husk", "ΣmΓ□\n¶ḣ"),
        ("a.japt", "õÈì\u{8e}\nÔ"),
        ("a.pyth", ".\"ÿ\u{1}"),
        ("a.ret", "¶\n$&¶"),
        ("a.th2", "ḌṠ\n€Ƈ"),
        ("a.ua", "/+⇌⊸√₂\n𝔹∵"),
        ("a.vy3", "ᵛƛ\nꜝᶲ"),
    ] {
        let answer = scored(&Project::new(), path, source);
        assert_eq!(answer["bytes"], source.chars().count(), "{path}");
    }
}

#[test]
fn one_character_off_the_page_makes_the_source_utf8() {
    // Dyalog's page gave up `£` for a newer glyph, and the last is only on Vyxal 2's.
    for (path, source) in [
        ("a.apl", "⍳£"),
        ("a.husk", "Σé"),
        ("a.japt", "õ€"),
        ("a.th2", "Ḍλ"),
        ("a.vy3", "ƛ⟨"),
    ] {
        let answer = scored(&Project::new(), path, source);
        assert_eq!(answer["bytes"], source.len(), "{path}");
        mentions(&answer["notes"], "at line 1, column 2");
    }
}

#[test]
fn uiua_has_longer_codes_for_characters_off_its_page() {
    let answer = scored(&Project::new(), "a.ua", "⇌\"é🐞\"");
    assert_eq!(answer["bytes"], 3 + 3 + 5);
}

#[test]
fn a_users_page_is_256_characters() {
    let page: String = ('가'..).take(254).chain(['\n', '"']).collect();
    let project = with_page(&page);
    assert_eq!(scored(&project, "a.x", "가\n\"각")["bytes"], 4);
    let answer = scored(&project, "a.x", "가a");
    assert_eq!(answer["bytes"], 4);
    mentions(&answer["notes"], "`a` (U+0061)");
}

#[test]
fn a_page_that_is_neither_a_name_nor_256_characters_is_refused() {
    for (page, message) in [
        ("가".repeat(255), "this one has 255"),
        ("a".repeat(257), "this one has 257"),
        ("jely".to_owned(), "no code page `jely`"),
    ] {
        with_page(&page)
            .run("languages")
            .refuses(message)
            .warns("line 4");
    }
}

#[test]
fn characters_can_rank_in_place_of_bytes() {
    let project = Project::new()
        .with("a/snail.py", "'가가'")
        .with("b/snail.py", "12345");
    let by_bytes = project.run("score . --json");
    assert_eq!(by_bytes.column("bytes"), [5, 8]);
    let by_chars = project.run("score . --json --by chars");
    assert_eq!(by_chars.column("chars"), [4, 5]);
    project
        .run("score . --by chars")
        .exits(0)
        .prints("chars  bytes  language  answer\n    4      8  python    ./a/snail.py\n");
    project.run("score . --by words").refuses("bytes, chars");
}
