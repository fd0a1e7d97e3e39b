//! Says whether a candidate source passes.

pub mod probes;
pub mod verification;

use crate::shrink::{ShrinkEvent, Shrinker};
