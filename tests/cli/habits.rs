//! What Baekjoon accepts is accepted here, from the file as it lies in its author's repository.

use crate::support::{Project, Ran, mentions};

/// 달팽이 in CP949.
const CP949_COMMENT: &[u8] = b"// \xb4\xde\xc6\xd8\xc0\xcc\r\n";

fn baekjoon(input: &str, output: &str) -> Project {
    let manifest = "rules = \"baekjoon\"\ntime_limit = \"2s\"\nmemory_limit = \"128MB\"";
    Project::new()
        .with("cases/2557/puzzle.toml", manifest)
        .with("cases/2557/1.in", input)
        .with("cases/2557/1.out", output)
}

#[test]
fn java_is_built_whatever_its_class_is_called() {
    needs!("java");
    let main = "public static void main(String[] a) { System.out.println(42); }";
    let project = baekjoon("", "42");
    for source in [
        format!("\u{feff}public class Main {{ {main} }}"),
        format!(
            "package boj.silver;\r\n/* public class No {{ */ public final class 달팽이_1 {{ {main} }}"
        ),
        format!(
            "class Helper {{ Object c = Helper.class; String s = \"void main(\"; }} class Solution {{ {main} }}"
        ),
        format!("public class Outer {{ static class Inner {{ {main} }} }}"),
    ] {
        project.accepts("2557. Hello/BOJ.java", source);
    }
    project.accepts(
        "2557.java",
        [b"public class \xb4\xde {", main.as_bytes(), b"}"].concat(),
    );
    project.accepts(
        "2557.java",
        [CP949_COMMENT, format!("class Main {{ {main} }}").as_bytes()].concat(),
    );
}

#[test]
fn c_and_cpp_are_built_as_on_baekjoon() {
    needs!("c", "cpp");
    let project = baekjoon("", "42");
    let c = b"#include <stdlib.h>\n#include <math.h>\nint main(){int *new=malloc(4);volatile double x=1764;*new=sqrt(x);printf(\"%d\",*new);}";
    project.accepts("2557.c", [CP949_COMMENT, c].concat());
    let cpp = b"#include <bits/stdc++.h>\nint main(){\n#if defined(ONLINE_JUDGE) && BOJ && __OPTIMIZE__\nstd::cout<<42;\n#endif\n}";
    project.accepts(
        "2557.cpp",
        "#include <iostream>\nint requires=42;int main(){std::cout<<requires;}",
    );
    project.accepts(
        "2557.cpp",
        "#include <bit>\n#include <cstdio>\nint main(){printf(\"%d\",std::rotl(21u,1));}",
    );
    project.accepts("2557.cc", [CP949_COMMENT, cpp].concat());
}

#[test]
fn javascript_reads_and_exits_as_on_baekjoon() {
    needs!("javascript");
    let project = baekjoon("300000\n", &"x".repeat(300_000));
    for stdin in ["'/dev/stdin'", "'dev/stdin'", "'./dev/stdin'", "0"] {
        project.accepts(
            "2557.js",
            format!("console.log('x'.repeat(require('fs').readFileSync({stdin})));process.exit()"),
        );
    }
}

#[test]
fn reading_input_txt_fails_and_the_cause_is_named() {
    needs!("javascript", "c");
    let project = baekjoon("42\n", "42").with("input.txt", "42\n");
    for (path, source) in [
        (
            "2557.js",
            "console.log(+require('fs').readFileSync('./input.txt'))",
        ),
        (
            "2557.c",
            "#include <stdio.h>\nint n;int main(){freopen(\"input.txt\",\"r\",stdin);scanf(\"%d\",&n);printf(\"%d\",n);}",
        ),
    ] {
        mentions(
            &project.judge(path, source, "")["notes"],
            "input.txt`, which is not there",
        );
    }
}

#[test]
fn recursion_may_go_a_million_calls_deep() {
    let project = baekjoon("", "1000000");
    for (language, path, source) in [
        (
            "c",
            "2557.c",
            "f(n){volatile char a[32]={1};return n?f(n-1)+a[0]:0;}main(){printf(\"%d\",f(1000000));}",
        ),
        (
            "javascript",
            "2557.js",
            "f=n=>n?f(n-1)+1:0;console.log(f(1e6))",
        ),
        (
            "python",
            "2557.py",
            "import sys\nsys.setrecursionlimit(10**7)\nf=lambda n:n and f(n-1)+1\nprint(f(10**6));exit()",
        ),
        ("ruby", "2557.rb", "def f(n)=n>0?f(n-1)+1:0\np f 10**6"),
        (
            "java",
            "2557.java",
            "class A{static int f(int n){return n>0?f(n-1)+1:0;}public static void main(String[]a){System.out.print(f(1000000));}}",
        ),
    ] {
        needs!(language);
        project.accepts(path, source);
    }
}

#[test]
fn slower_languages_get_their_allowance_unless_a_limit_is_given() {
    needs!("python");
    let (project, source) = (baekjoon("", "42"), "a=b'x'*(200<<20);print(42)");
    project.accepts("2557.py", source);
    project.expect("memory-limit", "2557.py", source, "--memory-limit 128MB");
    mentions(
        &project.expect("memory-limit", "2557.py", "a=b'x'*(320<<20)", ""),
        "288 MB",
    );
}

#[test]
fn the_callers_environment_does_not_leak_in() {
    needs!("python");
    let project = baekjoon("", "None None").with(
        "2557.py",
        "import os;print(os.getenv('PYTHONUNBUFFERED'),os.getenv('TOKEN'))",
    );
    Ran::of(
        project
            .command("run 2557.py")
            .env("PYTHONUNBUFFERED", "1")
            .env("TOKEN", "secret"),
    )
    .exits(0);
}
