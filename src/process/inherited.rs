//! The resource limits that golfcheck was started with, as by `ulimit`.

use std::sync::OnceLock;

use rustix::process::{Resource, Rlimit, getrlimit};

/// As many open files as any toolchain needs. It is also Linux's default.
pub const ENOUGH_OPEN_FILES: u64 = 1024;
/// Each thread reserves a whole stack, so a stack may take only one part in this many of the
/// address space.
const STACKS_IN_ADDRESS_SPACE: u64 = 32;

/// The limits that bear on a run. A child can raise a soft limit (`current`), but never past the
/// hard one (`maximum`). `None` is no limit.
#[derive(Debug, Clone, Copy)]
pub struct InheritedLimits {
    pub address_space: Rlimit,
    pub data: Rlimit,
    pub file_size: Rlimit,
    pub cpu_seconds: Rlimit,
    pub stack: Rlimit,
    pub open_files: Rlimit,
}

impl InheritedLimits {
    pub fn of_this_process() -> &'static InheritedLimits {
        static LIMITS: OnceLock<InheritedLimits> = OnceLock::new();
        LIMITS.get_or_init(|| InheritedLimits {
            address_space: getrlimit(Resource::As),
            data: getrlimit(Resource::Data),
            file_size: getrlimit(Resource::Fsize),
            cpu_seconds: getrlimit(Resource::Cpu),
            stack: getrlimit(Resource::Stack),
            open_files: getrlimit(Resource::Nofile),
        })
    }

    /// The largest stack that the hard limits leave room for.
    pub fn largest_stack(&self) -> u64 {
        let mappable = hard(self.address_space).min(hard(self.data));
        hard(self.stack).min(mappable / STACKS_IN_ADDRESS_SPACE)
    }
}

/// The hard limit, or the largest number where there is none.
pub fn hard(limit: Rlimit) -> u64 {
    limit.maximum.unwrap_or(u64::MAX)
}

#[cfg(test)]
impl InheritedLimits {
    pub const NONE: InheritedLimits = {
        let none = Rlimit {
            current: None,
            maximum: None,
        };
        InheritedLimits {
            address_space: none,
            data: none,
            file_size: none,
            cpu_seconds: none,
            stack: none,
            open_files: none,
        }
    };

    /// A limit as `ulimit` sets it, both soft and hard.
    pub fn fixed(value: u64) -> Rlimit {
        Rlimit {
            current: Some(value),
            maximum: Some(value),
        }
    }
}
