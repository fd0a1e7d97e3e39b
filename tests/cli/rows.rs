//! The less common languages, each on its real implementation, and users' rows of the same names.

use crate::support::{Project, Ran, mentions, plain_command, skip};

/// Judges a program that doubles its input, on a case that it passes and then one that it fails.
fn doubles(language: &str, source: impl AsRef<[u8]>, options: &str) {
    let project = Project::doubling(0)
        .with("cases/double/1.in", "4\n")
        .with("cases/double/1.out", "8\n")
        .with("cases/double/2.in", "3\n")
        .with("cases/double/2.out", "7\n");
    let options = format!("--lang {language} {options}");
    let answer = project.expect("wrong-answer", "double.x", source, &options);
    assert_eq!(answer["passed"], 1, "{answer:#}");
    mentions(&answer["failures"][0]["faults"], "found `6`");
}

/// Judges an answer as it would be posted, with no word on how it takes its input.
fn accepts_posted(language: &str, cases: &str, source: &str) {
    let options = format!("--lang {language} --puzzle cases.tests");
    let project = Project::new().with("cases.tests", cases);
    project.expect("accepted", "answer.x", source, &options);
}

macro_rules! rows {
    ($($name:ident: $language:literal, $title:literal, $file:literal, $source:expr;)*) => {$(
        #[test]
        fn $name() {
            needs!($language);
            doubles($language, $source, "");
            let project = Project::new().with($file, $source).with("input", "4\n");
            let plain = Ran::of(project.program("sh", "-c").arg(plain_command($title)));
            assert_eq!(plain.stdout.trim_end(), "8", "{plain:#?}");
        }
    )*};
}

rows! {
    brainfuck: "brainfuck", "brainfuck", "a.b", ",[->++<]++++++[->--------<]>.";
    clojure: "clojure", "Clojure", "a.clj", "(pr(* 2(read)))";
    dc: "dc", "dc", "a.dc", "?2*p";
    j: "j", "J", "a.ijs", "echo+:\".}:1!:1]3";
    jq: "jq", "jq", "a.jq", "2*.";
    octave: "octave", "Octave", "a.m", "disp(2*input(''))";
    pari_gp: "pari-gp", "PARI/GP", "a.gp", "print(2*input)";
    sed: "sed", "sed", "a.sed", "y/34/68/";
    tcl: "tcl", "Tcl", "a.tcl", "puts [expr 2*[gets stdin]]";
    thunno2: "thunno2", "Thunno 2", "a.th2", "Ḍ";
    zsh: "zsh", "Zsh", "a.zsh", "<<<$[2*`cat`]";
}

/// Its compiler is slow, so it is built only once.
#[test]
fn scala() {
    needs!("scala");
    doubles("scala", "print(2*io.StdIn.readInt)", "");
}

#[test]
fn powershell() {
    needs!("powershell");
    doubles("powershell", "2*\"$input\"", "--no-sandbox");
}

/// No package registry carries these, so CI cannot insist on them.
#[test]
fn languages_built_from_source() {
    let listing = Project::new().run("languages").stdout;
    let sources: [(&str, &[u8]); 9] = [
        ("golfscript", b"~2*"),
        ("husk", "Σ´e".as_bytes()),
        ("japt", "Ñ".as_bytes()),
        ("japt", b"\xd1"),
        ("pip", b"2*a"),
        ("pyth", "*Ql\"éa".as_bytes()),
        ("pyth", b"*Ql\"\xe9a"),
        ("retina", b".+\n$.(2*$0*"),
        ("retina0", b".+\n$*\n1\n11\n1+\n$.0"),
    ];
    for (language, source) in sources {
        let start = format!("{language} ");
        let row = listing.lines().find(|row| row.starts_with(&start)).unwrap();
        if row.contains(" installed") {
            doubles(language, source, "");
        } else {
            skip(&format!("{language} is not installed"));
        }
    }
}

#[test]
fn posted_programs_are_given_values_in_their_languages_way() {
    let sums = "1, 2 -> 3\n40, 2 -> 42";
    let reversals = "\"12\" -> \"21\"\n\"a b\" -> \"b a\"";
    for (language, cases, source) in [
        ("dc", sums, "?+p"),
        ("jq", sums, "add"),
        ("jq", reversals, "explode|reverse|implode"),
        ("sed", reversals, "s/(.)( ?)(.)/\\3\\2\\1/"),
        ("tcl", sums, "puts [expr [join $argv +]]"),
        ("thunno2", reversals, "r"),
        ("zsh", sums, "<<<$[$1+$2]"),
    ] {
        needs!(language);
        accepts_posted(language, cases, source);
    }
}

#[test]
fn an_error_in_j_is_a_crash() {
    needs!("j");
    let answer = Project::doubling(1).expect("runtime-error", "double.ijs", "1+'a'", "");
    mentions(&answer["failures"][0]["stderr"], "domain error");
}

#[test]
fn javas_jconsole_is_not_taken_for_j() {
    needs!("java");
    let java = which::which("java").unwrap().canonicalize().unwrap();
    let project = Project::new();
    let mut command = project.command("languages");
    command.env("PATH", java.parent().unwrap());
    let listing = Ran::of(&mut command).stdout;
    let row = listing.lines().find(|row| row.starts_with("j ")).unwrap();
    assert!(row.contains(" missing"), "{row}");
}

#[test]
fn a_users_own_language_keeps_its_extensions_and_takes_nothing_from_ours() {
    let rows = "[languages.japt]\nextensions = ['ua', 'mine']\nrun = 'sh {source}'";
    let project = Project::doubling(2).with("golfcheck.toml", rows);
    let source = "read n;echo $((2*n)) #é";
    for path in ["double.ua", "double.mine"] {
        let answer = project.accepts(path, source);
        assert_eq!(answer["language"], "japt");
        assert_eq!(answer["bytes"], source.len());
    }
    project
        .with("double.japt", source)
        .run("run double.japt")
        .refuses("cannot tell the language");
}

#[test]
fn a_users_row_with_no_run_adjusts_ours() {
    needs!("jq");
    let project = Project::doubling(2).with("golfcheck.toml", "[languages.jq]\nenv.FACTOR = '2'");
    project.accepts("double.jq", ".*(env.FACTOR|tonumber)");
}

#[test]
fn an_ambiguous_extension_names_each_language() {
    Project::new()
        .with("snail.bf", "")
        .run("run snail.bf")
        .refuses("--lang befunge93 if it is Befunge-93, or --lang brainfuck");
}
