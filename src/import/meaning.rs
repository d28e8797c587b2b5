//! What a symbol can mean, by the names that users give.

use std::collections::BTreeMap;

use crate::param::unknown_name;
use crate::support::error::{Result, refuse};
use crate::world::maze::terrain::BRUSHES;
use crate::world::maze::{FLOOR, GOAL, START, WALL};

fn named_letters() -> impl Iterator<Item = (String, u8)> {
    let plain = [("wall", WALL), ("floor", FLOOR), ("start", START), ("goal", GOAL)];
    let terrains = BRUSHES.iter().map(|brush| (brush.label.to_lowercase().replace(' ', "-"), brush.letter as u8));
    plain.into_iter().map(|(name, letter)| (name.into(), letter)).chain(terrains)
}

/// Everything that a symbol can mean: `wall`, `floor`, `start`, `goal`, and each terrain.
pub fn meanings() -> Vec<String> {
    named_letters().map(|(name, _)| name).collect()
}

pub fn name_of(letter: u8) -> String {
    named_letters().find(|entry| entry.1 == letter).map(|entry| entry.0).unwrap_or_default()
}

pub fn letter_of(meaning: &str) -> Result<u8> {
    named_letters().find(|entry| entry.0.eq_ignore_ascii_case(meaning)).map(|entry| entry.1).ok_or_else(|| {
        let meanings = meanings();
        let names: Vec<_> = meanings.iter().map(String::as_str).collect();
        unknown_name(&format!("A symbol cannot mean \"{meaning:.40}\"."), meaning, &names)
    })
}

/// Reads `C=hole,x=start` into [`Options::legend`](super::Options::legend). A symbol may itself be `,` or `=`.
pub fn parse_legend(text: &str) -> Result<BTreeMap<String, String>> {
    let mut legend = BTreeMap::new();
    let mut rest = text;
    while !rest.trim().is_empty() {
        let padding = if rest.trim_start().starts_with("==") { rest.len() - rest.trim_start().len() } else { 0 };
        let Some((equals, _)) = rest.char_indices().skip(padding + 1).find(|&(_, mark)| mark == '=') else {
            refuse!("\"{rest:.40}\" is not a symbol and its meaning, such as C=hole.");
        };
        let (meaning, after) = rest[equals + 1..].split_once(',').unwrap_or((&rest[equals + 1..], ""));
        letter_of(meaning.trim())?;
        legend.insert(rest[..equals].trim().into(), meaning.trim().into());
        rest = after;
    }
    Ok(legend)
}
