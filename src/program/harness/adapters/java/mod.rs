//! Java ties a file's name to its public class, and is started by the name of a class.

mod function;

use anyhow::Result;
use encoding_rs::EUC_KR;

use super::definition::text_at;
use super::{Harness, lambda};
use crate::build::{Build, SourceFile};
use crate::language::tokens::Token;
use crate::program::Recipe;
use crate::program::harness::Layout;
use crate::text;

const DEFAULT_CLASS: &str = "Main";

/// Names the file as `javac` wants it, and fills in `{main}` and `{encoding}`.
pub struct Java;

impl Harness for Java {
    fn lay_out_unchanged(&self, recipe: &Recipe) -> Result<Layout> {
        let decoded = decode(recipe.source);

        let syntax = recipe.language.syntax.clone().unwrap_or_default();
        let classes = Classes::find(&syntax.code(&decoded.text));
        let file_name = format!("{}.java", classes.file_stem());
        let mut layout = Layout::around(SourceFile::new(file_name, recipe.source), recipe)?;
        layout.placeholders.set("main", classes.main_class());
        layout.placeholders.set("encoding", decoded.encoding);
        Ok(layout)
    }

    fn wrap_function(&self, recipe: &Recipe) -> Result<Build<Layout>> {
        lambda::lay_out(&function::JavaDialect, &decode(recipe.source).text, recipe)
    }
}

/// A source as text, and the encoding to tell `javac`.
struct Decoded {
    text: String,
    encoding: &'static str,
}

/// Korean Windows saves in CP949.
fn decode(source: &[u8]) -> Decoded {
    if let Ok(text) = str::from_utf8(source) {
        return Decoded {
            text: text.to_owned(),
            encoding: "UTF-8",
        };
    }
    match EUC_KR.decode_without_bom_handling_and_without_replacement(source) {
        Some(text) => Decoded {
            text: text.into_owned(),
            encoding: "x-windows-949",
        },
        None => Decoded {
            text: text::lossy(source),
            encoding: "ISO-8859-1",
        },
    }
}

/// What a source declares.
#[derive(Default)]
struct Classes {
    /// With a final dot, or empty.
    package: String,
    public_class: Option<String>,
    mains: Vec<MainMethod>,
}

/// A method called `main`, and the class that it is in.
struct MainMethod {
    /// A nested class is written `Outer$Inner`.
    class: String,
    takes_arguments: bool,
}

impl Classes {
    fn find(tokens: &[Token]) -> Classes {
        let text = |index: usize| text_at(tokens, index);
        let mut classes = Classes::default();
        // For each open brace, the class that it opens, if any.
        let mut nesting: Vec<Option<String>> = Vec::new();
        let mut declared = None;
        let mut is_public = false;
        for (index, token) in tokens.iter().enumerate() {
            let is_member = index > 0 && text(index - 1) == ".";
            match token.text {
                "package" if nesting.is_empty() => {
                    let parts = tokens[index + 1..]
                        .iter()
                        .take_while(|part| part.text != ";");
                    classes.package = parts.map(|part| part.text).chain(["."]).collect();
                }
                "public" => is_public = true,
                "class" | "interface" | "enum" | "record" if !is_member && declared.is_none() => {
                    declared = leading_name(&tokens[index + 1..]);
                    if nesting.is_empty() && is_public && classes.public_class.is_none() {
                        classes.public_class = declared.clone();
                    }
                }
                "{" => nesting.push(declared.take()),
                "}" => {
                    is_public = false;
                    nesting.pop();
                }
                ";" => declared = None,
                "void" if text(index + 1) == "main" && text(index + 2) == "(" => {
                    let path: Vec<&str> = nesting.iter().flatten().map(String::as_str).collect();
                    classes.mains.push(MainMethod {
                        class: path.join("$"),
                        takes_arguments: text(index + 3) != ")",
                    });
                }
                _ => {}
            }
        }
        classes
    }

    fn file_stem(&self) -> &str {
        self.public_class.as_deref().unwrap_or(DEFAULT_CLASS)
    }

    /// The full name of the class to start. `Main` wins where several have a `main`.
    fn main_class(&self) -> String {
        let in_classes = self.mains.iter().filter(|main| !main.class.is_empty());
        let best = in_classes.min_by_key(|main| {
            [
                !main.takes_arguments,
                main.class != DEFAULT_CLASS,
                main.class != self.file_stem(),
            ]
        });
        self.package.clone() + best.map_or(self.file_stem(), |main| &main.class)
    }
}

/// The identifier that `tokens` start with. A `$` breaks one into several tokens.
fn leading_name(tokens: &[Token]) -> Option<String> {
    let start = tokens.first()?.start;
    let mut name = String::new();
    for token in tokens {
        let is_adjacent = token.start == start + name.len();
        let is_word = token
            .text
            .chars()
            .all(|letter| letter.is_alphanumeric() || "_$".contains(letter));
        if !is_adjacent || !is_word {
            break;
        }
        name.push_str(token.text);
    }
    if name.is_empty() { None } else { Some(name) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn the_file_and_the_main_class_are_read_from_the_source() {
        let java = Languages::built_in().named("java").unwrap();
        for (source, stem, main) in [
            ("class A{void main(String[]a){}}", "Main", "A"),
            (
                "package a.b;/*public class No*/public class X$1{void main(String[]a){}}",
                "X$1",
                "a.b.X$1",
            ),
            (
                "public class O{class I{void main(String[]a){}}}",
                "O",
                "O$I",
            ),
            (
                "class A{void main(String[]a){}}class Main{void main(String[]a){}}",
                "Main",
                "Main",
            ),
            ("void main(){}", "Main", "Main"),
        ] {
            let classes = Classes::find(&java.syntax.as_ref().unwrap().code(source));
            assert_eq!(classes.file_stem(), stem, "{source}");
            assert_eq!(classes.main_class(), main, "{source}");
        }
    }
}
