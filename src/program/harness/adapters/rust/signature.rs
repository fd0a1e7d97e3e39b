//! The signatures that a Rust function might have, given what its arguments look like.

use anyhow::{Result, bail};

use super::find::{Compound, Function, Parameter};
use crate::program::Untypable;
use crate::value::{IntegerRange, Shape};

/// Types for a result that the compiler cannot infer, as after `collect()` or `sum()`.
const RESULT_TYPES: [&str; 4] = ["String", "Vec<String>", "i32", "Vec<i32>"];
const READ: &str = "reader.argument()";

/// Which types to take where several could hold an argument.
#[derive(Clone, Copy)]
struct Preference {
    /// For integers, where it can hold them all.
    integer: IntegerType,
    text: &'static str,
    /// What goes before a list's `Vec`.
    list: &'static str,
}

/// An integer type, and the integers that it holds.
#[derive(Clone, Copy)]
struct IntegerType {
    name: &'static str,
    is_signed: bool,
    /// Apart from a sign.
    bits: u32,
}

const fn integer(name: &'static str, is_signed: bool, bits: u32) -> IntegerType {
    IntegerType {
        name,
        is_signed,
        bits,
    }
}

const I32: IntegerType = integer("i32", true, 31);
const I64: IntegerType = integer("i64", true, 63);
const USIZE: IntegerType = integer("usize", false, 64);
const BY_SIZE: [IntegerType; 4] = [
    I32,
    I64,
    integer("i128", true, 127),
    integer("u128", false, 128),
];

const PLAINEST: Preference = Preference {
    integer: I32,
    text: "&'static str",
    list: "",
};
const PREFERENCES: [Preference; 11] = [
    PLAINEST,
    Preference {
        integer: USIZE,
        ..PLAINEST
    },
    Preference {
        text: "String",
        ..PLAINEST
    },
    Preference {
        text: "&'static [u8]",
        ..PLAINEST
    },
    Preference {
        list: "&'static mut ",
        ..PLAINEST
    },
    Preference {
        integer: integer("u32", false, 32),
        ..PLAINEST
    },
    Preference {
        integer: integer("u64", false, 64),
        ..PLAINEST
    },
    Preference {
        integer: I64,
        ..PLAINEST
    },
    Preference {
        integer: integer("u8", false, 8),
        ..PLAINEST
    },
    Preference {
        integer: USIZE,
        text: "String",
        ..PLAINEST
    },
    Preference {
        integer: USIZE,
        text: "&'static [u8]",
        list: "&'static mut ",
    },
];

/// The parts of the wrapper that depend on the function's type.
#[derive(Clone, Default, PartialEq)]
pub struct Signature {
    generics: Vec<String>,
    /// One `FnMut` bound for each call.
    bounds: Vec<String>,
    /// The brackets and arguments that follow the function's name.
    call: String,
    /// Whether the result's type is stated, and not left to inference.
    pub names_result: bool,
}

/// A parameter, and the arguments that fill it: one, or several for a tuple or an array.
struct Filled<'a> {
    parameter: Parameter,
    shapes: &'a [Shape],
}

/// The likeliest signature first.
pub fn candidates(function: &Function, shapes: &[Shape]) -> Result<Vec<Signature>> {
    let groups = fill_parameters(function, shapes);
    let mut signatures = Vec::new();
    for preference in PREFERENCES {
        let results =
            RESULT_TYPES.map(|name| Some(name.replace(I32.name, preference.integer.name)));
        for result in [None].into_iter().chain(results) {
            let signature = Signature::new(&groups, preference, result.as_deref())?;
            if !signatures.contains(&signature) {
                signatures.push(signature);
            }
        }
    }
    Ok(signatures)
}

/// Deals the arguments out to the parameters. Where they do not add up, each argument gets a
/// parameter of its own, and the compiler explains the mismatch.
fn fill_parameters<'a>(function: &Function, mut shapes: &'a [Shape]) -> Vec<Vec<Filled<'a>>> {
    let spread_width =
        |parameter: &Parameter| parameter.compound.map_or(1, |compound| compound.length);
    let all = || function.parameters.iter().flatten();
    let is_spread = all().count() != shapes.len();
    let adds_up = !is_spread || all().map(spread_width).sum::<usize>() == shapes.len();
    if function.parameters.is_empty() || !adds_up {
        let parameter = Parameter {
            has_type: function.is_typed,
            compound: None,
        };
        return vec![
            shapes
                .chunks(1)
                .map(|shapes| Filled { parameter, shapes })
                .collect(),
        ];
    }
    let mut groups = Vec::new();
    for parameters in &function.parameters {
        let mut group = Vec::new();
        for mut parameter in parameters.iter().copied() {
            parameter.has_type |= function.is_typed;
            let width = if is_spread {
                spread_width(&parameter)
            } else {
                1
            };
            let (taken, rest) = shapes.split_at(width);
            shapes = rest;
            group.push(Filled {
                parameter,
                shapes: taken,
            });
        }
        groups.push(group);
    }
    groups
}

