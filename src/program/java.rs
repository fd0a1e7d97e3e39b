//! Java ties a file's name to its public class, and is started by the name of a class.

use encoding_rs::EUC_KR;

use crate::language::tokens::Token;
use crate::text;

/// The source as text, and the encoding to tell javac. Korean Windows saves in CP949.
pub fn decode(source: &[u8]) -> (String, &'static str) {
    match EUC_KR.decode_without_bom_handling_and_without_replacement(source) {
        _ if str::from_utf8(source).is_ok() => (text::lossy(source), "UTF-8"),
        Some(text) => (text.into_owned(), "x-windows-949"),
        None => (text::lossy(source), "ISO-8859-1"),
    }
}

pub struct Classes {
    /// The only name that javac accepts for the file.
    pub file_name: String,
    /// The full name of the class with `main`. `Main` wins where several have one.
    pub main: String,
}

impl Classes {
    pub fn find(tokens: &[Token]) -> Classes {
        let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
        let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
        // For each open brace, the class that it belongs to, if it opens one.
        let mut nesting: Vec<Option<String>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for (index, token) in tokens.iter().enumerate() {
            match token.text {
                "package" if nesting.is_empty() => {
                    let parts = tokens[index + 1..]
                        .iter()
                        .take_while(|part| part.text != ";");
                    package = parts.map(|part| part.text).chain(["."]).collect();
                }
                "public" => is_public = true,
                "class" | "interface" | "enum" | "record"
                    if text(index.wrapping_sub(1)) != "." && declared.is_none() =>
                {
                    declared = name_at(&tokens[index + 1..]);
                    if nesting.is_empty() && is_public {
                        public = public.or(declared.clone());
                    }
                }
                "{" => nesting.push(declared.take()),
                "}" => (is_public, _) = (false, nesting.pop()),
                ";" => declared = None,
                "void" if text(index + 1) == "main" && text(index + 2) == "(" => {
                    let path: Vec<&str> = nesting.iter().flatten().map(String::as_str).collect();
                    let takes_arguments = text(index + 3) != ")";
                    mains.push((takes_arguments, path.join("$")));
                }
                _ => {}
            }
        }
        let file = public.unwrap_or_else(|| "Main".to_owned());
        mains.sort_by_key(|(takes_arguments, class)| {
            (!takes_arguments, class != "Main", *class != file)
        });
        let main = mains
            .into_iter()
            .map(|(_, class)| class)
            .find(|class| !class.is_empty());
        Classes {
            file_name: format!("{file}.java"),
            main: package + main.as_ref().unwrap_or(&file),
        }
    }
}

/// An identifier, which in Java may be broken by `$` into several tokens.
fn name_at(tokens: &[Token]) -> Option<String> {
    let is_part = |token: &Token| {
        token
            .text
            .chars()
            .all(|c| c.is_alphanumeric() || "_$".contains(c))
    };
    let mut end = tokens.first()?.start;
    let parts = tokens.iter().take_while(|token| {
        is_part(token) && std::mem::replace(&mut end, token.end()) == token.start
    });
    Some(parts.map(|token| token.text).collect()).filter(|name: &String| !name.is_empty())
}
