//! Links: `#v1.`, or `#s1.` for a study, and then the document, zlib-compressed and in URL-safe base64.
//! zlib's checksum is what tells a damaged link from a different experiment.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::MAX_DOCUMENT_BYTES;
use crate::support::error::{Error, Result, refuse};
use crate::support::text;

const MAX_LINK_BYTES: usize = 4_000_000;

/// In a maze, `#v` is a wall beside a slope, but no digit and point follow.
pub fn is_in(letter: char, text: &str) -> bool {
    let is_versioned = |rest: &str| rest.starts_with(|next: char| next.is_ascii_digit()) && rest.contains('.');
    text.split('#').skip(1).filter_map(|rest| rest.strip_prefix(letter)).any(is_versioned)
        && !text.trim_start().starts_with('{')
        && !text.contains('\0')
}

pub fn encode(letter: char, json: &str) -> String {
    // The tightest packing of a large maze would hold up each stroke, and its link is too long to send anyway.
    let level = if json.len() > 50_000 { 5 } else { 9 };
    format!("#{letter}1.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json.as_bytes(), level)))
}

pub fn decode(letter: char, link: &str) -> Result<String> {
    if link.len() > MAX_LINK_BYTES {
        refuse!("The link is longer than the limit of {} characters.", text::whole(MAX_LINK_BYTES));
    }
    let Some((_, fragment)) = link.split_once('#') else {
        refuse!("The link has no experiment: its # part is missing.")
    };
    let damaged =
        || Error::new("The link is damaged: part of it is missing or was changed. Ask for it to be sent again.");
    let (version, payload) = fragment.strip_prefix(letter).and_then(|rest| rest.split_once('.')).ok_or_else(damaged)?;
    match version.parse::<u32>() {
        Ok(1) => {}
        Ok(newer @ 2..) => refuse!("The link is in format {newer}, which needs a newer Sightline."),
        _ => return Err(damaged()),
    }
    // Mail folds long lines, and sentences end in punctuation.
    let payload: String = payload.trim_end().trim_end_matches(['.', ',', ')', '>']).split_whitespace().collect();
    let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| damaged())?;
    match decompress_to_vec_zlib_with_limit(&packed, MAX_DOCUMENT_BYTES) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| damaged()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            refuse!("The link unpacks to more than the limit of {} bytes.", text::whole(MAX_DOCUMENT_BYTES))
        }
        Err(_) => Err(damaged()),
    }
}
