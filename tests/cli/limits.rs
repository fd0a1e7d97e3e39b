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
fn cpu_time_is_limited_in_the_whole_group() {
    needs!("c");
    let project = Project::doubling(1);
    for body in [SPIN.to_owned(), format!("if(!fork()){{{SPIN}}}wait(0);")] {
        project.expect("time-limit", "double.c", c(&body), "--time-limit 200ms");
    }
}

#[test]
fn sleep_is_not_cpu_time() {
    // The sleep is longer than the CPU limit, and far shorter than the wall limit.
    let options = "--command 'sh {source}' --time-limit 200ms";
    Project::doubling(1).expect("accepted", "double.x", "sleep 0.25; echo 2", options);
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_core_is_not_counted() {
    use std::time::{Duration, Instant};

    use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

    needs!("c");
    let project = Project::doubling(1);
    let core = sched_getcpu();
    // A thread of a child is runnable for longer than the wall limit of 2 s. Its priority is low,
    // so beside a spinner it gets little CPU time. Only the first run to finish does this.
    let source = format!(
        r#"#define _GNU_SOURCE
        #include <pthread.h>
        #include <sched.h>
        #include <stdio.h>
        #include <time.h>
        #include <unistd.h>
        double now(){{struct timespec t;clock_gettime(CLOCK_MONOTONIC,&t);return t.tv_sec+t.tv_nsec/1e9;}}
        void*starve(void*_){{
            cpu_set_t set;CPU_ZERO(&set);CPU_SET({core},&set);sched_setaffinity(0,sizeof set,&set);nice(11);
            for(double end=now()+2.5;now()<end;);
            return fopen({done:?},"w");
        }}
        int main(){{
            pthread_t thread;
            if(access({done:?},F_OK)&&!fork())pthread_create(&thread,0,starve,0),pthread_join(thread,0),_exit(0);
            wait(0);puts("2");
        }}"#,
        done = project.path("done"),
    );
    let options = "--no-sandbox --jobs 1 --time-limit 500ms";
    std::thread::scope(|scope| {
        let judging = scope.spawn(|| project.expect("accepted", "double.c", &source, options));
        // A thread of its own, so that no later test inherits the affinity.
        scope.spawn(move || {
            let mut only_core = CpuSet::new();
            only_core.set(core);
            sched_setaffinity(None, &only_core).unwrap();
            let started = Instant::now();
            while !judging.is_finished() && started.elapsed() < Duration::from_secs(90) {
                std::hint::spin_loop();
            }
        });
    });
    assert!(project.path("done").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn node_starts_under_a_limit_on_address_space() {
    needs!("javascript");
    let project = Project::doubling(1).with("double.js", "console.log(2)");
    project
        .run_after("ulimit -v 4000000", "run double.js")
        .exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn inherited_soft_limits_do_not_bind_an_answer() {
    let source =
        r#"[ "$(ulimit -S -v)" = "$(ulimit -H -v)" ] && [ "$(ulimit -S -n)" -gt 99 ] && echo 2"#;
    let project = Project::doubling(1).with("double.x", source);
    let ulimit = "ulimit -S -v 4000000 && ulimit -S -n 99";
    project
        .run_after(ulimit, "run double.x --command 'sh {source}'")
        .exits(0);
}

#[test]
fn an_input_past_the_inherited_file_size_is_no_verdict() {
    let project = Project::new()
        .with("cases/long/1.in", "x".repeat(100_000))
        .with("cases/long/1.out", "2")
        .with("long.x", "echo 2");
    project
        .run_after("ulimit -f 32", "run long.x --command 'sh {source}'")
        .refuses("ulimit -f");
}

#[test]
fn memory_and_output_have_their_verdicts() {
    needs!("c");
    let project = Project::doubling(1);
    for (verdict, body) in [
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
            "--time-limit 10s --memory-limit 64MB",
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
    // Slow only the first time, as if the machine had been busy. That run never prints.
    let project = Project::doubling(1);
    let marker = project.path("marker");
    let source = format!(
        "[ -e {0} ] || {{ : >{0}; sleep 20; exit; }}; echo 2",
        marker.display()
    );
    project.expect(
        "accepted",
        "double.x",
        source,
        "--command 'sh {source}' --no-sandbox --jobs 1 --time-limit 200ms",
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
    // The first case fails only once the second is running, and the second takes a minute.
    let source = format!(
        "read n
    if [ $n = 1 ]; then for _ in $(seq 600); do [ -e {started} ] || sleep 0.1; done
    else : >{started}; sleep 60; : >{finished}; fi",
        started = project.path("started").display(),
        finished = project.path("finished").display(),
    );
    project.expect(
        "wrong-answer",
        "double.x",
        source,
        "--command 'sh {source}' --no-sandbox --jobs 2 --time-limit 100s",
    );
    assert!(project.path("started").exists());
    assert!(!project.path("finished").exists());
}
