//! A C++ function is called through C's wrapper. Where it leaves a parameter's type open, as with
//! `auto`, that type follows the argument: a standard container if that compiles, else a pointer.

mod find;

use anyhow::Result;

use super::c::unit::Unit;
use super::{Harness, c};
use crate::build::Build;
use crate::program::Recipe;
use crate::program::harness::{Layout, no_function, wrapper};
use crate::text;
use crate::value::Shape;
use find::{Callee, Function, Parameter};

const ANONYMOUS_NAME: &str = "golfcheck_function";
/// The header for each standard type that may be chosen.
const HEADERS: [(&str, &str); 2] = [("std::string", "string"), ("std::vector", "vector")];

/// Puts a function between the wrapper and the code that calls it.
pub struct Cpp;

/// How text and lists are passed to a parameter whose type is open.
#[derive(Clone, Copy, PartialEq)]
enum Sequences {
    Containers,
    Pointers,
}

impl Harness for Cpp {
    fn wrap_function(&self, recipe: &Recipe) -> Result<Build<Layout>> {
        let unit = Unit::new(recipe)?;
        let found = Function::find(&unit.tokens(), recipe.function_name);
        let Some(function) = found.or_else(|| macro_as_function(&unit)) else {
            return Ok(Build::Failed(no_function(recipe)));
        };
        let start = text::lossy(&wrapper(recipe.language)?) + &named_source(&unit, &function);
        let mut calls = [Sequences::Containers, Sequences::Pointers]
            .map(|sequences| calling_code(&unit, &function, recipe.shapes, sequences))
            .to_vec();
        calls.dedup();
        let mut messages = Vec::new();
        for call in calls {
            match unit.build(&format!("{start}{call}"))? {
                Build::Failed(message) => messages.push(message),
                ready => return Ok(ready),
            }
        }
        Ok(Build::Failed(messages.swap_remove(0)))
    }
}

fn macro_as_function(unit: &Unit) -> Option<Function> {
    let found = unit.find_macro()?;
    Some(Function {
        callee: Callee::Named(found.name),
        groups: vec![(0..found.parameters).map(|_| Parameter::open()).collect()],
    })
}

/// A lambda outside a function can capture nothing, and has no need to.
fn named_source(unit: &Unit, function: &Function) -> String {
    let end = unit.source.len();
    match &function.callee {
        Callee::Named(_) => unit.quote(0..end) + ";\n",
        Callee::Anonymous {
            whole,
            after_captures,
        } => format!(
            "{}{};auto {ANONYMOUS_NAME} = []{};\n",
            unit.quote(0..whole.start),
            unit.quote(whole.end..end),
            unit.quote(after_captures.clone())
        ),
    }
}

fn calling_code(
    unit: &Unit,
    function: &Function,
    shapes: &[Shape],
    sequences: Sequences,
) -> String {
    let mut call = match &function.callee {
        Callee::Named(name) => name.clone(),
        Callee::Anonymous { .. } => ANONYMOUS_NAME.to_owned(),
    };
    let mut types = chosen_types(function, shapes, sequences)
        .into_iter()
        .enumerate();
    let mut includes = String::new();
    let mut variables = String::new();
    for group in &function.groups {
        let mut arguments = Vec::new();
        for (parameter, (index, chosen)) in group.iter().zip(&mut types) {
            for (_, header) in HEADERS.iter().filter(|(name, _)| chosen.contains(name)) {
                includes += &format!("#include <{header}>\n");
            }
            let declaration = parameter.declaration(&format!("golfcheck_chosen_{index}"));
            variables += &format!(
                "using golfcheck_chosen_{index} = {chosen};\n\
                 using golfcheck_type_{index} = golfcheck::Variable<void({declaration})>;\n\
                 golfcheck_type_{index}::type golfcheck_{index}{{}};\n\
                 golfcheck::add<golfcheck_type_{index}>(golfcheck_{index});\n"
            );
            arguments.push(format!("golfcheck_{index}"));
        }
        call += &format!("({})", arguments.join(", "));
    }
    let groups = function.groups.len();
    format!(
        "{}void (*volatile golfcheck_call)(long, ...) = (void (*)(long, ...))+[] {{\n\
         {variables}golfcheck::call({groups}, [&] {{ return ({{ {call}; }}); }});\n\
         }};\n",
        without_macros(unit, &includes)
    )
}

/// Our headers follow the answer, so that it gets nothing from them. Its macros must not reach them.
fn without_macros(unit: &Unit, includes: &str) -> String {
    let mut code = includes.to_owned();
    for define in unit.defines() {
        let name = define[0].text;
        code = format!(
            "#pragma push_macro(\"{name}\")\n#undef {name}\n{code}#pragma pop_macro(\"{name}\")\n"
        );
    }
    code
}

/// One for each parameter. A stated type needs none, so its build suits any arguments.
fn chosen_types(function: &Function, shapes: &[Shape], sequences: Sequences) -> Vec<String> {
    let mut parameters = function.groups.iter().flatten();
    let mut types = Vec::new();
    let mut shapes = shapes.iter();
    while let Some(parameter) = parameters.next() {
        let shape = shapes.next().unwrap_or(&Shape::Unknown);
        let is_pointer = parameter.wants_item_type() || sequences == Sequences::Pointers;
        types.push(match shape {
            _ if !parameter.is_open() => "int".into(),
            Shape::List(item) if parameter.wants_item_type() => type_of(item, sequences),
            Shape::Text | Shape::Bytes if parameter.wants_item_type() => "char".into(),
            _ => type_of(shape, sequences),
        });
        let has_spare_parameter = parameters.clone().count() > shapes.len();
        if is_pointer && matches!(shape, Shape::List(_)) && has_spare_parameter {
            // The next one takes the length.
            types.extend(parameters.next().map(|_| "int".to_owned()));
        }
    }
    types
}

fn type_of(shape: &Shape, sequences: Sequences) -> String {
    match (shape, sequences) {
        (Shape::Boolean, _) => "bool".into(),
        (Shape::Text | Shape::Bytes, Sequences::Containers) => "std::string".into(),
        (Shape::List(item), Sequences::Containers) => {
            format!("std::vector<{}>", type_of(item, sequences))
        }
        _ => c::type_of(shape),
    }
}
