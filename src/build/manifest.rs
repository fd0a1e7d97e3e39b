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

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn notices(damage: impl FnOnce(&Path) -> io::Result<()>) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("inner/program");
        fs::create_dir(folder.path().join("inner")).unwrap();
        fs::write(&file, "whole").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o700)).unwrap();
        // An old time, so that the test does not depend on how fine the file system's clock is.
        fs::File::open(&file)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
        write(folder.path()).unwrap();
        damage(&file).unwrap();
        !is_intact(folder.path())
    }

    #[test]
    fn reading_is_no_damage() {
        assert!(!notices(|file| fs::read(file).map(drop)));
    }

    #[test]
    fn each_kind_of_damage_is_noticed() {
        assert!(notices(|file| fs::write(file, "who")));
        assert!(notices(|file| fs::write(file, "WHOLE")));
        assert!(notices(|file| fs::remove_file(file)));
        assert!(notices(|file| fs::set_permissions(
            file,
            fs::Permissions::from_mode(0o600)
        )));
        assert!(notices(|file| fs::remove_file(
            file.parent().unwrap().with_file_name(MANIFEST)
        )));
    }
}
