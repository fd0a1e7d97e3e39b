//! A Rust function needs types before it can be called. The compiler says which ones fit.

use anyhow::Result;

use super::Shape;
use super::closure::Closure;
use crate::build::CompileError;

impl Closure {
    /// The wrapper filled in with each choice of types, in the order to try them.
    pub fn wrappers(&self, template: &str, shapes: &[Shape]) -> Result<Vec<String>> {
        let is_annotated = |index| {
            self.annotated
                .as_ref()
                .is_none_or(|it| it.get(index) == Some(&true))
        };
        let mut choices = Vec::new();
        for text in ["&'static str", "String"] {
            for integer in ["i32", "usize"] {
                let given = |(index, shape): (usize, &Shape)| {
                    (!is_annotated(index))
                        .then(|| shape.rust_type(integer, text))
                        .transpose()
                };
                choices.push(
                    shapes
                        .iter()
                        .enumerate()
                        .map(given)
                        .collect::<Result<Vec<_>>>()?,
                );
            }
        }
        let mut wrappers = Vec::new();
        for returns in ["R", "String", "Vec<String>", "i32", "Vec<i32>"] {
            for types in &choices {
                let wrapper = self.fill(template, types, returns);
                if !wrappers.contains(&wrapper) {
                    wrappers.push(wrapper);
                }
            }
        }
        Ok(wrappers)
    }

    /// A type of `None` is left to inference.
    fn fill(&self, template: &str, types: &[Option<String>], returns: &str) -> String {
        let curried = self.groups.iter().sum::<usize>() == types.len();
        let groups = if curried && !self.groups.is_empty() {
            &self.groups[..]
        } else {
            &[types.len()]
        };
        let (mut generics, mut bounds, mut call) = (Vec::new(), Vec::new(), String::new());
        let mut types = types.iter().enumerate();
        let mut function = "F".to_owned();
        for (level, &size) in groups.iter().enumerate() {
            let mut parameters = Vec::new();
            for (index, kind) in types.by_ref().take(size) {
                generics.extend(kind.is_none().then(|| format!("A{index}")));
                parameters.push(kind.clone().unwrap_or(format!("A{index}")));
            }
            let next = if level + 1 == groups.len() {
                returns.to_owned()
            } else {
                format!("F{level}")
            };
            bounds.push(format!(
                "{function}: FnMut({}) -> {next}",
                parameters.join(", ")
            ));
            generics.push(std::mem::replace(&mut function, next));
            call += &format!("({})", vec!["reader.read()"; size].join(", "));
        }
        generics.extend((returns == "R").then_some(function));
        (template.replace("$GENERICS$", &generics.join(", ")))
            .replace("$BOUNDS$", &bounds.join(", "))
            .replace("$CALL$", &call)
    }
}

/// Tries variants while the compiler's complaint could be one of types. Reports the first failure.
pub fn first_that_compiles<T>(
    variants: &[String],
    attempt: impl Fn(Option<&String>) -> Result<Result<T, CompileError>>,
) -> Result<Result<T, CompileError>> {
    let first = match attempt(variants.first())? {
        Ok(built) => return Ok(Ok(built)),
        Err(error) => error,
    };
    let is_about_types = first.0.contains("error[E") && !first.0.contains("error[E04");
    let mut lacks_return_type = first.0.contains("type annotations needed");
    for variant in variants.iter().skip(1).filter(|_| is_about_types) {
        if !lacks_return_type && !variant.contains("-> R ") {
            break;
        }
        match attempt(Some(variant))? {
            Ok(built) => return Ok(Ok(built)),
            Err(error) => lacks_return_type |= error.0.contains("type annotations needed"),
        }
    }
    Ok(Err(first))
}
