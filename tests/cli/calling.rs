//! One table of calling tests, which every language's caller passes.

use crate::support::{Project, mentions};

/// Answers to a puzzle that wants `a + b`, each written in the way that its field names.
pub struct Answers {
    pub anonymous: &'static str,
    pub named: &'static str,
    /// The outer function changes its argument or its state, so it must run only once.
    pub curried_with_side_effects: &'static str,
    pub printing: &'static str,
    pub throwing_after_output: &'static str,
    pub throwing_before_output: &'static str,
    pub exiting_after_output: &'static str,
    pub exiting_before_output: &'static str,
    pub not_reusable: &'static str,
    /// Right for an even `a` only straight after the call with `a - 1`.
    pub right_only_in_order: &'static str,
    /// Right for any `a` but 1 and 21 only after some earlier call.
    pub right_only_after_any_call: &'static str,
}

const JAVASCRIPT: Answers = Answers {
    anonymous: "(a,b)=>a+b",
    named: "function add(a,b){return a+b}",
    curried_with_side_effects: "s=[];(a,t)=>(s.push(t??a),b=>s.splice(0).reduce((x,y)=>x+y)+b)",
    printing: "(a,b)=>(console.log(a+b),'ignored')",
    throwing_after_output: "(a,b)=>{console.log(a+b);throw 1}",
    throwing_before_output: "(a,b)=>x",
    exiting_after_output: "(a,b)=>process.exit(console.log(a+b))",
    exiting_before_output: "(a,b)=>process.exit()",
    not_reusable: "s=0;(a,b)=>s+=a+b",
    right_only_in_order: "(a,b)=>(a%2?s=a:s+1)+b",
    right_only_after_any_call: "k=0;(a,b)=>a%20==1?(k=1,a+b):k*(a+b)",
};

const PYTHON: Answers = Answers {
    anonymous: "lambda a,b:a+b",
    named: "exec('def add(a,b):return a+b')",
    curried_with_side_effects: "s=[]\ndef f(a,t=0):s.append(a+t);return lambda b:sum(s)+0*s.pop()+b",
    printing: "def f(a,b):print(a+b);return'ignored'",
    throwing_after_output: "def f(a,b):print(a+b);raise KeyboardInterrupt",
    throwing_before_output: "lambda a,b:x",
    exiting_after_output: "import os\ndef f(a,b):os.write(1,b'%d'%(a+b));os._exit(0)",
    exiting_before_output: "lambda a,b:exit()",
    not_reusable: "def f(a,b,s=[]):s+=a,b;return sum(s)",
    right_only_in_order: "s=[0]\ndef f(a,b):s[0]=a if a%2 else s[0]+1;return s[0]+b",
    right_only_after_any_call: "s=[]\ndef f(a,b):s.append(a);return(a+b)*(a%20==1 or len(s)>1)",
};

const RUBY: Answers = Answers {
    anonymous: "->a,b{a+b}",
    named: "def add(a,b)=a+b",
    curried_with_side_effects: "s=[];proc{|a|s<<a;->b{s.shift(9).sum+b}}",
    printing: "->a,b{p a+b;:ignored}",
    throwing_after_output: "->a,b{p a+b;raise Exception}",
    throwing_before_output: "->a,b{x}",
    exiting_after_output: "->a,b{p a+b;$>.flush;exit!}",
    exiting_before_output: "->a,b{exit}",
    not_reusable: "s=0;->a,b{s+=a+b}",
    right_only_in_order: "s=0;->a,b{(a%2>0?s=a:s+1)+b}",
    right_only_after_any_call: "k=0;->a,b{k=1if a%20==1;k*(a+b)}",
};

const RUST: Answers = Answers {
    anonymous: "|a,b|a+b",
    named: "const ADD:fn(u8,u8)->u8=|a,b|a+b;",
    curried_with_side_effects: "let mut s=vec![];move|a|{s.push(a);let t:i32=s.drain(..).sum();move|b:i32|t+b}",
    printing: "|a,b|{print!(\"{}\",a+b);\"ignored\"}",
    throwing_after_output: "|a,b|{print!(\"{}\",a+b);assert!(a<0)}",
    throwing_before_output: "|a,b|a/(b-b)",
    exiting_after_output: "|a,b|{println!(\"{}\",a+b);if a>0{std::process::exit(0)}}",
    exiting_before_output: "|a,b|if a>0{std::process::exit(b)}",
    not_reusable: "let mut s=0;move|a,b|{s+=a+b;s}",
    right_only_in_order: "let mut s=0;move|a,b|{s=if a%2>0{a}else{s+1};s+b}",
    right_only_after_any_call: "let mut k=0;move|a,b|{if a%20==1{k=1}k*(a+b)}",
};

