//! Holds a running process to its limits.

use std::os::fd::RawFd;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::child::{Child, Usage, WaitResult};
use super::streams::Streams;
use super::{Cancelled, End, Limit, Limits, MB, ShouldStop, system};

const TICK: Duration = Duration::from_millis(10);
/// Finding the rest of a process group takes a scan, so in a long run it is done less often.
const EARLY_TICKS: u32 = 16;
const TICKS_PER_SCAN: u32 = 5;
/// More memory than a process can touch in one tick, so a quicker reply needs no sample.
const BEYOND_ONE_TICK: u64 = 40 * MB;
/// A longer gap means that golfcheck was suspended, which is not the answer's fault.
const LONGEST_TICK: Duration = Duration::from_millis(500);

pub struct Monitor<'a> {
    limits: &'a Limits,
    streams: &'a Streams,
    /// CPU time that belongs to earlier requests. The first sample settles it.
    spent_before: Option<Duration>,
    used: Usage,
    wall: Duration,
    ticks: u32,
}

impl<'a> Monitor<'a> {
    pub fn from_start(limits: &'a Limits, streams: &'a Streams) -> Monitor<'a> {
        Monitor {
            spent_before: Some(Duration::ZERO),
            ..Monitor::from_now(limits, streams)
        }
    }

    pub fn from_now(limits: &'a Limits, streams: &'a Streams) -> Monitor<'a> {
        let (used, wall) = (Usage::default(), Duration::ZERO);
        Monitor {
            limits,
            streams,
            spent_before: None,
            used,
            wall,
            ticks: 0,
        }
    }

    /// Waits for the process to end or `channel` to speak. `Timeout` means that a limit came first.
    pub fn wait(
        &mut self,
        child: &Child,
        channel: Option<RawFd>,
        stop: ShouldStop,
    ) -> Result<WaitResult> {
        loop {
            let started = Instant::now();
            let wake = child.wait(channel, TICK);
            let is_harmless = self.ticks == 0 && self.limits.memory >= BEYOND_ONE_TICK;
            if wake == WaitResult::Ended || (wake == WaitResult::Readable && is_harmless) {
                return Ok(wake);
            }
            self.wall += started.elapsed().min(LONGEST_TICK);
            self.sample(child);
            if wake == WaitResult::Readable {
                return Ok(wake);
            }
            Cancelled::check(stop)?;
            let late = self.used.cpu >= self.limits.kill_after() || self.wall > self.limits.wall;
            if self
                .limits
                .exceeded(self.used.memory, self.streams.largest()?, late)
                .is_some()
            {
                return Ok(WaitResult::Timeout);
            }
        }
    }

    fn sample(&mut self, child: &Child) {
        self.ticks += 1;
        let whole_group = self.ticks <= EARLY_TICKS || self.ticks.is_multiple_of(TICKS_PER_SCAN);
        if let Some(now) = system::usage(child.pid, whole_group) {
            self.spent_before.get_or_insert(now.cpu);
            self.record(now);
        }
    }

    fn record(&mut self, now: Usage) {
        let cpu = now.cpu.saturating_sub(self.spent_before.unwrap_or(now.cpu));
        self.used = Usage {
            cpu: cpu.max(self.used.cpu),
            memory: now.memory.max(self.used.memory),
        };
    }

    /// Ends the process and its group, and counts what the system says that it used.
    pub fn finish(&mut self, child: &mut Child) -> End {
        let (end, mut last) = child.finish();
        // The system's figure starts from golfcheck's own peak, so it proves nothing below that.
        if last.memory > self.limits.memory && last.memory <= system::own_peak() {
            last.memory = 0;
        }
        self.record(last);
        end
    }

    /// How the run counts: a passed limit beats the way that the process ended.
    pub fn settle(&self, end: End, largest_file: u64) -> Result<(End, Duration)> {
        let late = self.used.cpu > self.limits.time || self.wall > self.limits.wall;
        let output = self.streams.largest()?.max(largest_file);
        let end = match (self.limits.exceeded(self.used.memory, output, late), end) {
            (Some(limit), _) => End::LimitExceeded(limit),
            (None, End::Signal(libc::SIGXFSZ)) => End::LimitExceeded(Limit::Output),
            (None, end) => end,
        };
        Ok((end, self.used.cpu))
    }
}
