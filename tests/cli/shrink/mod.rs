//! `shrink`. Budgets here are generous, since a search ends when it has nothing left to try.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::process::Stdio;

use crate::support::{Project, Ran, changed, eventually, shipped, signal};

const PLAIN: &str =
    "# Doubles a number.\nnumber = int(input())\nunused = 5\nresult = number * 2\nprint(result)\n";

/// Bash starts much faster than Python, so tests use it where the language does not matter.
const PLAIN_BASH: &str = "# Doubles a number.\nread n\necho $((n*2))\n";

/// Doubling, for inputs up to `last`, which are all that there are.
fn ranged(last: usize) -> Project {
    let project = Project::doubling(last);
    project.write(
        "cases/double/puzzle.toml",
        format!(
            "range = [1, {last}]\n{}",
            project.read("cases/double/puzzle.toml")
        ),
    );
    project
}

fn shrunk(project: &Project, path: &str, source: &str, options: &str) -> Ran {
    project.write(path, source);
    let ran = project
        .run(&format!("shrink {path} --budget 10m {options}"))
        .exits(0);
    assert_eq!(project.read(path), source);
    project.expect(
        "accepted",
        path,
        &ran.stdout,
        options.trim_start_matches("--cases-only"),
    );
    ran
}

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
    let ran = shrunk(&project, "vortex.py", &source, "").warns("fresh random");
    assert!(ran.stdout.len() * 2 < source.len(), "{}", ran.stdout);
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
    let ran = shrunk(&ranged(3), "double.fn.rs", rust, "");
    assert!(
        ran.stdout.len() <= "|n|print!(\"{}\",n*2)".len() + 2,
        "{}",
        ran.stdout
    );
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
fn logic_that_one_input_in_the_range_needs_is_kept() {
    needs!("bash");
    // The last case is never among the first probes, so only a verification can find it.
    let project = ranged(16);
    let manifest = changed(&project.read("cases/double/puzzle.toml"), "\"32\"", "\"0\"");
    project.write("cases/double/puzzle.toml", manifest);
    let source = "# Doubles.\nread n\n((n==16))&&n=0\necho $((n*2))";
    let ran = shrunk(&project, "double.sh", source, "").prints("16");
    assert!(!ran.stdout.contains("Doubles"), "{}", ran.stdout);
}

#[test]
fn logic_that_only_fresh_inputs_need_is_kept() {
    needs!("bash", "python");
    let manifest = "generator = 'make.sh'\nreference = 'solve.sh'\n[[case]]\ninput = '5'";
    let project = Project::new().with("cases/size/puzzle.toml", manifest);
    let project = project
        .with("cases/size/make.sh", "echo $(($1 % 100000 - 20000))")
        .with("cases/size/solve.sh", "tr -d -");
    project.write("size.fn.py", "lambda number: abs(number)");
    assert_eq!(
        project
            .run("shrink size.fn.py --random 0 --budget 10m")
            .exits(0)
            .stdout,
        "abs"
    );
}

#[test]
fn an_original_that_only_a_fresh_case_rejects_is_refused() {
    needs!("bash");
    // No edit can mend the original, which is wrong for 3 inputs in 100.
    let manifest = "generator = 'make.sh'\nreference = 'solve.sh'\ninputs = ['5']";
    let project = Project::new()
        .with("cases/same/puzzle.toml", manifest)
        .with("cases/same/make.sh", "echo $(($1 % 200))")
        .with("cases/same/solve.sh", "read n; echo $((n < 194 ? n : 0))");
    project.expect("accepted", "same.sh", "cat # copies", "--random 0");
    let ran = project.run("shrink same.sh --random 0 --budget 10m");
    assert_eq!(ran.exits(1).warns("wrong-answer").stdout, "");
}

/// A language in which a source needs each of the letters `a` to `d` under half of all large
/// hash seeds, and none of them under small ones. Its puzzle `ok` has 16 cases.
fn needing_letters_by_luck() -> Project {
    let row = r#"
        [languages.lucky]
        extensions = ["lucky"]
        env = { SEED = "{seed}" }
        run = """sh -c 'read code <$0; bits=$((SEED / 1000)); for letter in a b c d; do
            case $((bits % 2))$code in 0*|*$letter*) bits=$((bits / 2));; *) exit;; esac
            done; echo ok' {source}"""
    "#;
    let case = |input| format!("[[case]]\ninput = '{input}'\noutput = 'ok'\n");
    let cases: String = (1..=16).map(case).collect();
    Project::new()
        .with("golfcheck.toml", row)
        .with("cases/ok/puzzle.toml", format!("range = [1, 16]\n{cases}"))
}

#[test]
fn a_version_that_is_only_right_by_luck_is_not_handed_back() {
    let project = needing_letters_by_luck();
    project.accepts("ok.lucky", "x");
    let ran = shrunk(&project, "ok.lucky", "abcdx", "");
    assert_eq!(ran.stdout, "abcd");
    ran.warns("16 cases in 32 rounds");
}

