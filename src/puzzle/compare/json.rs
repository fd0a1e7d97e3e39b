//! Compares JSON by structure. Values stay text until they are reached, so that integers of any
//! size compare exactly.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::value::RawValue;

use super::RULE;
use crate::puzzle::Fault;
use crate::text;

const DEEPEST: usize = 200;

pub fn compare(expected: &[u8], actual: &[u8]) -> Result<Option<Fault>> {
    let wanted: &RawValue = serde_json::from_slice(expected)
        .context("the expected output is not JSON, as compare = \"json\" needs")?;
    Ok(match serde_json::from_slice(actual) {
        Ok(got) => difference(wanted, got, "", 0).map(|message| Fault::new(RULE, message)),
        Err(error) => {
            let fault = Fault::new(RULE, format!("the output is not JSON: {error}"));
            Some(fault.at((error.line().max(1), error.column().max(1))))
        }
    })
}

fn difference(want: &RawValue, have: &RawValue, path: &str, depth: usize) -> Option<String> {
    let within =
        |want, have, step: String| difference(want, have, &(path.to_owned() + &step), depth + 1);
    let same = if want.get() == have.get() || depth > DEEPEST {
        want.get() == have.get()
    } else if let Some((a, b)) =
        both::<Vec<&RawValue>>(want, have).filter(|(a, b)| a.len() == b.len())
    {
        return (0..a.len()).find_map(|index| within(a[index], b[index], format!("[{index}]")));
    } else if let Some((a, b)) =
        both::<BTreeMap<String, &RawValue>>(want, have).filter(|(a, b)| a.keys().eq(b.keys()))
    {
        return a
            .keys()
            .find_map(|key| within(a[key], b[key], format!("[{key:?}]")));
    } else if let Some((a, b)) = both::<f64>(want, have) {
        // Two long integers may round to the same float.
        let digits = |number: &RawValue, value: f64| match number.get() {
            float if float.contains(['.', 'e', 'E']) => format!("{value:.0}"),
            integer => integer.to_owned(),
        };
        a == b && (a == 0.0 || digits(want, a) == digits(have, b))
    } else {
        both::<String>(want, have).is_some_and(|(a, b)| a == b)
    };
    let place = if path.is_empty() {
        String::new()
    } else {
        format!("at {path}: ")
    };
    let quote = |value: &RawValue| text::shorten(value.get(), 60);
    (!same).then(|| format!("{place}expected {}, found {}", quote(want), quote(have)))
}

fn both<'a, T: serde::Deserialize<'a>>(a: &'a RawValue, b: &'a RawValue) -> Option<(T, T)> {
    serde_json::from_str(a.get())
        .ok()
        .zip(serde_json::from_str(b.get()).ok())
}
