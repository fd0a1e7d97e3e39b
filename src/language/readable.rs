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
pub fn of_program(program: &LocatedProgram, row_reads: &[String]) -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let mut files = program.argv.clone();
    files.extend(
        program
            .argv
            .iter()
            .filter_map(|file| file.canonicalize().ok()),
    );
    let folders: Vec<&Path> = files.iter().filter_map(|file| file.parent()).collect();

    let bin_folders = folders.iter().filter(|folder| folder.ends_with("bin"));
    let mut prefixes: Vec<&Path> = bin_folders.filter_map(|folder| folder.parent()).collect();
    prefixes.extend(program.prefixes.iter().map(PathBuf::as_path));
    prefixes.retain(|prefix| !home.starts_with(prefix));

    let mut reads = files.clone();
    for prefix in &prefixes {
        reads.extend(
            INSTALLED
                .iter()
                .flat_map(|part| expand_star(prefix.join(part))),
        );
    }
    reads.retain(|path| *path != home.join(".local/share"));

    for (placeholder, whole_folders) in [("{prefix}", prefixes), ("{beside}", folders)] {
        if row_reads.iter().any(|read| read == placeholder) {
            let private = whole_folders
                .into_iter()
                .filter(|folder| !holds_users_files(folder));
            reads.extend(private.map(Path::to_owned));
        }
    }
    reads
}

fn holds_users_files(folder: &Path) -> bool {
    let home = env::home_dir().unwrap_or_default();
    let here = env::current_dir().unwrap_or_default();
    let places = [home.join(".local"), home, here, PathBuf::from("/usr/local")];
    places.iter().any(|place| place.starts_with(folder))
}

/// The paths that a row names. They may start with `~/`, and end in a name with one `*`.
pub fn of_row(reads: &[String], folder: Option<&PathBuf>) -> Vec<PathBuf> {
    let folder = folder.map_or(Path::new("/"), PathBuf::as_path);
    let mut paths = Vec::new();
    for read in reads.iter().filter(|read| !read.starts_with('{')) {
        let absolute = match Path::new(read).strip_prefix("~") {
            Ok(within_home) => env::home_dir().map(|home| home.join(within_home)),
            Err(_) => Some(folder.join(read)),
        };
        paths.extend(absolute.into_iter().flat_map(expand_star));
    }
    paths
}

fn expand_star(pattern: PathBuf) -> Vec<PathBuf> {
    let name = pattern.file_name().unwrap_or_default().to_string_lossy();
    let Some((start, end)) = name.split_once('*') else {
        return vec![pattern];
    };
    let Some(Ok(entries)) = pattern.parent().map(fs::read_dir) else {
        return Vec::new();
    };
    let mut paths = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(start) && name.ends_with(end) {
            paths.push(entry.path());
        }
    }
    paths
}
