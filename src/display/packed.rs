//! Long lists of points as bytes, for `#[serde(with)]`. They then reach the page as one typed array each,
//! and not as an array for every point.

use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::geometry::Point;

/// Something made of a fixed number of floats.
pub trait Flat: Copy {
    const NUMBERS: usize;
    fn number(self, place: usize) -> f64;
    fn of(numbers: &[f64]) -> Self;
}

impl Flat for f64 {
    const NUMBERS: usize = 1;

    fn number(self, _: usize) -> f64 {
        self
    }

    fn of(numbers: &[f64]) -> Self {
        numbers[0]
    }
}

impl Flat for Point {
    const NUMBERS: usize = 2;

    fn number(self, place: usize) -> f64 {
        [self.x, self.y][place]
    }

    fn of(numbers: &[f64]) -> Self {
        Self::new(numbers[0], numbers[1])
    }
}

impl<T: Flat, const N: usize> Flat for [T; N] {
    const NUMBERS: usize = N * T::NUMBERS;

    fn number(self, place: usize) -> f64 {
        self[place / T::NUMBERS].number(place % T::NUMBERS)
    }

    fn of(numbers: &[f64]) -> Self {
        std::array::from_fn(|place| T::of(&numbers[place * T::NUMBERS..]))
    }
}

/// Little-endian floats.
struct Bytes(Vec<u8>);

impl Bytes {
    fn pack<T: Flat>(list: &[T]) -> Self {
        let mut bytes = Vec::with_capacity(size_of_val(list));
        for item in list {
            (0..T::NUMBERS).for_each(|place| bytes.extend_from_slice(&item.number(place).to_le_bytes()));
        }
        Self(bytes)
    }

    fn unpack<T: Flat>(&self) -> Vec<T> {
        let numbers: Vec<_> = self.0.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect();
        numbers.chunks_exact(T::NUMBERS).map(T::of).collect()
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(Self(Vec::new()))
    }
}

impl Visitor<'_> for Bytes {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("bytes")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(bytes.into()))
    }
}

pub fn serialize<T: Flat, S: Serializer>(list: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    Bytes::pack(list).serialize(serializer)
}

pub fn deserialize<'de, T: Flat, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    Ok(Bytes::deserialize(deserializer)?.unpack())
}

/// For a list of such lists.
pub mod each {
    use super::{Bytes, Deserialize, Deserializer, Point, Serializer};

    pub fn serialize<S: Serializer>(lists: &[Vec<Point>], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(lists.iter().map(|list| Bytes::pack(list)))
    }

    pub fn deserialize<'de, D, Lists>(deserializer: D) -> Result<Lists, D::Error>
    where
        D: Deserializer<'de>,
        Lists: TryFrom<Vec<Vec<Point>>>,
    {
        let lists: Vec<_> = Vec::<Bytes>::deserialize(deserializer)?.iter().map(Bytes::unpack).collect();
        lists.try_into().map_err(|_| serde::de::Error::custom("the wrong number of lists"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(50))]
        #[test]
        fn lists_come_back_exactly(numbers: Vec<[f64; 4]>) {
            let legs: Vec<_> = numbers.iter().map(|&[a, b, c, d]| [Point::new(a, b), Point::new(c, d)]).collect();
            prop_assert_eq!(Bytes::pack(&legs).unpack::<[Point; 2]>(), legs.clone());
            prop_assert_eq!(Bytes::pack(&legs).unpack::<[f64; 4]>(), numbers);
        }
    }
}
