//! Function answers, as golfers post them.

use crate::support::{Project, mentions};

fn accepts_all(project: &Project, path: &str, sources: &[&str]) {
    for source in sources {
        project.accepts(path, source);
    }
}

/// The puzzle `pair` wants its two integers on two lines.
fn pairs() -> Project {
    let case = |(a, b)| format!("[[case]]\ninput = \"{a} {b}\"\noutput = \"{a}\\n{b}\"\n");
    Project::new().with(
        "cases/pair/puzzle.toml",
        [(1, 2), (30, 4), (5, 67)].map(case).concat(),
    )
}

#[test]
fn javascript_forms() {
    needs!("javascript");
    accepts_all(
        &Project::doubling(3),
        "double.fn.js",
        &[
            "n=>2*n",
            "n=>''+2*n // twice",
            "function(n){return 2*n}",
            "(n=>2*n)",
            "f=n=>n&&2+f(n-1)",
            "g=n=>n&&2+g(n-1)",
            "function g(n){return h(n)}function h(n){return 2*n}",
            "g=n=>n;f=n=>2*g(n)",
            "const g=n=>h(n)*2,h=n=>n",
            "n=>f(n)*2\nf=n=>n",
            "f=n=>n;(n,k=2)=>f(n)*k",
            "n=>g(n),g=n=>2*n",
            "p=console.log;g=n=>p(2*n)",
            "n=>{require('fs').writeSync(1,2*n+'');return'ignored'}",
            "async n=>2*n",
            "n=>(JSON=process=Array=Buffer=require=answer=reply=globalThis=i=0,[2*n+''])",
        ],
    );
    accepts_all(
        &pairs(),
        "pair.fn.js",
        &[
            "(a,b)=>a+`\n`+b",
            "a=>b=>[a+'',b+'']",
            "(a,i=0)=>b=>[a+i+'',b+'']",
            "(a,s)=>b=>[s=a,b].map(n=>[...n+''].map(Number))",
            "(...a)=>a.map(n=>[...n+''])",
            "function*(a,b){yield a+'';yield b+''}",
        ],
    );
}

#[test]
fn python_forms() {
    for (language, extension) in [("python", "py"), ("python2", "py2")] {
        needs!(language);
        accepts_all(
            &Project::doubling(3),
            &format!("double.fn.{extension}"),
            &[
                "lambda n:2*n",
                "f=lambda n:n and 2+f(n-1)",
                "def g(n):print(2*n)",
                "from math import*\nlambda n:int(fabs(2*n))",
                "lambda n:f(n)*2\nf=lambda n:n",
                "def g(n):return n\ndef f(n):return 2*g(n)",
                "s=str\ndef g(n):return s(h(n))\ndef h(n):return 2*n",
                "from __future__ import division\nlambda n:int(n/2*4)",
                "os=sys=eval=reply=len=0\ndef f(n):global word;word=0;return[str(2*n)]",
                "def f(n):print(2*n);1/0",
                "(lambda k:lambda n:k*n)(2)",
            ],
        );
        accepts_all(
            &pairs(),
            &format!("pair.fn.{extension}"),
            &[
                "lambda a,b:'%d\\n%d'%(a,b)",
                "lambda a:lambda b:[str(a),str(b)]",
                "lambda*a:(list(str(n))for n in a)",
                "'{}\\n{}'.format",
            ],
        );
    }
}

#[test]
fn ruby_forms() {
    needs!("ruby");
    accepts_all(
        &Project::doubling(3),
        "double.fn.rb",
        &[
            "->n{2*n}",
            "proc{p _1*2}",
            "f=->n{n<1?0:2+f[n-1]}",
            "def g(n)=h(n)\ndef h(n)=2*n",
            "g=->n{n};f=->n{2*g[n]}",
            "require'prime'\n->n{Prime.first*n}",
            "->n{f(n)*2}\ndef f(n)=n",
            "f=->n{n};é=1;->n{2*f[n]}",
            "->n{$;=$/=control=value=nil;$><<2*n}",
        ],
    );
    accepts_all(
        &pairs(),
        "pair.fn.rb",
        &[
            "->a,b{[a,b]*$/}",
            "->a{->b{puts a,b}}",
            "->*a{a.map{_1.to_s.chars}}",
        ],
    );
}

