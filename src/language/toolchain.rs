//! The installed programs behind a row. Asking a version manager takes longer than judging a fast
//! answer, so what it says is cached.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fmt, fs};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Language, Placeholders, Template, locate, readable};
use crate::build::cache::{BuildFolder, Key};
use crate::file_stamp::FileStamp;
use crate::process::CommandLine;

const RECORD: &str = "toolchain.json";
const RECORD_LIFETIME_SECONDS: u64 = 3600;
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// Files that choose a version, looked for from the current folder upward and in the home folder.
const VERSION_FILES: [&str; 12] = [
    ".python-version",
    ".ruby-version",
    ".node-version",
    ".java-version",
    ".go-version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
    ".rustup/settings.toml",
    ".config/mise/config.toml",
];

/// How the names of the variables that choose a version end.
const VERSION_VARIABLES: [&str; 5] = ["PATH", "_VERSION", "_TOOLCHAIN", "_HOME", "_ROOT"];

/// Where a language's programs really are, and what they need to run.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Toolchain {
    /// For each program or file that the row names, the words to use in its place.
    resolved: BTreeMap<String, Vec<PathBuf>>,
    /// The folders of `PATH` for its commands.
    path: Vec<PathBuf>,
    pub reads: Vec<PathBuf>,
    pub version: Option<String>,
    /// Changes when one of the programs is replaced.
    pub stamp: String,
}

/// Why a language cannot run here, and how to get it.
#[derive(Debug, Clone)]
pub struct MissingToolchain {
    pub reason: String,
    pub install: Option<String>,
}

impl fmt::Display for MissingToolchain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.install {
            Some(how) => write!(formatter, "{}; to get it: {how}", self.reason),
            None => formatter.write_str(&self.reason),
        }
    }
}

impl std::error::Error for MissingToolchain {}

impl Toolchain {
    /// From the cache where that is still true, and else from the programs.
    pub(super) fn recall(language: &Language) -> Result<Toolchain, MissingToolchain> {
        match Toolchain::cached(language) {
            Some(toolchain) if toolchain.stamp == toolchain.present_stamp() => Ok(toolchain),
            _ => Toolchain::probe(language),
        }
    }

    fn cached(language: &Language) -> Option<Toolchain> {
        let folder = BuildFolder::find(&cache_key(language))?;
        let record = fs::read(folder.path().join(RECORD)).ok()?;
        serde_json::from_slice(&record).ok()
    }

    /// Asks the programs themselves, and replaces what was cached.
    pub fn probe(language: &Language) -> Result<Toolchain, MissingToolchain> {
        let key = cache_key(language);
        BuildFolder::forget(&key);
        let toolchain = Toolchain::locate(language).map_err(|error| MissingToolchain {
            reason: error.to_string(),
            install: language.install.clone(),
        })?;
        if let Err(error) = toolchain.save(&key) {
            tracing::debug!(
                "fallback: the toolchain of {} is not cached: {error}",
                language.name
            );
        }
        Ok(toolchain)
    }

    fn save(&self, key: &Key) -> Result<()> {
        let folder = BuildFolder::staged()?;
        fs::write(folder.path().join(RECORD), serde_json::to_vec(self)?)?;
        folder.keep(key);
        Ok(())
    }

    fn locate(language: &Language) -> Result<Toolchain> {
        let mut toolchain = Toolchain::default();
        for name in program_names(language) {
            let program = locate::program(language, name)?;
            if let Some(question) = &language.version
                && language.main_program() == Some(name)
            {
                toolchain.version = locate::version(&program, question)?;
            }
            toolchain
                .reads
                .extend(readable::of_program(&program, &language.reads));
            let folders = program.argv.iter().filter_map(|file| file.parent());
            toolchain.path.extend(folders.map(Path::to_owned));
            toolchain.resolved.insert(name.to_owned(), program.argv);
        }
        for (word, file) in named_files(language) {
            toolchain.reads.push(file.clone());
            toolchain.resolved.entry(word).or_insert(vec![file]);
        }
        toolchain
            .reads
            .extend(readable::of_row(&language.reads, language.folder()));
        toolchain.path.extend(SYSTEM_PATH.map(PathBuf::from));
        toolchain.stamp = toolchain.present_stamp();
        Ok(toolchain)
    }

