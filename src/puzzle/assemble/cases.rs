//! Gives a puzzle its cases, and makes sure that each can be judged.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Error, Result, anyhow, bail, ensure};

use crate::puzzle::compare::{Method, Tokens};
use crate::puzzle::description::{DescribedCase, ManifestPlace};
use crate::puzzle::{Case, Data, Puzzle};
use crate::text;

impl Puzzle {
    pub(super) fn add_cases(&mut self, stored: Vec<DescribedCase>) -> Result<()> {
        for described in stored {
            let case = self
                .check_case(&described)
                .map_err(|error| described.blame(error))?;
            self.cases.push(case);
        }
        self.add_range()?;
        make_names_unique(&mut self.cases);
        self.ensure_complete()
    }

    /// A stored case as it is judged, if it can be.
    fn check_case(&self, described: &DescribedCase) -> Result<Case> {
        let mut case = described.case.clone();
        if let Some(integers) = self.integers {
            let laid_out = integers.case(&integers.parse(&case.input.read()?)?);
            case.input = laid_out.input;
            case.typed_input = laid_out.typed_input;
            case.values = laid_out.values;
        }
        if case.expected.is_none() && !self.judges_any_input() {
            let output = match &case.input {
                Data::File(path) => path.with_extension("out").display().to_string(),
                Data::Bytes(_) => "an `output`".to_owned(),
            };
            bail!(
                "this case has no expected output; it needs {output}, or the puzzle a `reference` or a [checker]"
            );
        }
        if self.comparison.method == Method::Kattis && self.checker.is_none() {
            Tokens::from_kattis_arguments(&case.validator_arguments)?;
        }
        Ok(case)
    }

    fn add_range(&mut self) -> Result<()> {
        let Some(range) = self.range.clone() else {
            return Ok(());
        };
        let mut stored = HashSet::new();
        for case in &self.cases {
            stored.insert(text::without_final_newline(&case.input.read()?).to_vec());
        }
        for number in range.filter(|number| !stored.contains(number.to_string().as_bytes())) {
            let case = match self.integers {
                Some(integers) => integers.case(&[number]),
                None => self.adopt(Case::of(format!("{number}\n")))?,
            };
            self.cases.push(case);
        }
        Ok(())
    }

    fn ensure_complete(&self) -> Result<()> {
        let place = match &self.folder {
            Some(folder) => folder.display().to_string(),
            None => self.name.clone(),
        };
        ensure!(
            !self.cases.is_empty() || self.can_generate() || self.is_no_puzzle(),
            "{place} has no cases: add pairs of X.in and X.out, or [[case]] to puzzle.toml"
        );
        if self.judges_any_input() {
            return Ok(());
        }
        let fix = "name a `reference` or a [checker] in puzzle.toml";
        ensure!(
            !self.can_generate(),
            "{place}: generated inputs have no expected output; {fix}"
        );
        match self.cases.iter().find(|case| case.expected.is_none()) {
            Some(case) => bail!(
                "{place}: case `{}` has no expected output; {fix}",
                case.name
            ),
            None => Ok(()),
        }
    }
}

impl DescribedCase {
    fn blame(&self, error: Error) -> Error {
        match (&self.written_at, &self.case.input) {
            (Some(ManifestPlace { file, span }), _) => file.mistake(span.clone(), error),
            (None, Data::File(path)) => anyhow!("{}: {error:#}", path.display()),
            (None, Data::Bytes(_)) => anyhow!("case `{}`: {error:#}", self.case.name),
        }
    }
}

/// Adds a number to each name that an earlier case has, so that `--case` can pick any case.
fn make_names_unique(cases: &mut [Case]) {
    let mut taken: HashSet<String> = cases.iter().map(|case| case.name.clone()).collect();
    let mut last_numbers = BTreeMap::new();
    for case in cases {
        let number = last_numbers.entry(case.name.clone()).or_insert(0);
        *number += 1;
        if *number > 1 {
            while !taken.insert(format!("{} #{number}", case.name)) {
                *number += 1;
            }
            case.name = format!("{} #{number}", case.name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_gets_a_name_of_its_own() {
        let mut cases = ["a", "a", "a #2", "b", "a"].map(Case::of);
        make_names_unique(&mut cases);
        assert_eq!(
            cases.map(|case| case.name),
            ["a", "a #3", "a #2", "b", "a #4"]
        );
    }
}
