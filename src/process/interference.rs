//! Tells when trouble of the machine, and not the answer, can explain a failure.
//!
//! An answer can print anything, so its words are never enough: the machine must really have the
//! limit or the full folder that they point to.

use std::env;
use std::path::PathBuf;

use super::disk::{self, Room};
use super::inherited::{ENOUGH_OPEN_FILES, InheritedLimits, hard};
use super::{End, Execution, KB, Limit, Limits, MB};

/// The address space that a runtime such as Node or the JVM reserves beyond what it uses.
const RUNTIME_RESERVE: u64 = 1536 * MB;
/// How many bytes of standard output are searched for signs.
const SEARCHED_STDOUT: usize = 1024;

// What programs print, in lower case, when they run into each kind of trouble.
const ALLOCATION_SIGNS: &[&str] = &[
    "out of memory",
    "outofmemory",
    "memoryerror",
    "bad_alloc",
    "memory exhausted",
    "not enough memory",
    "insufficient memory",
    "cannot allocate",
    "failed to allocate",
    "unable to allocate",
    "could not allocate",
    "allocation failed",
    "memory allocation",
    "could not reserve",
    "failed to reserve",
    "failed to map",
    "mmap failed",
    "process oom",
    "enomem",
    "pthread_create",
    "uv_thread_create",
    "start new thread",
    "create thread",
    "spawn thread",
    "native thread",
    "ulimit -v",
];
const STACK_SIGNS: &[&str] = &[
    "stack overflow",
    "stackoverflow",
    "stack-overflow",
    "call stack size",
    "stack level too deep",
    "segmentation fault",
];
const FILE_SIZE_SIGNS: &[&str] = &["file too large", "file size limit", "efbig"];
const CPU_SIGNS: &[&str] = &["cpu time limit", "killed"];
const OPEN_FILES_SIGNS: &[&str] = &["too many open files", "emfile", "error 24"];
const DISK_SIGNS: &[&str] = &["no space left", "enospc", "quota exceeded", "edquot"];

/// The cause and the fix, if trouble of the machine can explain a failed run or build.
pub fn interference(limits: &Limits, run: &Execution) -> Option<String> {
    // The JVM complains on standard output.
    let stdout_start = &run.stdout[..run.stdout.len().min(SEARCHED_STDOUT)];
    let said = format!("{}\n{}", run.stderr, String::from_utf8_lossy(stdout_start));
    let mut symptoms = Symptoms::new(limits, run.end, &said);
    symptoms.stalled = run.end == End::LimitExceeded(Limit::Time) && run.cpu <= limits.time;
    Machine::examine().explain(&symptoms)
}

/// What is known of a failed run.
struct Symptoms<'a> {
    limits: &'a Limits,
    end: End,
    /// What it printed, in lower case.
    said: String,
    /// Whether it reached the wall limit with CPU time to spare.
    stalled: bool,
}

/// The state of the machine, as far as it can make a run fail.
struct Machine {
    inherited: InheritedLimits,
    temporary_folder: PathBuf,
    room: Room,
}

impl<'a> Symptoms<'a> {
    fn new(limits: &'a Limits, end: End, said: &str) -> Symptoms<'a> {
        Symptoms {
            limits,
            end,
            said: said.to_lowercase(),
            stalled: false,
        }
    }

    fn mention(&self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.said.contains(sign))
    }

    fn died_of(&self, signals: &[i32]) -> bool {
        matches!(self.end, End::Signal(signal) if signals.contains(&signal))
    }
}

impl Machine {
    fn examine() -> Machine {
        let temporary_folder = env::temp_dir();
        Machine {
            inherited: *InheritedLimits::of_this_process(),
            room: Room::of(&temporary_folder),
            temporary_folder,
        }
    }

    fn explain(&self, symptoms: &Symptoms) -> Option<String> {
        match symptoms.end {
            End::LimitExceeded(Limit::Time) if symptoms.stalled => self.blame_mapping(symptoms),
            End::LimitExceeded(Limit::Time | Limit::Memory) => None,
            End::LimitExceeded(Limit::Output) => self.blame_file_size(symptoms),
            End::Exit(_) | End::Signal(_) => self
                .blame_cpu(symptoms)
                .or_else(|| self.blame_file_size(symptoms))
                .or_else(|| self.blame_open_files(symptoms))
                .or_else(|| self.blame_mapping(symptoms))
                .or_else(|| self.blame_stack(symptoms))
                .or_else(|| self.blame_disk(symptoms)),
        }
    }

    fn blame_cpu(&self, symptoms: &Symptoms) -> Option<String> {
        let seconds = self.inherited.cpu_seconds.maximum?;
        let is_tight = seconds <= symptoms.limits.time.as_secs();
        let was_killed = symptoms.died_of(&[libc::SIGKILL]) || symptoms.mention(CPU_SIGNS);
        // A server's requests add up, so it can reach even a limit that is ample for one run.
        let is_cause = symptoms.died_of(&[libc::SIGXCPU]) || (is_tight && was_killed);
        is_cause.then(|| advice(&format!("{seconds} s of CPU time"), "-t"))
    }

