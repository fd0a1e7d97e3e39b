//! How a C# function is declared, and how the compiler reports its errors.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::Harness;
use super::lambda::find::{Function, Lambda, Parts, Words};
use super::lambda::listing::Listing;
use super::lambda::signature::Signature;
use super::lambda::{self, CompilerError, Dialect};
use super::trial::Trial;
use crate::build::Build;
use crate::program::Recipe;
use crate::program::harness::Layout;
use crate::text;

/// The placeholder for the wrapper's first argument.
const TABLE: &str = "signatures";
/// What the interactive compiler imports by itself, as far as answers use it.
const INTERACTIVE_IMPORTS: &str = "using System; using System.Collections.Generic; using System.IO; \
    using System.Linq; using System.Text; using static System.Console; using static Golfcheck.Script;";
/// A lambda that calls itself uses its own result, so `object` would not do.
const RECURSIVE_RESULTS: [&str; 7] = [
    "object", "int", "long", "double", "bool", "string", "dynamic",
];

/// The line, the column and the words of an error.
static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^answer\.\w+\((\d+),(\d+)\+?\): (error .*)")
        .expect("it is a regular expression")
});
static OUR_NAMES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"Golfcheck\d+\.(Answer\.)?|Golfcheck").expect("it is a regular expression")
});

/// Each copy of the answer is a class in a namespace, with a delegate for each call of its lambda.
pub struct Csharp;

impl Harness for Csharp {
    fn lay_out_unchanged(&self, recipe: &Recipe) -> Result<Layout> {
        let mut layout = Layout::plain(recipe)?;
        layout.placeholders.set_all(TABLE, Vec::<String>::new());
        Ok(layout)
    }

    fn wrap_function(&self, recipe: &Recipe) -> Result<Build<Layout>> {
        lambda::lay_out(self, &text::lossy(recipe.source), recipe)
    }
}

impl Dialect for Csharp {
    fn words(&self) -> Words {
        Words {
            import: "using",
            arrow: "=",
        }
    }

    fn result_types(&self, lambda: &Lambda) -> &'static [&'static str] {
        match lambda.name {
            Some(_) => &RECURSIVE_RESULTS,
            None => &RECURSIVE_RESULTS[..1],
        }
    }

    /// The lambda is assigned in a constructor, where it may use the other members.
    fn declare(&self, listing: &mut Listing, name: &str, parts: &Parts, signature: &Signature) {
        listing.add(&format!("namespace {name} {{"));
        if signature.dialect.is_some() {
            listing.add(INTERACTIVE_IMPORTS);
        }
        listing.quote(&parts.imports);
        listing.add("unsafe class Answer {");
        listing.quote(&parts.members);
        if let Function::Lambda(lambda) = &parts.function {
            for (level, (result, parameters)) in signature.calls().into_iter().enumerate() {
                listing.add(&format!(
                    "delegate {result} GolfcheckCall{level}({parameters});"
                ));
            }
            let member = parts.function.member();
            listing.add(&format!(
                "GolfcheckCall0 {member}; public Answer() {{ {member} ="
            ));
            listing.quote(std::slice::from_ref(&lambda.code));
            listing.add("; }");
        }
        listing.add("} }");
    }

    /// The wrapper is always there, since a program must have a `Main`.
    fn close(&self, listing: &mut Listing, wrapper: &str, _is_only_screening: bool) -> Trial {
        listing.add(wrapper);
        Trial {
            source: listing.text.clone(),
            companions: Vec::new(),
        }
    }

    fn errors(&self, message: &str) -> Vec<CompilerError> {
        let read = |found: regex::Captures| {
            Some(CompilerError {
                line: found[1].parse().ok()?,
                column: found[2].parse().ok(),
                text: OUR_NAMES.replace_all(&found[3], "").into_owned(),
            })
        };
        ERROR.captures_iter(message).filter_map(read).collect()
    }

    fn pass_table(&self, layout: &mut Layout, table: String) {
        layout.placeholders.set(TABLE, table);
    }
}