#[test]
fn rust_forms() {
    accepts_all(
        &Project::doubling(3),
        "double.fn.rs",
        &[
            "|n|n.abs()*2",
            "|n|\"xx\".repeat(n).len()",
            "|n:u8|print!(\"{}\",n*2)",
            "fn g(n:u64)->u64{if n>0{2+g(n-1)}else{0}}",
            "use std::cmp::*;|n|g(max(n,0));fn g(n:i32)->String{(2*n).to_string()}",
            "let f=|n|n.pow(1)*2;",
            "|n|(0..n).map(|_|2).sum()",
            "|n|std::borrow::Cow::from((n*2).to_string())",
            "|n|format!(\"{}\",2*n).chars().collect()",
        ],
    );
    accepts_all(
        &pairs(),
        "pair.fn.rs",
        &[
            "|a,b|[a,b].map(|n|n.to_string())",
            "|a:u8,b|[a.into(),b].map(|n:i32|n.to_string().into_bytes().into_iter().map(char::from))",
            "|a|move|b|vec![a,b].into_iter().map(|n|n.to_string().chars().collect::<Vec<_>>())",
        ],
    );
}

#[test]
fn a_wrapper_lends_no_names() {
    needs!("javascript", "python", "ruby");
    let project = Project::doubling(2);
    for (path, source) in [
        ("double.fn.js", "n=>n&&2+f(n-1)"),
        ("double.fn.js", "n=>n&&2+answer(n-1)"),
        ("double.fn.py", "lambda n:n and 2+f(n-1)"),
        ("double.fn.py", "lambda n:sys.stdout.write(str(2*n))"),
        ("double.fn.rb", "->n{n<1?0:2+function[n-1]}"),
        ("double.fn.rb", "->n{(2*n).to_json}"),
    ] {
        project.expect("runtime-error", path, source, "");
    }
    let answer = project.expect(
        "compile-error",
        "double.fn.rs",
        "|n|std::io::stdout().write(b\"2\")",
        "",
    );
    mentions(&answer["message"], "no method named `write`");
}

#[test]
fn what_is_returned_is_judged_as_it_is() {
    needs!("javascript");
    let project = pairs();
    for (source, told) in [
        ("(a,b)=>{}", "printed nothing and returned nothing"),
        (
            "(a,b)=>(console.log(),[a,b])",
            "the output ends after 0 lines",
        ),
        ("(a,b)=>[a+'\\n'+b]", "holds several lines"),
        ("(a,b)=>({a,b})", "where a string, a list of lines"),
    ] {
        mentions(
            &project.expect("wrong-answer", "pair.fn.js", source, ""),
            told,
        );
    }
    let project = Project::new()
        .with("cases/one/1.out", "1")
        .with("cases/one/puzzle.toml", "compare = \"exact\"");
    project.accepts("one.fn.js", "_=>'1'");
    project.expect("wrong-answer", "one.fn.js", "_=>'1\\n'", "");
}

#[test]
fn a_function_must_be_reusable() {
    needs!("javascript", "python");
    let project = Project::doubling(40);
    for (path, source, input) in [
        ("double.fn.js", "s=0;n=>s+=2*n", "2\n"),
        (
            "double.fn.py",
            "def f(n,seen=[]):seen+=n,;return 2*n//(len(seen)<9)",
            "9\n",
        ),
        // Right for rising inputs, so that only the repeated first one shows it.
        ("double.fn.js", "m=0;n=>2*(m=Math.max(m,n))", "1\n"),
    ] {
        for jobs in ["--jobs 1", "--jobs 7"] {
            let failure = &project.expect("wrong-answer", path, source, jobs)["failures"][0];
            assert_eq!(failure["input"], input);
            mentions(failure, "not reusable");
        }
    }
}

