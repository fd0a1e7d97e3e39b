//! The real toolchain is the truth. Each tricky program is run by the plain command that the manual
//! names, and through golfcheck, and the verdicts must agree.

use crate::support::{Project, Ran, mentions, plain_command};

/// The puzzle wants 21 doubled. Each program says whether the plain command should accept it.
fn agrees(title: &str, extension: &str, programs: &[(bool, &str)]) {
    let project = Project::new().with("input", "21\n");
    // Enough cases that none is repeated, and that a language which can fork does.
    let count = if ["Python 3", "Ruby"].contains(&title) {
        32
    } else {
        16
    };
    project.write(
        "cases/a/puzzle.toml",
        "[[case]]\ninput = \"21\\n\"\noutput = '42'\n".repeat(count),
    );
    for (is_right, source) in programs {
        project.write(&format!("a.{extension}"), source);
        let plain = Ran::of(
            project
                .program("sh", "-c")
                .arg(plain_command(title))
                .env("GOCACHE", project.path(".go")),
        );
        assert_eq!(
            plain.stdout.trim_end() == "42",
            *is_right,
            "{source}\n{plain:#?}"
        );
        let answer = project.judge(
            &format!("a.{extension}"),
            source,
            &format!("--lang '{title}'"),
        );
        assert_eq!(
            answer["verdict"] == "accepted",
            *is_right,
            "{source}\n{answer:#}"
        );
    }
}

macro_rules! languages {
    ($($name:ident: $title:literal, $extension:literal, $programs:expr;)*) => {$(
        #[test]
        fn $name() {
            needs!(stringify!($name));
            agrees($title, $extension, &$programs);
        }
    )*};
}

