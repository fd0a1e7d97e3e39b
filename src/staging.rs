//! Prepares the replacement of a user's file, so that one rename can put it in place.

use std::fs::{File, Metadata};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Writes a temporary file beside `neighbour`, with the owner, group and mode in `metadata`.
///
/// It is created with mode 0600, and gets its mode only once it has the right owner and group.
/// So nobody can open it who could not open the original.
pub fn stage(neighbour: &Path, contents: &[u8], metadata: &Metadata) -> Result<NamedTempFile> {
    let mut staged = NamedTempFile::new_in(neighbour.parent().unwrap_or(neighbour))?;
    staged.write_all(contents)?;
    let file = staged.as_file();
    copy_ownership(file, metadata).context("its owner and group cannot be kept")?;
    file.set_permissions(metadata.permissions())?;
    file.sync_all()?;
    Ok(staged)
}

fn copy_ownership(file: &File, wanted: &Metadata) -> Result<()> {
    // Some file systems refuse every change of owner, even one that changes nothing.
    let present = file.metadata()?;
    if present.uid() != wanted.uid() || present.gid() != wanted.gid() {
        fchown(file, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    Ok(())
}
