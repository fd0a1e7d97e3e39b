//! Posts and JUnit, and that users' text stays text wherever it goes.

use crate::support::{Project, Ran, is_installed};

#[test]
fn a_post_has_the_heading_and_the_code() {
    needs!("ruby");
    let project = Project::doubling(2).with("double.rb", "p 2*$_.to_i#````\n");
    let post = project.run("post double.rb --flags=-n").exits(0).stdout;
    let start =
        "# Ruby `-n`, 16 bytes\n\n`````\np 2*$_.to_i#````\n`````\n\n[Attempt This Online!](";
    assert!(post.starts_with(start), "{post}");
}

#[test]
fn a_post_keeps_unprintable_characters_and_adds_a_dump() {
    needs!("python");
    let project = Project::doubling(2).with("double.py", "print(int(input())*ord('\x02'))");
    project
        .run("post double.py")
        .exits(0)
        .prints("ord('\x02')")
        .prints("00000010: 2929 2a6f 7264 2827 0227 2929            ))*ord('.'))");
}

#[test]
fn a_rejected_answer_is_not_posted() {
    let ran = Project::doubling(2)
        .with("double.rs", "fn main(){print!(\"2\")}")
        .run("post double.rs");
    assert_eq!(ran.exits(1).warns("wrong-answer").stdout, "");
}

#[test]
fn nothing_from_an_answer_steers_the_terminal_or_breaks_the_xml() {
    let source =
        r#"fn main(){let s="\x1b]0;hi\x07\u{9b}2J<a>]]>&\u{ffff}\r";print!("{s}");eprint!("{s}")}"#;
    let project = Project::doubling(1)
        .with("golf/double\x1b[2J<.rs", source)
        .with("golf/double.rs", "fn main(){print!(\"2\")}");
    for line in [
        "run --junit report.xml",
        "run --input 1",
        "run --json",
        "score",
    ] {
        // With colour forced on, nothing strips an escape on its way out.
        let ran = Ran::of(project.command(line).env("CLICOLOR_FORCE", "1"));
        for raw in ["\x1b]", "\x1b[2J", "\x07", "\u{9b}", "\r"] {
            assert!(
                !ran.stdout.contains(raw) && !ran.stderr.contains(raw),
                "{raw:?} from {line}: {ran:?}"
            );
        }
    }
    if is_installed("python") {
        let script = "import xml.etree.ElementTree as T;r=T.parse('report.xml').getroot();print(r.get('tests'),r.get('failures'),r.find('.//failure').get('type'))";
        Ran::of(project.program("python3", "-c").arg(script))
            .exits(0)
            .prints("2 1 wrong-answer");
    }
}

#[test]
fn colour_is_only_for_a_terminal_that_wants_it() {
    let project = Project::new();
    let coloured = |command: &mut std::process::Command| Ran::of(command).stdout.contains('\x1b');
    assert!(!coloured(&mut project.command("show")));
    assert!(coloured(
        project
            .command("show")
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR")
    ));
    assert!(!coloured(
        project
            .command("show")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", "1")
    ));
}

#[test]
fn a_huge_wrong_output_gets_a_report_of_one_screen() {
    let source = r#"fn main(){let s="wrong ".repeat(3000)+"\n";for _ in 0..1000{print!("{s}");eprint!("{s}")}}"#;
    for puzzle in ["ladybug", "snail"] {
        let ran = Project::new()
            .with("a.rs", source)
            .run(&format!("run a.rs --puzzle {puzzle}"))
            .exits(1);
        assert!(
            ran.stdout.lines().count() < 40 && ran.stdout.len() < 4000,
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn a_posts_score_is_the_last_number_of_its_heading_and_its_tabs_are_kept() {
    let row = "[languages.x]\nextensions = ['x']\ncode_page = 'jelly'\nrun = 'sh {source}'";
    let project = Project::doubling(1)
        .with("golfcheck.toml", row)
        .with("double.x", "echo\t2 #<가&");
    let post = project.run("post double.x").exits(0).stdout;
    assert_eq!(
        post,
        "# x (UTF-8), 13 bytes\n\n<pre><code>echo&#9;2 #&lt;가&amp;\n</code></pre>\n"
    );
}

#[test]
fn a_huge_case_is_cut_in_json_and_said_to_be() {
    let project = Project::new()
        .with("cases/a/1.in", "x".repeat(3 << 20))
        .with("cases/a/1.out", "y");
    let answer = project.expect("wrong-answer", "a.x", "", "--command cat --case 1");
    assert!(answer.to_string().len() < 1 << 20);
    assert_eq!(answer["failures"][0]["input_cut"], true);
    assert_eq!(answer["outputs"][0]["output_cut"], true);
}
