//! A function that does not compile is shown its own error, and gets no import for free.

use crate::support::Project;

#[test]
fn an_error_is_in_the_answers_own_lines() {
    let project = Project::doubling(2);
    for (language, source, place, words) in [
        ("c", "g;\nf(n){return nope;}", "answer.c:2:13", "nope"),
        (
            "c",
            "f(n){size_t m=n;return 2*m;}",
            "answer.c:1:6",
            "size_t",
        ),
        ("c", "f(n){return 2*n;", "answer.c:", "error"),
        (
            "cpp",
            "int g;\n[](auto n){return n.nope;}",
            "answer.cpp:2:",
            "nope",
        ),
        (
            "cpp",
            "int f(int n){return std::max(n,2*n);}",
            "answer.cpp:1:",
            "max",
        ),
        (
            "java",
            "int g;\nn->{\nreturn new ArrayList();}",
            "answer.java:3:",
            "ArrayList",
        ),
        ("java", "n->(2*n", "answer.java:1:", "expected"),
        (
            "csharp",
            "int g;\nn=>n.Nope",
            "answer.cs:2:",
            "`int' does not contain",
        ),
        (
            "rust",
            "use std::cmp;\n|n|n.nope()",
            "answer.rs:2:6",
            "type `i32`",
        ),
    ] {
        needs!(language);
        let options = format!("--lang {language}");
        let answer = project.expect("compile-error", "double.fn.x", source, &options);
        let message = answer["message"].as_str().unwrap();
        assert!(message.contains(place), "{message}");
        assert!(message.contains(words), "{message}");
        assert!(!message.to_lowercase().contains("golfcheck"), "{message}");
    }
}
