//! A C function is called from one that has the same parameters, so the compiler tells the wrapper
//! their types. The wrapper picks the arguments at run time, so one build serves every convention.

pub mod unit;

use anyhow::Result;

use super::Harness;
use super::definition::{self, Definition, is_word, span, split_at_commas};
use crate::build::Build;
use crate::language::tokens::Token;
use crate::program::Recipe;
use crate::program::harness::{Layout, no_function};
use crate::value::Shape;
use unit::{Macro, Unit};

/// Puts a function between the wrapper and the code that calls it.
pub struct C;

/// What the calling code is made of.
struct Callee {
    /// Declarations that go before the calling function.
    preamble: String,
    /// Its parameters in round brackets, and any old-style declarations of them.
    head: String,
    parameters: Vec<String>,
    name: String,
}

impl Harness for C {
    fn wrap_function(&self, recipe: &Recipe) -> Result<Build<Layout>> {
        let unit = Unit::new(recipe)?;
        let tokens = unit.tokens();
        let callee = match definition::pick(&tokens, recipe.function_name) {
            Some(found) => Callee::of_function(&unit.source, &tokens, &found),
            None => match unit.find_macro() {
                Some(found) => Callee::of_macro(&found, recipe.shapes),
                None => return Ok(Build::Failed(no_function(recipe))),
            },
        };
        let code = unit.quote(0..unit.source.len()) + &callee.calling_code();
        // A trial build only gives a better message, and without the cache it would be done twice.
        if !recipe.cached {
            return unit.trial(&code)?.lay_out(recipe).map(Build::Ready);
        }
        unit.build(&code)
    }
}

impl Callee {
    /// It is called through a pointer, since a parameter may have the function's own name.
    fn of_function(source: &str, tokens: &[Token], found: &Definition) -> Callee {
        let declarations = split_at_commas(&tokens[found.parameters.clone()]);
        Callee {
            preamble: format!("static __auto_type golfcheck_function = {};", found.name),
            head: source[span(&tokens[found.parameters.start - 1..found.body])].to_owned(),
            parameters: declarations.into_iter().filter_map(declared_name).collect(),
            name: "golfcheck_function".into(),
        }
    }

    /// A macro states no types, so they follow the arguments.
    fn of_macro(found: &Macro, shapes: &[Shape]) -> Callee {
        let mut types = Vec::new();
        for shape in shapes {
            types.push(type_of(shape));
            if matches!(shape, Shape::List(_)) {
                types.push("int".into());
            }
        }
        types.resize(found.parameters, "int".into());
        let name = |index| format!("golfcheck_{index}");
        let declare = |(index, kind)| format!("{kind} {}", name(index));
        let declarations: Vec<String> = types.iter().enumerate().map(declare).collect();
        Callee {
            preamble: String::new(),
            head: format!("({})", declarations.join(", ")),
            parameters: (0..types.len()).map(name).collect(),
            name: found.name.clone(),
        }
    }

    /// The call is in a statement expression, since a macro may be a statement.
    fn calling_code(&self) -> String {
        let Callee {
            preamble,
            head,
            parameters,
            name,
        } = self;
        let add = |parameter| format!("GOLFCHECK_ADD({parameter})");
        let additions: String = parameters.iter().map(add).collect();
        let arguments = parameters.join(", ");
        format!(
            ";{preamble}\n\
             static void golfcheck_caller{head} {{\n\
             {additions} GOLFCHECK_CALL(({{ {name}({arguments}); }}))\n\
             }}\n\
             void (*volatile golfcheck_call)(long, ...) = (void *)golfcheck_caller;\n"
        )
    }
}

/// The last word outside square brackets. `void` and `...` declare none.
fn declared_name(declaration: &[Token]) -> Option<String> {
    let before_size = declaration.iter().take_while(|token| token.text != "[");
    let last_word = before_size.filter(|token| is_word(token)).last()?;
    (last_word.text != "void").then(|| last_word.text.to_owned())
}

/// The plainest C type that holds a shape.
pub fn type_of(shape: &Shape) -> String {
    match shape {
        Shape::Integer(range) if range.bits >= i64::BITS => "__int128".into(),
        Shape::Integer(range) if range.bits >= i32::BITS => "long".into(),
        Shape::Float => "double".into(),
        Shape::Text | Shape::Bytes => "char*".into(),
        Shape::List(item) => type_of(item) + "*",
        _ => "int".into(),
    }
}
