//! Finds the function in a C++ answer, and reads its parameters.

use std::ops::Range;

use crate::language::tokens::{self, Token};
use crate::program::harness::adapters::definition::{
    self, bracketed, span, split_at_commas, text_at, top_level,
};

/// The function of an answer.
pub struct Function {
    pub callee: Callee,
    /// Its parameters, then those of the lambda that it returns, and so on.
    pub groups: Vec<Vec<Parameter>>,
}

/// How the function is reached.
pub enum Callee {
    Named(String),
    /// A lambda with no name, as parts of the source.
    Anonymous {
        whole: Range<usize>,
        after_captures: Range<usize>,
    },
}

/// A parameter with no default value.
pub struct Parameter {
    words: Vec<String>,
    /// The index of the word that is `auto` or a template's parameter.
    open_type: Option<usize>,
}

impl Parameter {
    /// A macro's parameter, which takes anything.
    pub fn open() -> Parameter {
        Parameter {
            words: vec!["auto".into(), "&".into()],
            open_type: Some(0),
        }
    }

    pub fn is_open(&self) -> bool {
        self.open_type.is_some()
    }

    /// Whether its open type is that of an item, as in `auto*a` or `vector<T>a`.
    pub fn wants_item_type(&self) -> bool {
        self.words.iter().any(|word| "*<[".contains(word.as_str()))
    }

    pub fn declaration(&self, chosen_type: &str) -> String {
        let mut words = self.words.clone();
        if let Some(index) = self.open_type {
            words[index] = chosen_type.to_owned();
        }
        words.join(" ").replace(": :", "::").replace("& &", "&")
    }
}

impl Function {
    /// The function with the `required` name. Without one, the anonymous lambda, else the first
    /// named lambda, else a function.
    pub fn find(tokens: &[Token], required: Option<&str>) -> Option<Function> {
        let top = top_level(tokens);
        let name_of = |start: usize| {
            let is_named = start >= 2 && tokens[start - 1].text == "=";
            is_named.then(|| tokens[start - 2].text)
        };
        let starts_lambda = |&start: &usize| {
            tokens[start].text == "["
                && (start == 0 || ["=", ";", "}"].contains(&tokens[start - 1].text))
                && required.is_none_or(|name| name_of(start) == Some(name))
        };
        let lambdas = top.iter().copied().filter(starts_lambda);
        let lambda = lambdas.min_by_key(|&start| name_of(start).map(|name| name != "f"));
        let is_called = |name| {
            let mut pairs = tokens.windows(2);
            pairs.any(|pair| pair[0].text == name && pair[1].text == "(")
        };
        let function = definition::pick(tokens, required);
        let lambda =
            lambda.filter(|&start| function.is_none() || !name_of(start).is_some_and(is_called));
        let open_types = template_parameters(tokens);
        let Some(start) = lambda else {
            let function = function?;
            return Some(Function {
                callee: Callee::Named(function.name.to_owned()),
                groups: groups(&tokens[function.whole.start + 1..], &open_types),
            });
        };
        let partners = tokens::partners(tokens);
        let after_captures = partners[start]? + 1;
        let body = top
            .iter()
            .find(|&&index| index > start && tokens[index].text == "{")?;
        let end = partners[*body].map_or(tokens.len(), |close| close + 1);
        let callee = match name_of(start) {
            Some(name) => Callee::Named(name.to_owned()),
            None => Callee::Anonymous {
                whole: span(&tokens[start..end]),
                after_captures: span(&tokens[after_captures..end]),
            },
        };
        Some(Function {
            callee,
            groups: groups(&tokens[after_captures..end], &open_types),
        })
    }
}

fn template_parameters<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let is_declared = |words: &&[Token]| {
        ["<", ","].contains(&words[0].text) && ["class", "typename"].contains(&words[1].text)
    };
    let declared = tokens.windows(3).filter(is_declared);
    declared.map(|words| words[2].text).collect()
}

/// Reads the groups of a function whose tokens start after its name or its captures.
fn groups(tokens: &[Token], open_types: &[&str]) -> Vec<Vec<Parameter>> {
    let top = top_level(tokens);
    let first = |text| {
        top.iter()
            .copied()
            .find(|&index| tokens[index].text == text)
    };
    let body_start = first("{").unwrap_or(tokens.len());
    let list = first("(").filter(|&open| open < body_start);
    let declarations = split_at_commas(list.map_or(&[], |open| bracketed(&tokens[open..])));
    let mut parameters = Vec::new();
    for declaration in declarations {
        let words: Vec<String> = declaration.iter().map(|token| token.text.into()).collect();
        if words != ["void"] && words.iter().all(|word| word != "=") {
            let is_open = |word: &String| word == "auto" || open_types.contains(&word.as_str());
            let open_type = words.iter().position(is_open);
            parameters.push(Parameter { words, open_type });
        }
    }
    let mut all = vec![parameters];
    let body = bracketed(&tokens[body_start..]);
    let returns_lambda =
        |&index: &usize| body[index].text == "return" && text_at(body, index + 1) == "[";
    if let Some(index) = top_level(body).into_iter().find(returns_lambda) {
        all.extend(groups(&body[index + 1..], open_types));
    }
    all
}
