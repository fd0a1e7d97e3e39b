//! Trouble of the machine, or of a row, is never blamed on the answer.

use crate::support::{Project, can_mount};

#[test]
fn a_limit_on_address_space_is_named_where_it_can_be_the_cause() {
    needs!("bash", "c");
    let project = Project::doubling(1).with("double.sh", "echo 3");
    project
        .run_after("ulimit -v 4000000", "run double.sh")
        .exits(1);
    project.write(
        "double.c",
        "#include <stdlib.h>\nmain(){*(volatile char*)malloc(1L<<31)=0;puts(\"2\");}",
    );
    project.run("run double.c").exits(0);
    project
        .run_after("ulimit -v 1500000", "run double.c")
        .refuses("ulimit");
}

#[test]
fn a_full_temporary_folder_is_no_verdict() {
    needs!("c", "bash");
    let project =
        Project::doubling(16).with("double.c", r#"main(n){scanf("%d",&n);printf("%d",2*n);}"#);
    if !can_mount() {
        return;
    }
    project.write(
        "double.sh",
        "set -e;head -c99999 /dev/zero>f;read n;echo $[2*n]",
    );
    for answer in ["double.sh", "double.c --rules baekjoon"] {
        let script = format!("XDG_CACHE_HOME=$TMPDIR \"$0\" run {answer}");
        project
            .with_tmpfs(".tmp", "size=64k", &script)
            .refuses("TMPDIR");
        project.with_tmpfs(".tmp", "size=200m", &script).exits(0);
    }
}

#[test]
fn a_build_is_made_again_when_a_header_under_reads_changes() {
    needs!("c");
    let project = Project::doubling(1).with("golfcheck.toml", "[languages.c]\nreads = ['include']");
    let source = format!(
        "#include {:?}\nmain(){{puts(N);}}",
        project.path("include/deep/n.h")
    );
    for (verdict, header) in [
        ("accepted", "#define N \"2\""),
        ("wrong-answer", "#define N \"3\""),
    ] {
        project.write("include/deep/n.h", header);
        project.expect(verdict, "double.c", &source, "");
    }
}

#[test]
fn a_slip_in_a_row_is_refused_when_that_row_is_used() {
    for (keys, told) in [
        ("run = 'sh {sorce}'", "did you mean {source}?"),
        (
            "run = 'sh {source}'\nlike = 'pyhton'",
            "did you mean `python`?",
        ),
        (
            "run = 'sh {source}'\nretry = '-x'",
            "`retry` needs a `build`",
        ),
        (
            "run = 'sh {source}'\nbuild = 'true {input}'",
            "{input} has no value",
        ),
        (
            "run = 'sh {source}'\nenv.SEED = '{sead}'",
            "did you mean {seed}?",
        ),
    ] {
        let rows = format!(
            "[languages.x]\nextensions = ['x']\n{keys}\n[languages.y]\nextensions = ['y']\nrun = 'sh {{source}} {{print}}'"
        );
        let project = Project::doubling(1)
            .with("golfcheck.toml", rows)
            .with("double.x", "echo 2");
        project.run("run double.x").refuses(told);
        project.accepts("double.y", "echo 2");
    }
}
