//! The harnesses of languages whose source must be read before it can be built.
//!
//! Each language has a folder. `definition` reads functions in the syntax that C, C++, Java and C#
//! share, `lambda` searches for types in the last two, and `trial` asks a compiler what fits.

mod c;
mod cpp;
mod csharp;
mod definition;
mod java;
mod lambda;
mod rust;
mod trial;

use anyhow::{Result, bail};

use super::{Harness, Layout, Untypable};
use crate::language::Adapter;
use crate::program::{Form, Recipe};
use crate::value::Shape;

pub(super) fn harness_of(adapter: Adapter) -> &'static dyn Harness {
    match adapter {
        Adapter::C => &c::C,
        Adapter::Cpp => &cpp::Cpp,
        Adapter::Csharp => &csharp::Csharp,
        Adapter::Java => &java::Java,
        Adapter::Rust => &rust::Rust,
    }
}

/// A program needs no wrapper, and a wrapper of the user's finds the function itself.
fn needs_our_wrapper(recipe: &Recipe) -> bool {
    recipe.form == Form::Function && !recipe.language.has_users_wrapper()
}

fn refusal(message: String) -> Layout {
    Layout {
        refusal: Some(message),
        ..Layout::default()
    }
}

fn no_function(recipe: &Recipe) -> Layout {
    refusal(match recipe.function_name {
        Some(name) => format!("the source defines no function named {name}"),
        None => "the source defines no function".into(),
    })
}

/// The shape of a scalar, or of the scalars in a list however deep.
fn innermost(shape: &Shape) -> &Shape {
    match shape {
        Shape::List(item) => innermost(item),
        scalar => scalar,
    }
}

fn ensure_one_kind_each(shapes: &[Shape]) -> Result<()> {
    if shapes.iter().any(|shape| *innermost(shape) == Shape::Mixed) {
        bail!(Untypable(
            "a function in a typed language needs the same number and kinds of arguments in every \
             case (numbers, strings, booleans or lists); write a full program for this puzzle"
        ));
    }
    Ok(())
}
