//! The table of calling tests, the required name, and ladybug.

use crate::calling::{Answers, passes_the_table};
use crate::support::{Project, mentions};

/// C has neither anonymous nor curried functions. A macro stands in for the first, and a function
/// with a side effect, which must run only once, for the second. To throw is to abort.
const C: Answers = Answers {
    anonymous: "#define f(a,b)a+b",
    named: "add(a,b){return a+b;}",
    curried_with_side_effects: "n;g(){return n++;}f(a,b){n=0;return g()+a+b;}",
    printing: "f(a,b){printf(\"%d\",a+b);}",
    throwing_after_output: "f(a,b){printf(\"%d\",a+b);fflush(0);abort();}",
    throwing_before_output: "f(a,b){abort();}",
    exiting_after_output: "f(a,b){printf(\"%d\",a+b);exit(0);}",
    exiting_before_output: "f(a,b){exit(0);}",
    not_reusable: "s;f(a,b){return s+=a+b;}",
    right_only_in_order: "s;f(a,b){return(a%2?s=a:s+1)+b;}",
    right_only_after_any_call: "k;f(a,b){k|=a%20==1;return k*(a+b);}",
};

const CPP: Answers = Answers {
    anonymous: "[](auto a,auto b){return a+b;}",
    named: "template<class T>T add(T a,T b){return a+b;}",
    curried_with_side_effects: "int s;[](int a){s+=a;return[](int b){b+=s;s=0;return b;};}",
    printing: "#include<cstdio>\n[](int a,int b){printf(\"%d\",a+b);return\"ignored\";}",
    throwing_after_output: "#include<cstdio>\nvoid f(int a,int b){printf(\"%d\",a+b);throw 1;}",
    throwing_before_output: "int f(int a,int b){throw 1;}",
    exiting_after_output: "#include<cstdio>\n#include<cstdlib>\nvoid f(int a,int b){printf(\"%d\",a+b);exit(0);}",
    exiting_before_output: "#include<cstdlib>\nint f(int a,int b){exit(0);}",
    not_reusable: "int s;int f(int a,int b){return s+=a+b;}",
    right_only_in_order: "int s;int f(int a,int b){return(a%2?s=a:s+1)+b;}",
    right_only_after_any_call: "int k;int f(int a,int b){k|=a%20==1;return k*(a+b);}",
};

const JAVA: Answers = Answers {
    anonymous: "(a,b)->a+b",
    named: "int add(int a,int b){return a+b;}",
    curried_with_side_effects: "int s;a->{s+=a;return b->{b+=s;s=0;return b;};}",
    printing: "String f(int a,int b){System.out.print(a+b);return\"ignored\";}",
    throwing_after_output: "void f(int a,int b){System.out.print(a+b);throw new Error();}",
    throwing_before_output: "int f(int a,int b){return a/0;}",
    exiting_after_output: "void f(int a,int b){System.out.println(a+b);System.exit(0);}",
    exiting_before_output: "void f(int a,int b){System.exit(0);}",
    not_reusable: "int s;int f(int a,int b){return s+=a+b;}",
    right_only_in_order: "int s;int f(int a,int b){return(a%2>0?s=a:s+1)+b;}",
    right_only_after_any_call: "int k;int f(int a,int b){if(a%20==1)k=1;return k*(a+b);}",
};

const CSHARP: Answers = Answers {
    anonymous: "(a,b)=>a+b",
    named: "int Add(int a,int b)=>a+b;",
    curried_with_side_effects: "int s;a=>{s+=a;return b=>{b+=s;s=0;return b;};};",
    printing: "(a,b)=>{System.Console.Write(a+b);return\"ignored\";}",
    throwing_after_output: "void f(int a,int b){System.Console.Write(a+b);throw null;}",
    throwing_before_output: "int f(int a,int b)=>a/(b-b);",
    exiting_after_output: "using System;void f(int a,int b){Console.Write(a+b);Environment.Exit(0);}",
    exiting_before_output: "void f(int a,int b)=>System.Environment.Exit(0);",
    not_reusable: "int s;int f(int a,int b)=>s+=a+b;",
    right_only_in_order: "int s;int f(int a,int b)=>(a%2>0?s=a:s+1)+b;",
    right_only_after_any_call: "int k;int f(int a,int b)=>(k|=a%20==1?1:0)*(a+b);",
};

#[test]
fn c() {
    passes_the_table("c", C);
}

#[test]
fn cpp() {
    passes_the_table("cpp", CPP);
}

#[test]
fn java() {
    passes_the_table("java", JAVA);
}

#[test]
fn csharp() {
    passes_the_table("csharp", CSHARP);
}

#[test]
fn only_the_function_with_the_required_name_is_called() {
    let manifest = "entry = 'g'\n[[case]]\ninput = '2'\noutput = '4'\n";
    let project = Project::new().with("cases/double/puzzle.toml", manifest);
    for language in ["c", "cpp", "java", "csharp"] {
        needs!(language);
        let options = format!("--lang {language}");
        let both = "int g(int n){return 2*n;}int f(int n){return g(n)+1;}";
        project.expect("accepted", "double.fn.x", both, &options);
        let other = "int f(int g){return 2*g;}";
        let answer = project.expect("compile-error", "double.fn.x", other, &options);
        mentions(&answer["message"], "no function named g");
    }
}

#[test]
fn ladybug_is_drawn_by_a_function() {
    let drawing = r#""    _V_\n  /(@I@)\\\n"+r(" /",s/3,3,"\\")+r("|",s/3+s%3,4,"|")+r(" \\",s/3,3,"/")+"  ''-!-''\n""#;
    let bugs = |string: &str| {
        format!(
            "{string} w(int n,{string} c){{return n>0?c+w(n-1,c):\"\";}}\n\
             {string} r({string} a,int s,int n,{string} b){{\
             return a+w(n-s/2,\" \")+w(s/2,\"o\")+(s%2>0?\"O\":\"|\")+w(s/2,\"o\")+w(n-s/2,\" \")+b+\"\\n\";}}\n\
             {string} f(int n){{{string} o=\"\";int k=n>0?(n+22)/23:1;\
             for(int i=0;i<k;i++){{int s=(n+i)/k;o+={drawing};}}return o;}}"
        )
    };
    let c = r#"r(a,s,w,b){printf("%s%*.*s%c%-*.*s%s\n",a,w,s/2,"oooo","|O"[s%2],w,s/2,"oooo",b);}
        f(n,k,i,s){k=n?(n+22)/23:1;for(i=0;i<k;puts("  ''-!-''"))s=(n+i++)/k,puts("    _V_\n  /(@I@)\\"),
        r(" /",s/3,3,"\\"),r("|",s/3+s%3,4,"|"),r(" \\",s/3,3,"/");}"#;
    for (language, source) in [
        ("c", c.to_owned()),
        ("cpp", format!("#include<string>\n{}", bugs("std::string"))),
        ("java", bugs("String")),
        ("csharp", bugs("string")),
    ] {
        needs!(language);
        let options = format!("--lang {language}");
        let answer = Project::new().expect("accepted", "ladybug.fn.x", source, &options);
        assert_eq!(answer["passed"], 1001);
    }
}
