//! Forking from a warm interpreter must give the verdict of a plain start.

use crate::support::{Project, mentions};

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

fn agree(path: &str, read: &str, answers: &[(&str, &str)]) {
    let project = project();
    for (verdict, body) in answers {
        let [warm, plain] = ["", "--plain-starts"]
            .map(|how| project.expect(verdict, path, format!("{read}\n{body}"), how));
        assert_eq!(
            (&warm["passed"], &warm["failures"]),
            (&plain["passed"], &plain["failures"]),
            "{body}"
        );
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
            ("runtime-error", "print(2*n);sys.exit(late*3)"),
            ("runtime-error", "print(2*n);1/(not late)"),
            ("runtime-error", "print(2*n,flush=True);late and os.abort()"),
            ("wrong-answer", "print(2*n);late and os._exit(0)"),
            (
                "wrong-answer",
                "class A:\n def __del__(s):late and print(0)\na=A();print(2*n)",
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
fn cases_really_are_forked_and_a_disagreement_falls_back() {
    needs!("python", "ruby");
    let project = project();
    for (path, source) in [
        (
            "double.py",
            "import os;n=int(input());open(LOG,'a').write(f'{os.getppid()}\\n');print(2*n)",
        ),
        (
            "double.rb",
            "#!ruby -n\nn=$_.to_i;File.write(LOG,\"#{Process.ppid}\\n\",mode:'a');p 2*n",
        ),
    ] {
        let parents = |how: &str| {
            project.write("log", "");
            project.expect(
                "accepted",
                path,
                source.replace("LOG", &format!("{:?}", project.path("log"))),
                &format!("--no-sandbox {how}"),
            );
            project
                .read("log")
                .lines()
                .collect::<std::collections::HashSet<_>>()
                .len()
        };
        assert!(parents("") > 1);
        let log = project.read("log");
        let judge = log.lines().last();
        assert!(
            log.lines().filter(|parent| Some(*parent) == judge).count() < 32,
            "it fell back"
        );
        assert_eq!(parents("--plain-starts"), 1);
    }
    // Only a fork has a frame below the answer's own.
    let forked = "import sys;n=int(input());forked=bool(sys._getframe().f_back)\n";
    project.accepts("double.py", format!("{forked}print(2*n+(forked and n>20))"));
    project.expect(
        "wrong-answer",
        "double.py",
        format!("{forked}print(2*n+(not forked))"),
        "",
    );
}

#[test]
fn an_answer_that_leans_on_a_sets_order_is_caught() {
    needs!("python");
    for word in ["a", "b"] {
        let source = format!("print(int(input())*(1+([*{{'a','b'}}][0]=='{word}')))");
        project().expect("wrong-answer", "double.py", &source, "");
        Project::doubling(1).expect("wrong-answer", "double.py", &source, "");
    }
    let seeded = "import os;print(2*(os.environ['PYTHONHASHSEED']<'3'))";
    mentions(
        &Project::doubling(1).judge("double.py", seeded, ""),
        "passes with hash seed 2, but not with 3",
    );
}

#[test]
fn a_traceback_that_reaches_the_output_counts_in_a_fork_too() {
    needs!("python");
    for redirect in ["sys.stderr=sys.stdout", "sys.excepthook=print"] {
        let source = format!("import sys;{redirect};n=int(input());print(2*n);1/(n-20)");
        assert_eq!(
            Project::doubling(32).expect("runtime-error", "double.py", source, "")["passed"],
            19
        );
    }
}
