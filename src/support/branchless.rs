//! Lists and the set bits of words, gone through without the branches that a processor cannot foresee.

#[inline(always)]
pub fn push_if<T>(list: &mut Vec<T>, is_wanted: bool, item: T) {
    let length = list.len() + usize::from(is_wanted);
    list.push(item);
    list.truncate(length);
}

/// The places of a word's set bits, rising.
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

/// Words that each have a bit set, with what each is about.
///
/// A loop over each word's bits ends where the processor cannot foresee, and it then drops the loads that it has begun.
/// This list is filled and read with no such branch, so many loads wait for memory at once.
pub struct Words<T>(Vec<(u64, T)>);

impl<T> Words<T> {
    pub fn with_capacity(words: usize) -> Self {
        Self(Vec::with_capacity(words))
    }

    /// Leaves out a word that is 0.
    #[inline(always)]
    pub fn push(&mut self, word: u64, about: T) {
        push_if(&mut self.0, word != 0, (word, about));
    }

    /// Calls back with the place of every set bit, in order.
    #[inline(always)]
    pub fn each_bit(mut self, mut visit: impl FnMut(usize, &T)) {
        let mut present = 0;
        while let Some((word, about)) = self.0.get_mut(present) {
            let place = word.trailing_zeros() as usize % 64;
            *word &= word.wrapping_sub(1);
            present += usize::from(*word == 0);
            visit(place, about);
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
            let mut words = Words::with_capacity(0);
            list.iter().enumerate().for_each(|(number, &word)| words.push(word, number));
            let mut met = Vec::new();
            words.each_bit(|bit, number| met.push(64 * number + bit));
            let set: Vec<_> = (0..64 * list.len()).filter(|place| list[place / 64] >> (place % 64) & 1 == 1).collect();
            prop_assert_eq!(met, set);
        }
    }
}
