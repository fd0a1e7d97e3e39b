//! Command lines with `{placeholders}`. No shell sees them, so a value always stays text.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::str::FromStr;

use serde::Deserialize;

/// The words of a command, before its placeholders are filled in. There is at least one.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Template {
    words: Vec<String>,
}

impl FromStr for Template {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Template, Self::Err> {
        match shlex::split(line) {
            None => Err("the command has a quote that is not closed"),
            Some(words) if words.is_empty() => Err("the command is empty"),
            Some(words) => Ok(Template { words }),
        }
    }
}

impl TryFrom<String> for Template {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Template, Self::Error> {
        line.parse()
    }
}

impl Template {
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The first word, unless it is something that the build makes.
    pub fn program(&self) -> Option<&str> {
        let first = &self.words[0];
        if first.contains('{') {
            None
        } else {
            Some(first)
        }
    }

    /// These words as the arguments of `program`.
    pub fn after(&self, program: &str) -> Template {
        let mut words = self.words.clone();
        words.insert(0, program.to_owned());
        Template { words }
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        let placeholder = format!("{{{placeholder}}}");
        self.words.iter().any(|word| word.contains(&placeholder))
    }
}

/// What each placeholder stands for: any number of words.
#[derive(Debug, Clone, Default)]
pub struct Placeholders {
    words_by_name: BTreeMap<&'static str, Vec<OsString>>,
}

/// A placeholder at the start of some text.
struct Leading<'a> {
    words: &'a [OsString],
    rest: &'a str,
}

impl Placeholders {
    pub fn set(&mut self, name: &'static str, word: impl Into<OsString>) {
        self.set_all(name, [word]);
    }

    pub fn set_all(
        &mut self,
        name: &'static str,
        words: impl IntoIterator<Item = impl Into<OsString>>,
    ) {
        self.words_by_name
            .insert(name, words.into_iter().map(Into::into).collect());
    }

    /// A word that is one placeholder becomes all of its words. Any other stays one word.
    pub fn expand(&self, word: &str) -> Vec<OsString> {
        match self.leading(word) {
            Some(Leading { words, rest: "" }) => words.to_vec(),
            _ => vec![self.fill(word)],
        }
    }

    /// Braces that are no placeholder stay, and what is filled in is not read again.
    pub fn fill<'a>(&'a self, mut text: &'a str) -> OsString {
        let mut filled = OsString::new();
        while let Some(brace) = text.find('{') {
            filled.push(&text[..brace]);
            if let Some(Leading { words, rest }) = self.leading(&text[brace..]) {
                filled.push(words.join(OsStr::new(" ")));
                text = rest;
            } else {
                filled.push("{");
                text = &text[brace + 1..];
            }
        }
        filled.push(text);
        filled
    }

    /// For a template that is source code, and no word of a command.
    pub fn fill_text(&self, template: &str) -> String {
        self.fill(template).to_string_lossy().into_owned()
    }

    fn leading<'a>(&'a self, text: &'a str) -> Option<Leading<'a>> {
        let (name, rest) = text.strip_prefix('{')?.split_once('}')?;
        let words = self.words_by_name.get(name)?;
        Some(Leading { words, rest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_filled_in_stays_text() {
        let mut placeholders = Placeholders::default();
        placeholders.set_all("args", ["{input}", "b c"]);
        placeholders.set("input", "$(id)");
        assert_eq!(placeholders.expand("{args}"), ["{input}", "b c"]);
        assert_eq!(placeholders.expand("-{args}"), ["-{input} b c"]);
        assert_eq!(placeholders.expand("{print}{{input}}"), ["{print}{$(id)}"]);
    }
}
