//! Go's standard packages, compiled once. Since 1.20 Go ships only their sources, and each build
//! starts with an empty home folder.
//!
//! A package is compiled by building a program of golfcheck's own that imports it. What that adds
//! to Go's cache is kept as a *layer*. An answer's build gets a copy of the layers that it needs,
//! and nothing that it writes is kept.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex::Regex;
use walkdir::WalkDir;

use super::cache::{BuildFolder, Key};
use super::{SourceFile, limits, write};
use crate::process::{Access, CommandLine, End, Sandbox, ShouldStop};
use crate::text;

const VARIABLE: &str = "GOCACHE";
/// The name of Go's cache in a build's scratch folder.
const CACHE_FOLDER: &str = "go-cache";
/// Nearly every answer needs this package, and with it most of what others depend on.
const BASE_PACKAGE: &str = "fmt";
/// Each layer costs a build, so a source gets no more than this.
const MOST_LAYERS: usize = 16;

/// The layers for one build.
#[derive(Default)]
pub struct GoCache {
    layers: Vec<BuildFolder>,
}

/// How layers are made: just as the answer will be built, so that Go finds them of use.
pub struct GoBuild<'a> {
    pub command: &'a CommandLine,
    /// The name of the source in that command.
    pub entry: &'a str,
    pub access: &'a Access,
    /// All that the compiler's behaviour depends on.
    pub key: Key,
    pub stop: ShouldStop<'a>,
}

impl GoBuild<'_> {
    /// Finds or makes the layers for the imports of `source`.
    pub fn cache_for(&self, source: &[u8]) -> Result<GoCache> {
        let mut cache = GoCache::default();
        if self.command.env.iter().any(|(name, _)| name == VARIABLE) {
            return Ok(cache);
        }
        let Some(base) = self.layer(BASE_PACKAGE, &cache)? else {
            return Ok(cache);
        };
        cache.layers.push(base);
        let mut packages = imports(&text::lossy(source))?;
        packages.remove(BASE_PACKAGE);
        let mut others = Vec::new();
        for package in packages.iter().take(MOST_LAYERS) {
            others.extend(self.layer(package, &cache)?);
        }
        cache.layers.append(&mut others);
        Ok(cache)
    }

    /// What `package` adds to `base`. `None` if it cannot be built.
    fn layer(&self, package: &str, base: &GoCache) -> Result<Option<BuildFolder>> {
        let mut key = self.key.clone();
        key.add(CACHE_FOLDER).add(package);
        if let Some(layer) = BuildFolder::find(&key) {
            return Ok(Some(layer));
        }
        tracing::debug!("compile the Go package {package} for later builds");
        let workdir = BuildFolder::temporary()?;
        let source = format!("package main\nimport _ \"{package}\"\nfunc main() {{}}\n");
        write(workdir.path(), &[SourceFile::new(self.entry, source)])?;
        let sandbox = Sandbox::new(&Access {
            workdir: Some(workdir.path().to_owned()),
            ..self.access.clone()
        })?;
        let command = base.install(&sandbox, self.command);
        let layer = BuildFolder::staged()?;
        let keep_new_files = || -> io::Result<()> {
            let filled = sandbox.path().join(CACHE_FOLDER);
            for name in files_in(&filled)? {
                if !base.holds(&name) {
                    copy(&filled, layer.path(), &name)?;
                }
            }
            Ok(())
        };
        let (execution, kept) =
            sandbox.run_then(&command, b"", &limits(), self.stop, keep_new_files)?;
        if execution.end != End::SUCCESS || kept.is_err() {
            tracing::debug!("fallback: the Go package {package} is not cached");
            return Ok(None);
        }
        Ok(Some(layer.keep(&key)))
    }
}

impl GoCache {
    /// Copies the layers into the sandbox's scratch folder, and points `command` at the copy.
    pub fn install(&self, sandbox: &Sandbox, command: &CommandLine) -> CommandLine {
        let mut command = command.clone();
        if command.env.iter().any(|(name, _)| name == VARIABLE) {
            return command;
        }
        let folder = sandbox.path().join(CACHE_FOLDER);
        if let Err(error) = self.copy_to(&folder) {
            tracing::debug!("fallback: building without Go's cache: {error}");
            // The scratch folder is emptied after the build in any case.
            let _ = fs::remove_dir_all(&folder);
        }
        command.env.push((VARIABLE.into(), folder.into()));
        command
    }

    fn copy_to(&self, folder: &Path) -> io::Result<()> {
        for layer in &self.layers {
            for name in files_in(layer.path())? {
                copy(layer.path(), folder, &name)?;
            }
        }
        Ok(())
    }

    fn holds(&self, name: &Path) -> bool {
        let mut layers = self.layers.iter();
        layers.any(|layer| layer.path().join(name).exists())
    }
}

/// The packages that a source seems to import. A mistake here only costs time.
fn imports(source: &str) -> Result<BTreeSet<String>> {
    let declaration = Regex::new(r#"\bimport\s*(\([^)]*\)|[\w.]*\s*["`][^"`]*["`])"#)?;
    let package = Regex::new(r#"["`]([a-z][a-z0-9/]*)["`]"#)?;
    let mut packages = BTreeSet::new();
    for found in declaration.find_iter(source) {
        let names = package.captures_iter(found.as_str());
        packages.extend(names.map(|name| name[1].to_owned()));
    }
    Ok(packages)
}

/// The entries of a cache, relative to it. The files at its top are only notes.
fn files_in(cache: &Path) -> io::Result<Vec<PathBuf>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(cache).min_depth(2) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(cache).map_err(io::Error::other)?;
            names.push(name.to_owned());
        }
    }
    Ok(names)
}

/// `fs::copy` would also set the mode, which a confined worker cannot.
fn copy(from: &Path, to: &Path, name: &Path) -> io::Result<()> {
    let target = to.join(name);
    fs::create_dir_all(target.parent().unwrap_or(to))?;
    io::copy(
        &mut File::open(from.join(name))?,
        &mut File::create(target)?,
    )?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_found_in_each_form_and_only_by_plain_names() {
        let source = r#"package main;import."fmt";import(m"math/big";`os`;"../mine")
            func main(){Print("strings")}"#;
        let found: Vec<String> = imports(source).unwrap().into_iter().collect();
        assert_eq!(found, ["fmt", "math/big", "os"]);
    }
}
