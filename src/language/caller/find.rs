//! Finds the function among a source's statements, and gives it a name if it has none.

use std::ffi::OsString;
use std::ops::Range;
use std::os::unix::ffi::OsStringExt;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use regex::Regex;
use serde::Deserialize;

use super::statements::Statement;
use super::{Caller, fill};
use crate::language::Placeholders;

/// Of several functions that could be the answer, it is the one with this name.
const USUAL_NAME: &str = "f";
const USUAL_NAMING: &str = "{name}={code}";

/// A regular expression that may use the caller's `fragments`. It is compiled when it is first used.
#[derive(Debug, Clone, Deserialize)]
#[serde(transparent)]
pub struct RulePattern {
    text: String,
    #[serde(skip)]
    compiled: OnceLock<Result<Regex, regex::Error>>,
}

/// One form of statement that defines a name.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DefinitionRule {
    /// Its first group is the name. With no group, the statement is passed over, as an import is.
    matches: RulePattern,
    /// An expression for the function with this `{name}`. By default it is a variable.
    function: Option<String>,
}

/// One form of statement that is a function with no name.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnonymousRule {
    /// Its first group is the `{code}`. With no group, the whole statement is.
    matches: RulePattern,
    /// Takes the statement's place, or that of the whole source if it has `{source}`.
    naming: Option<String>,
}

/// A source whose function has a name.
#[derive(Debug)]
pub struct Found {
    /// What must stay before all statements, such as Haskell's pragmas.
    pub preamble: Vec<u8>,
    /// The rest. It has the answer's own line numbers.
    pub source: Vec<u8>,
    /// An expression that gives the function once the source has run.
    pub function: String,
    /// The line on which the function starts, counted from 1.
    pub line: usize,
    /// `None` where the function had a name already, and the source is unchanged.
    pub moved: Option<Moved>,
}

/// The start of a function that has been given a name.
#[derive(Debug)]
pub struct Moved {
    /// Where it is now, in bytes.
    pub offset: usize,
    /// Where it was in its line, counted from 1.
    pub column: usize,
}

/// A statement that defines a name.
struct Definition<'a> {
    name: &'a str,
    function: String,
    start: usize,
    text: &'a str,
}

/// Where a statement with no name is, and how to give it one.
struct Unnamed<'a> {
    start: usize,
    code: Range<usize>,
    naming: &'a str,
}

/// The statements of a source, by what they are.
#[derive(Default)]
struct Sorted<'a> {
    definitions: Vec<Definition<'a>>,
    others: Vec<Statement>,
}

impl Caller {
    /// Takes the function named `required`, if that is given. Otherwise it takes the first anonymous
    /// function, else a definition that no other uses, else the last statement. One with no name
    /// gets `new_name`.
    pub fn find(
        &self,
        source: &[u8],
        required: Option<&str>,
        new_name: &str,
    ) -> Result<Option<Found>> {
        let (preamble, source) = self.split_preamble(source)?;
        let text = readable(&source);
        let Sorted {
            definitions,
            others,
        } = self.sort(&text)?;
        let line_at = |start: usize| text[..start].matches('\n').count() + 1;
        let defined = |definition: &Definition| Found {
            preamble: preamble.clone(),
            source: source.clone(),
            function: definition.function.clone(),
            line: line_at(definition.start),
            moved: None,
        };
        let named = |unnamed: Unnamed| Found {
            preamble: preamble.clone(),
            source: unnamed.name(&source, &self.variable(new_name)),
            function: self.variable(new_name),
            line: line_at(unnamed.start),
            moved: Some(unnamed.moved(&text, &self.variable(new_name))),
        };
        if let Some(name) = required {
            let definition = definitions
                .iter()
                .find(|definition| definition.name == name);
            return Ok(definition.map(defined));
        }
        if let Some(unnamed) = self.first_anonymous(&others)? {
            return Ok(Some(named(unnamed)));
        }
        if let Some(definition) = main_definition(&definitions) {
            return Ok(Some(defined(definition)));
        }
        let usual_rule = self.anonymous.first();
        let last = others
            .last()
            .map(|statement| Unnamed::whole(statement, usual_rule));
        Ok(last.map(named))
    }

    /// Fails on a regular expression that is wrong.
    pub fn ensure_no_mistakes(&self) -> Result<()> {
        let definitions = self.definitions.iter().map(|rule| &rule.matches);
        let anonymous = self.anonymous.iter().map(|rule| &rule.matches);
        for pattern in self.preamble.iter().chain(definitions).chain(anonymous) {
            self.regex(pattern)?;
        }
        Ok(())
    }

