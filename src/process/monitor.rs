//! Holds a running process to its limits, by sampling it once a tick.

use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::account::Account;
use super::child::{Activity, Child, WaitResult};
use super::inherited::{InheritedLimits, hard};
use super::streams::Outputs;
use super::{Cancelled, End, Limits, MB, ShouldStop, system};
use crate::text;

const TICK: Duration = Duration::from_millis(10);
/// Finding the rest of a process group takes a scan of all processes. That is done on each of the
/// early ticks, and less often after them.
const EARLY_TICKS: u32 = 16;
const TICKS_PER_SCAN: u32 = 5;
/// More memory than a process can touch in one tick, so a quicker reply needs no sample.
const BEYOND_ONE_TICK: u64 = 40 * MB;

/// How much of an endless output is read on each tick.
const SEARCHED_FOR_NUMBERS: u64 = MB;

/// The CPU time that the system reports can be this far below what it killed a process for.
const CPU_CLOCK_ERROR: Duration = Duration::from_millis(100);

/// The watch over one run, or over one request to a server.
pub struct Monitor<'a> {
    limits: &'a Limits,
    outputs: &'a Outputs,
    pub account: Account<'a>,
    ticks: u32,
    /// On each of this many ticks the whole group is scanned.
    early_ticks: u32,
    was_stopped_with_enough: bool,
}

impl<'a> Monitor<'a> {
    /// Counts all the CPU time of a process that has just started.
    pub fn for_run(limits: &'a Limits, outputs: &'a Outputs) -> Monitor<'a> {
        Monitor {
            limits,
            outputs,
            account: Account::for_run(limits),
            ticks: 0,
            early_ticks: EARLY_TICKS,
            was_stopped_with_enough: false,
        }
    }

    /// Counts only the CPU time that a server uses from now on.
    pub fn for_request(limits: &'a Limits, outputs: &'a Outputs) -> Monitor<'a> {
        Monitor {
            account: Account::for_request(limits),
            ..Monitor::for_run(limits, outputs)
        }
    }

    /// For a request that a child of the server carries out, which only a scan can see.
    pub fn for_fork(limits: &'a Limits, outputs: &'a Outputs) -> Monitor<'a> {
        Monitor {
            early_ticks: u32::MAX,
            ..Monitor::for_request(limits, outputs)
        }
    }

    /// Waits until the process ends or `channel` can be read. `Timeout` means that a limit was
    /// exceeded first, or that enough has been printed.
    pub fn wait(
        &mut self,
        child: &Child,
        channel: Option<BorrowedFd>,
        stop: ShouldStop,
    ) -> Result<WaitResult> {
        let mut tick_start = Instant::now();
        loop {
            let result = child.wait(channel, TICK);
            let needs_no_sample = self.ticks == 0 && self.limits.memory >= BEYOND_ONE_TICK;
            if result == WaitResult::Ended || (result == WaitResult::Readable && needs_no_sample) {
                return Ok(result);
            }
            let now = Instant::now();
            self.account.pass_time(now - tick_start);
            tick_start = now;
            if result == WaitResult::Readable {
                // A server that has replied is idle, which is not the case's sleep.
                self.account.record_activity(Activity::Runnable);
            }
            self.sample(child);
            if result == WaitResult::Readable {
                return Ok(result);
            }
            Cancelled::check(stop)?;
            if self.has_printed_enough()? {
                self.was_stopped_with_enough = true;
                return Ok(WaitResult::Timeout);
            }
            if self.account.must_stop(self.outputs.sizes()?.largest()) {
                return Ok(WaitResult::Timeout);
            }
        }
    }

    fn has_printed_enough(&self) -> Result<bool> {
        let Some(count) = self.limits.enough_numbers else {
            return Ok(false);
        };
        let stdout = &self.outputs.stdout;
        let start = stdout.read(0, stdout.size()?.min(SEARCHED_FOR_NUMBERS))?;
        Ok(text::end_of_numbers(&start, count).is_some())
    }

    fn sample(&mut self, child: &Child) {
        self.ticks += 1;
        let scans = self.ticks <= self.early_ticks || self.ticks.is_multiple_of(TICKS_PER_SCAN);
        if scans {
            self.scan(child);
        } else if let Some(usage) = system::process_usage(child.pid()) {
            self.account.record_sample(usage);
        }
    }

    fn scan(&mut self, child: &Child) {
        match system::sample_group(child.pid()) {
            Some(sample) => {
                self.account.record_sample(sample.usage);
                self.account.record_activity(sample.activity);
            }
            // Where the system does not tell, all of the wall time counts.
            None => self.account.record_activity(Activity::Asleep),
        }
    }

    /// Ends the process and its group, and counts what the system says that it used.
    pub fn finish(&mut self, child: Child) -> End {
        let finished = child.finish();
        let mut usage = finished.usage;
        // The system's figure starts from golfcheck's own peak, so it proves nothing below that.
        if usage.memory > self.limits.memory && usage.memory <= system::own_peak() {
            usage.memory = 0;
        }
        self.account.record_total(usage);
        if self.was_stopped_with_enough {
            return End::SUCCESS;
        }
        // The kernel enforces a hard CPU limit with SIGKILL, which would hide the cause.
        let cpu_limit = Duration::from_secs(hard(InheritedLimits::of_this_process().cpu_seconds));
        if finished.end == End::Signal(libc::SIGKILL) && usage.cpu + CPU_CLOCK_ERROR >= cpu_limit {
            return End::Signal(libc::SIGXCPU);
        }
        finished.end
    }
}
