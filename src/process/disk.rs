//! Whether a folder has room.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::{KB, MB};

/// What a build needs. The largest usual one, a static Rust program, takes about a third of it.
const BUILD_BYTES: u64 = 32 * MB;
const BUILD_FILES: u64 = 64;

/// What an ordinary user may still add to a file system. `None` is no limit.
#[derive(Debug, Clone, Copy, Default)]
pub struct Room {
    pub bytes: Option<u64>,
    pub files: Option<u64>,
}

impl Room {
    /// A folder that cannot be examined has no known limit.
    pub fn of(folder: &Path) -> Room {
        let Ok(stats) = rustix::fs::statvfs(folder) else {
            return Room::default();
        };
        // A file system with no fixed size, or no fixed number of inodes, reports a total of 0.
        Room {
            bytes: (stats.f_blocks > 0).then_some(stats.f_bavail.saturating_mul(stats.f_frsize)),
            files: (stats.f_files > 0).then_some(stats.f_favail),
        }
    }

    pub fn has_less_than(&self, needed: u64) -> bool {
        self.bytes.is_some_and(|bytes| bytes < needed)
    }

    pub fn is_nearly_full(&self) -> bool {
        self.has_less_than(BUILD_BYTES) || self.files.is_some_and(|files| files < BUILD_FILES)
    }
}

/// Whether `folder` has too little room, or too few inodes, for a build.
pub fn is_nearly_full(folder: &Path) -> bool {
    Room::of(folder).is_nearly_full()
}

/// Whether writing as much as a build does fails for lack of room. A quota shows in no other way.
pub fn refuses_a_build(folder: &Path) -> bool {
    write_trial_file(folder).is_err_and(|error| {
        matches!(
            error.kind(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded
        )
    })
}

fn write_trial_file(folder: &Path) -> io::Result<()> {
    const BLOCK_BYTES: u64 = 64 * KB;
    // Random bytes, since a file system may compress.
    let mut block = vec![0; BLOCK_BYTES as usize];
    fastrand::fill(&mut block);
    let mut file = tempfile::tempfile_in(folder)?;
    for _ in 0..BUILD_BYTES / BLOCK_BYTES {
        file.write_all(&block)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_few_bytes_or_inodes_is_nearly_full() {
        let room = |bytes, files| Room { bytes, files };
        assert!(room(Some(MB), None).is_nearly_full());
        assert!(room(Some(1000 * MB), Some(3)).is_nearly_full());
        assert!(!room(Some(1000 * MB), Some(1000)).is_nearly_full());
        assert!(!room(None, None).is_nearly_full());
    }
}