    fn blame_file_size(&self, symptoms: &Symptoms) -> Option<String> {
        let bytes = self.inherited.file_size.maximum?;
        let reached_it = symptoms.end == End::LimitExceeded(Limit::Output)
            || symptoms.died_of(&[libc::SIGXFSZ])
            || symptoms.mention(FILE_SIZE_SIGNS);
        let is_cause = bytes < symptoms.limits.output && reached_it;
        is_cause.then(|| advice(&format!("{} for each file", size(bytes)), "-f"))
    }

    fn blame_open_files(&self, symptoms: &Symptoms) -> Option<String> {
        let count = self.inherited.open_files.maximum?;
        let is_cause = count < ENOUGH_OPEN_FILES && symptoms.mention(OPEN_FILES_SIGNS);
        is_cause.then(|| advice(&format!("{count} open files"), "-n"))
    }

    /// Under any limit on mappings a large reservation can fail, and the program then says so.
    /// Under a tight one it may also crash or hang without a word.
    fn blame_mapping(&self, symptoms: &Symptoms) -> Option<String> {
        let bytes = hard(self.inherited.address_space).min(hard(self.inherited.data));
        if bytes == u64::MAX {
            return None;
        }
        let is_tight = bytes < symptoms.limits.memory.saturating_add(RUNTIME_RESERVE);
        let crashes = [
            libc::SIGSEGV,
            libc::SIGABRT,
            libc::SIGBUS,
            libc::SIGTRAP,
            libc::SIGILL,
        ];
        let crashed_or_hung = symptoms.stalled || symptoms.died_of(&crashes);
        let is_cause = symptoms.mention(ALLOCATION_SIGNS) || (is_tight && crashed_or_hung);
        is_cause.then(|| self.mapping_advice())
    }

    /// macOS always has a small hard limit on the stack, so it is no trouble of the machine there.
    fn blame_stack(&self, symptoms: &Symptoms) -> Option<String> {
        let stack = self.inherited.largest_stack();
        // To overflow a stack as large as the memory limit is to exceed that limit as well.
        let needed = symptoms.limits.wanted_stack().min(symptoms.limits.memory);
        let overflowed = symptoms.died_of(&[libc::SIGSEGV]) || symptoms.mention(STACK_SIGNS);
        if !cfg!(target_os = "linux") || stack >= needed || !overflowed {
            return None;
        }
        if stack == hard(self.inherited.stack) {
            return Some(advice(&format!("{} of stack", size(stack)), "-s"));
        }
        Some(format!(
            "the stack had to be cut to {}: {}",
            size(stack),
            self.mapping_advice()
        ))
    }

    /// Names the tighter of the two limits on mappings.
    fn mapping_advice(&self) -> String {
        let address_space = hard(self.inherited.address_space);
        let data = hard(self.inherited.data);
        if address_space <= data {
            advice(&format!("{} of address space", size(address_space)), "-v")
        } else {
            advice(&format!("{} of data", size(data)), "-d")
        }
    }

    fn blame_disk(&self, symptoms: &Symptoms) -> Option<String> {
        let lacks_room = || {
            self.room.has_less_than(symptoms.limits.output)
                || disk::refuses_a_build(&self.temporary_folder)
        };
        let is_cause = self.room.is_nearly_full() || (symptoms.mention(DISK_SIGNS) && lacks_room());
        let folder = self.temporary_folder.display();
        is_cause.then(|| format!("the temporary folder {folder} is full or nearly full; make room there, or point TMPDIR at another folder"))
    }
}

fn advice(limit: &str, ulimit_flag: &str) -> String {
    format!(
        "golfcheck was started under a hard limit of {limit}, which can explain this failure; \
         start it where `ulimit -H {ulimit_flag}` is higher"
    )
}

