//! What is found in each language.

use super::{ranged, shrunk, shrunk_to};
use crate::support::{Project, shipped};

const PLAIN: &str =
    "# Doubles a number.\nnumber = int(input())\nunused = 5\nresult = number * 2\nprint(result)\n";

#[test]
fn a_plain_answer_shrinks_and_each_saving_is_told() {
    needs!("python");
    let ran = shrunk(&ranged(3), "double.py", PLAIN, "")
        .warns("comments")
        .warns("inlining")
        .warns("86 → 21 bytes");
    assert_eq!(ran.stdout, "print(int(input())*2)");
}

#[test]
fn a_readable_answer_loses_more_than_half() {
    needs!("python");
    let source = shipped("benches/readable/vortex.py");
    let project = Project::new();
    let under_half = (source.len() - 1) / 2;
    let ran = shrunk_to(under_half, &project, "vortex.py", &source).warns("fresh random");
    project.expect(
        "accepted",
        "vortex.py",
        &ran.stdout,
        "--seed 99 --random 500",
    );
}

#[test]
fn javascript_and_rust_get_their_idioms() {
    let rust = "|number| {\n    let text = format!(\"{}\", number * 2); // twice\n    println!(\"{}\", text);\n}";
    let golfed = r#"|n|println!("{}",n*2)"#;
    shrunk_to(golfed.len(), &ranged(3), "double.fn.rs", rust);
    needs!("javascript");
    let javascript =
        "function double(number) {\n  const twice = Math.floor(number * 2);\n  return twice;\n}";
    assert_eq!(
        shrunk(&ranged(3), "double.fn.js", javascript, "").stdout,
        "n=>n*2"
    );
}

#[test]
fn any_language_gets_deletions_and_a_golfers_own_idioms() {
    needs!("bash");
    let project = ranged(3).with(
        "golfcheck.toml",
        "[languages.bash]\nidioms = [['$(($expr))', '$[$expr]']]",
    );
    let ran = shrunk(
        &project,
        "double.sh",
        "# twice\nx=1\nread n\necho $((n * 2))\n",
        "",
    );
    assert_eq!(ran.stdout, "read n\necho $[n*2]");
}

#[test]
fn an_idiom_that_saves_a_byte_of_the_code_page_is_tried() {
    let row = r#"
        [languages.paged]
        extensions = ["paged"]
        code_page = "jelly"
        run = "sh -c 'read code <$0; case $code in x2|Ḥ) echo ok;; esac' {source}"
        idioms = [["x2", "Ḥ"]]
    "#;
    let project = Project::new()
        .with("golfcheck.toml", row)
        .with("cases/ok/1.out", "ok");
    let ran = shrunk(&project, "ok.paged", "x2", "").warns("2 → 1 bytes");
    assert_eq!(ran.stdout, "Ḥ");
}

#[test]
fn an_answer_that_ends_in_a_signal_is_shrunk() {
    needs!("python");
    let project = Project::new().with("cases/a/1.out", "1");
    project.write(
        "a.py",
        "import os\nunused = 5\nprint(1, flush=True)\nos.abort()",
    );
    assert_eq!(
        project.run("shrink a.py --budget 10m").exits(0).stdout,
        "print(1)"
    );
}

#[test]
fn ruby_and_c_get_their_idioms() {
    needs!("ruby", "c");
    let ruby = "def double(number)\n  return number == 0 ? 0 : number * 2\nend";
    shrunk_to("->n{n*2}".len(), &ranged(3), "double.fn.rb", ruby).warns("idioms");
    let c = "int main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\\n\", n * 2);\n  return 0;\n}";
    let golfed = r#"main(n){scanf("%d",&n);printf("%d",n*2);}"#;
    shrunk_to(golfed.len(), &ranged(3), "double.c", c).warns("idioms");
}

#[test]
fn a_source_that_does_not_parse_is_shrunk_by_its_tokens() {
    needs!("ruby");
    // Ruby reads nothing after a NUL, so what follows need not parse.
    let source = "p gets.to_i * 2 # twice\n\0) ] }";
    let ran = shrunk(&ranged(3), "double.rb", source, "");
    assert!(ran.stdout.starts_with("p gets.to_i*2"), "{}", ran.stdout);
    ran.warns("comments");
}
