//! Splits a Java or C# answer into its imports, its members and its lambda.

use std::ops::Range;

use crate::language::tokens::Token;
use crate::program::harness::adapters::definition::{
    self, bracketed, is_word, span, split_at_commas, text_at, top_level,
};

/// The words of a language that tell its statements apart.
pub struct Words {
    pub import: &'static str,
    /// What comes before the `>` of a lambda's arrow.
    pub arrow: &'static str,
}

/// An answer, as ranges of its source.
pub struct Parts {
    pub imports: Vec<Range<usize>>,
    /// Methods, fields and classes.
    pub members: Vec<Range<usize>>,
    pub function: Function,
}

/// What is called.
pub enum Function {
    /// One of the members, by its name.
    Method(String),
    Lambda(Lambda),
}

/// A lambda, or the name of a library's method.
pub struct Lambda {
    pub code: Range<usize>,
    /// The variable that the source assigns it to.
    pub name: Option<String>,
    /// For each call, the stated type of each parameter. Empty for a library's method.
    pub groups: Vec<Vec<Option<String>>>,
    pub may_return_value: bool,
    pub may_return_nothing: bool,
}

impl Parts {
    /// The function with the `required` name. Without one, the anonymous lambda, else a named one
    /// that no method calls, else a method.
    pub fn find(
        source: &str,
        tokens: &[Token],
        words: &Words,
        required: Option<&str>,
    ) -> Option<Parts> {
        let (imports, mut members): (Vec<_>, Vec<_>) = statements(tokens, words)
            .into_iter()
            .partition(|statement| statement[0].text == words.import);
        let mut lambdas = Vec::new();
        let mut methods = Vec::new();
        for (index, statement) in members.iter().enumerate() {
            match Lambda::read(source, statement, words) {
                Some(lambda) => lambdas.push((index, lambda)),
                None => methods.extend_from_slice(statement),
            }
        }
        let is_helper = |name: &str| methods.iter().any(|token| token.text == name);
        lambdas.retain(|(_, lambda)| match required {
            Some(_) => lambda.name.as_deref() == required,
            None => !lambda.name.as_deref().is_some_and(is_helper),
        });
        let rank = |(_, lambda): &(usize, Lambda)| lambda.name.as_ref().map(|name| name != "f");
        let function = match lambdas.into_iter().min_by_key(rank) {
            Some((index, lambda)) => {
                members.remove(index);
                Function::Lambda(lambda)
            }
            None => Function::Method(definition::pick(&methods, required)?.name.to_owned()),
        };
        Some(Parts {
            imports: imports.into_iter().map(span).collect(),
            members: members.into_iter().map(span).collect(),
            function,
        })
    }
}

impl Lambda {
    fn read(source: &str, statement: &[Token], words: &Words) -> Option<Lambda> {
        let mut code = statement;
        if let [rest @ .., Token { text: ";", .. }] = code {
            code = rest;
        }
        let is_part_of_name = |token: &Token| is_word(token) || ".:".contains(token.text);
        let is_reference = code.len() > 2
            && !is_word(&code[1])
            && code.iter().all(is_part_of_name)
            && is_word(&code[code.len() - 1]);
        let mut name = None;
        if !is_reference && head(source, code, words).is_none() {
            let is_assignment = |&index: &usize| code[index].text == "=";
            let equals = top_level(code).into_iter().find(is_assignment)?;
            name = Some(code[equals.checked_sub(1)?].text.to_owned());
            code = &code[equals + 1..];
        }
        let mut groups = Vec::new();
        let mut body = code;
        while let Some((parameters, rest)) = head(source, body, words) {
            groups.push(parameters);
            body = returned_lambda(source, rest, words).unwrap_or(rest);
        }
        if groups.is_empty() && !is_reference {
            return None;
        }
        let is_block = text_at(body, 0) == "{";
        let has = |text| body.iter().any(|token| token.text == text);
        Some(Lambda {
            code: span(code),
            name,
            groups,
            may_return_value: !is_block || has("return"),
            may_return_nothing: is_block || is_reference || has("("),
        })
    }
}

/// The stated types of the parameters that `code` starts with, and what follows their arrow.
fn head<'t, 's>(
    source: &str,
    code: &'t [Token<'s>],
    words: &Words,
) -> Option<(Vec<Option<String>>, &'t [Token<'s>])> {
    let (list, length) = match code.first()? {
        Token { text: "(", .. } => (bracketed(code), bracketed(code).len() + 2),
        name if is_word(name) || name.text == "$" => (&code[..1], 1),
        _ => return None,
    };
    if text_at(code, length) != words.arrow || text_at(code, length + 1) != ">" {
        return None;
    }
    let stated_type = |parameter: &[Token]| {
        let before_name = &parameter[..parameter.len() - 1];
        let is_stated = !["", "var"].contains(&text_at(before_name, 0));
        is_stated.then(|| source[span(before_name)].to_owned())
    };
    let types = split_at_commas(list).into_iter().map(stated_type);
    Some((types.collect(), &code[length + 2..]))
}

/// The lambda that a block returns, from its parameters on.
fn returned_lambda<'t, 's>(
    source: &str,
    body: &'t [Token<'s>],
    words: &Words,
) -> Option<&'t [Token<'s>]> {
    if text_at(body, 0) != "{" {
        return None;
    }
    let block = bracketed(body);
    let returns = top_level(block)
        .into_iter()
        .filter(|&index| block[index].text == "return");
    let mut values = returns.map(|index| &block[index + 1..]);
    values.find(|value| head(source, value, words).is_some())
}

/// A statement ends with `;`, with a block that a word or a lambda follows, or before an import.
fn statements<'t, 's>(tokens: &'t [Token<'s>], words: &Words) -> Vec<&'t [Token<'s>]> {
    let top = top_level(tokens);
    let mut found = Vec::new();
    let mut start = 0;
    for pair in top.windows(2) {
        let last = &tokens[pair[0]];
        let next = &tokens[pair[1]];
        let follows_block = last.text == "{" && (is_word(next) || next.text == "(");
        if last.text == ";" || follows_block || next.text == words.import {
            found.push(&tokens[start..pair[1]]);
            start = pair[1];
        }
    }
    found.push(&tokens[start..]);
    found.retain(|statement| !["", ";"].contains(&text_at(statement, 0)));
    found
}
