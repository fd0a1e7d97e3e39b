//! Values arrive whole, and come back whole.

use fastrand::Rng;

use crate::support::{FUNCTION_LANGUAGES, Project, mentions};

const JSON: &str = "arguments = 'json'\ncompare = 'json'";

/// The tests of these are in `callers`.
const CALLER_LANGUAGES: [&str; 11] = [
    "haskell", "j", "julia", "lua", "octave", "pari-gp", "perl", "php", "r", "raku", "tcl",
];
/// The tests of these are in `typed_functions`.
const TYPED_LANGUAGES: [&str; 4] = ["c", "cpp", "csharp", "java"];

/// The puzzle `v`, with one case for each pair of an input and an output.
pub fn puzzle(keys: &str, cases: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)]) -> Project {
    let project = Project::new().with("cases/v/puzzle.toml", keys);
    for (number, (input, output)) in cases.iter().enumerate() {
        project.write(&format!("cases/v/{number}.in"), input);
        project.write(&format!("cases/v/{number}.out"), output);
    }
    project
}

pub fn integer(random: &mut Rng, most_digits: usize) -> String {
    let mut digits = random.u8(1..10).to_string();
    digits.extend((1..random.usize(1..=most_digits)).map(|_| random.digit(10)));
    if random.bool() {
        digits
    } else {
        format!("-{digits}")
    }
}

pub fn float(random: &mut Rng) -> String {
    let edges = [
        0.0,
        -0.0,
        5e-324,
        f64::MIN_POSITIVE,
        f64::MAX,
        1e21,
        1e16,
        0.1,
        9007199254740994.0,
    ];
    let any = f64::from_bits(random.u64(..));
    if any.is_finite() && random.u8(..4) > 0 {
        return format!("{any:?}");
    }
    format!("{:?}", random.choice(edges).unwrap())
}

pub fn text(random: &mut Rng) -> String {
    let character = |random: &mut Rng| {
        if random.bool() {
            random.char(..'\u{a0}')
        } else {
            random.char(..)
        }
    };
    let text: String = (0..random.usize(..8)).map(|_| character(random)).collect();
    serde_json::to_string(&text).unwrap()
}

pub fn list(random: &mut Rng, mut item: impl FnMut(&mut Rng) -> String) -> String {
    let items: Vec<String> = (0..random.usize(..4)).map(|_| item(random)).collect();
    format!("[{}]", items.join(","))
}

pub fn any_value(random: &mut Rng, depth: usize) -> String {
    match random.usize(..if depth > 0 { 8 } else { 5 }) {
        0 => integer(random, 20),
        1 => integer(random, 5000),
        2 => float(random),
        3 => text(random),
        4 => random.choice(["true", "false", "null"]).unwrap().into(),
        5 => format!("{{{}:{}}}", text(random), any_value(random, depth - 1)),
        _ => list(random, |random| any_value(random, depth - 1)),
    }
}

pub fn every_character() -> String {
    serde_json::to_string(&('\0'..=char::MAX).collect::<String>()).unwrap()
}

/// Each language's function must be accepted for the project's puzzle `v`.
pub fn all_accepted(project: &Project, functions: &[(&str, &str)]) {
    for (language, function) in functions {
        needs!(language);
        project.expect(
            "accepted",
            "v.fn.x",
            function,
            &format!("--lang {language}"),
        );
    }
}

#[test]
fn random_values_come_back_equal_from_an_identity_function() {
    let mut random = Rng::with_seed(1);
    let mut values: Vec<String> = (0..300).map(|_| any_value(&mut random, 4)).collect();
    values.push(every_character());
    values.push("[".repeat(200) + &"]".repeat(200));
    let cases: Vec<_> = values.iter().map(|value| (value, value)).collect();
    let project = puzzle(JSON, &cases);
    all_accepted(
        &project,
        &[
            ("javascript", "x=>x"),
            ("python", "lambda x:x"),
            ("python2", "lambda x:x"),
            ("pypy", "lambda x:x"),
            ("ruby", "->x{x}"),
        ],
    );
}

