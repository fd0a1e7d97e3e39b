//! Links are read with no network, and the link of a post runs as it is.

use std::fs::File;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::{deflate, inflate};

use crate::support::{Project, Ran, mentions, shipped};

const SUBTRACT: &str = "5, 2 -> 3\n1, 4 -> -3\n10, 10 -> 0\n-2, 7 -> -9\n";

fn pack(state: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(deflate::compress_to_vec(state, 6))
}

/// In `state`, `¦` stands between fields and `¶` before a list of flags.
fn tio(state: &str) -> String {
    let byte = |letter| match letter {
        '¦' => 0xff,
        '¶' => 0xfe,
        _ => letter as u8,
    };
    let state: Vec<u8> = state.chars().map(byte).collect();
    format!(
        "https://tio.run/##{}",
        pack(&state).replace('-', "@").replace('_', "/")
    )
}

fn ato(items: &[&str]) -> String {
    format!(
        "https://ato.pxeger.com/run?1={}",
        pack(&rmp_serde::to_vec(items).unwrap())
    )
}

fn subtract() -> Project {
    Project::new().with("task.tests", SUBTRACT)
}

#[test]
fn a_link_gives_its_language_flags_and_code() {
    needs!("perl", "python");
    let project = subtract();
    let perl = tio("perl5¦¦$_-=<>¦¦5\n2¶options¦-p");
    let python = ato(&[
        "python",
        "",
        "f=\\",
        "utf-8",
        "lambda a,b:a-b",
        "utf-8",
        "print(f(1,2))",
        "utf-8",
        "",
        "",
        "utf-8",
    ]);
    let ran = project
        .run(&format!("run '{perl}' '{python}' --puzzle task --json"))
        .exits(0);
    assert_eq!(ran.column("path"), [perl.as_str(), &python]);
    assert_eq!(ran.column("flags"), ["-p", ""]);
    assert_eq!(ran.column("function"), [false, true]);
    assert_eq!(
        project
            .run(&format!("score '{perl}' '{python}' --json"))
            .column("bytes"),
        [6, 14]
    );
    project
        .run(&format!("run '{perl}'"))
        .refuses("pass --puzzle");
}

#[test]
fn the_header_and_the_footer_are_used_only_if_the_code_fails_alone() {
    needs!("python");
    let link = tio("python3¦a=int(input())¦c=a-int(input())¦print(c)¦");
    let answer = subtract()
        .run(&format!("run '{link}' --puzzle task --json"))
        .answer();
    assert_eq!(answer["verdict"], "accepted");
    assert_eq!(answer["bytes"], 16);
    mentions(&answer["notes"], "with the link's header and footer");
}

#[test]
fn a_bad_link_is_refused_with_its_cause() {
    let whole = tio("python3¦¦print(1234567890)¦¦");
    for (link, cause) in [
        (whole[..whole.len() - 6].to_owned(), "cut short"),
        (tio("hexagony¦¦@¦¦"), "no row for the language `hexagony`"),
        (tio("05ab1e¦¦+¦¦"), "no row for the language `05ab1e`"),
        (
            tio(&format!("python3¦¦1¦¦{}", " ".repeat(2 << 20))),
            "inflates past the limit of 1 MB",
        ),
        (tio("charcoal¦¦Print(1);¦¦¦-vl"), "the flag -vl"),
        (ato(&["python"; 12]), "custom runner"),
        (
            "https://example.com/answer".to_owned(),
            "reads the links of",
        ),
    ] {
        subtract()
            .run(&format!("run '{link}' --puzzle task"))
            .refuses(cause);
    }
}

