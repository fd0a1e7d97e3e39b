//! A lambda in Java or C# has no types until it is assigned to something. So one file holds a copy
//! of the answer for each signature, the copies that errors name are dropped, and the rest is built.
//!
//! The wrapper's first argument tells it which copy serves which styles. It is a list with `;`
//! between its entries, each `CLASS:MEMBER:STYLES`. The other arguments are the styles to use.

pub mod find;
pub mod listing;
pub mod signature;

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::trial::Trial;
use super::{ensure_one_kind_each, innermost};
use crate::build::Build;
use crate::program::harness::{Layout, file_name, no_function, wrapper};
use crate::program::{Recipe, Untypable};
use crate::text;
use crate::value::Shape;
use find::{Function, Lambda, Parts, Words};
use listing::Listing;
use signature::{Search, Signature, Styled};

/// The field that holds an anonymous lambda.
const ANONYMOUS_NAME: &str = "golfcheck";

/// What differs between Java and C#.
pub trait Dialect {
    fn words(&self) -> Words;

    /// The types to try for a lambda's result, other than `void`.
    fn result_types(&self, lambda: &Lambda) -> &'static [&'static str];

    /// A type as it is written between `<` and `>`.
    fn type_argument<'a>(&self, name: &'a str) -> &'a str {
        name
    }

    /// Adds what goes before all copies of the answer.
    fn open(&self, _listing: &mut Listing, _parts: &Parts) {}

    /// Adds one copy of the answer, under a name of its own.
    fn declare(&self, listing: &mut Listing, name: &str, parts: &Parts, signature: &Signature);

    /// Makes the file to build. One that is sure to be built again needs no wrapper.
    fn close(&self, listing: &mut Listing, wrapper: &str, is_only_screening: bool) -> Trial;

    /// The errors in what the compiler said.
    fn errors(&self, message: &str) -> Vec<CompilerError>;

    /// Puts the wrapper's first argument on the command line.
    fn pass_table(&self, layout: &mut Layout, table: String);
}

/// One error in a listing.
pub struct CompilerError {
    pub line: usize,
    /// Counted from 1, where it is known.
    pub column: Option<usize>,
    pub text: String,
}

/// The signatures of one answer, as the compiler rules them out.
struct Screening<'a> {
    dialect: &'a dyn Dialect,
    recipe: &'a Recipe<'a>,
    source: &'a str,
    parts: &'a Parts,
    signatures: Vec<Signature>,
    /// The errors of those that do not compile, by their numbers.
    errors: BTreeMap<usize, String>,
}

impl Function {
    /// The member of the answer's class that is called.
    pub fn member(&self) -> &str {
        match self {
            Function::Method(name) => name,
            Function::Lambda(lambda) => lambda.name.as_deref().unwrap_or(ANONYMOUS_NAME),
        }
    }
}

pub fn lay_out(dialect: &dyn Dialect, source: &str, recipe: &Recipe) -> Result<Build<Layout>> {
    let Recipe {
        language, shapes, ..
    } = *recipe;
    ensure_one_kind_each(shapes)?;
    if shapes.iter().any(|shape| *innermost(shape) == Shape::Bytes) {
        bail!(Untypable(
            "this language's strings cannot hold text that is not UTF-8; write a full program for this puzzle"
        ));
    }
    let tokens = language.syntax.clone().unwrap_or_default().code(source);
    let Some(parts) = Parts::find(source, &tokens, &dialect.words(), recipe.function_name) else {
        return Ok(Build::Failed(no_function(recipe)));
    };
    let [all, suitable] = match &parts.function {
        Function::Method(_) => [vec![Styled::default()], vec![Styled::default()]],
        Function::Lambda(lambda) => {
            let search = Search {
                dialect,
                language,
                lambda,
            };
            [search.all(shapes), search.suitable(shapes)]
        }
    }
    .map(|signatures| signature::in_each_dialect(signatures, language));
    if suitable.is_empty() {
        bail!(Untypable(
            "the language's row has no type for this puzzle's arguments"
        ));
    }
    let mut screening = Screening {
        dialect,
        recipe,
        source,
        parts: &parts,
        signatures: Vec::new(),
        errors: BTreeMap::new(),
    };
    for Styled { signature, .. } in all {
        if !screening.signatures.contains(&signature) {
            screening.signatures.push(signature);
        }
    }
    screening.run(&suitable)
}

