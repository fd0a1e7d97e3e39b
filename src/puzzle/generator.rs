//! What makes random inputs.

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::builtin::Native;
use super::{Case, Helper};
use crate::process::End;
use crate::program::Invocation;

/// A program's case is named by its seed, so that `--case` can make it again.
const SEED_PREFIX: &str = "seed-";

/// A source of random cases.
#[derive(Debug)]
pub enum Generator {
    Native {
        puzzle: &'static Native,
        random: fn(&mut Rng) -> Vec<i64>,
    },
    Program(Box<Helper>),
}

impl Generator {
    pub fn helper(&self) -> Option<&Helper> {
        match self {
            Generator::Native { .. } => None,
            Generator::Program(helper) => Some(helper),
        }
    }

    pub fn generate(&self, source: &mut Rng) -> Result<Case> {
        match self {
            Generator::Native { puzzle, random } => Ok(puzzle.case(&random(source))),
            // The seed fits a signed 32-bit integer, which every language can read.
            Generator::Program(helper) => run(helper, &source.u32(..1 << 31).to_string()),
        }
    }

    /// The case that goes by this name, if the name holds a seed.
    pub fn regenerate(&self, name: &str) -> Result<Option<Case>> {
        match (self.helper(), name.strip_prefix(SEED_PREFIX)) {
            (Some(helper), Some(seed)) => run(helper, seed).map(Some),
            _ => Ok(None),
        }
    }
}

fn run(helper: &Helper, seed: &str) -> Result<Case> {
    let mut invocation = Invocation::without_input(helper.limits);
    invocation.arguments.push(seed.into());
    let execution = helper.execute(&invocation)?.execution;
    ensure!(
        execution.end == End::SUCCESS,
        helper.explain_failure(&execution.end.to_string(), &execution, "")
    );
    let mut case = Case::of(execution.stdout);
    case.name = format!("{SEED_PREFIX}{seed}");
    Ok(case)
}
