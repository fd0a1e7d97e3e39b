//! A caller is the data by which a language takes functions: how the function is found in a
//! source, how a value is written, and how a call is. `docs/callers.md` explains each key.

mod find;
mod literal;
mod statements;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use serde::Deserialize;

use super::{Language, Pattern, Placeholders, Template};
use crate::value::Value;
pub use find::Found;
use find::{AnonymousRule, DefinitionRule, RulePattern};
use literal::Literals;
pub use literal::Unwritable;
use statements::StatementSyntax;

/// A row's `caller` table.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Caller {
    /// The loop that loads the function and serves its calls.
    pub script: Option<String>,
    /// A file to put beside the others under its own name. With no `script`, `file` is the program.
    pub library: Option<String>,
    /// Arguments that make the interpreter compile the library, so that each start need not.
    compile: Option<Template>,
    /// Flags that only say how a program is given, and that a function is run without.
    program_flags: Option<Pattern>,
    /// The text to load, around the source.
    file: String,
    /// Added to `file` where some argument holds a float.
    sample: Option<String>,
    /// Tells the compiler which `{column}` the code had before a name was put in front of it.
    column: Option<String>,

    statements: StatementSyntax,
    /// A regular expression for the start of a source that must not follow a statement.
    preamble: Option<RulePattern>,
    /// Parts of regular expressions, which stand wherever their name does in braces.
    fragments: BTreeMap<String, String>,
    definitions: Vec<DefinitionRule>,
    anonymous: Vec<AnonymousRule>,
    variable: String,

    literals: Literals,
    argument: String,
    separator: String,
    call: String,
    first_items: Option<String>,
    changed: Option<Changed>,
}

/// How to get an argument back after the call that changed it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Changed {
    /// What stands in the call in place of the argument.
    argument: String,
    /// An expression that holds `{value}` in a variable, makes the `{call}`, and gives the variable.
    result: String,
}

impl Default for Caller {
    fn default() -> Caller {
        Caller {
            script: None,
            library: None,
            compile: None,
            program_flags: None,
            file: "{preamble}{source}".into(),
            sample: None,
            column: None,
            statements: StatementSyntax::default(),
            preamble: None,
            fragments: BTreeMap::new(),
            definitions: Vec::new(),
            anonymous: Vec::new(),
            variable: "{name}".into(),
            literals: Literals::default(),
            argument: "{value}".into(),
            separator: ", ".into(),
            call: "{function}({arguments})".into(),
            first_items: None,
            changed: None,
        }
    }
}

impl Language {
    /// The command that runs once before a function's first call, in a language with no `build`.
    pub fn compile_library(&self) -> Option<Template> {
        let arguments = self.caller()?.compile.as_ref()?;
        Some(arguments.after(self.main_program()?))
    }
}

impl Caller {
    pub fn is_program_flag(&self, flag: &str) -> bool {
        let pattern = self.program_flags.as_ref();
        pattern.is_some_and(|pattern| pattern.matches_start(flag))
    }

    /// A value as the language writes it.
    pub fn literal(&self, value: &Value) -> Result<String, Unwritable> {
        self.literals.write(value)
    }

    /// The variable of this name, with any sigil that it needs.
    pub fn variable(&self, name: &str) -> String {
        fill(&self.variable, &[("name", name)])
    }

    /// An expression that passes each group of arguments to what the call before it returned.
    pub fn call(&self, function: &str, groups: &[Vec<Value>]) -> Result<String, Unwritable> {
        Ok(self.apply(function, &self.arguments(groups)?))
    }

    /// An expression that makes the call, and then gives the argument with this index.
    /// `None` where there is no such argument, or the row has no way to get it back.
    pub fn call_for_argument(
        &self,
        function: &str,
        groups: &[Vec<Value>],
        index: usize,
    ) -> Result<Option<String>, Unwritable> {
        let (Some(changed), Some(value)) = (&self.changed, groups.iter().flatten().nth(index))
        else {
            return Ok(None);
        };
        let mut arguments = self.arguments(groups)?;
        if let Some(argument) = arguments.iter_mut().flatten().nth(index) {
            argument.clone_from(&changed.argument);
        }
        let value = self.literal(value)?;
        let call = self.apply(function, &arguments);
        let parts = [("value", value.as_str()), ("call", &call)];
        Ok(Some(fill(&changed.result, &parts)))
    }

    /// An expression for the first items of what a call gives. It is the call itself in a language
    /// whose results all end.
    pub fn first_items(&self, call: &str, count: usize) -> String {
        match &self.first_items {
            Some(template) => fill(template, &[("call", call), ("count", &count.to_string())]),
            None => call.to_owned(),
        }
    }

    /// Whether the text to load depends on which arguments hold floats.
    pub fn needs_sample(&self) -> bool {
        self.sample.is_some()
    }

    /// The text to load. `sample` has values of the arguments' kinds, for a compiler to go by.
    pub fn file(&self, found: &Found, sample: Option<Vec<Value>>) -> Result<Vec<u8>, Unwritable> {
        let mut sample_text = String::new();
        if let (Some(template), Some(values)) = (&self.sample, sample) {
            let arguments = self.arguments(&[values])?.concat().join(&self.separator);
            sample_text = fill(template, &[("arguments", &arguments)]);
        }
        let mut source = found.source.clone();
        if let (Some(template), Some(moved)) = (&self.column, &found.moved) {
            let mark = fill(template, &[("column", &moved.column.to_string())]);
            source.splice(moved.offset..moved.offset, mark.into_bytes());
        }
        let mut placeholders = Placeholders::default();
        placeholders.set("preamble", OsString::from_vec(found.preamble.clone()));
        placeholders.set("source", OsString::from_vec(source));
        placeholders.set("function", &found.function);
        placeholders.set("line", found.line.to_string());
        placeholders.set("sample", sample_text);
        Ok(placeholders.fill(&self.file).into_vec())
    }

    fn arguments(&self, groups: &[Vec<Value>]) -> Result<Vec<Vec<String>>, Unwritable> {
        let argument = |value| Ok(fill(&self.argument, &[("value", &self.literal(value)?)]));
        groups
            .iter()
            .map(|group| group.iter().map(argument).collect())
            .collect()
    }

    fn apply(&self, function: &str, groups: &[Vec<String>]) -> String {
        let mut call = function.to_owned();
        for group in groups {
            let arguments = group.join(&self.separator);
            call = fill(
                &self.call,
                &[("function", &call), ("arguments", &arguments)],
            );
        }
        call
    }
}

/// Puts each text in the place of its name in braces.
fn fill(template: &str, texts: &[(&'static str, &str)]) -> String {
    let mut placeholders = Placeholders::default();
    for (name, text) in texts {
        placeholders.set(name, text);
    }
    placeholders.fill_text(template)
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;
    use crate::value::Value;

    #[test]
    fn a_curried_call_is_written_in_each_languages_way() {
        let languages = Languages::built_in();
        let value = |json: &str| Value::from_json(json.as_bytes()).unwrap();
        let groups = [vec![value("-1"), value("[2]")], vec![value("true")]];
        for (language, expected) in [
            ("haskell", "f (-1) ([2]) (True)"),
            ("raku", "$f(-1, [2,])(True)"),
            ("php", "$f(...[-1, [2]])(...[true])"),
            ("r", "f(-1, c(2))(TRUE)"),
        ] {
            let row = languages.named(language).unwrap();
            let caller = row.caller().unwrap();
            assert_eq!(
                caller.call(&caller.variable("f"), &groups).unwrap(),
                expected
            );
        }
    }
}
