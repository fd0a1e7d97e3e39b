//! The harnesses of languages whose source must be read before it can be built.

mod java;
mod rust;

use super::Harness;
use crate::language::Adapter;

pub(super) fn harness_of(adapter: Adapter) -> &'static dyn Harness {
    match adapter {
        Adapter::Java => &java::Java,
        Adapter::Rust => &rust::Rust,
    }
}
