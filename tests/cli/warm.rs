//! Forking from a warm interpreter must give the verdict of a plain start.

use serde_json::Value;

use crate::support::Project;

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
fn judge_forked(project: &Project, verdict: &str, path: &str, source: &str) -> Value {
    project.write(path, source);
    let ran = project.run(&format!(
        "run {path} --json --verbose --time-limit 60s --jobs 1"
    ));
    let starts = |word: &str| {
        ran.stderr
            .lines()
            .filter(|line| line.starts_with("log: start") && line.contains(word))
            .count()
    };
    let servers = starts("golfcheck-server");
    let plain_starts = starts("/answer.") - servers;
    // A fork that a busy machine slows down starts plainly, so some plain starts are allowed.
    assert!(servers > 0 && plain_starts < 16, "{source}\n{}", ran.stderr);
    assert!(!ran.stderr.contains("disagree"), "{source}\n{}", ran.stderr);
    let answer = ran.answer();
    assert_eq!(answer["verdict"], verdict, "{source}\n{answer:#}");
    answer
}

fn agree(path: &str, read: &str, answers: &[(&str, &str)]) {
    let project = project();
    for (verdict, body) in answers {
        let source = format!("{read}\n{body}");
        let forked = judge_forked(&project, verdict, path, &source);
        let plain = project.expect(verdict, path, &source, "--plain-starts");
        assert_eq!(forked["passed"], plain["passed"], "{body}");
        assert_eq!(forked["failures"], plain["failures"], "{body}");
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
fn ruby_with_options_in_its_first_line_is_forked() {
    needs!("ruby");
    judge_forked(
        &project(),
        "accepted",
        "double.rb",
        "#!ruby -n\np 2*$_.to_i",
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
        );
        assert_eq!(answer["passed"], 19);
    }
}
