//! A package in the Kattis problem format, in its legacy and its 2025-09 version.
//!
//! Read as plain pairs of files, it would get other verdicts than on Kattis. So each setting that
//! bears on a verdict is honoured, or refused by name.

mod cases;
mod limits;
mod validator;
mod yaml;

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};

use super::files::PuzzleFiles;
use crate::puzzle::compare::Method;
use crate::puzzle::description::Description;
use crate::puzzle::{Admission, Rules, Tools};
use crate::text;
use yaml::Yaml;

const PROBLEM_FILE: &str = "problem.yaml";

/// The keys of `problem.yaml` that are read here.
const READ_KEYS: [&str; 10] = [
    "type",
    "validation",
    "validator_flags",
    "limits",
    "languages",
    "constants",
    "allow_file_writing",
    "scoring",
    "grading",
    "timelimit",
];
/// The keys that bear on no verdict.
const DESCRIPTIVE_KEYS: [&str; 12] = [
    "problem_format_version",
    "name",
    "uuid",
    "version",
    "credits",
    "author",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "keywords",
];

/// `None` where the folder is no package.
pub fn describe(files: &PuzzleFiles, tools: &Tools) -> Result<Option<Description>> {
    let Some(problem) = Yaml::read(files, PROBLEM_FILE)? else {
        return Ok(None);
    };
    let description = describe_package(files, &problem, tools);
    description
        .map(Some)
        .with_context(|| format!("cannot use the package {}", files.folder.display()))
}

fn describe_package(files: &PuzzleFiles, problem: &Yaml, tools: &Tools) -> Result<Description> {
    let mut description = Description::default();
    description
        .notes
        .extend(problem.unknown_keys(&READ_KEYS, &DESCRIPTIVE_KEYS)?);
    let kind = read_kind(problem)?;
    if kind.is_scored {
        description.notes.push(
            "the package is scored, and is judged here as pass or fail: every case must pass"
                .into(),
        );
    }
    ensure!(
        files.within("static_validator").next().is_none(),
        "it has a static_validator, which golfcheck does not run"
    );
    if problem.get("allow_file_writing").text()? == Some("false") {
        description.notes.push("`allow_file_writing: false` is not enforced: an answer may write to its scratch folder".into());
    }
    note_submission_settings(files, &mut description.notes)?;

    let admission = read_admission(files, problem)?;
    description.judging = limits::read(files, problem, &mut description.notes)?;
    description.judging.rules = Some(Rules::Kattis);
    description.judging.method = Some(Method::Kattis);
    description.judging.checker =
        validator::find(files, kind.has_custom_validator, &admission, tools)?;
    description.validator_arguments = problem.get("validator_flags").words()?;
    let reader = cases::CaseReader {
        files,
        admission: &admission,
        is_scored: kind.is_scored,
    };
    reader.add_cases(&mut description)?;
    description.admission = Some(admission);
    Ok(description)
}

/// What `type` and `validation` say.
#[derive(Default)]
struct Kind {
    is_scored: bool,
    has_custom_validator: bool,
}

fn read_kind(problem: &Yaml) -> Result<Kind> {
    let mut kind = Kind::default();
    for key in ["type", "validation"] {
        for word in problem.get(key).words()? {
            match word.as_str() {
                "pass-fail" | "default" => {}
                "scoring" | "score" => kind.is_scored = true,
                "custom" => kind.has_custom_validator = true,
                "interactive" | "multi-pass" | "submit-answer" => {
                    bail!("it is {word}, and golfcheck only judges one output after one run")
                }
                _ => bail!("`{key}: {word}` in {PROBLEM_FILE} is unknown"),
            }
        }
    }
    Ok(kind)
}

fn read_admission(files: &PuzzleFiles, problem: &Yaml) -> Result<Admission> {
    let languages = problem.get("languages").words()?;
    let allows_all = languages.is_empty() || languages == ["all"];
    let included: BTreeSet<_> = files
        .within("include")
        .filter_map(|path| path.iter().nth(1))
        .collect();
    Ok(Admission {
        languages: if allows_all { None } else { Some(languages) },
        included: included
            .iter()
            .map(|name| name.to_string_lossy().into_owned())
            .collect(),
        constants: problem.get("constants").keys(),
        submissions: files.folder.join("submissions").canonicalize().ok(),
    })
}

/// golfcheck takes an answer's language from its file, and starts that file.
fn note_submission_settings(files: &PuzzleFiles, notes: &mut Vec<String>) -> Result<()> {
    let Some(submissions) = Yaml::read(files, "submissions/submissions.yaml")? else {
        return Ok(());
    };
    for key in ["language", "entrypoint"] {
        let mut patterns = submissions.keys();
        patterns.retain(|pattern| submissions.get(pattern).get(key).is_present());
        if !patterns.is_empty() {
            notes.push(format!(
                "`{key}` in submissions.yaml is not used, for {}; --lang sets a language",
                text::listing(&patterns)
            ));
        }
    }
    Ok(())
}
