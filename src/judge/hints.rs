//! Names the likely cause of a rejection. A hint never changes a verdict.

use regex::Regex;

use super::{Judgement, Settings, Verdict};
use crate::answer::Answer;
use crate::process::Access;
use crate::text;

pub fn for_rejection(answer: &Answer, judgement: &Judgement, settings: &Settings) -> Vec<String> {
    if judgement.verdict == Verdict::Accepted {
        return Vec::new();
    }
    let source = text::lossy(&answer.source.bytes);
    let find = |pattern| {
        Regex::new(pattern)
            .ok()?
            .captures(&source)
            .map(|found| found[found.len() - 1].to_owned())
    };
    let failure = judgement.failures.first();
    let said = failure
        .map(|it| it.stderr.as_str())
        .or(judgement.message.as_deref())
        .unwrap_or_default();
    let never_worked = judgement.passed == 0;
    let mut notes = Vec::new();

    let did_nothing = match failure {
        Some(failure) => failure.printed_nothing && failure.verdict == Verdict::WrongAnswer,
        None => {
            !source.contains("fn main")
                && (answer.language.build.is_some() || source.starts_with("function"))
        }
    };
    if did_nothing
        && never_worked
        && !answer.function
        && answer.language.function.is_some()
        && find(r"=>|->|lambda|\bproc\b|\bdef |\bfunction\b|\bfn |\|").is_some()
    {
        notes.push("if this is a function and not a full program, pass --function, or put `.fn.` in its name".into());
    }
    if let Some(file) = find(r#"["'`]([^"'`\s]*\.(?:txt|in))["'`]"#)
        .filter(|file| never_worked || said.contains(file))
    {
        notes.push(format!(
            "the source names the file `{file}`, which is not there: as on Baekjoon, the input \
             comes on standard input"
        ));
    }
    if said.contains("Missing parentheses in call to 'print'") {
        notes.push("this looks like Python 2: pass --lang python2, or name it .py2".into());
    }
    let denials = [
        "Permission denied",
        "Operation not permitted",
        "EACCES",
        "EPERM",
    ];
    if settings.confined && denials.iter().any(|denial| said.contains(denial)) {
        notes.push(
            "the sandbox denies files outside the scratch folder, and the network; add `reads` to \
             the language in golfcheck.toml, or pass --no-sandbox if you trust the answer"
                .into(),
        );
    }
    if !answer.source.dropped.is_empty() {
        let dropped = text::listing(&answer.source.dropped);
        notes.push(format!(
            "the file was run without {dropped}; --raw keeps every byte"
        ));
    }
    notes
}

/// The sandbox cannot hide a puzzle that lies inside a folder which the toolchain needs.
pub fn exposed_cases(answer: &Answer, access: &Access) -> Option<String> {
    let folder = answer
        .puzzle
        .folder
        .as_ref()
        .filter(|_| access.confined)?
        .canonicalize()
        .ok()?;
    let readable = access.reads.iter().find(|path| folder.starts_with(path))?;
    Some(format!(
        "answers may read {}, and so this puzzle's files",
        readable.display()
    ))
}
