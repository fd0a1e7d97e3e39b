//! The forms in which functions are posted are accepted, and wrong functions are not.

use crate::support::{Project, mentions};

const SUBTRACT: &str = "5, 2 -> 3\n1, 4 -> -3\n10, 10 -> 0\n-2, 7 -> -9\n30, 1 -> 29\n";
const FACTORIAL: &str = "1 -> 1\n3 -> 6\n5 -> 120\n20 -> 2432902008176640000\n";
const SUM: &str = "[3,1,2] -> 6\n[10,9] -> 19\n[5] -> 5\n[2,2,-1,8] -> 11\n";
const SWAP: &str = "[3,1,2] -> [1,3,2]\n[10,9] -> [9,10]\n[2,5,-1,8] -> [5,2,-1,8]\n";
const TAIL: &str = "\"abc\" -> \"bc\"\n\"021\" -> \"21\"\n\"a b\" -> \" b\"\n\"golf\" -> \"olf\"\n";
const COUNTDOWN: &str = "1 -> [1,0]\n3 -> [3,2,1,0]\n2 -> [2,1,0]\n";
const LENGTH: &str = "7 -> 1\n120 -> 3\n99 -> 2\n12345 -> 5\n";
const SQUARES: &str = "1, 4, 9, 16, 25, 36\n";

/// Each answer must be accepted under a convention whose sentence has the given words.
fn accepts(language: &str, answers: &[(&str, &str, &str)]) {
    needs!(language);
    for (tests, source, words) in answers {
        let project = Project::new().with("task.tests", tests);
        let answer = project.expect("accepted", "task.x", source, &format!("--lang {language}"));
        mentions(&answer["convention"], words);
    }
}

fn rejects(language: &str, answers: &[(&str, &str)]) {
    needs!(language);
    for (tests, source) in answers {
        let project = Project::new().with("task.tests", tests);
        project.expect(
            "wrong-answer",
            "task.x",
            source,
            &format!("--lang {language}"),
        );
    }
}

#[test]
fn c() {
    accepts(
        "c",
        &[
            (
                LENGTH,
                "f(n){n=n?f(n/10)+1:0;}",
                "A function that takes its input as its argument.",
            ),
            (
                SUBTRACT,
                "f(b,a,spare){spare=a-b;printf(\"%d\",spare);}",
                "in the order 2, 1, and prints",
            ),
            (SUBTRACT, "f(a,b,r)int*r;{*r=a-b;return;}", "A function"),
            (
                SUBTRACT,
                "double g(double x){return-x;}double f(double f,float b){return f+g(b);}",
                "A function",
            ),
            (FACTORIAL, "long f(n){return n?n*f(n-1):1;}", "A function"),
            (LENGTH, "f(s){return strlen(s);}", "with numbers as text"),
            (
                SUM,
                "f(a,n)int*a;{return n--?a[n]+f(a,n):0;}",
                "as its argument.",
            ),
            (
                SUM,
                "f(int n,int a[]){return n--?a[n]+f(n,a):0;}",
                "a length and a pointer",
            ),
            (
                SUM,
                "f(long*a){return*a?*a+f(a+1):0;}",
                "items that end in 0",
            ),
            (
                SUM,
                "f(int*a,int*e){return a<e?*a+f(a+1,e):0;}",
                "its start and its end",
            ),
            (
                SUM,
                "void f(int*a,int n){for(;--n;)*a+=a[n];}",
                "in the first item",
            ),
            (
                SWAP,
                "f(a,n,t)int*a;{t=*a;*a=a[1];a[1]=t;}",
                "leaves its result in that list",
            ),
            (TAIL, "char*f(char*s){return s+1;}", "as its argument."),
            (TAIL, "f(s){return s+1;}", "the address of a string"),
            (
                TAIL,
                "f(int*s){for(;*s=s[1];)s++;}",
                "leaves its result in that text",
            ),
            (
                TAIL,
                "void f(char*s,char*r){strcpy(r,s+1);}",
                "in a last parameter, up to a 0",
            ),
            (
                TAIL,
                "void f(char*r,char*s){strcpy(r,s+1);}",
                "in a first parameter",
            ),
            (TAIL, "f(s,n){write(1,s+1,n-1);}", "a pointer and a length"),
            (
                COUNTDOWN,
                "f(n,r)int*r;{for(;*r++=n--;);}",
                "as far as that is written",
            ),
            (
                "\"a\" -> \"b\"\n\"x\" -> \"y\"\n",
                "f(c){return c+1;}",
                "as character codes",
            ),
            (
                SQUARES,
                "f(i){for(i=1;i<999;i++)printf(\"%d \",i*i);}",
                "all the terms",
            ),
        ],
    );
    rejects(
        "c",
        &[
            (SUBTRACT, "f(a,b){return 3;}"),
            (SUBTRACT, "f(a,b){return a+b;}"),
            (SWAP, "void f(int*a,int n){}"),
            (TAIL, "char*f(char*s){return s;}"),
            // Right in its first items, whose number only the expected list could tell.
            (COUNTDOWN, "f(n,r,i)int*r;{for(i=0;i<9;)*r++=n-i++;}"),
        ],
    );
}

