//! Notices saves. It looks at paths and not at open files, so a save by renaming is like any other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use crate::file_stamp::FileStamp;
use crate::process::{Cancelled, ShouldStop};

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// Searching for new files costs more than looking at known ones.
const SEARCH_EVERY: Duration = Duration::from_secs(1);

/// Remembers the last save of each file.
#[derive(Default)]
pub struct Watcher {
    seen: BTreeMap<PathBuf, FileStamp>,
}

/// One version of a file.
#[derive(Clone, PartialEq)]
pub struct Save {
    pub path: PathBuf,
    stamp: FileStamp,
}

impl Save {
    pub fn is_outdated(&self) -> bool {
        FileStamp::of(&self.path) != Some(self.stamp)
    }
}

impl Watcher {
    /// Waits until some of the files that `search` lists are new or changed, and have settled.
    pub fn next(
        &mut self,
        search: impl Fn() -> Vec<PathBuf>,
        stop: ShouldStop,
    ) -> Result<Vec<Save>, Cancelled> {
        let mut paths = search();
        let mut searched_at = Instant::now();
        let mut saves_before = Vec::new();
        loop {
            Cancelled::check(stop)?;
            if searched_at.elapsed() > SEARCH_EVERY {
                paths = search();
                searched_at = Instant::now();
            }
            let saves = self.unseen_saves(&paths);
            // An editor may take several writes to save.
            if !saves.is_empty() && saves == saves_before {
                self.seen
                    .extend(saves.iter().map(|save| (save.path.clone(), save.stamp)));
                return Ok(saves);
            }
            saves_before = saves;
            thread::sleep(LOOK_EVERY);
        }
    }

    /// Makes every file but these count as new again.
    pub fn forget_all_but(&mut self, kept: &BTreeSet<PathBuf>) {
        self.seen.retain(|path, _| kept.contains(path));
    }

    fn unseen_saves(&self, paths: &[PathBuf]) -> Vec<Save> {
        let mut saves = Vec::new();
        for path in paths {
            if let Some(stamp) = FileStamp::of(path)
                && self.seen.get(path) != Some(&stamp)
            {
                saves.push(Save {
                    path: path.clone(),
                    stamp,
                });
            }
        }
        saves
    }
}
