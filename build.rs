//! Builds the library that is preloaded into answers, and names the folders that are built into
//! the binary, which would otherwise go stale when a file is added.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const LIBRARY_SOURCE: &str = "src/process/preload/lib.rs";
const LIBRARY_TARGET: &str = "x86_64-unknown-linux-gnu";
const LIBRARY_FLAGS: [&str; 8] = [
    "--edition=2024",
    "--crate-name=golfcheck_fork",
    "--crate-type=cdylib",
    "-Copt-level=2",
    "-Cpanic=abort",
    "-Clto",
    "-Cstrip=symbols",
    // A symbol that is missing must fail here, and not when the library is loaded.
    "-Clink-arg=-Wl,-z,defs",
];

fn main() {
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=src/language/rows");
    println!("cargo::rerun-if-changed=src/language/templates");
    println!("cargo::rerun-if-changed=src/process/preload");

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let is_supported = env::var("TARGET").is_ok_and(|target| target == LIBRARY_TARGET);
    for variant in ["at_start", "at_source"] {
        let library = folder.join(format!("{variant}.so"));
        if is_supported {
            match build_library(variant, &library) {
                Ok(()) => continue,
                Err(reason) => println!("cargo::warning=fewer languages will fork: {reason}"),
            }
        }
        // An empty library tells golfcheck to start those answers plainly.
        fs::write(&library, "").expect("OUT_DIR can be written");
    }
}

fn build_library(variant: &str, library: &Path) -> Result<(), String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.arg(LIBRARY_SOURCE).args(LIBRARY_FLAGS);
    rustc.args(["--target", LIBRARY_TARGET, "--cfg", variant]);
    rustc.arg("-o").arg(library);
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    let output = rustc.output().map_err(|error| error.to_string())?;
    if output.status.success() {
        return Ok(());
    }
    let message = String::from_utf8_lossy(&output.stderr);
    Err(message.lines().next().unwrap_or("rustc failed").to_owned())
}
