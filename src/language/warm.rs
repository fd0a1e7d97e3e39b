//! A row's `warm` table.

use serde::Deserialize;

use super::Template;

/// How to start an interpreter that forks once for each case.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warm {
    pub run: Template,
    pub server: String,
}
