//! What an answer gave for a case, and the text that a returned value stands for.

use std::borrow::Cow;

use super::Fault;
use crate::executor::{Response, Returned};
use crate::text;
use crate::value::{self, Bytes, Value};

/// The rule that a returned value breaks when it is no output at all.
pub const RETURN_RULE: &str = "return";

/// What is judged of one run or call.
#[derive(Debug, Clone, Copy)]
pub enum Output<'a> {
    Printed(&'a [u8]),
    Returned(&'a Value),
}

impl Output<'_> {
    /// A call that prints is judged on that alone.
    pub fn of(response: &Response) -> Output<'_> {
        let stdout = &response.execution.stdout;
        match &response.returned {
            Returned::Value(value) if stdout.is_empty() => Output::Returned(value),
            _ => Output::Printed(stdout),
        }
    }
}

/// A value as it is shown, and as a checker of pasted cases reads it: text as it is, and else JSON.
pub fn as_text_or_json(value: &Value) -> Cow<'_, [u8]> {
    match value {
        Value::Text(bytes) => Cow::Borrowed(bytes),
        _ => value.to_json().into(),
    }
}

/// A string is taken as it is, with no newline added. A list holds lines, or rows of characters.
pub fn as_text(value: &Value) -> Result<Cow<'_, [u8]>, Fault> {
    match value {
        Value::Null => Ok(Cow::Borrowed(&[])),
        Value::Text(bytes) => Ok(Cow::Borrowed(bytes)),
        Value::List(rows) => {
            let lines: Result<Vec<Vec<u8>>, Fault> = rows.iter().map(line).collect();
            Ok(lines?.join(&b'\n').into())
        }
        _ => Ok(value
            .printed()
            .ok_or_else(|| no_output(value))?
            .into_vec()
            .into()),
    }
}

fn line(row: &Value) -> Result<Vec<u8>, Fault> {
    let printed = match row {
        Value::List(cells) => value::characters(cells),
        _ => row.printed().map(Bytes::into_vec),
    };
    let mut line = printed.ok_or_else(|| no_output(row))?;
    line.truncate(text::without_final_newline(&line).len());
    if line.contains(&b'\n') {
        let message =
            "an item of the returned list holds several lines; join the list into one string";
        return Err(Fault::new(RETURN_RULE, message));
    }
    Ok(line)
}

fn no_output(value: &Value) -> Fault {
    let message = format!(
        "the function returned `{}`, where a string, a list of lines or a 2-D list of characters \
         is expected",
        value.quoted()
    );
    Fault::new(RETURN_RULE, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_numbers_lines_and_grids_are_text() {
        for (json, expected) in [
            (r#""a\n""#, Some("a\n")),
            ("null", Some("")),
            ("2.50", Some("2.50")),
            (r#"["a\n",12,["é",3,""]]"#, Some("a\n12\né3")),
            (r#"["a\nb"]"#, None),
            ("[[12]]", None),
            ("[null]", None),
            ("{}", None),
        ] {
            let value = Value::from_json(json.as_bytes()).unwrap();
            let printed = as_text(&value).ok().map(|bytes| text::lossy(&bytes));
            assert_eq!(printed.as_deref(), expected, "{json}");
        }
    }
}
