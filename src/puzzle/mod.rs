//! A puzzle is its cases, and a check from a case and an output to faults.
//!
//! Each source of a puzzle is [`read`] into a description. The descriptions are merged and checked
//! once, which gives a [`Puzzle`]. Built-in puzzles and users' folders are the same type.

mod admission;
mod arguments;
mod assemble;
mod builtin;
mod case;
mod catalog;
mod checker;
mod compare;
mod corpus;
mod description;
mod fault;
mod generator;
mod helper;
mod lookup;
mod options;
mod output;
mod read;
mod reference;
mod rules;
mod source_rules;
mod values;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use crate::value::Leniency;
use admission::Admission;
pub use arguments::{Arguments, Currying};
use builtin::Native;
pub use case::{Case, CaseValues, Data, Term};
pub use catalog::{Catalog, Entry};
use checker::Checker;
pub use checker::CheckerFailed;
use compare::Comparison;
pub use corpus::Sampling;
pub use description::JudgingKeys;
pub use fault::{DiffRow, Fault, Mark, Picture, Side};
use generator::Generator;
use helper::Helper;
pub use helper::Tools;
pub use options::{OutputOptions, PuzzleOptions};
pub use output::{Output, RETURN_RULE};
pub use read::PastedFile;
use reference::Reference;
pub use rules::{Freedom, PuzzleLimits, Rules};
use source_rules::SourceRules;

/// A puzzle that is complete: it has cases, and can judge an output for each of them.
#[derive(Debug)]
pub struct Puzzle {
    pub name: String,
    pub aliases: Vec<String>,
    pub statement: Option<String>,
    /// The user's folder, if any.
    pub folder: Option<PathBuf>,
    pub rules: Rules,
    pub limits: PuzzleLimits,
    pub freedom: Freedom,
    /// How a result is held against an expected value.
    pub leniency: Leniency,
    pub source_rules: SourceRules,
    pub pasted: Option<PastedFile>,
    pub arguments: Arguments,
    pub admission: Admission,
    /// The best published score for each language.
    pub records: BTreeMap<String, usize>,
    /// What the user should know of its settings.
    pub notes: Vec<String>,
    comparison: Comparison,
    /// The stored cases, and then those of the range that are not among them.
    cases: Vec<Case>,
    range: Option<RangeInclusive<i64>>,
    /// Where every input is a few integers: their names, bounds and layout.
    integers: Option<&'static Native>,
    /// The validator's arguments for an input that is not stored.
    validator_arguments: Vec<String>,
    checker: Option<Checker>,
    reference: Option<Reference>,
    generator: Option<Generator>,
    is_prepared: AtomicBool,
}

impl Puzzle {
    /// No faults means that `output` is right. An error is never the output's fault.
    pub fn check(&self, case: &Case, output: Output) -> Result<Vec<Fault>> {
        ensure!(
            !self.source_rules.quine,
            "a quine's output cannot be judged without its source; use `golfcheck run`"
        );
        self.check_with_source(case, output, b"")
    }

    /// A checker may read the `source` that gave the output, and a quine's output is held against it.
    pub fn check_with_source(
        &self,
        case: &Case,
        output: Output,
        source: &[u8],
    ) -> Result<Vec<Fault>> {
        self.find_faults(case, output, source)
            .with_context(|| format!("cannot judge case `{}`", case.name))
    }

    fn find_faults(&self, case: &Case, output: Output, source: &[u8]) -> Result<Vec<Fault>> {
        if self.source_rules.quine {
            return Ok(self.check_quine(output, source)?.into_iter().collect());
        }
        if let Some(checker) = &self.checker {
            let printed = match self.as_printed(output) {
                Ok(printed) => printed,
                Err(fault) => return Ok(vec![fault]),
            };
            return checker.check(case, &printed, source, || self.expected(case));
        }
        if let Some(expected) = case
            .values
            .as_ref()
            .and_then(|values| values.expected.as_ref())
        {
            return Ok(output
                .check_value(expected, self.leniency)
                .into_iter()
                .collect());
        }
        let expected = self
            .expected(case)?
            .ok_or_else(|| self.no_expected_output(case))?;
        let fault = self
            .comparison
            .check(&expected, output, &case.validator_arguments)?;
        Ok(fault.into_iter().collect())
    }

    /// Printing may add one newline to the source.
    fn check_quine(&self, output: Output, source: &[u8]) -> Result<Option<Fault>> {
        if source.is_empty() {
            return Ok(Some(Fault::new("quine", "an empty source is no quine")));
        }
        let printed = match self.as_printed(output) {
            Ok(printed) => printed,
            Err(fault) => return Ok(Some(fault)),
        };
        if *printed == *source {
            return Ok(None);
        }
        let printed = Output::Printed(crate::text::without_final_newline(&printed));
        let fault = self.comparison.check(source, printed, &[])?;
        Ok(fault.map(|fault| Fault {
            rule: "quine",
            message: format!("the output is not the source: {}", fault.message),
            ..fault
        }))
    }