/// Posts an answer, runs what its link holds by the language's plain command, and returns the output.
fn output_of_link(project: &Project, name: &str, source: &str, plain_command: &str) -> String {
    project.write(name, source);
    let post = project
        .run(&format!("post {name}"))
        .exits(0)
        .prints("[Attempt This Online!](")
        .stdout;
    let state = post
        .split_once("run?1=")
        .unwrap()
        .1
        .split(')')
        .next()
        .unwrap();
    let state = inflate::decompress_to_vec(&URL_SAFE_NO_PAD.decode(state).unwrap()).unwrap();
    let items: [String; 11] = rmp_serde::from_slice(&state).unwrap();
    let [_, flags, header, _, code, _, footer, _, arguments, input, _] = items;
    assert_eq!(code, source);
    let words = |json: &str| {
        let words: Vec<String> = serde_json::from_str(json).unwrap_or_default();
        shlex::try_join(words.iter().map(String::as_str)).unwrap()
    };
    let mut parts = vec![header, code, footer];
    parts.retain(|part| !part.is_empty());
    project.write(
        &format!("linked.{}", name.rsplit('.').next().unwrap()),
        parts.join("\n"),
    );
    project.write("input", input);
    let script = format!(
        "{} {}",
        plain_command.replace("FLAGS", &words(&flags)),
        words(&arguments)
    );
    let mut command = project.program("sh", "-c");
    Ran::of(
        command
            .arg(script)
            .stdin(File::open(project.path("input")).unwrap()),
    )
    .exits(0)
    .stdout
}

#[test]
fn the_link_of_a_function_calls_it_on_the_cases() {
    for (language, name, source, command) in [
        ("python", "task.py", "lambda a,b:b-a", "python3 linked.py"),
        (
            "python",
            "task.py",
            "from operator import*\nsub",
            "python3 linked.py",
        ),
        (
            "python",
            "task.py",
            "g=int\ndef h(a):return lambda b:print(a-b)\nf=h",
            "python3 linked.py",
        ),
        (
            "javascript",
            "task.js",
            "g=n=>-n\na=>b=>a+g(b)",
            "node linked.js",
        ),
        ("ruby", "task.rb", "def s(a,b)=a-b", "ruby linked.rb"),
        (
            "rust",
            "task.rs",
            "|a,b|a-b",
            "rustc FLAGS linked.rs && ./linked",
        ),
        ("java", "task.java", "a->b->a-b", "java linked.java"),
        (
            "c",
            "task.c",
            "f(a,b){return a-b;}",
            "gcc linked.c FLAGS && ./a.out",
        ),
        ("perl", "task.pl", "sub{$_[0]-pop}", "perl FLAGS linked.pl"),
        (
            "php",
            "task.php",
            "fn($a,$b)=>$a-$b",
            "php FLAGS linked.php",
        ),
        (
            "haskell",
            "task.hs",
            "a%b=a-b",
            "ghc -v0 linked.hs && ./linked",
        ),
    ] {
        needs!(language);
        assert_eq!(
            output_of_link(&subtract(), name, source, command),
            "3\n-3\n0\n-9\n",
            "{source}"
        );
    }
}

#[test]
fn the_link_of_a_program_gives_it_the_first_case() {
    for (language, name, source, command) in [
        ("perl", "task.pl", "$_-=<>", "perl FLAGS linked.pl"),
        (
            "php",
            "task.php",
            "echo$argv[1]-$argv[2];",
            "php FLAGS linked.php",
        ),
        (
            "javascript",
            "task.js",
            "alert(prompt()-prompt())",
            "node linked.js",
        ),
    ] {
        needs!(language);
        assert_eq!(
            output_of_link(&subtract(), name, source, command).trim(),
            "3",
            "{source}"
        );
    }
}

#[test]
fn a_drawing_that_is_returned_is_printed_by_the_link() {
    needs!("ruby");
    let drawings = output_of_link(
        &Project::new(),
        "ladybug.fn.rb",
        &shipped("golf/ladybug.fn.rb"),
        "ruby linked.rb",
    );
    assert_eq!(drawings.matches("(@I@)").count(), 3, "{drawings}");
}

#[test]
fn the_scores_that_were_kept_are_struck_out() {
    needs!("python");
    let mut project = subtract().with("task.py", "lambda a,b:a-b");
    for kept in ["20", "17", "17-2", "14", "9"] {
        project = project.with(&format!(".golfcheck/task.py/{kept}"), "");
    }
    project
        .run("post task.py")
        .exits(0)
        .prints("# Python 3, <s>20</s> <s>17</s> 14 bytes\n");
}