/// A Rust parameter has one type, so each kind of value is an argument of its own.
#[test]
fn random_values_come_back_equal_from_a_rust_closure() {
    let mut random = Rng::with_seed(2);
    let mut cases = Vec::new();
    for number in 0..300 {
        let text = if number == 0 {
            every_character()
        } else {
            text(&mut random)
        };
        let lists = list(&mut random, |random| {
            list(random, |random| integer(random, 9))
        });
        let arguments = [integer(&mut random, 38), float(&mut random), text, lists];
        cases.push((arguments.join("\n"), format!("[{}]", arguments.join(","))));
    }
    puzzle(JSON, &cases).accepts("v.fn.rs", "|a,b,c,d|(a,b,c,d)");
}

#[test]
fn every_language_with_functions_is_covered_here() {
    let listing = Project::new().run("languages").stdout;
    let rows = listing.lines().filter(|row| row.contains(" yes "));
    let names: Vec<&str> = rows.filter_map(|row| row.split(' ').next()).collect();
    let mut covered = [&FUNCTION_LANGUAGES[..], &CALLER_LANGUAGES, &TYPED_LANGUAGES].concat();
    covered.sort_unstable();
    assert_eq!(names, covered);
}

#[test]
fn text_that_is_not_utf8_stays_as_it_is() {
    let bytes = b"a\xff\xc3\xa9\xed\xa0\x80\xef\xbf\xbd\xc0\x1b";
    let project = puzzle("arguments = 'text'\ncompare = 'exact'", &[(bytes, bytes)]);
    for (language, identity) in [
        ("javascript", "x=>[x]"),
        ("python", "lambda x:x"),
        ("python2", "lambda x:x"),
        ("ruby", "->x{x}"),
        (
            "rust",
            "|x|std::io::Write::write_all(&mut std::io::stdout(),&x)",
        ),
        ("bash", "printf %s \"$1\""),
    ] {
        needs!(language);
        let options = if language == "bash" {
            "--command 'bash {source} {args}'"
        } else {
            "--function"
        };
        project.expect(
            "accepted",
            "v.x",
            identity,
            &format!("--lang {language} {options}"),
        );
    }
}

#[test]
fn a_returned_number_counts_as_its_digits() {
    needs!("javascript", "python", "ruby");
    let power = format!("1{}", "0".repeat(5000));
    for (input, expected, path, source) in [
        ("5000", &power[..], "v.fn.py", "lambda n:10**n"),
        ("5000", &power, "v.fn.rb", "->n{[10**n]}"),
        ("5000", &power, "v.fn.js", "n=>10n**BigInt(n)"),
        (
            "18446744073709551615",
            "18446744073709551615",
            "v.fn.rs",
            "|n|n",
        ),
        ("1", "1", "v.fn.py", "from fractions import*\nFraction"),
        ("3", "1/3", "v.fn.rb", "->n{1r/n}"),
        (
            "3",
            "0.30",
            "v.fn.py",
            "from decimal import*\nlambda n:n*Decimal('0.10')",
        ),
        ("4", "2.0\nTrue", "v.fn.py", "lambda n:[n/2,n>0]"),
    ] {
        puzzle("", &[(input, expected)]).accepts(path, source);
    }
}

#[test]
fn floats_are_compared_exactly_unless_there_is_a_tolerance() {
    needs!("javascript");
    let project = puzzle("compare = 'json'", &[("1", "[54202392041988860000, 0.3]")]);
    project.accepts("v.fn.js", "n=>[5.420239204198886e+19,.3]");
    let near = "n=>[5.420239204198886e+19,.1+.2]";
    mentions(
        &project.expect("wrong-answer", "v.fn.js", near, ""),
        "at [1]",
    );
    project.expect("accepted", "v.fn.js", near, "--tolerance 1e-9");
}

#[test]
fn the_wrappers_costs_are_not_the_answers() {
    needs!("python", "python2", "ruby", "javascript");
    let numbers: Vec<usize> = (0..200_000).collect();
    let project = puzzle(JSON, &[(format!("{numbers:?}"), "200000")]);
    for (path, source) in [
        ("v.fn.py", "len"),
        ("v.fn.py2", "len"),
        ("v.fn.rb", "->a{a.size}"),
        ("v.fn.js", "a=>a.length"),
    ] {
        project.expect(
            "accepted",
            path,
            source,
            "--memory-limit 128MB --input-file cases/v/0.in",
        );
    }
    for path in ["v.fn.py", "v.fn.py2"] {
        let source = "f=lambda n:n and f(n-1)+1";
        puzzle("", &[("998", "998")]).accepts(path, source);
        puzzle("", &[("1000", "1000")]).expect("runtime-error", path, source, "");
    }
}
