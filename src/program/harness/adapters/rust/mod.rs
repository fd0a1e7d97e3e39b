//! A Rust function needs types before it can be called. `find` reads the function out of the
//! source, `signature` lists the types that it might have, and the compiler says which ones fit.

mod errors;
mod find;
mod signature;

use anyhow::Result;

use super::Harness;
use super::trial::Trial;
use crate::build::{Build, SourceFile};
use crate::program::Recipe;
use crate::program::harness::{Layout, wrapper};
use crate::text;
use find::Function;

/// The file that the wrapper includes. A panic names it.
const QUOTED_FILE: &str = "function.rs";
/// The wrapper's pattern for the row's style with wide integers.
const WIDE_STYLE: &str = "Some(\"i64\")";

/// Wraps a function in each signature that it might have, until one compiles.
pub struct Rust;

impl Harness for Rust {
    fn wrap_function(&self, recipe: &Recipe) -> Result<Build<Layout>> {
        let source = text::lossy(recipe.source);
        let syntax = recipe.language.syntax.clone().unwrap_or_default();
        let function = Function::find(&source, &syntax.code(&source), recipe.function_name);
        let template = text::lossy(&wrapper(recipe.language)?);
        let build = |arms: String| {
            let trial = Trial {
                source: template.replace("$STYLES$", &arms),
                companions: vec![SourceFile::new(QUOTED_FILE, function.expression.as_str())],
            };
            trial.build(recipe)
        };

        let mut first_message = None;
        let mut needs_result_type = false;
        for signature in signature::candidates(&function, recipe.shapes)? {
            if signature.names_result && !needs_result_type {
                continue;
            }
            let arm = signature.arm("None");
            if let Some(wide) = signature.widened()
                && let Build::Ready(layout) = build(arm.clone() + &wide.arm(WIDE_STYLE))?
            {
                return Ok(Build::Ready(layout));
            }
            let message = match build(arm)? {
                Build::Failed(message) => message,
                ready => return Ok(ready),
            };
            if !signature.names_result {
                needs_result_type = message.contains("type annotations needed");
            }
            if !errors::are_about_types(first_message.get_or_insert(message)) {
                break;
            }
        }
        Ok(Build::Failed(errors::in_answer(
            &first_message.unwrap_or_default(),
        )))
    }
}
