//! Notices saves. It looks at paths and not at open files, so a save by renaming is like any other.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use crate::process::{Cancelled, NEVER};

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// Searching for new files costs more than looking at known ones.
const SEARCH_EVERY: Duration = Duration::from_secs(1);

/// Differs between two saves of a file. `None` while there is no such file.
pub type Stamp = Option<(u64, u64, i64, i64)>;

pub fn stamp(path: &Path) -> Stamp {
    path.metadata()
        .ok()
        .map(|is| (is.ino(), is.len(), is.ctime(), is.ctime_nsec()))
}

#[derive(Default)]
pub struct Watcher {
    seen: BTreeMap<PathBuf, Stamp>,
}

impl Watcher {
    /// Waits until some of the files that `search` lists are new or changed, and have settled.
    pub fn next(
        &mut self,
        search: impl Fn() -> Vec<PathBuf>,
    ) -> Result<Vec<(PathBuf, Stamp)>, Cancelled> {
        let (mut paths, mut searched) = (search(), Instant::now());
        let mut before = Vec::new();
        loop {
            Cancelled::check(NEVER)?;
            if searched.elapsed() > SEARCH_EVERY {
                (paths, searched) = (search(), Instant::now());
            }
            let changed: Vec<_> = (paths.iter().map(|path| (path.clone(), stamp(path))))
                .filter(|(path, now)| now.is_some() && self.seen.get(path) != Some(now))
                .collect();
            // An editor may take several writes to save.
            if !changed.is_empty() && changed == before {
                self.seen.extend(changed.clone());
                return Ok(changed);
            }
            before = changed;
            thread::sleep(LOOK_EVERY);
        }
    }
}
