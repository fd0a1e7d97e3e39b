//! An answer that is given as a link.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::frame::Frame;
use super::{Answer, Finder, Source, Submission};
use crate::link::{Site, table};
use crate::program::Form;
use crate::text;

/// A report names a link by this many of its characters.
const SHOWN_LENGTH: usize = 40;

/// The link that an answer came from.
#[derive(Debug, Clone)]
pub struct Origin {
    pub address: String,
    /// Its header and footer, which are used only if the code fails without them.
    frame: Frame,
}

impl Finder {
    pub(super) fn read_link(&self, site: Site, address: &str) -> Result<Submission> {
        let path = PathBuf::from(text::shorten(address, SHOWN_LENGTH));
        let cannot_read = || format!("cannot read {}", path.display());
        let contents = site.read(address).with_context(cannot_read)?;
        let language = match &self.overrides.language {
            Some(language) => language.clone(),
            None => table::language_of(site, &contents, &self.catalog.tools.languages)
                .with_context(cannot_read)?,
        };
        let flags = table::flags_of(&contents, &language).with_context(cannot_read)?;
        let origin = Origin {
            address: address.to_owned(),
            frame: Frame::of_parts(&contents.header, &contents.footer),
        };
        Ok(Submission {
            path,
            language: self.with_command(Ok(language), address.as_ref()),
            source: Source::whole(contents.code),
            flags,
            is_function: false,
            origin: Some(origin),
        })
    }
}

impl Answer {
    /// The answer as the program that its link runs, if the link has a header or a footer.
    pub fn with_links_frame(&self) -> Option<Answer> {
        let frame = &self.origin.as_ref()?.frame;
        let may_be_program = self.puzzle.source_rules.entry.is_none();
        if frame.is_empty() || !may_be_program {
            return None;
        }
        let mut framed = self.clone();
        framed.source.frame = frame.clone();
        framed.form = Form::Program;
        Some(framed)
    }

    /// The path or the link as the user gave it.
    pub fn typed_path(&self) -> String {
        match &self.origin {
            Some(origin) => origin.address.clone(),
            None => self.path.to_string_lossy().into_owned(),
        }
    }
}