#[test]
fn cpp() {
    accepts(
        "cpp",
        &[
            (
                SUBTRACT,
                "[&](int b){return[=](int a){return a-b;};}",
                "A curried function",
            ),
            (
                SUBTRACT,
                "auto f=[](int a,int b,int&r){r=a-b;};",
                "in a last parameter",
            ),
            (
                FACTORIAL,
                "long f(int n,long r=1){return n?f(n-1,r*n):r;}",
                "A function",
            ),
            (
                SUM,
                "int f(auto*a,int n){return n--?a[n]+f(a,n):0;}",
                "A function",
            ),
            (
                SWAP,
                "#define x a[1]\n[](auto&a){int t=a[0];a[0]=x;x=t;}",
                "leaves its result",
            ),
            (TAIL, "[](auto s){return s.substr(1);}", "A function"),
            (TAIL, "[](auto s){return s+1;}", "A function"),
        ],
    );
    rejects(
        "cpp",
        &[
            (SUBTRACT, "[](int a,int b){return a+b;}"),
            (SUM, "int f(int*a,int n){return 6;}"),
            (TAIL, "char*f(char*s){return s;}"),
        ],
    );
}

#[test]
fn java() {
    accepts(
        "java",
        &[
            (SUBTRACT, "Math::subtractExact", "A function"),
            (
                FACTORIAL,
                "n->{for(var i=n;i-->1;)n*=i;return n;};",
                "with integers as `long`",
            ),
            (LENGTH, "s->s.length()", "with numbers as text"),
            (
                SWAP,
                "import java.util.*;l->Collections.swap(l,0,1)",
                "leaves its result",
            ),
            (
                TAIL,
                "s->{for(int i=1;i<s.length;)System.out.print(s[i++]);}",
                "prints its result",
            ),
            (
                SQUARES,
                "v->java.util.stream.Stream.iterate(1,i->i+1).map(i->i*i)",
                "all the terms",
            ),
        ],
    );
    rejects(
        "java",
        &[
            (SUBTRACT, "a->b->a+b"),
            (SUM, "int f(int[]a){return 6;}"),
            (TAIL, "String f(String s){return s;}"),
        ],
    );
}

#[test]
fn csharp() {
    accepts(
        "csharp",
        &[
            (SUBTRACT, "b=>a=>a-b;", "in the order 2, 1"),
            (
                SUBTRACT,
                "class A{static void Main(string[]a){System.Console.Write(int.Parse(a[0])-int.Parse(a[1]));}}",
                "A program",
            ),
            (FACTORIAL, "f=n=>n<2?1:n*f(n-1)", "with integers as `long`"),
            (
                FACTORIAL,
                "long f(int n,long r=1)=>n<2?r:f(n-1,r*n);",
                "A function",
            ),
            (SUM, "using System.Linq;a=>a.Sum()", "as its argument."),
            (SWAP, "l=>l.Reverse(0,2)", "leaves its result"),
            (
                TAIL,
                "s=>s.Skip(1)",
                "with the imports of the interactive compiler",
            ),
            (
                SQUARES,
                "System.Collections.IEnumerable f(){for(int i=1;;)yield return i*i++;}",
                "all the terms",
            ),
        ],
    );
    rejects(
        "csharp",
        &[(SUBTRACT, "a=>b=>a+b"), (SUM, "a=>6"), (TAIL, "s=>s")],
    );
}

#[test]
fn rust() {
    accepts(
        "rust",
        &[
            (FACTORIAL, "|n|(1..=n).product()", "with integers as `i64`"),
            (LENGTH, "|n|u64::ilog10(n)+1", "A function"),
            (
                COUNTDOWN,
                r#"|mut n:u8|loop{print!("{n} ");n=n.checked_sub(1).unwrap()}"#,
                "prints its result",
            ),
            (SWAP, "|a|a.swap(0,1)", "leaves its result in that list"),
            (TAIL, "|s|String::from_utf8_lossy(&s[1..])", "A function"),
            (
                TAIL,
                "fn f(s:&mut String){s.remove(0);}",
                "leaves its result in that text",
            ),
            (TAIL, "|s:&[char]|s[1..].to_vec()", "A function"),
        ],
    );
    rejects("rust", &[(SUBTRACT, "|a,b|a+b"), (TAIL, "|s:&str|s.len()")]);
}
