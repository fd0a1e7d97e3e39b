//! The scheduler and the runner, on a fake executor. The puzzle wants its input back.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use anyhow::{Result, bail};

use super::*;
use crate::answer::Answer;
use crate::convention::Convention;
use crate::executor::Origin;
use crate::executor::fake::{FakeExecutor, printing};
use crate::judge::grade::Grader;
use crate::judge::{Settings, Verdict};
use crate::process::{End, Execution, Limit, NEVER, ShouldStop};
use crate::program::{Form, Invocation};
use crate::puzzle::Puzzle;
use crate::text;

const CASES: usize = 40;
const CALLS: Origin = Origin::AfterCalls(0);

/// One run, as the pretended answer sees it.
struct Run {
    case: usize,
    seed: u32,
    origin: Origin,
}

impl Run {
    fn right_if(&self, is_right: bool) -> Result<Execution> {
        let output = if is_right {
            self.case.to_string()
        } else {
            "wrong".into()
        };
        Ok(printing(output.as_bytes()))
    }
}

/// A judging, less the answer's behaviour.
struct Setup {
    cases: usize,
    origin: Origin,
    settings: Settings,
    stop: ShouldStop<'static>,
}

fn setup(origin: Origin, jobs: usize) -> Setup {
    let settings = Settings {
        jobs,
        confined: false,
        ..Settings::default()
    };
    Setup {
        cases: CASES,
        origin,
        settings,
        stop: NEVER,
    }
}

impl Setup {
    fn judge(
        &self,
        behave: impl Fn(Run) -> Result<Execution> + Send + Sync + 'static,
    ) -> Result<CaseResults> {
        let mut answer = Answer::for_tests(Puzzle::identity(self.cases));
        if self.origin == CALLS {
            answer.form = Form::Function;
        }
        let cases = answer.puzzle.listed_cases();
        let context = JudgeContext {
            settings: &self.settings,
            observer: &|_| {},
            stop: self.stop,
        };
        let convention = Convention::plainest(&answer);
        let grader = Grader::new(&answer, &self.settings, &convention);
        let runner = Runner::new(&grader, cases, Purpose::Verdict, context);
        let behave = Arc::new(behave);
        let origin = self.origin;
        let new_executor = move || -> Result<Box<dyn Executor>> {
            let behave = behave.clone();
            Ok(Box::new(FakeExecutor::new(
                origin,
                move |invocation: &Invocation, origin| {
                    let input = match invocation.groups.first() {
                        Some(arguments) => arguments[0].to_json(),
                        None => invocation.stdin.clone(),
                    };
                    let case = text::lossy(&input).trim().parse()?;
                    behave(Run {
                        case,
                        seed: invocation.seed,
                        origin,
                    })
                },
            )))
        };
        let form = answer.form;
        let plan = Plan {
            cases: self.cases,
            form,
            first_seed: 1,
            takes_seed: true,
        };
        Scheduler {
            context,
            runner: &runner,
            new_executor: &new_executor,
        }
        .run(&plan)
    }
}

fn failing_cases(results: Result<CaseResults>) -> Vec<usize> {
    results.unwrap().failures.into_keys().collect()
}

fn first_message(results: Result<CaseResults>) -> String {
    results
        .unwrap()
        .failures
        .into_values()
        .next()
        .unwrap()
        .message
        .unwrap()
}

#[test]
fn the_first_failure_in_order_wins_though_a_later_one_has_started() {
    let both_are_running = Barrier::new(2);
    let results = setup(Origin::NewProcess, 4).judge(move |run| {
        if run.case == 7 || run.case == 9 {
            both_are_running.wait();
        }
        run.right_if(run.case != 7 && run.case != 9)
    });
    assert_eq!(failing_cases(results), [7]);
}

#[test]
fn a_failure_stops_the_run_unless_all_are_wanted() {
    for (all, failures, runs) in [(false, vec![3], 4), (true, vec![3, 13, 23, 33], CASES)] {
        let mut setup = setup(Origin::NewProcess, 1);
        setup.settings.all = all;
        let count = Arc::new(AtomicUsize::new(0));
        let counter = count.clone();
        let results = setup.judge(move |run| {
            counter.fetch_add(1, SeqCst);
            run.right_if(run.case % 10 != 3)
        });
        assert_eq!(failing_cases(results), failures);
        assert_eq!(count.load(SeqCst), runs);
    }
}

#[test]
fn an_error_counts_only_before_the_first_failure() {
    let judge = |wrong, broken| {
        setup(Origin::NewProcess, 3).judge(move |run| {
            if run.case == broken {
                bail!("the machine is broken");
            }
            run.right_if(run.case != wrong)
        })
    };
    assert_eq!(failing_cases(judge(5, 6)), [5]);
    assert!(judge(6, 5).is_err());
}

#[test]
fn work_that_is_called_off_has_no_result_even_if_the_call_is_taken_back() {
    static HAS_ASKED: AtomicBool = AtomicBool::new(false);
    let mut setup = setup(Origin::NewProcess, 2);
    setup.stop = &|| !HAS_ASKED.swap(true, SeqCst);
    assert!(
        setup
            .judge(|run| run.right_if(true))
            .is_err_and(|error| error.is::<Cancelled>())
    );
}

#[test]
fn a_fork_is_held_against_a_plain_start_in_a_sample_and_on_failure() {
    let disagrees = |behave: fn(Run) -> Result<Execution>| {
        setup(Origin::Fork, 2).judge(behave).unwrap().fork_disagreed
    };
    assert!(disagrees(|run| run.right_if(run.origin == Origin::Fork)));
    assert!(disagrees(
        |run| run.right_if(run.case != 30 || run.origin != Origin::Fork)
    ));
    for checked in [22, CASES - 1] {
        let results = setup(Origin::Fork, 2)
            .judge(move |run| run.right_if(run.case != checked || run.origin == Origin::Fork));
        assert!(results.unwrap().fork_disagreed);
    }
    assert!(!disagrees(|run| run.right_if(run.case != 30)));
}

#[test]
fn a_function_must_pass_after_other_calls_and_as_a_first_call() {
    let worn_out = setup(CALLS, 2).judge(|run| run.right_if(run.origin != Origin::AfterCalls(5)));
    assert!(first_message(worn_out).contains("fails after 5 earlier calls"));
    let leaning = setup(CALLS, 2)
        .judge(|run| run.right_if(run.case % 20 == 0 || run.origin != Origin::NewProcess));
    assert!(first_message(leaning).contains("leans on earlier calls"));
}

#[test]
fn one_case_is_run_under_many_seeds() {
    let mut setup = setup(Origin::NewProcess, 2);
    setup.cases = 1;
    assert!(
        first_message(setup.judge(|run| run.right_if(run.seed != 16))).contains("hash seed 16")
    );
}

#[test]
fn only_a_borderline_case_is_run_again_alone() {
    for (cpu_seconds, verdict) in [(6, None), (8, Some(Verdict::TimeLimit))] {
        let has_been_slow = AtomicBool::new(false);
        let results = setup(Origin::NewProcess, 2).judge(move |run| {
            let mut execution = run.right_if(true)?;
            if run.case == 3 && !has_been_slow.swap(true, SeqCst) {
                execution.end = End::LimitExceeded(Limit::Time);
                execution.cpu = Duration::from_secs(cpu_seconds);
            }
            Ok(execution)
        });
        assert_eq!(
            results
                .unwrap()
                .failures
                .get(&3)
                .map(|failure| failure.verdict),
            verdict
        );
    }
}
