//! The search on a fake oracle, whose answers are functions of the text.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use super::*;
use crate::convention::{Convention, Reading};
use crate::editing::Edit;
use crate::judge::Verdict;
use crate::oracle::{Check, CheckResult, Reply};
use crate::process::NEVER;
use crate::program::Form;
use crate::puzzle::{CaseValues, Currying};
use crate::shrink::history::Saving;
use crate::shrink::rewrites::REWRITES;
use crate::shrink::rules::LanguageRules;
use crate::shrink::scoring::Scoring;

/// An oracle whose replies come in the order of submission.
struct FakeOracle {
    workers: usize,
    passes_probes: fn(&str) -> bool,
    is_right: fn(&str) -> bool,
    repeatability: Repeatability,
    has_new_probe: bool,
    original_fails: bool,
    replies: VecDeque<Reply>,
}

impl FakeOracle {
    fn new(passes_probes: fn(&str) -> bool, is_right: fn(&str) -> bool) -> FakeOracle {
        FakeOracle {
            workers: 1,
            passes_probes,
            is_right,
            repeatability: Repeatability::InQuickCheck,
            has_new_probe: false,
            original_fails: false,
            replies: VecDeque::new(),
        }
    }
}

fn check_result(passes: bool) -> CheckResult {
    if passes {
        CheckResult::Passed
    } else {
        CheckResult::Failed
    }
}

impl CheckQueue for FakeOracle {
    fn capacity(&self) -> usize {
        self.workers
    }

    fn is_quick(&self, _: &Convention) -> bool {
        true
    }

    fn submit(&mut self, id: usize, check: Check) -> Result<()> {
        let Candidate { source, convention } = check.candidate;
        let text = str::from_utf8(&source)?;
        let fails_new_probe = self.has_new_probe && !(self.is_right)(text);
        let result = check_result((self.passes_probes)(text) && !fails_new_probe);
        self.replies.push_back(Reply {
            id,
            result,
            convention,
        });
        Ok(())
    }

    fn next_reply(&mut self) -> Result<Reply> {
        Ok(self.replies.pop_front().unwrap())
    }

    fn standard_errors(&mut self, _: &Candidate) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn probe_values(&self) -> Vec<Arc<CaseValues>> {
        Vec::new()
    }
}

impl Oracle for FakeOracle {
    fn with_queue<T>(
        &mut self,
        _: ShouldStop,
        work: impl FnOnce(&mut dyn CheckQueue) -> Result<T>,
    ) -> Result<T> {
        work(self)
    }

    fn verify(
        &mut self,
        candidate: &Candidate,
        _: Depth,
        stop: ShouldStop,
    ) -> Result<Verification> {
        if stop() {
            return Ok(Verification::Stopped);
        }
        if self.original_fails {
            let judgement = Judgement::without_cases(Verdict::WrongAnswer, 0);
            return Ok(Verification::OriginalFails(Box::new(judgement)));
        }
        if (self.is_right)(str::from_utf8(&candidate.source)?) {
            return Ok(Verification::Passed(Evidence::default()));
        }
        self.has_new_probe = self.repeatability == Repeatability::InQuickCheck;
        Ok(Verification::Failed(self.repeatability))
    }

    fn add_round(
        &mut self,
        candidate: &Candidate,
        _: Evidence,
        stop: ShouldStop,
    ) -> Result<Verification> {
        self.verify(candidate, Depth::Full, stop)
    }

    fn recheck_failure(&mut self, candidate: &Candidate, _: ShouldStop) -> Result<CheckResult> {
        Ok(check_result((self.is_right)(str::from_utf8(
            &candidate.source,
        )?)))
    }
}

const UNTIL_EXHAUSTED: Stops = Stops {
    at_once: NEVER,
    for_screening: &|| false,
};

fn search_from<'a>(original: &str, rewrites: &'a [Rewrite]) -> Search<'a> {
    static REWRITER: LazyLock<Rewriter> = LazyLock::new(|| Rewriter {
        syntax: None,
        rules: LanguageRules::default(),
        scoring: Scoring::new(b"", None),
        may_change_convention: false,
    });
    let original = Candidate {
        source: original.into(),
        convention: Arc::new(Convention {
            form: Form::Program,
            added_flag: None,
            currying: Currying::AllAtOnce,
            styles: Vec::new(),
            passing: None,
            prints: false,
            reading: Reading::Value,
        }),
    };
    Search::new(
        &original,
        Evidence::default(),
        &REWRITER,
        rewrites,
        None,
        &|_| {},
    )
}

