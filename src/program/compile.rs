//! Builds a recipe's files, or finds them in the cache. A build may take several attempts.

use anyhow::Result;

use super::recipe::Layout;
use super::{Recipe, closure_types};
use crate::build::cache::{BuildFolder, Key};
use crate::build::{self, CompileError, EXECUTABLE, SourceFile};
use crate::language::{Template, Toolchain};
use crate::process::{Access, CommandLine, ShouldStop};

type Built = Result<Result<BuildFolder, CompileError>>;

impl Recipe<'_> {
    pub(super) fn build(
        &self,
        template: &Template,
        layout: &Layout,
        toolchain: &Toolchain,
        access: &Access,
        stop: ShouldStop,
    ) -> Built {
        let language = self.language;
        let command = |static_flags: &[String], retry: &[String]| -> CommandLine {
            let values = (layout.values.clone().with_all("static", static_flags))
                .with_all("retry", retry)
                .with("folder", ".")
                .with("source", &layout.entry)
                .with("exe", EXECUTABLE);
            toolchain.command(language, template, &values)
        };
        let static_flags = language
            .static_flags
            .as_ref()
            .filter(|_| cfg!(target_os = "linux"));
        let static_flags = static_flags.map_or(&[][..], Template::words);
        let retry = language.retry.as_ref().map_or(&[][..], Template::words);

        let mut key = Key::default();
        key.add(format!("{:?} {access:?}", command(static_flags, retry)));
        key.add(format!("{:?} {}", toolchain.version, toolchain.stamp))
            .add(layout.variants.concat());
        for (name, bytes) in &layout.files {
            key.add(name).add(bytes);
        }
        // An unconfined build may read files that the key knows nothing of.
        let cached = self.cached && self.confined;
        if let Some(folder) = cached.then(|| BuildFolder::find(&key)).flatten() {
            return Ok(Ok(folder));
        }

        let attempt = |variant: Option<&String>, retry: &[String]| -> Built {
            let entry = variant.map(|text| (layout.entry.clone(), text.clone().into_bytes()));
            let files: Vec<SourceFile> = layout.files.iter().cloned().chain(entry).collect();
            match build::compile(&files, &command(static_flags, retry), access, stop)? {
                Err(error) if !static_flags.is_empty() && blames_linking(&error) => {
                    build::compile(&files, &command(&[], retry), access, stop)
                }
                outcome => Ok(outcome),
            }
        };
        let outcome = closure_types::first_that_compiles(&layout.variants, |variant| {
            Ok(match attempt(variant, &[])? {
                Err(first) if !retry.is_empty() => attempt(variant, retry)?.or(Err(first)),
                outcome => outcome,
            })
        })?;
        let runs_executable = language
            .run
            .as_ref()
            .is_some_and(|run| run.words()[0] == "{exe}");
        Ok(outcome.and_then(|folder| {
            if runs_executable && !build::starts_like_a_program(&folder.path().join(EXECUTABLE)) {
                return Err(CompileError(
                    "the source builds, but not into a program".into(),
                ));
            }
            Ok(if cached { folder.keep(&key) } else { folder })
        }))
    }
}

/// Not every system has static libraries, and not every flag goes with them.
fn blames_linking(error: &CompileError) -> bool {
    [
        "cannot find -l",
        "linking with",
        "ld returned",
        "linker command",
        "-static",
    ]
    .iter()
    .any(|sign| error.0.contains(sign))
}
