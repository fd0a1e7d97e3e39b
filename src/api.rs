//! The library's entry points. They take the same path as the commands do.

use std::fmt;
use std::path::Path;

use crate::answer::{Finder, Overrides};
use crate::judge::{JudgeContext, Judgement, Settings};
use crate::process::NEVER;
use crate::puzzle::{Catalog, Fault, Output};
use crate::text;

/// golfcheck could not do its job. A rejected answer is no error.
#[derive(Debug)]
pub struct Error(anyhow::Error);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:#}", self.0)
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
        puzzle.prepare()?;
        let case = puzzle.case_for_typed(input.as_bytes())?;
        puzzle.check(&case, Output::Printed(&text::clean(output.to_vec())))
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
        self.judge(path.as_ref()).map_err(Error)
    }

    fn judge(&self, path: &Path) -> anyhow::Result<Judgement> {
        let catalog = Catalog::here(true)?;
        let mut overrides = Overrides {
            puzzle: self.puzzle.clone(),
            function: self.function,
            ..Overrides::default()
        };
        if let Some(name) = &self.language {
            overrides.language = Some(catalog.tools.languages.named(name)?);
        }
        let answer = Finder { catalog, overrides }.open(path)?;
        let context = JudgeContext {
            settings: &self.settings,
            observer: &|_| {},
            stop: NEVER,
        };
        context.whole(&answer)
    }
}
