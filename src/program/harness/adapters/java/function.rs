//! How a Java function is declared, and how `javac` reports its errors.

use std::sync::LazyLock;

use regex::Regex;

use crate::build::SourceFile;
use crate::program::harness::Layout;
use crate::program::harness::adapters::lambda::find::{Function, Lambda, Parts, Words};
use crate::program::harness::adapters::lambda::listing::Listing;
use crate::program::harness::adapters::lambda::signature::Signature;
use crate::program::harness::adapters::lambda::{CompilerError, Dialect};
use crate::program::harness::adapters::trial::Trial;

const WRAPPER_CLASS: &str = "GolfcheckWrapper";
/// Java has no other way to use a descriptor that it was started with.
const OPEN_DESCRIPTORS: &str = "--add-opens=java.base/java.io=ALL-UNNAMED";
const BOXES: [(&str, &str); 4] = [
    ("int", "Integer"),
    ("long", "Long"),
    ("double", "Double"),
    ("boolean", "Boolean"),
];

/// The line and the words of an error, then the quoted code, a caret, and perhaps a missing symbol.
static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?m)^Main\.java:(\d+): (error: .*)(?:\n.*\n( *\^)(?:\n +symbol: +(.*))?)?";
    Regex::new(pattern).expect("it is a regular expression")
});
static OUR_NAMES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"Golfcheck\w*").expect("it is a regular expression"));

/// Each copy of the answer is a class, with an interface for each call of its lambda.
pub struct JavaDialect;

impl Dialect for JavaDialect {
    fn words(&self) -> Words {
        Words {
            import: "import",
            arrow: "-",
        }
    }

    fn result_types(&self, _lambda: &Lambda) -> &'static [&'static str] {
        &["Object"]
    }

    fn type_argument<'a>(&self, name: &'a str) -> &'a str {
        let boxed = BOXES.iter().find(|(primitive, _)| *primitive == name);
        boxed.map_or(name, |(_, boxed)| boxed)
    }

    fn open(&self, listing: &mut Listing, parts: &Parts) {
        listing.quote(&parts.imports);
    }

    fn declare(&self, listing: &mut Listing, name: &str, parts: &Parts, signature: &Signature) {
        listing.add(&format!("class {name} {{"));
        listing.quote(&parts.members);
        if let Function::Lambda(lambda) = &parts.function {
            for (level, (result, parameters)) in signature.calls().into_iter().enumerate() {
                listing.add(&format!(
                    "interface GolfcheckCall{level} {{ {result} apply({parameters}) throws Throwable; }}"
                ));
            }
            listing.add(&format!("GolfcheckCall0 {} =", parts.function.member()));
            listing.quote(std::slice::from_ref(&lambda.code));
            listing.add(";");
        }
        listing.add("}");
    }

    /// `javac` compiles the wrapper's file because a class refers to it.
    fn close(&self, listing: &mut Listing, wrapper: &str, is_only_screening: bool) -> Trial {
        let mut companions = Vec::new();
        if !is_only_screening {
            listing.add(&format!(
                "class GolfcheckLink {{ {WRAPPER_CLASS} wrapper; }}"
            ));
            companions.push(SourceFile::new(format!("{WRAPPER_CLASS}.java"), wrapper));
        }
        Trial {
            source: listing.text.clone(),
            companions,
        }
    }

    fn errors(&self, message: &str) -> Vec<CompilerError> {
        let read = |found: regex::Captures| {
            let mut text = OUR_NAMES.replace_all(&found[2], "Answer").into_owned();
            if let Some(symbol) = found.get(4) {
                text += &format!(": {}", symbol.as_str());
            }
            Some(CompilerError {
                line: found[1].parse().ok()?,
                column: found.get(3).map(|caret| caret.len()),
                text,
            })
        };
        ERROR.captures_iter(message).filter_map(read).collect()
    }

    fn pass_table(&self, layout: &mut Layout, table: String) {
        let words = [OPEN_DESCRIPTORS, WRAPPER_CLASS, &table];
        layout.placeholders.set_all("main", words);
    }
}
