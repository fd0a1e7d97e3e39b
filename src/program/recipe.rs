//! Lays a source out in a folder, wraps it if it is a function, and builds it if it needs that.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Program, Shape, closure, java};
use crate::build::cache::BuildFolder;
use crate::build::{self, CompileError, EXECUTABLE, SourceFile};
use crate::language::{Adapter, Language, Languages, Placeholders};
use crate::process::{Access, ShouldStop};
use crate::text;

#[derive(Debug, Clone)]
pub struct Recipe<'a> {
    pub language: &'a Arc<Language>,
    pub source: &'a [u8],
    /// The user's file, of which only the extension matters.
    pub path: &'a Path,
    /// For a function, what its arguments look like.
    pub parameters: Option<&'a [Shape]>,
    /// Files that the source includes.
    pub companions: &'a [SourceFile],
    pub flags: &'a [String],
    pub confined: bool,
    /// False for a build that will not be wanted again.
    pub cached: bool,
}

/// Files to build or run, and which of them the command is given.
pub struct Layout {
    pub files: Vec<SourceFile>,
    pub entry: String,
    /// Versions of the entry file to try in turn, where there is a choice.
    pub variants: Vec<String>,
    pub values: Placeholders,
}

impl Recipe<'_> {
    pub fn prepare(&self, stop: ShouldStop) -> Result<Result<Program, CompileError>> {
        let language = self.language;
        let toolchain = language.toolchain()?;
        let run = language
            .run
            .clone()
            .context("the language has no `run` command")?;
        let mut access = Access {
            confined: self.confined,
            reads: toolchain.reads.clone(),
            workdir: None,
        };
        let mut layout = self.lay_out()?;

        // Flags could change what a warm start relies on, and only Linux can measure a fork.
        let may_fork = cfg!(target_os = "linux") && self.flags.is_empty();
        let warm = language
            .warm
            .as_ref()
            .filter(|_| may_fork && self.parameters.is_none());
        let server = format!("golfcheck-server.{}", self.extension());
        if let Some(warm) = warm {
            layout
                .files
                .push((server.clone(), language.template(&warm.server)?));
        }
        let folder = match &language.build {
            Some(command) => match self.build(command, &layout, &toolchain, &access, stop)? {
                Ok(folder) => folder,
                Err(error) => return Ok(Err(error)),
            },
            None => {
                let folder = BuildFolder::temporary()?;
                build::write(folder.path(), &layout.files)?;
                folder
            }
        };
        let path = folder.path();
        access.reads.push(path.to_owned());
        let values = (layout.values.with("folder", path))
            .with("source", path.join(&layout.entry))
            .with("exe", path.join(EXECUTABLE))
            .with("server", path.join(server));
        let (language, can_start_warm, entry) = (language.clone(), warm.is_some(), layout.entry);
        Ok(Ok(Program {
            language,
            toolchain,
            folder,
            entry,
            run,
            values,
            access,
            can_start_warm,
        }))
    }

    /// The file's own extension, unless the language's tools might not take it.
    fn extension(&self) -> String {
        let own = Languages::extension(self.path);
        let usual = self
            .language
            .extensions
            .iter()
            .chain(&self.language.borrows)
            .next();
        let keeps_own = self.parameters.is_none() && self.language.reads_extension(&own);
        usual.filter(|_| !keeps_own).cloned().unwrap_or(own)
    }

    fn lay_out(&self) -> Result<Layout> {
        let language = self.language;
        let has_place = [&language.build, &language.run].into_iter().flatten();
        anyhow::ensure!(
            self.flags.is_empty()
                || has_place
                    .into_iter()
                    .any(|command| command.mentions("flags")),
            "the command for {} has no {{flags}}, so --flags has nowhere to go",
            language.title
        );
        let mut values = Placeholders::default().with_all("flags", self.flags);
        let syntax = language.syntax.clone().unwrap_or_default();
        let mut entry = format!("answer.{}", self.extension());
        let (mut source, mut variants) = (self.source.to_vec(), Vec::new());
        let mut files = self.companions.to_vec();

        if language.adapter == Some(Adapter::Java) {
            let (text, encoding) = java::decode(self.source);
            let classes = java::Classes::find(&syntax.code(&text));
            values = values.with("main", classes.main).with("encoding", encoding);
            entry = classes.file_name;
        }
        if let Some(parameters) = self.parameters {
            let name = language.function.as_ref().with_context(|| {
                format!(
                    "{} answers must be full programs; functions work in JavaScript, Python, \
                     Ruby and Rust",
                    language.title
                )
            })?;
            let wrapper = language.template(name)?;
            if language.adapter == Some(Adapter::Rust) {
                let text = text::lossy(self.source);
                let answer = closure::Closure::find(&text, &syntax.code(&text));
                variants = answer.wrappers(&text::lossy(&wrapper), parameters)?;
                source = answer.expression.into_bytes();
            }
            files.push((entry, source));
            (entry, source) = (format!("wrapper.{}", self.extension()), wrapper);
        }
        files.push((entry.clone(), source));
        Ok(Layout {
            files,
            entry,
            variants,
            values,
        })
    }
}
