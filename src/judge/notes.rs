//! Notes for the user: the likely cause of a rejection, or what an acceptance rests on. A note
//! never changes a verdict.

use regex::Regex;

use super::{Judgement, Settings, Verdict};
use crate::answer::Answer;
use crate::convention::FEWEST_OF_EACH_KIND;
use crate::process::Access;
use crate::program::Form;
use crate::puzzle::{Freedom, Puzzle};
use crate::text;
use crate::value::Value;

const FEWEST_TELLING_CASES: usize = 5;

/// One of the sandbox's guards, and the words in standard error that show it at work.
struct Guard {
    signs: &'static [&'static str],
    note: &'static str,
}

const GUARDS: [Guard; 2] = [
    Guard {
        signs: &["Permission denied", "EACCES"],
        note: "the sandbox denies files outside the scratch folder; add `reads` to the language in \
               golfcheck.toml, or pass --no-sandbox if you trust the answer",
    },
    Guard {
        signs: &["Operation not permitted", "EPERM"],
        note: "the sandbox denies changing a file's times, mode or owner, the network, and other \
               processes; pass --no-sandbox if you trust the answer",
    },
];

pub fn for_judgement(answer: &Answer, judgement: &Judgement, settings: &Settings) -> Vec<String> {
    let mut notes = answer.puzzle.notes.clone();
    let path = answer.path.display();
    // A convention for values names its flag itself.
    let for_text = judgement
        .convention
        .as_ref()
        .filter(|convention| convention.passing.is_none());
    let added_flag = for_text.and_then(|convention| convention.added_flag.as_ref());
    if judgement.verdict.is_rejection() {
        notes.extend(for_rejection(answer, judgement, settings));
        if let Some(flag) = added_flag {
            notes.push(format!(
                "it was built with {flag}, since it fails sooner without"
            ));
        }
        return notes;
    }
    if judgement.verdict == Verdict::NotJudged {
        return notes;
    }
    notes.extend(weakness_of_cases(&answer.puzzle));
    let frame = &answer.source.frame;
    if let uncounted @ 1.. = frame.header.len() + frame.footer.len() {
        notes.push(format!(
            "{path} passes with {} of header and footer, which are not counted",
            text::count(uncounted, "byte")
        ));
    }
    if let Some(crash) = &judgement.forgiven {
        notes.push(format!(
            "{path}: golf rules forgave a crash after the right output ({crash}); \
             --rules baekjoon would not"
        ));
    }
    if let Some(flag) = added_flag {
        notes.push(format!("{path} passes only with the flag {flag}"));
    }
    notes
}

/// Why pasted cases could let a wrong answer through.
fn weakness_of_cases(puzzle: &Puzzle) -> Option<String> {
    if puzzle.can_generate() || puzzle.is_exhaustive() {
        return None;
    }
    let cases = &puzzle.pasted.as_ref()?.contents.cases;
    let first = &cases[0].expected;
    let count_of = |decision| {
        cases.iter().filter(|case| matches!(&case.expected, Value::Boolean(boolean) if boolean.value == decision)).count()
    };
    let weakness = if cases.len() < FEWEST_TELLING_CASES {
        format!("only {}", text::count(cases.len(), "case"))
    } else if cases.iter().all(|case| case.expected == *first) {
        "the same result in every case".to_owned()
    } else if cases
        .iter()
        .all(|case| case.arguments.contains(&case.expected))
        && cases[0].arguments.len() == 1
    {
        "its input as the result in every case".to_owned()
    } else if matches!(first, Value::Boolean(_))
        && count_of(true).min(count_of(false)) < FEWEST_OF_EACH_KIND
    {
        format!(
            "only {} true and {} false cases",
            count_of(true),
            count_of(false)
        )
    } else {
        return None;
    };
    Some(format!(
        "{} has {weakness}, so a wrong answer could pass: the cases are too few to tell much",
        puzzle.name
    ))
}

