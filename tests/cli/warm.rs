//! Forking from a warm interpreter must give the verdict of a plain start.

use serde_json::Value;

use crate::support::{Project, Ran, skip};

/// Enough cases for a warm start, under rules where the exit status counts.
fn project() -> Project {
    let project = Project::doubling(32);
    project.write(
        "cases/double/puzzle.toml",
        format!(
            "rules = \"baekjoon\"\n{}",
            project.read("cases/double/puzzle.toml")
        ),
    );
    project
}

/// Judges with forking on, and makes sure from the log that cases really were forked.
fn judge_forked(
    project: &Project,
    verdict: &str,
    path: &str,
    source: &str,
    options: &str,
) -> Value {
    project.write(path, source);
    let ran = project.run(&format!(
        "run {path} --json --verbose --time-limit 60s --jobs 1 {options}"
    ));
    let log = &ran.stderr;
    assert!(log.contains("a fork server is ready"), "{source}\n{log}");
    for fallback in ["from here on", "disagree", "since the server"] {
        assert!(!log.contains(fallback), "{source}\n{log}");
    }
    // The case that fails may need a plain start, and so may a fork that a busy machine slows down.
    let plain_starts = log.matches("fallback: a plain start").count();
    assert!(plain_starts <= 4, "{source}\n{log}");
    let answer = ran.answer();
    assert_eq!(answer["verdict"], verdict, "{source}\n{answer:#}");
    answer
}

/// Each answer is a verdict, and the code that follows `read`.
fn agree(path: &str, read: &str, answers: &[(&str, &str)]) {
    let project = project();
    for (verdict, body) in answers {
        agree_in(&project, path, "", &[(verdict, &format!("{read}\n{body}"))]);
    }
}

/// Each answer is a verdict, and a whole source.
fn agree_in(project: &Project, path: &str, options: &str, answers: &[(&str, &str)]) {
    for (verdict, source) in answers {
        let forked = judge_forked(project, verdict, path, source, options);
        let plain_options = format!("{options} --time-limit 60s --plain-starts");
        let plain = project.expect(verdict, path, source, &plain_options);
        assert_eq!(forked["passed"], plain["passed"], "{source}");
        assert_eq!(forked["failures"], plain["failures"], "{source}");
    }
}

#[test]
fn python_starts_agree() {
    needs!("python");
    agree(
        "double.py",
        "import os,sys;n=int(open('/dev/stdin').read());late=n>20",
        &[
            (
                "accepted",
                "if __name__=='__main__':import __main__;print(2*__main__.n*len(sys.argv));exit()",
            ),
            (
                "accepted",
                "sys.seen=getattr(sys,'seen',0)+2;print(n*sys.seen*(not os.path.exists('f')));open('f','w')",
            ),
            ("accepted", "out=open(1,'w');out.write(str(2*n))"),
            ("accepted", "import atexit;atexit.register(print,2*n)"),
            (
                "accepted",
                "import threading;threading.Timer(.01,print,[2*n]).start()",
            ),
            ("accepted", "a=(2*i for i in[n,n]);print(next(a))"),
            ("runtime-error", "print(2*n);sys.exit(late*3)"),
            ("runtime-error", "print(2*n);1/(not late)"),
            ("runtime-error", "print(2*n,flush=True);late and os.abort()"),
            ("wrong-answer", "print(2*n);late and os._exit(0)"),
            (
                "wrong-answer",
                "class A:\n def __del__(s):late and print(0)\na=A();print(2*n)",
            ),
            (
                "runtime-error",
                "class A:\n def __del__(s):print(2*n)\na=A();1/(not late)",
            ),
            (
                "wrong-answer",
                "def g():\n try:yield\n finally:late and print(0)\na=g();next(a);print(2*n)",
            ),
            (
                "runtime-error",
                "f=lambda d:d and f(d-1);f(980+n);print(2*n)",
            ),
        ],
    );
}

#[test]
fn ruby_starts_agree() {
    needs!("ruby");
    let padding = format!("#{}\np 2*n", "x".repeat(20_000));
    agree(
        "double.rb",
        "n=gets.to_i;late=n>20",
        &[
            ("accepted", "$seen=($seen||0)+2;p n*$seen if __FILE__==$0"),
            ("accepted", "at_exit{p n*DATA.read.to_i}\n__END__\n2"),
            ("accepted", &padding),
            ("runtime-error", "p 2*n;exit late ?3:0"),
            ("wrong-answer", "p 2*n;END{p 0 if late}"),
        ],
    );
}

