//! The server from which a program's cases are forked.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::harness::Layout;
use super::{Form, Invocation, Program, Recipe};
use crate::build::SourceFile;
use crate::language::Template;
use crate::language::warm::{Warm, WarmMethod};
use crate::process::{CommandLine, ForkPoint};
use crate::text;

const PYTHON_SERVER: &str = "warm/server.py";
/// The names of a server's files in the program's folder.
const PYTHON_SERVER_FILE: &str = "golfcheck-server.py";
const LIBRARY_FILE: &str = "golfcheck-server.so";

/// The words of a Python script's command that come before its arguments.
const PYTHON_AND_SCRIPT: usize = 2;
/// The system may refuse longer arguments, which only a plain start would show.
const MOST_ARGUMENT_BYTES: usize = 64 * 1024;

/// How a program's server is started.
#[derive(Debug)]
pub enum ServerCommand {
    /// By a command of the row's.
    Own(Template),
    /// By the Python that runs the row's script, with these modules to import.
    PythonScript(Vec<String>),
    /// By the plain command, with the library loaded.
    Preload(ForkPoint),
}

/// What it takes to fork one invocation.
pub struct ForkCommand {
    /// Only a server that was started by this very command will do.
    pub server: CommandLine,
    /// For the server to give to the fork. Each word ends with a NUL byte.
    pub arguments: Vec<u8>,
}

impl Recipe<'_> {
    /// Adds the row's fork server to the files, and returns its command, where forking is safe.
    /// `name` is the file that `{server}` stands for.
    pub(super) fn add_server(
        &self,
        name: &str,
        layout: &mut Layout,
    ) -> Result<Option<ServerCommand>> {
        let Some(warm) = &self.language.warm else {
            return Ok(None);
        };
        if self.form == Form::Function {
            return Ok(None);
        }
        if let Some(reason) = self.reason_not_to_fork(warm) {
            tracing::debug!("fallback: plain starts, since {reason}");
            return Ok(None);
        }
        let mut add_file = |name: &str, bytes| layout.files.push(SourceFile::new(name, bytes));
        let command = match &warm.method {
            WarmMethod::Server { script, run } => {
                add_file(name, self.language.template(script)?);
                ServerCommand::Own(run.clone())
            }
            WarmMethod::PythonScript(imports) => {
                add_file(PYTHON_SERVER_FILE, self.language.template(PYTHON_SERVER)?);
                ServerCommand::PythonScript(imports.for_source(&text::lossy(self.source)))
            }
            WarmMethod::Preload(point) => {
                add_file(LIBRARY_FILE, point.library().to_vec());
                ServerCommand::Preload(*point)
            }
            WarmMethod::GoCache => return Ok(None),
        };
        Ok(Some(command))
    }

    fn reason_not_to_fork(&self, warm: &Warm) -> Option<&'static str> {
        let effects = self.language.flag_effects(&self.flags);
        let is_excluded = |source| {
            let pattern = warm.unless.as_ref();
            pattern.is_some_and(|pattern| pattern.matches_start(&text::lossy(source)))
        };
        match warm.method {
            WarmMethod::GoCache => None,
            _ if !cfg!(target_os = "linux") => Some("only Linux can measure a fork"),
            _ if self.pipes_stdin() => Some("standard input is a pipe"),
            _ if effects.passes_code => Some("a flag takes the code"),
            _ if is_excluded(self.source) => Some("the source matches `warm.unless`"),
            // A quick check swaps the source under a server, which would not build it again.
            _ if self.language.build.is_some() && !self.cached => Some("the build is used once"),
            WarmMethod::Server { .. } if !self.flags.is_empty() => {
                Some("flags could change what the server relies on")
            }
            WarmMethod::Preload(point) if point.library().is_empty() => {
                Some("golfcheck was built without its library for forking")
            }
            _ => None,
        }
    }
}

impl Program {
    /// The error is the reason why this invocation cannot be forked.
    pub fn server_command(&self, invocation: &Invocation) -> Result<ForkCommand, &'static str> {
        let server = match self.server.as_ref().ok_or("the language has no server")? {
            ServerCommand::PythonScript(modules) => return self.script_server(modules, invocation),
            _ if !invocation.arguments.is_empty() => return Err("the case has arguments"),
            ServerCommand::Own(template) => self.fill_in(template, invocation),
            ServerCommand::Preload(point) => self.preloaded(*point, invocation)?,
        };
        Ok(ForkCommand {
            server,
            arguments: Vec::new(),
        })
    }

    fn script_server(
        &self,
        modules: &[String],
        invocation: &Invocation,
    ) -> Result<ForkCommand, &'static str> {
        let plain = self.command(invocation);
        let Some(([python, script], words)) = plain.argv.split_first_chunk::<PYTHON_AND_SCRIPT>()
        else {
            return Err("the command has no script");
        };
        let name = Path::new(python).file_name().unwrap_or_default();
        if !name.as_encoded_bytes().starts_with(b"python") || !Path::new(script).is_file() {
            return Err("the command does not start a Python script");
        }
        let server = self.folder.path().join(PYTHON_SERVER_FILE);
        let mut argv = vec![python.clone(), server.into(), script.clone()];
        argv.extend(modules.iter().map(OsString::from));
        Ok(ForkCommand {
            arguments: nul_terminated(words)?,
            server: CommandLine { argv, ..plain },
        })
    }

    fn preloaded(
        &self,
        point: ForkPoint,
        invocation: &Invocation,
    ) -> Result<CommandLine, &'static str> {
        // The sandbox opens these files for the server alone.
        if self.access.reads.contains(&"/proc/self".into()) {
            return Err("the program reads /proc/self");
        }
        let folder = self.folder.path();
        let library = folder.join(LIBRARY_FILE);
        let source = folder.join(&self.entry);
        point.preload(self.command(invocation), &library, &source)
    }
}

fn nul_terminated(words: &[OsString]) -> Result<Vec<u8>, &'static str> {
    let mut bytes = Vec::new();
    for word in words {
        if word.as_encoded_bytes().contains(&0) {
            return Err("an argument holds a NUL byte");
        }
        bytes.extend(word.as_encoded_bytes());
        bytes.push(0);
    }
    if bytes.len() > MOST_ARGUMENT_BYTES {
        return Err("the arguments are long");
    }
    Ok(bytes)
}