    /// As in the rest of a row, it matches only at the start, and a dot also matches a newline.
    fn regex<'a>(&self, pattern: &'a RulePattern) -> Result<&'a Regex> {
        let compiled = pattern.compiled.get_or_init(|| {
            let mut whole = format!("^(?s:{})", pattern.text);
            for (name, fragment) in &self.fragments {
                whole = whole.replace(&format!("{{{name}}}"), &format!("(?:{fragment})"));
            }
            Regex::new(&whole)
        });
        compiled.as_ref().map_err(|error| anyhow!("{error}"))
    }

    /// The preamble, and the source with only the preamble's newlines left of it.
    fn split_preamble(&self, source: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
        let mut length = 0;
        if let Some(pattern) = &self.preamble {
            let text = readable(source);
            length = self
                .regex(pattern)?
                .find(&text)
                .map_or(0, |found| found.end());
        }
        let (preamble, rest) = source.split_at(length);
        let newlines = preamble.iter().filter(|byte| **byte == b'\n');
        Ok((preamble.to_vec(), newlines.chain(rest).copied().collect()))
    }

    fn sort<'a>(&self, source: &'a str) -> Result<Sorted<'a>> {
        let mut rules = Vec::new();
        for rule in &self.definitions {
            rules.push((self.regex(&rule.matches)?, rule));
        }
        let mut sorted = Sorted::default();
        for statement in self.statements.split(source) {
            let outline = &statement.outline;
            let mut matches = rules
                .iter()
                .filter_map(|(regex, rule)| Some((regex.captures(outline)?, rule)));
            let Some((groups, rule)) = matches.next() else {
                sorted.others.push(statement);
                continue;
            };
            let text = &source[statement.start..][..outline.len()];
            if let Some(name) = groups.get(1).and_then(|group| text.get(group.range())) {
                let template = rule.function.as_ref().unwrap_or(&self.variable);
                sorted.definitions.push(Definition {
                    name,
                    function: fill(template, &[("name", name)]),
                    start: statement.start,
                    text,
                });
            }
        }
        Ok(sorted)
    }

    /// An earlier rule wins over an earlier statement.
    fn first_anonymous(&self, statements: &[Statement]) -> Result<Option<Unnamed<'_>>> {
        for rule in &self.anonymous {
            let regex = self.regex(&rule.matches)?;
            for statement in statements {
                let Some(groups) = regex.captures(&statement.outline) else {
                    continue;
                };
                let mut unnamed = Unnamed::whole(statement, Some(rule));
                if let Some(group) = groups.get(1) {
                    unnamed.code = statement.start + group.start()..statement.start + group.end();
                }
                return Ok(Some(unnamed));
            }
        }
        Ok(None)
    }
}

impl<'a> Unnamed<'a> {
    fn whole(statement: &Statement, rule: Option<&'a AnonymousRule>) -> Unnamed<'a> {
        let naming = rule.and_then(|rule| rule.naming.as_deref());
        Unnamed {
            start: statement.start,
            code: statement.start..statement.start + statement.outline.len(),
            naming: naming.unwrap_or(USUAL_NAMING),
        }
    }

    fn moved(&self, source: &str, variable: &str) -> Moved {
        let line_before = source[..self.start].rsplit('\n').next().unwrap_or_default();
        let (prefix, _) = self.naming.split_once("{code}").unwrap_or_default();
        Moved {
            offset: self.start + fill(prefix, &[("name", variable)]).len(),
            column: line_before.chars().count() + 1,
        }
    }

    /// The source, with the function in `variable`.
    fn name(&self, source: &[u8], variable: &str) -> Vec<u8> {
        let mut placeholders = Placeholders::default();
        placeholders.set("name", variable);
        placeholders.set(
            "code",
            OsString::from_vec(source[self.code.clone()].to_vec()),
        );
        placeholders.set("source", OsString::from_vec(source.to_vec()));
        let named = placeholders.fill(self.naming).into_vec();
        if self.naming.contains("{source}") {
            return named;
        }
        [&source[..self.start], &named, &source[self.code.end..]].concat()
    }
}

/// A definition that another uses is a helper. Of the rest it is `f`, else the first.
fn main_definition<'a>(definitions: &'a [Definition<'a>]) -> Option<&'a Definition<'a>> {
    definitions.iter().min_by_key(|definition| {
        let mut others = definitions
            .iter()
            .filter(|other| other.name != definition.name);
        let is_helper = others.any(|other| mentions(other.text, definition.name));
        (is_helper, definition.name != USUAL_NAME)
    })
}

/// A word must have no letter beside it, and an operator may stand anywhere.
fn mentions(text: &str, name: &str) -> bool {
    if !name.starts_with(char::is_alphabetic) {
        return text.contains(name.trim_matches(['`', '"', '\'']));
    }
    text.match_indices(name).any(|(start, _)| {
        let before = &text[..start];
        let after = &text[start + name.len()..];
        !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphanumeric)
    })
}

