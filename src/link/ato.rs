//! The links of Attempt This Online: `ato.pxeger.com/run?VERSION=STATE`. The state is a packed
//! MessagePack array of texts.

use anyhow::{Context, Result, anyhow, bail};

use super::Contents;
use super::packing::{self, DAMAGED};
use crate::text;

const UTF_8: &str = "utf-8";
const BASE64: &str = "base64";
/// A state with this many items has a runner script in place of its flags.
const ITEMS_WITH_RUNNER: usize = 12;

pub fn read(address: &str) -> Result<Contents> {
    let (_, query) = address.split_once('?').context(DAMAGED)?;
    let state_of = |version: &str| {
        query
            .split(['&', '#'])
            .find_map(|pair| pair.strip_prefix(version)?.strip_prefix('='))
    };
    let state = state_of("1").or(state_of("0")).context(DAMAGED)?;
    let mut items: Vec<String> =
        rmp_serde::from_slice(&packing::unpack(state)?).map_err(|_| anyhow!(DAMAGED))?;
    if state_of("1").is_none() && items.len() == 9 {
        // Version 0 had neither flags nor arguments.
        items.insert(1, String::new());
        items.insert(8, String::new());
    }
    if items.len() == ITEMS_WITH_RUNNER {
        bail!(
            "the link has a custom runner script, which golfcheck does not run; save its code in a file"
        );
    }
    let [
        language,
        flags,
        header,
        header_encoding,
        code,
        code_encoding,
        footer,
        footer_encoding,
        arguments,
        input,
        input_encoding,
    ] = &items[..]
    else {
        bail!(DAMAGED)
    };
    Ok(Contents {
        language: language.clone(),
        flags: read_words(flags)?,
        header: decode(header, header_encoding)?,
        code: decode(code, code_encoding)?,
        footer: decode(footer, footer_encoding)?,
        input: decode(input, input_encoding)?,
        arguments: read_words(arguments)?,
    })
}

/// The encoding `sbcs` is UTF-8 too, and only changes how the site counts.
fn decode(field: &str, encoding: &str) -> Result<Vec<u8>> {
    if encoding == BASE64 {
        packing::from_base64(&field.replace(char::is_whitespace, ""))
    } else {
        Ok(field.into())
    }
}

/// A JSON list of texts and numbers, or nothing.
fn read_words(json: &str) -> Result<Vec<String>> {
    if json.trim().is_empty() {
        return Ok(Vec::new());
    }
    let items: Vec<serde_json::Value> =
        serde_json::from_str(json).context("the link's options or arguments are no JSON list")?;
    Ok(items
        .iter()
        .map(|item| {
            item.as_str()
                .map_or_else(|| item.to_string(), str::to_owned)
        })
        .collect())
}

fn write_words(words: &[String]) -> Result<String> {
    if words.is_empty() {
        Ok(String::new())
    } else {
        Ok(serde_json::to_string(words)?)
    }
}

pub fn write(contents: &Contents) -> Result<String> {
    let items = [
        contents.language.clone(),
        write_words(&contents.flags)?,
        text::lossy(&contents.header),
        UTF_8.into(),
        text::lossy(&contents.code),
        UTF_8.into(),
        text::lossy(&contents.footer),
        UTF_8.into(),
        write_words(&contents.arguments)?,
        text::lossy(&contents.input),
        UTF_8.into(),
    ];
    let state = packing::deflate(&rmp_serde::to_vec(&items[..])?);
    Ok(format!(
        "https://ato.pxeger.com/run?1={}",
        packing::to_base64(&state)
    ))
}
