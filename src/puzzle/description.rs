//! What one source says of a puzzle. Descriptions are merged, and then checked once.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::builtin::Native;
use super::checker::Protocol;
use super::compare::Method;
use super::{Admission, Arguments, Case, PastedFile, Rules};
use crate::settings_file::SettingsFile;

/// A puzzle as one source tells it: `puzzle.toml`, a Kattis package, pasted cases or plain files.
#[derive(Default)]
pub struct Description {
    pub aliases: Vec<String>,
    pub statement: Option<String>,
    pub records: BTreeMap<String, usize>,
    pub cases: Vec<DescribedCase>,
    pub pasted: Option<PastedFile>,
    pub judging: JudgingKeys,
    /// The code of a built-in puzzle.
    pub native: Option<&'static Native>,
    pub admission: Option<Admission>,
    pub validator_arguments: Vec<String>,
    pub notes: Vec<String>,
}

/// All that decides a verdict, apart from the cases. A source that does not say leaves `None`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct JudgingKeys {
    pub(super) rules: Option<Rules>,
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit: Option<u64>,
    pub(super) output_limit: Option<u64>,
    pub(super) source_limit: Option<u64>,
    pub(super) helper_time_limit: Option<Duration>,
    pub(super) method: Option<Method>,
    pub(super) tolerance: Option<f64>,
    pub(super) unordered: Option<bool>,
    pub(super) entry: Option<String>,
    /// Each source's patterns add to the others'.
    pub(super) forbid: Vec<String>,
    pub(super) quine: Option<bool>,
    pub(super) arguments: Option<Arguments>,
    pub(super) range: Option<RangeInclusive<i64>>,
    pub(super) reference: Option<PathBuf>,
    pub(super) generator: Option<PathBuf>,
    pub(super) checker: Option<CheckerSource>,
}

/// The checker that a source asks for.
#[derive(Debug, Clone, PartialEq)]
pub enum CheckerSource {
    Program {
        path: PathBuf,
        protocol: Protocol,
    },
    /// With the reason. It is an error unless a later source names another checker.
    Unusable(String),
}

/// A case, and where it was written if that was in a `puzzle.toml`.
pub struct DescribedCase {
    pub case: Case,
    pub written_at: Option<ManifestPlace>,
}

/// A place in a `puzzle.toml`, for a message.
pub struct ManifestPlace {
    pub file: Arc<SettingsFile>,
    pub span: Range<usize>,
}

impl From<Case> for DescribedCase {
    fn from(case: Case) -> DescribedCase {
        DescribedCase {
            case,
            written_at: None,
        }
    }
}

impl JudgingKeys {
    pub fn is_quine(&self) -> bool {
        self.quine == Some(true)
    }

    /// These keys, and those of `earlier` where these do not say.
    pub(super) fn or(self, earlier: JudgingKeys) -> JudgingKeys {
        JudgingKeys {
            rules: self.rules.or(earlier.rules),
            time_limit: self.time_limit.or(earlier.time_limit),
            memory_limit: self.memory_limit.or(earlier.memory_limit),
            output_limit: self.output_limit.or(earlier.output_limit),
            source_limit: self.source_limit.or(earlier.source_limit),
            helper_time_limit: self.helper_time_limit.or(earlier.helper_time_limit),
            method: self.method.or(earlier.method),
            tolerance: self.tolerance.or(earlier.tolerance),
            unordered: self.unordered.or(earlier.unordered),
            entry: self.entry.or(earlier.entry),
            forbid: [earlier.forbid, self.forbid].concat(),
            quine: self.quine.or(earlier.quine),
            arguments: self.arguments.or(earlier.arguments),
            range: self.range.or(earlier.range),
            reference: self.reference.or(earlier.reference),
            generator: self.generator.or(earlier.generator),
            checker: self.checker.or(earlier.checker),
        }
    }
}

impl Description {
    /// Adds what a later source says. Its cases come after these, and its keys win.
    pub fn merge(&mut self, later: Description) {
        self.aliases.extend(later.aliases);
        self.statement = self.statement.take().or(later.statement);
        self.records.extend(later.records);
        self.cases.extend(later.cases);
        self.pasted = self.pasted.take().or(later.pasted);
        self.judging = later.judging.or(self.judging.clone());
        self.native = self.native.or(later.native);
        self.admission = self.admission.take().or(later.admission);
        self.validator_arguments.extend(later.validator_arguments);
        self.notes.extend(later.notes);
    }
}
