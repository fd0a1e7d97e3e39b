//! Options that several commands share, one group to a file.

mod answer;
mod cases;
mod paths;
mod puzzle;
mod run;

pub use answer::AnswerArgs;
pub use cases::{CaseArgs, InputArgs};
pub use paths::{PathArgs, nothing_found};
pub use puzzle::puzzle_words;
pub use run::{RunArgs, SandboxArgs};

/// An option and its value, as they are typed in a shell.
pub fn typed_option(name: &str, value: &str) -> String {
    let separator = if value.starts_with('-') { "=" } else { " " };
    format!("{name}{separator}{}", shell_word(value))
}

pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
