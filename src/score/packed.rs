//! A run's readings in little room, since a study keeps those of thousands of runs.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::keeper::Readings;
use crate::support::error::{Error, Result};

/// By the name of its measure. In JSON, each list is text in base64.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackedReadings(BTreeMap<String, Packed>);

/// One byte that counts the distinct numbers, then those, and then one byte for each number that says which it is. If
/// there are too many, the count is 0 and the numbers follow as they are. Each takes eight bytes, the lowest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Packed(Vec<u8>);

impl PackedReadings {
    pub fn of(readings: &Readings) -> Self {
        Self(readings.0.iter().map(|(name, numbers)| (name.clone(), Packed::of(numbers))).collect())
    }

    pub fn unpacked(&self) -> Readings {
        Readings(
            self.0
                .iter()
                .map(|(name, packed)| (name.clone(), packed.numbers().expect("checked when it was read")))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Packed {
    fn of(numbers: &[f64]) -> Self {
        // NaN has other bits on other platforms.
        let bytes_of = |number: &f64| if number.is_nan() { [u8::MAX; 8] } else { number.to_le_bytes() };
        let mut distinct = Vec::new();
        let place_of = |bytes| {
            let place = distinct.iter().rposition(|known| *known == bytes).unwrap_or_else(|| {
                distinct.push(bytes);
                distinct.len() - 1
            });
            u8::try_from(place).ok().filter(|&place| place < u8::MAX)
        };
        Self(match numbers.iter().map(bytes_of).map(place_of).collect::<Option<Vec<_>>>() {
            Some(places) => [&[distinct.len() as u8], distinct.as_flattened(), &places].concat(),
            None => [0].into_iter().chain(numbers.iter().flat_map(bytes_of)).collect(),
        })
    }

    fn numbers(&self) -> Option<Vec<f64>> {
        let read =
            |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&number| f64::from_le_bytes(number)).collect::<Vec<_>>();
        let (&count, rest) = self.0.split_first()?;
        if count == 0 {
            return Some(read(rest));
        }
        let (distinct, places) = rest.split_at_checked(8 * usize::from(count))?;
        let distinct = read(distinct);
        places
            .iter()
            .all(|&place| place < count)
            .then(|| places.iter().map(|&place| distinct[usize::from(place)]).collect())
    }
}

impl From<Packed> for String {
    fn from(packed: Packed) -> Self {
        STANDARD.encode(packed.0)
    }
}

impl TryFrom<String> for Packed {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let packed = STANDARD.decode(text).ok().map(Self).filter(|packed| packed.numbers().is_some());
        packed.ok_or_else(|| Error::new("The readings are damaged."))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(100))]

        #[test]
        fn numbers_come_back_whether_few_or_many_are_distinct(kinds in 1_u32..600, draws in prop::collection::vec(any::<u32>(), 0..900)) {
            let numbers: Vec<_> = draws.iter().map(|draw| f64::from(draw % kinds)).map(|kind| kind / kind * -kind).collect();
            let unpacked = Packed::try_from(String::from(Packed::of(&numbers))).unwrap().numbers().unwrap();
            prop_assert_eq!(format!("{unpacked:?}"), format!("{numbers:?}"));
        }
    }

    #[test]
    fn damaged_text_is_refused() {
        for bytes in [&[][..], &[1, 0], &[1, 0, 0, 0, 0, 0, 0, 0, 0, 1]] {
            assert!(Packed::try_from(STANDARD.encode(bytes)).is_err());
        }
    }
}