/// Searches and verifies until nothing is left to do.
fn run_to_end(mut search: Search, oracle: &mut FakeOracle) -> Shrunk {
    for _ in 0..100 {
        search.run(oracle, UNTIL_EXHAUSTED).unwrap();
        if search.history.is_best_verified() {
            return search.finish();
        }
        search.verify_best(Depth::Full, oracle, NEVER).unwrap();
    }
    panic!("the search does not end");
}

/// Deletes each character, from the first to the last, so that the order of the steps is known.
const IN_ORDER: &[Rewrite] = &[Rewrite::new("characters", |input| {
    let offsets = 0..input.code.source.len();
    offsets
        .map(|offset| vec![Edit::delete(offset..offset + 1)])
        .collect()
})
.for_any_language()];

#[test]
fn edits_that_pass_alone_are_tried_together_before_both_are_kept() {
    let mut oracle = FakeOracle::new(|text| !text.is_empty(), |_| true);
    oracle.workers = 2;
    assert_eq!(
        run_to_end(search_from("ab", IN_ORDER), &mut oracle).source,
        b"b"
    );
}

#[test]
fn a_group_that_fails_is_split() {
    const AT_ONCE: &[Rewrite] = &[Rewrite::new("characters", |input| {
        let offsets = 0..input.code.source.len();
        vec![
            offsets
                .map(|offset| Edit::delete(offset..offset + 1))
                .collect(),
        ]
    })
    .for_any_language()];
    let mut oracle = FakeOracle::new(|text| text.contains('f'), |_| true);
    assert_eq!(
        run_to_end(search_from("abcdefgh", AT_ONCE), &mut oracle).source,
        b"f"
    );
}

#[test]
fn the_search_goes_back_to_just_before_the_step_that_broke_it() {
    let mut oracle = FakeOracle::new(|_| true, |text| text.contains('c'));
    let mut search = search_from("abcdefgh", IN_ORDER);
    search.run(&mut oracle, UNTIL_EXHAUSTED).unwrap();
    assert_eq!(search.history.best().text, "");
    search.verify_best(Depth::Full, &mut oracle, NEVER).unwrap();
    assert_eq!(search.history.best().text, "cdefgh");

    let shrunk = run_to_end(search, &mut oracle);
    assert_eq!(shrunk.source, b"c");
    assert!(shrunk.exhausted);
}

#[test]
fn a_failure_that_cannot_be_repeated_costs_the_later_half_of_the_steps() {
    let mut oracle = FakeOracle::new(|_| true, |text| text.contains('c'));
    oracle.repeatability = Repeatability::Never;
    let mut search = search_from("abcdefgh", IN_ORDER);
    search.run(&mut oracle, UNTIL_EXHAUSTED).unwrap();
    search.verify_best(Depth::Full, &mut oracle, NEVER).unwrap();
    assert_eq!(search.history.best().text, "efgh");
    assert!(run_to_end(search, &mut oracle).source.contains(&b'c'));
}

#[test]
fn a_version_that_was_not_verified_is_not_handed_back() {
    let mut oracle = FakeOracle::new(|_| true, |_| true);
    let mut search = search_from("abc", REWRITES);
    search.run(&mut oracle, UNTIL_EXHAUSTED).unwrap();
    search
        .verify_best(Depth::Full, &mut oracle, &|| true)
        .unwrap();
    let shrunk = search.finish();
    assert_eq!(shrunk.source, b"abc");
    assert!(!shrunk.exhausted && shrunk.savings.is_empty());
}

#[test]
fn an_original_that_fails_late_is_reported() {
    let mut oracle = FakeOracle::new(|_| true, |_| true);
    oracle.original_fails = true;
    let mut search = search_from("abc", REWRITES);
    search.run(&mut oracle, UNTIL_EXHAUSTED).unwrap();
    let result = search.verify_best(Depth::Full, &mut oracle, NEVER).unwrap();
    assert!(matches!(result, VerifyResult::OriginalFails(_)));
}

