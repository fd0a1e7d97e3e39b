//! Folders kept between runs, each named by a hash of all that went into it.
//!
//! A folder is filled aside and renamed into place, so it is whole or absent. Whoever uses one
//! holds a shared lock on it, and only unlocked folders are evicted.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::process::{MB, Scratch};

const MOST_BYTES: u64 = 256 * MB;
const MOST_ENTRIES: usize = 256;
/// Covers the moment between making a folder and locking it.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Key(Sha256);

impl Key {
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Key {
        self.0.update(part.as_ref().len().to_le_bytes());
        self.0.update(part);
        self
    }

    fn path(&self) -> Option<PathBuf> {
        let name: String = self
            .0
            .clone()
            .finalize()
            .iter()
            .map(|b| format!("{b:02x}"))
            .collect();
        Some(root()?.join(&name[..32]))
    }
}

/// A folder that stays as long as this value lives.
#[derive(Debug)]
pub struct BuildFolder {
    path: PathBuf,
    _lock: Option<File>,
    _scratch: Option<Scratch>,
}

impl BuildFolder {
    pub fn temporary() -> Result<BuildFolder> {
        let scratch = Scratch::new()?;
        Ok(BuildFolder {
            path: scratch.path().to_owned(),
            _lock: None,
            _scratch: Some(scratch),
        })
    }

    /// An empty folder that can be [kept](Folder::keep). Without a usable cache, a temporary one.
    pub fn staged() -> Result<BuildFolder> {
        let stage = || {
            let root = root()?;
            fs::create_dir_all(&root).ok()?;
            let scratch = Scratch::within(&root).ok()?;
            let path = scratch.path().to_owned();
            Some(BuildFolder {
                _lock: Some(lock(&path)?),
                path,
                _scratch: Some(scratch),
            })
        };
        stage().map_or_else(BuildFolder::temporary, Ok)
    }

    pub fn find(key: &Key) -> Option<BuildFolder> {
        let path = key.path()?;
        let lock = lock(&path)?;
        let _ = lock.set_modified(SystemTime::now());
        // It may have been evicted while we waited for the lock.
        path.exists().then_some(BuildFolder {
            path,
            _lock: Some(lock),
            _scratch: None,
        })
    }

    /// Moves the folder into the cache. Where another run got there first, it stays temporary.
    pub fn keep(mut self, key: &Key) -> BuildFolder {
        if let Some(path) = key.path()
            && self._lock.is_some()
            && fs::rename(&self.path, &path).is_ok()
        {
            (self.path, self._scratch) = (path, None);
            evict();
        }
        self
    }

    /// Drops the entry for `key`, unless it is in use.
    pub fn forget(key: &Key) {
        key.path().inspect(|path| remove_unused(path));
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn root() -> Option<PathBuf> {
    Some(
        etcetera::choose_base_strategy()
            .ok()?
            .cache_dir()
            .join("golfcheck"),
    )
}

fn lock(path: &Path) -> Option<File> {
    let folder = File::open(path).ok()?;
    folder.lock_shared().ok().map(|()| folder)
}

/// Removes the least recently used entries past the bounds, and what killed builds left.
fn evict() {
    let Some(Ok(entries)) = root().map(fs::read_dir) else {
        return;
    };
    let mut entries: Vec<_> = (entries.flatten())
        .filter_map(|entry| {
            let age = entry
                .metadata()
                .ok()?
                .modified()
                .ok()?
                .elapsed()
                .unwrap_or_default();
            Some((
                age,
                entry.file_name().to_string_lossy().contains('-'),
                entry.path(),
            ))
        })
        .collect();
    entries.sort();
    let mut bytes = 0;
    for (rank, (age, staged, path)) in entries.iter().enumerate() {
        let files = WalkDir::new(path).into_iter().flatten();
        bytes += files
            .filter_map(|file| Some(file.metadata().ok()?.len()))
            .sum::<u64>();
        let is_surplus = bytes > MOST_BYTES || rank >= MOST_ENTRIES;
        if (*staged && *age > GRACE) || (!staged && is_surplus) {
            remove_unused(path);
        }
    }
}

fn remove_unused(path: &Path) {
    let Ok(folder) = File::open(path) else { return };
    // Renamed first, so that a kill never leaves half an entry under its name.
    let doomed = path.with_file_name(format!("evicted-{:x}", fastrand::u64(..)));
    if folder.try_lock().is_ok() && fs::rename(path, &doomed).is_ok() {
        let _ = fs::remove_dir_all(doomed);
    }
}
