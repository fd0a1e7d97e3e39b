//! Collects a drawing's faults: the first few of each rule in full, and the rest as a count.

use super::draft::FaultDraft;
use crate::puzzle::Fault;
use crate::text;

const SHOWN_PER_RULE: usize = 2;
/// After this many faults of the rule `drawing`, reading on would tell nothing new.
const MOST_DRAWING_FAULTS: usize = 1000;

/// The puzzle's rules, in the order that their faults are shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Drawing,
    Symmetry,
    Total,
    Count,
    Split,
}

impl Rule {
    const ALL: [Rule; 5] = [
        Rule::Drawing,
        Rule::Symmetry,
        Rule::Total,
        Rule::Count,
        Rule::Split,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Rule::Drawing => "drawing",
            Rule::Symmetry => "symmetry",
            Rule::Total => "total",
            Rule::Count => "count",
            Rule::Split => "split",
        }
    }
}

/// The faults found so far in one output. Both arrays are indexed by [`Rule`].
pub struct FaultCollector<'a> {
    output: &'a [u8],
    shown: [Vec<Fault>; Rule::ALL.len()],
    counts: [usize; Rule::ALL.len()],
}

impl<'a> FaultCollector<'a> {
    pub fn new(output: &'a [u8]) -> FaultCollector<'a> {
        FaultCollector {
            output,
            shown: Default::default(),
            counts: Default::default(),
        }
    }

    /// `draft` is only called if the fault will be shown.
    pub fn add(&mut self, rule: Rule, draft: impl FnOnce() -> FaultDraft) {
        self.counts[rule as usize] += 1;
        let shown = &mut self.shown[rule as usize];
        if shown.len() < SHOWN_PER_RULE {
            shown.push(draft().into_fault(rule.name(), self.output));
        }
    }

    /// Whether the drawing has so many faults that reading it should stop.
    pub fn is_full(&self) -> bool {
        self.counts[Rule::Drawing as usize] >= MOST_DRAWING_FAULTS
    }

    pub fn into_faults(mut self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for rule in Rule::ALL {
            faults.append(&mut self.shown[rule as usize]);
            let hidden = self.counts[rule as usize].saturating_sub(SHOWN_PER_RULE);
            if hidden == 0 {
                continue;
            }
            let mut more = text::count(hidden, "more fault");
            if rule == Rule::Drawing && self.is_full() {
                more = format!("at least {more}");
            }
            faults.push(Fault::new(rule.name(), format!("and {more} of this kind")));
        }
        faults
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_are_ordered_by_rule_and_most_are_only_counted() {
        let mut collector = FaultCollector::new(b"");
        collector.add(Rule::Split, || FaultDraft::anywhere("uneven"));
        for _ in 0..MOST_DRAWING_FAULTS {
            assert!(!collector.is_full());
            collector.add(Rule::Drawing, || FaultDraft::anywhere("stray"));
        }
        let faults = collector.into_faults();
        let messages: Vec<&str> = faults.iter().map(|fault| fault.message.as_str()).collect();
        assert_eq!(
            messages,
            [
                "stray",
                "stray",
                "and at least 998 more faults of this kind",
                "uneven"
            ]
        );
    }
}