fn class_name(number: usize) -> String {
    format!("Golfcheck{number}")
}

impl<'a> Screening<'a> {
    /// Each failed build rules out at least one signature, so this ends.
    fn run(mut self, suitable: &[Styled]) -> Result<Build<Layout>> {
        let wrapper = text::lossy(&wrapper(self.recipe.language)?);
        let mut is_only_screening = self.signatures.len() > 1;
        while suitable.iter().any(|styled| self.is_left(styled)) {
            let mut listing = self.listing();
            let trial = self
                .dialect
                .close(&mut listing, &wrapper, is_only_screening);
            match trial.build(self.recipe)? {
                Build::Ready(_) if is_only_screening => {}
                Build::Ready(mut layout) => {
                    self.dialect.pass_table(&mut layout, self.table(suitable));
                    return Ok(Build::Ready(layout));
                }
                Build::Failed(message) if self.rule_out(&listing, &message) => {}
                failed => return Ok(failed),
            }
            is_only_screening = false;
        }
        let likeliest = self.number(&suitable[0]);
        Ok(Build::Failed(
            self.errors.remove(&likeliest).unwrap_or_default(),
        ))
    }

    fn number(&self, styled: &Styled) -> usize {
        let number = self
            .signatures
            .iter()
            .position(|known| *known == styled.signature);
        number.expect("every suitable signature is compiled")
    }

    fn is_left(&self, styled: &Styled) -> bool {
        !self.errors.contains_key(&self.number(styled))
    }

    fn numbers_left(&self) -> Vec<usize> {
        let numbers = 0..self.signatures.len();
        numbers
            .filter(|number| !self.errors.contains_key(number))
            .collect()
    }

    fn listing(&self) -> Listing<'a> {
        let mut listing = Listing::new(self.source);
        self.dialect.open(&mut listing, self.parts);
        for number in self.numbers_left() {
            listing.start(Some(number));
            self.dialect.declare(
                &mut listing,
                &class_name(number),
                self.parts,
                &self.signatures[number],
            );
        }
        listing.start(None);
        listing
    }

    /// Returns whether the message names any line. An error in a shared line is in every signature.
    fn rule_out(&mut self, listing: &Listing, message: &str) -> bool {
        let left = self.numbers_left();
        let errors = self.dialect.errors(message);
        for error in &errors {
            let origin = listing.origin(error.line);
            let owns = |number: &&usize| origin.signature.is_none_or(|owner| owner == **number);
            let shown = self.show(error, origin);
            for &number in left.iter().filter(owns) {
                let known = self.errors.entry(number).or_default();
                // A later error in our own lines only follows from the first.
                if origin.is_quoted || known.is_empty() {
                    *known += &shown;
                }
            }
        }
        !errors.is_empty()
    }

    /// An error in the answer's own lines, with nothing of ours.
    fn show(&self, error: &CompilerError, origin: listing::Origin) -> String {
        let file = file_name("answer", self.recipe);
        let code = self.source.lines().nth(origin.line - 1).unwrap_or_default();
        let mut shown = format!("{file}:{}: {}\n{code}\n", origin.line, error.text);
        if origin.is_quoted
            && let Some(column) = error.column
        {
            shown += &format!("{:>column$}\n", "^");
        }
        shown
    }

    /// With no style named, the likeliest signature of the plain dialect serves. A style that would
    /// only repeat an earlier entry has none.
    fn table(&self, suitable: &[Styled]) -> String {
        let mut entries: Vec<(usize, String)> = Vec::new();
        for styled in suitable.iter().filter(|styled| self.is_left(styled)) {
            let number = self.number(styled);
            let plain = styled.signature.dialect.clone().unwrap_or_default();
            for styles in [plain, styled.styles.join(" ")] {
                if entries
                    .iter()
                    .all(|entry| entry.0 != number && entry.1 != styles)
                {
                    entries.push((number, styles));
                }
            }
        }
        let member = self.parts.function.member();
        let entry = |(number, styles)| format!("{}:{member}:{styles};", class_name(number));
        entries.into_iter().map(entry).collect()
    }
}
