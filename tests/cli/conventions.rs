//! Answers to pasted cases are accepted under their own convention, and wrong ones under none.

use crate::support::{Project, mentions};

const SUBTRACT: &str = "5, 2 -> 3\n1, 4 -> -3\n10, 10 -> 0\n-2, 7 -> -9\n30, 1 -> 29\n";
const SORT: &str = "[3,1,2] -> [1,2,3]\n[10,9] -> [9,10]\n[5] -> [5]\n[2,2,-1] -> [-1,2,2]\n[7,70,8] -> [7,8,70]\n";
const REVERSE: &str = "\"ab\" -> \"ba\"\n\"120\" -> \"021\"\n\"a b\" -> \"b a\"\n\"x\" -> \"x\"\n\"golf\" -> \"flog\"\n";
const BY_THREE: &str = "Truthy:\n3\n12\n15\n99\nFalsy:\n1\n5\n14\n100\n";
const SQUARES: &str = "1, 4, 9, 16, 25, 36\n";
const STAIRS: &str = "1:\n#\n\n2:\n #\n##\n\n3:\n  #\n ##\n###\n";

/// Each answer must be accepted under a convention whose sentence has the given words.
fn accepts(tests: &str, language: &str, answers: &[(&str, &str)]) {
    needs!(language);
    let project = Project::new().with("task.tests", tests);
    for (source, words) in answers {
        let answer = project.expect("accepted", "task.x", source, &format!("--lang {language}"));
        mentions(&answer["convention"], words);
    }
}

fn rejects(tests: &str, language: &str, sources: &[&str]) {
    needs!(language);
    let project = Project::new().with("task.tests", tests);
    for source in sources {
        let answer = project.judge("task.x", source, &format!("--lang {language}"));
        assert_ne!(
            answer["verdict"], "accepted",
            "{source}: {}",
            answer["convention"]
        );
    }
}

#[test]
fn numbers_come_by_any_channel_and_in_any_order() {
    accepts(
        SUBTRACT,
        "python",
        &[
            (
                "lambda a,b:a-b",
                "A function that takes its inputs as arguments.",
            ),
            ("lambda a,b:b-a", "in the order 2, 1"),
            ("lambda a:lambda b:a-b", "A curried function"),
            ("lambda l:l[0]-l[1]", "in one list"),
            ("lambda a,b:eval(a+'-'+b)*1.", "with numbers as text"),
            ("def f(a,b):print([a-b])", "prints its result"),
            ("print(int(input())-int(input()))", "one on each line"),
            ("print(eval(input().replace(' ','-')))", "between spaces"),
            (
                "import sys;print(eval('-'.join(sys.argv[1:])))",
                "on the command line",
            ),
        ],
    );
    accepts(
        SUBTRACT,
        "javascript",
        &[
            ("a=>b=>a-b", "curried"),
            ("alert(prompt()-prompt())", "A program"),
        ],
    );
    accepts(SUBTRACT, "ruby", &[("->a,b{(a-b).to_r}", "A function")]);
    accepts(
        SUBTRACT,
        "ruby",
        &[(
            "# golfcheck: --flags=-rmatrix\n->a,b{Vector[a,b].dot [1,-1]}",
            "A function",
        )],
    );
    accepts(SUBTRACT, "rust", &[("|a,b|a-b", "A function")]);
    accepts(
        SUBTRACT,
        "c",
        &[(
            "main(a,b){scanf(\"%d,%d\",&a,&b);printf(\"%d\",a-b);}",
            "between commas",
        )],
    );
    accepts(
        SUBTRACT,
        "bash",
        &[("(($2))&&$0 $[$1- $2] 0||echo $1", "on the command line")],
    );
    accepts(SUBTRACT, "r", &[("scan()-scan()", "between blank lines")]);
    accepts(SUBTRACT, "awk", &[("{print$1-$2}", "between spaces")]);
    accepts(SUBTRACT, "lua", &[("a,b=...print(a-b)", "")]);
}

#[test]
fn flags_that_are_not_stated_are_found() {
    accepts(
        SUBTRACT,
        "perl",
        &[("$_-=<>", "run with -p"), ("say<>-<>", "A program that")],
    );
    accepts(
        SUBTRACT,
        "php",
        &[("echo$argv[1]-$argv[2];", "run with -r")],
    );
    accepts(REVERSE, "php", &[("<?=strrev($argn);", "run with -F")]);
}