#[test]
fn a_hang_or_a_crash_is_charged_to_its_own_input() {
    needs!("javascript");
    let source = "n=>{for(t=Date.now();n==5&&Date.now()-t<2e4;);if(n==7)process.exit(3);if(n==9)x.y;return 2*n}";
    let answer = Project::doubling(12).expect(
        "time-limit",
        "double.fn.js",
        source,
        "--all --time-limit 400ms",
    );
    let failures = answer["failures"].as_array().unwrap().iter();
    let seen: Vec<_> = failures
        .map(|it| format!("{} {}", it["case"], it["verdict"]).replace('"', ""))
        .collect();
    assert_eq!(seen, ["5 time-limit", "7 runtime-error", "9 runtime-error"]);
    assert_eq!(answer["passed"], 9);
}

#[test]
fn the_wrong_form_is_pointed_out() {
    needs!("javascript", "python", "ruby");
    let project = Project::doubling(2);
    for (path, source) in [
        ("double.js", "n=>2*n"),
        ("double.py", "lambda n:2*n"),
        ("double.rb", "->n{2*n}"),
        ("double.rs", "|n|2*n"),
    ] {
        mentions(&project.judge(path, source, "")["notes"], "--function");
        project.expect("accepted", path, source, "--function");
        project.expect("compile-error", path, "", "--function");
    }
    project
        .with("double.fn.sh", "f(){ echo $[2*$1];}")
        .run("run double.fn.sh")
        .refuses("must be full programs");
}

#[test]
fn nothing_may_be_the_right_output() {
    needs!("javascript", "python", "ruby");
    for (keys, expected) in [("", ""), ("compare = 'json'", "null")] {
        let project = Project::new()
            .with("cases/none/puzzle.toml", keys)
            .with("cases/none/1.out", expected);
        for (path, source) in [
            ("none.fn.js", "_=>null"),
            ("none.fn.py", "def f():pass"),
            ("none.fn.rb", "->{}"),
            ("none.fn.rs", "||()"),
        ] {
            project.accepts(path, source);
        }
    }
}

#[test]
fn values_keep_their_meaning() {
    needs!("javascript", "python");
    for (verdict, keys, input, expected, path, source) in [
        ("accepted", "", "1", "True", "v.fn.py", "lambda n:n>0"),
        (
            "accepted",
            "compare = 'json'",
            "1",
            "true",
            "v.fn.py",
            "lambda n:n>0",
        ),
        (
            "wrong-answer",
            "compare = 'json'",
            "0",
            "null",
            "v.fn.js",
            "n=>n/n",
        ),
        (
            "accepted",
            "",
            "9007199254740993",
            "9007199254740995",
            "v.fn.js",
            "n=>n+2n",
        ),
        (
            "accepted",
            "arguments = 'text'",
            &"é".repeat(5000),
            "5000",
            "v.fn.js",
            "s=>s.length",
        ),
        (
            "accepted",
            "arguments = 'text'",
            "abc",
            "98",
            "v.fn.rs",
            "|s:&[u8]|s[1]",
        ),
        (
            "accepted",
            "arguments = 'json'",
            "[2, 1]",
            "1",
            "v.fn.rs",
            "|a:&mut[u8]|{a.sort();a[0]}",
        ),
        (
            "accepted",
            "compare = 'json'",
            "1",
            r#"{"1": 2}"#,
            "v.fn.rs",
            "|n|std::collections::HashMap::from([(n,2)])",
        ),
    ] {
        let project = Project::new()
            .with("cases/v/puzzle.toml", keys)
            .with("cases/v/1.in", input);
        project
            .with("cases/v/1.out", expected)
            .expect(verdict, path, source, "");
    }
}
