//! Loops over lists and bit masks that avoid unpredictable branches.

#[inline(always)]
pub fn push_if<T>(list: &mut Vec<T>, is_wanted: bool, item: T) {
    let length = list.len() + usize::from(is_wanted);
    list.push(item);
    list.truncate(length);
}

/// The indices of a mask's set bits, from the lowest.
pub struct Bits(pub u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % 64);
        self.0 &= self.0.wrapping_sub(1);
        place
    }
}

/// A list of non-zero bit masks, each with a payload.
///
/// A nested loop over masks and their bits mispredicts the end of each mask, which discards the loads in flight. This
/// list is filled and read without that branch, so many cache misses overlap.
pub struct Masks<T>(Vec<(u64, T)>);

impl<T> Masks<T> {
    pub fn with_capacity(masks: usize) -> Self {
        Self(Vec::with_capacity(masks))
    }

    /// Ignores a mask that is 0.
    #[inline(always)]
    pub fn push(&mut self, mask: u64, payload: T) {
        push_if(&mut self.0, mask != 0, (mask, payload));
    }

    /// Visits every set bit in order, with its index and its mask's payload.
    #[inline(always)]
    pub fn each_bit(mut self, mut visit: impl FnMut(usize, &T)) {
        let mut current = 0;
        while let Some((mask, payload)) = self.0.get_mut(current) {
            let place = mask.trailing_zeros() as usize % 64;
            *mask &= mask.wrapping_sub(1);
            current += usize::from(*mask == 0);
            visit(place, payload);
        }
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
        fn every_set_bit_is_met_once_and_in_order(list in prop::collection::vec(prop_oneof![Just(0), Just(1 << 63), any::<u64>()], 0..8)) {
            let mut masks = Masks::with_capacity(0);
            list.iter().enumerate().for_each(|(number, &mask)| masks.push(mask, number));
            let mut met = Vec::new();
            masks.each_bit(|bit, number| met.push(64 * number + bit));
            let set: Vec<_> = (0..64 * list.len()).filter(|place| list[place / 64] >> (place % 64) & 1 == 1).collect();
            prop_assert_eq!(met, set);
        }
    }
}
