//! The links of Try It Online.
//!
//! | Shape | Where the language is | The rest |
//! | --- | --- | --- |
//! | `tio.run/##STATE` | first in the state | packed |
//! | `tio.run/#LANGUAGE#STATE`, `tio.run/nexus/LANGUAGE#STATE` | in the address | packed, or as below |
//! | `LANGUAGE.tryitonline.net/#code=…&input=…&args=…` | in the host | each field in base64 |

use anyhow::{Context, Result, bail, ensure};

use super::Contents;
use super::packing::{self, DAMAGED};
use crate::text;

pub const OLD_HOST: &str = ".tryitonline.net";

// UTF-8 has none of these bytes.
const FIELD_SEPARATOR: u8 = 0xff;
const LIST_START: u8 = 0xfe;
const SETTINGS_START: u8 = 0xf5;

const LISTS_OF_FLAGS: [&str; 2] = ["cflags", "options"];

pub fn read(address: &str) -> Result<Contents> {
    let address = address.replace("%23", "#");
    let (before, state) = address.rsplit_once('#').context(DAMAGED)?;
    let before = before.split_once("://").map_or(before, |(_, rest)| rest);
    let language = match before.split_once(OLD_HOST) {
        Some((language, _)) => language,
        None => before.rsplit(['/', '#']).next().unwrap_or_default(),
    };
    if state.trim_end_matches('=').contains('=') {
        return read_named_fields(language, state);
    }
    let mut state = packing::unpack(state)?;
    if !language.is_empty() {
        state = [language.as_bytes(), &[FIELD_SEPARATOR], &state].concat();
    }
    read_state(&state)
}

fn read_state(state: &[u8]) -> Result<Contents> {
    let end = memchr::memchr(SETTINGS_START, state).unwrap_or(state.len());
    let mut lists = state[..end].split(|&byte| byte == LIST_START).map(fields);
    let first = lists.next().unwrap_or_default();
    let [language, header, code, footer, input, arguments @ ..] = &first[..] else {
        bail!(DAMAGED)
    };
    let mut flags = Vec::new();
    for list in lists {
        let name = text::lossy(list[0]);
        ensure!(
            LISTS_OF_FLAGS.contains(&name.as_str()),
            "the link has a list of `{name}` flags, which golfcheck cannot apply; save its code in a file"
        );
        flags.extend(list[1..].iter().map(|flag| text::lossy(flag)));
    }
    Ok(Contents {
        language: text::lossy(language).to_lowercase(),
        flags,
        header: header.to_vec(),
        code: code.to_vec(),
        footer: footer.to_vec(),
        input: input.to_vec(),
        arguments: arguments
            .iter()
            .map(|argument| text::lossy(argument))
            .collect(),
    })
}

fn fields(list: &[u8]) -> Vec<&[u8]> {
    list.split(|&byte| byte == FIELD_SEPARATOR).collect()
}

fn read_named_fields(language: &str, fields: &str) -> Result<Contents> {
    let mut contents = Contents {
        language: language.to_lowercase(),
        ..Contents::default()
    };
    for field in fields.split('&') {
        match field.split_once('=').context(DAMAGED)? {
            ("header", value) => contents.header = packing::from_base64(value)?,
            ("code", value) => contents.code = packing::from_base64(value)?,
            ("footer", value) => contents.footer = packing::from_base64(value)?,
            ("input", value) => contents.input = packing::from_base64(value)?,
            ("args", values) => {
                for value in values.split('+') {
                    contents
                        .arguments
                        .push(text::lossy(&packing::from_base64(value)?));
                }
            }
            _ => {}
        }
    }
    Ok(contents)
}

pub fn write(contents: &Contents, list_of_flags: &str) -> String {
    let Contents {
        language,
        flags,
        header,
        code,
        footer,
        input,
        arguments,
    } = contents;
    let mut fields = vec![language.as_bytes(), header, code, footer, input];
    fields.extend(arguments.iter().map(String::as_bytes));
    let mut state = fields.join(&FIELD_SEPARATOR);
    if !flags.is_empty() {
        let list = [list_of_flags]
            .into_iter()
            .chain(flags.iter().map(String::as_str));
        state.push(LIST_START);
        state.extend(
            list.map(str::as_bytes)
                .collect::<Vec<_>>()
                .join(&FIELD_SEPARATOR),
        );
    }
    let packed = packing::to_base64(&packing::deflate(&state));
    format!(
        "https://tio.run/##{}",
        packed.replace('-', "@").replace('_', "/")
    )
}
