//! Lays a function out for its row's caller.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Layout, file_name, no_function};
use crate::build::{Build, SourceFile};
use crate::language::Caller;
use crate::program::Recipe;
use crate::value::{Shape, Value};

/// The stem of the file that holds the source with its function named.
pub const NAMED_STEM: &str = "named";
/// An error message may quote this name, and should still read well.
const ANONYMOUS_NAME: &str = "anonymous";

pub fn lay_out(caller: &Caller, recipe: &Recipe) -> Result<Build<Layout>> {
    let Some(found) = caller.find(recipe.source, recipe.function_name, ANONYMOUS_NAME)? else {
        return Ok(Build::Failed(no_function(recipe)));
    };
    let mut layout = Layout::default();
    let named_name = file_name(NAMED_STEM, recipe);
    let named = caller.file(&found, sample(recipe.shapes))?;
    layout.placeholders.set("function", found.function);
    layout.files = vec![
        SourceFile::new(file_name("answer", recipe), recipe.source),
        SourceFile::new(&named_name, named),
    ];
    layout.entry = named_name;
    if let Some(library) = &caller.library {
        let name = Path::new(library)
            .file_name()
            .context("`library` names no file")?;
        let contents = recipe.language.template(library)?;
        layout
            .files
            .push(SourceFile::new(name.to_string_lossy(), contents));
    }
    if let Some(script) = &caller.script {
        let contents = recipe.language.template(script)?;
        layout.entry = file_name("wrapper", recipe);
        layout.files.push(SourceFile::new(&layout.entry, contents));
    }
    Ok(Build::Ready(layout))
}

/// Arguments that have floats where these shapes do, and are null elsewhere. `None` if there are
/// no floats, so that one build serves every convention.
fn sample(shapes: &[Shape]) -> Option<Vec<Value>> {
    let values: Vec<Value> = shapes.iter().map(float_sample).collect();
    let has_float = values.iter().any(|value| *value != Value::Null);
    has_float.then_some(values)
}

fn float_sample(shape: &Shape) -> Value {
    match shape {
        Shape::Float => Value::parse_number("0.5").expect("it is a number"),
        Shape::List(item) => match float_sample(item) {
            Value::Null => Value::Null,
            item => Value::List(vec![item]),
        },
        _ => Value::Null,
    }
}
