//! Values arrive whole and come back whole, or are refused by name.

use fastrand::Rng;

use crate::support::mentions;
use crate::values::{all_accepted, every_character, float, integer, list, puzzle, text};

const JSON: &str = "arguments = 'json'\ncompare = 'json'";
const CASES: usize = 200;

/// Makes the JSON of a random value.
type Generator = fn(&mut Rng) -> String;

/// A parameter has one type, so each kind of value is an argument of its own.
#[test]
fn random_values_come_back_equal_in_a_tuple() {
    let mut random = Rng::with_seed(3);
    let mut cases = Vec::new();
    for number in 0..CASES {
        let text = if number == 0 {
            every_character()
        } else {
            text(&mut random)
        };
        let lists = list(&mut random, |random| {
            list(random, |random| integer(random, 18))
        });
        let arguments = [integer(&mut random, 18), float(&mut random), text, lists];
        let [a, b, c, d] = &arguments;
        cases.push((arguments.join("\n"), format!("[[{a},{b}],[{c},{d}]]")));
    }
    let project = puzzle(JSON, &cases);
    all_accepted(
        &project,
        &[
            (
                "cpp",
                "#include<utility>\n[](auto a,auto b,auto c,auto d){return std::pair{std::pair{a,b},std::pair{c,d}};}",
            ),
            ("java", "(a,b,c,d)->new Object[][]{{a,b},{c,d}}"),
            ("csharp", "(a,b,c,d)=>((a,b),(c,d))"),
        ],
    );
}

#[test]
fn integers_of_any_size_come_back_equal() {
    let mut random = Rng::with_seed(4);
    let values: Vec<String> = (0..CASES).map(|_| integer(&mut random, 500)).collect();
    let cases: Vec<_> = values.iter().map(|value| (value, value)).collect();
    let project = puzzle(JSON, &cases);
    needs!("java", "csharp", "c");
    project.accepts("v.fn.java", "n->n");
    project.accepts("v.fn.cs", "n=>n");
    let project = project.with("v.fn.c", "f(n){return n;}");
    project.run("run v.fn.c").refuses("no C integer can hold");
}

/// C has no tuple, so each kind has an identity function of its own.
#[test]
fn random_values_come_back_equal_from_c() {
    needs!("c");
    fn without_nul(random: &mut Rng) -> String {
        text(random).replace("\\u0000", "0")
    }
    let kinds: [(&str, Generator); 5] = [
        ("__int128 f(__int128 n){return n;}", |random| {
            integer(random, 38)
        }),
        ("double f(double x){return x;}", float),
        ("char*f(char*s){return s;}", without_nul),
        ("int*f(int*s){return s;}", without_nul),
        ("char**f(char**a,int n){return a;}", |random| {
            list(random, without_nul)
        }),
    ];
    let mut random = Rng::with_seed(5);
    for (identity, generate) in kinds {
        let values: Vec<String> = (0..CASES).map(|_| generate(&mut random)).collect();
        let cases: Vec<_> = values.iter().map(|value| (value, value)).collect();
        puzzle(JSON, &cases).accepts("v.fn.c", identity);
    }
}

#[test]
fn a_value_that_would_not_arrive_whole_is_never_passed() {
    for (language, input, source, reason) in [
        ("c", "4294967297", "f(n){return n;}", "does not fit"),
        ("c", "1.5", "f(n){return n;}", "another kind of number"),
        ("c", r#""a\u0000b""#, "f(char*s){return strlen(s);}", "NUL"),
        (
            "java",
            "4294967297",
            "int f(int n){return n;}",
            "does not fit in int",
        ),
        (
            "csharp",
            "4294967297",
            "int f(int n)=>n;",
            "does not fit in System.Int32",
        ),
    ] {
        needs!(language);
        let options = format!("--lang {language}");
        let answer =
            puzzle(JSON, &[(input, "1")]).expect("runtime-error", "v.fn.x", source, &options);
        mentions(&answer["failures"][0], reason);
    }
    for language in ["c", "cpp", "java", "csharp"] {
        needs!(language);
        let project = puzzle(JSON, &[("[1,null]", "1")]).with("v.fn.x", "int f(int n){return 1;}");
        let ran = project.run(&format!("run v.fn.x --lang {language}"));
        ran.refuses("the same number and kinds of arguments");
    }
    let project = puzzle("arguments = 'text'", &[(b"a\xff", b"a\xff")]);
    project.accepts("v.fn.c", "f(s){puts(s);}");
    project
        .with("v.fn.java", "s->s")
        .run("run v.fn.java")
        .refuses("not UTF-8");
}