impl Signature {
    fn new(
        groups: &[Vec<Filled>],
        preference: Preference,
        result: Option<&str>,
    ) -> Result<Signature> {
        let mut signature = Signature {
            names_result: result.is_some(),
            ..Signature::default()
        };
        let mut callee = signature.add_generic("F".to_owned());
        for (level, group) in groups.iter().enumerate() {
            let mut types = Vec::new();
            for filled in group {
                types.push(if filled.parameter.has_type {
                    signature.add_generic(format!("A{}", signature.generics.len()))
                } else {
                    filled.rust_type(preference)?
                });
            }
            let returned = match result {
                Some(name) if level + 1 == groups.len() => name.to_owned(),
                _ => signature.add_generic(format!("R{level}")),
            };
            signature.bounds.push(format!(
                "{callee}: FnMut({}) -> {returned}",
                types.join(", ")
            ));
            let arguments: Vec<String> = group.iter().map(Filled::expression).collect();
            signature.call += &format!("({})", arguments.join(", "));
            callee = returned;
        }
        Ok(signature)
    }

    fn add_generic(&mut self, name: String) -> String {
        self.generics.push(name.clone());
        name
    }

    /// The same with 64 bits where it has 32, for a function that would overflow.
    pub fn widened(&self) -> Option<Signature> {
        let widen = |bound: &String| bound.replace(I32.name, I64.name);
        let wide = Signature {
            bounds: self.bounds.iter().map(widen).collect(),
            ..self.clone()
        };
        (wide != *self).then_some(wide)
    }

    /// An arm of the wrapper's `match` on its style.
    pub fn arm(&self, pattern: &str) -> String {
        let generics = self.generics.join(", ");
        let bounds = self.bounds.join(", ");
        format!(
            "{pattern} => golfcheck_serve!([{generics}] [{bounds}] |reader| {}),",
            self.call
        )
    }
}

impl Filled<'_> {
    fn rust_type(&self, preference: Preference) -> Result<String> {
        let Some(Compound { is_array, length }) = self.parameter.compound else {
            return rust_type(&self.shapes[0], preference);
        };
        let items = match self.shapes {
            [Shape::List(item)] => vec![Shape::clone(item); length],
            shapes => shapes.to_vec(),
        };
        if is_array {
            let item = items.into_iter().fold(Shape::Unknown, Shape::union);
            return Ok(format!("[{}; {length}]", rust_type(&item, preference)?));
        }
        let types = items.iter().map(|item| rust_type(item, preference));
        Ok(format!(
            "({})",
            types.collect::<Result<Vec<_>>>()?.join(", ")
        ))
    }

    /// The code that reads this parameter's value from a request.
    fn expression(&self) -> String {
        let reads = vec![READ; self.shapes.len()].join(", ");
        match self.parameter.compound {
            _ if self.shapes.len() == 1 => reads,
            Some(Compound { is_array: true, .. }) => format!("[{reads}]"),
            _ => format!("({reads})"),
        }
    }
}

fn rust_type(shape: &Shape, preference: Preference) -> Result<String> {
    Ok(match shape {
        Shape::Unknown => integer_type(IntegerRange::default(), preference)?.into(),
        Shape::Integer(range) => integer_type(*range, preference)?.into(),
        Shape::Boolean => "bool".into(),
        Shape::Float => "f64".into(),
        Shape::Text => preference.text.into(),
        Shape::Bytes => "Vec<u8>".into(),
        Shape::List(item) => {
            let item = rust_type(
                item,
                Preference {
                    list: "",
                    ..preference
                },
            )?;
            format!("{}Vec<{item}>", preference.list)
        }
        Shape::Mixed => bail!(Untypable(
            "a Rust function needs the same number and kinds of arguments in every case \
             (numbers, strings, booleans or lists); write a full program for this puzzle"
        )),
    })
}

fn integer_type(range: IntegerRange, preference: Preference) -> Result<&'static str> {
    let holds_all =
        |kind: &IntegerType| range.bits <= kind.bits && (kind.is_signed || !range.has_negative);
    match [preference.integer]
        .into_iter()
        .chain(BY_SIZE)
        .find(holds_all)
    {
        Some(kind) => Ok(kind.name),
        None => bail!(Untypable(
            "no Rust integer can hold this puzzle's arguments; write a full program for it"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tokens::Syntax;
    use crate::value::Value;

    fn likeliest(source: &str, arguments: &str) -> Result<String> {
        let Value::List(values) = Value::from_json(arguments.as_bytes())? else {
            panic!()
        };
        let shapes: Vec<Shape> = values.iter().map(Shape::of).collect();
        let function = Function::find(source, &Syntax::default().code(source), None);
        let Signature { bounds, call, .. } = &candidates(&function, &shapes)?[0];
        Ok(format!("{} {}", bounds.join(", "), call.replace(READ, "_")))
    }

    #[test]
    fn types_follow_the_arguments_and_the_patterns() {
        for (source, arguments, signature) in [
            (
                "|a,b|0",
                "[-2147483648,2147483648]",
                "F: FnMut(i32, i64) -> R0 (_, _)",
            ),
            ("|n|0", "[18446744073709551615]", "F: FnMut(i128) -> R0 (_)"),
            (
                "|a:u8|move|b|0",
                "[1,[1.5]]",
                "F: FnMut(A1) -> R0, R0: FnMut(Vec<f64>) -> R1 (_)(_)",
            ),
            (
                "|(a,b)|0",
                "[1,true]",
                "F: FnMut((i32, bool)) -> R0 ((_, _))",
            ),
            ("|[a,b]|0", "[[1,2]]", "F: FnMut([i32; 2]) -> R0 (_)"),
        ] {
            assert_eq!(likeliest(source, arguments).unwrap(), signature);
        }
    }

    #[test]
    fn arguments_with_no_rust_type_are_refused() {
        assert!(likeliest("|n|0", &format!("[{}]", "9".repeat(39))).is_err());
        assert!(likeliest("|n|0", "[[1,true]]").is_err());
    }
}
