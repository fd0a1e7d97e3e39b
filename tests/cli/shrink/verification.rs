//! Nothing wrong is handed back.

use super::{PLAIN_BASH, ranged, shrunk};
use crate::support::{Project, changed};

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
