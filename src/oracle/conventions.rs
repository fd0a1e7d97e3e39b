//! The other conventions that the quick check tries on a candidate.

use std::sync::Arc;

use anyhow::Result;

use super::Candidate;
use crate::answer::Answer;
use crate::convention::{self, Convention, Reading};
use crate::judge::QuickCheck;
use crate::program::Form;

/// Each try of a program is a process, so it gets only the plainest ways to take its input.
const MOST_FOR_PROGRAM: usize = 8;
const MOST_FOR_FUNCTION: usize = 32;

/// Conventions that differ only in how they read a result, the strictest first.
pub type Family = Vec<Arc<Convention>>;

/// The readings that a candidate may change to.
pub fn readings(original: &Answer) -> Vec<Reading> {
    let mut readings = convention::readings(original, original.puzzle.listed_cases());
    // An answer that comes to lean on a crash or on two odd values has hardly kept its meaning.
    readings.retain(|reading| matches!(reading, Reading::Value | Reading::Truthy { .. }));
    readings
}

pub fn with_other_readings(own: &Arc<Convention>, readings: &[Reading]) -> Family {
    let mut family = vec![own.clone()];
    for reading in readings.iter().filter(|reading| **reading != own.reading) {
        family.push(Arc::new(Convention {
            reading: reading.clone(),
            ..Convention::clone(own)
        }));
    }
    family
}

/// The conventions of the form that the candidate seems to have, the plainest first. None of them
/// needs a build of its own, unless the form has changed.
pub fn alternatives(
    original: &Answer,
    candidate: &Candidate,
    readings: &[Reading],
    quick_check: &QuickCheck,
) -> Result<Vec<Family>> {
    let version = original.with_code(&candidate.source);
    let cases = version.puzzle.listed_cases();
    let all = convention::candidates(&version, cases);
    let form = all[0].form;
    let model = if form == candidate.convention.form {
        Convention::clone(&candidate.convention)
    } else {
        all[0].clone()
    };
    let most = match form {
        Form::Program => MOST_FOR_PROGRAM,
        Form::Function => MOST_FOR_FUNCTION,
    };
    let mut families = Vec::new();
    for convention in all {
        if families.len() < most
            && convention.form == form
            && quick_check.shares_build(&model, &convention)?
        {
            families.push(family_of(&convention, readings));
        }
    }
    Ok(families)
}

fn family_of(convention: &Convention, readings: &[Reading]) -> Family {
    let mut family = Family::new();
    for reading in readings {
        for prints in [false, true] {
            if !prints || convention.form == Form::Function {
                family.push(Arc::new(Convention {
                    reading: reading.clone(),
                    prints,
                    ..convention.clone()
                }));
            }
        }
    }
    family
}
