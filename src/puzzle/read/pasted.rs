//! A file of test cases as they were pasted from a challenge, with its `golfcheck:` lines.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::directive;
use crate::pasted::{self, Pasted};
use crate::puzzle::description::Description;
use crate::puzzle::{Case, CaseValues, PuzzleOptions, Term};
use crate::text;
use crate::value::Value;

/// Windows may add `.txt` to a name, and hide it.
const ENDINGS: [&str; 2] = [".tests", ".tests.txt"];

/// Where a puzzle's pasted cases came from, and how they were read.
#[derive(Debug)]
pub struct PastedFile {
    pub path: PathBuf,
    pub contents: Pasted,
}

impl PastedFile {
    /// The name of the puzzle, if the file is named as one of test cases.
    pub fn puzzle_name(path: &Path) -> Option<&str> {
        let name = path.file_name()?.to_str()?;
        let lower = name.to_ascii_lowercase();
        let stem = ENDINGS
            .iter()
            .find_map(|ending| lower.strip_suffix(ending))?;
        Some(&name[..stem.len()])
    }

    /// How the file was read, in one line.
    pub fn summary(&self) -> String {
        const QUOTED_LENGTH: usize = 40;
        let Pasted {
            layout,
            cases,
            skipped,
            ..
        } = &self.contents;
        let input = text::shorten(&pasted::write_input(&cases[0].arguments), QUOTED_LENGTH);
        let expected = text::shorten(&cases[0].expected.quoted(), QUOTED_LENGTH);
        let mut summary = format!(
            "read {} as {layout}: {}, the first being {input} -> {expected}",
            self.path.display(),
            text::count(cases.len(), "case")
        );
        if !skipped.is_empty() {
            summary += &format!("; {} skipped", text::count(skipped.len(), "line"));
        }
        summary
    }
}

pub fn describe(path: &Path) -> Result<Description> {
    let bytes = text::clean(text::read_file(path, pasted::SIZE_LIMIT)?);
    describe_contents(path, &bytes)
        .with_context(|| format!("cannot read the test cases in {}", path.display()))
}

fn describe_contents(path: &Path, bytes: &[u8]) -> Result<Description> {
    let options: PuzzleOptions = directive::options(bytes)?;
    let mut description = Description {
        judging: options.keys(),
        ..Description::default()
    };
    let cases_alone = pasted::without_directives(bytes)?;
    if options.quine && pasted::is_blank(&cases_alone) {
        return Ok(description);
    }
    let contents = pasted::read(&cases_alone)?;
    let sequence: Arc<[Value]> = contents
        .cases
        .iter()
        .map(|case| case.expected.clone())
        .collect();
    for (index, case) in contents.cases.iter().enumerate() {
        let values = CaseValues {
            arguments: case.arguments.clone(),
            expected: Some(case.expected.clone()),
            term: contents.is_sequence.then(|| Term {
                sequence: sequence.clone(),
                index,
            }),
        };
        description.cases.push(Case::of_values(values).into());
    }
    description.pasted = Some(PastedFile {
        path: path.to_owned(),
        contents,
    });
    Ok(description)
}