fn for_rejection(answer: &Answer, judgement: &Judgement, settings: &Settings) -> Vec<String> {
    if judgement
        .failures
        .iter()
        .any(|failure| failure.is_in_source)
    {
        return Vec::new();
    }
    let source = text::lossy(&answer.source.bytes);
    let stderr = match judgement.failures.first() {
        Some(failure) => &failure.stderr,
        None => judgement.message.as_deref().unwrap_or_default(),
    };
    let mut notes = Vec::new();
    if seems_an_unmarked_function(answer, judgement) {
        notes.push("if this is a function and not a full program, pass --function, or put `.fn.` in its name".into());
    }
    if let Some(file) = named_input_file(&source)
        && (judgement.passed == 0 || stderr.contains(file))
    {
        notes.push(format!(
            "the source names the file `{file}`, which is not there: as on Baekjoon, the input \
             comes on standard input"
        ));
    }
    if reopens_a_stream(&source) && !judgement.failures.is_empty() {
        notes.push(
            "the standard streams are files and not pipes, so opening /dev/stdin reads the input \
             from its start, and opening /dev/stdout discards what was printed"
                .into(),
        );
    }
    notes.extend(explain_stderr(stderr, answer, settings));
    if !answer.source.dropped.is_empty()
        && answer.source.frame.is_empty()
        && answer.puzzle.pasted.is_none()
    {
        let dropped = text::listing(&answer.source.dropped);
        notes.push(format!(
            "the file was run without {dropped}; --raw keeps every byte"
        ));
    }
    notes
}

fn seems_an_unmarked_function(answer: &Answer, judgement: &Judgement) -> bool {
    let did_nothing = match judgement.failures.first() {
        Some(failure) => failure.printed_nothing && failure.verdict == Verdict::WrongAnswer,
        None => true,
    };
    did_nothing
        && judgement.passed == 0
        && answer.puzzle.freedom == Freedom::None
        && answer.form == Form::Program
        && answer.language.is_probably_function(&answer.source.bytes)
}

fn named_input_file(source: &str) -> Option<&str> {
    let quoted_name = Regex::new(r#"["'`]([^"'`\s]*\.(?:txt|in))["'`]"#).ok()?;
    Some(quoted_name.captures(source)?.get(1)?.as_str())
}

/// Opening `/dev/stdin` once is the usual way to read it, unless something else reads it too.
fn reopens_a_stream(source: &str) -> bool {
    let reads = Regex::new(
        r"dev/stdin|\b(input\(|gets\b|scanf|getchar|cin\b|stdin\b|STDIN)|<>|(?m:^|;)read ",
    );
    let read_count = reads.map_or(0, |reads| reads.find_iter(source).count());
    source.contains("dev/stdout") || (source.contains("dev/stdin") && read_count > 1)
}

/// The language's own hints, or else the guards that standard error points to.
fn explain_stderr(stderr: &str, answer: &Answer, settings: &Settings) -> Vec<String> {
    let hints = answer
        .language
        .hints
        .iter()
        .filter(|(sign, _)| stderr.contains(*sign));
    let mut notes: Vec<String> = hints.map(|(_, note)| note.clone()).collect();
    if notes.is_empty() && settings.confined {
        let guards = GUARDS
            .iter()
            .filter(|guard| guard.signs.iter().any(|sign| stderr.contains(sign)));
        notes.extend(guards.map(|guard| guard.note.to_owned()));
    }
    notes
}

/// The sandbox cannot hide a puzzle that lies inside a folder which the toolchain needs.
pub fn exposed_cases(answer: &Answer, access: &Access) -> Option<String> {
    if !access.confined {
        return None;
    }
    let folder = answer.puzzle.folder.as_ref()?.canonicalize().ok()?;
    let readable = access.reads.iter().find(|path| folder.starts_with(path))?;
    Some(format!(
        "answers may read {}, and so this puzzle's files",
        readable.display()
    ))
}