/// The source with `_` for each byte that is not UTF-8, so that offsets hold for both.
fn readable(source: &[u8]) -> String {
    let mut text = String::new();
    for chunk in source.utf8_chunks() {
        text += chunk.valid();
        text += &"_".repeat(chunk.invalid().len());
    }
    text
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    /// The source as it is loaded, and then the function.
    fn find(language: &str, source: &str, required: Option<&str>) -> Option<String> {
        let row = Languages::built_in().named(language).unwrap();
        let found = row
            .caller()
            .unwrap()
            .find(source.as_bytes(), required, "A")
            .unwrap()?;
        Some(format!(
            "{} => {}",
            String::from_utf8(found.source).unwrap(),
            found.function
        ))
    }

    #[test]
    fn an_anonymous_function_is_named_where_it_stands() {
        for (language, source, expected) in [
            (
                "haskell",
                "import Data.List\n(<0).g\ng 0=0",
                "import Data.List\nA= (<0).g\ng 0=0 => A",
            ),
            (
                "haskell",
                "\\x->let y=x;z=y in z==x",
                "A= \\x->let y=x;z=y in z==x => A",
            ),
            ("haskell", "all=<<(==).head", "A= all=<<(==).head => A"),
            ("perl", "sub g{$'}sub{g;1}", "sub g{$'}$A=sub{g;1} => $A"),
            (
                "php",
                "<?php function g(){}fn($a)=>fn($b)=>1",
                " function g(){}$A=fn($a)=>fn($b)=>1 => $A",
            ),
            ("php", "max;", "$A='max'; => $A"),
            (
                "lua",
                "s=0return function(a)return a end",
                "s=0 A=function(a)return a end => A",
            ),
            (
                "lua",
                "a,b=...return a+b",
                "A=function(...) a,b=...return a+b\nend => A",
            ),
            ("r", "\"+\"", "A=\"+\" => A"),
            (
                "julia",
                "k=2;s->for _=s;s=k end",
                "k=2;A=s->for _=s;s=k end => A",
            ),
            ("raku", "*+*", "my $A:=*+* => $A"),
        ] {
            assert_eq!(find(language, source, None).unwrap(), expected);
        }
    }

    #[test]
    fn of_several_definitions_it_is_the_one_that_no_other_uses() {
        for (language, source, function) in [
            ("haskell", "f[x]=x\nf x=x\ns=f.map pure", "s"),
            ("haskell", "(!)=mod\nl x|x!25<1=x!16<1", "l"),
            ("haskell", "a@(x:y)%b=\"\";_%_=[]", "(%)"),
            ("haskell", "((a:_)#b)c=do print a;print b", "(#)"),
            (
                "haskell",
                "f::Int->Int\nf x=y\n where y=x\nmain=print$f 1",
                "f",
            ),
            ("perl", "sub g{1}sub h{g}", "(\\&h)"),
            ("php", "$g=fn($a)=>fn($b)=>1;", "$g"),
            ("lua", "local function g()end function h()g()end", "h"),
            ("r", "`?`=\\(a,b)a\nh<-\nfunction(x)x?1", "h"),
            ("julia", "g(x)=x'x\n!x=g(x)", "(!)"),
            ("julia", "a\\b=[x for x=a if x>b][end];f=1", "f"),
            ("raku", "sub g{1};my&h={g}", "&h"),
        ] {
            assert_eq!(
                find(language, source, None).unwrap(),
                format!("{source} => {function}")
            );
        }
    }

    #[test]
    fn a_required_name_must_be_defined() {
        let source = "g=\\(x)x;h=\\(x)g(x);\\(x)1";
        assert_eq!(
            find("r", source, Some("g")).unwrap(),
            format!("{source} => g")
        );
        assert_eq!(find("r", source, Some("sum")), None);
        assert_eq!(find("haskell", "import Data.List", None), None);
    }
}
