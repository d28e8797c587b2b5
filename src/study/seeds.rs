//! A study's seeds in JSON: a list, or a count n that stands for the seeds from 1 to n.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::support::text::whole;

pub const MAX_SEEDS: usize = 10_000;
/// Up to this many are written as a list, since stored studies are known by a hash of that text.
const ALWAYS_LISTED: usize = 1000;

pub fn serialize<S: Serializer>(seeds: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    let is_counted = seeds.len() > ALWAYS_LISTED && seeds.iter().copied().eq(1..=seeds.len() as u32);
    if is_counted { seeds.len().serialize(serializer) } else { seeds.serialize(serializer) }
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
    let given = Value::deserialize(deserializer)?;
    match given.as_u64() {
        Some(count) if count <= MAX_SEEDS as u64 => Ok((1..=count as u32).collect()),
        Some(count) => Err(Error::custom(format!("a study has at most {} seeds, not {count}", whole(MAX_SEEDS)))),
        None => serde_json::from_value(given).map_err(|error| Error::custom(format!("in seeds, {error}"))),
    }
}
