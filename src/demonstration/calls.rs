//! The headers and footers that might call a function on some cases, and print its results.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use crate::answer::Answer;
use crate::convention::{Call, Convention};
use crate::language::{Caller, Placeholders};
use crate::link::table::{Hosted, Setting, TypeNames};
use crate::puzzle::Case;
use crate::text;
use crate::value::Shape;

/// A name that stands before `=` or a bracket may be that of the function.
static DEFINED_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"([\p{L}_$][\w$]*)\s*(?:=[^=>]|[(:])|def (\w+)").expect("the pattern is valid")
});
const MOST_NAMES: usize = 4;

/// One way to call a function from a footer.
pub struct Candidate<'a> {
    setting: &'a Setting,
    name: String,
    caller: &'a Caller,
    types: Option<&'a TypeNames>,
    show: &'a str,
}

/// What a link has around the code.
pub struct LinkFrame {
    pub header: String,
    pub footer: String,
}

pub fn candidates<'a>(answer: &'a Answer, hosted: &'a Hosted) -> Result<Vec<Candidate<'a>>> {
    let mut candidates = Vec::new();
    for setting in &hosted.functions {
        let names = if setting.function.contains("{name}") {
            names(answer)?
        } else {
            vec![String::new()]
        };
        for name in names {
            for show in &hosted.shows {
                let candidate = |caller, types| Candidate {
                    setting,
                    name: name.clone(),
                    caller,
                    types,
                    show,
                };
                candidates.extend(
                    hosted
                        .notations
                        .iter()
                        .map(|notation| candidate(&notation.caller, Some(&notation.types))),
                );
                candidates.extend(
                    answer
                        .language
                        .caller()
                        .map(|caller| candidate(caller, None)),
                );
            }
        }
    }
    Ok(candidates)
}

/// Expressions for the functions that the source may define, the likeliest first.
fn names(answer: &Answer) -> Result<Vec<String>> {
    let required = answer.puzzle.source_rules.entry.as_deref();
    if let Some(caller) = answer.language.caller() {
        let found = caller.find(&answer.source.bytes, required, "f")?;
        let named = found.filter(|found| found.moved.is_none());
        return Ok(named.map(|found| found.function).into_iter().collect());
    }
    let source = text::lossy(&answer.source.bytes);
    let mut names: Vec<String> = required.map(str::to_owned).into_iter().collect();
    for groups in DEFINED_NAME.captures_iter(&source) {
        let (_, [name]) = groups.extract();
        if !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
    }
    names.sort_by_key(|name| name != required.unwrap_or("f"));
    names.truncate(MOST_NAMES);
    Ok(names)
}

impl Candidate<'_> {
    /// `None` where this notation cannot write one of the calls.
    pub fn frame(
        &self,
        answer: &Answer,
        convention: &Convention,
        cases: &[Case],
    ) -> Result<Option<LinkFrame>> {
        let calls: Vec<Call> = cases
            .iter()
            .map(|case| convention.call(answer, case))
            .collect::<Result<_>>()?;
        let mut placeholders = Placeholders::default();
        placeholders.set("name", &self.name);
        let function = placeholders.fill_text(&self.setting.function);
        let mut statements = Vec::new();
        for call in &calls {
            let Some(expression) = self.write_call(&function, call) else {
                return Ok(None);
            };
            placeholders.set("call", expression);
            statements.push(placeholders.fill_text(self.show));
        }
        placeholders.set("calls", statements.join("\n"));
        if let Some(names) = self.types {
            let shapes = Shape::of_columns(calls.iter().map(|call| anyhow::Ok(call.arguments())))?;
            let types: Vec<String> = shapes.iter().map(|shape| type_name(shape, names)).collect();
            let parameters: Vec<String> = types
                .iter()
                .zip('a'..)
                .map(|(name, letter)| format!("{name} {letter}"))
                .collect();
            placeholders.set_all("first_type", types.first());
            placeholders.set_all("last_type", types.last());
            placeholders.set("types", types.join(", "));
            placeholders.set("parameters", parameters.join(", "));
        }
        Ok(Some(LinkFrame {
            header: placeholders.fill_text(&self.setting.header),
            footer: placeholders.fill_text(&self.setting.footer),
        }))
    }

    fn write_call(&self, function: &str, call: &Call) -> Option<String> {
        if let Some(index) = call.result_argument {
            return self
                .caller
                .call_for_argument(function, &call.groups, index)
                .ok()?;
        }
        let expression = self.caller.call(function, &call.groups).ok()?;
        Some(match call.enough_terms {
            Some(count) => self.caller.first_items(&expression, count),
            None => expression,
        })
    }
}

fn type_name(shape: &Shape, names: &TypeNames) -> String {
    match shape {
        Shape::Boolean => names.boolean.clone(),
        Shape::Float => names.float.clone(),
        Shape::Text | Shape::Bytes => names.text.clone(),
        Shape::List(item) => names.list.replace("{item}", &type_name(item, names)),
        Shape::Integer(_) | Shape::Unknown | Shape::Mixed => names.integer.clone(),
    }
}
