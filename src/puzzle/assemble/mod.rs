//! Makes a puzzle of a merged description: fills in the defaults, and checks it once.

mod cases;
mod kind;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use regex::bytes::Regex;

use super::compare::Method;
use super::description::{CheckerSource, Description};
use super::{
    Arguments, Checker, Comparison, Generator, Helper, JudgingKeys, Puzzle, PuzzleLimits,
    Reference, Rules, Sampling, SourceRules, Tools,
};
use crate::process::{MB, OUTPUT_LIMIT};
use crate::program::{self, Form};
use crate::text;
use crate::value::Tolerance;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);
const DEFAULT_MEMORY_LIMIT: u64 = 1024 * MB;
/// A helper gets this much time, or this many times the puzzle's limit if that is more.
const LEAST_HELPER_TIME: Duration = Duration::from_secs(10);
const HELPER_TIME_FACTOR: u32 = 2;

impl JudgingKeys {
    fn limits(&self) -> PuzzleLimits {
        PuzzleLimits {
            time: self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory: self.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT),
            output: self.output_limit.unwrap_or(OUTPUT_LIMIT),
            source: self.source_limit,
        }
    }

    /// A tolerance needs numbers to apply to, so it turns a comparison of lines into one of tokens.
    fn comparison(&self) -> Comparison {
        let mut method = self.method.unwrap_or(Method::Lines);
        if self.tolerance.is_some() && matches!(method, Method::Lines | Method::Exact) {
            method = Method::Tokens;
        }
        Comparison {
            method,
            tolerance: self.tolerance.map(Tolerance::absolute_or_relative),
        }
    }

    fn source_rules(&self) -> Result<SourceRules> {
        let patterns = self.forbid.iter().map(|pattern| Regex::new(pattern));
        Ok(SourceRules {
            entry: self.entry.clone(),
            forbidden: patterns.collect::<Result<_, _>>()?,
            quine: self.is_quine(),
        })
    }

    fn helper(&self, role: &'static str, path: &Path, tools: &Tools) -> Result<Box<Helper>> {
        let usual_time = LEAST_HELPER_TIME.max(self.limits().time * HELPER_TIME_FACTOR);
        let time = usual_time.max(self.helper_time_limit.unwrap_or_default());
        let helper = Helper::new(role, path, time, tools)?;
        ensure!(
            role == "reference" || helper.form == Form::Program,
            "the {role} {} has `.fn.` in its name, but must be a full program",
            path.display()
        );
        Ok(Box::new(helper))
    }
}

impl Description {
    /// Checks that the description is complete and consistent.
    pub fn into_puzzle(
        mut self,
        name: &str,
        folder: Option<PathBuf>,
        tools: &Tools,
    ) -> Result<Puzzle> {
        self.settle_kind_of_cases()
            .with_context(|| format!("cannot use the puzzle {name}"))?;
        let keys = &self.judging;
        let mut puzzle = Puzzle {
            freedom: self.freedom(),
            leniency: self.leniency(),
            source_rules: keys.source_rules()?,
            name: name.to_owned(),
            folder,
            rules: keys.rules.unwrap_or(Rules::Golf),
            limits: keys.limits(),
            arguments: keys.arguments.unwrap_or(Arguments::Integers),
            comparison: keys.comparison(),
            range: keys.range.clone(),
            checker: self.checker(tools)?,
            reference: self.reference(tools)?,
            generator: self.generator(tools)?,
            cases: Vec::new(),
            integers: self.native,
            pasted: self.pasted,
            aliases: self.aliases,
            statement: self.statement,
            records: self.records,
            admission: self.admission.unwrap_or_default(),
            validator_arguments: self.validator_arguments,
            notes: self.notes,
            is_prepared: AtomicBool::new(false),
        };
        puzzle.add_cases(self.cases)?;
        puzzle.note_settings(&self.judging);
        puzzle.describe_arguments_to_reference()?;
        Ok(puzzle)
    }

    fn checker(&self, tools: &Tools) -> Result<Option<Checker>> {
        match &self.judging.checker {
            Some(CheckerSource::Program { path, protocol }) => {
                let helper = self.judging.helper("checker", path, tools)?;
                Ok(Some(Checker::Program {
                    helper,
                    protocol: *protocol,
                }))
            }
            Some(CheckerSource::Unusable(reason)) => {
                bail!("{reason}; name a [checker] in puzzle.toml")
            }
            None => Ok(self.native.and_then(|puzzle| {
                Some(Checker::Native {
                    puzzle,
                    check: puzzle.check?,
                })
            })),
        }
    }

    fn reference(&self, tools: &Tools) -> Result<Option<Reference>> {
        match &self.judging.reference {
            Some(path) => Ok(Some(Reference::Program(self.judging.helper(
                "reference",
                path,
                tools,
            )?))),
            None => Ok(self.native.map(Reference::Native)),
        }
    }

    fn generator(&self, tools: &Tools) -> Result<Option<Generator>> {
        match &self.judging.generator {
            Some(path) => Ok(Some(Generator::Program(self.judging.helper(
                "generator",
                path,
                tools,
            )?))),
            None => Ok(self.native.and_then(|puzzle| {
                Some(Generator::Native {
                    puzzle,
                    random: puzzle.random?,
                })
            })),
        }
    }
}

impl Puzzle {
    /// Points out the settings that do not do what they seem to.
    fn note_settings(&mut self, keys: &JudgingKeys) {
        let name = &self.name;
        if self.checker.is_some() {
            if keys.tolerance.is_some() {
                self.notes.push(format!(
                    "{name} has a checker, which decides alone: the tolerance is not used"
                ));
            } else if matches!(keys.method, Some(Method::Exact | Method::Tokens)) {
                self.notes.push(format!(
                    "{name} has a checker, which decides alone: `compare` is not used"
                ));
            }
        } else if let Some(bound) = keys.tolerance.filter(|bound| *bound >= 1.0) {
            self.notes.push(format!(
                "the tolerance of {name} is {bound}, so even 0 passes for every number; a small one is written as 1e-6"
            ));
        }
        if keys.method == Some(Method::Kattis) && keys.time_limit.is_none() {
            self.notes.push(format!(
                "{name} states no time limit, so it gets {}; --time-limit sets another",
                text::seconds(self.limits.time)
            ));
        }
    }

    fn describe_arguments_to_reference(&mut self) -> Result<()> {
        if let Some(Reference::Program(helper)) = &self.reference
            && program::needs_shapes(&helper.language, helper.form)
        {
            let cases = self.corpus(Sampling::default())?;
            let shapes = self
                .arguments
                .shapes(cases.iter())
                .context("cannot call the reference")?;
            if let Some(Reference::Program(helper)) = &mut self.reference {
                helper.shapes = shapes;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
impl Puzzle {
    /// A puzzle that wants its input back, for the integers from 0 up to `count`.
    pub fn identity(count: usize) -> Puzzle {
        use super::description::DescribedCase;
        use super::{Case, Data};

        let described = |number: usize| {
            let text = number.to_string();
            let case = Case::new(text.clone(), Data::of(&text), Some(Data::of(&text)));
            DescribedCase::from(case)
        };
        let description = Description {
            cases: (0..count).map(described).collect(),
            ..Description::default()
        };
        let tools = Tools {
            languages: std::sync::Arc::new(crate::language::Languages::built_in()),
            confined: false,
        };
        description.into_puzzle("identity", None, &tools).unwrap()
    }
}
