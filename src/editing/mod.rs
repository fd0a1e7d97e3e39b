//! Reads and edits sources.

pub mod code;
pub mod edit;
pub mod matcher;

use crate::shrink::rewrites::LanguageRules;
use code::Code;
