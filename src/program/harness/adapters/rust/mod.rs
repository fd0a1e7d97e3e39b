//! A Rust function needs types before it can be called. `find` reads the function out of the
//! source, `signature` lists the types that it might have, and the compiler says which ones fit.

mod find;
mod signature;

use anyhow::Result;

use crate::build::SourceFile;
use crate::program::harness::{Alternative, Harness, Layout, Plain, file_name, wrapper};
use crate::program::{Form, Recipe};
use crate::text;
use find::Function;

/// Wraps a function once for each signature that it might have.
pub struct Rust;

impl Harness for Rust {
    fn lay_out(&self, recipe: &Recipe) -> Result<Layout> {
        if recipe.form == Form::Program {
            return Plain.lay_out(recipe);
        }
        let source = text::lossy(recipe.source);
        let syntax = recipe.language.syntax.clone().unwrap_or_default();
        let function = Function::find(&source, &syntax.code(&source), recipe.function_name);
        let template = text::lossy(&wrapper(recipe.language)?);

        let mut alternatives = Vec::new();
        for signature in signature::candidates(&function, recipe.shapes)? {
            alternatives.push(Alternative {
                entry: signature.fill_in(&template).into_bytes(),
                description: signature.bounds.join(", "),
                is_worth_trying: if signature.names_result {
                    needs_result_type
                } else {
                    has_wrong_types
                },
            });
        }
        let entry = file_name("wrapper", recipe);
        let files = vec![
            SourceFile::new(file_name("answer", recipe), function.expression),
            SourceFile::new(&entry, alternatives.remove(0).entry),
        ];
        Ok(Layout {
            files,
            entry,
            alternatives,
            ..Layout::default()
        })
    }

    fn needs_shapes(&self) -> bool {
        true
    }
}

/// Errors with no code are about syntax, and those from E0400 to E0499 mostly about unknown names.
fn has_wrong_types(messages: &[String]) -> bool {
    messages[0].contains("error[E") && !messages[0].contains("error[E04")
}

fn needs_result_type(messages: &[String]) -> bool {
    has_wrong_types(messages)
        && messages
            .iter()
            .any(|message| message.contains("type annotations needed"))
}
