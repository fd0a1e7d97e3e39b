//! What running processes use, from `/proc`. The fields are those of proc_pid_stat(5).

use std::fmt::Display;
use std::fs;
use std::time::Duration;

use crate::process::child::Usage;

/// The usage of a process, or of its whole group: CPU time summed, memory of the largest.
pub fn usage(leader: libc::pid_t, whole_group: bool) -> Option<Usage> {
    let mut total = of_process(leader)?;
    if whole_group {
        let others = (fs::read_dir("/proc").ok()?.flatten())
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
            // SAFETY: `getpgid` takes no pointers.
            .filter(|&pid| pid != leader && unsafe { libc::getpgid(pid) } == leader);
        for other in others.filter_map(of_process) {
            total = Usage {
                cpu: total.cpu + other.cpu,
                memory: total.memory.max(other.memory),
            };
        }
    }
    Some(total)
}

pub fn own_peak() -> u64 {
    peak("self").unwrap_or(0)
}

/// How many processes and threads the system has.
pub fn task_count() -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split(['/', ' ']).nth(4)?.parse().ok()
}

fn of_process(pid: libc::pid_t) -> Option<Usage> {
    let stat = read(pid, "stat")?;
    // The name in parentheses may hold anything. After it: utime, stime, cutime and cstime.
    let times = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(4);
    let ticks: u32 = times.filter_map(|field| field.parse::<u32>().ok()).sum();
    // SAFETY: `sysconf` takes no pointers.
    let tick = Duration::from_secs(1) / unsafe { libc::sysconf(libc::_SC_CLK_TCK) } as u32;
    // Once the main thread has ended, only the others tell.
    let by_thread = || {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
        threads
            .map(|it| format!("{pid}/task/{}", it.file_name().display()))
            .find_map(peak)
    };
    Some(Usage {
        cpu: tick * ticks,
        memory: peak(pid).or_else(by_thread).unwrap_or(0),
    })
}

fn peak(process: impl Display) -> Option<u64> {
    let status = read(process, "status")?;
    let kilobytes = status.split_once("\nVmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}

fn read(process: impl Display, file: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{process}/{file}")).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
