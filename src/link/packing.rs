//! Both sites pack a link's contents as raw DEFLATE, and then as base64.

use anyhow::{Result, anyhow, bail};
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::percent_decode_str;

use crate::program::SOURCE_LIMIT;
use crate::text;

pub const DAMAGED: &str = "the link is cut short or damaged; copy all of it, and put it in quotes";
const BEST_COMPRESSION: u8 = 9;
const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD);

/// In the alphabet that is safe in an address, with no padding.
pub fn to_base64(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

/// Takes any of the alphabets that the sites have used.
pub fn from_base64(text: &str) -> Result<Vec<u8>> {
    let text = percent_decode_str(text).decode_utf8_lossy();
    let url_safe = text.replace(['@', '+'], "-").replace('/', "_");
    BASE64
        .decode(url_safe.trim_end_matches('='))
        .map_err(|_| anyhow!(DAMAGED))
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, BEST_COMPRESSION)
}

pub fn unpack(text: &str) -> Result<Vec<u8>> {
    match decompress_to_vec_with_limit(&from_base64(text)?, SOURCE_LIMIT as usize) {
        Ok(bytes) => Ok(bytes),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => bail!(
            "the link inflates past the limit of {}",
            text::size(SOURCE_LIMIT)
        ),
        Err(_) => bail!(DAMAGED),
    }
}
