//! A private folder that is removed when it is dropped, whatever was left in it.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::interrupt::DefersInterrupt;
use super::set_mode;

/// The mode of a folder that only its owner can use.
const OWNER_ONLY: u32 = 0o700;
/// A process that was killed a moment ago may still complete one last write.
const REMOVAL_ATTEMPTS: u32 = 3;

/// A temporary folder. Ctrl-C is deferred while it lives, so that it is always removed.
#[derive(Debug)]
pub struct Scratch {
    folder: DefersInterrupt<RemovedOnDrop>,
}

/// A folder that is removed when this value is dropped.
#[derive(Debug)]
struct RemovedOnDrop {
    path: PathBuf,
}

impl Scratch {
    /// Makes one in the system's temporary folder.
    pub fn new() -> Result<Scratch> {
        let parent = env::temp_dir();
        Scratch::within(&parent).with_context(|| {
            format!(
                "cannot make a folder in {}; point TMPDIR at a writable one",
                parent.display()
            )
        })
    }

    pub fn within(parent: &Path) -> io::Result<Scratch> {
        let folder = DefersInterrupt::make(|| {
            tempfile::Builder::new()
                .prefix("golfcheck-")
                .permissions(fs::Permissions::from_mode(OWNER_ONLY))
                .tempdir_in(parent)
                .map(|folder| RemovedOnDrop {
                    path: folder.keep(),
                })
        })?;
        Ok(Scratch { folder })
    }

    pub fn path(&self) -> &Path {
        &self.folder.get().path
    }
}

impl Drop for RemovedOnDrop {
    fn drop(&mut self) {
        for _ in 0..REMOVAL_ATTEMPTS {
            match remove(&self.path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => continue,
                _ => break,
            }
        }
    }
}

/// Removes a file or a tree, and returns the size of its largest file.
pub(super) fn remove(root: &Path) -> io::Result<u64> {
    let top = root.symlink_metadata()?;
    if !top.is_dir() {
        fs::remove_file(root)?;
        return Ok(top.len());
    }
    let mut largest = 0;
    let mut lifted = 0u64;
    let mut folders = vec![root.to_owned()];
    set_mode(root, OWNER_ONLY)?;
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
            let mut path = entry.path();
            let metadata = entry.metadata()?;
            if !metadata.is_dir() {
                largest = largest.max(metadata.len());
                continue;
            }
            set_mode(&path, OWNER_ONLY)?;
            // Lifting each folder to the top keeps a tree of any depth within PATH_MAX.
            if folder != root {
                lifted += 1;
                let shallow = root.join(format!("{:x}-{lifted}", fastrand::u64(..)));
                fs::rename(&path, &shallow)?;
                path = shallow;
            }
            folders.push(path);
        }
    }
    fs::remove_dir_all(root)?;
    Ok(largest)
}
