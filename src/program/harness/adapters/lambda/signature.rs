//! The signatures that a lambda might have. The types to try are its row's `posted.styles`.

use super::Dialect;
use super::find::Lambda;
use crate::language::Language;
use crate::value::{IntegerRange, Shape};

const VOID: &str = "void";
/// Stands for the items' type in the name of a list's type.
const ITEM: &str = "{}";
/// With arguments of many kinds, only so many of the plainest choices of types are compiled.
const MOST_CHOICES: usize = 32;

/// One way to declare a function. A method states its own types, so it has none here.
#[derive(Clone, Default, PartialEq)]
pub struct Signature {
    /// The parameters' types in each call.
    pub groups: Vec<Vec<String>>,
    pub result: String,
    /// The name of a row's dialect, unless it is the plain one.
    pub dialect: Option<String>,
}

/// A signature, and the styles that a report names it by.
#[derive(Clone, Default)]
pub struct Styled {
    pub signature: Signature,
    pub styles: Vec<String>,
}

/// A type for each kind of value.
#[derive(Clone, Default)]
struct Choice {
    /// Each with a shape of its kind.
    types: Vec<(Shape, String)>,
    /// How many of them are not the first for their kind.
    oddness: usize,
    styles: Vec<String>,
}

/// Lists the signatures of one lambda.
pub struct Search<'a> {
    pub dialect: &'a dyn Dialect,
    pub language: &'a Language,
    pub lambda: &'a Lambda,
}

impl Search<'_> {
    /// Those that can take these arguments, the likeliest first.
    pub fn suitable(&self, shapes: &[Shape]) -> Vec<Styled> {
        self.signatures(&self.one_for_each_parameter(shapes))
    }

    /// Those to compile. They are the same for numbers of any size and for numbers as text, so
    /// that one build serves all those conventions.
    pub fn all(&self, shapes: &[Shape]) -> Vec<Styled> {
        let shapes = self.one_for_each_parameter(shapes);
        let is_integer = |shape: &Shape| matches!(shape, Shape::Integer(_) | Shape::Unknown);
        if !shapes.iter().all(is_integer) && shapes.iter().any(|shape| *shape != Shape::Text) {
            return self.signatures(&shapes);
        }
        let uniform = [Shape::Unknown, Shape::Text].map(|shape| vec![shape; shapes.len()]);
        uniform
            .iter()
            .flat_map(|shapes| self.signatures(shapes))
            .collect()
    }

    /// Where the arguments are too few or too many, the wrapper says so, whatever their types.
    fn one_for_each_parameter(&self, shapes: &[Shape]) -> Vec<Shape> {
        let count = self.lambda.groups.iter().flatten().count();
        if self.lambda.groups.is_empty() || count == shapes.len() {
            return shapes.to_vec();
        }
        vec![Shape::Unknown; count]
    }

    fn signatures(&self, shapes: &[Shape]) -> Vec<Styled> {
        let mut groups = self.lambda.groups.clone();
        if groups.is_empty() {
            groups.push(vec![None; shapes.len()]);
        }
        let mut signatures = Vec::new();
        for choice in self.choices(shapes) {
            let mut chosen = shapes.iter().map(|shape| self.type_of(shape, &choice));
            let mut fill = |stated: &Option<String>| {
                let chosen = chosen.next().unwrap_or_default();
                stated.clone().unwrap_or(chosen)
            };
            let groups: Vec<Vec<String>> = groups
                .iter()
                .map(|group| group.iter().map(&mut fill).collect())
                .collect();
            for result in self.results() {
                let signature = Signature {
                    groups: groups.clone(),
                    result: result.to_owned(),
                    dialect: None,
                };
                let styles = choice.styles.clone();
                signatures.push(Styled { signature, styles });
            }
        }
        signatures
    }

    fn results(&self) -> Vec<&'static str> {
        let mut results = Vec::new();
        if self.lambda.may_return_value {
            results.extend(self.dialect.result_types(self.lambda));
        }
        if self.lambda.may_return_nothing {
            results.push(VOID);
        }
        results
    }

    fn choices(&self, shapes: &[Shape]) -> Vec<Choice> {
        let mut choices = vec![Choice::default()];
        for (kind, options) in self.language.posted.styles.for_arguments(shapes) {
            let mut longer = Vec::new();
            for choice in &choices {
                for (rank, option) in options.iter().enumerate() {
                    let mut choice = choice.clone();
                    choice.oddness += rank.min(1);
                    choice.types.push((kind.clone(), option.name.clone()));
                    choice
                        .styles
                        .extend(option.words.as_ref().map(|_| option.name.clone()));
                    longer.push(choice);
                }
            }
            choices = longer;
        }
        choices.sort_by_key(|choice| choice.oddness);
        choices.truncate(MOST_CHOICES);
        choices
    }

    fn type_of(&self, shape: &Shape, choice: &Choice) -> String {
        let kind = match shape {
            Shape::Unknown => &Shape::Integer(IntegerRange::default()),
            known => known,
        };
        let is_of_kind = |(other, _): &&(Shape, String)| {
            std::mem::discriminant(other) == std::mem::discriminant(kind)
        };
        let name = choice
            .types
            .iter()
            .find(is_of_kind)
            .map_or("", |(_, name)| name);
        let Shape::List(item) = shape else {
            return name.to_owned();
        };
        let item_type = self.type_of(item, choice);
        if name.contains('<') {
            return name.replace(ITEM, self.dialect.type_argument(&item_type));
        }
        name.replace(ITEM, &item_type)
    }
}

/// The signatures in each of the row's dialects, the plain one first.
pub fn in_each_dialect(signatures: Vec<Styled>, language: &Language) -> Vec<Styled> {
    let mut all = signatures.clone();
    for dialect in &language.posted.styles.dialect {
        for mut styled in signatures.iter().cloned() {
            styled.signature.dialect = Some(dialect.name.clone());
            styled.styles.push(dialect.name.clone());
            all.push(styled);
        }
    }
    all
}

impl Signature {
    /// The result's type and the declared parameters of each call. All but the last return the
    /// type `GolfcheckCall` with the next call's number.
    pub fn calls(&self) -> Vec<(String, String)> {
        let mut calls = Vec::new();
        for (level, group) in self.groups.iter().enumerate() {
            let declare = |(index, name)| format!("{name} p{index}");
            let parameters: Vec<String> = group.iter().enumerate().map(declare).collect();
            let result = if level + 1 == self.groups.len() {
                self.result.clone()
            } else {
                format!("GolfcheckCall{}", level + 1)
            };
            calls.push((result, parameters.join(", ")));
        }
        calls
    }
}
