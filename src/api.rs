//! The library's entry points. They take the same path as the commands do.

use std::fmt;
use std::path::Path;

use crate::answer::{Finder, Overrides};
use crate::judge::{self, Judgement, Settings};
use crate::process::NEVER;
use crate::puzzle::{Catalog, Fault};
use crate::text;

/// golfcheck could not do its job. A rejected answer is no error.
#[derive(Debug)]
pub struct Error(anyhow::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Error {}

/// Judges one output, and returns no faults if it is right. `puzzle` is a name or a folder.
///
/// ```
/// let lopsided = br"    _V_
///   /(@I@)\
///  /o  |   \
/// |    |    |
///  \   |   /
///   ''-!-''";
/// let faults = golfcheck::validate("ladybug", "1", lopsided)?;
/// assert_eq!(faults[0].rule, "symmetry");
/// assert!(golfcheck::validate("ladybug", "1001", lopsided).is_err());
/// # Ok::<(), golfcheck::Error>(())
/// ```
pub fn validate(puzzle: &str, input: &str, output: &[u8]) -> Result<Vec<Fault>, Error> {
    let validate = || {
        let puzzle = Catalog::here(true)?.open(puzzle)?;
        puzzle.check(
            &puzzle.case_for(input.as_bytes())?,
            &text::clean(output.to_vec()),
        )
    };
    validate().map_err(Error)
}

/// Builds an answer and runs it on its puzzle's whole corpus, in the sandbox.
///
/// ```
/// use golfcheck::{Judge, Verdict};
///
/// let judgement = Judge::new().file("golf/vortex.rs")?;
/// assert_eq!(judgement.verdict, Verdict::Accepted);
///
/// let judgement = Judge::new().puzzle("snail").file("golf/vortex.rs")?;
/// assert_eq!(judgement.passed, 0);
/// assert_eq!(judgement.failures[0].input(), "3\n1\n");
/// # Ok::<(), golfcheck::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Judge {
    puzzle: Option<String>,
    language: Option<String>,
    function: bool,
    settings: Settings,
}

impl Judge {
    /// A judge that reads the puzzle, the language and the form from an answer's path.
    pub fn new() -> Judge {
        Judge::default()
    }

    /// The puzzle, by name or folder.
    pub fn puzzle(self, puzzle: &str) -> Judge {
        Judge {
            puzzle: Some(puzzle.to_owned()),
            ..self
        }
    }

    /// The language, by name.
    pub fn language(self, language: &str) -> Judge {
        Judge {
            language: Some(language.to_owned()),
            ..self
        }
    }

    /// Takes answers as functions, whatever their names.
    pub fn function(self) -> Judge {
        Judge {
            function: true,
            ..self
        }
    }

    /// Goes on after a failing case, and reports every one.
    pub fn all(self) -> Judge {
        Judge {
            settings: Settings {
                all: true,
                ..self.settings
            },
            ..self
        }
    }

    /// Judges the answer in a file.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<Judgement, Error> {
        let judge = || {
            let catalog = Catalog::here(true)?;
            let language = self
                .language
                .as_ref()
                .map(|name| catalog.tools.languages.named(name));
            let overrides = Overrides {
                puzzle: self.puzzle.clone(),
                language: language.transpose()?,
                function: self.function,
                ..Overrides::default()
            };
            let answer = Finder { catalog, overrides }.open(path.as_ref())?;
            judge::JudgeContext {
                settings: &self.settings,
                observer: &|_| {},
                stop: NEVER,
            }
            .whole(&answer)
        };
        judge().map_err(Error)
    }
}