languages! {
    c: "C", "c", [
        (true, r#"f(n){n=n?f(n-1)+2:0;}main(n){scanf("%d",&n);printf("%d",f(n));}"#),
        (true, r#"strlen;main(){scanf("%d",&strlen);printf("%d",2*strlen);}"#),
        (true, r#"a[]={50,42};c(int*a,int*b){return*a-*b;}f(){return;}main(){f();qsort(a,2,4,c);printf("%d",*a);}"#),
        (true, r#"f(s){puts(s);}main(){f("42");}"#),
        (false, r#"main(){printf("42");abort();}"#),
    ];
    cpp: "C++", "cpp", [
        (true, "#import<iostream>\nint main(){int n;std::cin>>n;std::cout<<2*n<<std::endl;throw 0;}"),
        (false, "#import<cstdio>\nint main(){printf(\"42\");throw 0;}"),
    ];
    rust: "Rust", "rs", [
        (true, "fn main(){let n=std::env::args().count()as u8;print!(\"{}\",n*255+43);panic!()}"),
        (false, "fn main(){print!(\"42\");std::process::abort()}"),
    ];
    python: "Python 3", "py", [
        (true, "f=lambda n:n and f(n-1)+1\nprint(f(990)-948)"),
        (false, "f=lambda n:n and f(n-1)+1\nprint(f(1001)-959)"),
        (false, "print(len(str(10**5000))-4959)"),
        (true, "import os;os.write(1,b'42');os.abort()"),
        (true, "#coding:l1\nprint(len('é')*int(*open(0)))"),
    ];
    python2: "Python 2", "py", [(true, "print input()*4/2"), (false, "print'%s'%(4,2),")];
    pypy: "PyPy 3", "py", [(true, "print(2*int(input()));x"), (false, "print 42")];
    javascript: "JavaScript", "js", [
        (true, "console.log(process.memoryUsage().rss&&42)"),
        (true, "with(console)n=010,log(n+34)"),
        (true, "import('fs').then(f=>console.log(2*f.readFileSync(0)))"),
        (false, "setTimeout(_=>console.log(42));process.exit()"),
    ];
    ruby: "Ruby", "rb", [
        (true, "p 2*DATA.read.to_i\n__END__\n21"),
        (true, "#!ruby -p\n$_=2*$_.to_i"),
        (true, "require'set';p Set[42].first;1/0"),
        (false, "p 42 if$*[0]"),
    ];
    java: "Java", "java", [
        (true, "interface a{static void main(String[]a){System.out.print(42);a[0]=\"\";}}"),
        (false, "interface a{static void main(String[]a){assert 1<0;System.out.print(1);}}"),
    ];
    kotlin: "Kotlin", "kt", [(true, "fun main(){print(2*readLine()!!.toInt());error(0)}")];
    go: "Go", "go", [(true, "package main\nimport\"os\"\nfunc main(){os.Stdout.WriteString(\"42\");print(1);panic(0)}")];
    perl: "Perl", "pl", [(true, "#!perl -p\n$_*=2"), (true, "print 42;die"), (false, "say 42")];
    php: "PHP", "php", [(true, "<?echo 42;"), (true, "<?=$x+2*fgets(STDIN);"), (true, "42"), (false, "echo 42;")];
    lua: "Lua", "lua", [(true, "io.write(42)x()"), (false, "print(84/2)")];
    bash: "Bash", "sh", [
        (true, "read x;echo $[2*x];cat /dev/stdin"),
        (false, "read x;echo $[2*`cat /dev/stdin`]"),
        (true, "touch f;ls f>/dev/null&&echo 42\n)"),
    ];
    awk: "AWK", "awk", [(true, "{print 42>\"/dev/stdout\"}"), (false, "$0=0")];
    haskell: "Haskell", "hs", [(true, "main=print 42>>head[]")];
    vyxal2: "Vyxal 2", "vy", [(true, "d"), (false, "ɾ")];
}

#[test]
fn c_that_needs_optimisation_is_accepted_with_the_flag_named() {
    needs!("c");
    let project = Project::doubling(16);
    let source = r#"inline f(n){return 2*n;}main(n){scanf("%d",&n);printf("%d",f(n));}"#;
    let answer = project.accepts("double.c", source);
    mentions(&answer["notes"], "only with the flag -O2");
    project.run("post double.c").exits(0).prints("# C `-O2`, ");
    let assigning = r#"f(n){n=n?f(n-1)+2:0;}main(n){scanf("%d",&n);printf("%d",f(n));exit(0);}"#;
    project.expect("wrong-answer", "double.c", assigning, "--rules baekjoon");
}

#[cfg(target_os = "linux")]
#[test]
fn c_with_a_sanitizer_runs_and_its_error_is_shown() {
    needs!("c");
    let source = |index| {
        format!(
            "#include <stdlib.h>\nmain(n){{int*a=malloc(4);scanf(\"%d\",&n);a[{index}]=n;printf(\"%d\",2**a);}}"
        )
    };
    for rules in ["golf", "baekjoon"] {
        let options = format!("--flags=-fsanitize=address --rules {rules}");
        Project::doubling(16).expect("accepted", "double.c", source("0"), &options);
        let answer =
            Project::doubling(16).expect("runtime-error", "double.c", source("n"), &options);
        mentions(&answer["failures"][0]["stderr"], "heap-buffer-overflow");
    }
}

#[test]
fn javascript_is_not_swayed_by_a_package_json_above_it() {
    needs!("javascript");
    let project = Project::doubling(16).with("package.json", r#"{"type": "module"}"#);
    for options in ["", "--no-sandbox"] {
        project.expect("accepted", "double.fn.js", "n=>2*n", options);
        project.expect(
            "accepted",
            "double.js",
            "console.log(2*require('fs').readFileSync(0))",
            options,
        );
    }
}

#[test]
fn a_syntax_error_is_a_compile_error_in_every_interpreter() {
    for (language, path, source) in [
        ("python", "snail.py", "print((1)"),
        ("python2", "snail.py", "print((1)"),
        ("pypy", "snail.py", "print((1)"),
        ("javascript", "snail.js", "print((1)"),
        ("javascript", "snail.js", "import fs from'fs';print((1)"),
        ("javascript", "snail.mjs", "import fs from'fs';print((1)"),
        ("ruby", "snail.rb", "print((1)"),
        ("perl", "snail.pl", "print((1)"),
        ("php", "snail.php", "<?print((1)"),
        ("lua", "snail.lua", "print((1)"),
        ("bash", "snail.sh", "if"),
        ("awk", "snail.awk", "{print((1)}"),
    ] {
        needs!(language);
        Project::new().expect("compile-error", path, source, &format!("--lang {language}"));
    }
    for (path, source) in [
        ("snail.lua", "x()"),
        ("snail.sh", "exit 3"),
        ("snail.awk", "{x=1/($1-$1)}"),
        ("snail.mjs", "x"),
    ] {
        Project::new().expect("runtime-error", path, source, "");
    }
    mentions(
        &Project::new().judge("snail.py", "print 1", "")["notes"],
        "--lang python2",
    );
}

#[test]
fn a_flag_that_takes_the_code_is_given_the_code() {
    for (language, path, flags, source) in [
        ("perl", "double.pl", "-E", "say 2*<>"),
        ("perl", "double.pl", "-E -n", "say 2*$_"),
        ("php", "double.php", "-r", "echo 2*fgets(STDIN);"),
        ("php", "double.php", "-R", "echo 2*$argn;"),
        ("ruby", "double.rb", "-ne", "p 2*$_.to_i"),
        ("javascript", "double.js", "-p", "2*fs.readFileSync(0)"),
        ("python", "double.py", "-c", "print(2*int(input()))"),
    ] {
        needs!(language);
        Project::doubling(16).expect("accepted", path, source, &format!("--flags='{flags}'"));
    }
}

#[test]
fn a_file_runs_as_what_it_is() {
    needs!("python", "python2", "vyxal2");
    let project = Project::doubling(16);
    assert_eq!(
        project.accepts("double.py", "#!/usr/bin/env python2\nprint 2*input()")["language"],
        "python2"
    );
    project.accepts("double.py3", "print(2*int(input()))");
    // In Vyxal's own encoding, A5 is the constant 10.
    let answer = project.expect("accepted", "double.vy", b"\xa5*5/", "--input 3");
    assert_eq!(answer["bytes"], 4);
}

#[cfg(target_os = "linux")]
#[test]
fn what_differs_from_a_plain_run_is_named_in_a_note() {
    needs!("python", "bash");
    for (path, source, note) in [
        (
            "double.py",
            "import multiprocessing as m;m.Pool(1);print(2)",
            "shared memory",
        ),
        ("double.sh", "touch f&&echo 2", "changing a file's times"),
        (
            "double.sh",
            "echo 2;echo>/dev/stdout",
            "files and not pipes",
        ),
        (
            "double.py",
            "input();print(2,*open('/dev/stdin'))",
            "files and not pipes",
        ),
    ] {
        mentions(&Project::doubling(1).judge(path, source, "")["notes"], note);
    }
}
