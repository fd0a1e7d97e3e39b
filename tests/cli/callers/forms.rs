//! The forms that answers are posted in, and what is said of one that is wrong.

use crate::support::{Project, mentions, shipped};
use crate::values::puzzle;

/// With this many cases a function is loaded the fewest times.
const MANY_CASES: usize = 101;

/// The convention under which an answer with no `.fn.` in its name passes some pasted cases.
#[track_caller]
fn convention(language: &str, cases: &str, source: &str) -> serde_json::Value {
    let project = Project::new().with("task.tests", cases);
    let options = format!("--lang {language} --puzzle task.tests");
    project.expect("accepted", "answer.x", source, &options)["convention"].clone()
}

#[test]
fn an_argument_that_was_changed_is_the_result() {
    let case = |number| format!("[{number},-1,-2] -> [-2,-1,{number}]\n");
    let cases: String = (0..MANY_CASES).map(case).collect();
    for (language, source) in [
        ("perl", "sub{@{$_[0]}=sort{$a<=>$b}@{$_[0]};0}"),
        ("php", "sort"),
        ("lua", "table.sort"),
        ("julia", "x->(sort!(x);0)"),
        ("raku", "{.=sort;0}"),
    ] {
        needs!(language);
        mentions(&convention(language, &cases, source), "argument");
    }
}

#[test]
fn an_endless_result_is_cut_short() {
    let terms: Vec<String> = (0..MANY_CASES)
        .map(|index| (2 * index + 1).to_string())
        .collect();
    let odd_numbers = terms.join(", ");
    for (language, source) in [
        ("perl", "sub{say 2*$_+1for 0..999}"),
        ("php", "function(){for($i=1;$i<2e3;$i+=2)yield$i;}"),
        (
            "lua",
            "function()local i=-1 return function()i=i+2 return i end end",
        ),
        ("julia", "()->Iterators.countfrom(1,2)"),
        ("raku", "->{1,3...*}"),
        ("haskell", "f=[1,3..]"),
    ] {
        needs!(language);
        convention(language, &odd_numbers, source);
    }
}

#[test]
fn an_r_program_scans_its_input_and_prints_by_itself() {
    needs!("r");
    convention(
        "r",
        "1, [3,1] -> [2,4]\n2, [5,4] -> [6,7]",
        "n=strtoi(readline())\nsort(scan())+n",
    );
}

#[test]
fn php_may_print_in_its_own_ways() {
    needs!("php");
    convention(
        "php",
        "[3,1] -> [1,3]\n[5,4] -> [4,5]",
        "function f($a){sort($a);print_r($a);}",
    );
    convention("php", "1 -> true\n2 -> false\n", "<?var_dump($argv[1]<2);");
}

#[test]
fn a_function_is_run_without_a_flag_that_gives_a_program() {
    needs!("perl");
    Project::doubling(2).expect("accepted", "double.fn.pl", "sub{2*pop}", "--flags=-E");
}

#[test]
fn only_a_function_of_the_required_name_is_called() {
    let project = puzzle("entry = 'twice'", &[("1", "2"), ("4", "8")]);
    for (language, right, misnamed) in [
        ("perl", "sub twice{2*pop}sub f{twice 0}", "sub f{2*pop}"),
        ("php", "$twice=fn($n)=>2*$n;fn($n)=>0", "fn($n)=>2*$n"),
        ("lua", "function twice(n)return 2*n end", "return 2*..."),
    ] {
        needs!(language);
        let options = format!("--lang {language}");
        project.expect("accepted", "v.fn.x", right, &options);
        let answer = project.expect("compile-error", "v.fn.x", misnamed, &options);
        mentions(&answer["message"], "no function named twice");
    }
}

#[test]
fn an_error_is_shown_in_the_answers_own_lines() {
    for (language, source, place) in [
        ("perl", "sub{\n1+}", "answer.pl line 2"),
        ("php", "fn($n)=>\n1+)", "on line 2"),
        ("lua", "function(n)\nreturn+end", "answer.lua:2:"),
        ("r", r"\(n)n+)", "answer.r:1:7"),
        ("julia", "n->n+)", "answer.jl:1:6"),
        ("raku", "{$_+)", "{$_+"),
        ("haskell", "g=1\n\\n->n+x", "answer.hs:2:7"),
        ("haskell", "f n=n 1", "answer.hs:1:1"),
    ] {
        needs!(language);
        let options = format!("--lang {language}");
        let answer = Project::doubling(1).expect("compile-error", "double.fn.x", source, &options);
        let message = answer["message"].as_str().unwrap();
        assert!(message.contains(place), "{message}");
        for ours in ["anonymous", "named.", "wrapper", "serve"] {
            assert!(!message.contains(ours), "{message}");
        }
    }
}

#[test]
fn a_program_runs_in_each_new_row() {
    for (language, path, source) in [
        ("r", "v.R", "cat(2*scan('stdin'))"),
        ("julia", "v.jl", "print(2parse(Int,readline()))"),
        ("raku", "v.raku", "say 2*get"),
    ] {
        needs!(language);
        let project = puzzle("", &[("4\n", "8"), ("5\n", "11")]);
        assert_eq!(
            project.expect("wrong-answer", path, source, "--jobs 1")["passed"],
            1
        );
        project.expect("compile-error", path, format!("){source}"), "--jobs 1");
    }
}

#[test]
fn functions_draw_every_ladybug() {
    for (language, path) in [("r", "ladybug.fn.r"), ("haskell", "ladybug.fn.hs")] {
        needs!(language);
        let source = shipped(&format!("benches/answers/{path}"));
        assert_eq!(Project::new().accepts(path, source)["passed"], 1001);
    }
}

#[test]
fn the_manuals_own_caller_works() {
    needs!("bash");
    let page = shipped("docs/callers.md");
    let block = |kind: &str| {
        page.split(&format!("```{kind}\n"))
            .nth(1)?
            .split("```")
            .next()
    };
    let project = Project::doubling(3)
        .with("golfcheck.toml", block("toml").unwrap())
        .with("call.sh", block("sh").unwrap());
    project.accepts("double.fn.sh", "g()(echo $1);h()(g $[2*$1])");
    project.expect("wrong-answer", "double.fn.sh", "f()(echo $[$1+1])", "");

    let rows = block("toml").unwrap().replace(r"(\w+)", r"(\w+");
    let project = project.with("golfcheck.toml", rows);
    project
        .run("run double.fn.sh")
        .refuses("the `caller` of Bash has a mistake");
}