#[test]
fn lists_and_text_have_several_spellings() {
    accepts(
        SORT,
        "python",
        &[
            ("sorted", "as its argument"),
            ("list.sort", "leaves its result in that list"),
            ("lambda*l:iter(sorted(l))", "each item of a list by itself"),
            (
                "print(*sorted(map(int,input().split())))",
                "with spaces between",
            ),
        ],
    );
    accepts(
        SORT,
        "ruby",
        &[("puts$<.map(&:to_i).sort", "a line for each item")],
    );
    accepts(
        SORT,
        "javascript",
        &[("a=>{a.sort((x,y)=>x-y)}", "leaves its result")],
    );
    accepts(
        REVERSE,
        "python",
        &[
            ("reversed", "as its argument"),
            ("print(eval(input())[::-1])", "with text in quotes"),
            (
                "print(open(0).read()[::-1].replace(*'\"!'))",
                "with no final newline",
            ),
        ],
    );
    accepts(
        REVERSE,
        "javascript",
        &[("s=>s.reverse()", "a list of characters")],
    );
    accepts(
        STAIRS,
        "python",
        &[(
            "lambda n:['%*s '%(n,'#'*-~i)for i in range(n)]",
            "A function",
        )],
    );
}

#[test]
fn a_golfing_language_gets_its_values_as_it_expects_them() {
    accepts(
        "\"120\" -> \"021\"\n\"a b\" -> \"b a\"\n",
        "vyxal2",
        &[("Ṙ", "with text in quotes")],
    );
}

#[test]
fn a_decision_may_be_given_in_several_ways() {
    accepts(
        BY_THREE,
        "python",
        &[
            ("lambda n:1-(n%3>0)", "as its argument."),
            ("lambda n:[n]*(n%3<1)", "a truthy or a falsy value"),
            ("lambda n:n%3", "a falsy value for true"),
            ("lambda n:'ynn'[n%3]", "for true and"),
            ("lambda n:[0][n%3]", "an error for false"),
            ("exit(int(input())%3)", "an error for false"),
        ],
    );
    // In Ruby 0 is truthy, and in JavaScript the empty list.
    rejects(BY_THREE, "ruby", &["->n{n%3<1?n:n-n/2*2}"]);
    rejects(BY_THREE, "javascript", &["n=>n%3?[]:[n]"]);
    // On so few cases, the loose readings would let answers to other challenges through.
    rejects(
        "3 -> true\n6 -> true\n4 -> false\n5 -> false\n",
        "python",
        &["lambda n:n%3", "lambda n:'ynn'[n%3]"],
    );
}

#[test]
fn a_sequence_may_be_given_in_four_ways() {
    accepts(
        SQUARES,
        "python",
        &[
            ("lambda n:n*n", "counted from 1"),
            ("lambda n:~n*~n", "counted from 0"),
            ("lambda n:[~i*~i for i in range(n)]", "that many terms"),
            ("def f(n=1):\n while n<1e6:yield n*n;n+=1", "all the terms"),
            (
                "import time\nfor n in range(1,999):print(n*n);time.sleep(n>8 and.05)",
                "all the terms",
            ),
        ],
    );
    accepts(
        SQUARES,
        "rust",
        &[("||(1..1<<30).map(|n:i64|n*n)", "all the terms")],
    );
    rejects(
        SQUARES,
        "python",
        &[
            "print(1,4,9,16,25)",
            "lambda n:(n+2)**2",
            "print(149162536)",
        ],
    );
}

#[test]
fn floats_and_order_are_exact_unless_the_cases_say_otherwise() {
    needs!("python");
    let project = Project::new()
        .with("third.tests", "1 -> 0.33\n2 -> 0.67\n3 -> 1.0\n")
        .with("sum.tests", "0.1, 0.2 -> 0.3\n")
        .with("sort.tests", SORT);
    project.accepts("sum.py", "lambda a,b:a+b");
    mentions(
        &project.expect("wrong-answer", "third.py", "lambda n:n/3", "")["failures"],
        "--tolerance 5e-3",
    );
    project.expect("accepted", "third.py", "lambda n:n/3", "--tolerance 5e-3");
    mentions(
        &project.expect("wrong-answer", "sort.py", "lambda l:l", "")["failures"],
        "--unordered",
    );
    project.expect("accepted", "sort.py", "lambda l:l", "--unordered");
    project.expect("wrong-answer", "sort.py", "set", "--unordered");
}

#[test]
fn no_convention_accepts_a_wrong_answer() {
    let any_puzzle = [
        "lambda*a:1",
        "lambda*a:a[0]",
        "print(open(0).read())",
        "",
        "lambda*a:x",
    ];
    for tests in [SUBTRACT, SORT, REVERSE, BY_THREE, SQUARES, STAIRS] {
        rejects(tests, "python", &any_puzzle);
    }
    rejects(
        SUBTRACT,
        "python",
        &[
            "lambda a,b:a+b",
            "lambda a,b:abs(a-b)",
            "lambda a,b:print(a-b)if a>b else a-b",
        ],
    );
    rejects(
        SORT,
        "python",
        &[
            "lambda l:sorted({*l})",
            "lambda l:sorted(l,key=str)",
            "print(*sorted(eval(input())),sep='')",
        ],
    );
    rejects(SORT, "javascript", &["a=>a.sort()"]);
    rejects(
        REVERSE,
        "python",
        &["lambda s:s[::-1].lstrip('0')", "lambda s:s[::-1].split()"],
    );
    rejects(STAIRS, "python", &["lambda n:['#'*-~i for i in range(n)]"]);
    rejects(
        BY_THREE,
        "python",
        &[
            "lambda n:n%2<1",
            "lambda n:n%3<2",
            "import os\nlambda n:os.urandom(1)[0]%2",
            "import os;exit(os.urandom(1)[0]%2)",
            // An error in some false cases, and a falsy value in the others.
            "lambda n:[1,0][n%3]",
        ],
    );
}

