//! Each row of the table, on the language's real implementation.

use crate::support::{Project, is_installed, skip};

const JAVA: &str = "class A{public static void main(String[]a){System.out.println(2*new java.util.Scanner(System.in).nextInt());}}";

fn doubles(extension: &str, options: &str, source: &str) {
    let (project, path) = (Project::doubling(2), format!("double.{extension}"));
    project.expect("accepted", &path, source, options);
    project.write("cases/double/9.in", "9\n");
    project.write("cases/double/9.out", "19\n");
    assert_eq!(
        project.expect("wrong-answer", &path, source, options)["passed"],
        2
    );
}

macro_rules! rows {
    ($($name:ident: $extension:literal, $source:expr;)*) => {$(
        #[test]
        fn $name() {
            needs!(stringify!($name));
            doubles($extension, if stringify!($name) == "pypy" { "--lang pypy" } else { "" }, $source);
        }
    )*};
}

rows! {
    c: "c", r#"main(n){scanf("%d",&n);printf("%d",2*n);}"#;
    cpp: "cpp", "#import<iostream>\nint main(){int n;std::cin>>n;std::cout<<2*n;}";
    python: "py", "print(2*int(input()))";
    pypy: "py", "import __pypy__\nprint(2*int(input()))";
    python2: "py2", "print 2*input()";
    javascript: "js", "console.log(2*require('fs').readFileSync(0))";
    ruby: "rb", "p 2*gets.to_i";
    java: "java", JAVA;
    csharp: "cs", "class A{static void Main(){System.Console.Write(2*int.Parse(System.Console.ReadLine()));}}";
    julia: "jl", "print(2parse(Int,readline()))";
    r: "r", "cat(2*scan())";
    raku: "raku", "say 2*get";
    kotlin: "kt", "fun main()=print(2*readLine()!!.toInt())";
    go: "go", "package main\nimport.\"fmt\"\nfunc main(){n:=0;Scan(&n);Print(2*n)}";
    perl: "pl", "print 2*<>";
    php: "php", "<?=2*fgets(STDIN);";
    lua: "lua", "print(2*io.read'n')";
    bash: "sh", "cat <(echo $[2*`cat`])";
    awk: "awk", "$0*=2";
    haskell: "hs", "main=readLn>>=print.(*2)";
    vyxal2: "vy", "d";
}

/// No package registry carries these, so CI cannot insist on them.
#[test]
fn languages_built_from_source() {
    let listing = Project::new().run("languages").stdout;
    for (name, extension, source) in [
        ("befunge93", "b93", "&2*.@"),
        ("charcoal", "charcoal", "Ｉ⊗Ｎ"),
        ("jelly", "jelly", "Ḥ"),
        ("05ab1e", "osabie", "·"),
    ] {
        if listing
            .lines()
            .any(|row| row.starts_with(name) && row.contains(" installed"))
        {
            doubles(extension, "", source);
        } else {
            skip(&format!("{name} is not installed"));
        }
    }
}

#[test]
fn flags_are_passed_on_and_cost_no_bytes() {
    needs!("ruby", "c");
    let project = Project::doubling(2);
    let answer = project.expect("accepted", "double.rb", "p 2*$_.to_i", "--flags=-n");
    assert_eq!(
        (answer["bytes"].as_u64(), answer["flags"].as_str()),
        (Some(11), Some("-n"))
    );
    project.expect(
        "accepted",
        "double.c",
        r#"main(n){scanf("%d",&n);printf("%d",F*n);}"#,
        "--flags -DF=2",
    );
    if is_installed("vyxal2") {
        project.expect("accepted", "double.vy", ":\"", "--flags=s");
    }
}

#[test]
fn a_command_covers_anything_else() {
    needs!("bash");
    let project = Project::doubling(2).with("tools/interpret.sh", "echo $(( $(cat \"$1\") * $2 ))");
    project.expect(
        "accepted",
        "double.factor",
        "2",
        "--command 'bash tools/interpret.sh {source} {input}'",
    );

    // An input is one argument or several, and never a command.
    project.write("cases/echo/1.in", "$(id) {source} 'a  b'\n");
    for (placeholder, expected) in [
        ("{input}", "<$(id) {source} 'a  b'>"),
        ("{args}", "<$(id)><{source}><'a><b'>"),
    ] {
        project.write("cases/echo/1.out", expected);
        project.expect(
            "accepted",
            "echo.sh",
            r#"printf '<%s>' "$@""#,
            &format!("--command 'bash {{source}} {placeholder}'"),
        );
    }
}
