//! Folders that are built into the binary would otherwise go stale when a file is added.

fn main() {
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=src/language/rows");
    println!("cargo::rerun-if-changed=src/language/templates");
}