    fn present_stamp(&self) -> String {
        self.resolved
            .values()
            .flatten()
            .map(|file| describe(file))
            .collect()
    }

    /// A row's command line, with real programs and an environment that owes nothing to the caller.
    pub fn command(
        &self,
        language: &Language,
        template: &Template,
        mut placeholders: Placeholders,
    ) -> CommandLine {
        placeholders.set("home", env::home_dir().unwrap_or_default());
        let mut argv = Vec::new();
        for (index, word) in template.words().iter().enumerate() {
            match self.resolved.get(word) {
                Some(real) if index == 0 || looks_like_path(word) => {
                    argv.extend(real.iter().map(OsString::from));
                }
                _ => argv.extend(placeholders.expand(word)),
            }
        }
        let mut variables = BTreeMap::new();
        variables.insert(
            "PATH".to_owned(),
            env::join_paths(&self.path).unwrap_or_default(),
        );
        variables.insert("LANG".to_owned(), "C.UTF-8".into());
        for (name, value) in &language.env {
            variables.insert(name.clone(), placeholders.fill(value));
        }
        let env = variables.into_iter().collect();
        CommandLine { argv, env }
    }
}

fn program_names(language: &Language) -> Vec<&str> {
    let commands = language.build_commands().chain(language.run_commands());
    let mut names: Vec<&str> = commands.filter_map(Template::program).collect();
    names.dedup();
    names.extend(language.needs.iter().map(String::as_str));
    names
}

fn looks_like_path(word: &str) -> bool {
    word.contains(['.', '/'])
}

/// The files in a user's `run` command, such as an interpreter's script, by the word for each.
fn named_files(language: &Language) -> BTreeMap<String, PathBuf> {
    let mut files = BTreeMap::new();
    if let Some(folder) = language.folder()
        && let Some(run) = &language.run
        && language.build.is_none()
    {
        for word in &run.words()[1..] {
            let file = folder.join(word);
            if looks_like_path(word) && !file.starts_with("/dev") && file.is_file() {
                files.insert(word.clone(), file);
            }
        }
    }
    files
}

fn describe(file: &Path) -> String {
    format!("{file:?}{:?}", FileStamp::of(file))
}

/// All that is known to sway a version manager. The record's short life covers what is not known.
fn cache_key(language: &Language) -> Key {
    let mut key = Key::default();
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    key.add(env!("CARGO_PKG_VERSION"));
    key.add((now.as_secs() / RECORD_LIFETIME_SECONDS).to_le_bytes());

    let programs = program_names(language);
    key.add(format!("{programs:?} {:?}", language.also_called));
    key.add(format!("{:?} {:?}", language.locate, language.version));
    key.add(format!("{:?} {:?}", language.reads, language.folder()));
    key.add(format!("{:?}", named_files(language)));

    for (name, value) in env::vars_os().collect::<BTreeMap<_, _>>() {
        let name = name.to_string_lossy();
        if VERSION_VARIABLES
            .iter()
            .any(|ending| name.ends_with(ending))
        {
            key.add(name.as_bytes()).add(value.as_encoded_bytes());
        }
    }
    let here = env::current_dir().unwrap_or_default();
    let home = env::home_dir();
    for folder in here.ancestors().chain(home.as_deref()) {
        for name in VERSION_FILES {
            key.add(describe(&folder.join(name)));
        }
    }
    let names = programs
        .into_iter()
        .chain(language.also_called.iter().map(String::as_str));
    for program in names.filter_map(|name| locate::on_path(language, name)) {
        key.add(describe(&program));
        // pyenv and its kin keep the global choice beside their shims.
        key.add(describe(&program.with_file_name("../version")));
    }
    key
}