#[test]
fn ruby_with_options_in_its_first_line_is_forked() {
    needs!("ruby");
    judge_forked(
        &project(),
        "accepted",
        "double.rb",
        "#!ruby -n\np 2*$_.to_i",
        "",
    );
}

#[test]
fn where_a_fork_and_a_plain_start_disagree_the_plain_start_decides() {
    needs!("python");
    // Only a fork has a frame below the answer's own.
    let forked = "import sys;n=int(input());forked=bool(sys._getframe().f_back)";
    for (status, body) in [
        (0, "print(2*n+(forked and n>20))"),
        (1, "print(2*n+(not forked))"),
    ] {
        let project = project().with("double.py", format!("{forked}\n{body}"));
        project
            .run("run double.py --verbose")
            .exits(status)
            .warns("a fork and a plain start disagree");
    }
}

#[test]
fn a_traceback_that_reaches_the_output_counts_in_a_fork_too() {
    needs!("python");
    for redirect in ["sys.stderr=sys.stdout", "sys.excepthook=print"] {
        let source = format!("import sys;{redirect};n=int(input());print(2*n);1/(n-20)");
        let answer = judge_forked(
            &Project::doubling(32),
            "runtime-error",
            "double.py",
            &source,
            "",
        );
        assert_eq!(answer["passed"], 19);
    }
}

#[test]
fn python_shows_a_fork_the_names_and_limits_of_a_plain_start() {
    needs!("python");
    let source = "names=[*vars()];import sys;seen=[names,sys.argv[1:],sys.getrecursionlimit()]
def depth():
 try:return depth()+1
 except RecursionError:return 1
for limit in 500,2**31-1,700:sys.setrecursionlimit(limit);seen+=[sys.getrecursionlimit()]
print(seen,depth(),__doc__,len(getattr(sys,'orig_argv','..')))";
    let project = Project::new().with("seen.py", source);
    let plain = Ran::of(&mut project.program("python3", "seen.py")).exits(0);
    let case = |n| format!("[[case]]\ninput = '{n}'\noutput = '''{}'''\n", plain.stdout);
    project.write(
        "cases/seen/puzzle.toml",
        (0..32).map(case).collect::<String>(),
    );
    judge_forked(&project, "accepted", "seen.py", source, "");
}

#[test]
fn python2_starts_agree() {
    needs!("python2");
    agree(
        "double.py2",
        "import os,sys;n=input();late=n>20",
        &[
            (
                "accepted",
                "print 2*n+('LD_PRELOAD'in os.environ)+os.open(__file__,0)-3",
            ),
            ("runtime-error", "print 2*n;1/(not late)"),
            ("wrong-answer", "print 2*n\nif late:os._exit(0)"),
        ],
    );
}

#[test]
fn pypy_starts_agree() {
    needs!("pypy");
    agree_in(
        &project(),
        "double.py",
        "--lang pypy",
        &[
            (
                "accepted",
                "import atexit,os;atexit.register(print,2*int(input())+('LD_PRELOAD'in os.environ))",
            ),
            ("runtime-error", "n=int(input());print(2*n);1/(n<6)"),
        ],
    );
}

#[test]
fn perl_starts_agree() {
    needs!("perl");
    agree(
        "double.pl",
        "$n=<>;$late=$n>20;",
        &[
            (
                "accepted",
                "print$n*<DATA>+$seen++ +grep/PRELOAD|GOLFCHECK/,%ENV\n__END__\n2",
            ),
            ("runtime-error", "print 2*$n;die if$late"),
            ("runtime-error", "$|=1;print 2*$n;kill 9,$$ if$late"),
            ("wrong-answer", "print 2*$n;END{print 0 if$late}"),
        ],
    );
    agree_in(
        &project(),
        "double.pl",
        "--flags=-p",
        &[("accepted", "$_*=2")],
    );
}

