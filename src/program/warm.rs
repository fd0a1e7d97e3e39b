//! The server from which a program's cases are forked.

use anyhow::Result;

use super::harness::Layout;
use super::{Form, Invocation, Program, Recipe};
use crate::build::SourceFile;
use crate::language::Template;
use crate::process::CommandLine;

/// How a program's server is started.
pub type ServerCommand = Template;

impl Recipe<'_> {
    /// Adds the row's fork server to the files, and returns its command, where forking is safe.
    pub(super) fn add_server(
        &self,
        name: &str,
        layout: &mut Layout,
    ) -> Result<Option<ServerCommand>> {
        let Some(warm) = &self.language.warm else {
            return Ok(None);
        };
        // Only Linux can measure a fork, and flags could change what a server relies on.
        let may_fork = cfg!(target_os = "linux") && self.flags.is_empty() && !self.pipes_stdin();
        if self.form == Form::Function || !may_fork {
            return Ok(None);
        }
        layout
            .files
            .push(SourceFile::new(name, self.language.template(&warm.server)?));
        Ok(Some(warm.run.clone()))
    }
}

impl Program {
    pub fn server_command(&self, invocation: &Invocation) -> Option<CommandLine> {
        Some(self.fill_in(self.server.as_ref()?, invocation))
    }
}
