//! Hashing and comparing lists of numbers, bit for bit.

use std::hash::Hasher;

use rustc_hash::FxHasher;

pub fn hash_of<'a>(numbers: impl IntoIterator<Item = &'a f64>) -> u64 {
    let mut hasher = FxHasher::default();
    // Round numbers differ only in their top bits, which the hash's multiplication would lose. So fold those down.
    numbers.into_iter().for_each(|number| hasher.write_u64(number.to_bits() ^ (number.to_bits() >> 32)));
    hasher.finish()
}

pub fn are_same<'a>(a: impl IntoIterator<Item = &'a f64>, b: impl IntoIterator<Item = &'a f64>) -> bool {
    a.into_iter().map(|number| number.to_bits()).eq(b.into_iter().map(|number| number.to_bits()))
}
