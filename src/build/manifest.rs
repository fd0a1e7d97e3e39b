//! A record of what a cache entry holds, by which damage to it is noticed.
//!
//! It lists each file's mode, size and times, and reads no contents. Any write to a file moves its
//! time of last change, which a program cannot set back.

use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use walkdir::WalkDir;

/// The record's name, in the folder that it describes.
const MANIFEST: &str = ".golfcheck-manifest";

/// Records what `folder` holds now.
pub fn write(folder: &Path) -> io::Result<()> {
    fs::write(folder.join(MANIFEST), describe(folder)?)
}

/// Whether `folder` has a record, and still holds exactly what it lists.
pub fn is_intact(folder: &Path) -> bool {
    let Ok(recorded) = fs::read_to_string(folder.join(MANIFEST)) else {
        return false;
    };
    describe(folder).is_ok_and(|present| present == recorded)
}

/// One line for each file and folder below `folder`.
fn describe(folder: &Path) -> io::Result<String> {
    let mut description = String::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        let name = entry
            .path()
            .strip_prefix(folder)
            .map_err(io::Error::other)?;
        if name == Path::new(MANIFEST) {
            continue;
        }
        let metadata = fs::symlink_metadata(entry.path())?;
        description += &format!(
            "{name:?} {:o} {} {}.{} {}.{}\n",
            metadata.mode(),
            metadata.len(),
            metadata.mtime(),
            metadata.mtime_nsec(),
            metadata.ctime(),
            metadata.ctime_nsec(),
        );
    }
    Ok(description)
}
