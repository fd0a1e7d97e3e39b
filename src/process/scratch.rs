//! A private folder that is removed when it is dropped, whatever was left in it.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::interrupt::Deferral;
use super::set_mode;

#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
    _deferral: Deferral,
}

impl Scratch {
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
        let _deferral = Deferral::start();
        let folder = tempfile::Builder::new()
            .prefix("golfcheck-")
            .permissions(fs::Permissions::from_mode(0o700))
            .tempdir_in(parent)?;
        Ok(Scratch {
            path: folder.keep(),
            _deferral,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // A process that was killed a moment ago may still complete one last write.
        for _ in 0..3 {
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
        return fs::remove_file(root).map(|()| top.len());
    }
    let (mut largest, mut lifted) = (0, 0u64);
    let mut folders = vec![root.to_owned()];
    set_mode(root, 0o700)?;
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
            let (mut path, metadata) = (entry.path(), entry.metadata()?);
            if !metadata.is_dir() {
                largest = largest.max(metadata.len());
                continue;
            }
            set_mode(&path, 0o700)?;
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
    fs::remove_dir_all(root).map(|()| largest)
}
