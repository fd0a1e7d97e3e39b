//! Builds a recipe's files, or finds them in the cache. A build may take several attempts.

use anyhow::Result;

use super::Recipe;
use super::harness::Layout;
use crate::build::cache::{BuildFolder, Key};
use crate::build::go_cache::{GoBuild, GoCache};
use crate::build::{self, Build, EXECUTABLE};
use crate::language::warm::WarmMethod;
use crate::language::{Template, Toolchain};
use crate::process::{Access, CommandLine, ShouldStop};

/// What a compiler says when it is linking that failed.
const LINKER_MESSAGES: [&str; 5] = [
    "cannot find -l",
    "linking with",
    "ld returned",
    "linker command",
    "-static",
];

/// One build, with all of its attempts.
pub struct Compilation<'a> {
    pub recipe: &'a Recipe<'a>,
    pub command: &'a Template,
    pub layout: &'a Layout,
    pub toolchain: &'a Toolchain,
    pub access: &'a Access,
    pub stop: ShouldStop<'a>,
}

/// The words for `{static}` and `{retry}` in one attempt.
#[derive(Clone, Copy)]
struct AttemptFlags<'a> {
    static_linking: &'a [String],
    retry: &'a [String],
}

impl Compilation<'_> {
    pub fn run(&self) -> Result<Build<BuildFolder>> {
        let key = self.cache_key();
        if let Some(folder) = key.as_ref().and_then(BuildFolder::find) {
            tracing::debug!("reuse the build in {}", folder.path().display());
            return Ok(Build::Ready(folder));
        }
        let folder = match self.try_with_retry()? {
            Build::Ready(folder) => folder,
            failed => return Ok(failed),
        };
        let run = self.recipe.language.run.as_ref();
        let runs_executable = run.is_some_and(|run| run.words()[0] == "{exe}");
        if runs_executable && !build::starts_like_a_program(&folder.path().join(EXECUTABLE)) {
            return Ok(Build::Failed(
                "the source builds, but not into a program".into(),
            ));
        }
        Ok(Build::Ready(match &key {
            Some(key) => folder.keep(key),
            None => folder,
        }))
    }

    fn try_with_retry(&self) -> Result<Build<BuildFolder>> {
        let flags = self.all_flags();
        let first = self.try_linking(AttemptFlags {
            retry: &[],
            ..flags
        })?;
        if matches!(first, Build::Ready(_)) || flags.retry.is_empty() {
            return Ok(first);
        }
        tracing::debug!("fallback: build again with {}", flags.retry.join(" "));
        match self.try_linking(flags)? {
            Build::Failed(_) => Ok(first),
            ready => Ok(ready),
        }
    }

    /// Not every system has static libraries, and not every flag goes with them.
    fn try_linking(&self, flags: AttemptFlags) -> Result<Build<BuildFolder>> {
        let first = self.attempt(flags)?;
        if let Build::Failed(message) = &first
            && !flags.static_linking.is_empty()
            && LINKER_MESSAGES.iter().any(|words| message.contains(words))
        {
            tracing::debug!("fallback: build again without static linking");
            return self.attempt(AttemptFlags {
                static_linking: &[],
                ..flags
            });
        }
        Ok(first)
    }

    fn all_flags(&self) -> AttemptFlags<'_> {
        let language = self.recipe.language;
        let mut flags = AttemptFlags {
            static_linking: &[],
            retry: &[],
        };
        if let Some(static_flags) = &language.static_flags
            && cfg!(target_os = "linux")
            && self.command.mentions("static")
        {
            flags.static_linking = static_flags.words();
        }
        if let Some(retry) = &language.retry {
            flags.retry = retry.words();
        }
        flags
    }

    fn command_line(&self, flags: AttemptFlags) -> CommandLine {
        let mut placeholders = self.layout.placeholders.clone();
        placeholders.set_all("static", flags.static_linking);
        placeholders.set_all("retry", flags.retry);
        placeholders.set("folder", ".");
        placeholders.set("source", &self.layout.entry);
        placeholders.set("exe", EXECUTABLE);
        placeholders.set("seed", "1");
        self.toolchain
            .command(self.recipe.language, self.command, placeholders)
    }

    fn attempt(&self, flags: AttemptFlags) -> Result<Build<BuildFolder>> {
        let command = self.command_line(flags);
        let go_cache = self.go_cache(&command)?;
        let files = &self.layout.files;
        build::compile(files, &command, self.access, go_cache.as_ref(), self.stop)
    }

    /// The compiled packages that the build starts with, where the row asks for them.
    fn go_cache(&self, command: &CommandLine) -> Result<Option<GoCache>> {
        let method = self.recipe.language.warm.as_ref().map(|warm| &warm.method);
        if !matches!(method, Some(WarmMethod::GoCache)) {
            return Ok(None);
        }
        let go_build = GoBuild {
            command,
            entry: &self.layout.entry,
            access: self.access,
            key: self.compiler_key(command),
            stop: self.stop,
        };
        go_build.cache_for(self.recipe.source).map(Some)
    }

    /// All that a build by `command` depends on, but for the files that it reads.
    fn compiler_key(&self, command: &CommandLine) -> Key {
        let mut key = Key::default();
        key.add(format!("{command:?}"));
        key.add(format!("{:?} {:?}", self.access, self.toolchain.version));
        key.add(&self.toolchain.stamp);
        key
    }

    /// All that the build depends on. `None` where it must not be cached.
    fn cache_key(&self) -> Option<Key> {
        // An unconfined build may read files that the key knows nothing of.
        if !self.recipe.cached || !self.recipe.confined {
            return None;
        }
        let mut key = self.compiler_key(&self.command_line(self.all_flags()));
        for file in &self.layout.files {
            key.add(&file.name).add(&file.bytes);
        }

        key.with_files_under(&self.recipe.language.users_paths())
    }
}
