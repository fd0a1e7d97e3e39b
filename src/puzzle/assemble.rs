//! Makes a puzzle of a merged description: fills in the defaults, and checks it once.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use regex::bytes::Regex;

use super::compare::{Method, Tokens};
use super::description::{CheckerSource, DescribedCase, Description, ManifestPlace};
use super::{
    Arguments, Case, Checker, Comparison, Data, Freedom, Generator, Helper, JudgingKeys,
    PastedFile, Puzzle, PuzzleLimits, Reference, Rules, Sampling, SourceRules, Tools,
};
use crate::process::{MB, OUTPUT_LIMIT};
use crate::program::{self, Form};
use crate::text;
use crate::value::{Leniency, Tolerance, Value};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);
const DEFAULT_MEMORY_LIMIT: u64 = 1024 * MB;
const TOLERANCE_FOR_PASTED_FLOATS: f64 = 1e-9;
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
        for described in self.cases {
            let case = puzzle
                .check_case(&described)
                .map_err(|error| described.blame(error))?;
            puzzle.cases.push(case);
        }
        puzzle.add_range()?;
        make_names_unique(&mut puzzle.cases);
        puzzle.ensure_complete()?;
        puzzle.note_settings(&self.judging);
        puzzle.describe_arguments_to_reference()?;
        Ok(puzzle)
    }

    /// Pasted cases and quines each take the place of some keys, which are then refused.
    fn settle_kind_of_cases(&mut self) -> Result<()> {
        let keys = &mut self.judging;
        if keys.is_quine() {
            let has_outputs = self
                .cases
                .iter()
                .any(|described| described.case.expected.is_some());
            ensure!(
                !has_outputs
                    && keys.reference.is_none()
                    && keys.checker.is_none()
                    && self.native.is_none(),
                "`quine` makes the source the only right output, but the puzzle has others; take one of the two out"
            );
            ensure!(
                keys.method.is_none() && keys.tolerance.is_none(),
                "a quine is compared exactly; take `compare` and `tolerance` out"
            );
            keys.method = Some(Method::Exact);
            if self.cases.is_empty() {
                self.cases.push(DescribedCase {
                    case: Case::new("quine".into(), Data::of(""), None),
                    written_at: None,
                });
            }
        }
        let is_unordered = keys.unordered == Some(true);
        if self.pasted.is_none() {
            ensure!(
                !is_unordered,
                "`unordered` needs results that are values, as in a .tests file, but this puzzle is made of text"
            );
            return Ok(());
        }
        ensure!(
            !is_unordered || keys.checker.is_none(),
            "the checker decides alone; take `unordered` out"
        );
        ensure!(
            keys.method.is_none() && keys.arguments.is_none(),
            "with `tests`, each answer chooses its own format; take `compare` and `arguments` out"
        );
        if let Some(described) = self
            .cases
            .iter()
            .find(|described| described.case.values.is_none())
        {
            bail!(
                "it has `tests`, and also the case `{}` as text; move that into the file of tests",
                described.case.name
            );
        }
        keys.method = Some(Method::Json);
        keys.arguments = Some(Arguments::Json);
        self.notes
            .extend(self.pasted.as_ref().map(PastedFile::summary));
        Ok(())
    }

    fn freedom(&self) -> Freedom {
        match (self.native, &self.pasted, &self.judging.checker) {
            (Some(native), _, _) => native.freedom,
            (None, None, _) => Freedom::None,
            (None, Some(_), Some(_)) => Freedom::Input,
            (None, Some(_), None) => Freedom::InputAndResult,
        }
    }

    fn leniency(&self) -> Leniency {
        let mut cases = self.pasted.iter().flat_map(|file| &file.contents.cases);
        let usual = cases
            .any(|case| case.expected.has_float())
            .then_some(TOLERANCE_FOR_PASTED_FLOATS);
        Leniency {
            tolerance: self
                .judging
                .tolerance
                .or(usual)
                .map(Tolerance::absolute_or_relative),
            pictures: self
                .pasted
                .iter()
                .flat_map(|file| &file.contents.cases)
                .any(|case| matches!(&case.expected, Value::Text(text) if text.contains(&b'\n'))),
            unordered: self.judging.unordered == Some(true),
            ..Leniency::default()
        }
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

impl DescribedCase {
    fn blame(&self, error: Error) -> Error {
        match (&self.written_at, &self.case.input) {
            (Some(ManifestPlace { file, span }), _) => file.mistake(span.clone(), error),
            (None, Data::File(path)) => anyhow!("{}: {error:#}", path.display()),
            (None, Data::Bytes(_)) => anyhow!("case `{}`: {error:#}", self.case.name),
        }
    }
}

impl Puzzle {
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
impl Puzzle {
    /// A puzzle that wants its input back, for the integers from 0 up to `count`.
    pub fn identity(count: usize) -> Puzzle {
        let described = |number: usize| {
            let text = number.to_string();
            let case = Case::new(text.clone(), Data::of(&text), Some(Data::of(&text)));
            DescribedCase {
                case,
                written_at: None,
            }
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
