//! The one file that a C or C++ function is built in: the wrapper, the answer, and a call.

use std::ops::Range;

use anyhow::{Result, bail};

use crate::build::{Build, SourceFile};
use crate::language::tokens::{Syntax, Token};
use crate::program::harness::adapters::definition::{bracketed, line_and_indent, split_at_commas};
use crate::program::harness::adapters::trial::Trial;
use crate::program::harness::adapters::{ensure_one_kind_each, innermost};
use crate::program::harness::{Layout, file_name};
use crate::program::{Recipe, Untypable};
use crate::text;
use crate::value::Shape;

const WRAPPER: &str = "function/wrapper.c";
/// The file from which the compiler quotes the answer's lines.
const QUOTED_FILE: &str = "golfcheck-quoted";
/// The name under which the compiler reports our own lines.
const OUR_FILE: &str = "golfcheck-call";

/// An answer that is to be wrapped.
pub struct Unit<'a> {
    /// It ends in a newline, which ends a last directive.
    pub source: String,
    recipe: &'a Recipe<'a>,
    syntax: Syntax,
}

/// A `#define` with parameters.
pub struct Macro {
    pub name: String,
    pub parameters: usize,
}

impl<'a> Unit<'a> {
    pub fn new(recipe: &'a Recipe<'a>) -> Result<Unit<'a>> {
        ensure_one_kind_each(recipe.shapes)?;
        let is_too_large =
            |shape| matches!(innermost(shape), Shape::Integer(range) if range.bits >= i128::BITS);
        if recipe.shapes.iter().any(is_too_large) {
            bail!(Untypable(
                "no C integer can hold this puzzle's arguments; write a full program for it"
            ));
        }
        Ok(Unit {
            source: text::lossy(recipe.source) + "\n",
            recipe,
            syntax: recipe.language.syntax.clone().unwrap_or_default(),
        })
    }

    /// The code, without its directives.
    pub fn tokens(&self) -> Vec<Token<'_>> {
        let mut tokens = self.syntax.code(&self.source);
        tokens.retain(|token| !token.text.starts_with('#'));
        tokens
    }

    /// The tokens of each `#define`, from the macro's name on.
    pub fn defines(&self) -> Vec<Vec<Token<'_>>> {
        let tokens = self.syntax.code(&self.source).into_iter();
        let directives = tokens.filter_map(|token| token.text.strip_prefix('#'));
        let defines = directives.filter_map(|line| line.trim_start().strip_prefix("define"));
        let codes = defines.map(|rest| self.syntax.code(rest));
        codes.filter(|code| !code.is_empty()).collect()
    }

    /// The macro with the required name, else `f`, else the last, since helpers come first.
    pub fn find_macro(&self) -> Option<Macro> {
        let required = self.recipe.function_name;
        let mut defines = self.defines();
        defines.retain(|code| {
            matches!(&code[..], [name, open, ..] if open.text == "(" && open.start == name.end())
                && required.is_none_or(|name| name == code[0].text)
        });
        let code = defines.iter().max_by_key(|code| code[0].text == "f")?;
        Some(Macro {
            name: code[0].text.to_owned(),
            parameters: split_at_commas(bracketed(&code[1..])).len(),
        })
    }

    /// A part of the source, under its own line and column.
    pub fn quote(&self, part: Range<usize>) -> String {
        let (line, indent) = line_and_indent(&self.source, part.start);
        let code = &self.source[part];
        format!("\n#line {line} \"{QUOTED_FILE}\"\n{indent}{code}\n#line 1 \"{OUR_FILE}\"\n")
    }

    /// The wrapper, and `code` after it.
    pub fn trial(&self, code: &str) -> Result<Trial> {
        Ok(Trial {
            source: text::lossy(&self.recipe.language.template(WRAPPER)?) + code,
            companions: vec![SourceFile::new(QUOTED_FILE, self.source.as_str())],
        })
    }

    /// Builds the wrapper, and `code` after it. A failure has only what is about the answer.
    pub fn build(&self, code: &str) -> Result<Build<Layout>> {
        Ok(match self.trial(code)?.build(self.recipe)? {
            Build::Failed(message) => {
                Build::Failed(answers_errors(&message, &file_name("answer", self.recipe)))
            }
            ready => ready,
        })
    }
}

/// The diagnostics in the answer's lines. If it has none, the first error without its place.
fn answers_errors(message: &str, answer: &str) -> String {
    let mut kept = String::new();
    let mut is_answers = false;
    for line in message.lines() {
        // An indented line quotes the source for the diagnostic before it.
        if !line.starts_with(' ') {
            is_answers = line.starts_with(QUOTED_FILE)
                && !line[QUOTED_FILE.len()..]
                    .to_lowercase()
                    .contains("golfcheck");
        }
        if is_answers {
            kept += &line.replace(QUOTED_FILE, answer);
            kept.push('\n');
        }
    }
    if kept.contains("error") {
        return kept;
    }
    let reason = |start| {
        let mut lines = message.lines();
        lines.find_map(|line| Some(&line[line.find(start)?..]))
    };
    match reason("undefined reference").or_else(|| reason("error: ")) {
        Some(reason) if reason.to_lowercase().contains("golfcheck") => {
            format!("{answer}: error: the function is not complete, or cannot be called\n")
        }
        Some(reason) => format!("{answer}: {reason}\n"),
        None => message.to_owned(),
    }
}
