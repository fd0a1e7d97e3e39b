//! Finds the shortest expression for a table of integers.
//!
//! `library` keeps all short expressions, and `descent` builds each longer length from them.
//! `lookup` and `conditional` offer formulas of two special shapes, which the search must then beat.

mod bounds;
mod conditional;
mod descent;
mod expression;
mod grammar;
mod library;
mod lookup;
mod operation;
mod table;

use std::collections::BTreeSet;

use regex::Regex;

use crate::process::{Cancelled, ShouldStop};
pub use grammar::Grammar;
use library::Library;
pub use table::{MOST_VARIABLES, Row, Table};

/// The library stays this much shorter than the length that is searched. A longer one would cost
/// more to fill than it saves.
const LIBRARY_LAG: usize = 5;
/// A library with fewer expressions than this fills quickly, so it keeps one length closer.
const SMALL_LIBRARY: usize = 200_000;
/// The index of a lookup has at most this length.
const LONGEST_INDEX: usize = 7;
/// No search gets this far, unless a table leaves few expressions that differ.
pub const LONGEST_FORMULA: usize = 60;

/// A search, before it has started.
pub struct Search<'a> {
    pub grammar: &'a Grammar,
    pub table: &'a Table,
    /// One for each input.
    pub names: &'a [String],
    /// The search ends after this length. A lookup or a conditional may be longer.
    pub longest: usize,
    pub jobs: usize,
    pub stop: ShouldStop<'a>,
}

/// What a search came to.
pub struct Findings {
    /// The shortest formulas, which all have one length.
    pub formulas: BTreeSet<String>,
    /// Every length up to this one has been searched whole.
    pub exhausted: usize,
    misread: Option<Regex>,
}

impl Search<'_> {
    /// Goes on until nothing shorter can be found, or until it is stopped.
    pub fn run(&self) -> Findings {
        let misread = self
            .grammar
            .misread
            .as_ref()
            .map(|pattern| Regex::new(pattern).expect("the pattern is valid"));
        let mut findings = Findings {
            formulas: BTreeSet::new(),
            exhausted: 0,
            misread,
        };
        if self.deepen(&mut findings).is_err() {
            tracing::debug!("stop in length {}", findings.exhausted + 1);
        }
        findings
    }

    fn deepen(&self, findings: &mut Findings) -> Result<(), Cancelled> {
        let mut library = Library::new(self.grammar, self.table, self.names);
        while findings.exhausted < findings.length().unwrap_or(usize::MAX).min(self.longest) {
            let length = findings.exhausted + 1;
            let shorter_operand = length / 2;
            let lag = LIBRARY_LAG - usize::from(library.size() < SMALL_LIBRARY);
            let wanted = shorter_operand
                .max(length.saturating_sub(lag))
                .max(length.min(2));
            while library.longest() < wanted && library.grow(self.stop)? {
                if library.longest() <= LONGEST_INDEX {
                    findings.offer(lookup::with_index_of(library.longest(), &library));
                }
                if library.longest() <= conditional::LONGEST_PART {
                    findings.offer(conditional::all(&library));
                }
            }
            if library.longest() < (length - 1) / 2 {
                break;
            }
            let mut found = Vec::new();
            let outcome = descent::search(&library, length, self.jobs, self.stop, &mut found);
            findings.offer(found);
            outcome?;
            findings.exhausted = length;
            tracing::debug!("length {length} is exhausted");
        }
        Ok(())
    }
}

impl Findings {
    pub fn length(&self) -> Option<usize> {
        self.formulas.first().map(String::len)
    }

    fn offer(&mut self, formulas: Vec<String>) {
        for formula in formulas {
            let is_misread = self
                .misread
                .as_ref()
                .is_some_and(|pattern| pattern.is_match(&formula));
            if is_misread || self.length().is_some_and(|length| length < formula.len()) {
                continue;
            }
            if self.length() != Some(formula.len()) {
                self.formulas.clear();
            }
            self.formulas.insert(formula);
        }
    }
}
