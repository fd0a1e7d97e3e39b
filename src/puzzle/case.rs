//! One input, and perhaps the output that it expects.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::process::OUTPUT_LIMIT;
use crate::value::Value;
use crate::{pasted, text};

/// A case that goes by its input is named by this many characters of it.
const NAME_LENGTH: usize = 40;
/// Those characters are looked for in this many bytes.
const NAMING_BYTES: usize = 200;

/// One test of an answer.
#[derive(Debug, Clone)]
pub struct Case {
    /// No two cases of a puzzle have the same name.
    pub name: String,
    pub input: Data,
    pub expected: Option<Data>,
    /// The input on one line, where `--input` with that line gives this very case.
    pub typed_input: Option<String>,
    /// The input and the result as values, where an answer may choose how to take them.
    pub values: Option<Arc<CaseValues>>,
    /// Command-line arguments for the answer.
    pub arguments: Vec<String>,
    /// Arguments for a Kattis validator.
    pub validator_arguments: Vec<String>,
}

/// A case, apart from any way to spell it.
#[derive(Debug, Clone, PartialEq)]
pub struct CaseValues {
    pub arguments: Vec<Value>,
    pub expected: Option<Value>,
    pub term: Option<Term>,
}

/// A case's place in a sequence.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    pub sequence: Arc<[Value]>,
    /// Counted from 0.
    pub index: usize,
}

impl CaseValues {
    pub fn of_input(arguments: Vec<Value>) -> CaseValues {
        CaseValues {
            arguments,
            expected: None,
            term: None,
        }
    }

    /// The expected result, if that is true or false.
    pub fn decision(&self) -> Option<bool> {
        match &self.expected {
            Some(Value::Boolean(boolean)) => Some(boolean.value),
            _ => None,
        }
    }
}

/// The bytes of an input or an output. A file is read each time that it is needed, so that many
/// cases take little memory.
#[derive(Debug, Clone)]
pub enum Data {
    Bytes(Arc<[u8]>),
    File(PathBuf),
}

impl Data {
    pub fn of(bytes: impl AsRef<[u8]>) -> Data {
        Data::Bytes(bytes.as_ref().into())
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Data::Bytes(bytes) => Cow::Borrowed(bytes),
            Data::File(path) => Cow::Owned(text::clean(text::read_file(path, OUTPUT_LIMIT)?)),
        })
    }
}

impl Case {
    pub fn new(name: String, input: Data, expected: Option<Data>) -> Case {
        Case {
            name,
            input,
            expected,
            typed_input: None,
            values: None,
            arguments: Vec::new(),
            validator_arguments: Vec::new(),
        }
    }

    /// Its text, which a puzzle's own programs read, has each value on a line as JSON.
    pub fn of_values(values: CaseValues) -> Case {
        let line = |value: &Value| [value.to_json(), vec![b'\n']].concat();
        let input: Vec<u8> = values.arguments.iter().flat_map(line).collect();
        let expected = values.expected.as_ref().map(|value| Data::of(line(value)));
        let typed = pasted::write_input(&values.arguments);
        let mut case = Case::new(
            text::shorten(&typed, NAME_LENGTH),
            Data::of(input),
            expected,
        );
        match &values.term {
            Some(term) => case.name = format!("term-{}", term.index + 1),
            None if typed.len() <= NAMING_BYTES => case.typed_input = Some(typed),
            None => {}
        }
        case.values = Some(Arc::new(values));
        case
    }

    /// A case that is named by the start of its input.
    pub fn of(input: impl AsRef<[u8]>) -> Case {
        let input = input.as_ref();
        let start = text::lossy(&input[..input.len().min(NAMING_BYTES)]);
        let words: Vec<&str> = start.split_whitespace().collect();
        let name = text::shorten(&words.join(" "), NAME_LENGTH);
        Case::new(name, Data::of(input), None)
    }
}
