//! Command lines with `{placeholders}`. No shell sees them, so a value always stays text.

use std::ffi::{OsStr, OsString};
use std::str::FromStr;

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Template(Vec<String>);

impl FromStr for Template {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Template, Self::Err> {
        match shlex::split(line) {
            None => Err("the command has a quote that is not closed"),
            Some(words) if words.is_empty() => Err("the command is empty"),
            Some(words) => Ok(Template(words)),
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
        &self.0
    }

    /// The first word, unless it is something that the build makes.
    pub fn program(&self) -> Option<&str> {
        Some(self.0[0].as_str()).filter(|word| !word.contains('{'))
    }

    /// These words as the arguments of `program`.
    pub fn after(&self, program: &str) -> Template {
        Template([&[program.to_owned()], self.words()].concat())
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        let placeholder = format!("{{{placeholder}}}");
        self.0.iter().any(|word| word.contains(&placeholder))
    }
}

/// What each placeholder stands for: any number of words.
#[derive(Debug, Clone, Default)]
pub struct Placeholders(Vec<(&'static str, Vec<OsString>)>);

impl Placeholders {
    pub fn with(self, name: &'static str, value: impl Into<OsString>) -> Placeholders {
        self.with_all(name, [value])
    }

    pub fn with_all(
        mut self,
        name: &'static str,
        words: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Placeholders {
        self.0
            .push((name, words.into_iter().map(Into::into).collect()));
        self
    }

    /// A word that is one placeholder becomes all of its words. Any other stays one word.
    pub fn expand(&self, word: &str) -> Vec<OsString> {
        match self.placeholder_at(word) {
            Some((words, "")) => words.to_vec(),
            _ => vec![self.fill(word)],
        }
    }

    /// Braces that are no placeholder stay, and what is filled in is not read again.
    pub fn fill(&self, mut text: &str) -> OsString {
        let mut filled = OsString::new();
        while let Some(brace) = text.find('{') {
            filled.push(&text[..brace]);
            let (words, rest) = match self.placeholder_at(&text[brace..]) {
                Some((words, rest)) => (words.join(OsStr::new(" ")), rest),
                None => ("{".into(), &text[brace + 1..]),
            };
            filled.push(words);
            text = rest;
        }
        filled.push(text);
        filled
    }

    fn placeholder_at<'t>(&self, text: &'t str) -> Option<(&[OsString], &'t str)> {
        let (name, rest) = text.strip_prefix('{')?.split_once('}')?;
        let (_, words) = self.0.iter().rev().find(|(known, _)| *known == name)?;
        Some((words, rest))
    }
}
