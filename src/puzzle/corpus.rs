//! The cases that an answer is judged on: stored, counted out from a range, or generated.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use super::{Case, CaseValues, Data, Puzzle};
use crate::text;

/// How cases are generated, for a puzzle that can.
#[derive(Debug, Clone, Copy)]
pub struct Sampling {
    pub seed: u64,
    pub count: usize,
}

impl Default for Sampling {
    fn default() -> Sampling {
        Sampling { seed: 1, count: 30 }
    }
}

impl Puzzle {
    /// Every case that an answer is judged on, in order.
    pub fn corpus(&self, sampling: Sampling) -> Result<Vec<Case>> {
        let mut cases = self.cases.clone();
        cases.extend(self.generate(sampling)?);
        for case in &mut cases {
            self.add_expected_value(case)?;
        }
        if let Some(integers) = self.integers {
            let mut seen = HashSet::new();
            cases.retain(|case| seen.insert(case.typed_input.clone()));
            // Small cases come first, so that the first failure is one that a person can read.
            cases.sort_by_cached_key(|case| {
                let values = case.input.read().and_then(|input| integers.parse(&input));
                values.map_or(0, |values| (integers.size)(&values))
            });
        }
        ensure!(
            !cases.is_empty(),
            "{} has no cases but generated ones, so --random must be above 0",
            self.name
        );
        Ok(cases)
    }

    /// The stored cases, and then those of the range that are not among them.
    pub fn listed_cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn range(&self) -> Option<&RangeInclusive<i64>> {
        self.range.as_ref()
    }

    /// The listed cases that were written down, and not counted out from the range.
    pub fn stored_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| !self.is_of_range(case))
    }

    pub fn cases_of_range(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| self.is_of_range(case))
    }

    fn is_of_range(&self, case: &Case) -> bool {
        let (Some(range), None, Ok(input)) = (&self.range, &case.expected, case.input.read())
        else {
            return false;
        };
        let number = text::lossy(&input).trim().parse();
        number.is_ok_and(|number| range.contains(&number))
    }

    /// Valid inputs that are smaller than `case`. `None` unless the puzzle is built in.
    pub fn smaller_built_in_cases(&self, case: &Case) -> Option<Vec<Case>> {
        let integers = self.integers?;
        let values = integers.parse(&case.input.read().ok()?).ok()?;
        let smaller = integers.smaller(&values);
        Some(smaller.iter().map(|values| integers.case(values)).collect())
    }

    /// The case with the reference's output, where there is a reference and no output is stored.
    pub fn with_expected(&self, mut case: Case) -> Result<Case> {
        self.add_expected_value(&mut case)?;
        if case.expected.is_none() {
            let expected = self.expected(&case)?.map(Data::of);
            case.expected = expected;
        }
        Ok(case)
    }

    /// Whether the corpus holds every input there is.
    pub fn is_exhaustive(&self) -> bool {
        let takes_nothing = |case: &Case| {
            case.arguments.is_empty() && case.input.read().is_ok_and(|input| input.is_empty())
        };
        self.range.is_some() || (!self.can_generate() && self.cases.iter().all(takes_nothing))
    }

    pub fn can_generate(&self) -> bool {
        self.generator.is_some()
    }

    pub fn generate(&self, sampling: Sampling) -> Result<Vec<Case>> {
        let Some(generator) = &self.generator else {
            return Ok(Vec::new());
        };
        let mut source = Rng::with_seed(sampling.seed);
        let mut cases = Vec::new();
        for _ in 0..sampling.count {
            cases.push(self.adopt(generator.generate(&mut source)?)?);
        }
        Ok(cases)
    }

    /// Gives a case that is not stored the settings of the whole puzzle.
    pub(super) fn adopt(&self, mut case: Case) -> Result<Case> {
        if self.pasted.is_some() {
            let arguments = self
                .read_arguments(&case.input.read()?)
                .with_context(|| format!("cannot use the input `{}`", case.name))?;
            case = Case {
                name: case.name,
                ..Case::of_values(CaseValues::of_input(arguments))
            };
        }
        case.validator_arguments = self.validator_arguments.clone();
        Ok(case)
    }
}
