//! Folders kept between runs, each named by a hash of all that went into it.
//!
//! A folder is filled aside and renamed into place, so it is whole or absent. Whoever uses one
//! holds a shared lock on it, and only unlocked folders are evicted. An entry that no longer matches
//! its manifest is dropped, so that it is built again. A [growing](BuildFolder::growing) entry has
//! no manifest, and its user checks each file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::manifest;
use crate::file_stamp::FileStamp;
use crate::process::{MB, Scratch, is_nearly_full, set_mode};

/// The bounds past which the least recently used entries are evicted.
const MOST_BYTES: u64 = 256 * MB;
const MOST_ENTRIES: usize = 256;
/// How long a staged folder is left alone, which covers the moment between making and locking it.
const GRACE: Duration = Duration::from_secs(5);
/// How many bytes of a key's hash make an entry's name.
const NAME_BYTES: usize = 16;
/// With more files than this under a user's `reads`, looking for changes costs more than a build.
const MOST_WATCHED_FILES: usize = 20_000;

/// A hash of all that goes into a build.
#[derive(Clone, Default)]
pub struct Key {
    hasher: Sha256,
}

impl Key {
    /// Adds a part. Its length is hashed too, so that parts cannot run together.
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Key {
        self.hasher.update(part.as_ref().len().to_le_bytes());
        self.hasher.update(part);
        self
    }

    /// Adds the state of every file under `paths`. `None` where there are too many.
    pub fn with_files_under(mut self, paths: &[PathBuf]) -> Option<Key> {
        let entries = paths
            .iter()
            .flat_map(|path| WalkDir::new(path).follow_links(true));
        for (index, entry) in entries.flatten().enumerate() {
            if index == MOST_WATCHED_FILES {
                tracing::debug!("fallback: too many files under `reads`, so nothing is cached");
                return None;
            }
            let path = entry.path();
            self.add(format!("{path:?} {:?}", FileStamp::of(path)));
        }
        Some(self)
    }

    /// The hash as a file's name, which always has the same length.
    pub fn name(&self) -> String {
        let hash = self.hasher.clone().finalize();
        hash[..NAME_BYTES]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }

    /// Where the entry for this key belongs.
    fn path(&self) -> Option<PathBuf> {
        Some(root()?.join(self.name()))
    }
}

/// A folder that stays as long as this value lives.
#[derive(Debug)]
pub struct BuildFolder {
    path: PathBuf,
    /// Held on a folder in the cache, so that it is not evicted.
    lock: Option<File>,
    /// Held until the folder is kept, so that it is removed otherwise.
    scratch: Option<Scratch>,
}

impl BuildFolder {
    /// An empty folder outside the cache.
    pub fn temporary() -> Result<BuildFolder> {
        let scratch = Scratch::new()?;
        Ok(BuildFolder {
            path: scratch.path().to_owned(),
            lock: None,
            scratch: Some(scratch),
        })
    }

    /// An empty folder that can be [kept](BuildFolder::keep). Without a usable cache, a temporary
    /// one.
    pub fn staged() -> Result<BuildFolder> {
        BuildFolder::staged_in_cache().or_else(|error| {
            tracing::debug!("fallback: building outside the cache: {error}");
            BuildFolder::temporary()
        })
    }

    fn staged_in_cache() -> Result<BuildFolder> {
        let root = root().context("there is no home folder")?;
        fs::create_dir_all(&root)?;
        ensure!(!is_nearly_full(&root), "{} is nearly full", root.display());
        let scratch = Scratch::within(&root)?;
        Ok(BuildFolder {
            path: scratch.path().to_owned(),
            lock: Some(lock_shared(scratch.path())?),
            scratch: Some(scratch),
        })
    }

    /// The entry that was kept for `key`, if it is there and undamaged.
    pub fn find(key: &Key) -> Option<BuildFolder> {
        let path = key.path()?;
        let lock = lock_shared(&path).ok()?;
        // It may have been evicted while we waited for the lock.
        if !path.exists() {
            return None;
        }
        if !manifest::is_intact(&path) {
            tracing::debug!(
                "fallback: dropping the damaged cache entry {}",
                path.display()
            );
            // Closing is not enough: a child that another thread is starting may share the lock.
            let _ = lock.unlock();
            remove_unused(&path);
            return None;
        }
        // The time only orders evictions, so an entry whose time cannot be set is still of use.
        let _ = lock.set_modified(SystemTime::now());
        Some(BuildFolder {
            path,
            lock: Some(lock),
            scratch: None,
        })
    }

