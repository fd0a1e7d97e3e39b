//! Adds up what a run has used, and says which limit it has exceeded. It makes no system calls.

use std::time::Duration;

use super::child::{Activity, Usage};
use super::{End, Limit, Limits};

/// A longer gap between samples means that golfcheck was suspended, and is not counted in full.
const LONGEST_TICK: Duration = Duration::from_millis(500);

/// A run is stopped after this many times its wall limit, even if it was runnable throughout.
/// CPU time can go unseen in short-lived orphans, and such a run must still end.
const LONGEST_WAIT_FACTOR: u32 = 30;

/// What one run, or one request to a server, has used so far.
pub struct Account<'a> {
    limits: &'a Limits,
    /// The CPU time of a server's earlier requests, which is known from the first sample on.
    earlier_cpu: Option<Duration>,
    used: Usage,
    /// Real time.
    elapsed: Duration,
    /// The part of `elapsed` between two scans that both found the group asleep.
    asleep: Duration,
    /// The part of `elapsed` since the last scan.
    since_scan: Duration,
    last_activity: Activity,
}

impl<'a> Account<'a> {
    pub fn for_run(limits: &'a Limits) -> Account<'a> {
        Account {
            earlier_cpu: Some(Duration::ZERO),
            ..Account::for_request(limits)
        }
    }

    pub fn for_request(limits: &'a Limits) -> Account<'a> {
        Account {
            limits,
            earlier_cpu: None,
            used: Usage::default(),
            elapsed: Duration::ZERO,
            asleep: Duration::ZERO,
            since_scan: Duration::ZERO,
            last_activity: Activity::Runnable,
        }
    }

    pub fn cpu(&self) -> Duration {
        self.used.cpu
    }

    pub fn pass_time(&mut self, tick: Duration) {
        let tick = tick.min(LONGEST_TICK);
        self.elapsed += tick;
        self.since_scan += tick;
    }

    /// Records what a scan of the whole group found. A single scan proves no sleep, since it can
    /// miss a process that is just starting or ending.
    pub fn record_activity(&mut self, activity: Activity) {
        if activity == Activity::Asleep && self.last_activity == Activity::Asleep {
            self.asleep += self.since_scan;
        }
        self.since_scan = Duration::ZERO;
        self.last_activity = activity;
    }

    /// Records what a running process has used since it started.
    pub fn record_sample(&mut self, usage: Usage) {
        self.earlier_cpu.get_or_insert(usage.cpu);
        self.record_total(usage);
    }

    /// Records a total. Figures never go down, since a sample may have missed part of the group.
    pub fn record_total(&mut self, usage: Usage) {
        if let Some(earlier_cpu) = self.earlier_cpu {
            self.used.cpu = self.used.cpu.max(usage.cpu.saturating_sub(earlier_cpu));
        }
        self.used.memory = self.used.memory.max(usage.memory);
    }

    /// Time spent waiting for a core does not count.
    fn is_past_wall_limit(&self) -> bool {
        let counted = self.elapsed.min(self.used.cpu + self.asleep);
        counted > self.limits.wall
            || self.elapsed > self.limits.wall.saturating_mul(LONGEST_WAIT_FACTOR)
    }

    /// Whether the process is to be killed. `output` is the size of its largest stream.
    pub fn must_stop(&self, output: u64) -> bool {
        let out_of_time = self.used.cpu >= self.limits.kill_after() || self.is_past_wall_limit();
        self.limits
            .exceeded(self.used.memory, output, out_of_time)
            .is_some()
    }

    /// How the run counts: an exceeded limit comes before the way that the process ended.
    /// `output` is the size of its largest stream or file.
    pub fn settle(&self, end: End, output: u64) -> End {
        let out_of_time = self.used.cpu > self.limits.time || self.is_past_wall_limit();
        match self.limits.exceeded(self.used.memory, output, out_of_time) {
            Some(limit) => End::LimitExceeded(limit),
            None if end == End::Signal(libc::SIGXFSZ) => End::LimitExceeded(Limit::Output),
            None => end,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::MB;

    const TICK: Duration = Duration::from_millis(100);
    const TOO_SLOW: End = End::LimitExceeded(Limit::Time);

    /// 5 s of CPU time, and so 11 s of wall time.
    fn limits() -> Limits {
        Limits::new(Duration::from_secs(5), 64 * MB)
    }

    fn cpu(seconds: u64) -> Usage {
        Usage {
            cpu: Duration::from_secs(seconds),
            memory: 0,
        }
    }

    fn spend(account: &mut Account, seconds: u64, activity: Activity) {
        for _ in 0..Duration::from_secs(seconds).as_millis() / TICK.as_millis() {
            account.pass_time(TICK);
            account.record_activity(activity);
        }
    }

    #[test]
    fn waiting_for_a_core_is_not_counted() {
        let limits = limits();
        let mut account = Account::for_run(&limits);
        spend(&mut account, 28, Activity::Runnable);
        account.record_sample(cpu(2));
        assert!(!account.must_stop(0));
        assert_eq!(account.settle(End::SUCCESS, 0), End::SUCCESS);
    }

    #[test]
    fn sleep_and_cpu_time_add_up_to_the_wall_limit() {
        let limits = limits();
        let mut account = Account::for_run(&limits);
        spend(&mut account, 4, Activity::Runnable);
        account.record_sample(cpu(4));
        spend(&mut account, 7, Activity::Asleep);
        assert!(!account.must_stop(0));
        spend(&mut account, 1, Activity::Asleep);
        assert!(account.must_stop(0));
        assert_eq!(account.settle(End::SUCCESS, 0), TOO_SLOW);
    }

    #[test]
    fn threads_are_not_charged_more_than_real_time() {
        let limits = limits();
        let mut account = Account::for_run(&limits);
        spend(&mut account, 1, Activity::Runnable);
        account.record_sample(cpu(4));
        spend(&mut account, 9, Activity::Asleep);
        assert!(!account.must_stop(0));
    }

    #[test]
    fn a_lone_scan_that_finds_nothing_runnable_is_not_sleep() {
        let limits = limits();
        let mut account = Account::for_run(&limits);
        for activity in [Activity::Runnable, Activity::Asleep].repeat(200) {
            account.pass_time(TICK);
            account.record_activity(activity);
        }
        assert!(!account.must_stop(0));
    }

    #[test]
    fn a_run_that_hides_its_cpu_time_still_ends() {
        let limits = limits();
        let mut account = Account::for_run(&limits);
        spend(&mut account, 331, Activity::Runnable);
        assert!(account.must_stop(0));
    }

    #[test]
    fn a_suspension_of_golfcheck_is_not_counted() {
        let limits = limits();
        let mut account = Account::for_run(&limits);
        spend(&mut account, 1, Activity::Asleep);
        account.pass_time(Duration::from_secs(3600));
        account.record_activity(Activity::Asleep);
        assert!(!account.must_stop(0));
    }

    #[test]
    fn a_slow_run_is_rejected_before_it_is_killed() {
        let limits = limits();
        let mut account = Account::for_run(&limits);
        account.record_sample(cpu(6));
        assert!(!account.must_stop(0));
        assert_eq!(account.settle(End::SUCCESS, 0), TOO_SLOW);
        account.record_sample(cpu(8));
        assert!(account.must_stop(0));
    }

    #[test]
    fn a_request_is_not_charged_for_earlier_ones() {
        let limits = limits();
        let mut account = Account::for_request(&limits);
        account.record_total(cpu(100));
        assert_eq!(account.cpu(), Duration::ZERO);
        for seconds in [100, 103, 101] {
            account.record_sample(cpu(seconds));
        }
        assert_eq!(account.cpu(), Duration::from_secs(3));
    }

    #[test]
    fn an_exceeded_limit_comes_before_a_signal() {
        let limits = limits();
        let mut account = Account::for_run(&limits);
        let crash = End::Signal(libc::SIGSEGV);
        assert_eq!(account.settle(crash, 0), crash);
        assert_eq!(
            account.settle(End::Signal(libc::SIGXFSZ), 0),
            End::LimitExceeded(Limit::Output)
        );
        account.record_sample(Usage {
            memory: 65 * MB,
            ..cpu(0)
        });
        account.record_sample(cpu(0));
        assert_eq!(account.settle(crash, 0), End::LimitExceeded(Limit::Memory));
    }
}
