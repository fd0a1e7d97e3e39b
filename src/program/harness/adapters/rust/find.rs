//! Finds the function in a Rust answer, among its imports and helpers.

use std::ops::Range;

use crate::language::tokens::{self, Token};
use crate::program::harness::adapters::definition::{bracketed, split_at_commas};

/// Words that start an item, which ends with its braces and needs no semicolon.
const ITEM_STARTS: [&str; 9] = [
    "fn",
    "macro_rules",
    "struct",
    "enum",
    "impl",
    "trait",
    "mod",
    "#",
    "pub",
];

/// The function of an answer.
pub struct Function {
    /// The whole source as one block, whose value is the function.
    pub expression: String,
    /// The parameters of a closure, then those of the closure that it returns, and so on.
    pub parameters: Vec<Vec<Parameter>>,
    /// Whether the source states the function's whole type, as a `fn` or a `const` does.
    pub is_typed: bool,
}

/// One parameter of a closure or a `fn`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Parameter {
    pub has_type: bool,
    /// Where it is a tuple or an array, by its pattern or its type.
    pub compound: Option<Compound>,
}

/// A parameter that holds several values.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Compound {
    pub is_array: bool,
    pub length: usize,
}

/// A statement that gives a function a name.
struct Definition<'a> {
    name: &'a str,
    statement: Range<usize>,
    /// The index of the token where its closure starts. A `fn` has none.
    closure: Option<usize>,
    is_typed: bool,
}

impl Function {
    /// Picks the function with the `required` name. Without one, picks the anonymous closure, else
    /// `f`, else the first function.
    pub fn find(source: &str, tokens: &[Token], required: Option<&str>) -> Function {
        let statements = statements(tokens);
        if let Some(statement) = statements
            .iter()
            .find(|statement| starts_closure(&tokens[statement.start]))
            && required.is_none()
        {
            return Function::untyped(source, tokens, statement, statement.start);
        }
        let definitions: Vec<Definition> = statements
            .iter()
            .filter_map(|statement| definition(tokens, statement))
            .filter(|definition| required.is_none_or(|name| name == definition.name))
            .collect();
        let named_f = definitions.iter().find(|definition| definition.name == "f");
        match named_f.or(definitions.first()) {
            Some(Definition {
                statement,
                closure: Some(closure),
                is_typed: false,
                ..
            }) => Function::untyped(source, tokens, statement, *closure),
            Some(Definition {
                name,
                statement,
                closure,
                ..
            }) => Function {
                expression: format!("{{{source}\n;{name}}}"),
                parameters: match closure {
                    Some(closure) => closure_parameters(&tokens[*closure..statement.end]),
                    None => vec![item_parameters(&tokens[statement.clone()])],
                },
                is_typed: true,
            },
            None => Function {
                expression: match required {
                    Some(name) => format!(
                        "compile_error!({:?})",
                        format!("the source defines no function named {name}")
                    ),
                    None => format!("{{{source}\n}}"),
                },
                parameters: Vec::new(),
                is_typed: false,
            },
        }
    }

    /// Moves a closure to the end, since only a block's last expression learns its type from the
    /// wrapper.
    fn untyped(source: &str, tokens: &[Token], statement: &Range<usize>, start: usize) -> Function {
        let mut closure = &tokens[start..statement.end];
        if let [rest @ .., Token { text: ";", .. }] = closure {
            closure = rest;
        }
        let before = &source[..tokens[statement.start].start];
        let mut expression = format!("{{{before}");
        if statement.end < tokens.len() {
            expression += &source[tokens[statement.end - 1].end()..];
            expression += "\n;";
        }
        expression += &source[closure[0].start..closure[closure.len() - 1].end()];
        expression += "\n}";
        Function {
            expression,
            parameters: closure_parameters(closure),
            is_typed: false,
        }
    }
}

fn starts_closure(token: &Token) -> bool {
    matches!(token.text, "|" | "move")
}

fn definition<'a>(tokens: &[Token<'a>], statement: &Range<usize>) -> Option<Definition<'a>> {
    let words = &tokens[statement.clone()];
    let is_keyword = |token: &Token| {
        matches!(
            token.text,
            "pub" | "const" | "static" | "unsafe" | "let" | "mut" | "fn"
        )
    };
    let name_index = words.iter().position(|token| !is_keyword(token))?;
    let mut definition = Definition {
        name: words[name_index].text,
        statement: statement.clone(),
        closure: None,
        is_typed: true,
    };
    if words[name_index.checked_sub(1)?].text == "fn" {
        return Some(definition);
    }
    let value = words.iter().position(|token| token.text == "=")? + 1;
    if !starts_closure(words.get(value)?) {
        return None;
    }
    definition.closure = Some(statement.start + value);
    definition.is_typed = words[name_index + 1].text == ":";
    Some(definition)
}