    /// The entry for `key` that files are added to while it is in the cache. It starts empty.
    pub fn growing(key: &Key) -> Result<BuildFolder> {
        let path = key.path().context("there is no home folder")?;
        let is_new = !path.exists();
        fs::create_dir_all(&path)?;
        // As with a staged folder, its contents are the user's alone.
        set_mode(&path, 0o700)?;
        let lock = lock_shared(&path)?;
        // The time only orders evictions.
        let _ = lock.set_modified(SystemTime::now());
        if is_new {
            evict();
        }
        Ok(BuildFolder {
            path,
            lock: Some(lock),
            scratch: None,
        })
    }

    /// Moves the folder into the cache. Where another run got there first, it stays temporary.
    pub fn keep(mut self, key: &Key) -> BuildFolder {
        let is_staged_in_cache = self.lock.is_some() && self.scratch.is_some();
        if is_staged_in_cache {
            match self.move_into_place(key) {
                Ok(()) => evict(),
                Err(error) => {
                    tracing::debug!("fallback: using a build without caching it: {error}")
                }
            }
        }
        self
    }

    fn move_into_place(&mut self, key: &Key) -> Result<()> {
        let path = key.path().context("there is no home folder")?;
        manifest::write(&self.path)?;
        fs::rename(&self.path, &path)?;
        self.path = path;
        self.scratch = None;
        Ok(())
    }

    /// Drops the entry for `key`, unless it is in use.
    pub fn forget(key: &Key) {
        if let Some(path) = key.path() {
            remove_unused(&path);
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// The cache's own folder.
fn root() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.cache_dir().join("golfcheck"))
}

fn lock_shared(path: &Path) -> io::Result<File> {
    let folder = File::open(path)?;
    folder.lock_shared()?;
    Ok(folder)
}

/// A folder in the cache, as eviction sees it.
struct Entry {
    path: PathBuf,
    /// The time since it was last used.
    age: Duration,
    /// Whether it is being filled or removed. Only such a folder has a hyphen in its name.
    is_transient: bool,
}

impl Entry {
    fn read(entry: &fs::DirEntry) -> Option<Entry> {
        let last_used = entry.metadata().ok()?.modified().ok()?;
        Some(Entry {
            path: entry.path(),
            age: last_used.elapsed().unwrap_or_default(),
            is_transient: entry.file_name().to_string_lossy().contains('-'),
        })
    }

    fn bytes(&self) -> u64 {
        let files = WalkDir::new(&self.path).into_iter().flatten();
        files
            .filter_map(|file| Some(file.metadata().ok()?.len()))
            .sum()
    }
}

/// Removes the least recently used entries past the bounds, and what killed builds left.
fn evict() {
    let Some(Ok(listing)) = root().map(fs::read_dir) else {
        return;
    };
    let mut entries: Vec<Entry> = listing
        .flatten()
        .filter_map(|entry| Entry::read(&entry))
        .collect();
    entries.sort_by_key(|entry| entry.age);
    let mut bytes = 0;
    for (rank, entry) in entries.iter().enumerate() {
        bytes += entry.bytes();
        let is_unwanted = if entry.is_transient {
            entry.age > GRACE
        } else {
            bytes > MOST_BYTES || rank >= MOST_ENTRIES
        };
        if is_unwanted {
            remove_unused(&entry.path);
        }
    }
}

/// Removes a folder from the cache, unless someone holds its lock.
fn remove_unused(path: &Path) {
    let Ok(folder) = File::open(path) else { return };
    // It is renamed first, so that a kill never leaves half an entry under its name.
    let evicted = path.with_file_name(format!("evicted-{:x}", fastrand::u64(..)));
    if folder.try_lock().is_ok() && fs::rename(path, &evicted).is_ok() {
        // A later eviction removes whatever is left.
        let _ = fs::remove_dir_all(&evicted).or_else(|_| fs::remove_file(&evicted));
    }
}
