//! Which paths the sandbox opens for a toolchain: enough to run it, and none of the user's own.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::locate::LocatedProgram;

/// What is read under an installation's prefix. Not all of it: `~/.cargo` also holds a token,
/// and a virtual environment may be a project's own folder.
const INSTALLED: [&str; 11] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "share",
    "conf",
    "ssl",
    "pyvenv.cfg",
    "Cellar",
    "*-conda-linux-gnu",
];

/// The program, its installation, and the row's `{prefix}` or `{beside}` where it asks for one.
pub fn of_program(found: &LocatedProgram, row_reads: &[String]) -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let here = env::current_dir().unwrap_or_default();
    let asks_for = |placeholder: &str| row_reads.iter().any(|read| read == placeholder);

    let files = found
        .argv
        .iter()
        .flat_map(|file| [Some(file.clone()), file.canonicalize().ok()]);
    let mut reads: Vec<PathBuf> = files.flatten().collect();
    let folders: Vec<&Path> = reads.iter().filter_map(|file| file.parent()).collect();
    let installed = folders.iter().filter(|folder| folder.ends_with("bin"));
    let prefixes: Vec<&Path> = (installed.filter_map(|folder| folder.parent()))
        .chain(found.prefixes.iter().map(PathBuf::as_path))
        .filter(|prefix| !home.starts_with(prefix))
        .collect();

    let mut wide: Vec<&Path> = Vec::new();
    wide.extend(prefixes.iter().filter(|_| asks_for("{prefix}")));
    wide.extend(folders.iter().filter(|_| asks_for("{beside}")));
    let shared = [
        &home,
        &here,
        &home.join(".local"),
        &PathBuf::from("/usr/local"),
    ];
    wide.retain(|folder| !shared.iter().any(|shared| shared.starts_with(folder)));

    let parts = prefixes
        .iter()
        .flat_map(|prefix| INSTALLED.map(|part| prefix.join(part)));
    let more: Vec<PathBuf> = (parts.flat_map(matches))
        .filter(|part| *part != home.join(".local/share"))
        .chain(wide.into_iter().map(Path::to_owned))
        .collect();
    reads.extend(more);
    reads
}

/// The paths that a row names. They may start with `~/`, and end in a name with one `*`.
pub fn of_row(reads: &[String], base: Option<&Path>) -> Vec<PathBuf> {
    let paths = reads
        .iter()
        .filter(|read| !read.starts_with('{'))
        .map(Path::new);
    let absolute = paths.filter_map(|path| match path.strip_prefix("~") {
        Ok(rest) => Some(env::home_dir()?.join(rest)),
        Err(_) => Some(base.unwrap_or(Path::new("/")).join(path)),
    });
    absolute.flat_map(matches).collect()
}

fn matches(pattern: PathBuf) -> Vec<PathBuf> {
    let name = pattern.file_name().unwrap_or_default().to_string_lossy();
    let Some((start, end)) = name.split_once('*') else {
        return vec![pattern];
    };
    let entries = pattern
        .parent()
        .and_then(|folder| fs::read_dir(folder).ok());
    let fits = |name: &str| name.starts_with(start) && name.ends_with(end);
    (entries.into_iter().flatten().flatten())
        .filter(|entry| fits(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect()
}