fn size(bytes: u64) -> String {
    match bytes {
        MB.. => format!("{} MB", bytes / MB),
        KB.. => format!("{} KB", bytes / KB),
        _ => format!("{bytes} bytes"),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const FAILED: End = End::Exit(1);
    const SEGFAULT: End = End::Signal(libc::SIGSEGV);
    const TOO_SLOW: End = End::LimitExceeded(Limit::Time);
    const TOO_LARGE: End = End::LimitExceeded(Limit::Memory);
    const TOO_LONG: End = End::LimitExceeded(Limit::Output);

    fn limits() -> Limits {
        Limits::new(Duration::from_secs(5), 256 * MB)
    }

    fn healthy() -> Machine {
        Machine {
            inherited: InheritedLimits::NONE,
            temporary_folder: env::temp_dir(),
            room: Room::default(),
        }
    }

    impl Machine {
        #[track_caller]
        fn blames(&self, end: End, stderr: &str, fix: &str) {
            let cause = self.explain(&Symptoms::new(&limits(), end, stderr));
            assert!(
                cause.as_ref().is_some_and(|cause| cause.contains(fix)),
                "{cause:?}"
            );
        }

        #[track_caller]
        fn is_innocent_of(&self, end: End, stderr: &str) {
            assert_eq!(self.explain(&Symptoms::new(&limits(), end, stderr)), None);
        }
    }

    #[test]
    fn words_alone_never_blame_a_healthy_machine() {
        let signs = [
            ALLOCATION_SIGNS,
            STACK_SIGNS,
            FILE_SIZE_SIGNS,
            CPU_SIGNS,
            OPEN_FILES_SIGNS,
            DISK_SIGNS,
        ];
        let stderr = signs.concat().join(" ");
        for end in [
            End::SUCCESS,
            FAILED,
            SEGFAULT,
            End::Signal(libc::SIGXCPU),
            TOO_LONG,
        ] {
            healthy().is_innocent_of(end, &stderr);
        }
    }

    #[test]
    fn an_ample_address_space_explains_only_a_failed_allocation() {
        let mut machine = healthy();
        machine.inherited.address_space = InheritedLimits::fixed(16_000 * MB);
        machine.blames(FAILED, "Could not reserve enough space", "ulimit -H -v");
        machine.blames(End::SUCCESS, "MemoryError", "16000 MB of address space");
        machine.is_innocent_of(FAILED, "ZeroDivisionError");
        machine.is_innocent_of(SEGFAULT, "");
    }

    #[test]
    fn a_tight_limit_on_data_explains_a_crash_or_a_stall_but_no_real_overrun() {
        let mut machine = healthy();
        machine.inherited.data = InheritedLimits::fixed(500 * MB);
        machine.blames(End::Signal(libc::SIGTRAP), "", "ulimit -H -d");
        machine.is_innocent_of(TOO_LARGE, "out of memory");
        machine.is_innocent_of(TOO_SLOW, "out of memory");
        let limits = limits();
        let stall = Symptoms {
            stalled: true,
            ..Symptoms::new(&limits, TOO_SLOW, "")
        };
        assert!(machine.explain(&stall).is_some());
        assert_eq!(healthy().explain(&stall), None);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_small_stack_explains_an_overflow() {
        let mut machine = healthy();
        machine.inherited.address_space = InheritedLimits::fixed(4000 * MB);
        machine.blames(SEGFAULT, "", "cut to 125 MB");
        machine.inherited.stack = InheritedLimits::fixed(8 * MB);
        machine.blames(SEGFAULT, "", "ulimit -H -s");
        machine.blames(FAILED, "Maximum call stack size exceeded", "8 MB of stack");
        machine.is_innocent_of(End::Signal(libc::SIGFPE), "");
    }

    #[test]
    fn a_small_file_size_explains_cut_output() {
        let mut machine = healthy();
        machine.inherited.file_size = InheritedLimits::fixed(100 * MB);
        machine.is_innocent_of(TOO_LONG, "");
        machine.inherited.file_size = InheritedLimits::fixed(4 * KB);
        machine.blames(TOO_LONG, "", "4 KB for each file");
        machine.blames(FAILED, "[Errno 27] File too large", "ulimit -H -f");
        machine.is_innocent_of(FAILED, "");
    }

    #[test]
    fn a_short_cpu_limit_explains_a_kill() {
        let mut machine = healthy();
        machine.inherited.cpu_seconds = InheritedLimits::fixed(100);
        machine.is_innocent_of(End::Signal(libc::SIGKILL), "");
        machine.blames(End::Signal(libc::SIGXCPU), "", "100 s");
        machine.inherited.cpu_seconds = InheritedLimits::fixed(1);
        machine.blames(
            FAILED,
            "Killed signal terminated program cc1",
            "ulimit -H -t",
        );
        machine.is_innocent_of(TOO_SLOW, "");
    }

    #[test]
    fn few_open_files_explain_only_that_complaint() {
        let mut machine = healthy();
        machine.inherited.open_files = InheritedLimits::fixed(16);
        machine.blames(FAILED, "Too many open files", "ulimit -H -n");
        machine.is_innocent_of(FAILED, "");
    }

    #[test]
    fn a_full_folder_explains_a_failure() {
        let mut machine = healthy();
        machine.room.bytes = Some(40 * MB);
        machine.is_innocent_of(FAILED, "expected `;`");
        machine.blames(FAILED, "No space left on device", "TMPDIR");
        machine.room.bytes = Some(KB);
        machine.blames(FAILED, "linking with `cc` failed", "TMPDIR");
        machine.is_innocent_of(TOO_LARGE, "");
    }
}