#[test]
fn a_spelling_does_not_do_an_answers_work() {
    let echoes = ["print(open(0).read())", "lambda*a:a", "lambda a:0"];
    for (tests, right) in [
        (
            "[[1,2],[3]] -> [1,2,3]\n[[4],[5,6]] -> [4,5,6]\n",
            "lambda l:sum(l,[])",
        ),
        (
            "[1,2] -> \"1,2\"\n[3,4,5] -> \"3,4,5\"\n",
            "lambda l:','.join(map(str,l))",
        ),
        ("1, 2 -> [2,1]\n5, 3 -> [3,5]\n", "lambda a,b:[b,a]"),
    ] {
        rejects(tests, "python", &echoes);
        accepts(tests, "python", &[(right, "A function")]);
    }
    accepts(
        "cat -> cat\ndog -> dog\n",
        "python",
        &[("print(input())", "A program")],
    );
}

#[test]
fn a_limit_is_never_a_result_and_a_wrong_spelling_may_hang() {
    needs!("python");
    let project = Project::new().with("task.tests", BY_THREE);
    let hangs_for_false =
        "import time\ndef f(n):\n while n%3 and time.process_time()<9:0\n return 1";
    project.expect(
        "time-limit",
        "task.fn.py",
        hangs_for_false,
        "--time-limit 300ms",
    );
    let hangs_when_swapped =
        "import time\ndef f(b,a):\n while a<b and time.process_time()<9:0\n return a-b";
    accepts(
        "5, 2 -> 3\n9, 1 -> 8\n",
        "python",
        &[(hangs_when_swapped, "in the order 2, 1")],
    );
}

#[test]
fn a_rejection_is_explained_under_the_nearest_convention() {
    needs!("python");
    let project = Project::new()
        .with("task.tests", SUBTRACT)
        .with("three.tests", BY_THREE);
    let answer = project.expect(
        "wrong-answer",
        "task.py",
        "lambda a:lambda b:max(a-b,-3)",
        "",
    );
    mentions(&answer["convention"], "curried");
    mentions(&answer["failures"], "expected -9, found -3");
    project
        .run("run task.py")
        .exits(1)
        .prints("repeat: golfcheck run task.py --input='-2, 7'");
    project
        .run("run task.py --input='-2, 7'")
        .exits(1)
        .prints("expected -9");
    let answer = project.expect("wrong-answer", "three.py", "lambda n:n%6==3", "");
    mentions(&answer["failures"], "expected true, found false");
    project.expect("compile-error", "task.py", "lambda a,b:a-", "");
    mentions(
        &project.expect("runtime-error", "task.py", "lambda a,b:a-c", "")["failures"],
        "NameError",
    );
    mentions(
        &project.expect(
            "wrong-answer",
            "task.py",
            "def f(a,b,s=[]):s+=a,-b;return sum(s)",
            "",
        )["failures"],
        "not reusable",
    );
}

#[test]
fn ladybug_takes_its_input_in_any_way_and_the_spirals_do_not() {
    needs!("python");
    let by_argument = |source: String| format!("import sys;input=lambda:sys.argv[1]\n{source}");
    let project = Project::new();
    let answer = project.expect(
        "accepted",
        "ladybug.py",
        by_argument(crate::support::shipped("golf/ladybug.py")),
        "--input 24",
    );
    mentions(&answer["convention"], "on the command line");
    let answer = project.expect(
        "runtime-error",
        "snail.py",
        by_argument(crate::support::shipped("benches/readable/snail.py")),
        "",
    );
    assert!(answer["convention"].is_null());
}

#[test]
fn a_row_on_each_line_holds_for_one_row_too() {
    let tests = "1 -> [[1,2]]\n2 -> [[1,2],[1,2]]\n3 -> [[1,2],[1,2],[1,2]]\n";
    accepts(
        tests,
        "python",
        &[
            ("exec('print([1,2]);'*int(input()))", "a row on each line"),
            ("lambda n:exec('print((1,2));'*n)", "a row on each line"),
        ],
    );
    let flat_for_one = "n=int(input());print([[1,2]]*n if n>1 else[1,2])";
    rejects(tests, "python", &[flat_for_one]);
}