#[test]
fn php_starts_agree() {
    needs!("php");
    agree(
        "double.php",
        "<?php $n=(int)fgets(STDIN);$late=$n>20;",
        &[
            (
                "accepted",
                "echo 2*$n*$argc,getenv('LD_PRELOAD'),@$_SERVER['GOLFCHECK_FORK_AT'];",
            ),
            ("runtime-error", "echo 2*$n;exit($late?3:0);"),
            (
                "wrong-answer",
                "echo 2*$n;register_shutdown_function(fn()=>$late&&print 0);",
            ),
        ],
    );
}

#[test]
fn lua_starts_agree() {
    needs!("lua");
    agree(
        "double.lua",
        "n=io.read'n'late=n>20",
        &[
            ("accepted", "io.write(2*n+#arg,os.getenv'LD_PRELOAD'or'')"),
            ("runtime-error", "print(2*n)assert(not late)"),
            (
                "wrong-answer",
                "print(2*n)a=setmetatable({},{__gc=function()_=late and print(0)end})",
            ),
        ],
    );
}

#[test]
fn awk_starts_agree() {
    needs!("awk");
    agree(
        "double.awk",
        "{n=$1;late=n>20}",
        &[
            ("accepted", "END{print 2*n*NR ENVIRON[\"LD_PRELOAD\"]}"),
            ("runtime-error", "{print 2*n;exit late*3}"),
            ("wrong-answer", "{print 2*n}END{if(late)print 0}"),
        ],
    );
}

#[test]
fn c_starts_agree() {
    needs!("c");
    // Under golf rules the binary is linked dynamically.
    agree_in(
        &Project::doubling(32),
        "double.c",
        "--memory-limit 64MB",
        &[
            (
                "accepted",
                r#"read,write,fork;main(c){scanf("%d",&read);printf("%d",2*read*c+write++ +!!getenv("LD_PRELOAD")+dup(0)-3);}"#,
            ),
            (
                "runtime-error",
                r#"main(n){scanf("%d",&n);printf("%d",2*n);n>20&&raise(11);}"#,
            ),
            (
                "memory-limit",
                r#"char a[80<<20];main(n){scanf("%d",&n);n>20&&memset(a,1,sizeof a);printf("%d",2*n+a[n]);}"#,
            ),
        ],
    );
}

#[test]
fn cpp_starts_agree() {
    needs!("cpp");
    let source = "#include<iostream>
struct A{int n;A(){std::cin>>n;}~A(){std::cout<<2*n;}}a;int main(){}";
    agree_in(
        &Project::doubling(32),
        "double.cpp",
        "",
        &[("accepted", source)],
    );
}

#[test]
fn rust_starts_agree() {
    needs!("rust");
    let source = "fn main(){for l in std::io::stdin().lines(){
let n:u8=l.unwrap().parse().unwrap();print!(\"{}\",2*n);if n>20{println!();std::process::exit(3)}}}";
    agree_in(&project(), "double.rs", "", &[("runtime-error", source)]);
}

/// Each start takes a second, so the answer fails early.
#[test]
fn vyxal_starts_agree() {
    needs!("vyxal2");
    // It gives the sum of a list, by its flag, and is wrong from 4 on.
    agree_in(
        &project(),
        "double.vy",
        "--flags=s",
        &[("wrong-answer", "3∵:\"")],
    );
}

/// CI cannot install these two, so they are never required.
#[test]
fn jelly_and_charcoal_starts_agree() {
    for (program, path, source) in [
        ("jelly", "double.jelly", "«5Ḥ"),
        ("jelly", "double.jelly", "ÆfP«3Ḥ"),
        ("charcoal", "double.charcoal", "Ｉ⊗⌊⟦⁵Ｎ"),
    ] {
        if which::which(program).is_ok() {
            agree_in(&project(), path, "", &[("wrong-answer", source)]);
        } else {
            skip(&format!("{program} is not installed"));
        }
    }
}

#[test]
fn go_compiles_no_standard_package_for_an_answer() {
    needs!("go");
    // With `-v`, a failed build lists the packages that it compiled.
    let source =
        r#"package main;import("fmt";"container/list");func main(){fmt.Print(list.New(),x)}"#;
    let answer = project().expect("compile-error", "double.go", source, "--flags=-v");
    let report = answer.to_string();
    assert!(report.contains("undefined: x"), "{report}");
    assert!(
        !report.contains("runtime\\n") && !report.contains("container/list\\n"),
        "{report}"
    );
}
