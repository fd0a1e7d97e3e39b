//! How a case's values are handed to an answer.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

use super::Call;
use crate::language::{Channel, Language};
use crate::process::Limits;
use crate::program::Invocation;
use crate::puzzle::{CaseValues, Currying};
use crate::text;
use crate::value::Value;

/// A channel, and the spelling of each kind of value on it. The default is the plainest.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Passing {
    /// For a function, `Lines` and `Arguments` both mean its parameters.
    pub channel: Channel,
    /// For each place, the index of the value that goes there. Empty for the given order.
    pub order: Vec<usize>,
    pub lists: ListSpelling,
    pub text: TextSpelling,
    pub numbers_as_text: bool,
    pub omits_final_newline: bool,
    /// A function leaves its result in its first list, or else its first text, and does not return it.
    pub result_in_argument: bool,
    pub sequence: Option<SequenceForm>,
}

/// How a list is given.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum ListSpelling {
    #[default]
    Literal,
    /// Each item as a value of its own.
    Items,
    Spaces,
    Commas,
}

/// How text is given.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum TextSpelling {
    #[default]
    Bare,
    Quoted,
    Characters,
    /// Text of several lines, as a list of them.
    Lines,
    /// Text of several lines, as a list of lists of characters.
    Grid,
}

/// What an answer to a sequence takes and gives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SequenceForm {
    TermFromZero,
    TermFromOne,
    FirstTerms,
    /// It takes nothing, and is stopped when enough terms have come.
    AllTerms,
}

impl Passing {
    /// Whether each value goes as it is, and by itself.
    pub fn is_plain(&self) -> bool {
        let plain = Passing {
            channel: Channel::Arguments,
            sequence: self.sequence,
            ..Passing::default()
        };
        *self == plain
    }

    /// Whether a function is given values of other kinds than the case has.
    pub fn respells(&self) -> bool {
        self.channel == Channel::OneList
            || self.lists != ListSpelling::Literal
            || self.text != TextSpelling::Bare
            || self.numbers_as_text
    }

    pub fn call(&self, case: &CaseValues, currying: &Currying) -> Call {
        let mut arguments = self.values(case);
        if self.channel == Channel::OneList {
            arguments = vec![Value::List(arguments)];
        }
        let mut result_argument = None;
        if self.result_in_argument {
            let first = |is_wanted: fn(&Value) -> bool| arguments.iter().position(is_wanted);
            let first_list = first(|argument| matches!(argument, Value::List(_)));
            let first_text = first(|argument| matches!(argument, Value::Text(_)));
            result_argument = first_list.or(first_text);
        }
        Call {
            groups: currying.group(arguments),
            result_argument,
            enough_terms: self.enough_terms(case),
        }
    }

    pub fn start(&self, case: &CaseValues, language: &Language, limits: Limits) -> Invocation {
        let mut values = self.values(case);
        if self.channel == Channel::ListArgument {
            values = vec![Value::List(values)];
        }
        let words: Vec<Vec<u8>> = values
            .iter()
            .map(|value| self.word(value, language))
            .collect();
        let mut invocation = Invocation::without_input(limits);
        invocation.limits.enough_numbers = self.enough_terms(case);
        invocation.stdin = match self.channel {
            Channel::Lines => words.join(&b'\n'),
            Channel::Paragraphs => words.join(&b"\n\n"[..]),
            Channel::Spaces => words.join(&b' '),
            Channel::Commas => words.join(&b','),
            Channel::OneList => literal(&Value::List(values), language),
            Channel::Arguments | Channel::ListArgument => {
                let arguments = words.into_iter().map(OsString::from_vec).collect();
                if language.takes_words() {
                    invocation.words = arguments;
                } else {
                    invocation.arguments = arguments;
                }
                return invocation;
            }
        };
        let has_no_lines = self.channel == Channel::Lines && words.is_empty();
        if !self.omits_final_newline && !has_no_lines {
            invocation.stdin.push(b'\n');
        }
        invocation
    }

    /// The result that the case wants under this convention.
    pub fn expected(&self, case: &CaseValues) -> Option<Value> {
        match (self.sequence, &case.term) {
            (Some(SequenceForm::FirstTerms | SequenceForm::AllTerms), Some(term)) => {
                Some(Value::List(term.sequence[..=term.index].to_vec()))
            }
            _ => case.expected.clone(),
        }
    }

    /// How many terms are taken from an answer that gives them for ever.
    fn enough_terms(&self, case: &CaseValues) -> Option<usize> {
        match (self.sequence, &case.term) {
            (Some(SequenceForm::AllTerms), Some(term)) => Some(term.index + 1),
            _ => None,
        }
    }