fn sums(cases: usize) -> Project {
    let case = |a| format!("[[case]]\ninput = '{a} 100'\noutput = '{}'\n", a + 100);
    Project::new().with(
        "cases/sum/puzzle.toml",
        (1..=cases).map(case).collect::<String>(),
    )
}

pub fn passes_the_table(language: &str, answers: Answers) {
    needs!(language);
    let judge = |cases: usize, verdict: &str, source: &str, rules: &str| {
        let options = format!("--lang {language} --rules {rules}");
        sums(cases).expect(verdict, "sum.fn.x", source, &options)
    };
    for source in [
        answers.anonymous,
        answers.named,
        answers.curried_with_side_effects,
        answers.printing,
    ] {
        assert_eq!(
            judge(101, "accepted", source, "baekjoon")["notes"],
            serde_json::json!([])
        );
    }
    for source in [answers.throwing_after_output, answers.exiting_after_output] {
        mentions(
            &judge(2, "accepted", source, "golf")["notes"],
            "golf rules forgave a crash",
        );
        judge(2, "runtime-error", source, "baekjoon");
    }
    for source in [
        answers.throwing_before_output,
        answers.exiting_before_output,
    ] {
        judge(2, "runtime-error", source, "golf");
    }
    mentions(
        &judge(40, "wrong-answer", answers.not_reusable, "golf"),
        "not reusable",
    );
    for source in [
        answers.right_only_in_order,
        answers.right_only_after_any_call,
    ] {
        let answer = sums(40).judge("sum.fn.x", source, &format!("--lang {language}"));
        assert_ne!(answer["verdict"], "accepted", "{source}");
        mentions(&answer["failures"][0]["message"], "earlier call");
    }
}

#[test]
fn javascript() {
    passes_the_table("javascript", JAVASCRIPT);
}

#[test]
fn python() {
    passes_the_table("python", PYTHON);
}

#[test]
fn python2() {
    passes_the_table("python2", PYTHON);
}

#[test]
fn pypy() {
    passes_the_table("pypy", PYTHON);
}

#[test]
fn ruby() {
    passes_the_table("ruby", RUBY);
}

#[test]
fn rust() {
    passes_the_table("rust", RUST);
    for source in [
        "|(a,b)|a+b",
        "|[a,b]|a+b",
        "|t:(u8,u8)|t.0+t.1",
        "fn f((a,b):(u8,u8))->u8{a+b}",
    ] {
        sums(2).accepts("sum.fn.rs", source);
    }
}

#[test]
fn a_wrong_curried_function_is_explained_as_it_was_meant() {
    needs!("python");
    let project = sums(5);
    let answer = project.expect(
        "wrong-answer",
        "sum.fn.py",
        "lambda a:lambda b:a%4+b",
        "--all",
    );
    assert_eq!(answer["passed"], 3);
    let answer = project.expect("runtime-error", "sum.fn.py", "lambda a:lambda b:1/0", "");
    mentions(&answer, "ZeroDivisionError");
    let answer = project.expect("runtime-error", "sum.fn.py", "lambda a:print(a+100)", "");
    mentions(&answer, "does not take");
}

#[test]
fn a_reference_may_be_a_function_and_must_fit_the_stored_cases() {
    needs!("python");
    let with_reference = |name: &str, source: &str| {
        let manifest = format!("inputs = ['2 3']\nreference = '{name}'");
        let project = Project::new().with("cases/sum/puzzle.toml", manifest);
        project
            .with(&format!("cases/sum/{name}"), source)
            .with("sum.py", "0")
    };
    for (name, source) in [
        ("ref.fn.py", "lambda a:lambda b:a+b"),
        ("ref.fn.rs", "|a,b|a+b"),
    ] {
        let project = with_reference(name, source);
        project.run("post sum.py").exits(1);
        project.accepts("sum.py", "print(5)");
    }
    with_reference("ref.py", "lambda a,b:a+b")
        .run("run sum.py")
        .refuses("put `.fn.` in its name");

    let project = with_reference("ref.fn.py", "lambda a,b:a*b");
    let project = project
        .with("cases/sum/1.in", "1 1")
        .with("cases/sum/1.out", "2");
    project
        .run("run sum.py")
        .refuses("contradicts its stored case `1`");
    project.pipe("validate sum 2 3", "6").refuses("contradicts");
    let built_in = Project::new()
        .with("cases/vortex/1.in", "0 0 0 0")
        .with("cases/vortex/1.out", "2");
    built_in.run("show vortex 0 0 0 0").refuses("contradicts");
}
