//! The output that a function's return value stands for.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::program::Returned;
use crate::puzzle::{Compare, Fault};
use crate::text;

const RULE: &str = "return";

/// A string is taken as it is, with no newline added. A list holds lines, or rows of characters.
pub fn as_output(returned: Returned, compare: Compare) -> Result<Vec<u8>, Fault> {
    let json = match returned {
        Returned::Text(bytes) if compare == Compare::Json => {
            return Ok(Value::from(text::lossy(&bytes)).to_string().into_bytes());
        }
        Returned::Text(bytes) => return Ok(bytes),
        // Python spells a truth value as it would print it, and only JSON needs it respelt.
        Returned::Json(json) if matches!(&json[..], b"True" | b"False") => {
            return Ok(if compare == Compare::Json {
                json.to_ascii_lowercase()
            } else {
                json
            });
        }
        Returned::Json(json) if compare == Compare::Json && !json.is_empty() => return Ok(json),
        Returned::Json(json) => json,
        Returned::Threw | Returned::Died => return Ok(Vec::new()),
    };
    let json = text::lossy(&json);
    match json.bytes().next() {
        None | Some(b'n') => Ok(Vec::new()),
        // Row by row, since a whole tree of single characters would take too much memory.
        Some(b'[') => {
            let rows: Vec<&RawValue> = serde_json::from_str(&json).map_err(|_| unfit(&json))?;
            let lines: Result<Vec<String>, Fault> =
                rows.iter().map(|row| line(row.get())).collect();
            Ok(lines?.join("\n").into_bytes())
        }
        Some(_) => scalar(&json).map(String::into_bytes),
    }
}

fn scalar(json: &str) -> Result<String, Fault> {
    match serde_json::from_str(json) {
        Ok(Value::String(text)) => Ok(text),
        Ok(Value::Number(_) | Value::Bool(_)) => Ok(json.to_owned()),
        _ => Err(unfit(json)),
    }
}

fn line(json: &str) -> Result<String, Fault> {
    let mut line = match serde_json::from_str::<Vec<&RawValue>>(json) {
        Ok(cells) => {
            let character =
                |cell: &&RawValue| scalar(cell.get()).ok().filter(|it| it.chars().count() <= 1);
            cells
                .iter()
                .map(character)
                .collect::<Option<String>>()
                .ok_or_else(|| unfit(json))?
        }
        Err(_) => scalar(json)?,
    };
    line.truncate(line.strip_suffix('\n').unwrap_or(&line).len());
    if line.contains('\n') {
        let message =
            "an item of the returned list holds several lines; join the list into one string";
        return Err(Fault::new(RULE, message));
    }
    Ok(line)
}

fn unfit(json: &str) -> Fault {
    let message = format!(
        "the function returned `{}`, where a string, a list of lines or a 2-D list of characters \
         is expected",
        text::shorten(json, 40)
    );
    Fault::new(RULE, message)
}