    /// The text that an output stands for, or the fault of a returned value that stands for none.
    pub fn as_printed<'a>(&self, output: Output<'a>) -> Result<Cow<'a, [u8]>, Fault> {
        match output {
            Output::Returned(value) if self.pasted.is_some() || self.is_no_puzzle() => {
                Ok(output::as_text_or_json(value))
            }
            _ => self.comparison.as_printed(output),
        }
    }

    /// A right output, where the puzzle knows one.
    pub fn expected<'a>(&self, case: &'a Case) -> Result<Option<Cow<'a, [u8]>>> {
        match (&case.expected, &self.reference) {
            (Some(stored), _) => stored.read().map(Some),
            (None, Some(reference)) => Ok(Some(self.solve(reference, case)?.into())),
            (None, None) => Ok(None),
        }
    }

    fn solve(&self, reference: &Reference, case: &Case) -> Result<Vec<u8>> {
        reference
            .solve(case, self.arguments, self.comparison)
            .with_context(|| format!("cannot solve case `{}`", case.name))
    }

    pub fn no_expected_output(&self, case: &Case) -> Error {
        anyhow!(
            "{} has no expected output for the input `{}`; add it as a case, or name a \
             `reference` in puzzle.toml",
            self.name,
            case.name
        )
    }

    /// Builds the checker and tries the reference, so that a broken one is found before any verdict.
    pub fn prepare(&self) -> Result<()> {
        if self.is_prepared.load(SeqCst) {
            return Ok(());
        }
        if let Some(helper) = self.checker.as_ref().and_then(Checker::helper) {
            helper.program()?;
        }
        if let Some(reference) = &self.reference {
            self.ensure_agrees_with_stored_cases(reference)?;
            self.ensure_prints_something(reference)?;
        }
        self.is_prepared.store(true, SeqCst);
        Ok(())
    }

    fn ensure_agrees_with_stored_cases(&self, reference: &Reference) -> Result<()> {
        let source = reference
            .helper()
            .map(Helper::source)
            .transpose()?
            .unwrap_or_default();
        for case in self.cases.iter().filter(|case| case.expected.is_some()) {
            let output = self.solve(reference, case)?;
            if let Some(fault) = self
                .check_with_source(case, Output::Printed(&output), &source)?
                .first()
            {
                bail!(
                    "the reference of {} contradicts its stored case `{}`: {}; mend one of them",
                    self.name,
                    case.name,
                    fault.message
                );
            }
        }
        Ok(())
    }

    /// A function that is run as a program prints nothing, which would make every output empty.
    fn ensure_prints_something(&self, reference: &Reference) -> Result<()> {
        let Some(helper) = reference.helper() else {
            return Ok(());
        };
        if !helper.may_be_unmarked_function()? {
            return Ok(());
        }
        let generated = self.generate(Sampling {
            count: 1,
            ..Sampling::default()
        })?;
        for case in self.cases.iter().chain(&generated) {
            if !self.solve(reference, case)?.is_empty() {
                return Ok(());
            }
        }
        bail!(
            "the reference {} prints nothing for any case; if it is a function, put `.fn.` in its name",
            helper.path.display()
        )
    }

    /// Whether `path` is this puzzle's checker, reference or generator.
    pub fn is_helper(&self, path: &Path) -> bool {
        let helpers = [
            self.checker.as_ref().and_then(Checker::helper),
            self.reference.as_ref().and_then(Reference::helper),
            self.generator.as_ref().and_then(Generator::helper),
        ];
        let is_at_path =
            |helper: &Helper| path.canonicalize().is_ok_and(|path| path == helper.path);
        helpers.into_iter().flatten().any(is_at_path)
    }

    /// The name of the input, where that is one named integer.
    pub fn sole_parameter(&self) -> Option<&'static str> {
        match self.integers?.parameters {
            [name] => Some(name),
            _ => None,
        }
    }

    /// Whether an output can be judged for an input that has none stored.
    pub fn judges_any_input(&self) -> bool {
        self.checker.is_some() || self.reference.is_some() || self.source_rules.quine
    }

    pub fn can_judge(&self, case: &Case) -> bool {
        case.expected.is_some() || self.judges_any_input()
    }

    /// Whether this only stands in, for an answer that is run without a puzzle.
    pub fn is_no_puzzle(&self) -> bool {
        self.name.is_empty()
    }
}
