//! The case that a user means by an input or a name.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::builtin::within;
use super::{Case, CaseValues, Data, Puzzle};
use crate::text::{self, without_final_newline};

impl Puzzle {
    /// The case for an input that was typed, and so may lack the final newline of the stored ones.
    pub fn case_for_typed(&self, typed: &[u8]) -> Result<Case> {
        let mut input = typed.to_vec();
        if !input.is_empty() && !input.ends_with(b"\n") && self.inputs_end_in_newline()? {
            input.push(b'\n');
        }
        self.case_for(&input)
    }

    pub fn case_in_file(&self, path: &Path) -> Result<Case> {
        let file = Data::File(path.to_owned());
        self.case_for(&file.read()?)
            .with_context(|| format!("cannot use {}", path.display()))
    }

    /// The case for words on a command line, which cannot show where an input's lines end.
    pub fn case_for_words(&self, words: &[String]) -> Result<Case> {
        let line = words.join(" ");
        if self.pasted.is_none() && self.find_stored(line.as_bytes())?.is_none() {
            let has_these_words = |input: &[u8]| {
                text::lossy(input)
                    .split_whitespace()
                    .eq(line.split_whitespace())
            };
            if let Some(stored) = self.find_case(has_these_words)? {
                return Ok(named_by_input(stored, line.as_bytes()));
            }
        }
        self.case_for_typed(line.as_bytes())
    }

    /// By its name, which may leave out folders and keep the `.in`.
    pub fn case_named(&self, typed: &str) -> Result<Case> {
        let bare = typed.strip_suffix(".in").unwrap_or(typed);
        let named = |name| self.cases.iter().find(|case| case.name == name);
        if let Some(case) = named(typed).or_else(|| named(bare)) {
            return self.solved(case.clone());
        }
        if let Some(generator) = &self.generator
            && let Some(case) = generator.regenerate(typed)?
        {
            return self.solved(self.adopt(case)?);
        }
        let ending = format!("/{bare}");
        let in_folders: Vec<&Case> = self
            .cases
            .iter()
            .filter(|case| case.name.ends_with(&ending))
            .collect();
        match in_folders[..] {
            [case] => Ok(case.clone()),
            [first, second, ..] => bail!(
                "`{typed}` could be the case `{}` or `{}`",
                first.name,
                second.name
            ),
            [] => {
                let hint =
                    text::suggestion(typed, self.cases.iter().map(|case| case.name.as_str()));
                bail!("{} has no case named `{typed}`{hint}", self.name)
            }
        }
    }

    fn case_for(&self, input: &[u8]) -> Result<Case> {
        if let Some(integers) = self.integers {
            return Ok(integers.case(&integers.parse(input)?));
        }
        if self.pasted.is_some() {
            return self.case_for_values(self.read_arguments(input)?);
        }
        if let Some(stored) = self.find_stored(input)? {
            return Ok(named_by_input(stored, input));
        }
        if let Some(range) = &self.range {
            let number = text::lossy(input).trim().parse();
            let number = number.with_context(|| format!("{} takes one integer", self.name))?;
            within("the input", number, *range.start(), *range.end())?;
        }
        let mut case = self.adopt(Case::of(input))?;
        if self.is_no_puzzle() {
            // Nothing says what a function's arguments are, so they are read as in a pasted case.
            case.values = self
                .read_arguments(input)
                .ok()
                .map(CaseValues::of_input)
                .map(Arc::new);
        }
        Ok(case)
    }

    fn solved(&self, mut case: Case) -> Result<Case> {
        self.add_expected_value(&mut case)?;
        Ok(case)
    }

    /// The case with this very input, or else with one that differs only in its final newline.
    fn find_stored(&self, wanted: &[u8]) -> Result<Option<&Case>> {
        match self.find_case(|input| input == wanted)? {
            Some(case) => Ok(Some(case)),
            None => self
                .find_case(|input| without_final_newline(input) == without_final_newline(wanted)),
        }
    }

    fn find_case(&self, fits: impl Fn(&[u8]) -> bool) -> Result<Option<&Case>> {
        for case in &self.cases {
            if fits(&case.input.read()?) {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// True unless there are stored inputs, and none of them does.
    fn inputs_end_in_newline(&self) -> Result<bool> {
        Ok(self.cases.is_empty() || self.find_case(|input| input.ends_with(b"\n"))?.is_some())
    }
}

fn named_by_input(stored: &Case, input: &[u8]) -> Case {
    Case {
        name: Case::of(input).name,
        ..stored.clone()
    }
}
