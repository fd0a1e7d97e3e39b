//! The search on a fake oracle, whose answers are functions of the text.

use std::collections::VecDeque;

use super::*;
use crate::editing::Edit;
use crate::judge::Verdict;
use crate::oracle::{CheckResult, Reply};
use crate::process::NEVER;
use crate::shrink::history::Saving;
use crate::shrink::rewrites::{LanguageRules, REWRITES};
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

    fn submit(&mut self, id: usize, source: Vec<u8>) -> Result<()> {
        let text = str::from_utf8(&source)?;
        let fails_new_probe = self.has_new_probe && !(self.is_right)(text);
        let result = check_result((self.passes_probes)(text) && !fails_new_probe);
        self.replies.push_back(Reply { id, result });
        Ok(())
    }

    fn next_reply(&mut self) -> Result<Reply> {
        Ok(self.replies.pop_front().unwrap())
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

    fn verify(&mut self, source: &[u8], stop: ShouldStop) -> Result<Verification> {
        if stop() {
            return Ok(Verification::Stopped);
        }
        if self.original_fails {
            let judgement = Judgement::without_cases(Verdict::WrongAnswer, 0);
            return Ok(Verification::OriginalFails(Box::new(judgement)));
        }
        if (self.is_right)(str::from_utf8(source)?) {
            return Ok(Verification::Passed(Evidence::default()));
        }
        self.has_new_probe = self.repeatability == Repeatability::InQuickCheck;
        Ok(Verification::Failed(self.repeatability))
    }

    fn add_round(&mut self, source: &[u8], _: Evidence, stop: ShouldStop) -> Result<Verification> {
        self.verify(source, stop)
    }

    fn recheck_failure(&mut self, source: &[u8], _: ShouldStop) -> Result<CheckResult> {
        Ok(check_result((self.is_right)(str::from_utf8(source)?)))
    }
}

fn search_from<'a>(original: &str, rewrites: &'a [Rewrite]) -> Search<'a> {
    let original = original.as_bytes();
    let rewriter = Rewriter {
        syntax: None,
        rules: LanguageRules::default(),
        scoring: Scoring::new(original, None),
    };
    Search::new(original, Evidence::default(), rewriter, rewrites, &|_| {})
}

/// Searches and verifies until nothing is left to do.
fn run_to_end(mut search: Search, oracle: &mut FakeOracle) -> Shrunk {
    for _ in 0..100 {
        search.run(oracle, NEVER).unwrap();
        if search.is_best_verified() {
            return search.finish();
        }
        search.verify_best(oracle, NEVER).unwrap();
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
    search.run(&mut oracle, NEVER).unwrap();
    assert_eq!(search.history.best().text, "");
    search.verify_best(&mut oracle, NEVER).unwrap();
    assert_eq!(search.history.current().text, "cdefgh");

    let shrunk = run_to_end(search, &mut oracle);
    assert_eq!(shrunk.source, b"c");
    assert!(shrunk.exhausted);
}

#[test]
fn a_failure_that_cannot_be_repeated_costs_the_later_half_of_the_steps() {
    let mut oracle = FakeOracle::new(|_| true, |text| text.contains('c'));
    oracle.repeatability = Repeatability::Never;
    let mut search = search_from("abcdefgh", IN_ORDER);
    search.run(&mut oracle, NEVER).unwrap();
    search.verify_best(&mut oracle, NEVER).unwrap();
    assert_eq!(search.history.current().text, "efgh");
    assert!(run_to_end(search, &mut oracle).source.contains(&b'c'));
}

#[test]
fn a_version_that_was_not_verified_is_not_handed_back() {
    let mut oracle = FakeOracle::new(|_| true, |_| true);
    let mut search = search_from("abc", REWRITES);
    search.run(&mut oracle, NEVER).unwrap();
    search.verify_best(&mut oracle, &|| true).unwrap();
    let shrunk = search.finish();
    assert_eq!(shrunk.source, b"abc");
    assert!(!shrunk.exhausted && shrunk.savings.is_empty());
}

#[test]
fn an_original_that_fails_late_is_reported() {
    let mut oracle = FakeOracle::new(|_| true, |_| true);
    oracle.original_fails = true;
    let mut search = search_from("abc", REWRITES);
    search.run(&mut oracle, NEVER).unwrap();
    let result = search.verify_best(&mut oracle, NEVER).unwrap();
    assert!(matches!(result, VerifyResult::OriginalFails(_)));
}

#[test]
fn a_step_may_grow_the_source_and_the_best_version_is_kept_apart() {
    let mut growing = Rewrite::new("growing", |input| match input.code.source {
        "abc" => vec![vec![Edit::replace(0..3, "wxyz")]],
        "w" => vec![vec![Edit::replace(0..1, "uv")]],
        "uv" => vec![vec![Edit::replace(0..2, "w")]],
        _ => Vec::new(),
    });
    growing.least_saving = -1;
    let shortening = Rewrite::new("shortening", |input| match input.code.source {
        "wxyz" => vec![vec![Edit::delete(1..4)]],
        _ => Vec::new(),
    });
    let rewrites = [growing.for_any_language(), shortening.for_any_language()];
    let mut oracle = FakeOracle::new(|_| true, |_| true);
    let mut search = search_from("abc", &rewrites);
    search.run(&mut oracle, NEVER).unwrap();
    assert_eq!(search.history.current().text, "uv");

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
    search.run(oracle, NEVER).unwrap();
    search.verify_best(oracle, NEVER).unwrap();
    assert_eq!(search.history.verified().text, "de");
    oracle.is_right = |text| text.contains('c');
    search
}

#[test]
fn a_verified_version_that_fails_a_further_round_is_given_up() {
    let mut oracle = FakeOracle::new(|text| text.ends_with("de"), |_| true);
    let mut search = lucky_search(&mut oracle);
    search.add_round(&mut oracle, NEVER).unwrap();
    assert_eq!(search.history.current().text, "cde");
    assert_eq!(search.finish().source, b"abcde");
}

#[test]
fn a_verified_version_that_shares_a_later_failure_is_given_up() {
    let mut oracle = FakeOracle::new(|text| text.ends_with("de"), |_| true);
    let mut search = lucky_search(&mut oracle);
    oracle.passes_probes = |_| true;
    search.exhausted = false;
    search.run(&mut oracle, NEVER).unwrap();
    search.verify_best(&mut oracle, NEVER).unwrap();
    assert_eq!(search.history.current().text, "cde");
    assert_eq!(search.finish().source, b"abcde");
}
