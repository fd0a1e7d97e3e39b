//! Which cases a puzzle has: stored, counted out, generated, or typed by the user.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
use fastrand::Rng;

use super::builtin::within;
use super::case::without_final_newline;
use super::{Case, Data, Helper, Puzzle};
use crate::text;

/// A generated case is named by its seed, so that `--case` can make it again.
const SEED_PREFIX: &str = "seed-";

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
        let mut cases = self.listed()?;
        cases.extend(self.generate(sampling)?);
        if let Some(native) = self.native {
            cases = without_repeats(cases)?;
            cases.sort_by_cached_key(|case| {
                let values = case.input.read().and_then(|input| native.parse(&input));
                values.map_or(0, |values| (native.size)(&values))
            });
        }
        if cases.is_empty() {
            bail!(
                "{} has no cases but generated ones, so --random must be above 0",
                self.name
            );
        }
        Ok(cases)
    }

    /// The stored cases, then those of the range that are not among them.
    pub fn listed(&self) -> Result<Vec<Case>> {
        let Some(range) = self.range.clone() else {
            return Ok(self.stored.clone());
        };
        let counted = range.map(|number| Case::of(format!("{number}\n")));
        without_repeats(self.stored.iter().cloned().chain(counted))
    }

    /// Whether the corpus holds every input there is.
    pub fn is_exhaustive(&self) -> bool {
        let takes_nothing = |case: &Case| case.input.read().is_ok_and(|input| input.is_empty());
        self.range.is_some() || (!self.can_generate() && self.stored.iter().all(takes_nothing))
    }

    pub fn can_generate(&self) -> bool {
        self.generator.is_some() || self.native.is_some_and(|native| native.random.is_some())
    }

    pub fn generate(&self, sampling: Sampling) -> Result<Vec<Case>> {
        let mut rng = Rng::with_seed(sampling.seed);
        let mut cases = Vec::new();
        for _ in 0..sampling.count {
            if let Some((native, random)) = self.native.and_then(|it| Some((it, it.random?))) {
                cases.push(Case::of(native.lay_out(&random(&mut rng))));
            } else if let Some(generator) = &self.generator {
                cases.push(generated(generator, &rng.u32(..1 << 31).to_string())?);
            }
        }
        Ok(cases)
    }

    /// The case for an input that the user gave. A built-in puzzle lays its integers out itself.
    pub fn case_for(&self, input: &[u8]) -> Result<Case> {
        if let Some(native) = self.native {
            return Ok(Case::of(native.lay_out(&native.parse(input)?)));
        }
        let typed = Case::of(input);
        if let Some(stored) = self
            .find_stored(|stored| without_final_newline(stored) == without_final_newline(input))?
        {
            return Ok(Case {
                expected: stored.expected,
                ..typed
            });
        }
        if let Some(range) = &self.range {
            let number = text::lossy(input).trim().parse();
            let number = number.with_context(|| format!("{} takes one integer", self.name))?;
            within("the input", number, *range.start(), *range.end())?;
        }
        if self.judges_any_input() {
            Ok(typed)
        } else {
            Err(self.no_expected_output(&typed))
        }
    }

    pub fn case_in_file(&self, path: &Path) -> Result<Case> {
        let case = self.case_for(&Data::File(path.to_owned()).read()?);
        case.with_context(|| format!("cannot use {}", path.display()))
    }

    /// The case for words on a command line, which cannot show where an input's lines end.
    pub fn case_for_words(&self, words: &[String]) -> Result<Case> {
        let line = if words.is_empty() {
            String::new()
        } else {
            words.join(" ") + "\n"
        };
        let exact =
            |stored: &[u8]| without_final_newline(stored) == without_final_newline(line.as_bytes());
        let alike = |stored: &[u8]| {
            text::lossy(stored)
                .split_whitespace()
                .eq(line.split_whitespace())
        };
        match self
            .find_stored(exact)?
            .map_or_else(|| self.find_stored(alike), |case| Ok(Some(case)))?
        {
            Some(stored) => Ok(Case {
                name: Case::of(line).name,
                ..stored
            }),
            None => self.case_for(line.as_bytes()),
        }
    }

    /// By its name, which may leave out folders and keep the `.in`.
    pub fn case_named(&self, typed: &str) -> Result<Case> {
        if let (Some(generator), Some(seed)) = (&self.generator, typed.strip_prefix(SEED_PREFIX)) {
            return generated(generator, seed);
        }
        let cases = self.listed()?;
        let (bare, tail) = (
            typed.strip_suffix(".in").unwrap_or(typed),
            format!("/{typed}"),
        );
        let tail = tail.strip_suffix(".in").unwrap_or(&tail);
        if let Some(case) = cases.iter().find(|case| case.name == bare) {
            return Ok(case.clone());
        }
        match &cases
            .iter()
            .filter(|case| case.name.ends_with(tail))
            .collect::<Vec<_>>()[..]
        {
            [case] => Ok((*case).clone()),
            [a, b, ..] => bail!("`{typed}` could be the case `{}` or `{}`", a.name, b.name),
            [] => {
                let hint = text::suggestion(typed, cases.iter().map(|case| case.name.as_str()));
                bail!("{} has no case named `{typed}`{hint}", self.name)
            }
        }
    }

    fn find_stored(&self, fits: impl Fn(&[u8]) -> bool) -> Result<Option<Case>> {
        for case in &self.stored {
            if fits(&case.input.read()?) {
                return Ok(Some(case.clone()));
            }
        }
        Ok(None)
    }

    /// Adds stored cases. Those of a built-in puzzle are checked against its range and laid out.
    pub(super) fn store(&mut self, mut case: Case) -> Result<()> {
        if let Some(native) = self.native {
            let values = native
                .parse(&case.input.read()?)
                .with_context(|| match &case.input {
                    Data::File(path) => path.display().to_string(),
                    Data::Bytes(_) => format!("case `{}`", case.name),
                })?;
            case.input = Data::of(native.lay_out(&values));
        }
        self.stored.push(case);
        Ok(())
    }
}

fn generated(generator: &Helper, seed: &str) -> Result<Case> {
    let input = generator.output(b"", &[], &[seed.into()])?;
    Ok(Case {
        name: format!("{SEED_PREFIX}{seed}"),
        ..Case::of(input)
    })
}

fn without_repeats(cases: impl IntoIterator<Item = Case>) -> Result<Vec<Case>> {
    let (mut seen, mut kept) = (HashSet::new(), Vec::new());
    for case in cases {
        if seen.insert(without_final_newline(&case.input.read()?).to_vec()) {
            kept.push(case);
        }
    }
    Ok(kept)
}