#[test]
fn an_original_that_is_only_right_by_luck_is_refused() {
    let project = needing_letters_by_luck();
    project.accepts("ok.lucky", "abc");
    let ran = project.run("shrink ok.lucky --budget 10m");
    assert_eq!(ran.exits(1).warns("wrong-answer").stdout, "");
}

#[test]
fn a_set_stays_sorted_on_a_small_budget() {
    needs!("python");
    let case = |input: usize| {
        let digits = ["3", "7"].into_iter();
        let present: Vec<&str> = digits
            .filter(|digit| input.to_string().contains(digit))
            .collect();
        format!(
            "[[case]]\ninput = '{input}'\noutput = '{}'\n",
            present.join(" ")
        )
    };
    let cases: String = (1..=100).map(case).collect();
    let project = Project::new()
        .with(
            "cases/digits/puzzle.toml",
            format!("range = [1, 100]\n{cases}"),
        )
        .with("digits.py", r#"print(*sorted(set(input())&set("37")))"#);
    // A busy machine may not even get through the original in a short time.
    let ran = ["5s", "20s", "10m"]
        .into_iter()
        .map(|budget| project.run(&format!("shrink digits.py --budget {budget}")))
        .find(|ran| !ran.stderr.contains("raise --budget"))
        .unwrap();
    ran.exits(0).prints("sorted");
}

#[test]
fn what_cannot_be_verified_is_refused() {
    needs!("bash");
    let project = Project::doubling(3).with("double.sh", PLAIN_BASH);
    project.run("shrink double.sh").refuses("--cases-only");
    shrunk(&project, "double.sh", PLAIN_BASH, "--cases-only");

    let ran = ranged(3)
        .with("double.sh", "echo 2 # wrong")
        .run("shrink double.sh --write");
    assert_eq!(ran.exits(1).warns("wrong-answer").stdout, "");
    ranged(3)
        .with("double.sh", "sleep 1\nread n\necho $((n*2))")
        .run("shrink double.sh --budget 1ms")
        .refuses("raise --budget");
}

#[test]
fn write_keeps_every_original() {
    needs!("bash");
    let project = ranged(3)
        .with("double.sh", PLAIN_BASH)
        .with("double.sh.orig", "older");
    let ran = project
        .run("shrink double.sh --write --budget 10m")
        .exits(0);
    assert_eq!(project.read("double.sh"), ran.stdout);
    assert_eq!(
        (
            project.read("double.sh.orig"),
            project.read("double.sh.orig2")
        ),
        ("older".into(), PLAIN_BASH.into())
    );
}

#[test]
fn ctrl_c_gives_the_best_so_far() {
    // Each candidate is a build of its own, so the cache shows how far the search has come.
    let source = shipped("benches/readable/vortex.rs");
    let project = Project::new().with("vortex.rs", &source);
    let child = project
        .command("shrink vortex.rs --budget 10m")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("the comments are gone", || {
        let mut builds = fs::read_dir(project.path(".cache/golfcheck"))
            .into_iter()
            .flatten()
            .flatten();
        builds.any(|build| {
            fs::read(build.path().join("answer.rs"))
                .is_ok_and(|source| (1..600).contains(&source.len()))
        })
    });
    signal(&child, libc::SIGINT);
    let ran = Ran::from(child.wait_with_output().unwrap())
        .exits(0)
        .warns("cut short");
    assert!(ran.stdout.len() < source.len() - 100);
    project.accepts("vortex.rs", &ran.stdout);
    assert_eq!(project.scratch_folders(), 0);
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
fn write_keeps_the_mode_and_the_owner_on_both_files() {
    needs!("bash");
    let project = Project::new()
        .with("cases/ok/1.out", "ok")
        .with("ok.sh", "echo ok # fine");
    let path = project.path("ok.sh");
    fs::set_permissions(&path, Permissions::from_mode(0o750)).unwrap();
    let is_root = path.metadata().unwrap().uid() == 0;
    if is_root {
        chown(&path, Some(1234), Some(5678)).unwrap();
    }
    let before = path.metadata().unwrap();

    project.run("shrink ok.sh --write --budget 10m").exits(0);
    assert_eq!(project.read("ok.sh"), "echo ok");
    for name in ["ok.sh", "ok.sh.orig"] {
        let after = project.path(name).metadata().unwrap();
        assert_eq!(after.mode(), before.mode(), "{name}");
        assert_eq!(after.uid(), before.uid(), "{name}");
        assert_eq!(after.gid(), before.gid(), "{name}");
    }
}

#[test]
fn a_candidate_that_crashes_the_checker_is_dropped() {
    needs!("bash");
    let project = Project::new().with(
        "cases/a/puzzle.toml",
        "range = [1, 16]\n[checker]\nsource = 'check.sh'",
    );
    project.write("cases/a/check.sh", "[ $(<$2) = $(<$1) ] || exit 9");
    project.write("a.sh", "# Echoes.\nread n\necho $n");
    let ran = project.run("shrink a.sh --budget 20s").exits(0);
    assert_eq!(ran.stdout, "read n\necho $n");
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