/// The statements and items at the top level, as ranges of tokens.
fn statements(tokens: &[Token]) -> Vec<Range<usize>> {
    let partners = tokens::partners(tokens);
    let mut found = Vec::new();
    let mut start = 0;
    let mut index = 0;
    while index < tokens.len() {
        let is_item = ITEM_STARTS.contains(&tokens[start].text);
        let ends = tokens[index].text == ";" || (is_item && tokens[index].text == "{");
        index = partners[index].unwrap_or(index).max(index) + 1;
        // A helper may follow a closure with nothing in between.
        let helper_follows = match &tokens[index..] {
            [keyword, name, ..] => keyword.text == "fn" && name.text != "(",
            _ => false,
        };
        let is_qualifier = matches!(tokens[index - 1].text, "const" | "pub" | "unsafe");
        if ends || (helper_follows && !is_qualifier) || index == tokens.len() {
            found.push(start..index);
            start = index;
        }
    }
    found
}

fn closure_parameters(mut tokens: &[Token]) -> Vec<Vec<Parameter>> {
    let mut groups = Vec::new();
    loop {
        if let [Token { text: "move", .. }, rest @ ..] = tokens {
            tokens = rest;
        }
        let [Token { text: "|", .. }, rest @ ..] = tokens else {
            return groups;
        };
        let length = rest
            .iter()
            .position(|token| token.text == "|")
            .unwrap_or(rest.len());
        groups.push(
            split_at_commas(&rest[..length])
                .into_iter()
                .map(parameter)
                .collect(),
        );
        tokens = value_of_block(rest.get(length + 1..).unwrap_or_default());
    }
}

/// The last statement of a body that is a block, and any other body as it is.
fn value_of_block<'t, 's>(body: &'t [Token<'s>]) -> &'t [Token<'s>] {
    let [Token { text: "{", .. }, ..] = body else {
        return body;
    };
    let block = bracketed(body);
    &block[statements(block).pop().unwrap_or_default()]
}

fn item_parameters(item: &[Token]) -> Vec<Parameter> {
    let open = item
        .iter()
        .position(|token| token.text == "(")
        .unwrap_or(item.len());
    split_at_commas(bracketed(&item[open..]))
        .into_iter()
        .map(parameter)
        .collect()
}

fn parameter(tokens: &[Token]) -> Parameter {
    let colon = tokens.iter().position(|token| token.text == ":");
    let stated_type = colon.map_or(&[][..], |colon| &tokens[colon + 1..]);
    let compound = match (tokens, stated_type) {
        (
            [
                Token {
                    text: "(" | "[", ..
                },
                ..,
            ],
            _,
        ) => Some(compound(tokens)),
        (_, [Token { text: "(", .. }, ..]) => Some(compound(stated_type)),
        _ => None,
    };
    Parameter {
        has_type: colon.is_some(),
        compound,
    }
}

fn compound(tokens: &[Token]) -> Compound {
    Compound {
        is_array: tokens[0].text == "[",
        length: split_at_commas(bracketed(tokens)).len(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tokens::Syntax;

    fn find(source: &str) -> Function {
        Function::find(source, &Syntax::default().code(source), None)
    }

    #[test]
    fn the_function_becomes_the_value_of_the_block() {
        for (source, expression) in [
            ("use a;|n|g(n);fn g(){}", "{use a;fn g(){}\n;|n|g(n)\n}"),
            ("let g=|n|n;let f=|n|g(n);", "{let g=|n|n;|n|g(n)\n}"),
            ("fn g(){}const fn f(){}", "{fn g(){}const fn f(){}\n;f}"),
            (
                "const K:u8=1;const F:fn(u8)->u8=|n|n",
                "{const K:u8=1;const F:fn(u8)->u8=|n|n\n;F}",
            ),
            ("i32::abs", "{i32::abs\n}"),
        ] {
            assert_eq!(find(source).expression, expression);
        }
    }

    #[test]
    fn patterns_and_types_are_one_parameter_each() {
        let parameters = find("|(a,b),m:M<u8,u8>|move|[c,d,e],t:(u8,u8)|0").parameters;
        let parameter = |has_type, is_array, length| Parameter {
            has_type,
            compound: Some(Compound { is_array, length }),
        };
        let map = Parameter {
            has_type: true,
            compound: None,
        };
        assert_eq!(parameters[0], [parameter(false, false, 2), map]);
        assert_eq!(
            parameters[1],
            [parameter(false, true, 3), parameter(true, false, 2)]
        );
    }
}
