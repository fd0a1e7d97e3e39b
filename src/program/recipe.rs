//! From a source to a program: lays the files out in a folder, and builds them where that is needed.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::compile::Compilation;
use super::harness;
use super::{Form, Program};
use crate::build::cache::BuildFolder;
use crate::build::{self, Build, EXECUTABLE, SourceFile};
use crate::language::{Caller, Language, Template, extension_of};
use crate::process::{Access, ShouldStop};
use crate::value::Shape;

/// All that goes into a program.
#[derive(Debug, Clone)]
pub struct Recipe<'a> {
    pub language: &'a Arc<Language>,
    pub source: &'a [u8],
    /// The user's file, of which only the extension matters.
    pub path: &'a Path,
    pub form: Form,
    /// What each argument of a function looks like, where its harness [needs that](super::needs_shapes).
    pub shapes: &'a [Shape],
    /// Files that the source includes.
    pub companions: &'a [SourceFile],
    pub flags: Vec<String>,
    /// Whether the row's `golf` keys apply.
    pub golf_rules: bool,
    /// Whether the row's `posted.env` applies.
    pub is_posted: bool,
    /// The name that a function must have.
    pub function_name: Option<&'a str>,
    pub confined: bool,
    /// False for a build that will not be wanted again.
    pub cached: bool,
}

impl Recipe<'_> {
    pub fn prepare(&self, stop: ShouldStop) -> Result<Build<Program>> {
        let language = self.language;
        language.ensure_no_mistakes()?;
        let toolchain = language.toolchain()?;
        let run = self.run_command()?;
        self.ensure_flags_have_a_place(run)?;
        let flag_effects = language.flag_effects(&self.flags_for_form());
        let mut env = self.env()?;
        env.extend(flag_effects.env.clone());
        let mut access = Access {
            confined: self.confined,
            reads: [&toolchain.reads[..], &flag_effects.reads].concat(),
            workdir: None,
        };

        let mut layout = match harness::lay_out(self)? {
            Build::Ready(layout) => layout,
            Build::Failed(message) => return Ok(Build::Failed(message)),
        };
        layout.placeholders.set_all("flags", &flag_effects.flags);
        let server_name = format!("golfcheck-server.{}", self.extension());
        let server = self.add_server(&server_name, &mut layout)?;
        let compile_library = self.caller().and_then(|_| language.compile_library());
        let folder = match self.build_command().or(compile_library.as_ref()) {
            Some(command) => {
                let compilation = Compilation {
                    recipe: self,
                    command,
                    layout: &layout,
                    toolchain: &toolchain,
                    access: &access,
                    stop,
                };
                match compilation.run()? {
                    Build::Ready(folder) => folder,
                    Build::Failed(message) => {
                        return Ok(Build::Failed(self.without_callers_lines(message)));
                    }
                }
            }
            None => {
                let folder = BuildFolder::temporary()?;
                build::write(folder.path(), &layout.files)?;
                folder
            }
        };

        let path = folder.path();
        access.reads.push(path.to_owned());
        let mut placeholders = layout.placeholders;
        placeholders.set("folder", path);
        placeholders.set("exe", path.join(EXECUTABLE));
        placeholders.set("server", path.join(server_name));
        if flag_effects.passes_code {
            ensure!(
                self.form == Form::Program,
                "a function cannot be run with a flag that takes the code"
            );
            placeholders.set("source", OsString::from_vec(self.source.to_vec()));
        } else {
            placeholders.set("source", path.join(&layout.entry));
        }
        Ok(Build::Ready(Program {
            language: language.clone(),
            form: self.form,
            access,
            toolchain,
            folder,
            entry: layout.entry,
            run: run.clone(),
            server,
            placeholders,
            flag_effects,
            env,
            piped_stdin: self.pipes_stdin(),
        }))
    }

    /// The file's own extension, unless the language's tools might not take it.
    pub(super) fn extension(&self) -> String {
        let own = extension_of(self.path);
        if self.form == Form::Program && self.language.reads_extension(&own) {
            return own;
        }
        let mut known = self
            .language
            .extensions
            .iter()
            .chain(&self.language.borrows);
        known.next().cloned().unwrap_or(own)
    }

    /// The row's caller, if this is a function for it to call.
    pub(super) fn caller(&self) -> Option<&Caller> {
        match self.form {
            Form::Function => self.language.caller(),
            Form::Program => None,
        }
    }

    fn flags_for_form(&self) -> Vec<String> {
        let mut flags = self.flags.clone();
        if let Some(caller) = self.caller() {
            flags.retain(|flag| !caller.is_program_flag(flag));
        }
        flags
    }

    /// A compiler may quote the lines that a caller put round the source. They are the row's `noise`.
    fn without_callers_lines(&self, message: String) -> String {
        match self.caller() {
            Some(_) => self.language.without_noise(&message),
            None => message,
        }
    }

    fn build_command(&self) -> Option<&Template> {
        match &self.language.golf.build {
            Some(command) if self.golf_rules => Some(command),
            _ => self.language.build.as_ref(),
        }
    }

    fn run_command(&self) -> Result<&Template> {
        match &self.language.run_encoded {
            Some(command) if self.language.is_encoded(self.source) => Ok(command),
            _ => self
                .language
                .run
                .as_ref()
                .context("the language has no `run` command"),
        }
    }

    fn env(&self) -> Result<BTreeMap<String, String>> {
        let mut env = BTreeMap::new();
        if self.is_posted {
            env = self.language.posted.env.clone();
        }
        if let Some(name) = self.function_name {
            ensure!(
                !self.language.has_users_wrapper(),
                "`entry` cannot be checked: {} has a `function` wrapper from golfcheck.toml, which picks the function itself",
                self.language.title
            );
            env.insert("GOLFCHECK_ENTRY".to_owned(), name.to_owned());
        }
        if self.caller().is_some() {
            env.insert("GOLFCHECK_FOLDER".to_owned(), "{folder}".to_owned());
            env.insert("GOLFCHECK_FUNCTION".to_owned(), "{function}".to_owned());
        }
        Ok(env)
    }

    pub(super) fn pipes_stdin(&self) -> bool {
        self.golf_rules && self.language.golf.piped_stdin
    }

    fn ensure_flags_have_a_place(&self, run: &Template) -> Result<()> {
        let mut commands = self.build_command().into_iter().chain([run]);
        ensure!(
            self.flags.is_empty() || commands.any(|command| command.mentions("flags")),
            "the command for {} has no {{flags}}, so --flags has nowhere to go",
            self.language.title
        );
        Ok(())
    }
}
