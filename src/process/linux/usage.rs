//! What running processes use, read from `/proc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use crate::process::KB;
use crate::process::child::{Activity, GroupSample, Usage};

/// The part of a `stat` file that golfcheck uses.
#[derive(Debug, PartialEq)]
struct Stat {
    /// The CPU time of the process and of the children that it has waited for.
    clock_ticks: u64,
    /// Whether the main thread is running or waiting for a core.
    is_runnable: bool,
    threads: u64,
}

impl Stat {
    // Fields are numbered as in proc_pid_stat(5).
    const STATE: usize = 3;
    const CPU_TIMES: [usize; 4] = [14, 15, 16, 17];
    const THREADS: usize = 20;

    fn read(folder: &Path) -> Option<Stat> {
        Stat::parse(&read_text(&folder.join("stat"))?)
    }

    fn parse(text: &str) -> Option<Stat> {
        // The name, in parentheses, may hold anything. The state is the first field after it.
        let (_, after_name) = text.rsplit_once(") ")?;
        let fields: Vec<&str> = after_name.split(' ').collect();
        let field = |number: usize| fields.get(number - Stat::STATE).copied();
        let mut clock_ticks = 0;
        for number in Stat::CPU_TIMES {
            clock_ticks += field(number)?.parse::<u64>().ok()?;
        }
        Some(Stat {
            clock_ticks,
            is_runnable: field(Stat::STATE)? == "R",
            threads: field(Stat::THREADS)?.parse().ok()?,
        })
    }

    fn cpu(&self) -> Duration {
        let ticks_per_second = rustix::param::clock_ticks_per_second() as u32;
        Duration::from_secs(self.clock_ticks) / ticks_per_second
    }
}

/// The usage of one process, or `None` if it is gone.
pub fn process_usage(pid: Pid) -> Option<Usage> {
    let folder = folder_of(pid);
    Some(usage_of(&folder, &Stat::read(&folder)?))
}

/// Samples a process group. Its CPU time is summed, and its memory is that of its largest process.
pub fn sample_group(leader: Pid) -> Option<GroupSample> {
    let mut sample = GroupSample {
        usage: Usage::default(),
        activity: Activity::Asleep,
    };
    add_process(&mut sample, leader)?;
    for follower in followers(leader) {
        // A follower may have ended since it was listed.
        add_process(&mut sample, follower);
    }
    Some(sample)
}

/// `None` if the process is gone.
fn add_process(sample: &mut GroupSample, pid: Pid) -> Option<()> {
    let folder = folder_of(pid);
    let stat = Stat::read(&folder)?;
    if sample.activity == Activity::Asleep && has_runnable_thread(&folder, &stat) {
        sample.activity = Activity::Runnable;
    }
    let usage = usage_of(&folder, &stat);
    sample.usage.cpu += usage.cpu;
    sample.usage.memory = sample.usage.memory.max(usage.memory);
    Some(())
}

fn has_runnable_thread(process: &Path, stat: &Stat) -> bool {
    if stat.is_runnable || stat.threads == 1 {
        return stat.is_runnable;
    }
    thread_folders(process)
        .filter_map(|thread| Stat::read(&thread))
        .any(|thread| thread.is_runnable)
}

/// The peak resident bytes of golfcheck itself.
pub fn own_peak() -> u64 {
    read_peak(Path::new("/proc/self")).unwrap_or(0)
}

/// How many processes and threads the system has.
pub fn task_count() -> Option<u64> {
    parse_task_count(&fs::read_to_string("/proc/loadavg").ok()?)
}

pub fn folder_of(pid: Pid) -> PathBuf {
    PathBuf::from(format!("/proc/{}", pid.as_raw_pid()))
}

/// The members of a process group other than its leader.
fn followers(leader: Pid) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
        .filter(move |&pid| pid != leader && group_of(pid) == leader.as_raw_pid())
}

fn group_of(pid: Pid) -> libc::pid_t {
    // SAFETY: it takes no pointers. `rustix` cannot return the group 0 of a kernel thread.
    unsafe { libc::getpgid(pid.as_raw_pid()) }
}

fn thread_folders(process: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(process.join("task"))
        .into_iter()
        .flatten()
        .flatten();
    entries.map(|entry| entry.path())
}

fn usage_of(process: &Path, stat: &Stat) -> Usage {
    // Once the main thread has ended, only the other threads show the memory.
    let peak_by_thread = || thread_folders(process).find_map(|thread| read_peak(&thread));
    Usage {
        cpu: stat.cpu(),
        memory: read_peak(process).or_else(peak_by_thread).unwrap_or(0),
    }
}

fn read_peak(folder: &Path) -> Option<u64> {
    parse_peak(&read_text(&folder.join("status"))?)
}

/// The peak resident bytes in a `status` file.
fn parse_peak(status: &str) -> Option<u64> {
    let (_, after_label) = status.split_once("\nVmHWM:")?;
    let kilobytes: u64 = after_label.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * KB)
}

/// The total in the `running/total` field of `loadavg`.
fn parse_task_count(loadavg: &str) -> Option<u64> {
    let (_, after_slash) = loadavg.split_once('/')?;
    after_slash.split(' ').next()?.parse().ok()
}

/// A process may give itself a name that is not UTF-8.
fn read_text(path: &Path) -> Option<String> {
    let bytes = fs::read(path).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_forge_the_fields_of_stat() {
        let text =
            "77 (a) S 1 (b) R 1 77 77 0 -1 4194304 90 0 0 0 1000 200 30 4 20 0 3 0 5555 8192 1\n";
        let expected = Stat {
            clock_ticks: 1234,
            is_runnable: true,
            threads: 3,
        };
        assert_eq!(Stat::parse(text), Some(expected));
        assert!(
            !Stat::parse(&text.replace(" R ", " D "))
                .unwrap()
                .is_runnable
        );
        assert_eq!(Stat::parse("77 (a) R 1 77"), None);
    }

    #[test]
    fn the_peak_is_read_in_bytes_and_a_zombie_has_none() {
        let status = "Name:\tVmHWM: 9 kB\nVmPeak:\t 5000 kB\nVmHWM:\t    1200 kB\nVmRSS:\t 7 kB\n";
        assert_eq!(parse_peak(status), Some(1200 * KB));
        assert_eq!(parse_peak("Name:\tx\nState:\tZ (zombie)\n"), None);
    }

    #[test]
    fn the_task_count_is_the_total() {
        assert_eq!(parse_task_count("0.50 1.00 2.00 3/412 9876\n"), Some(412));
    }
}