    /// The case's values in their order, each as the kind of value that it is given as.
    fn values(&self, case: &CaseValues) -> Vec<Value> {
        let mut given = match (self.sequence, &case.term) {
            (Some(SequenceForm::AllTerms), _) => Vec::new(),
            (Some(SequenceForm::TermFromOne | SequenceForm::FirstTerms), Some(term)) => {
                vec![Value::integer(term.index as i64 + 1)]
            }
            _ => case.arguments.clone(),
        };
        if self.order.len() == given.len() {
            given = self
                .order
                .iter()
                .map(|&index| given[index].clone())
                .collect();
        }
        let mut values = Vec::new();
        for value in given {
            match self.respell(value) {
                Value::List(items) if self.lists == ListSpelling::Items => values.extend(items),
                value => values.push(value),
            }
        }
        values
    }

    fn respell(&self, value: Value) -> Value {
        let characters = |bytes: &[u8]| {
            Value::List(
                text::lossy(bytes)
                    .chars()
                    .map(|letter| Value::text(letter.to_string()))
                    .collect(),
            )
        };
        match (value, self.text) {
            (Value::Text(bytes), TextSpelling::Characters) => characters(&bytes),
            (Value::Text(bytes), TextSpelling::Lines) => {
                Value::List(text::lines(&bytes).map(Value::text).collect())
            }
            (Value::Text(bytes), TextSpelling::Grid) => {
                Value::List(text::lines(&bytes).map(characters).collect())
            }
            (number @ (Value::Integer(_) | Value::Float(_)), _) if self.numbers_as_text => {
                Value::text(number.to_json())
            }
            (value, _) => value,
        }
    }

    /// One value, as a program reads it from a line or an argument.
    fn word(&self, value: &Value, language: &Language) -> Vec<u8> {
        let joined = |items: &[Value], separator: u8| {
            let words: Vec<Vec<u8>> = items.iter().map(|item| self.word(item, language)).collect();
            let has_rows = items.iter().any(|item| matches!(item, Value::List(_)));
            words.join(if has_rows { &b'\n' } else { &separator })
        };
        match (value, self.lists) {
            (Value::Text(bytes), _) if self.text != TextSpelling::Quoted => bytes.to_vec(),
            (Value::List(items), ListSpelling::Spaces | ListSpelling::Items) => joined(items, b' '),
            (Value::List(items), ListSpelling::Commas) => joined(items, b','),
            _ => literal(value, language),
        }
    }
}

/// JSON, but with the language's own words for true and false.
fn literal(value: &Value, language: &Language) -> Vec<u8> {
    match value {
        Value::Boolean(boolean) => language.posted.booleans[usize::from(boolean.value)]
            .clone()
            .into_bytes(),
        Value::List(items) => {
            let items: Vec<Vec<u8>> = items.iter().map(|item| literal(item, language)).collect();
            [&b"["[..], &items.join(&b','), b"]"].concat()
        }
        _ => value.to_json(),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::language::Languages;

    #[test]
    fn each_channel_and_spelling_gives_its_own_input() {
        let Value::List(arguments) = Value::from_json(br#"[[1,true],"a b"]"#).unwrap() else {
            panic!()
        };
        let case = CaseValues {
            arguments,
            expected: None,
            term: None,
        };
        let python = Languages::built_in().named("python").unwrap();
        let plain = Passing::default;
        for (passing, stdin) in [
            (plain(), "[1,True]\na b\n"),
            (
                Passing {
                    lists: ListSpelling::Items,
                    omits_final_newline: true,
                    ..plain()
                },
                "1\nTrue\na b",
            ),
            (
                Passing {
                    lists: ListSpelling::Spaces,
                    order: vec![1, 0],
                    ..plain()
                },
                "a b\n1 True\n",
            ),
            (
                Passing {
                    channel: Channel::Commas,
                    text: TextSpelling::Quoted,
                    ..plain()
                },
                "[1,True],\"a b\"\n",
            ),
            (
                Passing {
                    channel: Channel::OneList,
                    text: TextSpelling::Characters,
                    ..plain()
                },
                "[[1,True],[\"a\",\" \",\"b\"]]\n",
            ),
            (
                Passing {
                    channel: Channel::Arguments,
                    ..plain()
                },
                "",
            ),
        ] {
            let invocation = passing.start(&case, &python, Limits::new(Duration::ZERO, 0));
            assert_eq!(text::lossy(&invocation.stdin), stdin);
        }
    }
}
