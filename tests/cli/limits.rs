//! Time, memory and output. Every answer here stops by itself, should its limit fail.

use crate::support::{Project, mentions};

const SPIN: &str = "for(long t=time(0);time(0)<t+20;);";
const GROW: &str = "volatile char*p=malloc(300<<20);for(int i=0;i<300<<20;i+=4096)p[i]=1;";
const FLOOD: &str = "static char b[1<<20];for(int i=0;i<80;i++)write(fd,b,1<<20);";

fn c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\nint main(){{{body}puts(\"2\");}}"
    )
}

#[test]
fn each_limit_has_its_verdict() {
    needs!("c");
    let project = Project::doubling(1);
    for (verdict, body) in [
        ("time-limit", SPIN.to_owned()),
        ("time-limit", "sleep(20);".to_owned()),
        ("time-limit", format!("if(!fork()){{{SPIN}}}wait(0);")),
        ("accepted", "usleep(1200000);".to_owned()),
        ("memory-limit", GROW.to_owned()),
        (
            "memory-limit",
            format!("if(!fork()){{{GROW}sleep(20);}}sleep(20);"),
        ),
        (
            "memory-limit",
            format!(
                "void f(){{usleep(50000);{GROW}sleep(20);}}long t;if(!fork())pthread_create(&t,0,f,0),pthread_exit(0);sleep(20);"
            ),
        ),
        (
            "accepted",
            "volatile char*p=malloc(300<<20);*p=1;".to_owned(),
        ),
        ("output-limit", format!("int fd=1;{FLOOD}")),
        ("output-limit", format!("int fd=2;{FLOOD}")),
        (
            "output-limit",
            format!("signal(25,1);int fd=creat(\"big\",0600);{FLOOD}"),
        ),
        // Memory beats a crash, and the other limits.
        ("memory-limit", format!("{GROW}abort();")),
        (
            "memory-limit",
            "int f(int n){volatile char a[999]={1};return n?f(n-1)+a[0]:0;}f(300000);".to_owned(),
        ),
    ] {
        project.expect(
            verdict,
            "double.c",
            c(&body),
            "--time-limit 1s --memory-limit 64MB",
        );
        assert_eq!(project.scratch_folders(), 0);
    }
}

#[test]
fn a_quick_call_is_held_to_a_small_limit() {
    let source = "|n|std::hint::black_box(vec![n*2;1<<20])[0]";
    Project::doubling(1).expect("memory-limit", "double.fn.rs", source, "--memory-limit 3MB");
}

#[test]
fn limits_hold_without_the_sandbox() {
    needs!("c");
    Project::doubling(1).expect(
        "memory-limit",
        "double.c",
        c(GROW),
        "--no-sandbox --memory-limit 64MB",
    );
}

#[test]
fn limits_hold_in_interpreters_and_functions() {
    needs!("python", "javascript");
    let project = Project::doubling(40);
    for (verdict, path, source) in [
        (
            "memory-limit",
            "double.py",
            "n=int(input());a=b'x'*(n==20)*(200<<20);print(2*n)",
        ),
        (
            "output-limit",
            "double.py",
            "n=int(input());print(2*n,' '*(n==20)*(66<<20))",
        ),
        (
            "memory-limit",
            "double.fn.js",
            "n=>(n==20&&Buffer.alloc(3e8,1),2*n)",
        ),
        (
            "output-limit",
            "double.fn.py",
            "import os\nlambda n:n==20and[os.write(1,b' '*2**20)for _ in range(70)]or 2*n",
        ),
    ] {
        let limit = if verdict == "memory-limit" {
            "--memory-limit 128MB"
        } else {
            ""
        };
        assert_eq!(project.expect(verdict, path, source, limit)["passed"], 19);
    }
}

#[test]
fn a_borderline_case_is_run_again_alone() {
    // Slow only the first time, as if the machine had been busy.
    let project = Project::doubling(1);
    let marker = project.path("marker");
    let source = format!(
        "[ -e {0} ] || {{ : >{0}; sleep 20; }}; echo 2",
        marker.display()
    );
    project.expect(
        "accepted",
        "double.x",
        source,
        "--command 'sh {source}' --no-sandbox --time-limit 200ms",
    );
    assert!(marker.exists());
    mentions(
        &project.expect(
            "time-limit",
            "double.x",
            "sleep 20",
            "--command 'sh {source}' --time-limit 200ms",
        ),
        "1.4 s",
    );
}

#[test]
fn an_early_failure_does_not_wait_for_the_rest() {
    let project = Project::doubling(200);
    let source = format!(
        "read n; [ $n = 1 ] || {{ sleep 5; : >{}; }}",
        project.path("finished").display()
    );
    project.expect(
        "wrong-answer",
        "double.x",
        source,
        "--command 'sh {source}' --no-sandbox --jobs 2",
    );
    assert!(!project.path("finished").exists());
}
