//! Reads `golfcheck.toml` and `puzzle.toml`, so that every mistake names its line.

use std::ops::Range;

use anyhow::{Error, Result, anyhow};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::text;

/// The newest format of both files.
const VERSION: u32 = 1;
const QUOTED_COLUMNS: usize = 80;

/// The text of a TOML file, and its name for messages.
pub struct SettingsFile {
    name: String,
    text: String,
}

impl SettingsFile {
    pub fn new(name: impl ToString, bytes: Vec<u8>) -> SettingsFile {
        SettingsFile {
            name: name.to_string(),
            text: text::lossy(&text::clean(bytes)),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        // The version comes first, since a newer file may have keys that are unknown here.
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Spanned<u32>>,
        }
        if let Some(version) = self.deserialize::<Versioned>()?.version
            && *version.get_ref() != VERSION
        {
            let message =
                format!("this golfcheck reads version {VERSION}; a newer one may read this");
            return Err(self.mistake(version.span(), message));
        }
        self.deserialize()
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text)
            .map_err(|error| self.mistake(error.span().unwrap_or(0..0), error.message()))
    }

    /// An error that quotes the line where `span` starts.
    pub fn mistake(&self, span: Range<usize>, message: impl std::fmt::Display) -> Error {
        let line = text::position(self.text.as_bytes(), span.start).line;
        let quoted = text::shorten(
            self.text.lines().nth(line - 1).unwrap_or_default(),
            QUOTED_COLUMNS,
        );
        anyhow!(
            "{}, line {line}: {message:#}\n  {line} | {quoted}",
            self.name
        )
    }

    /// Converts a key's value if it has one, and blames its line for a failure.
    pub fn convert<T, U>(
        &self,
        value: Option<&Spanned<T>>,
        conversion: impl FnOnce(&T) -> Result<U>,
    ) -> Result<Option<U>> {
        let Some(value) = value else { return Ok(None) };
        let converted = conversion(value.get_ref());
        converted
            .map(Some)
            .map_err(|error| self.mistake(value.span(), error))
    }
}