#[test]
fn a_step_may_grow_the_source_and_is_kept_only_if_a_gain_follows() {
    let growing = Rewrite::new("growing", |input| match input.code.source {
        "abc" => vec![vec![Edit::replace(0..3, "wxyz")]],
        "w" => vec![vec![Edit::replace(0..1, "uv")]],
        "uv" => vec![vec![Edit::replace(0..2, "w")]],
        _ => Vec::new(),
    });
    let shortening = Rewrite::new("shortening", |input| match input.code.source {
        "wxyz" => vec![vec![Edit::delete(1..4)]],
        _ => Vec::new(),
    });
    let rewrites = [
        growing.for_any_language().only_exploring(0),
        shortening.for_any_language(),
    ];
    let mut oracle = FakeOracle::new(|_| true, |_| true);
    let mut search = search_from("abc", &rewrites);
    search.run(&mut oracle, UNTIL_EXHAUSTED).unwrap();
    assert_eq!(search.history.best().text, "w");

    let shrunk = run_to_end(search, &mut oracle);
    assert_eq!(shrunk.source, b"w");
    let saving = |rewrite, bytes| Saving { rewrite, bytes };
    assert_eq!(
        shrunk.savings,
        [saving("growing", -1), saving("shortening", 3)]
    );
}

#[test]
fn a_failure_that_no_probe_shows_bans_only_its_step() {
    let mut oracle = FakeOracle::new(|_| true, |text| text.contains('c'));
    oracle.repeatability = Repeatability::InRecheckOnly;
    assert_eq!(
        run_to_end(search_from("abcde", IN_ORDER), &mut oracle).source,
        b"c"
    );
}

/// A search that has verified "de" by luck. From now on the oracle wants a `c`.
fn lucky_search(oracle: &mut FakeOracle) -> Search<'static> {
    let mut search = search_from("abcde", IN_ORDER);
    search.run(oracle, UNTIL_EXHAUSTED).unwrap();
    search.verify_best(Depth::Full, oracle, NEVER).unwrap();
    assert_eq!(search.history.verified().text, "de");
    oracle.is_right = |text| text.contains('c');
    search
}

#[test]
fn a_verified_version_that_fails_a_further_round_is_given_up() {
    let mut oracle = FakeOracle::new(|text| text.ends_with("de"), |_| true);
    let mut search = lucky_search(&mut oracle);
    search.add_round(&mut oracle, NEVER).unwrap();
    assert_eq!(search.history.best().text, "cde");
    assert_eq!(search.finish().source, b"abcde");
}

#[test]
fn a_verified_version_that_shares_a_later_failure_is_given_up() {
    let mut oracle = FakeOracle::new(|text| text.ends_with("de"), |_| true);
    let mut search = lucky_search(&mut oracle);
    oracle.passes_probes = |_| true;
    search.start_over();
    search.run(&mut oracle, UNTIL_EXHAUSTED).unwrap();
    search.verify_best(Depth::Full, &mut oracle, NEVER).unwrap();
    assert_eq!(search.history.best().text, "cde");
    assert_eq!(search.finish().source, b"abcde");
}

#[test]
fn the_search_gives_way_to_a_screening_and_can_fall_back_on_it() {
    let mut oracle = FakeOracle::new(|text| text.ends_with("de"), |_| true);
    let mut search = search_from("abcde", IN_ORDER);
    let screening_is_due = Stops {
        for_screening: &|| true,
        ..UNTIL_EXHAUSTED
    };
    search.run(&mut oracle, screening_is_due).unwrap();
    assert!(!search.is_exhausted());
    search
        .verify_best(Depth::Screening, &mut oracle, NEVER)
        .unwrap();
    assert!(!search.history.is_best_verified());

    oracle.passes_probes = |_| true;
    search.run(&mut oracle, UNTIL_EXHAUSTED).unwrap();
    assert_eq!(search.history.best().text, "");
    search.drop_unscreened();
    assert_eq!(search.history.best().text, "de");
}
