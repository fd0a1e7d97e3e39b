//! The installed programs behind a row. Asking a version manager takes longer than judging a
//! fast answer, so what it says is cached.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fmt, fs};

use serde::{Deserialize, Serialize};

use super::locate::{self, LocatedProgram};
use super::{Language, Placeholders, Template, readable};
use crate::build::cache::{BuildFolder, Key};
use crate::process::CommandLine;

const RECORD: &str = "toolchain.json";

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

#[derive(Debug, Serialize, Deserialize)]
pub struct Toolchain {
    /// For each program or file that the row names, the words to use in its place.
    resolved: BTreeMap<String, Vec<PathBuf>>,
    path: Vec<PathBuf>,
    pub reads: Vec<PathBuf>,
    pub version: Option<String>,
    /// Changes when one of the programs is replaced.
    pub stamp: String,
}

/// Why a language cannot run here, and how to get it.
#[derive(Debug, Clone)]
pub struct Missing {
    pub reason: String,
    pub install: Option<String>,
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.install
            .iter()
            .try_for_each(|how| write!(f, "; to get it: {how}"))
    }
}

impl std::error::Error for Missing {}

impl Toolchain {
    pub(super) fn recall(language: &Language) -> Result<Toolchain, Missing> {
        let cached = || {
            let record = fs::read(BuildFolder::find(&key(language))?.path().join(RECORD)).ok()?;
            let toolchain: Toolchain = serde_json::from_slice(&record).ok()?;
            (toolchain.stamp == stamp(&toolchain.resolved)).then_some(toolchain)
        };
        cached().map_or_else(|| Toolchain::probe(language), Ok)
    }

    /// Asks the programs themselves, and replaces what was cached.
    pub fn probe(language: &Language) -> Result<Toolchain, Missing> {
        let key = key(language);
        BuildFolder::forget(&key);
        let toolchain = Toolchain::ask(language).map_err(|reason| Missing {
            reason,
            install: language.install.clone(),
        })?;
        if let (Ok(folder), Ok(record)) = (BuildFolder::staged(), serde_json::to_vec(&toolchain))
            && fs::write(folder.path().join(RECORD), record).is_ok()
        {
            folder.keep(&key);
        }
        Ok(toolchain)
    }

    fn ask(language: &Language) -> Result<Toolchain, String> {
        let (mut resolved, mut path, mut reads) = (BTreeMap::new(), Vec::new(), Vec::new());
        let mut version = None;
        for name in programs(language) {
            let is_main = language.main_program() == Some(name);
            let found = locate::program(language, name, is_main)?;
            if let Some(ask) = language.version.as_ref().filter(|_| is_main) {
                version = locate::version(&found, ask)?;
            }
            reads.extend(readable::of_program(&found, &language.reads));
            let LocatedProgram { argv, .. } = found;
            path.extend(
                argv.iter()
                    .filter_map(|program| program.parent().map(Path::to_owned)),
            );
            resolved.insert(name.to_owned(), argv);
        }
        for (word, file) in named_files(language) {
            reads.push(file.clone());
            resolved.entry(word).or_insert(vec![file]);
        }
        reads.extend(readable::of_row(&language.reads, language.base.as_deref()));
        path.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
        Ok(Toolchain {
            stamp: stamp(&resolved),
            resolved,
            path,
            reads,
            version,
        })
    }

    /// A row's command line, with real programs and an environment that owes nothing to the caller.
    pub fn command(
        &self,
        language: &Language,
        template: &Template,
        values: &Placeholders,
    ) -> CommandLine {
        let words = template.words().iter().enumerate();
        let argv = words.flat_map(|(index, word)| match self.resolved.get(word) {
            Some(real) if index == 0 || word.contains(['.', '/']) => {
                real.iter().map(OsString::from).collect()
            }
            _ => values.expand(word),
        });
        let values = values
            .clone()
            .with("home", env::home_dir().unwrap_or_default());
        let mut variables = BTreeMap::from([
            (
                "PATH".to_owned(),
                env::join_paths(&self.path).unwrap_or_default(),
            ),
            ("LANG".to_owned(), "C.UTF-8".into()),
        ]);
        variables.extend(
            language
                .env
                .iter()
                .map(|(name, text)| (name.clone(), values.fill(text))),
        );
        CommandLine {
            argv: argv.collect(),
            env: variables.into_iter().collect(),
        }
    }
}

fn programs(language: &Language) -> Vec<&str> {
    let warm = language.warm.as_ref().map(|warm| &warm.run);
    let commands = [
        language.build.as_ref(),
        language.run.as_ref(),
        language.check.as_ref(),
        warm,
    ];
    let mut names: Vec<&str> = commands
        .into_iter()
        .flatten()
        .filter_map(Template::program)
        .collect();
    names.dedup();
    names.extend(language.needs.iter().map(String::as_str));
    names
}

/// Files in the user's `run` command, such as the script of an interpreter.
fn named_files(language: &Language) -> Vec<(String, PathBuf)> {
    let (Some(base), Some(run), None) = (&language.base, &language.run, &language.build) else {
        return Vec::new();
    };
    (run.words().iter().skip(1))
        .map(|word| (word.clone(), base.join(word)))
        .filter(|(word, file)| word.contains(['.', '/']) && !file.starts_with("/dev"))
        .filter(|(_, file)| file.is_file())
        .collect()
}

fn stamp(resolved: &BTreeMap<String, Vec<PathBuf>>) -> String {
    resolved
        .values()
        .flatten()
        .map(|file| file_stamp(file))
        .collect()
}

fn file_stamp(file: &Path) -> String {
    let facts = fs::metadata(file)
        .map(|is| (is.len(), is.ctime(), is.ctime_nsec()))
        .ok();
    format!("{file:?}{facts:?}")
}

/// All that we know to sway a version manager. The hour bounds the harm of what we do not know.
fn key(language: &Language) -> Key {
    let mut key = Key::default();
    let hour = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs()
        / 3600;
    let Language {
        build,
        run,
        also_called,
        needs,
        locate,
        version,
        reads,
        base,
        ..
    } = language;
    let row = (
        programs(language),
        build,
        run,
        also_called,
        needs,
        locate,
        version,
        reads,
        base,
    );
    let (here, home) = (env::current_dir().unwrap_or_default(), env::home_dir());
    key.add(format!(
        "{} {hour} {row:?} {here:?} {home:?}",
        env!("CARGO_PKG_VERSION")
    ));
    key.add(format!("{:?}", named_files(language)));
    for (name, value) in env::vars_os().collect::<BTreeMap<_, _>>() {
        let name = name.to_string_lossy();
        if ["PATH", "_VERSION", "_TOOLCHAIN", "_HOME", "_ROOT"]
            .iter()
            .any(|end| name.ends_with(end))
        {
            key.add(name.as_bytes()).add(value.as_encoded_bytes());
        }
    }
    for folder in here.ancestors().chain(home.as_deref()) {
        for name in VERSION_FILES {
            key.add(file_stamp(&folder.join(name)));
        }
    }
    let names = programs(language)
        .into_iter()
        .chain(also_called.iter().map(String::as_str));
    for found in names.filter_map(|name| locate::on_path(language, name)) {
        // pyenv and its kin keep the global choice beside their shims.
        key.add(file_stamp(&found))
            .add(file_stamp(&found.with_file_name("../version")));
    }
    key
}
