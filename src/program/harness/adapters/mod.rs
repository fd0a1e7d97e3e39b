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

use super::{Layout, Untypable};
use crate::build::Build;
use crate::language::Adapter;
use crate::program::{Form, Recipe};
use crate::value::Shape;

/// What is particular to one such language.
trait Harness {
    /// Lays out a program, or a function that a wrapper of the user's finds by itself.
    fn lay_out_unchanged(&self, recipe: &Recipe) -> Result<Layout> {
        Layout::plain(recipe)
    }

    /// Puts a function into our wrapper.
    fn wrap_function(&self, recipe: &Recipe) -> Result<Build<Layout>>;
}

pub fn lay_out(adapter: Adapter, recipe: &Recipe) -> Result<Build<Layout>> {
    let harness = harness_of(adapter);
    if recipe.form == Form::Function && !recipe.language.has_users_wrapper() {
        return harness.wrap_function(recipe);
    }
    harness.lay_out_unchanged(recipe).map(Build::Ready)
}

fn harness_of(adapter: Adapter) -> &'static dyn Harness {
    match adapter {
        Adapter::C => &c::C,
        Adapter::Cpp => &cpp::Cpp,
        Adapter::Csharp => &csharp::Csharp,
        Adapter::Java => &java::Java,
        Adapter::Rust => &rust::Rust,
    }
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
