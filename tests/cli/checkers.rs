//! Checkers by the testlib and Kattis protocols. The puzzle wants any two numbers with a given sum.

use crate::support::{Project, mentions};

const SH: &str = "--command 'sh {source}'";

fn puzzle(file: &str, protocol: &str, checker: &str) -> Project {
    let manifest = format!("[checker]\r\nsource = '{file}'\r\nprotocol = '{protocol}'\r\n");
    let project = Project::new()
        .with("cases/sum/puzzle.toml", manifest)
        .with(&format!("cases/sum/{file}"), checker);
    project
        .with("cases/sum/1.in", "\u{feff}7\r\n")
        .with("cases/sum/2.in", "9\r\n")
        .with("cases/sum/2.ans", "4 5\r\n")
}

fn judges(project: &Project) {
    project.expect("accepted", "sum.x", "read n;echo 1 $((n-1))", SH);
    let answer = project.expect("wrong-answer", "sum.x", "echo 3 4", SH);
    assert_eq!(
        answer["failures"][0]["faults"][0]["message"],
        "7 is not 9; the jury has 4 bytes"
    );
    let ran = project.pipe("validate sum 100", "\u{feff}1 2\r\n").exits(1);
    ran.prints("3 is not 100; the jury has 0 bytes");
}

#[test]
fn a_testlib_checker_is_built_with_the_header_beside_it() {
    needs!("c");
    let checker = r#"#include "tiny.h"
        int main(int c,char**v){int n,a,b;char s[99];fscanf(OPEN(1),"%d",&n);if(fscanf(OPEN(2),"%d%d",&a,&b)<2)return 2;
        if(a+b==n)return 0;fprintf(stderr,"%d is not %d; the jury has %zu bytes\n",a+b,n,fread(s,1,99,OPEN(3)));return 1;}"#;
    let project = puzzle("check.c", "testlib", checker).with(
        "cases/sum/tiny.h",
        "#include <stdio.h>\n#define OPEN(i) fopen(v[i],\"r\")",
    );
    judges(&project);
    mentions(
        &project.expect("wrong-answer", "sum.x", "echo what", SH),
        "the checker rejects the output",
    );
}

#[test]
fn a_kattis_checker_gives_its_reason_in_a_file() {
    needs!("python");
    let checker = "import sys\n_,i,a,d=sys.argv\nn=int(open(i).read());s=sum(map(int,input().split()))\n\
        print(f'{s} is not {n}; the jury has {len(open(a,\"rb\").read())} bytes',file=open(d+'judgemessage.txt','w'))\nexit(42+(s!=n))";
    judges(&puzzle("check.py", "kattis", checker));

    let package = Project::new()
        .with("sum/problem.yaml", "validation: custom")
        .with("sum/output_validators/v/v.py", checker);
    package.write("sum/data/sample/1.in", "7\n");
    package.write("sum/data/sample/1.ans", "3 4\n");
    package.pipe("validate sum 7", "1 6").exits(0);
}

#[test]
fn a_broken_checker_is_exit_2_and_never_a_verdict() {
    needs!("python", "javascript", "ruby", "c");
    for (file, protocol, checker, told) in [
        ("check.py", "testlib", "exit(3)", "exit status 3"),
        ("check.py", "kattis", "exit(0)", "exit status 0"),
        ("check.py", "testlib", "1/0", "ZeroDivisionError"),
        ("check.js", "testlib", "null.x", "TypeError"),
        ("check.rb", "testlib", "raise 'boom'", "boom"),
        ("check.py", "testlib", "def", "does not compile"),
        ("check.c", "testlib", "main(){abort();}", "aborted"),
        (
            "check.c",
            "testlib",
            "main(){sleep(60);}",
            "ran out of time",
        ),
    ] {
        let ran = puzzle(file, protocol, checker)
            .with("sum.x", "")
            .run("run sum.x --json --command true");
        assert!(
            ran.refuses("the checker")
                .warns(told)
                .column("verdict")
                .is_empty()
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_checker_is_confined_and_is_no_answer() {
    needs!("bash");
    let project = puzzle("check.sh", "testlib", "").with("secret", "");
    project.write(
        "cases/sum/check.sh",
        format!("cat {}", project.path("secret").display()),
    );
    project
        .pipe("validate sum 7", "1 6")
        .exits(1)
        .prints("Permission denied");
    project.pipe("validate sum 7 --no-sandbox", "1 6").exits(0);
    project.run("run .").refuses("found no answers");
}

#[test]
fn a_checker_that_dies_with_a_status_of_1_or_2_has_not_rejected() {
    for (language, file, checker) in [
        ("perl", "check.pl", "open F, '/gone' or die \"no file\\n\""),
        ("ruby", "check.rb", "require 'gone'"),
        (
            "java",
            "Check.java",
            "class Check{public static void main(String[]a){a[9]=null;}}",
        ),
        ("lua", "check.lua", "require 'gone'"),
    ] {
        needs!(language);
        puzzle(file, "testlib", checker)
            .pipe("validate sum 7", "1 6")
            .refuses("the checker");
    }
}

#[test]
fn a_rejection_is_a_rejection_whatever_its_words() {
    for (language, file, checker) in [
        (
            "java",
            "Check.java",
            r#"class Check{public static void main(String[]a){System.err.print("Error: expected 2");System.exit(1);}}"#,
        ),
        (
            "perl",
            "check.pl",
            "eval{die};warn 'Error: expected 2';exit 1",
        ),
        (
            "bash",
            "check.sh",
            "echo 'partially correct (0) expected 2' >&2",
        ),
    ] {
        needs!(language);
        puzzle(file, "testlib", checker)
            .pipe("validate sum 7", "1 6")
            .exits(1)
            .prints("expected 2");
    }
}
