//! What one program printed for each input, kept between runs in a folder of the cache.
//!
//! Each output is a file that starts with a checksum of its name and contents. One that is half
//! written or damaged therefore counts as missing.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, anyhow, ensure};

use super::cache::{BuildFolder, Key};
use crate::process::{KB, MB, is_nearly_full};

/// The most that one program's outputs may take on disk.
const MOST_BYTES: u64 = 64 * MB;
/// Even a small file takes this much.
const BLOCK: u64 = 4 * KB;

/// The outputs of one program.
#[derive(Debug)]
pub struct KeptOutputs {
    folder: BuildFolder,
    space: Mutex<Space>,
}

/// What this run knows of the room in the folder.
#[derive(Debug, Default)]
struct Space {
    /// The files that this run has found, which are the last to be given up.
    found: HashSet<PathBuf>,
    /// It is counted when the first output is added.
    used_bytes: Option<u64>,
}

impl KeptOutputs {
    /// `program` is a key of all that the program's behaviour depends on.
    pub fn open(program: &Key) -> Result<KeptOutputs> {
        Ok(KeptOutputs {
            folder: BuildFolder::growing(program)?,
            space: Mutex::default(),
        })
    }

    pub fn find(&self, input: &Key) -> Option<Vec<u8>> {
        let name = input.name();
        let path = self.folder.path().join(&name);
        let mut contents = fs::read(&path).ok()?;
        // A checksum is as long as a name.
        let (recorded, output) = contents.split_at_checked(name.len())?;
        if recorded != checksum(&name, output).as_bytes() {
            tracing::debug!("fallback: ignoring the damaged output {}", path.display());
            return None;
        }
        self.space.lock().ok()?.found.insert(path);
        contents.drain(..name.len());
        Some(contents)
    }

    pub fn keep(&self, input: &Key, output: &[u8]) {
        if let Err(error) = self.try_to_keep(input, output) {
            tracing::debug!("fallback: an output is not kept: {error}");
        }
    }

    fn try_to_keep(&self, input: &Key, output: &[u8]) -> Result<()> {
        let name = input.name();
        let contents = [checksum(&name, output).as_bytes(), output].concat();
        ensure!(
            !is_nearly_full(self.folder.path()),
            "the cache is nearly full"
        );
        self.reserve(on_disk(contents.len() as u64))?;
        Ok(fs::write(self.folder.path().join(name), contents)?)
    }

    fn reserve(&self, bytes: u64) -> Result<()> {
        let mut space = self.space.lock().map_err(|error| anyhow!("{error}"))?;
        let used_bytes = match space.used_bytes {
            Some(used_bytes) => used_bytes,
            None => self.make_room(&space.found)?,
        };
        space.used_bytes = Some(used_bytes);
        ensure!(used_bytes + bytes <= MOST_BYTES, "there are too many");
        space.used_bytes = Some(used_bytes + bytes);
        Ok(())
    }

    /// Removes outputs other than `wanted` that fill more than half the room, so that random inputs
    /// of the past cannot crowd out present ones. Returns the bytes that are left.
    fn make_room(&self, wanted: &HashSet<PathBuf>) -> Result<u64> {
        let mut wanted_bytes = 0;
        let mut other_bytes = 0;
        for entry in fs::read_dir(self.folder.path())? {
            let entry = entry?;
            let bytes = on_disk(entry.metadata()?.len());
            if wanted.contains(&entry.path()) {
                wanted_bytes += bytes;
            } else if other_bytes + bytes <= MOST_BYTES / 2 {
                other_bytes += bytes;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(wanted_bytes + other_bytes)
    }
}

fn on_disk(bytes: u64) -> u64 {
    bytes.next_multiple_of(BLOCK)
}

fn checksum(name: &str, output: &[u8]) -> String {
    Key::default().add(name).add(output).name()
}
